//! The next stone that the games play inside a pattern, and how each choice fared.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use sgfkit::go::{Color, Point, Rectangle};
use sgfkit::record::GameResult;

use crate::cli::args::query::Query;
use crate::cli::columns::Value;
use crate::cli::commands::copies::{Copies, LeftOut};
use crate::cli::input::item::Item;
use crate::cli::output::report::{Diagram, Format, counted, glyph_of};

/// How one game went on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sequel {
    next: Option<(Color, Point)>,
    /// With `--for`, whether the opponent played the move.
    is_opponents: bool,
    /// Whether the side that made the move won.
    has_won: Option<bool>,
}

#[derive(Default)]
pub struct NextMoves {
    /// The games, and the wins and the losses of the side that made the move, for each move or none.
    counts: HashMap<Option<(Color, Point)>, [u64; 3]>,
    by_opponent: u64,
    /// One player's games count once each, so they wait until their copies are known.
    waiting: Copies<Sequel>,
}

impl NextMoves {
    pub fn add(&mut self, item: &Item) {
        let Some(found) = item.matched.occurrence else { return };
        let next = found.next_move.and_then(|mv| Some((mv.color, mv.point?)));
        let mover =
            next.map(|(color, _)| if found.has_colors_swapped { color.opponent() } else { color });
        let (player, winner) =
            (item.matched.side, item.game.info().result.and_then(GameResult::winner));
        let sequel = Sequel {
            next,
            is_opponents: mover.zip(player).is_some_and(|(mover, player)| mover != player),
            has_won: mover.or(player).zip(winner).map(|(side, winner)| side == winner),
        };
        match player {
            Some(_) => self.waiting.add(item, &item.info(), sequel),
            None => self.count_game(sequel),
        }
    }

    fn count_game(&mut self, Sequel { next, is_opponents, has_won }: Sequel) {
        if is_opponents {
            self.by_opponent += 1;
        } else {
            self.count(
                next,
                [1, u64::from(has_won == Some(true)), u64::from(has_won == Some(false))],
            );
        }
    }

    fn count(&mut self, next: Option<(Color, Point)>, more: [u64; 3]) {
        self.counts
            .entry(next)
            .or_default()
            .iter_mut()
            .zip(more)
            .for_each(|(count, more)| *count += more);
    }

    pub fn merge(&mut self, other: NextMoves) -> Result<()> {
        other.counts.into_iter().for_each(|(next, counts)| self.count(next, counts));
        self.by_opponent += other.by_opponent;
        self.waiting.merge(other.waiting)
    }

    /// Counts the games that have waited for their copies. Call this once every game has been
    /// added.
    pub fn count_waiting(&mut self) -> Result<LeftOut> {
        let mut left_out = LeftOut::default();
        std::mem::take(&mut self.waiting).for_each_game(|copies| {
            if let Some(&sequel) = left_out.choose(&copies) {
                self.count_game(sequel);
            }
        })?;
        Ok(left_out)
    }

    /// As text, the table comes after the query's window, with a letter for each of the commonest moves.
    pub fn render(&self, query: &Query, format: Format) -> String {
        let mut listed: Vec<_> =
            self.counts.iter().map(|(&next, &counts)| (next, counts)).collect();
        tiny_sort::stable::sort_by_key(&mut listed, |&(next, [games, ..])| (Reverse(games), next));
        let (size, mut letters, mut rows) = (query.board.size(), Vec::new(), Vec::new());
        for (next, [games, wins, losses]) in listed {
            let (color, point) = next.unzip();
            let (rate, [games, wins, losses]) =
                (Value::rate(wins, wins + losses), [games, wins, losses].map(Value::Count));
            if format != Format::Text {
                rows.push(vec![
                    color.map(|color| Value::text(color.letter())).into(),
                    point.map(Value::text).into(),
                    games,
                    wins,
                    losses,
                    rate,
                ]);
                continue;
            }
            letters.extend(point.filter(|point| !letters.contains(point)));
            let name = next.map_or("none".to_owned(), |(color, point)| {
                format!("{color} {}", size.name_of(point))
            });
            rows.push(vec![
                Value::text(point.and_then(|point| letter(&letters, point)).unwrap_or(' ')),
                name.into(),
                games,
                rate,
            ]);
        }
        if format != Format::Text {
            return format.table(&["color", "point", "games", "wins", "losses", "win_rate"], &rows);
        }
        let glyph = |point| match (query.board.get(point), letter(&letters, point)) {
            (None, Some(letter)) => letter.to_string(),
            (stone, _) => glyph_of(stone).to_owned(),
        };
        Diagram::new(size, query.window, None).lines(glyph).join("\n")
            + "\n\n"
            + &format.table(&["", "Next", "Games", "Its side wins"], &rows)
    }

    /// The remarks for the line that closes the run.
    pub fn remarks(&self, query: &Query) -> String {
        let (size, window, mut remarks) = (query.board.size(), query.window, String::new());
        if window != Rectangle::whole(size) {
            remarks += &format!(
                " with the pattern in {}..{}",
                size.name_of(window.top_left()),
                size.name_of(window.bottom_right())
            );
        }
        if self.by_opponent > 0 {
            remarks += &format!(
                "; the next moves leave out {} in which the opponent played next",
                counted(self.by_opponent, "game")
            );
        }
        remarks
    }
}

/// The letter that marks `point`. `points` are in order, the commonest first.
fn letter(points: &[Point], point: Point) -> Option<char> {
    "abcdefghijklmn"
        .chars()
        .zip(points)
        .find(|&(_, &known)| known == point)
        .map(|(letter, _)| letter)
}
