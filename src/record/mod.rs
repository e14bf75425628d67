//! What a tree means as a game of Go: its board, conditions, setup and moves.

mod date;
mod handicap;
mod header;
mod info;
mod komi;
pub(crate) mod number;
pub(crate) mod point;
mod rank;
mod result;
pub(crate) mod spelling;
mod steps;

pub use date::Date;
pub use info::{Info, Player};
pub use rank::Rank;
pub use result::{GameResult, Victory};

pub(crate) use date::read as read_date;
pub(crate) use handicap::Handicap;
pub(crate) use header::{Header, Server};
pub(crate) use steps::{Step, Steps};

use crate::diagnostic::{Code, Findings, quoted};
use crate::go::{Ko, Points, Rules, Scoring, Size, Suicide};
use crate::limits::Limits;
use crate::sgf::{PropId, Property, Tree};

/// What to use in place of a record's own rules and komi.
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

/// A value as it was understood, with a remark if it was not written in the standard way.
pub(crate) struct Reading<T> {
    pub value: Option<T>,
    pub remark: Option<String>,
}

impl<T> Reading<T> {
    fn standard(value: T) -> Reading<T> {
        Reading { value: Some(value), remark: None }
    }

    fn odd(value: T, remark: impl Into<String>) -> Reading<T> {
        Reading { value: Some(value), remark: Some(remark.into()) }
    }

    fn unreadable(remark: impl Into<String>) -> Reading<T> {
        Reading { value: None, remark: Some(remark.into()) }
    }

    /// The value, after reporting any remark on the property that it came from.
    pub fn reported(self, code: Code, property: Property, findings: &mut Findings) -> Option<T> {
        if let Some(remark) = self.remark {
            let message =
                format!("{} {} {remark}", property.standard_name(), quoted(&property.text()));
            findings.report(code, property.span(), message);
        }
        self.value
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub size: Size,
    pub rules: Rules,
    pub komi: Option<Points>,
    pub result: Option<GameResult>,
    pub server: Server,
    pub is_ff4: bool,
    pub handicap: Handicap,
    pub steps: Steps,
}

impl Record {
    /// `None` if the tree is no game of Go that can be replayed; a finding then says why.
    pub fn read(
        tree: &Tree,
        overrides: &Overrides,
        limits: &Limits,
        findings: &mut Findings,
    ) -> Option<Record> {
        tree.root()?;
        let header = Header::of(tree);
        let size = header.board_size(findings)?;
        let server = header.server();
        let named_rules = overrides.rules.or_else(|| named_rules(&header, overrides, findings));

        let komi = header.get(PropId::KM).and_then(|property| {
            komi::read(&property.text(), &header).reported(Code::BadKomi, property, findings)
        });
        let counts_stones = komi.is_some_and(|komi| komi.was_in_stones);
        let komi = overrides.komi.or(komi.map(|komi| komi.points));
        let rules = settle_rules(named_rules, komi, counts_stones, overrides);
        let result = header.get(PropId::RE).and_then(|property| {
            // With a whole komi, a margin in stones looks like one in points.
            let in_stones = (counts_stones
                || server == Server::Fox && rules.scoring == Scoring::Area)
                && komi.is_none_or(Points::is_whole);
            result::read(&property.text(), in_stones).reported(Code::BadResult, property, findings)
        });

        let steps = Steps::read(tree, size, limits.setup_stones, findings)?;
        let handicap = handicap::read(&header, server, &steps, size, findings);
        Some(Record { size, rules, komi, result, server, is_ff4: header.is_ff4(), handicap, steps })
    }
}

fn named_rules(header: &Header, overrides: &Overrides, findings: &mut Findings) -> Option<Rules> {
    let named = header.get(PropId::RU).and_then(|property| {
        let reading = match property.text().parse() {
            Ok(rules) => Reading::standard(rules),
            Err(_) if overrides.default_rules.is_some() => {
                Reading::unreadable("is no known ruleset; the default rules apply")
            }
            Err(_) => Reading::unreadable("is no known ruleset, so the rules are assumed"),
        };
        reading.reported(Code::UnknownRules, property, findings)
    });
    named.or(overrides.default_rules)
}

fn settle_rules(
    named: Option<Rules>,
    komi: Option<Points>,
    counts_stones: bool,
    overrides: &Overrides,
) -> Rules {
    let rules = named.unwrap_or_else(|| {
        let by_area = counts_stones || komi.is_some_and(shows_area_rules);
        Rules::assumed(if by_area { Scoring::Area } else { Scoring::Territory })
    });
    Rules {
        ko: overrides.ko.unwrap_or(rules.ko),
        suicide: overrides.suicide.unwrap_or(rules.suicide),
        ..rules.counted_by(overrides.scoring.unwrap_or(rules.scoring))
    }
}

/// Only Chinese and Ing rules have given a komi of 7.5 or 8.
fn shows_area_rules(komi: Points) -> bool {
    matches!(komi.hundredths(), 750 | 800)
}
