//! Finds a position, or a part of one, in the main line of a game.
//!
//! Each way of laying the pattern on the board keeps a count of the points that do not match it.
//! A move changes only the counts of the placements that cover its point.

use std::ops::RangeInclusive;

use crate::go::{Board, Color, Move, Point, PointMap, Rectangle, Size, Symmetry};
use crate::record::Record;
use crate::replay;

/// Stones and empty points to look for, in every orientation.
#[derive(Clone, Debug)]
pub struct Pattern {
    size: Size,
    window: Rectangle,
    stones: i32,
    placements: Vec<Placement>,
    /// The placements that cover each point, and what each wants there.
    covers: PointMap<Vec<(u32, Option<Color>)>>,
}

/// Where a pattern was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    /// The first move after which the pattern stands on the board.
    pub move_number: u32,
    /// The next stone that was played inside the pattern, in the pattern's own orientation and
    /// colours.
    pub next_move: Option<Move>,
    /// Whether the game has Black where the pattern has White.
    pub has_colors_swapped: bool,
}

#[derive(Clone, Copy, Debug)]
struct Placement {
    /// Where the window's top left corner slides to, before the board is turned.
    corner: Point,
    symmetry: Symmetry,
    swaps_colors: bool,
}

impl Placement {
    fn color(self, color: Color) -> Color {
        if self.swaps_colors { color.opponent() } else { color }
    }
}

/// The places that a stretch of lines can slide to. A stretch at an edge stays at that edge, and
/// any other stays off both edges.
fn slides(stretch: RangeInclusive<u8>, lines: u8) -> RangeInclusive<u8> {
    let (first, last) = stretch.into_inner();
    if first == 0 || last + 1 == lines { first..=first } else { 1..=lines - 2 - (last - first) }
}

/// `point` moved as far as `from` is from `to`.
fn moved(point: Point, from: Point, to: Point) -> Option<Point> {
    Point::new(
        (point.column() + to.column()).checked_sub(from.column())?,
        (point.row() + to.row()).checked_sub(from.row())?,
    )
}

impl Pattern {
    /// The pattern that `board` has inside `window`, on boards of the same size.
    ///
    /// A window that touches two edges is found in any corner, one that touches one edge anywhere
    /// along any side, and one that touches none anywhere off the edges.
    pub fn new(board: &Board, window: Rectangle) -> Pattern {
        Pattern::placed(board, window, &[false])
    }

    /// As [`new`](Pattern::new), and also with Black and White swapped.
    pub fn in_either_color(board: &Board, window: Rectangle) -> Pattern {
        Pattern::placed(board, window, &[false, true])
    }

    /// The window in which to look for the stones of `board`: one line round them, and out to any edge
    /// that is near. In a corner it also takes in the usual approaches and pincers.
    pub fn usual_window(board: &Board) -> Rectangle {
        let size = board.size();
        let Some(stones) = Rectangle::enclosing(board.stones().map(|(point, _)| point)) else {
            return Rectangle::whole(size);
        };
        let window = stones.with_margin(size);
        // The first and the last line in one direction, if the window touches just one edge there.
        let widened = |own: RangeInclusive<u8>, lines: u8| {
            let (first, last) = own.into_inner();
            let span = last - first + 1;
            let wider = (span + 2).max(7).min(lines / 2).max(span);
            match (first == 0, last + 1 == lines) {
                (true, false) => Some((0, wider - 1)),
                (false, true) => Some((lines - wider, lines - 1)),
                _ => None,
            }
        };
        match widened(window.columns(), size.width()).zip(widened(window.rows(), size.height())) {
            Some(((left, right), (top, bottom))) => {
                Rectangle::new(Point::at(left, top), Point::at(right, bottom))
            }
            None => window,
        }
    }

    fn placed(board: &Board, window: Rectangle, color_swaps: &[bool]) -> Pattern {
        let size = board.size();
        let inside = Rectangle::enclosing(size.points().filter(|&point| window.contains(point)));
        let window = inside.unwrap_or(Rectangle::whole(size));
        let corners = slides(window.rows(), size.height()).flat_map(|row| {
            slides(window.columns(), size.width()).map(move |column| Point::at(column, row))
        });
        let mut placements = Vec::new();
        for corner in corners {
            for &swaps_colors in color_swaps {
                placements.extend(Symmetry::all().map(|symmetry| Placement {
                    corner,
                    symmetry,
                    swaps_colors,
                }));
            }
        }
        let lines = size.width().max(size.height());
        let mut covers = PointMap::new(Size::new(lines, lines).unwrap_or(size), Vec::new());
        for (index, placement) in (0..).zip(&placements) {
            for point in window.points() {
                let Some(slid) = moved(point, window.top_left(), placement.corner) else {
                    continue;
                };
                let wanted = board.get(point).map(|color| placement.color(color));
                covers[placement.symmetry.point(slid, size)].push((index, wanted));
            }
        }
        let stones = board.stones().filter(|&(point, _)| window.contains(point)).count() as i32;
        Pattern { size, window, stones, placements, covers }
    }

    /// Where the pattern first stands on the main line of `record`.
    pub fn find(&self, record: &Record) -> Option<Occurrence> {
        /// The count of wrong points for a placement on another shape of board, too high for play
        /// ever to bring it to 0.
        const NEVER: i32 = i32::MAX / 2;
        let fits = |placement: &Placement| placement.symmetry.size(self.size) == record.size;
        if !self.placements.iter().any(fits) {
            return None;
        }
        let mut mismatches: Vec<i32> = self
            .placements
            .iter()
            .map(|placement| if fits(placement) { self.stones } else { NEVER })
            .collect();
        let mut position = replay::starting_position(record);
        let (mut counted, mut seen_up_to) = (PointMap::new(record.size, None), None);
        let mut may_match = true;
        for node in 0..record.steps.main_line().len() {
            replay::carry_out(record, node, &mut position);
            for point in position.changes_since(seen_up_to) {
                let now = position.board().get(point);
                let before = std::mem::replace(&mut counted[point], now);
                for &(placement, wanted) in &self.covers[point] {
                    let count = &mut mismatches[placement as usize];
                    *count += i32::from(wanted == before) - i32::from(wanted == now);
                    may_match |= *count == 0;
                }
            }
            seen_up_to = Some(position.mark());
            if std::mem::take(&mut may_match) && mismatches.contains(&0) {
                let matching =
                    self.placements.iter().zip(&mismatches).filter(|(_, count)| **count == 0);
                let occurrences = matching.map(|(&placement, _)| {
                    self.occurrence(placement, record, position.move_number())
                });
                // A symmetrical pattern matches in several ways, and always gives the same one.
                return occurrences.min_by_key(|found| {
                    let next = found.next_move.and_then(|mv| mv.point);
                    (
                        found.has_colors_swapped,
                        next.is_none(),
                        next.map(|point| (u8::MAX - point.column(), point.row())),
                    )
                });
            }
        }
        None
    }

    fn occurrence(&self, placement: Placement, record: &Record, move_number: u32) -> Occurrence {
        let in_pattern = |mv: Move| {
            let unturned = placement.symmetry.inverse().point(mv.point?, record.size);
            let point = moved(unturned, placement.corner, self.window.top_left())?;
            self.window
                .contains(point)
                .then_some(Move { color: placement.color(mv.color), point: Some(point) })
        };
        let next_move = record.steps.main_moves().skip(move_number as usize).find_map(in_pattern);
        Occurrence { move_number, next_move, has_colors_swapped: placement.swaps_colors }
    }
}
