//! How each count stands to its record, and the tally of that which closes a run.

use std::collections::BTreeMap;
use std::fmt;

use sgfkit::Status;

use super::Finding;
use crate::cli::output::report::number;
use crate::cli::run::batch::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Agrees,
    /// A sure count contradicts the record.
    Differs,
    /// A count that is not sure differs from the record.
    InDoubt,
    NothingToCompare,
    Unfinished,
    NotCounted,
}

impl Verdict {
    pub(super) fn of(finding: &Finding) -> Verdict {
        match (finding.status, finding.agrees()) {
            (Status::Counted, Some(true)) => Verdict::Agrees,
            (Status::Counted, Some(false)) if finding.is_sure() => Verdict::Differs,
            (Status::Counted, Some(false)) => Verdict::InDoubt,
            (Status::Counted, None) => Verdict::NothingToCompare,
            (Status::Unfinished, _) => Verdict::Unfinished,
            _ => Verdict::NotCounted,
        }
    }
}

#[derive(Default)]
pub struct Verdicts {
    games: BTreeMap<Verdict, u64>,
    has_trouble: bool,
}

impl Verdicts {
    pub fn count(&mut self, verdict: Verdict, has_trouble: bool) {
        *self.games.entry(verdict).or_default() += 1;
        self.has_trouble |= has_trouble;
    }

    pub fn merge(&mut self, other: Verdicts) {
        other
            .games
            .into_iter()
            .for_each(|(verdict, games)| *self.games.entry(verdict).or_default() += games);
        self.has_trouble |= other.has_trouble;
    }

    pub fn outcome(&self, is_checking: bool) -> Outcome {
        if self.has_trouble {
            Outcome::Incomplete
        } else if is_checking && self.games.contains_key(&Verdict::Differs) {
            Outcome::Faults
        } else {
            Outcome::Clean
        }
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = |verdict| number(self.games.get(&verdict).copied().unwrap_or(0));
        write!(
            f,
            "results: {} agree, {} differ, {} in doubt",
            games(Verdict::Agrees),
            games(Verdict::Differs),
            games(Verdict::InDoubt)
        )?;
        let others = [
            (Verdict::NothingToCompare, "with no margin recorded"),
            (Verdict::Unfinished, "unfinished"),
            (Verdict::NotCounted, "not counted"),
        ];
        for (verdict, name) in
            others.into_iter().filter(|(verdict, _)| self.games.contains_key(verdict))
        {
            write!(f, "; {} {name}", games(verdict))?;
        }
        writeln!(f)
    }
}
