//! The board while a game is being finished, with what only the finishing needs to know.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::memory::Memory;
use crate::go::{ByColor, Color, Point, PointMap};
use crate::score::board::{JudgedBoard, Ownership, Trial};

#[derive(Clone)]
pub(super) struct WorkingBoard {
    judged: JudgedBoard,
    /// Living stones whose capture would cost nothing.
    expendable: PointMap<bool>,
    /// The side whose territory each point is sure to be, even where its border is open.
    domain: PointMap<Option<Color>>,
    /// The reader's memory, which all copies of this board share.
    pub memory: Rc<RefCell<Memory>>,
}

impl Deref for WorkingBoard {
    type Target = JudgedBoard;

    #[inline]
    fn deref(&self) -> &JudgedBoard {
        &self.judged
    }
}

impl DerefMut for WorkingBoard {
    #[inline]
    fn deref_mut(&mut self) -> &mut JudgedBoard {
        &mut self.judged
    }
}

/// The changes to undo in order to remove a stone that was only tried.
#[must_use]
pub(super) struct Undo {
    trial: Trial,
    living: Vec<(Point, Option<Color>)>,
}

impl WorkingBoard {
    pub fn new(judged: JudgedBoard) -> WorkingBoard {
        let size = judged.size();
        WorkingBoard {
            judged,
            expendable: PointMap::new(size, false),
            domain: PointMap::new(size, None),
            memory: Rc::default(),
        }
    }

    #[cfg(test)]
    pub fn drawn(diagram: &str) -> WorkingBoard {
        WorkingBoard::new(JudgedBoard::drawn(diagram))
    }

    /// Marks the small chains that stand among dead stones, deep in their own territory. If the
    /// dead stones took one they would still be dead, and the score the same.
    pub fn find_expendable(&mut self) {
        let mut is_border = PointMap::new(self.size(), false);
        self.neutral_points().into_iter().for_each(|point| is_border[point] = true);
        let board = &self.judged.board;
        for chain in board.chains().filter(|&chain| board.stone_count(chain) <= 2) {
            let Some(color) = self.living[chain] else { continue };
            let mut beside = board.stones(chain).flat_map(Point::neighbors);
            if !beside.any(|next| is_border[next] || self.living[next] == Some(color.opponent())) {
                board.stones(chain).for_each(|stone| self.expendable[stone] = true);
            }
        }
    }

    /// Notes the points that one side is sure of: those it encloses, and those behind an open
    /// border that it nearly always owns in the playouts.
    pub fn mark_sure_territory(&mut self, ownership: &Ownership) {
        const SURE_SHARE: f32 = 0.7;
        for region in self.regions() {
            for &point in &region.points {
                let is_sure = |&color: &Color| {
                    !self.touches(point, color.opponent())
                        && ownership.share(point, color) > SURE_SHARE
                };
                self.domain[point] = region.owner().or(Color::BOTH.into_iter().find(is_sure));
            }
        }
    }

    /// Whether `point` is in the enemy's [sure territory](WorkingBoard::mark_sure_territory).
    pub fn is_out_of_reach(&self, point: Point, color: Color) -> bool {
        self.domain[point] == Some(color.opponent())
    }

    /// Whether there is room for the stone, and it takes no living chain: the game is over.
    /// A single stone may still change hands, as in a ko.
    pub fn may_play(&self, point: Point, color: Color) -> bool {
        let is_taken = |next: Point| {
            self.living[next] == Some(color.opponent())
                && self.board.liberty_count(next) == 1
                && self.board.stone_count(next) > 1
        };
        self.board.has_room(point, color) && !point.neighbors().into_iter().any(is_taken)
    }

    /// Stops caring whether `chain` can be captured.
    pub fn give_up(&mut self, chain: Point) {
        self.judged.board.stones(chain).for_each(|stone| self.expendable[stone] = true);
    }

    /// Gives the enemy of `victim` every one of the `neutral` points, and makes
    /// all its living stones safe from capture. The victim's chains stay, even with no liberty.
    pub fn fill_all_dame_against(&mut self, victim: Color, neutral: &[Point]) {
        let enemy = victim.opponent();
        for &point in neutral {
            if self.board.is_empty(point) {
                self.board.put(point, enemy);
                self.living[point] = Some(enemy);
            }
        }
        for point in self.size().points().filter(|&point| self.judged.living[point] == Some(enemy))
        {
            self.judged.board.fortify(point);
        }
    }

    /// Black's enclosed points, dead enemies and captures on this board, less White's.
    pub fn territory_lead(&self) -> i32 {
        let prisoners = self.board.prisoners();
        let mut lead = prisoners.black as i32 - prisoners.white as i32;
        let mut is_seen = PointMap::new(self.size(), false);
        let mut waiting = Vec::with_capacity(self.size().area());
        // The search asks at every leaf, so this finds the regions without listing them.
        for first in self.size().points() {
            if is_seen[first] || self.living[first].is_some() {
                continue;
            }
            let (mut points, mut touches) = (0, ByColor::<bool>::default());
            is_seen[first] = true;
            waiting.push(first);
            while let Some(point) = waiting.pop() {
                points += 1;
                lead -= self.board.get(point).map_or(0, Color::sign);
                for next in point.neighbors() {
                    if let Some(color) = self.living[next] {
                        touches[color] = true;
                    } else if !is_seen[next] && self.is_open(next) {
                        is_seen[next] = true;
                        waiting.push(next);
                    }
                }
            }
            lead += points * (i32::from(touches.black) - i32::from(touches.white));
        }
        lead
    }

    /// The colour of a living stone that its owner has to keep.
    #[inline]
    pub fn vital(&self, point: Point) -> Option<Color> {
        if !self.expendable[point] { self.living[point] } else { None }
    }

    /// Plays a stone that lives, as does whatever it connects. Gives the changes to `living`.
    fn add(&mut self, point: Point, color: Color) -> Vec<(Point, Option<Color>)> {
        let dead_friends =
            point.neighbors().into_iter().filter(|&next| self.dead(next) == Some(color));
        let mut changed: Vec<Point> =
            dead_friends.flat_map(|friend| self.board.stones(friend)).chain([point]).collect();
        self.board.play(point, color);
        changed.extend(self.board.captured());
        changed
            .into_iter()
            .map(|point| {
                (
                    point,
                    std::mem::replace(&mut self.judged.living[point], self.judged.board.get(point)),
                )
            })
            .collect()
    }

    pub fn play(&mut self, point: Point, color: Color) {
        self.add(point, color);
    }

    pub fn try_stone(&mut self, point: Point, color: Color) -> Undo {
        Undo { trial: self.board.begin_trial(), living: self.add(point, color) }
    }

    pub fn take_back(&mut self, undo: Undo) {
        undo.living.into_iter().rev().for_each(|(point, before)| self.living[point] = before);
        self.board.end_trial(undo.trial);
    }

    /// Runs `look` as if a living stone had been played at `point`.
    pub fn with_stone<T>(
        &mut self,
        point: Point,
        color: Color,
        look: impl FnOnce(&mut WorkingBoard) -> T,
    ) -> T {
        let undo = self.try_stone(point, color);
        let seen = look(self);
        self.take_back(undo);
        seen
    }
}

#[test]
fn the_lead_counts_enclosed_points_and_dead_stones_but_no_dame() {
    assert_eq!(WorkingBoard::drawn(".oX.O. ..X.O. XXX.O.").territory_lead(), 4 + 1 - 3);
}
