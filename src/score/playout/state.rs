//! The position of one playout, with what is kept up to choose its moves quickly.

use arrayvec::ArrayVec;

use super::features::Reasons;
use super::shape::{self, Shape};
use crate::go::{Color, Point, PointMap};
use crate::score::board::ChainBoard;

pub(super) const MOST_REPLIES: usize = 24;

#[derive(Clone)]
pub(super) struct PlayoutState {
    pub board: ChainBoard,
    pub shapes: PointMap<Shape>,
    /// The points worth trying. May also hold some that a reply has since filled.
    pub vacant: Vec<Point>,
    pub to_play: Color,
    pub last: Option<Point>,
    passes_in_a_row: u32,
}

impl PlayoutState {
    pub fn new(board: &ChainBoard, vacant: Vec<Point>) -> PlayoutState {
        PlayoutState {
            board: board.clone(),
            shapes: PointMap::from_fn(board.size(), |point| Shape::around(board, point)),
            vacant,
            to_play: Color::Black,
            last: None,
            passes_in_a_row: 0,
        }
    }

    pub fn reset_to(&mut self, start: &PlayoutState, to_play: Color) {
        self.board.reset_to(&start.board);
        self.shapes.clone_from(&start.shapes);
        self.vacant.clone_from(&start.vacant);
        (self.to_play, self.last, self.passes_in_a_row) = (to_play, None, 0);
    }

    /// Whether the playout has ended. It takes three passes, since the third lets a side retake a
    /// ko that the first could not.
    pub fn is_over(&self) -> bool {
        self.passes_in_a_row == 3
    }

    pub fn play(&mut self, point: Option<Point>) {
        let color = self.to_play;
        (self.to_play, self.last) = (color.opponent(), point);
        self.passes_in_a_row = if point.is_some() { 0 } else { self.passes_in_a_row + 1 };
        let Some(point) = point else { return self.board.pass() };
        self.board.play(point, color);
        let mut toggle = |stone, color| {
            for (place, next) in shape::ring(stone).into_iter().enumerate() {
                self.shapes[next].toggle_opposite(place, color);
            }
        };
        toggle(point, color);
        for &stone in self.board.captured() {
            toggle(stone, color.opponent());
            if !self.vacant.contains(&stone) {
                self.vacant.push(stone);
            }
        }
    }

    /// The points that the last move might be answered at.
    pub fn replies(&self) -> ArrayVec<(Point, Reasons), MOST_REPLIES> {
        let board = &self.board;
        let mut replies = ArrayVec::new();
        let Some(last) = self.last else { return replies };
        for (place, point) in shape::ring(last).into_iter().enumerate() {
            if board.is_empty(point) {
                replies
                    .push((point, if place < 4 { Reasons::ADJACENT } else { Reasons::DIAGONAL }));
            }
        }
        let mut add = |points: &[Point], reason: Reasons| {
            for &point in points {
                match replies.iter_mut().find(|(known, _)| *known == point) {
                    Some((_, reasons)) => reasons.0 |= reason.0,
                    None => drop(replies.try_push((point, reason))),
                }
            }
        };
        if board.liberty_count(last) <= 2 {
            add(&board.liberties::<2>(last), Reasons::PURSUES);
        }
        for chain in board.chains_beside(last, self.to_play) {
            let count = board.liberty_count(chain);
            if count <= 2 {
                let reason = if count == 1 { Reasons::ESCAPES } else { Reasons::REINFORCES };
                add(&board.liberties::<2>(chain), reason);
                for enemy in board.weak_enemies::<4>(chain, count) {
                    add(&board.liberties::<2>(enemy), Reasons::COUNTERS);
                }
            }
        }
        if board.captured().len() <= 6 {
            add(board.captured(), Reasons::REENTERS);
        }
        replies
    }

    /// 1 for a black stone or a point that only Black touches, -1 for White, and otherwise 0.
    pub fn owner(&self, point: Point) -> i32 {
        let touches =
            |color| i32::from(point.neighbors().iter().any(|&next| self.board.is(next, color)));
        self.board
            .get(point)
            .map_or_else(|| touches(Color::Black) - touches(Color::White), Color::sign)
    }
}
