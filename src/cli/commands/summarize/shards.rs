//! The state that a shard's summary carries, and the merging of those states into the summary of
//! the whole.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::key::Key;
use super::people::Waiting;
use super::tally::Tally;
use crate::cli::args::shard::Shard;
use crate::cli::args::text_file;
use crate::cli::input::{Entry, Inputs};
use crate::cli::paths::portable;
use crate::cli::run::batch::{Batch, Totals};
use crate::cli::source::Source;

/// The version of the state that is written. Version 1 has no `run` and nothing `waiting`: its
/// tally has every record in it. Version 2 has no moves for the games that wait, and tells less of
/// their information.
const VERSION: u32 = 3;

/// All that a summary is made from.
#[derive(Default, Serialize, Deserialize)]
pub struct ShardState {
    version: u32,
    pub shard: Option<Shard>,
    pub by: Option<Key>,
    /// The filters that the shard had. The first release did not store them.
    #[serde(default)]
    filters: Option<Vec<String>>,
    #[serde(default)]
    run: Option<Run>,
    pub totals: Totals,
    pub tally: Tally,
    #[serde(default)]
    pub waiting: Waiting,
}

/// Two hashes that the shards of one run share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Run {
    /// A hash of the names and the sizes of the run's files, and of the globs that choose among
    /// their members.
    input: u32,
    /// A hash of the rules, the komi, the encoding and the aliases with which the files were read.
    reading: u32,
}

impl Run {
    fn of(batch: &Batch) -> Run {
        let mut input = Xxh3::new();
        input.update(format!("{:?}", (&batch.shared.include, &batch.shared.exclude)).as_bytes());
        // The order in which the paths were given makes no difference.
        let file = |source: Source| {
            let size = source
                .path
                .metadata()
                .ok()
                .filter(|_| source.is_plain_file())
                .map_or(0, |file| file.len());
            xxh3_64(format!("{} {size}", portable(&source.relative_stem())).as_bytes())
        };
        let files = batch
            .inputs
            .entries()
            .map(|entry| if let Entry::Source(source) = entry { file(source) } else { 0 });
        input.update(&files.fold(0, u64::wrapping_add).to_le_bytes());
        let reading = format!(
            "{:?}",
            (batch.options.overrides, batch.options.encoding, batch.selector.aliases.sorted())
        );
        Run { input: input.digest() as u32, reading: xxh3_64(reading.as_bytes()) as u32 }
    }
}

impl ShardState {
    pub fn new(
        batch: &Batch,
        by: Option<Key>,
        totals: Totals,
        tally: Tally,
        waiting: Waiting,
    ) -> ShardState {
        let (shard, filters) = (batch.shared.shard, Some(batch.shared.filters.description()));
        ShardState {
            version: VERSION,
            shard,
            by,
            filters,
            run: shard.map(|_| Run::of(batch)),
            totals,
            tally,
            waiting,
        }
    }

    pub fn merged(inputs: &Inputs) -> Result<ShardState> {
        let mut states = Vec::new();
        for entry in inputs.entries() {
            match entry {
                Entry::Source(source) => states.extend(
                    read(&source).with_context(|| format!("cannot merge {}", source.name()))?,
                ),
                Entry::Failed { path, cause } => bail!("cannot read {}: {cause}", path.display()),
                _ => {}
            }
        }
        let by = states.first().context("there are no summaries to merge")?.by;
        ensure!(
            states.iter().all(|state| state.by == by),
            "the summaries were not all made with the same --by"
        );

        let player = states[0].tally.player.clone();
        ensure!(
            states.iter().all(|state| state.tally.player == player),
            "the summaries were not all made with the same --for"
        );
        let filters: Vec<&Vec<String>> = states.iter().flat_map(|state| &state.filters).collect();
        let lacking = |flag: &&String| filters.iter().any(|others| !others.contains(flag));
        if let Some(flag) = filters.iter().copied().flatten().find(lacking) {
            bail!(
                "the summaries were not all made with the same filters: they differ in {}",
                flag.split(' ').next().unwrap_or(flag)
            );
        }
        check_runs(&states)?;
        let mut whole = ShardState { by, ..ShardState::default() };
        whole.tally.player = player;
        for state in states {
            whole.totals.merge(state.totals);
            whole.tally.merge(state.tally);
            whole.waiting.merge(state.waiting)?;
        }
        Ok(whole)
    }
}

/// Reads the states in a file, which may hold several summaries one after another.
fn read(source: &Source) -> Result<Vec<ShardState>> {
    let text = text_file::read_text(&source.path)?;
    for summary in serde_json::Deserializer::from_str(&text).into_iter::<Summary<Versioned>>() {
        let Versioned { version } =
            summary?.state.context("it was not made with --shard and --format json")?;
        ensure!(
            (1..=VERSION).contains(&version),
            "it has version {version}, and this sgfkit reads up to {VERSION}"
        );
    }
    let summaries = serde_json::Deserializer::from_str(&text).into_iter::<Summary<ShardState>>();
    Ok(summaries
        .filter_map(|summary| summary.map(|summary| summary.state).transpose())
        .collect::<Result<_, _>>()?)
}

#[derive(Deserialize)]
struct Summary<S> {
    state: Option<S>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Fails unless each input is there whole, read in one way, and only once.
fn check_runs(states: &[ShardState]) -> Result<()> {
    let mut inputs: BTreeMap<Option<u32>, Vec<&ShardState>> = BTreeMap::new();
    for state in states {
        inputs.entry(state.run.map(|run| run.input)).or_default().push(state);
    }
    for states in inputs.values() {
        ensure!(
            states.iter().all(|state| state.run == states[0].run),
            "the summaries were not all made with the same rules, komi, encoding and aliases"
        );
        let cause = if inputs.len() > 1 {
            "the summaries are of different inputs, and one is not whole"
        } else {
            "the summaries are not whole"
        };
        check_complete(states.iter().filter_map(|state| state.shard).collect()).context(cause)?;
        // Two pipes, or two sets of files with the same names and sizes, differ only in their games.
        let mut splits: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        let mut seen = HashSet::new();
        for (state, shard) in states.iter().filter_map(|state| Some((state, state.shard?))) {
            let is_new = seen.insert(xxh3_64(&serde_json::to_vec(state)?));
            ensure!(is_new || state.totals.games == 0, "shard {shard} is given twice");
            splits.entry(shard.of).or_default().push(&state.totals);
        }
        let sizes: HashSet<u64> =
            splits.values().map(|split| split.iter().map(|totals| totals.games).sum()).collect();
        ensure!(
            states[0].run.is_none() || sizes.len() == splits.len(),
            "one input is given twice, in different numbers of shards"
        );
    }
    Ok(())
}

/// Fails if a shard is missing. Several inputs may have been sharded, so each shard must come as
/// often as the others of its N.
fn check_complete(mut shards: Vec<Shard>) -> Result<()> {
    tiny_sort::stable::sort_by_key(&mut shards, |shard| (shard.of, shard.number));
    for split in shards.chunk_by(|a, b| a.of == b.of) {
        let runs: Vec<&[Shard]> = split.chunk_by(|a, b| a == b).collect();
        let of = split[0].of;
        if let Some(number) = (1..=of)
            .find(|&number| runs.get(number as usize - 1).is_none_or(|run| run[0].number != number))
        {
            bail!("shard {} is missing", Shard { number, of });
        }
        let fewest = runs.iter().map(|run| run.len()).min();
        if let Some(run) = runs.iter().find(|run| Some(run.len()) > fewest) {
            bail!("shard {} is given more often than the others", run[0]);
        }
    }
    Ok(())
}
