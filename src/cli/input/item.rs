//! One game, checked, and where it came from: what every command works on.

use std::borrow::Cow;

use sgfkit::diagnostic::Diagnostic;
use sgfkit::record::Info;
use sgfkit::{Document, Game, Validation};

use crate::cli::args::aliases::Aliases;
use crate::cli::args::selector::Match;
use crate::cli::columns::{Field, Subject, Value};
use crate::cli::source::Source;

pub struct Item<'a> {
    pub source: &'a Source,
    /// The game's place in the file, from 1.
    pub number: u64,
    /// The file holds no other game.
    pub is_alone: bool,
    pub game: &'a Game<'a>,
    pub validation: &'a Validation,
    /// The findings to tell. If every game of a shared tree is taken, the first has the tree's.
    pub findings: &'a [Diagnostic],
    /// If the item is a whole tree of several games, the lines of play of those that pass the
    /// filters.
    pub chosen: &'a [usize],
    pub matched: Match,
    pub aliases: &'a Aliases,
}

impl Item<'_> {
    /// The game as a document, with the players renamed if `--aliases` was given. `None` if there
    /// is no game.
    pub fn document(&self) -> Option<Document<'_>> {
        self.aliases.document(self.game)
    }

    /// Whether `game`, which is this one or one of its tree, has passed the filters.
    pub fn has_chosen(&self, game: &Game) -> bool {
        game.variation().is_none_or(|line| self.chosen.binary_search(&line).is_ok())
    }

    /// The game as the columns see it. `info` is the item's [`info`](Item::info).
    pub fn subject<'s>(&'s self, info: &'s Info) -> Subject<'s> {
        Subject {
            source: Some(self.source),
            validation: Some(self.validation),
            side: self.matched.side,
            found_at: self.matched.occurrence.map(|found| found.move_number),
            ..Subject::of(self.number, self.game, info)
        }
    }

    pub fn values(&self, fields: &[Field]) -> Vec<Value> {
        let info = self.info();
        fields.iter().map(|field| field.value(&self.subject(&info))).collect()
    }

    /// The game information, with each player under the preferred name.
    pub fn info(&self) -> Cow<'_, Info> {
        self.aliases.applied(self.game)
    }
}
