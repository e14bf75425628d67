//! How a game and the program name themselves in output.

use super::escape::printable;
use crate::cli::input::item::Item;

/// The path, and the game's number unless it is the first.
pub fn game_name(path: &str, number: u64) -> String {
    if number == 1 { path.to_owned() } else { format!("{path} #{number}") }
}

/// As [`game_name`], with the variation of a game that shares its tree.
pub fn item_name(item: &Item) -> String {
    let name = game_name(&item.source.name(), item.number);
    if item.variation == 0 { name } else { format!("{name} (variation {})", item.variation) }
}

/// The same for every copy of a game, however it is turned.
pub fn game_id(game: &sgfkit::Game) -> Option<String> {
    Some(format!("{:016x}", game.record()?.canonical().id()?))
}

/// A line for standard error.
pub fn complaint(message: impl std::fmt::Display) -> String {
    format!("sgfkit: {}\n", printable(&message.to_string()))
}
