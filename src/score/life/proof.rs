//! Exact reading of small spaces, where playouts mistake a dead group for a seki.
//!
//! Every order of play is tried. Nobody has a ko threat, and a pass lifts a ko, as in the
//! hypothetical play of the Japanese rules.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use foldhash::fast::FixedState;

use crate::go::{Color, Point, PointMap};
use crate::score::board::{ChainBoard, JudgedBoard};
use xxhash_rust::xxh3::xxh3_64;

/// The most empty points in a space.
const LARGEST_SPACE: usize = 12;
/// The most points in a space, stones included, since captures empty their points too.
const MOST_POINTS: usize = 45;
/// The positions that one question may take.
const MOST_POSITIONS: u32 = 20_000;
/// The most moves in a line, since the reading recurses once for each.
const LONGEST_LINE: usize = 200;
/// The most stones that can leave a single eye when they are captured.
pub(super) const LARGEST_DEAD_SHAPE: usize = 6;
/// More liberties than a chain in a space can have, unless it has joined a safe one.
const SAFE: usize = 50;

/// A chain to capture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub stone: Point,
    pub color: Color,
    /// The capture is no success if it costs the attacker the chain at this point, as in a seki
    /// with a dead shape inside.
    pub captor: Option<Point>,
}

/// A hash of the stones, what is to be captured, who is to play, and where a ko forbids that.
type Position = (u64, Target, Color, Option<Point>);

/// The points that the life of some groups turns on.
pub(super) struct Space {
    board: ChainBoard,
    /// The points that either side may play on.
    pub points: Vec<Point>,
    /// Whether the target falls in each position. `None` while that is being read.
    known: HashMap<Position, Option<bool>, FixedState>,
    has_cycled: bool,
    positions_left: u32,
}

impl Space {
    /// The space that `stone` reaches through open points and stones `in_doubt`, unless it is too large.
    pub fn round(
        judged: &JudgedBoard,
        stone: Point,
        in_doubt: impl Fn(Point) -> bool,
    ) -> Option<Space> {
        let board = &judged.board;
        let points = PointMap::new(board.size(), false)
            .flood(stone, |point| judged.is_open(point) || in_doubt(point));
        let empty = points.iter().filter(|&&point| board.is_empty(point)).count();
        if empty > LARGEST_SPACE || points.len() > MOST_POINTS {
            return None;
        }
        // A chain round it that has a liberty or a prisoner elsewhere has the time to make itself safe.
        let mut walled = board.clone();
        for wall in points.iter().flat_map(|point| point.neighbors()) {
            let mut beside = board.stones(wall).flat_map(Point::neighbors);
            if walled.liberty_count(wall) < SAFE
                && !points.contains(&wall)
                && beside.any(|next| judged.is_open(next) && !points.contains(&next))
            {
                walled.fortify(wall);
            }
        }
        let known = HashMap::default();
        Some(Space { board: walled, points, known, has_cycled: false, positions_left: 0 })
    }

    /// Whether `target` can be captured if `first` begins. `None` if that takes too long to read.
    pub fn can_capture(&mut self, target: Target, first: Color) -> Option<bool> {
        self.known.clear();
        self.positions_left = MOST_POSITIONS;
        loop {
            let captures = self.known.len();
            let is_captured = self.falls(target, first, 0, 0);
            // A failure may rest on a cycle through a position that has since proved to be a capture.
            self.known.retain(|_, &mut falls| falls == Some(true));
            if self.positions_left == 0 {
                return None;
            }
            if is_captured || !std::mem::take(&mut self.has_cycled) || self.known.len() == captures
            {
                return Some(is_captured);
            }
        }
    }

    /// Whether `target` is captured with best play. `changes` is a hash of the stones that have
    /// come and gone.
    fn falls(&mut self, target: Target, to_play: Color, changes: u64, depth: usize) -> bool {
        let attacker = target.color.opponent();
        if target.captor.is_some_and(|stone| !self.board.is(stone, attacker)) {
            return false;
        }
        if !self.board.is(target.stone, target.color) {
            let Some(stone) = target.captor else { return true };
            let captor = Target { stone, color: attacker, captor: None };
            return !self.falls(captor, to_play, changes, depth);
        }
        if depth == LONGEST_LINE {
            self.positions_left = 0;
        }
        if self.positions_left == 0 || self.board.liberty_count(target.stone) >= SAFE {
            return false;
        }
        let ko = self.points.iter().copied().find(|&point| self.board.is_ko(point, to_play));
        let position = (changes, target, to_play, ko);
        if let Some(&known) = self.known.get(&position) {
            // A cycle captures nothing.
            self.has_cycled |= known.is_none();
            return known == Some(true);
        }
        self.positions_left -= 1;
        self.known.insert(position, None);
        let moves = self.moves(target.stone, to_play);
        let mut falls_after = |point| self.falls_after(target, point, to_play, changes, depth + 1);
        let falls = if to_play == attacker {
            moves.iter().any(|&point| falls_after(Some(point))) || ko.is_some() && falls_after(None)
        } else {
            falls_after(None) && moves.iter().all(|&point| falls_after(Some(point)))
        };
        self.known.insert(position, Some(falls));
        falls
    }

