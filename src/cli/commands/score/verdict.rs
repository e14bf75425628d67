//! All that is known of one game's count, how it stands to the record, and the tally of that.

use std::collections::BTreeMap;
use std::fmt;

use sgfkit::go::Points;
use sgfkit::record::{GameResult, Info};
use sgfkit::score::{Cause, Count, KomiUsed, Status};

use super::engine::Opinion;
use crate::cli::output::report::number;
use crate::cli::run::batch::Outcome;

pub struct Finding {
    pub info: Info,
    pub status: Status,
    pub count: Option<Count>,
    pub opinion: Option<Opinion>,
    /// Why the options could not be applied to this game, or the engine gave no answer.
    pub trouble: Option<String>,
}

impl Finding {
    /// The count, unless it is only an estimate.
    pub fn final_count(&self) -> Option<&Count> {
        if self.status == Status::Counted { self.count.as_ref() } else { None }
    }

    fn against_record(&self) -> Option<(&Count, GameResult)> {
        self.count.as_ref().zip(self.info.result)
    }

    pub fn agrees(&self) -> Option<bool> {
        self.final_count()?.agrees_with(self.info.result?)
    }

    pub fn is_sure(&self) -> bool {
        self.final_count().is_some_and(|count| count.is_sure())
    }

    /// An engine that has been asked must dispute the record too.
    pub fn is_disputed(&self) -> bool {
        self.against_record().is_some_and(|(count, recorded)| {
            count.disputes(recorded)
                && self.opinion.as_ref().is_none_or(|opinion| !opinion.supports(recorded))
        })
    }

    /// The komi that the result implies, if the record needs one that it does not give.
    pub fn implied_komi(&self) -> Option<Points> {
        match self.final_count()?.komi {
            KomiUsed::Implied(komi) if komi != Points::ZERO => Some(komi),
            _ => None,
        }
    }

    pub fn cause(&self) -> Option<Cause> {
        let cause = self.final_count()?.likely_cause(self.info.result?)?;
        (cause == Cause::Rounded || self.is_disputed()).then_some(cause)
    }

    pub fn verdict(&self) -> Verdict {
        match (self.status, self.agrees()) {
            _ if self.is_disputed() => Verdict::Disputed,
            _ if self.implied_komi().is_some() => Verdict::OtherKomi,
            (Status::Counted, Some(true)) => Verdict::Agrees,
            (Status::Counted, Some(false)) => Verdict::InRange,
            // With no komi to go by, a margin can only be found possible.
            (Status::Counted, None) if self.info.result.and_then(GameResult::margin).is_some() => {
                Verdict::InRange
            }
            (Status::Counted, None) => Verdict::NothingToCompare,
            (Status::Unfinished, _) => Verdict::Unfinished,
            _ => Verdict::NotCounted,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Agrees,
    /// The record differs from the count, but could be right.
    InRange,
    Disputed,
    /// The record fits under a usual komi that it does not give.
    OtherKomi,
    NothingToCompare,
    Unfinished,
    NotCounted,
}

#[derive(Default)]
pub struct Verdicts {
    games: BTreeMap<Verdict, u64>,
    marks_questioned: u64,
    has_trouble: bool,
}

impl Verdicts {
    pub fn count(&mut self, finding: &Finding) {
        *self.games.entry(finding.verdict()).or_default() += 1;
        self.marks_questioned +=
            u64::from(finding.count.as_ref().is_some_and(|count| !count.marks_differ.is_empty()));
        self.has_trouble |= finding.trouble.is_some();
    }

    pub fn merge(&mut self, other: Verdicts) {
        for (verdict, games) in other.games {
            *self.games.entry(verdict).or_default() += games;
        }
        self.marks_questioned += other.marks_questioned;
        self.has_trouble |= other.has_trouble;
    }

    pub fn outcome(&self, is_checking: bool) -> Outcome {
        if self.has_trouble {
            Outcome::Incomplete
        } else if is_checking && self.games.contains_key(&Verdict::Disputed) {
            Outcome::Faults
        } else {
            Outcome::Clean
        }
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = |verdict| self.games.get(&verdict).copied().unwrap_or(0);
        let [agree, in_range, disputed] = [Verdict::Agrees, Verdict::InRange, Verdict::Disputed]
            .map(|verdict| number(games(verdict)));
        write!(f, "results: {agree} agree, {in_range} within range, {disputed} disputed")?;
        let others = [
            (games(Verdict::OtherKomi), "with a komi implied"),
            (games(Verdict::NothingToCompare), "with no margin recorded"),
            (games(Verdict::Unfinished), "unfinished"),
            (games(Verdict::NotCounted), "not counted"),
            (self.marks_questioned, "with marks that the position contradicts"),
        ];
        for (games, name) in others.into_iter().filter(|&(games, _)| games > 0) {
            write!(f, "; {} {name}", number(games))?;
        }
        writeln!(f)
    }
}
