//! The order of a table's rows.

use std::cmp::Reverse;

use sgfkit::go::{Color, Points};
use sgfkit::record::GameResult;

use super::{Field, Holding, Subject, Value};

/// The order that `--sort` and `--reverse` ask for.
#[derive(Clone, Copy)]
pub struct Order {
    pub field: Field,
    pub is_reversed: bool,
}

/// A row's place in an order. A row with no value comes last, either way.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Ascending(Value),
    Descending(Reverse<Value>),
    Absent,
}

impl SortKey {
    /// The sort key of a value. Text is compared in any letter case.
    pub fn new(value: Value, is_reversed: bool) -> SortKey {
        let value = match value {
            Value::Absent => return SortKey::Absent,
            Value::Text(text) => text.to_lowercase().into(),
            other => other,
        };
        if is_reversed { SortKey::Descending(Reverse(value)) } else { SortKey::Ascending(value) }
    }
}

impl Order {
    pub fn key(self, subject: &Subject) -> SortKey {
        let (value, info) = (self.field.value(subject), subject.info);
        let understood = match self.field.name() {
            _ if value == Value::Absent => value,
            "black_rank" | "BR" => info.players.black.grade().map(Value::Rank).into(),
            "white_rank" | "WR" => info.players.white.grade().map(Value::Rank).into(),
            "result" | "RE" => {
                let for_side =
                    |lead: Points| if subject.side == Some(Color::White) { -lead } else { lead };
                info.result.and_then(lead).map(for_side).into()
            }
            _ => value,
        };
        self.key_of(understood)
    }

    /// The place of one value of the field. Results sort by their margins, and round 10 after round 9.
    pub fn key_of(self, value: Value) -> SortKey {
        let number = match (self.field, self.field.name(), &value) {
            (_, "result" | "RE", Value::Text(text)) => {
                Some(text.parse().ok().and_then(lead).into())
            }
            // A title, or a rank that cannot be read, has no place among the grades.
            (field, _, Value::Text(text)) if field.holds() == Holding::Rank => {
                Some(text.parse().ok().map(Value::Rank).into())
            }
            (Field::Property(_), name, Value::Text(text)) if name != "DT" => {
                text.parse().ok().map(Value::Points)
            }
            _ => None,
        };
        SortKey::new(number.unwrap_or(value), self.is_reversed)
    }
}

/// Black's margin. A win with no count goes beyond every margin of that side.
fn lead(result: GameResult) -> Option<Points> {
    const BEYOND: Points = Points::whole(1_000_000);
    let uncounted = || Some(if result.winner()? == Color::Black { BEYOND } else { -BEYOND });
    result.margin().or_else(uncounted)
}
