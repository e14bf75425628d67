//! One moment of a game as a diagram shows it: stones, marks, move numbers and notes.
//!
//! ```
//! use sgfkit::view::{Drawing, Moment};
//!
//! let games = sgfkit::read(b"(;SZ[9];B[ee]C[Tengen.];W[cc])", &Default::default());
//! let mut moment = Moment::default();
//! moment.after_move = Some(1);
//! let view = games[0].record().unwrap().view(&moment).unwrap();
//! assert_eq!(view.comment.as_deref(), Some("Tengen."));
//! assert!(view.to_svg(&Drawing::default()).contains("<svg"));
//! ```

mod changes;
mod markup;
mod picture;
mod svg;
mod text;

use std::fmt;

use crate::go::{Board, ByColor, Color, Move, Point, PointMap, Rectangle};
use crate::record::Record;
use crate::replay;
use crate::score::Count;
use crate::sgf::Node;
pub use changes::NodeChange;
pub use picture::{Drawing, Paint, Picture, Place, Shape};
pub use svg::escaped;

/// Which moment of a game to view. The default is the end of the main line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The line of play, in file order. 0 is the main line.
    pub variation: usize,
    /// The number of the last move to make. A number past the end stands for the end.
    pub after_move: Option<u32>,
    /// Makes a kifu: the stones from this move on are numbered, and stay if they are captured.
    pub numbered_from: Option<u32>,
    /// Draws the first numbered stone as 1, as in a book's variations.
    pub numbers_from_one: bool,
}

/// A mark that is drawn on a point, over any stone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marker {
    /// The number of the move that was played here.
    Number(u32),
    /// `LB`. It may hold any text.
    Label(String),
    /// `CR`.
    Circle,
    /// `SQ` or `SL`.
    Square,
    /// `TR`.
    Triangle,
    /// `MA`.
    Cross,
    /// This side's territory. A stone of the other side on it is dead.
    Territory(Color),
    /// `AR`: an arrow from here to this point.
    ArrowTo(Point),
    /// `LN`: a line from here to this point.
    LineTo(Point),
}

/// A move of a kifu that cannot be drawn where it was played. Displays as `12 at 8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The move's number.
    pub number: u32,
    /// Who played it.
    pub color: Color,
    /// Such as `at 8`, `at D4` or `pass`.
    place: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.number, self.place)
    }
}

/// A diagram.
#[derive(Clone, Debug)]
pub struct View {
    /// The stones to draw.
    pub board: Board,
    /// The part of the board to draw: the record's `VW`, or else all of it.
    pub window: Rectangle,
    /// The points to grey out: the record's `DD`, or a count's dead stones in nobody's territory.
    pub dimmed: Vec<Point>,
    /// The marks to draw on the points.
    pub markers: Vec<(Point, Marker)>,
    /// The moves of a kifu that are not on the board.
    pub notes: Vec<Note>,
    /// The move that was just made.
    pub last_move: Option<Move>,
    /// The number of that move.
    pub move_number: u32,
    /// The length of this line of play.
    pub move_count: u32,
    /// The stones that each side has taken so far.
    pub captures: ByColor<u32>,
    /// The comment on this position.
    pub comment: Option<String>,
}

impl Record<'_> {
    /// A diagram of one moment. `None` if the game has no such variation.
    pub fn view(&self, moment: &Moment) -> Option<View> {
        View::of(self, moment)
    }

    /// The main line and every variation, as the changes that each node makes to the board. The
    /// nodes come in file order, one at a time, since a few bytes can mark or fill a whole board.
    pub fn changes(&self) -> impl Iterator<Item = NodeChange> {
        NodeChange::of_every_node(self)
    }
}

