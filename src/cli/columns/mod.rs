//! The fields of a game that a user can name: its own columns, and any SGF property.

mod ending;
mod order;
mod property;
mod table;
mod value;

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};

use super::suggestion::unknown;
pub use ending::Ending;
pub use order::{Order, SortKey};
pub use property::PropertyName;
use table::COLUMNS;
pub use table::{Holding, Needs, OPENING_MOVES, Subject, game_id};
pub use value::Value;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// One of sgfkit's own columns, by its index in the table.
    Own(usize),
    Property(PropertyName),
}

impl Field {
    /// The field with a name that is written in our own source, and so is known to exist.
    pub fn named(name: &str) -> Field {
        name.parse().expect("it is in the table")
    }

    pub fn name(&self) -> &str {
        match self {
            Field::Own(place) => COLUMNS[*place].name,
            Field::Property(name) => name.as_str(),
        }
    }

    pub fn holds(self) -> Holding {
        if let Field::Own(place) = self { COLUMNS[place].holds } else { Holding::Text }
    }

    /// Whether the field holds a player's name, which is compared by
    /// [`sgfkit::search::player_key`].
    pub fn is_player(self) -> bool {
        matches!(self.name(), "black" | "white" | "player" | "opponent")
    }

    pub fn needs(self) -> Needs {
        if let Field::Own(place) = self { COLUMNS[place].needs } else { Needs::Nothing }
    }

    pub fn value(self, subject: &Subject) -> Value {
        match self {
            Field::Own(place) => (COLUMNS[place].value)(subject),
            Field::Property(name) => {
                subject.game.get(name.as_str()).map(|text| text.into_owned()).into()
            }
        }
    }

    /// The value of this field that displays as `text`.
    pub fn parsed(self, text: String) -> Value {
        let typed = match self.holds() {
            Holding::Bool => text.parse().ok().map(Value::Bool),
            Holding::Number => text.parse().ok().map(Value::Number),
            Holding::Points => text.parse().ok().map(Value::Points),
            Holding::Size => text.parse().ok().map(Value::Size),
            Holding::Rank if !text.contains('&') => text.parse().ok().map(Value::Rank),
            _ => None,
        };
        typed.unwrap_or(text.into())
    }

    /// Fails if the field has only a few values, and `text` is none of them.
    pub fn check_value(self, text: &str) -> Result<(), String> {
        let values: &[&str] = match self.name() {
            "winner" | "color" => &["black", "white"],
            "outcome" => &["won", "lost", "drew"],
            "ending" => &Ending::NAMES,
            _ if self.holds() == Holding::Bool => &["true", "false"],
            _ => return Ok(()),
        };
        // An empty text asks for the games that have no value.
        if text.is_empty() || values.contains(&text) {
            Ok(())
        } else {
            Err(unknown(self.name(), text, values.iter().copied()))
        }
    }

    /// Fails if the field needs `--for` to have a value in a row, and `--for` is not given.
    pub fn check(self, has_player: bool) -> Result<()> {
        ensure!(
            has_player || !matches!(self.needs(), Needs::EitherPlayer | Needs::ThePlayer),
            "`{self}` needs --for PLAYER"
        );
        Ok(())
    }
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Field, String> {
        let own = COLUMNS.iter().position(|column| column.name == name.trim()).map(Field::Own);
        own.or(name.trim().parse().ok().map(Field::Property)).ok_or_else(|| {
            unknown("field", name, COLUMNS.iter().map(|column| column.name))
                + " (an SGF property is in capitals, such as PC)"
        })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
