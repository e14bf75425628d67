//! A game after the changes that a user asks for, read again and held to its terms.

use super::ReadOptions;
use crate::document::{Document, Reshape};
use crate::game::Game;
use crate::record::corrections::{MOST_ROUNDS, Wanted};
use crate::sgf::Role;

impl Document<'_> {
    /// The game that the document describes, after spelling out whatever would have changed the
    /// `wanted` terms. `None` if that cannot be done. The document's nodes must have been copied.
    pub(crate) fn read_back_with(
        &mut self,
        wanted: &Wanted,
        options: &ReadOptions,
    ) -> Option<Game<'static>> {
        for _ in 0..MOST_ROUNDS {
            let game = self.to_game(options);
            let corrections = wanted.corrections(game.record()?)?;
            if corrections.is_empty() {
                return Some(game);
            }
            self.rename_aliases();
            corrections.iter().for_each(|spelling| self.respell(spelling));
        }
        None
    }
}

impl Game<'_> {
    /// Whether the game's comments name points or colours, which [`reshaped`](Game::reshaped)
    /// leaves as they were when it turns the board or swaps the colours.
    pub fn has_comments_outdated_by(&self, how: &Reshape) -> bool {
        let Some(record) = self.record() else { return false };
        let mut texts = record
            .tree
            .stored_properties()
            .filter(|property| property.id().role() == Role::Comment)
            .flat_map(|property| property.values());
        how.moves_stones() && texts.any(|(raw, _)| how.outdates(raw, record.size))
    }

    /// The game with some changes. Its rules, komi, handicap, result and ranks stay the same unless
    /// the changes are to those.
    ///
    /// `None` if there is no game or no such variation, if the changes need a game that can be
    /// replayed and this is none, or if its terms cannot be kept. Most changes take
    /// [`shared_games`](Game::shared_games) one at a time, and give `None` for their whole tree.
    pub fn reshaped(&self, how: &Reshape, options: &ReadOptions) -> Option<Game<'static>> {
        let mut document = self.document()?;
        if how.variation > 0 {
            document.promote(how.variation, how.main_line)?;
            let how = Reshape { variation: 0, ..how.clone() };
            return document.to_game(options).reshaped(&how, options);
        }
        if how.needs_record() && self.record().is_none() || self.is_shared() && !how.only_strips() {
            return None;
        }
        let mut options = options.clone();
        if how.swap_colors {
            // The caller's komi goes into the record, with its sign changed.
            options.overrides.komi = None;
        }
        let Some(wanted) = document.reshape(how, || self.komi().points()) else {
            return Some(document.to_game(&options));
        };
        let game = document.read_back_with(&wanted, &options)?;
        let keeps_terms = |(old, new): (Game, Game)| match (old.record(), new.record()) {
            (Some(old), Some(new)) => how.wanted(old).is_met_by(new),
            _ => true,
        };
        let is_proved = how.strip.is_empty()
            || self.shared_games(&options).zip(game.shared_games(&options)).all(keeps_terms);
        is_proved.then_some(game)
    }
}
