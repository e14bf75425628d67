//! The ko that is still open when a record stops.
//!
//! A record stops once the last ko is decided, and by custom it stops with the winner's stone
//! in the ko. So the side that holds a ko connects it, whoever's turn it is. Of two kos, each
//! side gets one.

use crate::go::{ByColor, Color, Point};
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

/// The moves that end the kos between living stones of both sides.
pub(super) fn settle(scene: &Scene) -> Vec<(Point, Color)> {
    let mut scene = scene.clone();
    let mut moves: Vec<(Point, Color)> = Vec::new();
    let mut has_connected = ByColor::<bool>::default();
    for stone in scene.goban.chains().collect::<Vec<_>>() {
        let is_on_border = |&(_, holder): &(Point, Color)| {
            scene.living(stone).is_some() && scene.touches(stone, holder.opponent())
        };
        let Some((mouth, holder)) = connection(&scene.goban, stone).filter(is_on_border) else {
            continue;
        };
        let taker = holder.opponent();
        let takes_and_connects = has_connected[holder]
            && !has_connected[taker]
            && scene.with_stone(mouth, taker, |scene| {
                scene.goban.has_room(stone, taker)
                    && scene.with_stone(stone, taker, |scene| scene.goban.liberty_count(stone) > 2)
            });
        let ending = if takes_and_connects {
            vec![(mouth, taker), (stone, taker)]
        } else {
            vec![(mouth, holder)]
        };
        for (point, color) in ending {
            scene.play(point, color);
            has_connected[color] = true;
            moves.push((point, color));
        }
    }
    moves
}
