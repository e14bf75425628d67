//! `sgfkit validate`: every fault of every game.

use std::borrow::Cow;
use std::cmp::Reverse;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use sgfkit::{Code, Diagnostic, Point, Severity};

use super::batch::{self, Command, Item, Outcome, Output, Totals};
use super::console::Console;
use super::inputs::Inputs;
use super::options::Shared;
use super::report::{self, Align, Palette, Table};

/// With this many faults, the eye needs a count by code.
const MANY_FAULTS: u64 = 10;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit validate games/
  sgfkit validate --errors-only --format concise games/
  sgfkit validate --format jsonl games/ | jq -r 'select(.valid | not).path'")]
pub struct Arguments {
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Print only errors; warnings are still counted
    #[arg(long, conflicts_with = "strict")]
    errors_only: bool,

    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Each finding with its source, and the board for an illegal move
    Text,
    /// One line for each finding
    Concise,
    /// One JSON object for each game
    Jsonl,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut console = Console::new(&arguments.shared);
    let command = Validate { arguments, palette: console.palette };
    let totals = batch::run(
        &command,
        &arguments.shared,
        &Inputs::new(&arguments.shared)?,
        &mut console,
        |(), _| Ok(()),
    )?;
    console.conclude(&format!("{}{totals}", faults_by_code(&totals)));
    let fails_strictly = arguments.strict && !totals.faults.is_empty();
    Ok(totals.outcome().max(if fails_strictly { Outcome::Faults } else { Outcome::Clean }))
}

fn faults_by_code(totals: &Totals) -> String {
    let mut table = Table::new([Align::Right, Align::Left, Align::Left]);
    if totals.faults.values().sum::<u64>() >= MANY_FAULTS {
        let mut faults: Vec<_> = totals.faults.iter().collect();
        faults.sort_by_key(|&(&(severity, _), &count)| (severity, Reverse(count)));
        for ((severity, code), &count) in faults {
            table.row([report::number(count), severity.to_string(), code.to_string()]);
        }
    }
    table.render("  ")
}

struct Validate<'v> {
    arguments: &'v Arguments,
    palette: Palette,
}

impl Command for Validate<'_> {
    type Product = ();

    fn handle(&self, item: &Item, output: &mut Output<()>) {
        let is_shown = |diagnostic: &Diagnostic| {
            !self.arguments.errors_only || diagnostic.severity == Severity::Error
        };
        match self.arguments.format {
            Format::Text => report::write_full(&mut output.stdout, item, self.palette, is_shown),
            Format::Concise => report::write_concise(&mut output.stdout, item, is_shown),
            Format::Jsonl => output.print_json(&Row::of(item, self.arguments.strict, is_shown)),
        }
    }
}

#[derive(Serialize)]
struct Row<'r> {
    path: Cow<'r, str>,
    game: u64,
    valid: bool,
    moves: Option<u32>,
    diagnostics: Vec<Finding<'r>>,
}

#[derive(Serialize)]
struct Finding<'r> {
    code: Code,
    severity: Severity,
    message: &'r str,
    line: u64,
    column: u64,
    #[serde(rename = "move")]
    move_number: Option<u32>,
    point: Option<Point>,
    main_line: bool,
}

impl<'r> Row<'r> {
    fn of(item: &Item<'r>, is_strict: bool, is_shown: impl Fn(&Diagnostic) -> bool) -> Row<'r> {
        let all = &item.validation.diagnostics;
        let diagnostics =
            item.game.locate(all).filter(|(found, _)| is_shown(found)).map(|(found, location)| {
                Finding {
                    code: found.code,
                    severity: found.severity,
                    message: &found.message,
                    line: location.line,
                    column: location.column,
                    move_number: found.move_number,
                    point: found.point,
                    main_line: found.main_line,
                }
            });
        Row {
            path: item.source.name(),
            game: item.number,
            valid: if is_strict { all.is_empty() } else { item.validation.is_valid() },
            moves: item.validation.moves,
            diagnostics: diagnostics.collect(),
        }
    }
}
