//! The points between the territories, and who may fill them.

use super::WorkingBoard;
use crate::go::{Color, Point};

/// Whether `color` loses nothing by filling `point`. A point beside a living enemy stone can never
/// be its territory.
pub(super) fn is_free_for(judged: &WorkingBoard, point: Point, color: Color) -> bool {
    judged.touches(point, color.opponent())
}

/// Whether `color` can fill `point` from its own living stones, and so press on the enemy. Says
/// nothing of whether the stone would be safe.
pub(super) fn can_advance(judged: &WorkingBoard, point: Point, color: Color) -> bool {
    if !judged.may_play(point, color) || judged.is_out_of_reach(point, color) {
        return false;
    }
    let is_hane = || point.diagonals().iter().any(|&next| judged.living(next) == Some(color));
    let is_beyond_us = |&next: &Point| {
        judged.is_open(next) && is_free_for(judged, next, color) && !judged.touches(next, color)
    };
    match (judged.touches(point, color), is_free_for(judged, point, color)) {
        (true, true) => true,
        (false, true) => is_hane(),
        // A gap two points wide, with each side beside only one of them.
        (true, false) => point.neighbors().iter().any(is_beyond_us),
        (false, false) => false,
    }
}
