//! What an anonymous game may keep, and what it must be told so as to stay the same game.

use super::{Document, Property, Value};
use crate::go::{Points, Rules};
use crate::record::{GameResult, Komi, Rank, Record, Server};
use crate::score::Stored;
use crate::sgf::{PropId, Role};

impl Document<'_> {
    /// Writes down the terms that were understood from what is about to be dropped.
    pub(super) fn spell_out_terms(&mut self, record: &Record, komi: impl Fn() -> Option<Points>) {
        if let Some(rules) =
            record.tree.header().text(PropId::RU).and_then(|name| name.parse().ok())
        {
            self.name_rules(rules);
        }
        if let Komi::Doubtful { usual, .. } = record.komi {
            self.set_komi(komi().unwrap_or(usual));
        }
        if let Some(way) = record.server.way_of_counting(&record.tree.header()) {
            self.set_information(PropId::SKS, way);
        }
        let points = record.handicap_points(&record.rules);
        if points != record.rules.handicap_points(record.handicap.stones) {
            self.set_information(PropId::SKH, points);
        }
    }
}

/// Puts `?` for each value of the play that holds words, as one may that lacks its `]`.
pub(super) fn blank_words(property: &mut Property) {
    let is_sound = |value: &Value| match value {
        Value::Label(_, label) => Stored::is_label(label),
        _ if matches!(value, Value::Point(_) | Value::Pair(..)) => true,
        _ => value.to_text() == "UTF-8" || !value.to_text().contains(char::is_alphabetic),
    };
    property
        .values
        .iter_mut()
        .filter(|value| !is_sound(value))
        .for_each(|value| *value = "?".into());
}

/// Whether a property is in a form that holds no free text.
pub(super) fn is_impersonal(property: &Property) -> bool {
    let is_number = |text: &str| text.parse::<f64>().is_ok_and(f64::is_finite);
    let text = property.text().unwrap_or_default();
    match (property.id().role(), property.id()) {
        (Role::Play, _) => true,
        (Role::Personal | Role::Comment, _) => false,
        (Role::Terms, PropId::RU) => text.parse::<Rules>().is_ok() && !text.contains([',', '(']),
        (Role::Terms, PropId::RE) => {
            text == "0"
                || matches!(text.split_once('+'), Some(("B" | "W", margin)) if is_number(margin))
                || GameResult::from_words(text).is_some_and(|result| result.to_string() == text)
        }
        (Role::Terms, PropId::BR | PropId::WR) => {
            text.parse::<Rank>().is_ok_and(|rank| rank.to_string() == text)
        }
        (Role::Terms, PropId::SKS) => Server::WAYS_OF_COUNTING.contains(&text),
        (Role::Terms, _) => is_number(text),
        (Role::Markup | Role::Annotation, _) => property.values.iter().all(|value| match value {
            Value::Point(_) | Value::Pair(..) | Value::Color(_) => true,
            Value::Text(text) => text.is_empty() || is_number(text.trim()),
            Value::Label(..) | Value::Parts(_) => false,
        }),
    }
}
