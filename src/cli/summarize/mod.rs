//! `sgfkit summarize`: one report on the whole input, a table of groups, or a row for each game.

mod groups;
mod overview;
mod rows;
mod sheet;
mod tally;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::batch::{self, Command, Item, Outcome, Output, Totals};
use super::console::Console;
use super::inputs::Inputs;
use super::options::Shared;
use groups::{Groups, Key};
use rows::Row;
use tally::Tally;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit summarize games/
  sgfkit summarize --by player --top 20 games/
  sgfkit summarize --games --format csv games/ > games.csv")]
pub struct Arguments {
    /// Print a row for each game
    #[arg(long)]
    games: bool,

    /// Print a row for each player, year, event, and so on
    #[arg(long, value_name = "KEY", conflicts_with = "games")]
    by: Option<Key>,

    /// Keep only the N players or groups with the most games [default: 10 players; all groups]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    top: Option<usize>,

    /// How to print; csv and tsv need --games or --by
    #[arg(long, default_value = "text")]
    format: Format,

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
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut console = Console::new(&arguments.shared);
    let inputs = Inputs::new(&arguments.shared)?;
    let totals = match arguments.by {
        Some(key) => print_groups(key, arguments, &inputs, &mut console)?,
        None if arguments.games => print_rows(arguments, &inputs, &mut console)?,
        None => print_overview(arguments, &inputs, &mut console)?,
    };
    console.conclude(&totals.to_string());
    Ok(totals.outcome())
}

fn print_overview(arguments: &Arguments, inputs: &Inputs, console: &mut Console) -> Result<Totals> {
    if matches!(arguments.format, Format::Csv | Format::Tsv) {
        bail!("the report is not a table; add --games or --by KEY, or use --format json");
    }
    let mut tally = Tally::default();
    let totals = batch::run(&CountAll, &arguments.shared, inputs, console, |part, _| {
        tally.merge(part);
        Ok(())
    })?;
    let overview = overview::Overview::of(&tally, &totals, arguments.top.unwrap_or(10));
    console.print(&overview.render(arguments.format, console.palette))?;
    Ok(totals)
}

fn print_groups(
    key: Key,
    arguments: &Arguments,
    inputs: &Inputs,
    console: &mut Console,
) -> Result<Totals> {
    let mut groups = Groups::default();
    let totals = batch::run(&CountBy(key), &arguments.shared, inputs, console, |part, _| {
        groups.merge(part);
        Ok(())
    })?;
    console.print(&groups.render(key, arguments.top, arguments.format, &totals))?;
    Ok(totals)
}

fn print_rows(arguments: &Arguments, inputs: &Inputs, console: &mut Console) -> Result<Totals> {
    if arguments.format == Format::Json {
        bail!("--games prints a row at a time; use --format jsonl");
    }
    console.print(&Row::heading(arguments.format))?;
    batch::run(&ListGames(arguments.format), &arguments.shared, inputs, console, |(), _| Ok(()))
}

struct CountAll;

impl Command for CountAll {
    type Product = Tally;

    fn handle(&self, item: &Item, output: &mut Output<Tally>) {
        output.tell_errors(item);
        if item.game.is_readable() {
            output.product.add(&item.game.info(), item.validation);
        }
    }
}

struct CountBy(Key);

impl Command for CountBy {
    type Product = Groups;

    fn handle(&self, item: &Item, output: &mut Output<Groups>) {
        output.tell_errors(item);
        if item.game.is_readable() {
            output.product.add(self.0, &item.game.info(), item.validation);
        }
    }
}

struct ListGames(Format);

impl Command for ListGames {
    type Product = ();

    fn handle(&self, item: &Item, output: &mut Output<()>) {
        output.tell_errors(item);
        Row::of(item).write(self.0, &mut output.stdout);
    }
}
