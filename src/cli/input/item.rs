//! One game, checked, and where it came from: what every command works on.

use std::borrow::Cow;

use sgfkit::record::Info;
use sgfkit::{Game, Validation};

use super::Source;
use crate::cli::args::aliases::Aliases;
use crate::cli::args::selector::Match;

pub struct Item<'a> {
    pub source: &'a Source,
    /// Its place in the file, from 1.
    pub number: u64,
    /// Its line of play, if it shares a tree with an earlier game; else 0.
    pub variation: usize,
    /// The file holds no other game.
    pub is_alone: bool,
    pub game: &'a Game<'a>,
    pub validation: &'a Validation,
    pub matched: Match,
    pub aliases: &'a Aliases,
}

impl Item<'_> {
    /// With each player under the preferred name.
    pub fn info(&self) -> Cow<'_, Info> {
        self.aliases.applied(self.game)
    }
}
