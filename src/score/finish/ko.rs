//! The ko that is still open when a record stops.
//!
//! A record stops once the last ko is decided, and by custom it stops with the winner's stone
//! in the ko. So the side that holds a ko connects it, whoever's turn it is. Of two kos, each
//! side gets one.

use super::WorkingBoard;
use crate::go::{ByColor, Color, Point};
use crate::score::board::ChainBoard;

/// The point that would connect `stone`, if it stands in a ko.
fn connection(board: &ChainBoard, stone: Point) -> Option<(Point, Color)> {
    if board.stone_count(stone) != 1 || board.liberty_count(stone) != 1 {
        return None;
    }
    let (holder, point) = (board.get(stone)?, board.last_liberty(stone));
    let is_mouth = point.neighbors().iter().all(|&next| {
        !board.is_empty(next)
            && !board.is(next, holder.opponent())
            && (next == stone || board.liberty_count(next) != 1)
    });
    (is_mouth && board.has_room(point, holder)).then_some((point, holder))
}

/// The position to judge life and death in: a ko left open would make its stones look doubtful.
pub(crate) fn with_kos_connected(board: &ChainBoard) -> ChainBoard {
    let mut connected = board.clone();
    for stone in board.chains() {
        if let Some((point, holder)) = connection(&connected, stone) {
            connected.play(point, holder);
        }
    }
    connected
}

/// The moves that end the kos between living stones of both sides.
pub(super) fn settle(judged: &WorkingBoard) -> Vec<(Point, Color)> {
    let mut judged = judged.clone();
    let mut moves: Vec<(Point, Color)> = Vec::new();
    let mut has_connected = ByColor::<bool>::default();
    for stone in judged.board.chains().collect::<Vec<_>>() {
        let is_on_border = |&(_, holder): &(Point, Color)| {
            judged.living(stone).is_some() && judged.touches(stone, holder.opponent())
        };
        let Some((mouth, holder)) = connection(&judged.board, stone).filter(is_on_border) else {
            continue;
        };
        let taker = holder.opponent();
        let takes_and_connects = has_connected[holder]
            && !has_connected[taker]
            && judged.with_stone(mouth, taker, |judged| {
                judged.board.has_room(stone, taker)
                    && judged
                        .with_stone(stone, taker, |judged| judged.board.liberty_count(stone) > 2)
            });
        let ending = if takes_and_connects {
            vec![(mouth, taker), (stone, taker)]
        } else {
            vec![(mouth, holder)]
        };
        for (point, color) in ending {
            judged.play(point, color);
            has_connected[color] = true;
            moves.push((point, color));
        }
    }
    moves
}
