//! The parts of a record that an anonymous game may keep.

use super::{Property, Value};
use crate::go::Rules;
use crate::record::{GameResult, Rank, Ranking, dialect};
use crate::score::Stored;
use crate::sgf::{PropId, Role};

/// Whether a rank holds a title, which may lead back to a person.
pub(super) fn has_title(rank: &Ranking) -> bool {
    match rank {
        Ranking::Grade(_) => false,
        Ranking::Title(_) => true,
        Ranking::Team(ranks) => ranks.iter().any(has_title),
    }
}

/// Puts `?` in place of each value of a move or a setup that holds words. A value that lacks its
/// `]` may have swallowed some.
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
        (Role::Terms, PropId::SKS) => dialect::read_names(text).is_some(),
        (Role::Terms, _) => is_number(text),
        (Role::Markup | Role::Annotation, _) => property.values.iter().all(|value| match value {
            Value::Point(_) | Value::Pair(..) | Value::Color(_) => true,
            Value::Text(text) => text.is_empty() || is_number(text.trim()),
            Value::Label(..) | Value::Parts(_) => false,
        }),
    }
}
