//! The ko that is still open when a record stops.
//!
//! A record stops once the last ko is decided, and by custom it stops with the winner's stone
//! in the ko. So the side that holds a ko connects it, whoever's turn it is.

use crate::go::{Color, Point};
use crate::score::goban::Goban;
use crate::score::scene::Scene;

/// The point that would connect `stone`, if it stands in a ko.
fn connection(goban: &Goban, stone: Point) -> Option<(Point, Color)> {
    if goban.stone_count(stone) != 1 || goban.liberty_count(stone) != 1 {
        return None;
    }
    let (holder, point) = (goban.get(stone)?, goban.last_liberty(stone));
    let is_mouth = point.neighbors().iter().all(|&next| {
        !goban.is_empty(next)
            && !goban.is(next, holder.opponent())
            && (next == stone || goban.liberty_count(next) != 1)
    });
    (is_mouth && goban.has_room(point, holder)).then_some((point, holder))
}

/// The position to judge life and death in: a ko left open would make its stones look doubtful.
pub(in crate::score) fn with_kos_connected(goban: &Goban) -> Goban {
    let mut connected = goban.clone();
    for stone in goban.chains() {
        if let Some((point, holder)) = connection(&connected, stone) {
            connected.play(point, holder);
        }
    }
    connected
}

/// The connection of a ko between living stones of both sides.
pub(super) fn on_border(scene: &Scene) -> Option<(Point, Color)> {
    scene.goban.chains().find_map(|stone| {
        let holder = scene.living(stone)?;
        connection(&scene.goban, stone).filter(|_| scene.touches(stone, holder.opponent()))
    })
}
