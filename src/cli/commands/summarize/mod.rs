//! `sgfkit summarize`: one report on the whole input, a table of groups, or a row for each game.

mod groups;
mod html;
mod key;
mod overview;
mod people;
mod personal;
mod shards;
mod standings;
mod tally;
mod text;

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::Serialize;

use crate::cli::args::options::Shared;
use crate::cli::columns::{Field, Needs};
use crate::cli::input::item::Item;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{self, Format, GameRows, Palette, RowArguments, SortedRow};
use crate::cli::run::batch::{Batch, EachGame, Limiting, Outcome, Totals};
use groups::Group;
use key::{FOLDER, Key};
use overview::Overview;
use people::Waiting;
use shards::ShardState;
use tally::{Breakdown, Tally};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit summarize games/
  sgfkit summarize --by player --top 20 games/
  sgfkit summarize --for 'Ada Lee' --by joseki --top 10 games/
  sgfkit summarize --games games/ -o games.csv
  sgfkit summarize games/ -o report.html
  sgfkit summarize --merge-shards shard-*.json")]
pub struct Arguments {
    /// Print a row for each game
    #[arg(long)]
    games: bool,

    /// Print a row for each value of one key or two, such as player, year,color or PC
    ///
    /// A key is any field of a game: player, year, month, event, rank, komi, size, ending, opening,
    /// joseki, folder and more, or an SGF property in capitals. With --for, also color and opponent.
    #[arg(long, value_name = "KEYS", value_delimiter = ',', conflicts_with = "games")]
    by: Vec<Field>,

    /// Print a league's standings, as a wall list
    #[arg(long, conflicts_with_all = ["games", "by", "for", "top", "shard", "merge_shards"])]
    standings: bool,
    /// Keep only the N players or groups with the most games [default: 10 players, 200 in HTML; all groups]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    top: Option<usize>,

    /// How to print; csv and tsv need --games, --by or --standings [default: text]
    #[arg(long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    printing: Printing,

    /// Each PATH is the output of `summarize --shard K/N --format json`; summarize the whole
    #[arg(long, conflicts_with_all = ["games", "by", "shard", "for"])]
    merge_shards: bool,
    #[command(flatten)]
    rows: RowArguments,

    #[command(flatten)]
    shared: Shared,
}

const FORMATS: &[Format] = &[Format::Html];

