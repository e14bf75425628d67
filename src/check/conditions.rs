//! Checks a game against the conditions of a league or a tournament.

use std::fmt::Display;

use crate::diagnostic::{Code, Findings, Span};
use crate::go::{Points, Rules, Size};
use crate::record::{Date, Info, Record};
use crate::sgf::PropId;
use crate::sgf::text::is_blank;

/// The conditions that every game of a league must meet. Start from the default, which asks for
/// nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conditions {
    /// The boards that are allowed; any, if there are none here.
    pub sizes: Vec<Size>,
    /// The values of komi that are allowed; any, if there are none here.
    pub komi: Vec<Points>,
    /// The rulesets that are allowed; any, if there are none here.
    pub rules: Vec<Rules>,
    /// The names of properties that the game information must have, such as `PB`.
    pub required: Vec<String>,
    /// The earliest date. A year or a month stands for all of its days.
    pub from: Option<Date>,
    /// The latest date.
    pub until: Option<Date>,
}

pub(crate) fn check(
    record: &Record,
    info: &Info,
    conditions: &Conditions,
    findings: &mut Findings,
) {
    let tree = &record.tree;
    let header = tree.header();
    let root = tree.root().map_or(Span::default(), |root| root.span());
    let mut report = |id: PropId, message: String| {
        findings.report(
            Code::LeagueCondition,
            header.get(id).filter(|_| id != PropId::OTHER).map_or(root, |property| property.span()),
            message,
        );
    };
    let rules: Vec<_> = conditions.rules.iter().filter_map(|rules| rules.name).collect();
    let choices = [
        (PropId::SZ, unmet("size", &conditions.sizes, Some(record.size))),
        (PropId::KM, unmet("komi", &conditions.komi, record.komi.likely())),
        (PropId::RU, unmet("rules", &rules, record.rules.name)),
    ];
    for (id, message) in choices {
        message.into_iter().for_each(|message| report(id, message));
    }
    for name in &conditions.required {
        if header.named(name).all(|property| is_blank(property.raw())) {
            report(PropId::OTHER, format!("the league requires {name}, and this game has none"));
        }
    }
    let bounds = [
        ("from", conditions.from, conditions.from, None),
        ("until", conditions.until, None, conditions.until),
    ];
    for (word, bound, from, until) in bounds {
        if let Some(bound) = bound
            && !info.is_within(from, until)
        {
            report(
                PropId::DT,
                format!(
                    "the league runs {word} {bound}, and this game's date is {}",
                    or_not_given(if from.is_some() { info.date } else { info.last_date })
                ),
            );
        }
    }
}

fn or_not_given(value: Option<impl Display>) -> String {
    value.map_or("not given".to_owned(), |value| value.to_string())
}

fn unmet<T: Display + PartialEq>(name: &str, allowed: &[T], value: Option<T>) -> Option<String> {
    let is_met = allowed.is_empty() || value.as_ref().is_some_and(|value| allowed.contains(value));
    (!is_met).then(|| {
        let allowed: Vec<String> = allowed.iter().map(T::to_string).collect();
        format!(
            "the league's {name} must be {}, and this game's is {}",
            allowed.join(" or "),
            or_not_given(value)
        )
    })
}
