//! The value in one cell of any table.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};
use sgfkit::go::{ByColor, Points, Size};
use sgfkit::record::{Date, GameResult, Rank, Ranking};

/// The value of a cell. Values of one kind sort in their natural order, and an absent value comes
/// last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Bool(bool),
    /// A plain number, such as a year or the number of a move.
    Number(u64),
    /// A count of games or the like. People see it with thousands separators.
    Count(u64),
    /// A share, in billionths.
    Rate(u64),
    /// A mean, in billionths. People read it as a whole number.
    Mean(u64),
    Points(Points),
    Size(Size),
    Rank(Rank),
    /// A number for Black and a number for White.
    Pair(u32, u32),
    Text(Cow<'static, str>),
    #[default]
    Absent,
}

const UNIT: f64 = 1e9;

/// A ratio as JSON and sheets give it. Text is rounded from the ratio itself, so that nothing is
/// rounded twice.
fn to_four_decimals(ratio: f64) -> f64 {
    (ratio * 1e4).round() / 1e4
}

impl Value {
    pub fn text(text: impl ToString) -> Value {
        Value::Text(text.to_string().into())
    }

    pub fn rate(part: u64, whole: u64) -> Value {
        if whole == 0 {
            Value::Absent
        } else {
            Value::Rate((part as f64 / whole as f64 * UNIT).round() as u64)
        }
    }

    pub fn mean(sum: u64, count: u64) -> Value {
        Value::Mean((sum as f64 / count.max(1) as f64 * UNIT).round() as u64)
    }

    pub fn fraction(&self) -> Option<f64> {
        if let Value::Rate(parts) | Value::Mean(parts) = *self {
            Some(parts as f64 / UNIT)
        } else {
            None
        }
    }

    pub fn given(&self) -> Option<&Value> {
        (*self != Value::Absent).then_some(self)
    }
}

/// A value displays as a sheet has it. An absent value is empty.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Bool(truth) => truth.fmt(f),
            Value::Number(number) | Value::Count(number) => number.fmt(f),
            Value::Rate(parts) | Value::Mean(parts) => {
                to_four_decimals(*parts as f64 / UNIT).fmt(f)
            }
            Value::Points(points) => points.fmt(f),
            Value::Size(size) => size.fmt(f),
            Value::Rank(rank) => rank.fmt(f),
            // A spreadsheet would take `7/4` or `7:4` for a date or a time.
            Value::Pair(black, white) => write!(f, "B{black} W{white}"),
            Value::Text(text) => text.fmt(f),
            Value::Absent => Ok(()),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Value::Bool(truth) => truth.serialize(serializer),
            Value::Number(number) | Value::Count(number) => number.serialize(serializer),
            Value::Points(points) => points.serialize(serializer),
            Value::Size(size) => size.serialize(serializer),
            Value::Pair(black, white) => ByColor { black, white }.serialize(serializer),
            Value::Rank(_) | Value::Text(_) => serializer.collect_str(self),
            Value::Rate(_) | Value::Mean(_) | Value::Absent => {
                self.fraction().map(to_four_decimals).serialize(serializer)
            }
        }
    }
}

macro_rules! conversions {
    ($($value:ident: $type:ty => $converted:expr;)+) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Value {
                $converted
            }
        }
    )+};
}

conversions! {
    truth: bool => Value::Bool(truth);
    number: u32 => Value::Number(number.into());
    number: u64 => Value::Number(number);
    number: usize => Value::Number(number as u64);
    points: Points => Value::Points(points);
    size: Size => Value::Size(size);
    date: Date => Value::text(date);
    result: GameResult => Value::text(result);
    word: &'static str => Value::Text(word.into());
    text: String => Value::Text(text.into());
    rank: &Ranking => if let Ranking::Grade(grade) = *rank { Value::Rank(grade) } else { Value::text(rank) };
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Absent, Into::into)
    }
}
