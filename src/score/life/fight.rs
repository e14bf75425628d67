//! Fights small enough to search: a few weak chains, and the points that their fate turns on.

use crate::go::{Color, Point, PointMap};
use crate::score::board::Ownership;
use crate::score::board::{Cell, ChainBoard};
use crate::score::playout::Playouts;

/// The most empty points that a search of some thousand playouts gets to the bottom of.
const LARGEST_FIGHT: usize = 14;
/// The most points in a fight, stones included, since captures empty their points too.
const MOST_POINTS: usize = 80;
/// A chain with no more liberties than this may lose a fight against the stones that it encloses.
const WEAK_WALL: usize = 4;

/// The board, cut into rooms by the chains that are taken to be safe.
pub(crate) struct Rooms<'r> {
    board: &'r ChainBoard,
    rooms: Vec<Vec<Point>>,
    room_at: PointMap<Option<u16>>,
}

pub(crate) struct Fight<'f> {
    board: &'f ChainBoard,
    /// The fight's rooms, and the chains between them.
    points: Vec<Point>,
}

impl<'r> Rooms<'r> {
    pub fn new(board: &'r ChainBoard, is_wall: impl Fn(Point) -> bool) -> Rooms<'r> {
        let mut seen = PointMap::new(board.size(), false);
        let is_inside = |point| board.cell(point) != Cell::Wall && !is_wall(point);
        let floods = board.size().points().map(|point| seen.flood(point, is_inside));
        let rooms: Vec<Vec<Point>> = floods.filter(|room| !room.is_empty()).collect();
        let mut room_at = PointMap::new(board.size(), None);
        for (index, room) in (0..).zip(&rooms) {
            room.iter().for_each(|&point| room_at[point] = Some(index));
        }
        Rooms { board, rooms, room_at }
    }

    pub fn all(&self) -> &[Vec<Point>] {
        &self.rooms
    }

    /// The fight for `room`, unless it is too large. The weak chains round it take part, each with
    /// the other rooms that it touches, for as long as the fight stays small.
    pub fn fight(&self, room: &[Point]) -> Option<Fight<'r>> {
        let board = self.board;
        if !self.is_small(room) {
            return None;
        }
        let mut points = room.to_vec();
        let mut is_seen = PointMap::new(board.size(), false);
        let mut reached = 0;
        while let Some(&point) = points.get(reached) {
            reached += 1;
            for wall in point.neighbors().map(|next| board.head(next)) {
                if self.is_weak_wall(wall) && !std::mem::replace(&mut is_seen[wall], true) {
                    self.add_wall_if_small(wall, &mut points);
                }
            }
        }
        Some(Fight { board, points })
    }

    fn is_small(&self, points: &[Point]) -> bool {
        points.len() <= MOST_POINTS
            && points.iter().filter(|&&point| self.board.is_empty(point)).count() <= LARGEST_FIGHT
    }

    fn is_weak_wall(&self, chain: Point) -> bool {
        (1..=WEAK_WALL).contains(&self.board.liberty_count(chain)) && self.room_at[chain].is_none()
    }

    fn add_wall_if_small(&self, wall: Point, points: &mut Vec<Point>) {
        let before = points.len();
        points.extend(self.board.stones(wall));
        for next in self.board.stones(wall).flat_map(Point::neighbors) {
            if !points.contains(&next)
                && let Some(room) = self.room_at[next]
            {
                points.extend(&self.rooms[usize::from(room)]);
            }
        }
        if !self.is_small(points) {
            points.truncate(before);
        }
    }
}

impl Fight<'_> {
    pub fn size(&self) -> usize {
        self.points.len()
    }

    /// Who owns the fight's points after best play, as far as so many `playouts` can see.
    pub fn outcome(&self, first: Color, playouts: u32) -> Ownership {
        let mut in_play = PointMap::new(self.board.size(), false);
        self.points.iter().for_each(|&point| in_play[point] = true);
        Playouts::new(self.board, |point| in_play[point]).search(first, &self.points, playouts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::{board, labelled};

    /// Whether the white stones drawn in lower case survive, with Black and with White first.
    fn survival(diagram: &str) -> [bool; 2] {
        let (board, white) = (ChainBoard::new(&board(diagram)), labelled(diagram, "o"));
        let rooms = Rooms::new(&board, |point| board.is(point, Color::Black));
        let room = rooms.all().iter().find(|room| room.contains(&white[0])).unwrap();
        let fight = rooms.fight(room).unwrap();
        Color::BOTH.map(|first| fight.outcome(first, 1000).vitality(&board, white[0]) > 0.0)
    }

    #[test]
    fn three_in_a_row_goes_to_whoever_plays_first_and_four_lives() {
        assert_eq!(survival("...oX.X. ooooXXXX XXXXX... ........"), [false, true]);
        assert_eq!(survival("....oX.X oooooXXX XXXXXX.. ........"), [true, true]);
    }
}
