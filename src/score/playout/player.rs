//! Chooses the moves of a playout.
//!
//! On its turn a side either replies to the last move, or tries the empty points in random order
//! until it likes one. Both decisions are drawn by the odds that the [`Policy`] gives.

use arrayvec::ArrayVec;

use super::features::{Features, Origin, Reasons, describe};
use super::policy::{Decision, Policy};
use super::random::Random;
use super::shape::Space;
use super::state::{MOST_REPLIES, PlayoutState};
use crate::go::{Point, PointMap};

/// Told of each decision, so that the policy can be fitted: the move's point and features, and
/// whether it was made (1 or 0) less the chance that it had.
pub(super) trait Observer {
    fn observe(&mut self, decision: Decision, point: Point, features: Features, surprise: f32);
}

impl Observer for () {
    fn observe(&mut self, _: Decision, _: Point, _: Features, _: f32) {}
}

pub(super) struct Player<'p> {
    pub policy: &'p Policy,
    pub origins: PointMap<Origin>,
    /// Empty points where nobody plays.
    pub is_frozen: PointMap<bool>,
    pub random: Random,
}

impl Player<'_> {
    pub fn play_out(&mut self, state: &mut PlayoutState, observer: &mut impl Observer) {
        // Only a cycle of kos gets as far as this bound.
        for _ in 0..4 * state.vacant.len() + 60 {
            if state.is_over() {
                break;
            }
            let point = self.reply(state, observer).or_else(|| self.elsewhere(state, observer));
            state.play(point);
        }
    }

    /// Every move but a pass, with the odds that a playout would make it.
    pub fn options(&self, state: &PlayoutState) -> impl Iterator<Item = (Point, f32)> {
        let replies = state.replies();
        let empty = state.vacant.iter().filter(|&&point| state.board.is_empty(point));
        empty.filter_map(move |&point| {
            let (decision, reasons) = match replies.iter().find(|(reply, _)| *reply == point) {
                Some(&(_, reasons)) => (Decision::Reply, reasons),
                None => (Decision::Elsewhere, Reasons::NONE),
            };
            Some((point, self.policy.odds(decision, self.describe(state, point, reasons)?)))
        })
    }

    #[inline]
    fn describe(&self, state: &PlayoutState, point: Point, reasons: Reasons) -> Option<Features> {
        describe(&state.board, &state.shapes, self.origins[point], point, state.to_play, reasons)
    }

    fn reply(&mut self, state: &PlayoutState, observer: &mut impl Observer) -> Option<Point> {
        let mut options = ArrayVec::<(Point, Features, f32), MOST_REPLIES>::new();
        let mut total = 1.0;
        for (point, reasons) in state.replies() {
            if !self.is_frozen[point]
                && let Some(features) = self.describe(state, point, reasons)
            {
                let odds = self.policy.odds(Decision::Reply, features);
                options.push((point, features, odds));
                total += odds;
            }
        }
        let mut draw = self.random.fraction() * total;
        let chosen = options.iter().find_map(|&(point, _, odds)| {
            draw -= odds;
            (draw < 0.0).then_some(point)
        });
        for (point, features, odds) in options {
            let surprise = f32::from(chosen == Some(point)) - odds / total;
            observer.observe(Decision::Reply, point, features, surprise);
        }
        chosen
    }

    fn elsewhere(
        &mut self,
        state: &mut PlayoutState,
        observer: &mut impl Observer,
    ) -> Option<Point> {
        // Points that have been tried gather at the end of the list.
        for untried in (0..state.vacant.len()).rev() {
            state.vacant.swap(self.random.below(untried + 1), untried);
            let point = state.vacant[untried];
            if !state.board.is_empty(point) {
                state.vacant.swap_remove(untried);
                continue;
            }
            if state.shapes[point].seen_by(state.to_play).space() == Space::OwnEye {
                continue;
            }
            let Some(features) = self.describe(state, point, Reasons::NONE) else { continue };
            let odds = self.policy.odds(Decision::Elsewhere, features);
            let is_chosen = self.random.fraction() * (1.0 + odds) < odds;
            let surprise = f32::from(is_chosen) - odds / (1.0 + odds);
            observer.observe(Decision::Elsewhere, point, features, surprise);
            if is_chosen {
                return Some(state.vacant.swap_remove(untried));
            }
        }
        None
    }
}
