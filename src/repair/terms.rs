//! Holds a game to its terms once its text has been edited, by more edits.

use super::{apply, revision};
use crate::diagnostic::{Edit, Span, quoted};
use crate::game::Game;
use crate::read::{self, ReadOptions};
use crate::record::corrections::{MOST_ROUNDS, Wanted};
use crate::record::spelling::Spelling;
use crate::sgf::{Property, escape, extra};

impl Game<'_> {
    /// The result of `each` for each of the [`shared_games`](Game::shared_games), or else for this one.
    pub(super) fn map_games<T>(
        &self,
        options: &ReadOptions,
        mut each: impl FnMut(&Game) -> T,
    ) -> Vec<T> {
        if self.is_shared() {
            self.shared_games(options).map(|game| each(&game)).collect()
        } else {
            vec![each(self)]
        }
    }

    /// The edit that writes a property of the game as a whole.
    pub(super) fn edit_for_spelling(&self, spelling: &Spelling) -> Option<Edit> {
        let (header, name) = (self.tree().header(), spelling.id.name()?);
        let mut new = name.to_owned();
        for value in spelling.values() {
            new.extend(["[", &escape::escaped(value), "]"]);
        }
        let Some(old) = header.get(spelling.id).or_else(|| header.named(name).next()) else {
            let message = format!("added {new}, so that the game keeps its terms");
            return Some(Edit::replace(self.place_for(name)?, new, message));
        };
        let message = format!("rewrote {name} {} as {}", quoted(&old.text()), spelling.text);
        let mut edit = Edit::replace(old.span(), new, message);
        if spelling.says_more || old.values().len() > 1 {
            edit.parts.push(self.keep_in_extra(name, old));
            edit.message += &format!(", and kept the old text in {}", extra::name_for(name));
        }
        Some(edit)
    }

    /// The text to insert, and where, that keeps the values of `old` in the extra of `name`.
    pub(super) fn keep_in_extra(&self, name: &str, old: Property) -> (Span, String) {
        let values: String = old.values().map(|(raw, _)| format!("[{raw}]")).collect();
        let (after, text) = match self.extras_of(name).next() {
            Some(extra) => (extra, values),
            None => (old, extra::name_for(name) + &values),
        };
        (Span { start: after.span().end, end: after.span().end }, text)
    }

    /// The extras of a property of the game as a whole, wherever they stand on the main line.
    pub(super) fn extras_of(&self, name: &str) -> impl Iterator<Item = Property<'_>> {
        let (tree, name) = (self.tree(), extra::name_for(name));
        tree.stored_properties().filter(move |property| {
            property.id().name().is_none()
                && property.name() == name
                && !tree.is_in_variation(property.span().start)
        })
    }
}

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
        let text = apply(game.text(), &revision::agreed(edits.clone()).ok()?);
        game = read::decoded(text, options)?;
        all_edits.extend(edits);
    }
    None
}
