//! The command line: everything that touches files, threads and the terminal.

mod batch;
mod console;
mod convert;
mod inputs;
mod options;
mod pipeline;
mod progress;
mod report;
mod saving;
mod score;
mod summarize;
mod validate;

use anyhow::Result;
use clap::{Parser, Subcommand};

pub use batch::Outcome;
pub use report::printable;

/// Validate, score, convert and summarize Go game records.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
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
    /// Rewrite records as clean SGF or as JSON
    Convert(convert::Arguments),
    /// Report on a whole archive, or list its games
    Summarize(summarize::Arguments),
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    match arguments.command {
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Summarize(arguments) => summarize::run(&arguments),
    }
}
