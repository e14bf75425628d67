//! `sgfkit score`: counts each game, and holds the count against the record.

mod engine;
mod page;
mod row;
mod text;
mod verdict;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use sgfkit::Game;
use sgfkit::record::Info;
use sgfkit::score::{DeadStones, Score, ScoreOptions, Status};

use crate::cli::input::item::Item;
use crate::cli::run::batch::{Batch, Command, Outcome, Output};

use crate::cli::args::options::Shared;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{Format, Palette};
use crate::cli::output::saving::{Content, Destination, Plan};
use engine::Engines;
use verdict::{Finding, Verdicts};

#[derive(Args)]
#[command(mut_arg("output", |flag| flag.value_name("PATH").help("Print into this file, whose extension gives the format; with --write, the directory for the records")), after_help = "Examples:
  sgfkit score --explain game.sgf
  sgfkit score --check tournament/
  sgfkit score --check tournament/ -o disputes.html
  sgfkit score --rules chinese --komi 7.5 --dead-stones D4,Q16 game.sgf")]
pub struct Arguments {
    /// How to print the counts; text has each side's sum for a file that is named [default: text]
    #[arg(long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,

    /// Also show the board, with dead stones, territory and added moves
    #[arg(long)]
    explain: bool,

    /// Start CSV or TSV with a byte order mark, which Excel needs
    #[arg(long)]
    bom: bool,
    /// List only the games whose result is disputed, and fail if there are any
    #[arg(long)]
    check: bool,

    /// Also count games won by resignation, on time or by forfeit, and void ones
    #[arg(long)]
    all: bool,

    /// Where the dead stones come from [default: marks if they cover the board, else auto]
    #[arg(long, value_name = "SOURCE", help_heading = "Counting")]
    dead: Option<Dead>,

    /// The dead stones, such as D4,pd; one stone names its chain
    #[arg(
        long,
        value_name = "POINTS",
        value_delimiter = ',',
        conflicts_with = "dead",
        help_heading = "Counting"
    )]
    dead_stones: Vec<String>,

    /// Count the position as it stands, without filling the dame
    #[arg(long, help_heading = "Counting")]
    as_is: bool,

    /// Whether a false eye that must be filled is territory [default: skip, but count for OGS]
    #[arg(long, value_name = "HOW", help_heading = "Counting")]
    false_eyes: Option<FalseEyes>,

    #[command(flatten, next_help_heading = "Second opinion")]
    engine: engine::Arguments,

    /// Store each count as TB and TW, and as RE where there is none
    ///
    /// The SGF is printed, unless -o or --in-place is given.
    #[arg(long, help_heading = "Writing")]
    write: bool,
    /// Also store the komi that the result implies, if KM is absent or doubtful
    #[arg(long, requires = "write", help_heading = "Writing")]
    write_komi: bool,

    #[command(flatten, next_help_heading = "Writing")]
    destination: Destination,

    #[command(flatten, next_help_heading = None)]
    shared: Shared,
}

const FORMATS: &[Format] = &[Format::Concise, Format::Html];

#[derive(Clone, Copy, ValueEnum)]
enum Dead {
    /// The record's TB and TW
    Marks,
    /// Found from the position
    Auto,
    /// Every stone lives
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FalseEyes {
    Count,
    Skip,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let destination = &arguments.destination;
    anyhow::ensure!(arguments.write || !destination.in_place, "--in-place needs --write");
    let (plan, output) = if arguments.write {
        (destination.plan(&["sgf", "sgfs"]), None)
    } else {
        (Plan::STDOUT, destination.output.clone())
    };
    let mut batch = Batch::saving(&arguments.shared, plan)?;
    let overrides = batch.options.overrides;
    anyhow::ensure!(
        !arguments.write
            || (overrides.komi, overrides.rules, overrides.scoring) == (None, None, None),
        "--write would store a count that the record's own komi and rules contradict; correct KM and RU first"
    );

    let printing = Printing { output, force: destination.force, bom: arguments.bom };
    // Standard output may take the records themselves.
    let has_report = !arguments.write || destination.is_files();
    let format = has_report.then(|| printing.format(arguments.format, FORMATS)).transpose()?;
    let engines = Engines::start(&arguments.engine)?;
    if let Some(format) = format {
        printing.begin(format, true, &mut batch.console)?;
        batch.console.print(if format == Format::Html {
            page::start()
        } else {
            format.heading(&row::COLUMNS)
        })?;
    }
    let console = &batch.console;
    let command = Scorer { arguments, format, engines, palette: console.palette };
    let mut verdicts = Verdicts::default();
    let totals = batch.run(&command, |more| {
        verdicts.merge(more);
        Ok(())
    })?;
    if format == Some(Format::Html) {
        console.print(page::end(&verdicts.to_string()))?;
    }
    if arguments.write {
        console.tell(&totals.unsure_text());
    }
    console.close()?;
    let verdict_line =
        if totals.games > 1 || arguments.check { verdicts.to_string() } else { String::new() };
    console.conclude(&format!("{}{verdict_line}{}", totals.unless_lone(), totals.written));
    Ok(totals.outcome().max(verdicts.outcome(arguments.check)))
}

struct Scorer<'s> {
    arguments: &'s Arguments,
    /// `None` if the counts are not printed.
    format: Option<Format>,
    engines: Option<Engines>,
    palette: Palette,
}

