//! `sgfkit score`: counts each game, and holds the count against the record.

mod engine;
mod page;
mod row;
mod text;
mod verdict;

use std::collections::HashMap;

use super::league::{self, Entries};
use crate::cli::args::choice::one_of;
use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use sgfkit::go::ByColor;
use sgfkit::record::{GameResult, Info};
use sgfkit::repair::Revision;
use sgfkit::score::{DeadStones, Score, ScoreOptions, Status, Verdict};
use sgfkit::{Game, ReadOptions};

use crate::cli::input::item::Item;
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Trees};

use crate::cli::args::options::Shared;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{Format, Palette};
use crate::cli::output::saving::{Destination, Plan};
use engine::Engines;
use verdict::{Finding, Verdicts};

#[derive(Args)]
#[command(mut_arg("output", |flag| flag.value_name("PATH").help("Print into this file, whose extension gives the format; with --write, the directory for the records")), after_help = "Examples:
  sgfkit score --explain game.sgf
  sgfkit score --check tournament/
  sgfkit score tournament/ -o league.html
  sgfkit score --check --engine 'katago gtp -model NET' tournament/
  sgfkit score --rules chinese --komi 7.5 --dead-stones D4,Q16 game.sgf")]
pub struct Arguments {
    /// How to print the counts [default: text]
    #[arg(long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,

    /// Also show the board, with dead stones, territory and added moves
    #[arg(long)]
    explain: bool,

    /// Start CSV or TSV with a byte order mark, which Excel needs
    #[arg(long)]
    bom: bool,
    /// List only disputed and unconfirmed results; fail if any is disputed
    #[arg(long)]
    check: bool,

    /// Also fail if a result is unconfirmed
    #[arg(long, requires = "check")]
    strict: bool,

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

    /// The prisoners that each side took before a position that is set up
    #[arg(long, value_name = "B,W", value_parser = read_captures, conflicts_with = "write", help_heading = "Counting")]
    captures: Option<ByColor<u32>>,

    /// Count the position as it stands, without filling the dame
    #[arg(long, help_heading = "Counting")]
    as_is: bool,

    /// Whether a false eye that must be filled is territory [default: as the rules or the server say]
    #[arg(long, value_name = "HOW", value_parser = one_of(&[("count", true), ("skip", false)]), help_heading = "Counting")]
    false_eyes: Option<bool>,

    #[command(flatten, next_help_heading = "Second opinion")]
    engine: engine::Arguments,

    /// Store each count as TB and TW, and as RE where there is none
    ///
    /// No other byte of a record changes. The SGF is printed, unless -o or --in-place is given.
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

fn read_captures(text: &str) -> Result<ByColor<u32>> {
    let (black, white) = text.split_once(',').context("give two numbers, such as 10,1")?;
    let [black, white] = [black, white].map(|taken| taken.trim().parse::<u16>());
    Ok(ByColor { black: black?.into(), white: white?.into() })
}

/// The output that waits until every game has been counted.
#[derive(Default)]
struct Gathered {
    verdicts: Verdicts,
    /// Under `--check`, the unconfirmed games. They follow the disputed ones, which are printed at once.
    unconfirmed: String,
    /// For a page, every game.
    entries: Entries,
}

impl Gathered {
    fn merge(&mut self, other: Gathered) -> Result<()> {
        self.verdicts.merge(other.verdicts);
        self.unconfirmed += &other.unconfirmed;
        self.entries.merge(other.entries)
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let destination = &arguments.destination;
    anyhow::ensure!(arguments.write || !destination.in_place, "--in-place needs --write");
    let (plan, output) = if arguments.write {
        (
            Plan { keeps_other_games: destination.in_place, ..destination.plan(&["sgf", "sgfs"]) },
            None,
        )
    } else {
        (Plan::STDOUT, destination.output.clone())
    };
    let mut batch = Batch::saving(&arguments.shared, plan)?;
    if arguments.write {
        batch.trees = Trees::Whole;
    }
    let overrides = batch.options.overrides;
    anyhow::ensure!(
        !arguments.write
            || (overrides.komi, overrides.rules, overrides.scoring) == (None, None, None),
        "--write counts by the record's own komi and rules; to change those, first use `sgfkit edit --set KM=… --set RU=…`"
    );

    let printing = Printing { output, force: destination.force, bom: arguments.bom };
    // Standard output may take the records themselves.
    let has_report = !arguments.write || destination.is_files();
    let format = has_report.then(|| printing.format(arguments.format, FORMATS)).transpose()?;
    let engines = Engines::start(&arguments.engine)?;
    if let Some(format) = format {
        printing.begin(format, true, &mut batch.console)?;
        batch.console.print(format.heading(&row::COLUMNS))?;
    }
    let console = &batch.console;
    let command =
        Scorer { arguments, reading: &batch.options, format, engines, palette: console.palette };
    let mut gathered = Gathered::default();
    let totals = batch.run(&command, |more| gathered.merge(more))?;
    let Gathered { verdicts, unconfirmed, entries } = gathered;
    let mut summary = String::new();
    if format == Some(Format::Html) {
        let league = entries.into_league()?;
        console.print(league::page(&league))?;
        summary = format!(
            "the page has {}\n{}",
            league::totals(&league),
            league.left_out.text("the page")
        );
    } else {
        let has_heading = format == Some(Format::Text) && !unconfirmed.is_empty();
        console.print(if has_heading {
            format!("Unconfirmed:\n{unconfirmed}")
        } else {
            unconfirmed
        })?;
        if totals.games > 1 || arguments.check {
            summary = format!("results: {verdicts}\n");
        }
    }
    console.close()?;
    console.conclude(&format!("{}{summary}{}", totals.unless_lone(), totals.written));
    let failing = if arguments.strict { Verdict::Unconfirmed } else { Verdict::Disputed };
    Ok(totals.outcome().max(verdicts.outcome(arguments.check.then_some(failing))))
}

struct Scorer<'s> {
    arguments: &'s Arguments,
    reading: &'s ReadOptions,
    /// The format to print in. `None` if the counts are not printed.
    format: Option<Format>,
    engines: Option<Engines>,
    palette: Palette,
}

impl Scorer<'_> {
    fn options(&self, info: &Info) -> Result<ScoreOptions> {
        let arguments = self.arguments;
        let mut options = ScoreOptions::default();
        (options.all, options.as_is) = (arguments.all, arguments.as_is);
        options.captures = arguments.captures;
        options.count_false_eyes = arguments.false_eyes;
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
        Ok(options)
    }

