//! `sgfkit score`: counts each game, and holds the count against the record.

mod engine;
mod row;
mod text;
mod verdicts;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use sgfkit::{Count, DeadStones, GameResult, Info, Score, ScoreOptions, Status};

use crate::cli::input::item::Item;
use crate::cli::run::batch::{Batch, Command, Outcome, Output};

use crate::cli::args::options::Shared;
use crate::cli::output::report::{self, Palette};
use crate::cli::output::saving::{Content, Destination};
use engine::{Engines, Opinion};
use verdicts::{Verdict, Verdicts};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit score --explain game.sgf
  sgfkit score --check tournament/
  sgfkit score --dead-stones D4,Q16 game.sgf
  sgfkit score --write -o counted/ games/
  sgfkit score --engine 'gnugo --mode gtp' games/")]
pub struct Arguments {
    /// How to print the counts
    #[arg(long, default_value = "text")]
    format: Format,

    /// Also show the board, with its dead stones, its territory and the moves that were added
    #[arg(long)]
    explain: bool,

    /// List only the games whose result the board contradicts, and fail if there are any
    #[arg(long)]
    check: bool,

    /// Also count games won by resignation, on time or by forfeit, and void ones
    #[arg(long)]
    all: bool,

    /// Where the dead stones come from [default: marks if the record has them, else auto]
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

    /// Store each count as TB and TW, and as RE where there is none; prints the SGF unless -o or --in-place is given
    #[arg(long, help_heading = "Writing")]
    write: bool,

    #[command(flatten, next_help_heading = "Writing")]
    destination: Destination,

    #[command(flatten, next_help_heading = None)]
    shared: Shared,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Each side's sum
    Text,
    /// One line for each game
    Concise,
    /// One JSON object for each game
    Jsonl,
}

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
    anyhow::ensure!(
        arguments.write || !arguments.destination.is_files(),
        "-o and --in-place need --write"
    );
    let batch = Batch::saving(&arguments.shared, arguments.destination.plan(&["sgf", "sgfs"]))?;
    let overrides = batch.options.overrides;
    anyhow::ensure!(
        !arguments.write
            || (overrides.komi, overrides.rules, overrides.scoring) == (None, None, None),
        "--write would store a count that the record's own komi and rules contradict; correct KM and RU first"
    );

    let console = &batch.console;
    let command =
        Scorer { arguments, engines: Engines::start(&arguments.engine)?, palette: console.palette };
    let mut verdicts = Verdicts::default();
    let totals = batch.run(&command, |more| {
        verdicts.merge(more);
        Ok(())
    })?;
    console.conclude(&format!("{totals}{verdicts}{}", totals.written));
    Ok(totals.outcome().max(verdicts.outcome(arguments.check)))
}

/// All that is known of one game's count.
struct Finding {
    info: Info,
    status: Status,
    count: Option<Count>,
    opinion: Option<Opinion>,
    /// Why the options could not be applied to this game, or the engine gave no answer.
    trouble: Option<String>,
}

impl Finding {
    /// The count, unless it is only an estimate.
    fn final_count(&self) -> Option<&Count> {
        self.count.as_ref().filter(|_| self.status == Status::Counted)
    }

    fn against_record(&self) -> Option<(&Count, GameResult)> {
        self.final_count().zip(self.info.result)
    }

    fn agrees(&self) -> Option<bool> {
        self.against_record().and_then(|(count, recorded)| count.agrees_with(recorded))
    }

    fn is_sure(&self) -> bool {
        self.final_count().is_some_and(|count| count.is_sure)
    }
}

struct Scorer<'s> {
    arguments: &'s Arguments,
    engines: Option<Engines>,
    palette: Palette,
}

impl Scorer<'_> {
    fn score(&self, item: &Item, info: &Info) -> Result<Score> {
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
        Ok(item.game.score(&options)?)
    }

    fn examine(&self, item: &Item) -> Finding {
        let info = item.game.info();
        let (status, count, trouble) = match self.score(item, &info) {
            Ok(score) => (score.status, score.count, None),
            Err(error) => (Status::Invalid, None, Some(error.to_string())),
        };
        let mut finding = Finding { info, status, count, opinion: None, trouble };
        if let Some((engines, count)) = self.engines.as_ref().zip(finding.final_count()) {
            match engines.ask(item.game, count).transpose() {
                Ok(opinion) => finding.opinion = opinion,
                Err(error) => finding.trouble = Some(format!("no second opinion: {error:#}")),
            }
        }
        finding
    }
}

impl Command for Scorer<'_> {
    type Product = Verdicts;
    const FILES_PER_JOB: usize = 8;

    fn handle(&self, item: &Item, output: &mut Output<Verdicts>) {
        let arguments = self.arguments;
        let finding = self.examine(item);
        let verdict = Verdict::of(&finding);
        output.product.count(verdict, finding.trouble.is_some());
        if let Some(trouble) = &finding.trouble {
            let name = report::game_name(&item.source.name(), item.number);
            output.stderr += &report::complaint(format_args!("{name}: {trouble}"));
        }
        if arguments.write {
            let text = finding
                .final_count()
                .map_or_else(|| item.game.to_sgf(), |count| item.game.to_counted_sgf(count));
            let content = Content::rewritten(item, text, &mut output.stderr);
            output.save(item.source, content);
        } else {
            output.tell_errors(item);
        }

        let prints_records = arguments.write && !arguments.destination.is_files();
        match arguments.format {
            _ if prints_records => {}
            Format::Jsonl => output.print_json(&row::Row::of(item, &finding)),
            _ if arguments.check && verdict != Verdict::Differs => {}
            _ if arguments.explain => {
                output.stdout += &text::explained(item, &finding, self.palette)
            }
            Format::Text if !arguments.check => {
                output.stdout += &text::with_sums(item, &finding, self.palette)
            }
            Format::Text | Format::Concise => {
                output.stdout += &text::headline(item, &finding, self.palette)
            }
        }
    }
}