impl Scorer<'_> {
    fn score(&self, game: &Game, info: &Info) -> Result<Score> {
        let arguments = self.arguments;
        let mut options = ScoreOptions::default();
        (options.all, options.as_is) = (arguments.all, arguments.as_is);
        options.count_false_eyes = arguments.false_eyes.map(|how| how == FalseEyes::Count);
        options.dead = match (arguments.dead, info.size) {
            (Some(Dead::Marks), _) => DeadStones::Marks,
            (Some(Dead::Auto), _) => DeadStones::Auto,
            (Some(Dead::None), _) => DeadStones::None,
            (None, Some(size)) if !arguments.dead_stones.is_empty() => {
                let point = |name: &String| {
                    size.point_named(name.trim())
                        .with_context(|| format!("{name} is no point on a {size} board"))
                };
                DeadStones::Given(arguments.dead_stones.iter().map(point).collect::<Result<_>>()?)
            }
            (None, _) => DeadStones::MarksOrAuto,
        };
        Ok(game.score(&options)?)
    }

    fn examine(&self, item: &Item) -> Finding {
        let info = item.info().into_owned();
        let (status, count, trouble) = match self.score(item.game, &info) {
            Ok(score) => (score.status, score.count, None),
            Err(error) => (Status::Invalid, None, Some(error.to_string())),
        };
        let mut finding = Finding { info, status, count, opinion: None, trouble };
        let is_disputed = finding.is_disputed();
        if let Some((engines, count)) = self.engines.as_ref().zip(finding.count.as_mut())
            && (status == Status::Counted || is_disputed)
        {
            match engines.ask(item.game, count, is_disputed).transpose() {
                Ok(opinion) => finding.opinion = opinion,
                Err(error) => finding.trouble = Some(format!("no second opinion: {error:#}")),
            }
        }
        finding
    }

    /// The record with its count in it.
    fn counted_sgf(&self, item: &Item, finding: &Finding) -> Option<String> {
        let mut document = item.game.document()?;
        if let Some(count) = finding.final_count() {
            document.store_count(count);
        }
        if let Some(komi) = finding.implied_komi()
            && self.arguments.write_komi
        {
            document.set_komi(komi);
        }
        Some(document.to_sgf())
    }
}

impl Command for Scorer<'_> {
    type Product = Verdicts;
    const FILES_PER_JOB: usize = 8;

    fn handle(&self, item: &Item, output: &mut Output<Verdicts>) {
        let arguments = self.arguments;
        let finding = self.examine(item);
        output.product.count(&finding);
        if let Some(trouble) = &finding.trouble {
            output.remark(item, trouble);
        }
        if arguments.write {
            let content =
                Content::rewritten(item, self.counted_sgf(item, &finding), &mut output.stderr);
            output.save(item.source, content);
        } else {
            output.tell_errors(item);
        }
        let Some(format) = self.format else { return };
        let is_by_itself = !item.source.is_one_of_many() && item.is_alone && !arguments.check;
        match format {
            Format::Json | Format::Jsonl => output.print_json(&row::Row::of(item, &finding)),
            _ if arguments.check && !finding.is_disputed() => {}
            Format::Csv | Format::Tsv => {
                output.stdout += &format.row(&row::COLUMNS, &row::cells(item, &finding))
            }
            Format::Html => {
                output.stdout += &page::section(item, &finding, arguments.explain || is_by_itself)
            }
            _ if arguments.explain => {
                output.stdout += &text::explained(item, &finding, self.palette)
            }
            Format::Text if is_by_itself => {
                output.stdout += &text::with_sums(item, &finding, self.palette)
            }
            _ => output.stdout += &text::headline(item, &finding, self.palette),
        }
    }
}
