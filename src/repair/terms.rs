//! Keeps the terms of a game the same after its text has been edited, by making further edits.

use super::apply;
use super::header::agreed;
use crate::diagnostic::Edit;
use crate::game::Game;
use crate::read::{self, ReadOptions};
use crate::record::corrections::{MOST_ROUNDS, Wanted};

/// `game` with whatever would have changed its terms spelled out, and the edits that did so. `None`
/// if that cannot be done. `wanted` has the terms for each game of its tree that can be replayed.
pub(super) fn keep(
    mut game: Game<'static>,
    wanted: &[Option<Wanted>],
    options: &ReadOptions,
) -> Option<(Game<'static>, Vec<Edit>)> {
    let mut all_edits = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut wanted = wanted.iter();
        let edits = game.map_games(options, |game| {
            let Some(wanted) = wanted.next()? else { return Some(Vec::new()) };
            let corrections = wanted.corrections(game.record()?)?;
            corrections.iter().map(|spelling| game.edit_for_spelling(spelling)).collect()
        });
        let edits = edits.into_iter().collect::<Option<Vec<Vec<Edit>>>>()?.concat();
        if edits.is_empty() {
            return Some((game, all_edits));
        }
        let text = apply(game.text(), &agreed(edits.clone())?);
        game = read::decoded(text, options)?;
        all_edits.extend(edits);
    }
    None
}
