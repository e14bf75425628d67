//! The points between the territories, and who may fill them.

use crate::go::{Color, Point};
use crate::score::scene::Scene;

/// A point beside a living enemy stone can never be `color`'s territory, so filling it is free.
pub(super) fn is_free_for(scene: &Scene, point: Point, color: Color) -> bool {
    scene.touches(point, color.opponent())
}

/// Whether `color` can fill `point` from its own living stones, and so press on the enemy. Says
/// nothing of whether the stone would be safe.
pub(super) fn can_advance(scene: &Scene, point: Point, color: Color) -> bool {
    if !scene.may_play(point, color) || scene.is_out_of_reach(point, color) {
        return false;
    }
    let is_hane = || point.diagonals().iter().any(|&next| scene.living(next) == Some(color));
    let is_beyond_us = |&next: &Point| {
        scene.is_open(next) && is_free_for(scene, next, color) && !scene.touches(next, color)
    };
    match (scene.touches(point, color), is_free_for(scene, point, color)) {
        (true, true) => true,
        (false, true) => is_hane(),
        // A gap two points wide, with each side beside only one of them.
        (true, false) => point.neighbors().iter().any(is_beyond_us),
        (false, false) => false,
    }
}
