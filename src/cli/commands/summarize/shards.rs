//! What the summary of a shard carries, and the merging of those into the summary of the whole.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::label::Key;
use super::tally::Tally;
use crate::cli::args::shard::Shard;
use crate::cli::args::text_file;
use crate::cli::input::{Entry, Inputs, Source};
use crate::cli::run::batch::Totals;

use crate::cli::args::options::Shared;

const VERSION: u32 = 1;

/// All that a summary is made from.
#[derive(Serialize, Deserialize)]
pub struct State {
    version: u32,
    pub shard: Option<Shard>,
    pub by: Option<Key>,
    /// The filters that the shard had. The first release did not store them.
    #[serde(default)]
    filters: Option<Vec<String>>,
    pub totals: Totals,
    pub tally: Tally,
}

impl State {
    pub fn new(shared: &Shared, by: Option<Key>, totals: Totals, tally: Tally) -> State {
        State {
            version: VERSION,
            shard: shared.shard,
            by,
            filters: Some(shared.filters.description()),
            totals,
            tally,
        }
    }

    pub fn merged(inputs: &Inputs) -> Result<State> {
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
        check_complete(states.iter().filter_map(|state| state.shard).collect())?;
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
        let mut whole = State {
            version: VERSION,
            shard: None,
            by,
            filters: None,
            totals: Totals::default(),
            tally: Tally::default(),
        };
        whole.tally.player = player;
        for state in states {
            whole.totals.merge(state.totals);
            whole.tally.merge(state.tally);
        }
        Ok(whole)
    }
}

/// A file may hold several summaries, one after another.
fn read(source: &Source) -> Result<Vec<State>> {
    let text = text_file::read_text(&source.path)?;
    let state_of = |summary: serde_json::Result<Value>| {
        let summary = summary?;
        let state =
            summary.get("state").context("it was not made with --shard and --format json")?;
        ensure!(
            state["version"] == VERSION,
            "it has version {}, and this sgfkit reads {VERSION}",
            state["version"]
        );
        Ok(State::deserialize(state)?)
    };
    serde_json::Deserializer::from_str(&text).into_iter().map(state_of).collect()
}

/// Several inputs may have been sharded, so each shard must come as often as the others of its N.
fn check_complete(mut shards: Vec<Shard>) -> Result<()> {
    shards.sort_by_key(|shard| (shard.of, shard.number));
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
