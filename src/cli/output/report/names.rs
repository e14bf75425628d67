//! How a game and the program name themselves in output.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::escape::printable;
use crate::cli::input::item::Item;

/// The name of a game. It displays as a PATH that gives this game and no other: `FILE` if the file
/// holds nothing else, `FILE#2` in a collection, and `FILE#2.1` in a tree of several games.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameName {
    pub path: String,
    pub game: u64,
    variation: Option<usize>,
    is_alone: bool,
}

/// The fields that name a game in a row of JSON.
#[derive(Serialize)]
pub struct NameFields<'n> {
    path: Cow<'n, str>,
    game: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    variation: Option<usize>,
}

impl<'n> NameFields<'n> {
    pub fn of(item: &Item<'n>) -> NameFields<'n> {
        NameFields { path: item.source.name(), game: item.number, variation: item.game.variation() }
    }
}

impl GameName {
    pub fn of(item: &Item) -> GameName {
        GameName {
            path: item.source.name().into_owned(),
            game: item.number,
            variation: item.game.variation(),
            is_alone: item.is_alone,
        }
    }

    pub fn fields(&self) -> NameFields<'_> {
        NameFields { path: (&self.path).into(), game: self.game, variation: self.variation }
    }

    /// The part of the name that follows the file's path.
    pub fn suffix(&self) -> String {
        match self.variation {
            Some(variation) => format!("#{}.{variation}", self.game),
            None if self.is_alone => String::new(),
            None => format!("#{}", self.game),
        }
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.path, self.suffix())
    }
}

pub fn item_name(item: &Item) -> String {
    GameName::of(item).to_string()
}

/// The item's name with the exact bytes of its path, for a program to read.
pub fn exact_name(item: &Item) -> Vec<u8> {
    item.source.exact_name(&GameName::of(item).suffix())
}

/// One entry of a list of [exact names](exact_name).
pub fn listed_name(name: Vec<u8>, ends_with_null: bool) -> Vec<u8> {
    if ends_with_null {
        [name, vec![0]].concat()
    } else {
        format!("{}\n", printable(&String::from_utf8_lossy(&name))).into()
    }
}

/// A line for standard error.
pub fn complaint(message: impl fmt::Display) -> String {
    format!("sgfkit: {}\n", printable(&message.to_string()))
}
