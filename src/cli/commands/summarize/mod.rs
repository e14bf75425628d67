//! `sgfkit summarize`: one report on the whole input, a table of groups, or a row for each game.

mod groups;
mod html;
mod label;
mod overview;
mod people;
mod shards;
mod standings;
mod tally;
mod text;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report::{self, Layout, Line, Listing, Palette, RowArguments, sheet};
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Totals};
use label::Key;
use overview::Overview;
use people::Waiting;
use shards::State;
use tally::{Scope, Tally};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit summarize games/
  sgfkit summarize --by player --top 20 games/
  sgfkit summarize --for 'Ada Lee' --by opponent games/
  sgfkit summarize --games --format csv games/ > games.csv
  sgfkit summarize --format html games/ > report.html
  sgfkit summarize --merge-shards shard-*.json")]
pub struct Arguments {
    /// Print a row for each game
    #[arg(long)]
    games: bool,

    /// Print a row for each value of KEY, such as player, year or PC
    ///
    /// The keys are player, year, decade, event, rank, komi, handicap, rules, size, opening, and
    /// any SGF property in capitals. With --for, they are also color and opponent.
    #[arg(long, value_name = "KEY", conflicts_with = "games")]
    by: Option<Key>,

    /// Take only this player's games, and count wins and losses from that side
    #[arg(id = "for", long, value_name = "PLAYER")]
    player: Option<String>,
    /// Print a league's standings, with a crosstable
    #[arg(long, conflicts_with_all = ["games", "by", "for", "top", "shard", "merge_shards"])]
    standings: bool,
    /// Keep only the N players or groups with the most games [default: 10 players, 200 in HTML; all groups]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    top: Option<usize>,

    /// How to print; csv and tsv need --games or --by
    #[arg(long, default_value = "text")]
    format: Format,

    /// Each PATH is the output of `summarize --shard K/N --format json`; summarize the whole
    #[arg(long, conflicts_with_all = ["games", "by", "shard", "for"])]
    merge_shards: bool,
    #[command(flatten)]
    rows: RowArguments,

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
    let Arguments { rows, format, .. } = arguments;
    ensure!(
        arguments.games || rows.fields.is_empty() && rows.sort.is_none(),
        "--fields and --sort need --games"
    );
    ensure!(
        arguments.player.is_some() || !arguments.by.is_some_and(Key::needs_player),
        "--by color and --by opponent need --for PLAYER"
    );
    let listing = Listing::new(rows, format.layout().unwrap_or(Layout::Text))?;
    let mut batch = Batch::new(&arguments.shared)?;
    batch.selector.player = arguments.player.clone();
    let (totals, left_out) = match format.layout() {
        None if arguments.games || arguments.standings => {
            bail!("that prints a row at a time; use --format text, jsonl, csv or tsv")
        }
        _ if arguments.games => (print_rows(&listing, &batch)?, String::new()),
        Some(layout) if arguments.standings => {
            batch.console.print(sheet::start(rows.bom))?;
            standings::print(&batch, layout)?
        }
        _ => print_report(arguments, &batch)?,
    };
    batch.console.conclude(&format!("{totals}{left_out}"));
    if let Some(player) = arguments.player.as_ref().filter(|_| totals.games == 0) {
        batch.console.conclude(&report::complaint(format_args!("no game has a player whose whole name is {player:?}; `sgfkit find --player` takes part of a name")));
    }
    Ok(totals.outcome())
}

fn print_rows(listing: &Listing, batch: &Batch) -> Result<Totals> {
    let (console, mut held) = (&batch.console, Vec::new());
    console.print(listing.heading(batch.selector.query.is_some()))?;
    let totals =
        batch.run(&ListGames(listing), |lines| console.print(listing.release(lines, &mut held)))?;
    console.print(listing.sorted(held))?;
    Ok(totals)
}

/// Also gives a line on the copies that have been left out.
fn print_report(arguments: &Arguments, batch: &Batch) -> Result<(Totals, String)> {
    let mut state = if arguments.merge_shards {
        ensure!(
            arguments.shared.filters.is_empty(),
            "the filters belong with each --shard, not with --merge-shards"
        );
        State::merged(&batch.inputs)?
    } else {
        arguments.format.check(arguments.by)?;
        let has_openings = arguments.format == Format::Html || arguments.shared.shard.is_some();
        let (mut tally, mut waiting) = (Tally::default(), Waiting::default());
        let totals =
            batch.run(&Count(Scope { by: arguments.by, has_openings }), |(counted, more)| {
                tally.merge(counted);
                waiting.merge(more);
                Ok(())
            })?;
        let name = arguments.player.as_deref().map(|name| name.trim_start_matches('='));
        tally.player =
            name.map(|name| batch.selector.aliases.preferred(name).unwrap_or(name).to_owned());
        State::new(batch, arguments.by, totals, tally, waiting)
    };
    arguments.format.check(state.by)?;
    let mut tally = state.tally.clone();
    state.waiting.count_into(&mut tally)?;
    batch.console.print(
        sheet::start(arguments.rows.bom)
            + &render(&state, &tally, arguments, batch.console.palette),
    )?;
    Ok((state.totals, people::left_out(tally.left_out, "the figures about players")))
}

fn render(state: &State, tally: &Tally, arguments: &Arguments, palette: Palette) -> String {
    let totals = &state.totals;
    let overview = |top| Overview::of(tally, totals, arguments.top.unwrap_or(top));
    match (state.by, arguments.format, arguments.format.layout()) {
        (Some(key), _, Some(layout)) => {
            groups::render(key, &tally.groups(key, arguments.top), layout)
        }
        (Some(by), _, None) => {
            let groups = tally.groups(by, arguments.top);
            json_with_state(
                &groups::Report { files: totals.files, games: tally.games(totals), by, groups },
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
    type Product = (Tally, Waiting);

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        output.tell_errors(item);
        if item.game.is_readable() {
            let (tally, waiting) = &mut output.product;
            waiting.add(self.0, item, tally);
        }
    }
}

struct ListGames<'l>(&'l Listing<'l>);

impl Command for ListGames<'_> {
    type Product = Vec<Line>;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Line>>) {
        output.tell_errors(item);
        output.product.push(self.0.line(item, self.0.row(item)));
    }
}
