//! Holds a count against the recorded result, and looks for the reason when they differ.

use serde::Serialize;

use super::komi::USUAL_KOMIS;
use crate::go::{Color, Points, Scoring};
use crate::record::{GameResult, Victory};
use crate::score::{Count, KomiUsed};

/// How a recorded result stands to the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The count gives the result.
    Confirmed,
    /// The result is in the range, has the same winner, and is at most 3 points from the count.
    Plausible,
    /// The result is in the range, but the count gives the other winner or is further away, or the
    /// game is unfinished.
    Unconfirmed,
    /// The result is outside the range.
    Disputed,
}

impl Verdict {
    /// A stable name, such as `confirmed`.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Confirmed => "confirmed",
            Verdict::Plausible => "plausible",
            Verdict::Unconfirmed => "unconfirmed",
            Verdict::Disputed => "disputed",
        }
    }
}

/// The reason why a recorded result differs from the count.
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
    /// The players judged some stones otherwise. [`Count::record_dead`] has theirs.
    DeadStones,
    /// The players counted an area whose border is open, at [`Count::open_borders`].
    OpenBorder,
    /// The result is that of an editor's estimate, [`Count::marked_estimate`].
    Estimate,
    /// The result is that of the variation with this number, and not of the main line.
    Variation(usize),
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
            Cause::DeadStones => "dead-stones",
            Cause::OpenBorder => "open-border",
            Cause::Estimate => "estimate",
            Cause::Variation(_) => "variation",
        }
    }
}

impl Count {
    /// How `recorded` stands to the count. `None` if it claims nothing that counting could check.
    pub(crate) fn verdict(&self, recorded: GameResult, is_over: bool) -> Option<Verdict> {
        const NEAR: Points = Points::whole(3);
        let is_final = is_over && self.komi.points().is_some();
        let is_plausible = match (recorded, recorded.margin()) {
            // A game that stops early may have been won in any way, or drawn by agreement.
            (GameResult::Win(_, Victory::Unspecified) | GameResult::Draw, _) if !is_over => {
                return None;
            }
            _ if self.disputes(recorded) => return Some(Verdict::Disputed),
            (GameResult::Win(winner, Victory::Unspecified), _) => {
                self.winner_at(self.margin) == Some(winner)
            }
            (_, None) => return None,
            (_, Some(margin)) if is_final && margin == self.margin => {
                return Some(Verdict::Confirmed);
            }
            (_, Some(margin)) => {
                is_final
                    && self.result().winner() == recorded.winner()
                    && self.range.is_some()
                    && (self.margin - margin).abs() <= NEAR
            }
        };
        Some(if is_plausible { Verdict::Plausible } else { Verdict::Unconfirmed })
    }

    /// Whether `recorded` lies outside the range, and would under any usual komi if the record states
    /// none.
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

    /// Whether `margin` differs by about what the open borders hold.
    pub(crate) fn fits_closed_borders(&self, margin: Points) -> bool {
        let Some(side) = (margin - self.margin).leader() else { return false };
        let (gain, worth) =
            ((margin - self.margin).abs(), Points::whole(self.behind_borders[side] as i32));
        gain <= worth && worth <= gain + gain + gain
    }

    /// The slip in the sums that explains why `recorded` differs, if it is likelier than a miscount.
    pub(crate) fn slip(&self, recorded: GameResult) -> Option<Cause> {
        let margin = recorded.margin()?;
        let (white, shortfall) = (self.sides.white, self.margin - margin);
        if shortfall.abs() == Points::HALF
            && margin.is_whole()
            && matches!(self.komi, KomiUsed::Stated(_))
        {
            return Some(Cause::Rounded);
        }
        if self.marked_estimate == Some(margin) && shortfall != Points::ZERO {
            return Some(Cause::Estimate);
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
