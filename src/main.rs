//! The `sgfkit` command.

mod cli;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

/// Each game makes a few allocations too large for the system allocator's quick path.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match cli::run(cli::Arguments::parse()) {
        Ok(cli::Outcome::Clean) => ExitCode::SUCCESS,
        Ok(cli::Outcome::Faults) => ExitCode::from(1),
        Ok(cli::Outcome::Incomplete) => ExitCode::from(2),
        Err(error) => {
            // With stderr gone there is nobody left to tell.
            let _ =
                writeln!(std::io::stderr(), "sgfkit: {}", cli::printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}
