//! The key that games are grouped by: one field, or two.

use std::fmt;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::cli::columns::{Field, Holding, Needs};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub Field, pub Option<Field>);

/// The fields that groups treat in a way of their own.
pub static PLAYER: LazyLock<Field> = LazyLock::new(|| Field::named("player"));
pub static JOSEKI: LazyLock<Field> = LazyLock::new(|| Field::named("joseki"));
pub static ROLE: LazyLock<Field> = LazyLock::new(|| Field::named("role"));
pub static FOLDER: LazyLock<Field> = LazyLock::new(|| Field::named("folder"));

impl Key {
    pub fn of(fields: &[Field]) -> Result<Option<Key>> {
        match *fields {
            [] => Ok(None),
            [first] => Ok(Some(Key(first, None))),
            [first, second] if first != second => Ok(Some(Key(first, Some(second)))),
            _ => bail!("--by takes one key, or two that differ"),
        }
    }

    /// The key for some names that are written in our own source, with a comma between them.
    pub fn named(names: &str) -> Key {
        let mut fields = names.split(',').map(Field::named);
        Key(fields.next().expect("a split has a first part"), fields.next())
    }

    pub fn fields(self) -> impl Iterator<Item = Field> {
        [self.0].into_iter().chain(self.1)
    }

    pub fn has(self, field: Field) -> bool {
        self.0 == field || self.1 == Some(field)
    }

    pub fn is_only(self, field: Field) -> bool {
        self == Key(field, None)
    }

    /// Whether each game counts twice, once for each side.
    pub fn is_about_players(self) -> bool {
        self.fields().any(|field| field.needs() == Needs::EitherPlayer)
    }

    /// Whether the key's values have an order of their own. If not, the largest group comes first.
    pub fn is_ordered(self) -> bool {
        self.1.is_some() || self.0.holds() != Holding::Text
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        self.1.iter().try_for_each(|second| write!(f, ",{second}"))
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
        let fields: Result<Vec<Field>, _> =
            String::deserialize(deserializer)?.split(',').map(str::parse).collect();
        let key = Key::of(&fields.map_err(de::Error::custom)?).map_err(de::Error::custom)?;
        key.ok_or_else(|| de::Error::custom("a key has no field"))
    }
}
