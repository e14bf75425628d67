//! Whether a game is over, and whether its count can be held against the record.
//!
//! Each sign of trouble has a weight, fitted by logistic regression to how often the count of a
//! real game equals its recorded result.

#[cfg(test)]
mod fit;

use super::count::Survey;
use super::finish::{Finished, Purpose};
use super::goban::Goban;
use super::life::Life;
use super::playout::Ownership;
use super::scene::Scene;
use crate::go::{Color, Point};

const SIGNS: usize = 28;

/// The log odds that a count is right are `base` plus each sign times its weight.
struct Model {
    base: f32,
    weights: [f32; SIGNS],
    /// The least log odds that count as sure.
    threshold: f32,
}

const AS_IS: Model = Model { base: 0.0, weights: [0.0; SIGNS], threshold: 0.0 };
const FINISHED: Model = Model { base: 0.0, weights: [0.0; SIGNS], threshold: 0.0 };

/// Roughly how many points nobody has yet secured. Dame between the two sides do not count.
fn unsettled_points(scene: &Scene, ownership: &Ownership) -> f32 {
    // Small enclosed regions are shared only in seki, which is settled.
    const SURELY_SETTLED: usize = 20;
    const SECURE_SHARE: f32 = 0.6;

    let mut regions = scene.regions();
    regions.retain(|region| {
        region.owner().is_none_or(|owner| {
            region.points.len() > SURELY_SETTLED
                && ownership.mean_share(region.points.iter().copied(), owner) < SECURE_SHARE
        })
    });
    let points = regions
        .iter()
        .flat_map(|region| &region.points)
        .filter(|&&point| !scene.touches_both(point));
    points.map(|&point| 1.0 - ownership.share(point, Color::Black).abs()).sum()
}

/// Whether little but dame is left to play.
pub(super) fn is_over(scene: &Scene, ownership: &Ownership) -> bool {
    unsettled_points(scene, ownership) < (scene.size().area() as f32 / 36.0).max(4.0)
}

/// The signs of trouble in one count.
pub(super) struct Evidence {
    signs: [f32; SIGNS],
    is_as_is: bool,
    is_over: bool,
}

impl Evidence {
    /// `judged` is the position that `life` was judged in, and `start` the one before finishing.
    pub fn gather(
        judged: &Goban,
        life: &Life,
        start: &Scene,
        finished: &Finished,
        survey: &Survey,
        is_as_is: bool,
        has_no_komi: bool,
    ) -> Evidence {
        let Finished { scene, moves, doubts } = finished;
        let doubt_about = |chain| 1.0 - life.ownership.vitality(judged, chain).abs();
        let most_doubt = |stones| {
            judged
                .chains()
                .filter(|&chain| judged.stone_count(chain) >= stones)
                .map(doubt_about)
                .fold(0.0, f32::max)
        };
        let neutral = scene.neutral_points();
        let points = |wanted: &dyn Fn(Point) -> bool| {
            scene.size().points().filter(|&point| wanted(point)).count()
        };
        let added = |purpose| moves.iter().filter(|mv| mv.purpose == purpose).count();
        let is_in_atari =
            |chain| scene.living(chain).is_some() && scene.goban.liberty_count(chain) == 1;
        let is_dead_at_border = |point| {
            scene.dead(point).is_some_and(|color| {
                point.diagonals().iter().any(|&next| scene.living(next) == Some(color))
            })
        };
        let living_with = |liberties| {
            let is_such = |&chain: &Point| {
                scene.living(chain).is_some() && scene.goban.liberty_count(chain) == liberties
            };
            scene.goban.chains().filter(is_such).count()
        };
        let is_dead_and_pressing = |chain| {
            scene.dead(chain).is_some() && !scene.goban.weak_enemies::<1>(chain, 3).is_empty()
        };
        let is_on_edge =
            |point: Point| point.neighbors().iter().any(|&next| !scene.size().contains(next));
        let is_held_by_less_than = |point, share| {
            survey.enclosed_by[point]
                .is_some_and(|owner| life.ownership.share(point, owner) < share)
        };
        // Each count is capped, so that no one sign can outweigh what it was fitted on.
        let up_to = |most: usize, count: usize| count.min(most) as f32;
        let signs = [
            most_doubt(1),
            most_doubt(4),
            unsettled_points(start, &life.ownership).min(6.0),
            up_to(1, neutral.iter().filter(|&&point| scene.dead(point).is_some()).count()),
            up_to(4, neutral.len()),
            up_to(1, survey.groups_in_seki as usize),
            up_to(2, points(&|point| survey.is_false_eye[point])),
            up_to(2, scene.goban.chains().filter(|&chain| is_in_atari(chain)).count()),
            up_to(8, points(&is_dead_at_border)),
            up_to(8, added(Purpose::Protection)),
            up_to(30, added(Purpose::Dame)),
            up_to(2, doubts.kos as usize),
            up_to(1, doubts.open_locales as usize),
            up_to(5, doubts.open_points as usize),
            up_to(1, doubts.lost_chains as usize),
            up_to(1, doubts.warnings as usize),
            up_to(1, doubts.unsolved_locales as usize),
            up_to(2, doubts.surprises as usize),
            up_to(1, doubts.sieges as usize),
            up_to(8, living_with(2)),
            up_to(12, living_with(3)),
            up_to(4, scene.goban.chains().filter(|&chain| is_dead_and_pressing(chain)).count()),
            up_to(6, moves.iter().filter(|mv| is_on_edge(mv.point)).count()),
            up_to(
                10,
                start.neutral_points().iter().filter(|&&point| !start.touches_both(point)).count(),
            ),
            up_to(8, points(&|point| is_held_by_less_than(point, 0.4))),
            up_to(20, points(&|point| is_held_by_less_than(point, 0.8))),
            (doubts.readings + 1).ilog2() as f32,
            f32::from(has_no_komi),
        ];
        Evidence { signs, is_as_is, is_over: is_over(start, &life.ownership) }
    }

    fn log_odds(&self, model: &Model) -> f32 {
        model
            .weights
            .iter()
            .zip(self.signs)
            .fold(model.base, |sum, (weight, sign)| sum + weight * sign)
    }

    pub fn is_convincing(&self) -> bool {
        let model = if self.is_as_is { &AS_IS } else { &FINISHED };
        self.is_over && self.log_odds(model) >= model.threshold
    }
}
