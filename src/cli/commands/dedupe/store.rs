//! Reads the games into temporary files, and keeps only their keys in memory.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sgfkit::Format;
use sgfkit::search::Fingerprint;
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
    /// Empty unless games are to be merged.
    pub texts: Spool,
    buckets: Vec<Keyed>,
    near_keys: Vec<Keyed>,
    /// With `--into`, for each game a key that it shares with the few that may hold it though it is too
    /// short to have copies.
    pub likenesses: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Text {
    pub name: GameName,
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
    likeness: Option<u64>,
    /// Its players, if aliases are to be suggested.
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
        self.likenesses.extend(game.likeness);
        game.text.iter().try_for_each(|text| self.texts.push(text))?;
        self.copies.push(&game.copy)
    }

    pub fn keys(&self) -> HashSet<u64> {
        self.buckets
            .iter()
            .chain(&self.near_keys)
            .map(|&(key, _)| key)
            .chain(self.likenesses.iter().copied())
            .collect()
    }

    /// Call it once, when every game has been added.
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

fn likeness(item: &Item, fingerprint: Option<&Fingerprint>) -> u64 {
    let (game, info) = (item.game, item.game.info());
    let play = match (fingerprint, game.record()) {
        (Some(fingerprint), _) => {
            fingerprint.bucket().wrapping_add(fingerprint.stone_count() as u64)
        }
        (None, Some(record)) => record.canonical().id().unwrap_or(0),
        (None, None) => 0,
    };
    play ^ xxh3_64(info.date.map(|date| date.to_string()).unwrap_or_default().as_bytes())
}

impl Command for Intake<'_> {
    type Product = Vec<Seen>;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Seen>>) {
        let arguments = self.arguments;
        if self.wanted.is_some() {
            // The archive's own faults are not this run's business.
        } else if arguments.directory().is_some() {
            Loss::of_rewriting(item, &mut output.stderr);
        } else {
            output.tell_errors(item);
        }
        if !item.game.is_readable() {
            return;
        }
        let fingerprint =
            item.game.record().and_then(|record| Fingerprint::of(record, &item.info()));
        let bucket = fingerprint.as_ref().map(Fingerprint::bucket);
        let near_keys = fingerprint
            .as_ref()
            .filter(|_| arguments.near)
            .map(Fingerprint::near_keys)
            .unwrap_or_default();
        let likeness = arguments.into.as_ref().map(|_| likeness(item, fingerprint.as_ref()));
        if self.wanted.as_ref().is_some_and(|wanted| {
            !bucket.iter().chain(&near_keys).chain(&likeness).any(|key| wanted.contains(key))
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
            likeness,
            players,
        });
    }
}

impl Intake<'_> {
    fn text(&self, item: &Item) -> Text {
        let is_archived = self.wanted.is_some();
        let is_rewritable = is_archived
            && item.source.is_plain_file()
            && item.game.format() == Format::Sgf
            && item.game.variation().is_none()
            && Loss::of_rewriting(item, &mut String::new()) == Loss::None;
        let document = if is_archived { item.game.document() } else { item.document() };
        Text {
            name: GameName::of(item),
            origin: Provenance::of(item),
            sgf: document.map(|document| document.to_sgf()).unwrap_or_default(),
            rewritable: is_rewritable.then(|| item.source.path.clone().into()),
        }
    }
}
