//! How a game and the program name themselves in output.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::escape::printable;
use crate::cli::input::item::Item;

/// A game as a row of JSON names it.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameName {
    pub path: String,
    pub game: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variation: Option<usize>,
}

impl GameName {
    pub fn of(item: &Item) -> GameName {
        GameName {
            path: item.source.name().into_owned(),
            game: item.number,
            variation: item.game.variation(),
        }
    }
}

/// The path, the game's number unless it is the first, and its line of play if it shares its tree.
impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GameName { path, game, variation } = self;
        match variation {
            Some(variation) => write!(f, "{path} #{game}.{variation}"),
            None if *game == 1 => f.write_str(path),
            None => write!(f, "{path} #{game}"),
        }
    }
}

pub fn item_name(item: &Item) -> String {
    GameName::of(item).to_string()
}

/// One entry of a list of [exact names](crate::cli::input::Source::exact_name).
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