fn check_format(format: Format, by: Option<Key>) -> Result<()> {
    match (format, by) {
        (Format::Csv | Format::Tsv, None) => {
            bail!("the report is not a table; add --games or --by KEY, or use --format json")
        }
        (Format::Html, Some(_)) => bail!("the page has its own tables, and takes no --by"),
        _ => Ok(()),
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let (Arguments { rows, printing, .. }, filters) = (arguments, &arguments.shared.filters);
    ensure!(arguments.games || rows.fields.is_empty(), "--fields needs --games");
    let has_groups = !arguments.by.is_empty() || arguments.merge_shards;
    ensure!(arguments.games || has_groups || rows.sort.is_none(), "--sort needs --games or --by");
    for key in arguments.by.iter().filter(|key| key.needs() == Needs::ThePlayer) {
        key.check(filters.for_player.is_some())?;
    }
    let (format, has_rows) =
        (printing.format(arguments.format, FORMATS)?, arguments.games || arguments.standings);
    ensure!(
        !arguments.games || format != Format::Html,
        "that is a table, and no page; use --format text, json, jsonl, csv or tsv"
    );
    let mut batch = Batch::new(&arguments.shared)?;
    printing.begin(format, has_rows, &mut batch.console)?;
    let (totals, left_out) = if arguments.games {
        let listing = GameRows::new(rows, format, filters, batch.console.width())?;
        batch.limiting = listing.order.into();
        (print_rows(&listing, &batch)?, String::new())
    } else if arguments.standings {
        standings::print(&batch, format)?
    } else {
        if rows.sort.is_some() {
            batch.limiting = Limiting::Groups;
        }
        print_report(arguments, format, &batch)?
    };
    batch.console.close()?;
    batch.console.conclude(&format!("{totals}{left_out}"));
    if let Some(player) = &filters.for_player
        && totals.games == 0
        && totals.turned_away.keys().eq(["--for"])
    {
        batch.console.conclude(&report::complaint(format_args!(
            "no game has a player whose whole name is {player:?}; `sgfkit find --player` takes \
             part of a name"
        )));
    }
    Ok(totals.outcome())
}

fn print_rows(listing: &GameRows, batch: &Batch) -> Result<Totals> {
    let (console, mut held) = (&batch.console, Vec::new());
    console.print(listing.heading())?;
    let list = EachGame::<Vec<SortedRow>>(&|item, output| {
        output.product.push(listing.sortable(item, listing.row(item)));
    });
    let totals = batch.run(&list, |lines| console.print(listing.release(lines, &mut held)))?;
    console.print(listing.sorted(held))?;
    Ok(totals)
}

/// Prints the report. Returns the totals, and a line on the copies that have been left out.
fn print_report(arguments: &Arguments, format: Format, batch: &Batch) -> Result<(Totals, String)> {
    let mut filters = arguments.shared.filters.clone();
    if matches!(batch.limiting, Limiting::Groups) {
        filters.limit = None;
    }
    ensure!(
        arguments.shared.shard.is_none() || format != Format::Json || !filters.has_quota(),
        "each shard would take its own --limit or --sample, so they could not be merged; \
         choose the games first with `find -l`, and give each shard that list with --files-from"
    );
    let mut state = if arguments.merge_shards {
        ensure!(
            filters.is_empty(),
            "the filters belong with each --shard, not with --merge-shards"
        );
        ShardState::merged(&batch.inputs)?
    } else {
        let by = Key::of(&arguments.by)?;
        check_format(format, by)?;
        let has_openings = format == Format::Html || arguments.shared.shard.is_some();
        let (mut tally, mut waiting) = (Tally::default(), Waiting::default());
        let scope = Breakdown { by, has_openings };
        let counter = EachGame(&|item, output| count(scope, item, &mut output.product));
        let totals = batch.run(&counter, |(counted, more)| {
            tally.merge(counted);
            waiting.merge(more)
        })?;
        let name =
            arguments.shared.filters.for_player.as_deref().map(|name| name.trim_start_matches('='));
        tally.player =
            name.map(|name| batch.selector.aliases.preferred(name).unwrap_or(name).to_owned());
        ShardState::new(batch, by, totals, tally, waiting)
    };
    check_format(format, state.by)?;
    let mut tally = state.tally.clone();
    state.waiting.count_into(&mut tally)?;
    tally.join_spellings();
    batch.console.print(match state.by {
        Some(by) => render_groups(by, &state, &tally, format, arguments)?,
        None => render_report(&state, &tally, format, arguments.top, batch.console.palette),
    })?;
    Ok((state.totals, tally.left_out.text("the figures about players")))
}

/// The JSON of `--by`.
#[derive(Serialize)]
struct Grouped {
    files: u64,
    games: u64,
    by: Key,
    groups: Vec<Group>,
}

fn render_groups(
    by: Key,
    state: &ShardState,
    tally: &Tally,
    format: Format,
    arguments: &Arguments,
) -> Result<String> {
    let mut groups = tally.groups(by, arguments.top);
    if let Some(column) = &arguments.rows.sort {
        groups::sort(&mut groups, column, arguments.rows.reverse)?;
        groups.truncate(arguments.shared.filters.limit.map_or(usize::MAX, |limit| limit as usize));
    }
    Ok(match format {
        Format::Json => {
            let (files, games) = (state.totals.files, tally.games(&state.totals));
            json_with_state(&Grouped { files, games, by, groups }, state)
        }
        Format::Jsonl => groups.iter().map(report::json_line).collect(),
        _ => groups::table(by, &groups, format, tally.player.as_deref()),
    })
}

fn render_report(
    state: &ShardState,
    tally: &Tally,
    format: Format,
    top: Option<usize>,
    palette: Palette,
) -> String {
    let overview = |usual| Overview::of(tally, &state.totals, top.unwrap_or(usual));
    match format {
        Format::Html => html::page(&overview(200), tally, &state.totals),
        Format::Json => json_with_state(&overview(10), state),
        Format::Jsonl => report::json_line(&overview(10)),
        _ => text::report(&overview(10), palette),
    }
}

/// The JSON of a shard's summary, which also carries the state that merging needs.
fn json_with_state(summary: &impl Serialize, state: &ShardState) -> String {
    #[derive(Serialize)]
    struct Mergeable<'m, Summary> {
        #[serde(flatten)]
        summary: Summary,
        state: &'m ShardState,
    }
    if state.shard.is_some() {
        report::json_line(&Mergeable { summary, state })
    } else {
        report::pretty_json(summary)
    }
}

fn count(scope: Breakdown, item: &Item, (tally, waiting): &mut (Tally, Waiting)) {
    if item.game.is_readable() {
        waiting.add(scope, item, tally);
    } else if let Some(key) = scope.by.filter(|key| key.has(*FOLDER)) {
        // Input that is no game at all is still part of its folder's mess.
        tally.add_to_groups(key, &item.subject(item.game.info()));
    }
}
