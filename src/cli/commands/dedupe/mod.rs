//! `sgfkit dedupe`: groups the copies of each game, and picks the best of them.

mod copy;
mod groups;
mod spool;
mod suggestions;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;
use sgfkit::ReadOptions;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report::{self, counted, printable};
use crate::cli::output::saving::{Loss, Place, Plan, name_after_source};
use crate::cli::paths::normalized;
use crate::cli::run::batch::{Batch, Command, Outcome, Output};
use copy::{GameCopy, disagreements, pooled};
use spool::{Packed, Spool};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit dedupe games/ downloads.zip
  sgfkit dedupe --near --merge-info --prefer checked/ checked/ games/ -o unique/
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
    /// Also group copies that differ in a few moves, or in their order
    #[arg(long)]
    near: bool,
    /// Fill in what the best copy's game information lacks from the others
    #[arg(long)]
    merge_info: bool,
    /// Of equally complete copies, take one from this file or directory; the first that is given wins
    #[arg(long, value_name = "PATH")]
    prefer: Vec<PathBuf>,
    /// Print only the names that copies give to one player, as a file for --aliases
    #[arg(long, conflicts_with = "format")]
    suggest_aliases: bool,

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
    let plan = Plan { place, force: arguments.force, extensions: &["sgf"], ..Plan::STDOUT };
    if let Some(path) = arguments.prefer.iter().find(|path| !path.exists()) {
        anyhow::bail!("--prefer {}: there is no such file or directory", path.display());
    }
    let batch = Batch::saving(&arguments.shared, plan)?;
    let mut saver = batch.saver()?;
    let console = &batch.console;

    let (mut copies, mut texts) = (Spool::new()?, Spool::new()?);
    let (mut buckets, mut near_keys) = (Vec::new(), Vec::new());
    let command = Dedupe {
        arguments,
        preferred: arguments.prefer.iter().map(|path| normalized(path)).collect(),
    };
    let totals = batch.run_with(&mut saver, &command, |games, _| {
        for game in games {
            buckets.extend(game.bucket.map(|bucket| (bucket, copies.len())));
            near_keys.extend(game.near_keys.into_iter().map(|key| (key, copies.len())));
            game.text.iter().try_for_each(|text| texts.push(text))?;
            copies.push(&game.copy)?;
        }
        Ok(())
    })?;
    let groups = groups::find(buckets, near_keys, &mut copies)?;
    let mut is_spare = vec![false; copies.len()];
    let (mut evidence, mut with_news) = (suggestions::Evidence::default(), HashMap::new());
    for places in &groups {
        places[1..].iter().for_each(|&index| is_spare[index] = true);
        let group = groups::read(&mut copies, places)?;
        if !pooled(&group).is_empty() {
            with_news.insert(places[0], places);
        }
        match arguments.format {
            _ if arguments.suggest_aliases => evidence.add(&group),
            Format::Text => console.print(text(&group))?,
            Format::Jsonl => console.print(json_line(&group))?,
        }
    }
    console.print(evidence.to_aliases())?;
    for index in (0..texts.len()).filter(|&index| !is_spare[index]) {
        let (origin, name, mut sgf): Text = texts.get(index)?;
        if let Some(places) = with_news.get(&index) {
            sgf = with_information(&sgf, &groups::read(&mut copies, places)?, &batch.options)?;
        }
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

/// The SGF of the best copy of a `group`, with what the others add.
fn with_information(sgf: &str, group: &[GameCopy], options: &ReadOptions) -> Result<String> {
    let news: Vec<_> = pooled(group).into_iter().map(|(name, text)| (name, Some(text))).collect();
    Ok(sgfkit::read(sgf.as_bytes(), options)[0].revised(&news, options)?.text)
}

/// Where a game is from, the name to save it under, and its SGF.
type Text = (String, OsString, String);

struct Seen {
    copy: Packed,
    bucket: Option<u64>,
    near_keys: Vec<u64>,
    text: Option<Packed>,
}

struct Dedupe<'d> {
    arguments: &'d Arguments,
    preferred: Vec<PathBuf>,
}

impl Command for Dedupe<'_> {
    type Product = Vec<Seen>;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Seen>>) {
        let keeps_text = self.arguments.output.is_some();
        if keeps_text {
            Loss::of_rewriting(item, &mut output.stderr);
        } else {
            output.tell_errors(item);
        }
        if !item.game.is_readable() {
            return;
        }
        let preference =
            self.preferred.iter().position(|path| normalized(&item.source.path).starts_with(path));
        let copy = GameCopy::of(item, preference.unwrap_or(usize::MAX), self.arguments.merge_info);
        let bucket = copy.fingerprint.as_ref().map(|fingerprint| fingerprint.bucket());
        let near_keys = copy
            .fingerprint
            .iter()
            .filter(|_| self.arguments.near)
            .flat_map(|fingerprint| fingerprint.near_keys())
            .collect();
        let text = keeps_text.then(|| -> Text {
            let name = name_after_source(item).into_os_string();
            (
                copy.path.clone(),
                name,
                item.game.document().map(|document| document.to_sgf()).unwrap_or_default(),
            )
        });
        output.product.push(Seen {
            copy: Packed::of(&copy),
            bucket,
            near_keys,
            text: text.as_ref().map(Packed::of),
        });
    }
}

fn text(group: &[GameCopy]) -> String {
    let mut lines = Vec::new();
    for (place, copy) in group.iter().enumerate() {
        let role = if place == 0 { "best" } else { "copy" };
        let faults = if copy.is_valid { "" } else { ", with errors" };
        let moves = counted(copy.moves.unwrap_or(0).into(), "move");
        lines.push(format!(
            "{role}  {} ({moves}{faults})",
            report::game_name(&copy.path, copy.game, copy.variation)
        ));
    }
    for (field, values) in disagreements(group) {
        let values: Vec<&str> = values.into_iter().map(|value| value.unwrap_or("-")).collect();
        lines.push(format!("      {}: {}", field.replace('_', " "), values.join(" | ")));
    }
    lines.extend(
        pooled(group).into_iter().map(|(name, text)| format!("      added {name}: {text}")),
    );
    lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>() + "\n"
}

fn json_line(group: &[GameCopy]) -> String {
    let game = |copy: &GameCopy| {
        let mut row = json!({"path": copy.path, "game": copy.game, "moves": copy.moves, "valid": copy.is_valid});
        if let Some(variation) = copy.variation {
            row["variation"] = variation.into();
        }
        row
    };
    let games: Vec<_> = group.iter().map(game).collect();
    report::json_line(
        &json!({"games": games, "disagreements": disagreements(group), "added": pooled(group)}),
    )
}
