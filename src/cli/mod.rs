//! The command line: everything that touches files, threads and the terminal.

// A module uses only those above it.
mod paths;

mod suggestion;

mod source;

mod columns;

mod args;

mod input;

mod output;

mod run;

mod commands;

mod help;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{
    convert, dedupe, diff, edit, explain, find, manual, score, show, summarize, validate,
};
pub use output::report::complaint;
pub use run::batch::Outcome;

/// Validate, score, convert, summarize and search Go game records.
#[derive(Parser)]
#[command(
    name = "sgfkit",
    version,
    max_term_width = 100,
    after_help = "Examples:
  sgfkit validate games/
  sgfkit score --check tournament.zip
  sgfkit convert downloads/ -o clean/
  sgfkit summarize --format html games/ > report.html"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check the syntax, the game information and every move
    Validate(validate::Arguments),
    /// Count finished games, and check their recorded results
    Score(score::Arguments),
    /// Rewrite records as clean SGF, JSON, engine input or diagrams
    Convert(convert::Arguments),
    /// Report on a whole archive, or list its games
    Summarize(summarize::Arguments),
    /// Draw a position in the terminal
    Show(show::Arguments),
    /// List the games that pass the filters, or that reach a position
    Find(find::Arguments),
    /// Group and merge the copies of each game, or add games to an archive
    Dedupe(dedupe::Arguments),
    /// Say where two copies of a game part, or what an archive has lost
    Diff(diff::Arguments),
    /// Change game information, or rename files after their games
    Edit(edit::Arguments),
    /// Describe the checks of `validate`
    Explain(explain::Arguments),
    /// List the options of every command that reads records: input, filters, rules and limits
    Options(args::options::Shared),
    /// Print a script that completes sgfkit's commands in a shell
    Completions(manual::Completions),
    /// Write the man pages
    Man(manual::Man),
}

impl Arguments {
    /// Parses the command line. Wrong usage, `--help` and `--version` end the program here.
    pub fn of_this_run() -> Arguments {
        let matches = help::shortened(Arguments::command()).try_get_matches();
        let matches = matches.unwrap_or_else(|error| help::with_hint(error).exit());
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

fn list_options() -> Result<Outcome> {
    let mut program = help::shortened(Arguments::command());
    program.build();
    if let Some(topic) = program.find_subcommand_mut("options") {
        output::console::Console::plain().print(topic.render_long_help().to_string())?;
    }
    Ok(Outcome::Clean)
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    match arguments.command {
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Summarize(arguments) => summarize::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Find(arguments) => find::run(&arguments),
        Command::Dedupe(arguments) => dedupe::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Options(_) => list_options(),
        Command::Completions(arguments) => arguments.run(Arguments::command()),
        Command::Man(arguments) => arguments.run(Arguments::command()),
    }
}

#[test]
fn the_arguments_are_consistent() {
    Arguments::command().debug_assert();
}
