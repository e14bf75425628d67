//! `sgfkit summarize`: one report on the whole input, a table of groups, or a row for each game.

mod groups;
mod html;
mod label;
mod overview;
mod shards;
mod tally;
mod text;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report::{self, Layout, Palette, Row};
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Totals};
use label::Key;
use overview::Overview;
use shards::State;
use tally::{Scope, Tally};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit summarize games/
  sgfkit summarize --by player --top 20 games/
  sgfkit summarize --games --format csv games/ > games.csv
  sgfkit summarize --format html games/ > report.html
  sgfkit summarize --merge-shards shard-*.json")]
pub struct Arguments {
    /// Print a row for each game
    #[arg(long)]
    games: bool,

    /// Print a row for each player, year, event, and so on
    #[arg(long, value_name = "KEY", conflicts_with = "games")]
    by: Option<Key>,

    /// Keep only the N players or groups with the most games [default: 10 players, 200 in HTML; all groups]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    top: Option<usize>,

    /// How to print; csv and tsv need --games or --by
    #[arg(long, default_value = "text")]
    format: Format,

    /// Each PATH is the output of `summarize --shard K/N --format json`; summarize the whole
    #[arg(long, conflicts_with_all = ["games", "by", "shard"])]
    merge_shards: bool,

    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Tsv,
    /// One self-contained page
    Html,
}

impl Format {
    /// `None` if it does not print a row at a time.
    fn layout(self) -> Option<Layout> {
        match self {
            Format::Text => Some(Layout::Text),
            Format::Jsonl => Some(Layout::Jsonl),
            Format::Csv => Some(Layout::Csv),
            Format::Tsv => Some(Layout::Tsv),
            Format::Json | Format::Html => None,
        }
    }

    fn check(self, by: Option<Key>) -> Result<()> {
        match (self, by) {
            (Format::Csv | Format::Tsv, None) => {
                bail!("the report is not a table; add --games or --by KEY, or use --format json")
            }
            (Format::Html, Some(_)) => bail!("the page has its own tables, and takes no --by"),
            _ => Ok(()),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let batch = Batch::new(&arguments.shared)?;
    let totals = if arguments.games {
        print_rows(arguments.format, &batch)?
    } else {
        print_report(arguments, &batch)?
    };
    batch.console.conclude(&totals.to_string());
    Ok(totals.outcome())
}

fn print_rows(format: Format, batch: &Batch) -> Result<Totals> {
    let Some(layout) = format.layout() else {
        bail!("--games prints a row at a time; use --format text, jsonl, csv or tsv")
    };
    batch.console.print(Row::heading(layout, false))?;
    batch.run(&ListGames(layout), |()| Ok(()))
}

fn print_report(arguments: &Arguments, batch: &Batch) -> Result<Totals> {
    let state = if arguments.merge_shards {
        ensure!(
            arguments.shared.filters.is_empty(),
            "the filters belong with each --shard, not with --merge-shards"
        );
        State::merged(&batch.inputs)?
    } else {
        arguments.format.check(arguments.by)?;
        let has_openings = arguments.format == Format::Html || arguments.shared.shard.is_some();
        let mut tally = Tally::default();
        let totals = batch.run(&Count(Scope { by: arguments.by, has_openings }), |part| {
            tally.merge(part);
            Ok(())
        })?;
        State::new(arguments.shared.shard, arguments.by, totals, tally)
    };
    arguments.format.check(state.by)?;
    batch.console.print(render(&state, arguments, batch.console.palette))?;
    Ok(state.totals)
}

fn render(state: &State, arguments: &Arguments, palette: Palette) -> String {
    let State { totals, tally, .. } = state;
    let overview = |top| Overview::of(tally, totals, arguments.top.unwrap_or(top));
    match (state.by, arguments.format, arguments.format.layout()) {
        (Some(key), _, Some(layout)) => {
            groups::render(key, &tally.groups(key, arguments.top), layout)
        }
        (Some(by), _, None) => {
            let groups = tally.groups(by, arguments.top);
            json_with_state(
                &groups::Report { files: totals.files, games: totals.games, by, groups },
                state,
            )
        }
        (None, Format::Html, _) => html::page(&overview(200), tally, totals),
        (None, Format::Json, _) => json_with_state(&overview(10), state),
        (None, Format::Jsonl, _) => report::json_line(&overview(10)),
        (None, ..) => text::report(&overview(10), palette),
    }
}

/// The summary of a shard also carries all that merging needs.
fn json_with_state(summary: &impl Serialize, state: &State) -> String {
    #[derive(Serialize)]
    struct Mergeable<'m, Summary> {
        #[serde(flatten)]
        summary: Summary,
        state: &'m State,
    }
    if state.shard.is_some() {
        report::json_line(&Mergeable { summary, state })
    } else {
        report::pretty_json(summary)
    }
}

struct Count(Scope);

impl Command for Count {
    type Product = Tally;

    fn handle(&self, item: &Item, output: &mut Output<Tally>) {
        output.tell_errors(item);
        if item.game.is_readable() {
            output.product.add(self.0, item.game, item.validation);
        }
    }
}

struct ListGames(Layout);

impl Command for ListGames {
    type Product = ();

    fn handle(&self, item: &Item, output: &mut Output<()>) {
        output.tell_errors(item);
        Row::of(item).write(self.0, &mut output.stdout);
    }
}
