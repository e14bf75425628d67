//! Holds a count against the recorded result, and looks for the reason when they differ.

use std::fmt;

use super::komi::USUAL_KOMIS;
use crate::go::{Color, Points, Scoring};
use crate::record::{GameResult, Victory};
use crate::score::{Count, KomiUsed};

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
    /// The half point was rounded to a whole one.
    Rounded,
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
            Cause::Rounded => "rounded",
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
            Cause::Rounded => write!(f, "the margin was rounded"),
        }
    }
}

impl Count {
    /// Says how `recorded` differs, and perhaps why, if it is disputed.
    pub(crate) fn objection_to(&self, recorded: GameResult) -> Option<String> {
        let cause = self.likely_cause(recorded).map(|cause| format!("; perhaps {cause}"));
        self.disputes(recorded).then(|| {
            format!(
                "the board counts as {}, not {recorded}{}",
                self.describe(),
                cause.unwrap_or_default()
            )
        })
    }

    /// The result as a person would say it, such as `B+3.5, give or take 1` or `B+9 before komi`.
    pub fn describe(&self) -> String {
        let result = match self.komi {
            KomiUsed::Unknown if self.margin == Points::ZERO => "level before komi".to_owned(),
            KomiUsed::Unknown => format!("{} before komi", self.result()),
            _ => self.result().to_string(),
        };
        match self.range {
            None => format!("roughly {result}"),
            Some(_) if self.is_sure() => result,
            Some(range) if range.highest - self.margin == self.margin - range.lowest => {
                format!("{result}, give or take {}", range.highest - self.margin)
            }
            Some(range) => {
                let [lowest, highest] = [range.lowest, range.highest].map(GameResult::from_margin);
                format!("{result} (from {lowest} to {highest})")
            }
        }
    }

    /// Whether no right record of this game could say `recorded`: it lies outside the range, and would
    /// under any usual komi if the record states none.
    pub fn disputes(&self, recorded: GameResult) -> bool {
        let is_half_off = |change: Points| {
            recorded.margin().is_some_and(|margin| !(self.margin - change - margin).is_whole())
        };
        let is_excluded = |change| {
            self.excludes(recorded, change) || change != Points::ZERO && is_half_off(change)
        };
        self.possible_komi_changes().into_iter().all(is_excluded)
    }

    /// Whether `recorded` lies outside the range, once White is given `more_komi`.
    fn excludes(&self, recorded: GameResult, more_komi: Points) -> bool {
        let Some(range) = self.range else { return false };
        match (recorded, recorded.margin()) {
            (_, Some(margin)) => !range.contains(margin + more_komi),
            (GameResult::Win(Color::Black, Victory::Unspecified), _) => range.highest < more_komi,
            (GameResult::Win(Color::White, Victory::Unspecified), _) => range.lowest > more_komi,
            _ => false,
        }
    }

    /// Whether `recorded` says the same. `None` if it was not reached by counting. A result with
    /// no margin agrees if it names the same winner. Also `None` if the komi is unknown.
    pub fn agrees_with(&self, recorded: GameResult) -> Option<bool> {
        self.komi.points()?;
        match recorded {
            GameResult::Win(winner, Victory::Unspecified) => {
                Some(self.result().winner() == Some(winner))
            }
            _ => recorded.margin().map(|margin| margin == self.margin),
        }
    }

    /// The slip that explains why `recorded` differs, if one does and is likelier than a miscount.
    pub fn likely_cause(&self, recorded: GameResult) -> Option<Cause> {
        let margin = recorded.margin()?;
        let (white, shortfall) = (self.sides.white, self.margin - margin);
        if shortfall.abs() == Points::HALF
            && margin.is_whole()
            && matches!(self.komi, KomiUsed::Stated(_))
        {
            return Some(Cause::Rounded);
        }
        if !self.disputes(recorded) {
            return None;
        }
        let is_area = self.rules.scoring == Scoring::Area;
        let (stones, handicap_points) = (self.handicap as i32, white.handicap_points + shortfall);
        if stones >= 2
            && is_area
            && [0, stones - 1, stones].map(Points::whole).contains(&handicap_points)
        {
            return Some(Cause::HandicapPoints(handicap_points));
        }
        // One point is lost or gained in counting far more often than in any of these ways.
        if shortfall.abs() <= Points::whole(1) {
            return None;
        }
        let komi = white.komi + shortfall;
        let is_none = |komi: Points| matches!(komi.hundredths(), 0 | 50);
        let is_forgotten =
            is_none(komi) || is_none(white.komi) && USUAL_KOMIS.contains(&komi.hundredths());
        if margin == -self.margin {
            Some(Cause::ColorsSwapped)
        } else if is_area && margin.stones_to_points() == self.margin {
            Some(Cause::StonesAsPoints)
        } else if margin == self.other_margin {
            Some(Cause::OtherMethod(self.rules.scoring.other()))
        } else {
            (is_forgotten || komi == -white.komi).then_some(Cause::OtherKomi(komi))
        }
    }
}
