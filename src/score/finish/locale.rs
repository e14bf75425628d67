//! Splits what is left to play into parts that do not affect each other.

use super::threat::Lookout;
use crate::go::{Color, Point, PointMap};
use crate::score::scene::Scene;

/// The enemies of a fragile chain matter to it if they have at most this many liberties.
const WEAK_ENEMY: usize = 3;

/// Empty points where the order of play can change the score.
pub(super) struct Locale {
    /// Sorted.
    pub points: Vec<Point>,
    /// The overlapping sets that it is made of: one round each chain that may need protecting,
    /// and one round each point that may still become territory.
    cores: Vec<Vec<Point>>,
}

impl Locale {
    /// The points where a stone can change what a move at `point` does.
    pub fn surroundings(&self, scene: &Scene, point: Point) -> PointMap<bool> {
        let is_within = |lines: u8, other: Point| {
            other.column().abs_diff(point.column()) <= lines
                && other.row().abs_diff(point.row()) <= lines
        };
        let mut matters = PointMap::from_fn(scene.size(), |other| is_within(3, other));
        for core in self.cores.iter().filter(|core| core.iter().any(|&other| is_within(1, other))) {
            for &other in core {
                other.neighbors().into_iter().chain([other]).for_each(|next| matters[next] = true);
            }
        }
        matters
    }
}

/// Plain dame, which either side can fill at any time, are in no locale.
pub(super) fn find(scene: &Scene, lookout: &Lookout) -> Vec<Locale> {
    let goban = &scene.goban;
    let neutral = scene.neutral_points();
    let open_beside =
        |point: Point| point.neighbors().into_iter().filter(|&next| scene.is_open(next));
    let mut locales = Vec::new();
    // Deep inside a territory whose border is open, a point is in no doubt.
    let is_deep = |point: Point| {
        Color::BOTH.iter().any(|&color| {
            open_beside(point).chain([point]).all(|near| scene.is_out_of_reach(near, color))
        })
    };
    for &point in neutral.iter().filter(|&&point| !scene.touches_both(point) && !is_deep(point)) {
        add_core(&mut locales, open_beside(point).chain([point]).collect());
    }
    for chain in goban.chains().filter(|&chain| lookout.is_fragile(scene, chain)) {
        let liberties = goban.liberties::<16>(chain);
        let approaches = liberties
            .iter()
            .flat_map(|&liberty| open_beside(liberty))
            .filter(|next| neutral.contains(next));
        let enemy_liberties = goban
            .weak_enemies::<8>(chain, WEAK_ENEMY)
            .into_iter()
            .flat_map(|enemy| goban.liberties::<WEAK_ENEMY>(enemy));
        add_core(
            &mut locales,
            liberties.iter().copied().chain(approaches).chain(enemy_liberties).collect(),
        );
    }
    locales
}

/// Makes one locale of `core` and all the locales that it overlaps.
fn add_core(locales: &mut Vec<Locale>, core: Vec<Point>) {
    let overlaps =
        |locale: &mut Locale| core.iter().any(|point| locale.points.binary_search(point).is_ok());
    let mut cores: Vec<Vec<Point>> =
        locales.extract_if(.., overlaps).flat_map(|locale| locale.cores).collect();
    cores.push(core);
    let mut points = cores.concat();
    points.sort_unstable();
    points.dedup();
    locales.push(Locale { points, cores });
}
