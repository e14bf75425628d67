//! Holds a count against the recorded result, and looks for the reason when they differ.

use std::fmt;

use crate::go::{Points, Scoring};
use crate::record::{GameResult, Victory};
use crate::score::Count;

/// In hundredths: the komis that have been usual somewhere.
const USUAL_KOMIS: [i32; 9] = [0, 50, 450, 500, 550, 650, 700, 750, 800];

/// A slip that would turn the counted result into the recorded one. Displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The margin is right, and the winner wrong.
    ColorsSwapped,
    /// The recorded margin is in Chinese stones, each worth two points.
    StonesAsPoints,
    /// The result was reached by this other method.
    OtherMethod(Scoring),
    /// The result gives White this many points for the handicap.
    HandicapPoints(Points),
    /// The result was reached with this komi.
    OtherKomi(Points),
}

impl Cause {
    /// A stable name, such as `other-komi`.
    pub fn name(self) -> &'static str {
        match self {
            Cause::ColorsSwapped => "colors-swapped",
            Cause::StonesAsPoints => "stones-as-points",
            Cause::OtherMethod(_) => "other-method",
            Cause::HandicapPoints(_) => "handicap-points",
            Cause::OtherKomi(_) => "other-komi",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::ColorsSwapped => write!(f, "the colours are swapped"),
            Cause::StonesAsPoints => write!(f, "the recorded margin is in stones, not points"),
            Cause::OtherMethod(Scoring::Area) => write!(f, "it was counted by area"),
            Cause::OtherMethod(Scoring::Territory) => write!(f, "it was counted by territory"),
            Cause::HandicapPoints(points) => write!(f, "White was given {points} for the handicap"),
            Cause::OtherKomi(komi) => write!(f, "the komi was {komi}"),
        }
    }
}

impl Count {
    /// Says how `recorded` differs, and perhaps why, if it does.
    pub(crate) fn objection_to(&self, recorded: GameResult) -> Option<String> {
        let cause = self.likely_cause(recorded).map(|cause| format!("; perhaps {cause}"));
        let objection = format!(
            "the board counts as {}, not {recorded}{}",
            self.result(),
            cause.unwrap_or_default()
        );
        (self.agrees_with(recorded) == Some(false)).then_some(objection)
    }

    /// Whether `recorded` says the same. `None` if it was not reached by counting. A result with
    /// no margin agrees if it names the same winner.
    pub fn agrees_with(&self, recorded: GameResult) -> Option<bool> {
        match recorded {
            GameResult::Win(winner, Victory::Unspecified) => {
                Some(self.result().winner() == Some(winner))
            }
            _ => recorded.margin().map(|margin| margin == self.margin),
        }
    }

    /// The likeliest slip that explains why `recorded` differs, if any fits.
    pub fn likely_cause(&self, recorded: GameResult) -> Option<Cause> {
        let recorded = recorded.margin().filter(|&recorded| recorded != self.margin)?;
        let (white, shortfall) = (self.sides.white, self.margin - recorded);
        let (komi, handicap_points) = (white.komi + shortfall, white.handicap_points + shortfall);
        let stones = self.handicap as i32;
        let other_method = self.rules.scoring.other();
        let is_area = self.rules.scoring == Scoring::Area;
        [
            (recorded == -self.margin, Cause::ColorsSwapped),
            (is_area && recorded.stones_to_points() == self.margin, Cause::StonesAsPoints),
            (
                stones >= 2
                    && is_area
                    && [0, stones - 1, stones].map(Points::whole).contains(&handicap_points),
                Cause::HandicapPoints(handicap_points),
            ),
            (recorded == self.other_margin, Cause::OtherMethod(other_method)),
            (
                USUAL_KOMIS.contains(&komi.hundredths()) || komi == -white.komi,
                Cause::OtherKomi(komi),
            ),
        ]
        .into_iter()
        .find_map(|(fits, cause)| fits.then_some(cause))
    }
}
