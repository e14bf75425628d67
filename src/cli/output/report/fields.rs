//! A column that the user names: one of a row's own fields, or any SGF property.

use std::cmp::Ordering;
use std::str::FromStr;

use serde_json::Value;
use sgfkit::go::Color;
use sgfkit::record::Rank;

use super::row::{COLUMNS, Row};
use super::sheet::Cell;
use crate::cli::args::property::PropertyName;
use crate::cli::args::suggestion::unknown;
use crate::cli::input::item::Item;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Own(&'static str),
    Property(PropertyName),
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Field, String> {
        let own = COLUMNS.into_iter().chain(["move", "variation", "captures", "komi_doubtful"]);
        match (own.clone().find(|&known| known == name.trim()), name.trim().parse()) {
            (Some(own), _) => Ok(Field::Own(own)),
            (None, Ok(property)) => Ok(Field::Property(property)),
            (None, Err(_)) => {
                Err(unknown("field", name, own) + " (an SGF property is in capitals, such as PC)")
            }
        }
    }
}

impl Field {
    pub fn name(&self) -> &str {
        match self {
            Field::Own(name) => name,
            Field::Property(name) => name.as_str(),
        }
    }

    /// The value of each of the `fields` for one game.
    pub fn values(fields: &[Field], item: &Item) -> Vec<Value> {
        let row = serde_json::json!(Row::of(item));
        let value = |field: &Field| match field {
            Field::Own("black_captures") => row["captures"]["black"].clone(),
            Field::Own("white_captures") => row["captures"]["white"].clone(),
            Field::Own(name) => row[name].clone(),
            Field::Property(name) => item.game.get(name.as_str()).into(),
        };
        fields.iter().map(value).collect()
    }

    /// A value as it is written outside JSON.
    pub fn cell(value: &Value) -> Cell {
        match value {
            Value::Null => Cell::value(None::<u8>),
            // A property such as `KM` may hold a negative number, which is no formula.
            Value::String(text) if text.parse::<f64>().is_ok_and(f64::is_finite) => {
                Cell::value(Some(text))
            }
            Value::String(text) => Cell::text(Some(text)),
            Value::Array(size) if size.len() == 2 => {
                Cell::value(Some(format_args!("{}x{}", size[0], size[1])))
            }
            other => Cell::value(Some(other)),
        }
    }

    pub fn sort_key(self, item: &Item) -> SortKey {
        let grade = |side: Color| item.game.info().players[side].grade().map(SortKey::Rank);
        let rank = match self.name() {
            "black_rank" | "BR" => grade(Color::Black),
            "white_rank" | "WR" => grade(Color::White),
            _ => None,
        };
        rank.unwrap_or_else(|| match Field::values(&[self], item).remove(0) {
            Value::Null => SortKey::Absent,
            Value::Number(number) => SortKey::Number(number.as_f64().unwrap_or(0.0)),
            Value::Array(size) => SortKey::Number(size.iter().filter_map(Value::as_f64).product()),
            // Round 10 comes after round 9.
            Value::String(text) => match text.parse::<f64>() {
                Ok(number)
                    if number.is_finite()
                        && matches!(self, Field::Property(name) if name.as_str() != "DT") =>
                {
                    SortKey::Number(number)
                }
                _ => SortKey::Text(text.to_lowercase()),
            },
            other => SortKey::Text(other.to_string()),
        })
    }
}

#[derive(PartialEq, PartialOrd)]
pub enum SortKey {
    /// Never NaN.
    Number(f64),
    Rank(Rank),
    Text(String),
    Absent,
}

impl SortKey {
    /// A game that does not say comes last, either way.
    pub fn compare(&self, other: &SortKey, is_reversed: bool) -> Ordering {
        let order = self.partial_cmp(other).unwrap_or(Ordering::Equal);
        if is_reversed && *self != SortKey::Absent && *other != SortKey::Absent {
            order.reverse()
        } else {
            order
        }
    }
}
