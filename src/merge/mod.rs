//! Proves that one copy of a game holds another, and makes the copy that has all of both.
//!
//! ```
//! use sgfkit::merge::Merging;
//!
//! let sgf = b"(;B[pd];W[dp];B[qq]) (;B[dd];W[pp]C[Calm.](;B[cq])(;B[cp]))";
//! let games = sgfkit::read(sgf, &Default::default());
//! assert_eq!(games[1].gaps_in(&games[0]).len(), 2);
//!
//! let merged = games[0].merged(&games[1], &Merging::default()).unwrap().document;
//! assert!(merged.to_sgf().ends_with(";W[dp]C[Calm.]\n(;B[qq])\n(;B[qp]))\n"));
//! assert!(games[1].gaps_in(&merged.to_game(&Default::default())).is_empty());
//! ```

mod alignment;
mod comment;
mod comparison;
mod facts;
mod gap;
mod graft;
mod index;
mod inventory;
mod lines;
mod notes;
mod outline;
mod proof;
mod rule;
#[cfg(test)]
mod tests;

use crate::document::{Document, Property};
use crate::game::Game;
use crate::go::Symmetry;
use crate::record::GameResult;
use crate::record::corrections::Wanted;
use crate::sgf::PropId;
use comparison::Comparison;
use facts::Pool;
pub use gap::{Gap, GapKind};
use graft::Graft;
pub use index::Keys;
use lines::Lines;
use outline::{Outline, without_limits};
pub use proof::{Contradiction, Proof};
pub use rule::Rule;

/// How to merge. Whatever is chosen, nothing is lost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merging {
    /// Game information and clocks that the kept game lacks become its own. The copy's value also
    /// replaces one that cannot be read, or a vaguer one that it fits. Every other value is kept
    /// under the property's name plus `X`.
    pub pools_information: bool,
    /// Where the copy plays on, so does the main line, unless the two name different winners. Otherwise
    /// those moves are a variation.
    pub extends_main_line: bool,
}

/// A game with all that a copy has added.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The merged game.
    pub document: Document<'static>,
    /// Everything that the copy has added.
    pub gains: Vec<Gap>,
    /// The name and the text of each property of the copy that has become the game's own
    /// information.
    pub pooled: Vec<(String, String)>,
}

impl Game<'_> {
    /// This game with all that `copy` says besides, turned to match and with nothing doubled. Where
    /// their main lines part, the copy's becomes a variation, and its comments and marks go to the
    /// same moves of this one. The game keeps its terms, but for those that are pooled.
    ///
    /// `None` unless both can be replayed, on the same board.
    pub fn merged(&self, copy: &Game, how: &Merging) -> Option<Merged> {
        self.merged_with(copy, None, how)
    }

    /// As [`merged`](Game::merged), and each variation that is added is named `from {origin}` in `N`.
    pub fn merged_from(&self, copy: &Game, origin: &str, how: &Merging) -> Option<Merged> {
        self.merged_with(copy, Some(origin), how)
    }

    fn merged_with(&self, copy: &Game, origin: Option<&str>, how: &Merging) -> Option<Merged> {
        let (record, kept) = (self.record()?, Outline::of(self, Symmetry::default())?);
        let comparison = Comparison::of(&kept, copy)?;
        let (mut document, gains) = (self.document()?.into_owned(), comparison.gaps());
        if gains.is_empty() {
            return Some(Merged { document, gains, pooled: Vec::new() });
        }
        document.add_implied_stones(record);
        let winners = [self, copy].map(|game| game.info().result.and_then(GameResult::winner));
        let extends = how.extends_main_line
            && copy.record()?.steps.added_moves().is_empty()
            && !matches!(winners, [Some(ours), Some(theirs)] if ours != theirs);

        let lines = Lines::of(&document, record.size, &[]);
        let mut graft = Graft::new(document, lines, &comparison, origin);
        graft.add_lines(extends);
        graft.add_notes(how.pools_information);
        let pool = Pool { kept: &kept, ours: self.info(), theirs: copy.info() };
        let pooled = graft.add_facts(how.pools_information.then_some(pool));
        graft.add_guess(&kept)?;
        if extends {
            graft.follow_copy();
        }
        let mut document = graft.document;
        let wanted = self.terms_with(&pooled, copy, &document)?;
        document.read_back_with(&wanted, &without_limits())?;
        let named =
            |fact: &&Property| (fact.key.name().to_owned(), fact.values[0].to_text().into_owned());
        Some(Merged { document, gains, pooled: pooled.iter().map(named).collect() })
    }

    /// The terms that the `merged` game must have: this game's, and the copy's where those are `pooled`.
    fn terms_with(&self, pooled: &[&Property], copy: &Game, merged: &Document) -> Option<Wanted> {
        let mut wanted = Wanted::of(self.record()?);
        let game = std::cell::LazyCell::new(|| merged.to_game(&without_limits()));
        for fact in pooled {
            match fact.id() {
                // The kept game's komi must not decide the unit of the copy's margin.
                PropId::RE => wanted.terms.result = copy.record()?.terms.result,
                id => wanted.set_property(id, game.record()?, true),
            }
        }
        Some(wanted)
    }
}
