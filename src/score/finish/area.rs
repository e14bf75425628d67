//! Splits what is left to play into parts that do not affect each other.

use super::WorkingBoard;
use super::threat::ThreatFinder;
use crate::go::{Color, Point, PointMap};

/// The enemies of a fragile chain matter to it if they have at most this many liberties.
const WEAK_ENEMY: usize = 3;

/// Empty points where the order of play can change the score.
pub(super) struct LocalArea {
    /// The area's points, sorted.
    pub points: Vec<Point>,
    /// The overlapping sets that the area is made of: one round each chain that may need
    /// protecting, and one round each point that may still become territory.
    cores: Vec<Vec<Point>>,
}

impl LocalArea {
    /// The points where a stone can change what a move at `point` does.
    pub fn surroundings(&self, judged: &WorkingBoard, point: Point) -> PointMap<bool> {
        let is_within = |lines: u8, other: Point| {
            other.column().abs_diff(point.column()) <= lines
                && other.row().abs_diff(point.row()) <= lines
        };
        let mut matters = PointMap::from_fn(judged.size(), |other| is_within(3, other));
        for core in self.cores.iter().filter(|core| core.iter().any(|&other| is_within(1, other))) {
            for &other in core {
                other.neighbors().into_iter().chain([other]).for_each(|next| matters[next] = true);
            }
        }
        matters
    }
}

/// The local areas of a position. Plain dame, which either side can fill at any time, are in no
/// local area.
pub(super) fn find(judged: &WorkingBoard, finder: &ThreatFinder) -> Vec<LocalArea> {
    let board = &judged.board;
    let neutral = judged.neutral_points();
    let open_beside =
        |point: Point| point.neighbors().into_iter().filter(|&next| judged.is_open(next));
    let mut areas = Vec::new();
    // Deep inside a territory whose border is open, a point is in no doubt.
    let is_deep = |point: Point| {
        Color::BOTH.iter().any(|&color| {
            open_beside(point).chain([point]).all(|near| judged.is_out_of_reach(near, color))
        })
    };
    for &point in neutral.iter().filter(|&&point| !judged.touches_both(point) && !is_deep(point)) {
        add_core(&mut areas, open_beside(point).chain([point]).collect());
    }
    for chain in board.chains().filter(|&chain| finder.is_fragile(judged, chain)) {
        let liberties = board.liberties::<16>(chain);
        let approaches = liberties
            .iter()
            .flat_map(|&liberty| open_beside(liberty))
            .filter(|next| neutral.contains(next));
        let enemy_liberties = board
            .weak_enemies::<8>(chain, WEAK_ENEMY)
            .into_iter()
            .flat_map(|enemy| board.liberties::<WEAK_ENEMY>(enemy));
        add_core(
            &mut areas,
            liberties.iter().copied().chain(approaches).chain(enemy_liberties).collect(),
        );
    }
    areas
}

/// Makes one local area of `core` and all the local areas that it overlaps.
fn add_core(areas: &mut Vec<LocalArea>, core: Vec<Point>) {
    let overlaps =
        |area: &mut LocalArea| core.iter().any(|point| area.points.binary_search(point).is_ok());
    let mut cores: Vec<Vec<Point>> =
        areas.extract_if(.., overlaps).flat_map(|area| area.cores).collect();
    cores.push(core);
    let mut points = cores.concat();
    tiny_sort::stable::sort(&mut points);
    points.dedup();
    areas.push(LocalArea { points, cores });
}
