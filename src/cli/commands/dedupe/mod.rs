//! `sgfkit dedupe`: groups the copies of each game, and picks the best of them.

mod copy;
mod spool;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report::{self, counted, printable};
use crate::cli::output::saving::{Loss, Place, Plan, name_after_source};
use crate::cli::run::batch::{Batch, Command, Outcome, Output};
use copy::{COMPARED, GameCopy};
use spool::{Packed, Spool};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit dedupe games/ downloads.zip
  sgfkit dedupe games/ -o unique/
  sgfkit dedupe --format jsonl games/ | jq -r '.games[1:][].path'")]
pub struct Arguments {
    /// How to print the groups
    #[arg(long, default_value = "text")]
    format: Format,

    /// Also write each game once under DIR, as SGF, taking its best copy
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Replace files that exist under DIR
    #[arg(long, requires = "output")]
    force: bool,

    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Each group, the best copy first, and what its copies disagree on
    Text,
    /// One JSON object for each group
    Jsonl,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    anyhow::ensure!(
        arguments.shared.shard.is_none(),
        "dedupe must see every game, so it takes no --shard"
    );
    let place = arguments.output.clone().map_or(Place::Stdout, Place::Directory);
    let plan = Plan { place, force: arguments.force, extensions: &["sgf"] };
    let batch = Batch::saving(&arguments.shared, plan)?;
    let mut saver = batch.saver()?;
    let console = &batch.console;

    let (mut copies, mut texts) = (Spool::new()?, Spool::new()?);
    let mut buckets = Vec::new();
    let totals = batch.run_with(
        &mut saver,
        &Dedupe { keeps_text: arguments.output.is_some() },
        |games, _| {
            games.iter().try_for_each(|game| {
                buckets.extend(game.bucket.map(|bucket| (bucket, copies.len())));
                game.text.iter().try_for_each(|text| texts.push(text))?;
                copies.push(&game.copy)
            })
        },
    )?;

    let groups = find_groups(buckets, &mut copies)?;
    let mut is_spare = vec![false; copies.len()];
    for group in &groups {
        group[1..].iter().for_each(|&index| is_spare[index] = true);
        let group =
            group.iter().map(|&index| copies.get(index)).collect::<Result<Vec<GameCopy>>>()?;
        console.print(match arguments.format {
            Format::Text => text(&group),
            Format::Jsonl => json_line(&group),
        })?;
    }
    for index in (0..texts.len()).filter(|&index| !is_spare[index]) {
        let (origin, name, sgf): Text = texts.get(index)?;
        saver.save_as(name.as_ref(), sgf.as_bytes(), &origin);
    }
    let totals = totals.with_saved(saver);
    let written = &totals.written;
    let spare = groups.iter().map(|group| group.len() as u64 - 1).sum();
    let unique = counted(copies.len() as u64 - spare, "unique game");
    let groups = counted(groups.len() as u64, "group");
    console.conclude(&format!(
        "{totals}{unique}; {} in {groups}\n{written}",
        counted(spare, "duplicate")
    ));
    Ok(totals.outcome())
}

/// The places of the games of each group, the best first. Groups are in the order of the input.
fn find_groups(mut buckets: Vec<(u64, usize)>, spool: &mut Spool) -> Result<Vec<Vec<usize>>> {
    buckets.sort_unstable();
    let mut groups = Vec::new();
    for bucket in buckets.chunk_by(|a, b| a.0 == b.0).filter(|bucket| bucket.len() > 1) {
        let copies =
            bucket.iter().map(|&(_, index)| spool.get(index)).collect::<Result<Vec<GameCopy>>>()?;
        for mut group in copy::groups(&copies) {
            group.sort_by_cached_key(|&place| (copies[place].rank(), place));
            groups.push(group.into_iter().map(|place| bucket[place].1).collect::<Vec<_>>());
        }
    }
    groups.sort_by_cached_key(|group| group.iter().copied().min());
    Ok(groups)
}

/// Where a game is from, the name to save it under, and its SGF.
type Text = (String, OsString, String);

struct Seen {
    copy: Packed,
    bucket: Option<u64>,
    text: Option<Packed>,
}

struct Dedupe {
    keeps_text: bool,
}

impl Command for Dedupe {
    type Product = Vec<Seen>;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Seen>>) {
        if self.keeps_text {
            Loss::of_rewriting(item, &mut output.stderr);
        } else {
            output.tell_errors(item);
        }
        if !item.game.is_readable() {
            return;
        }
        let (copy, bucket) = GameCopy::of(item);
        let text = self.keeps_text.then(|| -> Text {
            let name = name_after_source(item).into_os_string();
            (copy.path.clone(), name, item.game.to_sgf().unwrap_or_default())
        });
        output.product.push(Seen {
            copy: Packed::of(&copy),
            bucket,
            text: text.as_ref().map(Packed::of),
        });
    }
}

/// For each field that the copies give differently, the value in each copy.
fn disagreements(group: &[GameCopy]) -> BTreeMap<&'static str, Vec<Option<&str>>> {
    let values =
        |index: usize| group.iter().map(|copy| copy.fields[index].as_deref()).collect::<Vec<_>>();
    let differ =
        |values: &[Option<&str>]| values.iter().flatten().min() != values.iter().flatten().max();
    COMPARED.into_iter().zip((0..).map(values)).filter(|(_, values)| differ(values)).collect()
}

fn text(group: &[GameCopy]) -> String {
    let mut lines = Vec::new();
    for (place, copy) in group.iter().enumerate() {
        let role = if place == 0 { "best" } else { "copy" };
        let faults = if copy.is_valid { "" } else { ", with errors" };
        let moves = counted(copy.moves.unwrap_or(0).into(), "move");
        lines.push(format!(
            "{role}  {} ({moves}{faults})",
            report::game_name(&copy.path, copy.game)
        ));
    }
    for (field, values) in disagreements(group) {
        let values: Vec<&str> = values.into_iter().map(|value| value.unwrap_or("-")).collect();
        lines.push(format!("      {}: {}", field.replace('_', " "), values.join(" | ")));
    }
    lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>() + "\n"
}

fn json_line(group: &[GameCopy]) -> String {
    let game = |copy: &GameCopy| json!({"path": copy.path, "game": copy.game, "moves": copy.moves, "valid": copy.is_valid});
    let games: Vec<_> = group.iter().map(game).collect();
    report::json_line(&json!({"games": games, "disagreements": disagreements(group)}))
}
