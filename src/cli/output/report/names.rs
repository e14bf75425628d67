//! How a game and the program name themselves in output.

use super::escape::printable;
use crate::cli::input::item::Item;

/// The path, the game's number unless it is the first, and its line of play if it shares its tree.
pub fn game_name(path: &str, number: u64, variation: Option<usize>) -> String {
    match variation {
        Some(variation) => format!("{path} #{number}.{variation}"),
        None if number == 1 => path.to_owned(),
        None => format!("{path} #{number}"),
    }
}

pub fn item_name(item: &Item) -> String {
    game_name(&item.source.name(), item.number, item.game.variation())
}

/// The same for every copy of a game, however it is turned.
pub fn game_id(game: &sgfkit::Game) -> Option<String> {
    Some(format!("{:016x}", game.record()?.canonical().id()?))
}

/// A line for standard error.
pub fn complaint(message: impl std::fmt::Display) -> String {
    format!("sgfkit: {}\n", printable(&message.to_string()))
}
