//! One game, checked, and where it came from: what every command works on.

use sgfkit::{Game, Validation};

use super::Source;

pub struct Item<'a> {
    pub source: &'a Source,
    /// Its place in the file, from 1.
    pub number: u64,
    pub game: &'a Game<'a>,
    pub validation: &'a Validation,
}
