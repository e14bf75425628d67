//! The `sgfkit` command.

mod cli;

use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::run(cli::Arguments::of_this_run()) {
        Ok(cli::Outcome::Clean) => ExitCode::SUCCESS,
        Ok(cli::Outcome::Faults) => ExitCode::from(1),
        Ok(cli::Outcome::Incomplete) => ExitCode::from(2),
        Err(error) => {
            // With stderr gone there is nobody left to tell.
            let _ = write!(std::io::stderr(), "{}", cli::complaint(format_args!("{error:#}")));
            ExitCode::from(2)
        }
    }
}
