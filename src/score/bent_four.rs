//! Bent four in the corner: it looks like a seki, but the attacker can start a ko for the
//! group's life whenever it suits him, and the defender never can.

use super::goban::Goban;
use crate::go::{Color, Point};

pub(super) struct BentFour {
    /// The attacker's three stones in the corner.
    pub inside: Vec<Point>,
    /// The defender's stones round them.
    pub around: Vec<Point>,
}

pub(super) fn find(goban: &Goban) -> Vec<BentFour> {
    let size = goban.size();
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners
        .into_iter()
        .filter_map(|(column, row)| at_corner(goban, Point::at(column, row)))
        .collect()
}

fn at_corner(goban: &Goban, corner: Point) -> Option<BentFour> {
    let attacker = goban.get(corner)?;
    if goban.stone_count(corner) != 3 || goban.liberty_count(corner) != 2 {
        return None;
    }
    let inside: Vec<Point> = goban.stones(corner).collect();
    let liberties = goban.liberties::<2>(corner);
    let completes_shape = |&fourth: &Point| {
        let offset = |point: &Point| {
            (point.column().abs_diff(corner.column()), point.row().abs_diff(corner.row()))
        };
        let mut shape: Vec<_> = inside.iter().chain([&fourth]).map(offset).collect();
        shape.sort_unstable();
        shape == [(0, 0), (0, 1), (1, 0), (2, 0)] || shape == [(0, 0), (0, 1), (0, 2), (1, 0)]
    };
    let space: Vec<Point> = inside.iter().chain(&liberties).copied().collect();
    let rim = || {
        space
            .iter()
            .flat_map(|point| point.neighbors())
            .filter(|next| goban.size().contains(*next) && !space.contains(next))
    };
    if !liberties.iter().any(completes_shape)
        || !rim().all(|next| goban.is(next, attacker.opponent()))
    {
        return None;
    }
    let mut around: Vec<Point> = rim().flat_map(|stone| goban.stones(stone)).collect();
    around.sort_unstable();
    around.dedup();
    (!has_another_eye(goban, &around, &space, attacker)).then_some(BentFour { inside, around })
}

/// Whether `stones` have a liberty outside `space` that the attacker does not touch.
fn has_another_eye(goban: &Goban, stones: &[Point], space: &[Point], attacker: Color) -> bool {
    let mut liberties =
        stones.iter().flat_map(|stone| stone.neighbors()).filter(|&next| goban.is_empty(next));
    liberties.any(|liberty| {
        !space.contains(&liberty) && goban.chains_beside(liberty, attacker).is_empty()
    })
}
