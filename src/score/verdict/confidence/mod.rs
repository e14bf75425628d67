//! Whether a game is over, and whether its count can be held against the record.
//!
//! Each sign of trouble has a weight, fitted by logistic regression to how often the count of a
//! real game equals its recorded result.

#[cfg(test)]
mod fit;

use crate::go::{Color, Point};
use crate::score::board::ChainBoard;
use crate::score::board::JudgedBoard;
use crate::score::board::Ownership;
use crate::score::finish::{Finished, Purpose};
use crate::score::life::Life;
use crate::score::territory::Survey;

const SIGNS: usize = 23;

/// The log odds that a count is right are `base` plus each sign times its weight.
struct Model {
    base: f32,
    weights: [f32; SIGNS],
    /// The least log odds that count as sure.
    threshold: f32,
}

/// For a game counted as it stands. The weights are in the order of the signs in `gather`.
#[rustfmt::skip]
const AS_IS: Model = Model {
    base: 4.80,
    weights: [
        -1.72, 0.0, 0.0, -6.76, -0.13, -0.66, -0.77, -0.66, -0.08, 0.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -0.09, -0.07, 0.0,
    ],
    threshold: 2.55,
};

/// For a game that had to be finished first.
#[rustfmt::skip]
const FINISHED: Model = Model {
    base: 3.48,
    weights: [
        -0.40, 0.0, -0.08, -2.38, 0.0, 0.0, -0.55, -0.24, -0.02, -0.06, -0.01, -0.63,
        -0.60, -0.30, -0.84, -0.31, -0.44, -0.78, -1.19, -0.09, -0.05, -0.02, -0.27,
    ],
    threshold: 2.15,
};

/// Roughly how many points nobody has yet secured. Dame between the two sides do not count.
fn unsettled_points(judged: &JudgedBoard, ownership: &Ownership) -> f32 {
    // Small enclosed regions are shared only in seki, which is settled.
    const SURELY_SETTLED: usize = 20;
    const SECURE_SHARE: f32 = 0.6;

    let mut regions = judged.regions();
    regions.retain(|region| {
        region.owner().is_none_or(|owner| {
            region.points.len() > SURELY_SETTLED
                && ownership.mean_share(region.points.iter().copied(), owner) < SECURE_SHARE
        })
    });
    let points = regions
        .iter()
        .flat_map(|region| &region.points)
        .filter(|&&point| !judged.touches_both(point));
    points.map(|&point| 1.0 - ownership.share(point, Color::Black).abs()).sum()
}

/// Whether little but dame is left to play.
pub(crate) fn is_over(judged: &JudgedBoard, ownership: &Ownership) -> bool {
    unsettled_points(judged, ownership) < (judged.size().area() as f32 / 36.0).max(4.0)
}

/// The signs of trouble in one count.
pub(crate) struct Evidence {
    signs: [f32; SIGNS],
    is_as_is: bool,
    is_over: bool,
}

impl Evidence {
    /// `judged` is the position that `life` was judged in, and `start` the one before finishing.
    pub fn gather(
        connected: &ChainBoard,
        life: &Life,
        start: &JudgedBoard,
        finished: &Finished,
        survey: &Survey,
        is_as_is: bool,
        has_no_komi: bool,
    ) -> Evidence {
        let Finished { judged, moves, doubts } = finished;
        let doubt_about = |chain| 1.0 - life.ownership.vitality(connected, chain).abs();
        let most_doubt = |stones| {
            connected
                .chains()
                .filter(|&chain| connected.stone_count(chain) >= stones)
                .map(doubt_about)
                .fold(0.0, f32::max)
        };
        let neutral = judged.neutral_points();
        let points = |wanted: &dyn Fn(Point) -> bool| {
            judged.size().points().filter(|&point| wanted(point)).count()
        };
        let added = |purpose| moves.iter().filter(|mv| mv.purpose == purpose).count();
        let is_in_atari =
            |chain| judged.living(chain).is_some() && judged.board.liberty_count(chain) == 1;
        let is_dead_at_border = |point| {
            judged.dead(point).is_some_and(|color| {
                point.diagonals().iter().any(|&next| judged.living(next) == Some(color))
            })
        };
        let is_dead_and_pressing = |chain| {
            judged.dead(chain).is_some() && !judged.board.weak_enemies::<1>(chain, 3).is_empty()
        };
        let is_loosely_held = |point| {
            survey.enclosed_by[point].is_some_and(|owner| life.ownership.share(point, owner) < 0.8)
        };
        // Each count is capped, so that no one sign can outweigh what it was fitted on.
        let up_to = |most: usize, count: usize| count.min(most) as f32;
        let signs = [
            most_doubt(1),
            most_doubt(4),
            unsettled_points(start, &life.ownership).min(6.0),
            up_to(1, neutral.iter().filter(|&&point| judged.dead(point).is_some()).count()),
            up_to(4, neutral.len()),
            up_to(1, survey.groups_in_seki as usize),
            up_to(2, points(&|point| survey.is_false_eye[point])),
            up_to(2, judged.board.chains().filter(|&chain| is_in_atari(chain)).count()),
            up_to(8, points(&is_dead_at_border)),
            up_to(8, added(Purpose::Protection)),
            up_to(30, added(Purpose::Dame)),
            up_to(2, doubts.kos as usize),
            up_to(1, doubts.open_areas as usize),
            up_to(5, doubts.open_points as usize),
            up_to(1, doubts.lost_chains as usize),
            up_to(1, doubts.warnings as usize),
            up_to(1, doubts.unsolved_areas as usize),
            up_to(2, doubts.surprises as usize),
            up_to(1, doubts.races as usize),
            up_to(4, judged.board.chains().filter(|&chain| is_dead_and_pressing(chain)).count()),
            up_to(
                10,
                start.neutral_points().iter().filter(|&&point| !start.touches_both(point)).count(),
            ),
            up_to(20, points(&is_loosely_held)),
            // Such games are mostly centuries old, and have been copied many times.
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
