//! Threats to living stones, and the moves that answer them.

use std::cmp::Reverse;

use super::border;
use crate::go::{Color, Point, PointMap};
use crate::score::reader::{self, MOST_LIBERTIES};
use crate::score::scene::Scene;

/// The enemy of `victim` could play `point`, and capture `target` or stones near it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub victim: Color,
    pub target: Point,
    pub point: Point,
}

/// The empty points whose tactics a stone at `point` may have changed: those close by, and the
/// liberties of the weak chains that it touches and of their weak enemies.
pub(super) fn zone(scene: &Scene, point: Point) -> Vec<Point> {
    let goban = &scene.goban;
    let mut zone = Vec::with_capacity(96);
    zone.push(point);
    for next in point.neighbors().into_iter().chain([point]) {
        if (1..=MOST_LIBERTIES + 1).contains(&goban.liberty_count(next)) {
            zone.extend(goban.liberties::<5>(next));
            for enemy in goban.weak_enemies::<6>(next, 3) {
                zone.extend(goban.liberties::<3>(enemy));
            }
        }
    }
    zone.sort_unstable();
    zone.dedup();
    for index in 0..zone.len() {
        let center = zone[index];
        zone.extend(
            center
                .neighbors()
                .into_iter()
                .chain(center.diagonals())
                .filter(|&next| goban.is_empty(next)),
        );
        for next in center
            .neighbors()
            .into_iter()
            .filter(|&next| (1..=3).contains(&goban.liberty_count(next)))
        {
            zone.extend(goban.liberties::<3>(next));
        }
    }
    zone.retain(|&point| goban.is_empty(point));
    zone.sort_unstable();
    zone.dedup();
    zone
}

/// Looks for threats, but spares itself the chains that no filling of dame could endanger.
pub(super) struct Lookout {
    is_solid: PointMap<bool>,
}

impl Lookout {
    /// Trusts no chain.
    pub fn wary(scene: &Scene) -> Lookout {
        Lookout { is_solid: PointMap::new(scene.size(), false) }
    }

    /// Trusts the chains that survive the worst case: the enemy fills every dame, with stones
    /// that cannot be captured.
    pub fn new(scene: &Scene) -> Lookout {
        let mut is_solid = PointMap::new(scene.size(), false);
        let neutral = scene.neutral_points();
        for color in Color::BOTH {
            let mut besieged = scene.clone();
            besieged.besiege(color, &neutral);
            for chain in scene.goban.chains().filter(|&chain| scene.living(chain) == Some(color)) {
                let liberties = besieged.goban.liberty_count(chain);
                if liberties > MOST_LIBERTIES
                    || liberties > 0 && reader::find_attack(&mut besieged, chain).is_none()
                {
                    let is_vital =
                        scene.goban.stones(chain).any(|stone| scene.vital(stone).is_some());
                    scene.goban.stones(chain).for_each(|stone| is_solid[stone] = is_vital);
                }
            }
        }
        Lookout { is_solid }
    }

    /// A living chain that may yet need protecting.
    pub fn is_fragile(&self, scene: &Scene, chain: Point) -> bool {
        let mut stones = scene.goban.stones(chain);
        scene.goban.stones(chain).any(|stone| scene.vital(stone).is_some())
            && !stones.any(|stone| self.is_solid[stone])
    }

    /// A threat to a chain of `victim` that stands beside one of `points`.
    pub fn find(&self, scene: &mut Scene, victim: Color, points: &[Point]) -> Option<Threat> {
        let goban = &scene.goban;
        let mut targets: Vec<Point> =
            points.iter().flat_map(|&point| goban.chains_beside(point, victim)).collect();
        targets.retain(|&head| goban.liberty_count(head) <= MOST_LIBERTIES);
        targets.sort_unstable_by_key(|&head| (goban.liberty_count(head), head));
        targets.dedup();
        targets.retain(|&head| self.is_fragile(scene, head));
        targets.into_iter().find_map(|target| {
            Some(Threat { victim, target, point: reader::find_attack(scene, target)? })
        })
    }
}

impl Threat {
    /// The moves that parry this threat and are safe themselves: the free ones first, then those
    /// that leave the most liberties.
    pub fn answers(self, scene: &mut Scene) -> Vec<Point> {
        let mut answers = reader::defenses(scene, self.target, self.point);
        answers.retain(|&point| {
            scene.may_play(point, self.victim)
                && !scene.is_out_of_reach(point, self.victim)
                && scene.with_stone(point, self.victim, |scene| {
                    let is_joined = scene.goban.head(point) == scene.goban.head(self.target);
                    reader::find_attack(scene, self.target).is_none()
                        && (is_joined || reader::find_attack(scene, point).is_none())
                })
        });
        answers.sort_by_cached_key(|&point| {
            let liberties = scene
                .with_stone(point, self.victim, |scene| scene.goban.liberty_count(self.target));
            (
                !border::is_free_for(scene, point, self.victim),
                Reverse(liberties.min(MOST_LIBERTIES + 2)),
            )
        });
        answers
    }
}
