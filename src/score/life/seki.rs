//! Puts to the proof what the playouts have taken for a seki.

use std::cmp::Reverse;

use super::proof::{Space, Target};
use crate::go::{Color, Point, PointMap};
use crate::score::board::{ChainBoard, JudgedBoard};
use crate::score::territory::{Enclosures, Seki};

/// The most fights that are read, which bounds the time that a board full of them can take. No real
/// game comes near it.
const MOST_QUESTIONS: usize = 8;

/// Stones whose fate the reading leaves open, such as a group that lives or dies by who plays first.
pub(crate) struct Undecided {
    /// The side that would gain if they were judged the other way.
    pub gainer: Color,
    pub stones: Vec<Point>,
    /// The number of points in the space round the stones.
    pub points: usize,
}

/// Kills each group without two eyes that can be captured even if it plays first.
pub(super) fn kill_false_ones(board: &ChainBoard, is_dead: &mut PointMap<bool>) -> Vec<Undecided> {
    let judged = JudgedBoard::new(board.clone(), |point| is_dead[point]);
    let mut undecided = Vec::new();
    if judged.neutral_points().is_empty() {
        return undecided;
    }
    let enclosures = Enclosures::of(&judged, Seki::AnyGroup);
    let largest = |points: &[Point], color| {
        let living = points.iter().copied().filter(|&point| judged.living(point) == Some(color));
        living.max_by_key(|&stone| board.stone_count(stone))
    };
    let mut groups: Vec<_> = enclosures.eyeless.iter().collect();
    tiny_sort::stable::sort_by_key(&mut groups, |(_, points)| Reverse(points.len()));
    let mut is_decided = PointMap::new(board.size(), false);
    for (color, points) in groups.into_iter().take(MOST_QUESTIONS) {
        let color = *color;
        let Some(stone) = largest(points, color).filter(|&stone| !is_decided[stone]) else {
            continue;
        };
        let Some(mut space) = Space::round(&judged, stone, |point| enclosures.in_seki[point])
        else {
            continue;
        };
        let captor = largest(&space.points, color.opponent())
            .filter(|&captor| board.stone_count(captor) > board.stone_count(stone));
        let target = Target { stone, color, captor };
        if space.can_capture(target, color.opponent()) != Some(true) {
            continue;
        }
        if space.can_capture(target, color) == Some(true) {
            space.points.iter().for_each(|&point| is_decided[point] = true);
            for &point in points.iter().filter(|&&point| !board.is_empty(point)) {
                is_dead[point] = board.is(point, color);
            }
        } else {
            let stones = points.iter().copied().filter(|&point| board.is(point, color)).collect();
            undecided.push(Undecided {
                gainer: color.opponent(),
                stones,
                points: space.points.len(),
            });
        }
    }
    undecided
}
