//! Looks for dead stones that the playouts are sure of, and that may yet live. These are still counted
//! as dead, but the count is then not sure.

use super::proof::{LARGEST_DEAD_SHAPE, Space, Target};
use super::seki::Undecided;
use crate::go::{Color, Point, PointMap};
use crate::score::board::{JudgedBoard, Region};

/// The most fights that are read, which bounds the time that a board full of them can take. No real
/// game comes near it.
const MOST_QUESTIONS: usize = 8;
/// With more empty points than this, a fight takes too long to read.
const MOST_EMPTY: usize = 7;
const FEW_LIBERTIES: usize = 3;

/// The dead groups that may yet live. `settled` has the points that Benson's test has proved.
pub(super) fn find(judged: &JudgedBoard, settled: &PointMap<Option<Color>>) -> Vec<Undecided> {
    let (mut doubts, mut questions) = (Vec::new(), 0);
    for region in judged.regions() {
        let mut dead = region.points.clone();
        dead.retain(|&point| judged.dead(point).is_some() && settled[point].is_none());
        let Some(owner) = region.owner().filter(|_| !dead.is_empty()) else { continue };
        let points = if has_room_to_live(judged, &region) {
            Some(region.points.len())
        } else if is_tight(region.points.len() - dead.len(), dead.len())
            && questions < MOST_QUESTIONS
        {
            questions += 1;
            uncapturable(judged, &region, &dead, owner)
        } else {
            None
        };
        doubts.extend(points.map(|points| Undecided {
            gainer: owner.opponent(),
            stones: dead,
            points,
        }));
    }
    doubts
}

/// Whether so many `empty` points and `dead` stones make a single big eye, or a race with few liberties.
fn is_tight(empty: usize, dead: usize) -> bool {
    empty <= FEW_LIBERTIES || empty + dead <= LARGEST_DEAD_SHAPE + 1
}

/// Whether a third of the board is open and out of touch with living stones, as when beginners pass early.
fn has_room_to_live(judged: &JudgedBoard, region: &Region) -> bool {
    let is_free = |&&point: &&Point| {
        judged.board.is_empty(point) && !Color::BOTH.iter().any(|&side| judged.touches(point, side))
    };
    3 * region.points.iter().filter(is_free).count() > judged.size().area()
}

/// The size of the fight, if the chains round the `dead` stones are too short of liberties to
/// capture them, even by playing first. That is a seki or a capturing race that the players left standing.
fn uncapturable(
    judged: &JudgedBoard,
    region: &Region,
    dead: &[Point],
    owner: Color,
) -> Option<usize> {
    let board = &judged.board;
    let is_hemmed_in = |&chain: &Point| {
        let liberties = board.liberties::<16>(chain);
        liberties.iter().filter(|liberty| !region.points.contains(liberty)).count() <= 1
    };
    let mut walls: Vec<Point> =
        region.points.iter().flat_map(|&point| board.chains_beside(point, owner)).collect();
    tiny_sort::stable::sort(&mut walls);
    walls.dedup();
    walls.retain(is_hemmed_in);
    let largest = |stones: &[Point]| stones.iter().copied().max_by_key(|&at| board.stone_count(at));
    let (stone, captor) = (largest(dead)?, largest(&walls)?);
    let is_wall = |point| board.is(point, owner) && walls.contains(&board.head(point));
    let mut space = Space::round(judged, stone, is_wall)?;
    let empty = space.points.iter().filter(|&&point| board.is_empty(point)).count();
    if empty > MOST_EMPTY {
        return None;
    }
    // Capturing more stones than any dead shape has is worth the sacrifice of any chain.
    let captor = (board.stone_count(stone) <= LARGEST_DEAD_SHAPE).then_some(captor);
    let target = Target { stone, color: owner.opponent(), captor };
    (space.can_capture(target, owner) == Some(false)).then_some(space.points.len())
}
