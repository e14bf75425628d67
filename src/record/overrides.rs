//! The rules and the komi that a caller puts in place of a record's own.

use super::{Habit, Habits, Komi, Reading};
use crate::diagnostic::{Code, Findings};
use crate::go::{Ko, Points, Rules, Scoring, Suicide};
use crate::sgf::{Header, PropId};

/// The rules and the komi to use in place of a record's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// Replaces `RU`.
    pub rules: Option<Rules>,
    /// Stands in where `RU` is absent or unknown.
    pub default_rules: Option<Rules>,
    /// Replaces the ko rule.
    pub ko: Option<Ko>,
    /// Replaces the rule on suicide.
    pub suicide: Option<Suicide>,
    /// Replaces the method of counting.
    pub scoring: Option<Scoring>,
    /// Replaces `KM`.
    pub komi: Option<Points>,
}

impl Overrides {
    /// The habits that a game is counted with. The caller's rules say which stones are dead.
    pub(super) fn habits(&self, own: Habits) -> Habits {
        match self.rules {
            Some(_) => own.without(&[Habit::KeepsDeadStones, Habit::RemovesOnlyInPassAlive]),
            None => own,
        }
    }

    /// The rules that a game is judged by, where its record has `named` these or none.
    pub(super) fn rules(
        &self,
        named: Option<Rules>,
        (komi, is_komi_in_stones): (Option<Points>, bool),
        habits: Habits,
    ) -> Rules {
        let assumed = Rules::assumed_for(self.komi.or(komi), is_komi_in_stones);
        let rules = self.rules.or(named).or(self.default_rules).unwrap_or(assumed);
        Rules {
            ko: self.ko.unwrap_or(rules.ko),
            suicide: self.suicide.unwrap_or(rules.suicide),
            removes_dead_stones: rules.removes_dead_stones && !habits.has(Habit::KeepsDeadStones),
            ..rules.counted_by(self.scoring.unwrap_or(rules.scoring))
        }
    }

    /// The komi that a game is counted with. Reports the record's `own` if that is doubtful.
    pub(super) fn komi(
        &self,
        own: Komi,
        rules: &Rules,
        header: &Header,
        findings: &mut Findings,
    ) -> Komi {
        match (self.komi, own, header.get(PropId::KM)) {
            (Some(komi), ..) => Komi::Stated(komi),
            (None, Komi::Doubtful { written, .. }, Some(property)) => {
                let usual = Komi::usual(rules.scoring);
                let remark = format!(
                    "is doubtful: its server also writes it for even games with a komi of {usual}"
                );
                Reading::odd((), remark).reported(Code::BadKomi, property, findings);
                Komi::Doubtful { written, usual }
            }
            _ => own,
        }
    }

    /// For a record that names no known rules: reports its `RU`, unless the caller replaces that.
    pub(super) fn report_unknown_rules(&self, header: &Header, findings: &mut Findings) {
        if let Some(property) = header.get(PropId::RU)
            && self.rules.is_none()
        {
            let remark = match self.default_rules {
                Some(_) => "is no known ruleset; the default rules apply",
                None => "is no known ruleset, so the rules are assumed",
            };
            Reading::odd((), remark).reported(Code::UnknownRules, property, findings);
        }
    }
}
