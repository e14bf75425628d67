//! How often each point went to each side.

use super::ChainBoard;
use crate::go::{Color, Point, PointMap, Size};

/// Who owned each point at the end of some playouts.
#[derive(Clone)]
pub(crate) struct Ownership {
    /// For each point, the playouts in which Black owned it, less those in which White did.
    balance: PointMap<i32>,
    playouts: i32,
}

impl Ownership {
    pub fn new(size: Size) -> Ownership {
        Ownership { balance: PointMap::new(size, 0), playouts: 0 }
    }

    /// Counts one more playout. `owner` is 1 for Black, -1 for White, and 0 for neither.
    pub fn add(&mut self, points: impl Iterator<Item = Point>, owner: impl Fn(Point) -> i32) {
        points.for_each(|point| self.balance[point] += owner(point));
        self.playouts += 1;
    }

    pub fn playouts(&self) -> i32 {
        self.playouts
    }

    /// From 1, if `color` always owns the point, to -1, if the opponent always does.
    pub fn share(&self, point: Point, color: Color) -> f32 {
        (self.balance[point] * color.sign()) as f32 / self.playouts.max(1) as f32
    }

    /// The mean share over some points.
    pub fn mean_share(&self, points: impl Iterator<Item = Point>, color: Color) -> f32 {
        let (sum, count) =
            points.fold((0, 0), |(sum, count), point| (sum + self.balance[point], count + 1));
        (sum * color.sign()) as f32 / (count * self.playouts).max(1) as f32
    }

    /// How far a chain of the starting position tends to survive, from -1 to 1.
    pub fn vitality(&self, board: &ChainBoard, chain: Point) -> f32 {
        board.get(chain).map_or(0.0, |color| self.mean_share(board.stones(chain), color))
    }
}
