//! The new games of `diff --lost`, and the search among them for the one that holds an old game.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sgfkit::merge::{GapKind, Keys, Proof};
use sgfkit::{Game, ReadOptions};

use crate::cli::args::aliases::Aliases;
use crate::cli::args::options::Shared;

use crate::cli::input::Thoroughness;
use crate::cli::input::item::Item;
use crate::cli::output::report::GameName;
use crate::cli::run::batch::{Batch, Command, Output};
use crate::cli::run::spool::{Packed, Spool};
use crate::cli::source::picks;

/// So many of the games under one key are compared, and so many in all that may hold only a part.
const TRIED_FOR_A_KEY: usize = 50;
const TRIED_FOR_A_PART: usize = 2;

/// The new games: each one's name and SGF, and the keys that lead to it.
pub struct Holders {
    texts: Spool,
    keys: Vec<(u64, u32)>,
    options: ReadOptions,
    /// The new files that could not be read.
    pub failures: u64,
}

/// A key for the game's text as it stood in its file, with any stray text in it.
fn key_as_written(game: &Game) -> u64 {
    !Keys::of_text(game.text()) ^ game.variation().unwrap_or(0) as u64
}

impl Holders {
    pub fn read(shared: &Shared, old: &Path, new: &Path) -> Result<Holders> {
        let all_of_new = shared.for_all_of(new);
        let mut batch = Batch::of_archive(&all_of_new)?;
        batch.inputs.selection.thoroughness = Thoroughness::ByContent;
        let (mut texts, mut keys) = (Spool::default(), Vec::new());
        let totals = batch.run(&Index { old: real_file(old), new: real_file(new) }, |games| {
            games.into_iter().try_for_each(|(text, own): (Packed, Vec<u64>)| {
                keys.extend(own.into_iter().map(|key| (key, texts.len() as u32)));
                texts.push(&text)
            })
        })?;
        keys.sort_unstable();
        Ok(Holders {
            texts,
            keys,
            options: batch.options_for_own_text(),
            failures: totals.failures,
        })
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    fn all_under(&self, key: u64) -> &[(u64, u32)] {
        let from = &self.keys[self.keys.partition_point(|&(known, _)| known < key)..];
        &from[..from.partition_point(|&(known, _)| known == key)]
    }

    fn under(&self, key: u64) -> impl Iterator<Item = usize> {
        self.all_under(key).iter().take(TRIED_FOR_A_KEY).map(|&(_, place)| place as usize)
    }

    /// Whether a new game has the very text of this one.
    pub fn has_as_written(&self, game: &Game) -> bool {
        self.under(key_as_written(game)).next().is_some()
    }

    /// The proof against the new game that holds the most of `game`, and the name of that one.
    pub fn prove(&self, game: &Game, aliases: &Aliases) -> Result<(Proof, Option<GameName>)> {
        let sgf = || game.document().map(|document| document.to_sgf()).unwrap_or_default();
        if self.under(Keys::of_text(&sgf())).next().is_some() {
            return Ok((Proof::default(), None));
        }
        let Keys { mut sought, hints, .. } = Keys::of(game);
        // If many new games have the same few moves, the game's rarest facts lead to its own.
        if sought.iter().any(|&key| self.all_under(key).len() > TRIED_FOR_A_PART) {
            let mut facts = Keys::of_facts(game);
            facts.retain(|&key| !self.all_under(key).is_empty());
            tiny_sort::stable::sort_by_key(&mut facts, |&key| self.all_under(key).len());
            sought.extend(facts.into_iter().take(TRIED_FOR_A_PART));
            tiny_sort::stable::sort_by_key(&mut sought, |&key| self.all_under(key).len());
        }
        let under = |keys: Vec<u64>| keys.into_iter().flat_map(|key| self.under(key));
        let places = under(sought).chain(under(hints).take(TRIED_FOR_A_PART));
        let (mut tried, mut best) = (HashSet::new(), (Proof::of_lost_game(), None));
        let shortfall = |proof: &Proof| (proof.gaps.len(), proof.contradictions.len());
        for place in places.filter(|&place| tried.insert(place)) {
            let (name, sgf): (GameName, String) = self.texts.get(place)?;
            let new = &sgfkit::read(sgf.as_bytes(), &self.options)[0];
            let found = aliases.proof(game, new);
            if shortfall(&found) == (0, 0) {
                return Ok((found, Some(name)));
            }
            let is_same_game = || match found.gaps.iter().map(|gap| gap.kind).min() {
                Some(GapKind::Game) => false,
                Some(GapKind::Move) => is_partial_copy(game, new),
                _ => true,
            };
            if (best.1.is_none() || shortfall(&found) < shortfall(&best.0)) && is_same_game() {
                best = (found, Some(name));
            }
        }
        Ok(best)
    }
}

/// Whether a new game that lacks some of the `old` one's moves is near enough to be named as its
/// holder. This only words the report: either way, something is lost.
fn is_partial_copy(old: &Game, new: &Game) -> bool {
    let (ours, theirs) = (old.info(), new.info());
    old.fingerprint()
        .zip(new.fingerprint())
        .is_some_and(|(old, new)| old.is_copy(&new) || old.is_near(&new))
        || (&ours.players, ours.date) == (&theirs.players, theirs.date)
            && old.difference(new).is_some_and(|difference| difference.has_same_start)
}

/// The file or directory that a PATH leads to, without the `#2` or `!member` that picks a part of it.
pub fn real_file(path: &Path) -> Option<PathBuf> {
    picks::gather(vec![path.to_owned()]).pop()?.0.canonicalize().ok()
}

/// The command that reads the new games. It holds the old path and the new one, with every link
/// followed.
struct Index {
    old: Option<PathBuf>,
    new: Option<PathBuf>,
}

impl Index {
    /// Whether `file` is one of the old files. Old files that lie among the new ones, or that links
    /// lead to, prove nothing about themselves.
    fn is_old(&self, file: &Path) -> bool {
        let (Some(old), Some(new)) = (&self.old, &self.new) else { return false };
        // No link leads out of the new directory, so only an old path inside it can be met.
        old != new
            && old.starts_with(new)
            && file.canonicalize().is_ok_and(|file| file.starts_with(old))
    }
}

impl Command for Index {
    type Product = Vec<(Packed, Vec<u64>)>;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        if self.is_old(&item.source.path) {
            return;
        }
        let Some(sgf) = item.game.document().map(|document| document.to_sgf()) else {
            return output.tell_errors(item);
        };
        let mut keys = Keys::of(item.game).offered;
        keys.extend(Keys::of_facts(item.game));
        keys.extend([Keys::of_text(&sgf), key_as_written(item.game)]);
        output.product.push((Packed::of(&(GameName::of(item), sgf)), keys));
    }
}
