//! One game's count with its verdict on the record, and the tally of such verdicts.

use std::collections::BTreeMap;
use std::fmt;

use sgfkit::go::{Color, Points};
use sgfkit::record::{GameResult, Info, Victory};
use sgfkit::score::{Count, KomiUsed, Score, Status, Verdict};

use super::engine::Opinion;
use crate::cli::output::report::number;
use crate::cli::run::batch::Outcome;

pub struct Finding {
    pub info: Info,
    pub score: Score,
    pub opinion: Option<Opinion>,
    /// Why the options could not be applied to this game, or the engine gave no answer.
    pub trouble: Option<String>,
}

impl Finding {
    /// The count, unless it is only an estimate.
    pub fn final_count(&self) -> Option<&Count> {
        if self.score.status == Status::Counted { self.score.count.as_ref() } else { None }
    }

    /// The final count, if its komi is known. Only such a count can be held against the record.
    pub fn count_with_komi(&self) -> Option<&Count> {
        self.final_count().filter(|count| count.komi.points().is_some())
    }

    pub fn agrees(&self) -> Option<bool> {
        self.final_count()?.agrees_with(self.info.result?)
    }

    pub fn is_sure(&self) -> bool {
        self.final_count().is_some_and(|count| count.is_sure())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.score.verdict(self.info.result?)
    }

    pub fn is_disputed(&self) -> bool {
        self.verdict() == Some(Verdict::Disputed)
    }

    /// Whether the result is disputed by a count or an estimate that gives the game to someone else.
    pub fn changes_winner(&self) -> bool {
        let counted = self.score.count.as_ref().filter(|count| count.komi.points().is_some());
        let counted = counted.map(|count| count.result().winner());
        self.is_disputed()
            && counted.is_some_and(|winner| winner != self.info.result.and_then(GameResult::winner))
    }

    /// Why the recorded result differs from the count. A disputed result always gets an answer.
    pub fn cause(&self) -> Option<String> {
        let cause = self.score.count.as_ref()?.describe_cause();
        cause.or_else(|| self.is_disputed().then(|| "no cause was found".to_owned()))
    }

    /// The player's name, or else the colour.
    pub fn name(&self, side: Color) -> String {
        self.info.players[side].name.clone().unwrap_or_else(|| side.to_string())
    }

    /// Whether `--check` lists the game.
    pub fn is_in_question(&self) -> bool {
        self.verdict() >= Some(Verdict::Unconfirmed) || self.is_resigned_by_leader()
    }

    /// The side that resigned is ahead over the whole range.
    fn is_resigned_by_leader(&self) -> bool {
        let Some(GameResult::Win(winner, Victory::Resignation)) = self.info.result else {
            return false;
        };
        self.final_count()
            .is_some_and(|count| count.disputes(GameResult::Win(winner, Victory::Unspecified)))
    }

    /// The komi that the result implies, if the record needs one that it does not give.
    pub fn implied_komi(&self) -> Option<Points> {
        match self.final_count()?.komi {
            KomiUsed::Implied(komi) if komi != Points::ZERO => Some(komi),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Verdicts {
    games: BTreeMap<Verdict, u64>,
    /// The games of each kind in [`OTHERS`].
    others: [u64; OTHERS.len()],
    has_trouble: bool,
}

type Kind = (&'static str, fn(&Finding) -> bool);

/// The other kinds of game that the tally mentions.
const OTHERS: [Kind; 6] = [
    ("resigned by the side that is ahead", Finding::is_resigned_by_leader),
    ("with a komi implied", |game| game.implied_komi().is_some()),
    ("with no margin recorded", |game| game.final_count().is_some() && game.verdict().is_none()),
    ("unfinished", |game| game.score.status == Status::Unfinished),
    ("not counted", |game| !matches!(game.score.status, Status::Counted | Status::Unfinished)),
    ("with marks that the position contradicts", |game| {
        game.final_count().is_some_and(|count| !count.marks_differ.is_empty())
    }),
];

impl Verdicts {
    pub fn count(&mut self, finding: &Finding) {
        if let Some(verdict) = finding.verdict() {
            *self.games.entry(verdict).or_default() += 1;
        }
        for (games, (_, is_of_kind)) in self.others.iter_mut().zip(OTHERS) {
            *games += u64::from(is_of_kind(finding));
        }
        self.has_trouble |= finding.trouble.is_some();
    }

    pub fn merge(&mut self, other: Verdicts) {
        for (verdict, games) in other.games {
            *self.games.entry(verdict).or_default() += games;
        }
        self.others = std::array::from_fn(|kind| self.others[kind] + other.others[kind]);
        self.has_trouble |= other.has_trouble;
    }

    /// The outcome of the run. A verdict as bad as `failing` is a fault.
    pub fn outcome(&self, failing: Option<Verdict>) -> Outcome {
        let worst = self.games.keys().max().copied();
        Outcome::of(self.has_trouble, failing.is_some() && worst >= failing)
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdicts =
            [Verdict::Confirmed, Verdict::Plausible, Verdict::Unconfirmed, Verdict::Disputed].map(
                |verdict| {
                    format!(
                        "{} {}",
                        number(self.games.get(&verdict).copied().unwrap_or(0)),
                        verdict.name()
                    )
                },
            );
        write!(f, "{}", verdicts.join(", "))?;
        for (games, (name, _)) in self.others.into_iter().zip(OTHERS) {
            if games > 0 {
                write!(f, "; {} {name}", number(games))?;
            }
        }
        Ok(())
    }
}