    fn falls_after(
        &mut self,
        target: Target,
        point: Option<Point>,
        color: Color,
        mut changes: u64,
        depth: usize,
    ) -> bool {
        let hash =
            |point: Point, color: Color| xxh3_64(&[point.column(), point.row(), color as u8]);
        let trial = self.board.begin_trial();
        match point {
            Some(point) => {
                let is_safe = |&next: &Point| {
                    self.board.is(next, color) && self.board.liberty_count(next) >= SAFE
                };
                let joins_safe = point.neighbors().iter().any(is_safe);
                self.board.play(point, color);
                if joins_safe {
                    self.board.fortify(point);
                }
                self.fortify_after_large_capture(color);
                changes ^= hash(point, color);
                for &stone in self.board.captured() {
                    changes ^= hash(stone, color.opponent());
                }
            }
            None => self.board.pass(),
        }
        let falls = self.falls(target, color.opponent(), changes, depth);
        self.board.end_trial(trial);
        falls
    }

    /// Whoever captures more stones than any dead shape has gets two eyes from them. The reading
    /// could not prove that, since the emptied space has too many orders of play.
    fn fortify_after_large_capture(&mut self, captor: Color) {
        if self.board.captured().len() <= LARGEST_DEAD_SHAPE {
            return;
        }
        for stone in self.board.captured().to_vec() {
            for chain in self.board.chains_beside(stone, captor) {
                self.board.fortify(chain);
            }
        }
    }

    fn is_liberty(&self, point: Point, stone: Point) -> bool {
        let head = self.board.head(stone);
        self.board.is_empty(point)
            && point.neighbors().iter().any(|&next| self.board.head(next) == head)
    }

    /// The moves to try: captures first, and then the liberties of the chain at `stone`.
    fn moves(&self, stone: Point, color: Color) -> ArrayVec<Point, MOST_POINTS> {
        let board = &self.board;
        let captures = |point: Point| {
            let is_in_atari =
                |&next: &Point| board.is(next, color.opponent()) && board.liberty_count(next) == 1;
            point.neighbors().iter().any(is_in_atari)
        };
        let mut moves: ArrayVec<Point, MOST_POINTS> =
            self.points.iter().copied().filter(|&point| board.is_legal(point, color)).collect();
        moves.sort_by_cached_key(|&point| (!captures(point), !self.is_liberty(point, stone)));
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::{board, labelled};

    /// Whether the white stones drawn in lower case can be captured, with Black and with White first.
    fn captured(diagram: &str) -> [Option<bool>; 2] {
        let judged = JudgedBoard::new(ChainBoard::new(&board(diagram)), |_| false);
        let in_doubt = labelled(diagram, "ox");
        let stone = labelled(diagram, "o")[0];
        let mut space = Space::round(&judged, stone, |point| in_doubt.contains(&point)).unwrap();
        let target = Target { stone, color: Color::White, captor: None };
        Color::BOTH.map(|first| space.can_capture(target, first))
    }

    #[test]
    fn a_dead_shape_falls_a_seki_stands_and_three_in_a_row_goes_to_the_first() {
        assert_eq!(captured(".x.oX.X. o..oXXXX ooooX.X. XXXXXXXX"), [Some(true); 2]);
        assert_eq!(captured(".xxx.oX.X. ooooooXXXX XXXXXXX.X."), [Some(false); 2]);
        assert_eq!(captured("...oX.X. ooooXXXX XXXXX... ........"), [Some(true), Some(false)]);
    }

    #[test]
    fn a_seki_between_large_chains_is_read_to_the_end() {
        let seki = "O.Oxxxxx.ooooX.X OOOxxxxx.ooooXXX .OOxxxxxxooooXX. OOOOOOOOOXXXXXXX";
        assert_eq!(captured(seki), [Some(false); 2]);
    }
}
