//! Threats to living stones, and the moves that answer them.

use crate::go::{Color, Point};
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
    let mut zone = vec![point];
    for next in point.neighbors().into_iter().chain([point]) {
        if (1..=MOST_LIBERTIES + 1).contains(&goban.liberty_count(next)) {
            zone.extend(goban.liberties::<5>(next));
            for enemy in goban.weak_enemies::<6>(next, 3) {
                zone.extend(goban.liberties::<3>(enemy));
            }
        }
    }
    for index in 0..zone.len() {
        let center = zone[index];
        zone.extend(center.neighbors().into_iter().chain(center.diagonals()));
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

/// A threat to `victim`, either `near` a stone just played or anywhere. Chains with a stone in
/// `given_up` are left out.
pub(super) fn find(
    scene: &mut Scene,
    victim: Color,
    near: Option<Point>,
    given_up: &[Point],
) -> Option<Threat> {
    let goban = &scene.goban;
    let mut targets: Vec<Point> = match near {
        Some(point) => zone(scene, point)
            .into_iter()
            .flat_map(|point| goban.chains_beside(point, victim))
            .collect(),
        None => goban.chains().collect(),
    };
    targets.retain(|&head| {
        scene.living(head) == Some(victim)
            && goban.liberty_count(head) <= MOST_LIBERTIES
            && given_up.iter().all(|&stone| goban.head(stone) != head)
    });
    targets.sort_unstable_by_key(|&head| (goban.liberty_count(head), head));
    targets.dedup();
    targets.into_iter().find_map(|target| {
        Some(Threat { victim, target, point: reader::find_attack(scene, target)? })
    })
}

impl Threat {
    /// The moves that leave no threat nearby. Failing those, the ones that parry this threat.
    pub fn answers(self, scene: &mut Scene, given_up: &[Point]) -> Vec<Point> {
        let mut parries = reader::defenses(scene, self.target, self.point);
        parries.retain(|&point| {
            scene.with_stone(point, self.victim, |scene| {
                [self.target, point]
                    .into_iter()
                    .all(|stone| reader::find_attack(scene, stone).is_none())
            })
        });
        let is_complete = |&point: &Point| {
            scene.with_stone(point, self.victim, |scene| {
                [point, self.point]
                    .into_iter()
                    .all(|near| find(scene, self.victim, Some(near), given_up).is_none())
            })
        };
        let complete: Vec<Point> = parries.iter().copied().filter(is_complete).collect();
        if complete.is_empty() { parries } else { complete }
    }
}
