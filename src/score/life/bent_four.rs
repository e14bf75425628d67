//! Bent four in the corner: it looks like a seki, but the attacker can start a ko for the
//! group's life whenever it suits him, and the defender never can.

use crate::go::{Color, Point};
use crate::score::board::ChainBoard;

pub(crate) struct BentFour {
    /// The attacker's three stones in the corner.
    pub inside: Vec<Point>,
    /// The defender's stones round them.
    pub around: Vec<Point>,
}

pub(crate) fn find(board: &ChainBoard) -> Vec<BentFour> {
    let size = board.size();
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners
        .into_iter()
        .filter_map(|(column, row)| at_corner(board, Point::at(column, row)))
        .collect()
}

fn at_corner(board: &ChainBoard, corner: Point) -> Option<BentFour> {
    let attacker = board.get(corner)?;
    if board.stone_count(corner) != 3 || board.liberty_count(corner) != 2 {
        return None;
    }
    let inside: Vec<Point> = board.stones(corner).collect();
    let liberties = board.liberties::<2>(corner);
    let completes_shape = |&fourth: &Point| {
        let offset = |point: &Point| {
            (point.column().abs_diff(corner.column()), point.row().abs_diff(corner.row()))
        };
        let mut shape: Vec<_> = inside.iter().chain([&fourth]).map(offset).collect();
        tiny_sort::stable::sort(&mut shape);
        shape == [(0, 0), (0, 1), (1, 0), (2, 0)] || shape == [(0, 0), (0, 1), (0, 2), (1, 0)]
    };
    let space: Vec<Point> = inside.iter().chain(&liberties).copied().collect();
    let rim = || {
        space
            .iter()
            .flat_map(|point| point.neighbors())
            .filter(|next| board.size().contains(*next) && !space.contains(next))
    };
    if !liberties.iter().any(completes_shape)
        || !rim().all(|next| board.is(next, attacker.opponent()))
    {
        return None;
    }
    let mut around: Vec<Point> = rim().flat_map(|stone| board.stones(stone)).collect();
    tiny_sort::stable::sort(&mut around);
    around.dedup();
    (!has_another_eye(board, &around, &space, attacker)).then_some(BentFour { inside, around })
}

/// Whether `stones` have a liberty outside `space` that the attacker does not touch.
fn has_another_eye(board: &ChainBoard, stones: &[Point], space: &[Point], attacker: Color) -> bool {
    let mut liberties =
        stones.iter().flat_map(|stone| stone.neighbors()).filter(|&next| board.is_empty(next));
    liberties.any(|liberty| {
        !space.contains(&liberty) && board.chains_beside(liberty, attacker).is_empty()
    })
}