impl View {
    fn of(record: &Record, moment: &Moment) -> Option<View> {
        let tree = &record.tree;
        let leaf = tree.leaves().nth(moment.variation)?;
        let mut path: Vec<Node> = leaf.ancestors().collect();
        path.reverse();
        let has_move = |node: &Node| record.steps.all()[node.index()].mv().is_some();
        let moves: Vec<usize> = (0..path.len()).filter(|&place| has_move(&path[place])).collect();
        let shown = moment.after_move.map_or(moves.len(), |last| moves.len().min(last as usize));

        path.truncate(moves.get(shown).map_or(path.len(), |&next| next));

        let is_annotated = |node: &Node| record.steps.all()[node.index()].is_annotated;
        let mut position = replay::starting_position(record);
        let mut kifu = None;
        // `MN` changes the numbers that are drawn, from its move on.
        let mut drawn_number = 0_u32;
        for node in &path {
            let number = position.move_number() + 1;
            if has_move(node) {
                if moment.numbers_from_one && moment.numbered_from == Some(number) {
                    drawn_number = 0;
                }
                let given = if is_annotated(node) { text::number(*node) } else { None };
                drawn_number = given.unwrap_or(drawn_number.saturating_add(1));
            }
            let is_numbered =
                has_move(node) && moment.numbered_from.is_some_and(|first| number >= first);
            if is_numbered && kifu.is_none() {
                kifu = Some(Kifu::over(position.board().clone()));
            }
            let event = replay::carry_out(record, node.index(), &mut position);
            if let Some((kifu, mv)) = kifu.as_mut().zip(event.step.mv()) {
                kifu.add(drawn_number, mv);
            }
        }
        let board = if path.is_empty() {
            replay::before_first_move(record).board().clone()
        } else {
            position.board().clone()
        };
        let Kifu { board, mut markers, notes, .. } = kifu.unwrap_or_else(|| Kifu::over(board));

        let since_last_move = &path[shown.checked_sub(1).map_or(0, |last| moves[last])..];
        since_last_move.iter().for_each(|&node| markup::read(node, record.size, &mut markers));
        let comments: Vec<_> =
            since_last_move.iter().filter_map(|&node| text::comment(record, node)).collect();
        path.retain(is_annotated);
        Some(View {
            board,
            window: markup::window(&path, record.size),
            dimmed: markup::dimmed(&path, record.size),
            markers,
            notes,
            last_move: position.last_move(),
            move_number: shown as u32,
            move_count: moves.len() as u32,
            captures: position.prisoners(),
            comment: Some(comments.join("\n").trim().to_owned()).filter(|text| !text.is_empty()),
        })
    }

    /// Shows `count` instead: the board as it was finished, with its territory and dead stones.
    pub fn show_count(&mut self, count: &Count) {
        self.board = count.board.clone();
        self.markers =
            count.territory().map(|(point, owner)| (point, Marker::Territory(owner))).collect();
        self.notes.clear();
        // A dead stone in nobody's territory has no marker to say that it is dead.
        let is_unmarked =
            |&stone: &Point| count.owner(stone).is_none() && count.board.get(stone).is_some();
        self.dimmed = count.dead.iter().copied().filter(is_unmarked).collect();
    }

    /// Narrows the window to the stones and markers, with a margin, as problems are printed.
    pub fn crop(&mut self) {
        let used = self
            .board
            .stones()
            .map(|(point, _)| point)
            .chain(self.markers.iter().map(|&(point, _)| point));
        if let Some(used) = Rectangle::enclosing(used) {
            self.window = used.with_margin(self.board.size());
        }
    }
}

/// A board on which nothing is captured, so that every move keeps its place.
struct Kifu {
    board: Board,
    numbers: PointMap<Option<u32>>,
    markers: Vec<(Point, Marker)>,
    notes: Vec<Note>,
}

impl Kifu {
    fn over(board: Board) -> Kifu {
        Kifu {
            numbers: PointMap::new(board.size(), None),
            board,
            markers: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn add(&mut self, number: u32, Move { color, point }: Move) {
        let place = match point {
            None => "pass".to_owned(),
            Some(point) if self.board.is_empty(point) => {
                self.board.set(point, Some(color));
                self.numbers[point] = Some(number);
                return self.markers.push((point, Marker::Number(number)));
            }
            Some(point) => match self.numbers[point] {
                Some(earlier) => format!("at {earlier}"),
                None => format!("at {}", self.board.size().name_of(point)),
            },
        };
        self.notes.push(Note { number, color, place });
    }
}

#[test]
fn a_kifu_keeps_captured_stones_and_notes_the_moves_on_them() {
    let record = Record::of_text("(;SZ[5];B[ba];W[aa];B[ab];W[];B[aa]C[Safe.])");
    let view = record.view(&Moment { numbered_from: Some(1), ..Moment::default() }).unwrap();
    assert_eq!(view.board.get(Point::at(0, 0)), Some(Color::White));
    assert_eq!(view.notes.iter().map(Note::to_string).collect::<Vec<_>>(), ["4 pass", "5 at 2"]);
    assert_eq!((view.captures.black, view.comment.as_deref()), (1, Some("Safe.")));
    assert!(record.view(&Moment { variation: 1, ..Moment::default() }).is_none());
}
