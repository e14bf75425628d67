//! Reads the games into temporary files, and keeps only their keys in memory.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sgfkit::merge::Keys;
use sgfkit::search::Fingerprint;
use sgfkit::{Format, Game, ReadOptions};
use xxhash_rust::xxh3::xxh3_64;

use super::Arguments;
use super::copy::GameCopy;
use super::groups::{self, Keyed};
use crate::cli::input::item::Item;
use crate::cli::output::naming::Provenance;
use crate::cli::output::report::{GameName, exact_name};
use crate::cli::output::saving::Loss;
use crate::cli::paths::normalized;
use crate::cli::run::batch::{Command, Output};
use crate::cli::run::spool::{Packed, Spool};

/// A game is known by its place in the order of reading.
#[derive(Default)]
pub struct Store {
    pub copies: Spool,
    /// The text of each game. Empty unless games are to be merged.
    pub texts: Spool,
    buckets: Vec<Keyed>,
    near_keys: Vec<Keyed>,
    /// With `--into`, the [`holder_keys`] of each game, in the order of their places.
    pub holder_keys: Vec<Keyed>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Text {
    pub name: GameName,
    /// The name of the game's file or archive member, with no folder.
    pub file_name: String,
    pub origin: Provenance,
    pub sgf: String,
    /// For a game of the archive, its file, if it can be written anew there with nothing lost.
    pub rewritable: Option<OsString>,
}

pub struct Seen {
    copy: Packed,
    text: Option<Packed>,
    bucket: Option<u64>,
    near_keys: Vec<u64>,
    holder_keys: Vec<u64>,
    /// The game's players, if aliases are to be suggested.
    pub players: Vec<String>,
}

impl Store {
    pub fn len(&self) -> usize {
        self.copies.len()
    }

    pub fn add(&mut self, game: Seen) -> Result<()> {
        let place = self.len();
        self.buckets.extend(game.bucket.map(|bucket| (bucket, place)));
        self.near_keys.extend(game.near_keys.into_iter().map(|key| (key, place)));
        self.holder_keys.extend(game.holder_keys.into_iter().map(|key| (key, place)));
        game.text.iter().try_for_each(|text| self.texts.push(text))?;
        self.copies.push(&game.copy)
    }

    pub fn keys(&self) -> HashSet<u64> {
        let keys = self.buckets.iter().chain(&self.near_keys).chain(&self.holder_keys);
        keys.map(|&(key, _)| key).collect()
    }

    /// The groups of copies. Call this once, when every game has been added.
    pub fn groups(&mut self, threads: usize) -> Result<Vec<Vec<usize>>> {
        groups::find(
            std::mem::take(&mut self.buckets),
            std::mem::take(&mut self.near_keys),
            &self.copies,
            threads,
        )
    }
}

pub struct Intake<'r> {
    pub arguments: &'r Arguments,
    pub preferred: &'r [PathBuf],
    /// When the archive is read, the keys of the new games. A game that has none of them is passed over.
    pub wanted: Option<HashSet<u64>>,
}

/// Keys that a game shares with the few in an archive that may hold it although they are not its
/// copies. It may be too short to have any, or an earlier run with `--near` may have made it a variation.
fn holder_keys(item: &Item, fingerprint: Option<&Fingerprint>) -> Vec<u64> {
    let (game, info) = (item.game, item.game.info());
    let play = match (fingerprint, game.record()) {
        (Some(fingerprint), _) => {
            fingerprint.bucket().wrapping_add(fingerprint.stone_count() as u64)
        }
        (None, Some(record)) => record.canonical().id().unwrap_or(0),
        (None, None) => 0,
    };
    let day = xxh3_64(info.date.map(|date| date.to_string()).unwrap_or_default().as_bytes());
    let facts = Keys::of_facts(game).into_iter().map(|fact| play ^ fact);
    [play ^ day]
        .into_iter()
        .chain(facts)
        .chain(fingerprint.into_iter().flat_map(Fingerprint::near_keys))
        .collect()
}

impl Command for Intake<'_> {
    type Product = Vec<Seen>;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Seen>>) {
        let arguments = self.arguments;
        if self.wanted.is_some() {
            // The archive's own faults are not this run's business.
        } else if arguments.directory().is_some() {
            Loss::of_rewriting(item, &mut output.findings);
        } else {
            output.tell_errors(item);
        }
        if !item.game.is_readable() {
            return;
        }
        let fingerprint = item.aliases.fingerprint(item.game);
        let bucket = fingerprint.as_ref().map(Fingerprint::bucket);
        let near_keys = fingerprint
            .as_ref()
            .filter(|_| arguments.near)
            .map(Fingerprint::near_keys)
            .unwrap_or_default();
        let holder_keys = if arguments.into.is_some() {
            holder_keys(item, fingerprint.as_ref())
        } else {
            Vec::new()
        };
        if self.wanted.as_ref().is_some_and(|wanted| {
            !bucket.iter().chain(&near_keys).chain(&holder_keys).any(|key| wanted.contains(key))
        }) {
            return;
        }
        let preference =
            self.preferred.iter().position(|path| normalized(&item.source.path).starts_with(path));
        let mut copy =
            GameCopy::of(item, fingerprint, preference.unwrap_or(usize::MAX), arguments.merge_info);
        if arguments.list {
            copy.exact_name = exact_name(item);
        }
        let players = copy
            .names()
            .into_iter()
            .flatten()
            .filter(|_| arguments.suggest_aliases)
            .map(str::to_owned)
            .collect();
        let text = arguments.merges().then(|| Packed::of(&self.text(item)));
        output.product.push(Seen {
            copy: Packed::of(&copy),
            text,
            bucket,
            near_keys,
            holder_keys,
            players,
        });
    }
}

/// Whether the other games of this game's file can stay as they are beside a game in UTF-8. In
/// UTF-16 they cannot.
fn keeps_its_bytes(game: &Game) -> bool {
    game.revised(&[], &ReadOptions::default()).is_ok_and(|same| !same.is_converted)
}

impl Intake<'_> {
    fn text(&self, item: &Item) -> Text {
        let is_archived = self.wanted.is_some();
        let is_rewritable = is_archived
            && item.source.is_plain_file()
            && item.game.format() == Format::Sgf
            && item.game.variation().is_none()
            && Loss::of_rewriting(item, &mut String::new()) == Loss::None
            && (item.is_alone || keeps_its_bytes(item.game));
        let path = item.source.unpacked_path();
        Text {
            name: GameName::of(item),
            origin: Provenance::of(item),
            file_name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            sgf: item.game.document().map(|document| document.to_sgf()).unwrap_or_default(),
            rewritable: is_rewritable.then(|| item.source.path.clone().into()),
        }
    }
}
