//! A count that is stored in a record, beside the territory in `TB` and `TW`.
//!
//! | Property | Holds |
//! |---|---|
//! | `SKR[1:0]` | How much better the margin could be for White and for Black; `?` for any amount |
//! | `SKM[jg:B dame]` | The moves that finish the game, in order |
//! | `SKD[aa]` | The dead stones that stand in nobody's territory, and so have no mark |
//! | `SKC[aa]` | The dead stones that the finishing moves capture |
//! | `SKF[]` | In place of `SKM`, in records from 0.1: the main line's moves from here on finish the game |

use super::{AddedMove, Count, Purpose};
use crate::go::{Board, ByColor, Color, Point, Points, Rectangle};
use crate::record::{Record, point};
use crate::sgf::{Node, PropId};

const PURPOSES: [(Purpose, &str); 3] =
    [(Purpose::Dame, "dame"), (Purpose::Protection, "protection"), (Purpose::Ko, "ko")];

pub(crate) struct Stored {
    /// How much better the margin could be for each side, if there is a limit.
    pub reach: ByColor<Option<u32>>,
    pub added: Vec<AddedMove>,
    /// False for the moves from `SKF` on, whose purposes are only filled in.
    pub has_purposes: bool,
    pub unmarked_dead: Vec<Point>,
    pub captured_dead: Vec<Point>,
}

/// Whether a `stone` of the record is gone from the `finished` board, even if its point is filled again.
pub(super) fn is_captured(stone: Point, finished: &Board, added: &[AddedMove]) -> bool {
    finished.get(stone).is_none() || added.iter().any(|mv| mv.point == stone)
}

fn read_label(label: &str) -> Option<(Color, Purpose)> {
    let (color, purpose) = label.split_once(' ')?;
    let (purpose, _) = PURPOSES.into_iter().find(|&(_, name)| name == purpose)?;
    Some((point::color(color)?, purpose))
}

impl Stored {
    /// Whether `label` is one of the [`labels`](Stored::labels) that a count may have.
    pub fn is_label(label: &str) -> bool {
        read_label(label).is_some()
    }

    /// The count that is stored in `node`. `None` if its marks are the players' own.
    pub(super) fn read(record: &Record, node: Node) -> Option<Stored> {
        let values = |id| {
            node.get(id).into_iter().flat_map(|property| property.values()).map(|(raw, _)| raw)
        };
        let listed = |raw: &str| {
            let (at, rest) = raw.split_once(':')?;
            let (color, purpose) = read_label(rest)?;
            let point = point::point(at.as_bytes(), record.size).ok()?;
            Some(AddedMove { color, point, purpose })
        };
        let mut added: Vec<AddedMove> = values(PropId::SKM).filter_map(listed).collect();
        let in_main_line = record.steps.added_moves();
        let has_purposes = in_main_line.last().is_none_or(|&(last, _)| last != node.index());
        if !has_purposes {
            let purpose = Purpose::Dame;
            added.extend(in_main_line.iter().filter_map(|(_, mv)| {
                Some(AddedMove { color: mv.color, point: mv.point?, purpose })
            }));
        }
        let range = values(PropId::SKR).next().and_then(|range| range.split_once(':'));
        if range.is_none() && added.is_empty() {
            return None;
        }
        let points = |text: &str| text.parse::<u16>().ok().map(u32::from);
        let (white, black) = range.unwrap_or_default();
        let stones = |id| {
            let listed = values(id).filter_map(|raw| point::rectangle(raw, record.size).ok());
            listed.flat_map(Rectangle::points).take(record.size.area()).collect()
        };
        Some(Stored {
            reach: ByColor { black: points(black), white: points(white) },
            added,
            has_purposes,
            unmarked_dead: stones(PropId::SKD),
            captured_dead: stones(PropId::SKC),
        })
    }

    pub fn of(count: &Count) -> Stored {
        let whole = |points: Points| (points.hundredths() as u32).div_ceil(100);
        let unowned = count.board.stones().filter(|&(point, _)| count.owner(point).is_none());
        Stored {
            reach: ByColor {
                black: count.range.map(|range| whole(range.highest - count.margin)),
                white: count.range.map(|range| whole(count.margin - range.lowest)),
            },
            added: count.added.clone(),
            has_purposes: true,
            unmarked_dead: unowned.map(|(point, _)| point).collect(),
            captured_dead: count
                .dead
                .iter()
                .copied()
                .filter(|&stone| is_captured(stone, &count.board, &count.added))
                .collect(),
        }
    }

    /// The value of `SKR`.
    pub fn range_text(&self) -> String {
        let text = |reach: Option<u32>| reach.map_or("?".to_owned(), |points| points.to_string());
        format!("{}:{}", text(self.reach.white), text(self.reach.black))
    }

    /// The points and the labels of `SKM`.
    pub fn labels(&self) -> impl Iterator<Item = (Point, String)> {
        self.added.iter().map(|mv| {
            let named = PURPOSES.into_iter().find(|&(purpose, _)| purpose == mv.purpose);
            (mv.point, format!("{} {}", mv.color.letter(), named.map_or("", |(_, name)| name)))
        })
    }
}