    fn examine(&self, item: &Item) -> Finding {
        let score = Score { status: Status::Invalid, count: None };
        let mut finding =
            Finding { info: item.info().into_owned(), score, opinion: None, trouble: None };
        finding.trouble =
            self.count(item.game, &mut finding).err().map(|error| format!("{error:#}"));
        finding
    }

    fn count(&self, game: &Game, finding: &mut Finding) -> Result<()> {
        let options = self.options(&finding.info)?;
        finding.score = game.score(&options)?;
        let is_disputed = finding.is_disputed();
        if let Some((engines, count)) = self.engines.as_ref().zip(finding.score.count.as_mut())
            && (finding.score.status == Status::Counted || is_disputed)
        {
            let opinion = engines.ask(game, &options, count, is_disputed).transpose();
            finding.opinion = opinion.context("no second opinion")?;
        }
        Ok(())
    }

    /// Whether the page is to draw the game's board.
    fn shows_board(&self, finding: &Finding, is_by_itself: bool) -> bool {
        let has_odd_marks =
            finding.final_count().is_some_and(|count| !count.marks_differ.is_empty());
        // The board of a game that stops long before its end would only mislead.
        let says_nothing = finding.final_count().is_none()
            && finding.score.count.as_ref().is_none_or(|count| count.range.is_none());
        finding.is_in_question() && !says_nothing
            || !self.arguments.check && (self.arguments.explain || is_by_itself || has_odd_marks)
    }

    /// Counts the games of `item`, which may be a tree of several, and saves it with those counts.
    fn store(&self, item: &Item, output: &mut Output<Gathered>) {
        if item.game.is_shared() && self.arguments.shared.filters.has_quota() {
            return output.refuse(
                item,
                "--limit and --sample cannot part the games of a tree; name one as FILE#N.V",
            );
        }
        let mut findings = HashMap::new();
        if !item.game.is_shared() {
            findings.insert(None, self.count_and_report(item, output));
        }
        for game in item.game.shared_games(self.reading) {
            if item.has_chosen(&game) {
                let item = Item { game: &game, is_alone: false, ..*item };
                findings.insert(game.variation(), self.count_and_report(&item, output));
            }
        }
        let count_of = |game: &Game| findings.get(&game.variation())?.final_count();
        let revision = item.game.with_counts(count_of, self.arguments.write_komi, self.reading);
        let is_recoded = |revision: &Revision| revision.is_converted && revision.changed_games > 0;
        if item.game.format() == sgfkit::Format::Sgf && revision.as_ref().is_ok_and(is_recoded) {
            output.remark(
                item,
                "it is now in UTF-8, because its own encoding cannot be written back",
            );
        }
        let content = output.revised(item, revision, self.reading);
        output.save(item.source, content);
    }

    fn count_and_report(&self, item: &Item, output: &mut Output<Gathered>) -> Finding {
        let finding = self.examine(item);
        output.product.verdicts.count(&finding);
        if let Some(trouble) = &finding.trouble {
            output.remark(item, trouble);
        }
        let lacks_result = matches!(finding.info.result, None | Some(GameResult::Unknown));
        if self.arguments.write && lacks_result && item.game.has_result_aside() {
            output.remark(
                item,
                "no result is stored, because REX holds one; set RE with `sgfkit edit`",
            );
        }
        self.report(item, &finding, output);
        finding
    }

    fn report(&self, item: &Item, finding: &Finding, output: &mut Output<Gathered>) {
        let arguments = self.arguments;
        let Some(format) = self.format else { return };
        let is_by_itself = !item.source.is_one_of_many() && item.is_alone && !arguments.check;
        let lines = match format {
            Format::Json | Format::Jsonl => {
                return output.print_json(&row::Row::of(item, finding));
            }
            Format::Html => {
                let audit = page::audit(item, finding, self.shows_board(finding, is_by_itself));
                return output.product.entries.add(item, &finding.info, Some(audit));
            }
            _ if arguments.check && !finding.is_in_question() => return,
            Format::Csv | Format::Tsv => row::to_sheet(item, finding, format),
            _ if arguments.explain => text::explained(item, finding, self.palette),
            Format::Text if is_by_itself => text::with_sums(item, finding, self.palette),
            _ => text::headline(item, finding, self.palette),
        };
        if arguments.check && !finding.is_disputed() {
            output.product.unconfirmed += &lines;
        } else {
            output.stdout += &lines;
        }
    }
}

impl Command for Scorer<'_> {
    type Product = Gathered;
    const FILES_PER_JOB: usize = 8;

    fn handle(&self, item: &Item, output: &mut Output<Gathered>) {
        output.tell_errors(item);
        if self.arguments.write {
            self.store(item, output);
        } else {
            self.count_and_report(item, output);
        }
    }
}
