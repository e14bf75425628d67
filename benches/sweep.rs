//! Times every command and format beside `validate`: `cargo bench --bench sweep -- PATH...`.
//!
//! Each PATH gives one table. Choose inputs that differ: one small file, heavy commentaries, a book
//! of problems, records in an old encoding, an archive.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

const SGFKIT: &str = env!("CARGO_BIN_EXE_sgfkit");
const ROUNDS: usize = 3;

/// The input comes after each of these.
const JOBS: &[&str] = &[
    "validate --format json",
    "validate --format sarif",
    "validate --diff",
    "convert",
    "convert --normalize",
    "convert --anonymize",
    "convert --rotate 90",
    "convert --main-line",
    "convert --to json",
    "convert --to moves",
    "convert --to gtp",
    "convert --to katago",
    "edit --set EV=x",
    "show",
    "find --position query.sgf",
    "find --sort date",
    "summarize",
    "summarize --by player",
    "summarize --by joseki",
    "summarize --format html",
    "dedupe",
    "dedupe --near",
];

/// These take only the first games of the input. That is fair, since all times are for one game.
const SLOW_JOBS: &[(&str, usize)] = &[
    ("convert --to npz -o out", 1000),
    ("convert --to html --merge out.html", 200),
    ("convert --to svg -o out", 200),
    ("convert --to png -o out", 40),
    ("score", 200),
];

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let inputs = arguments.map(fs::canonicalize).collect::<Result<Vec<_>, _>>()?;
    if inputs.is_empty() {
        println!("To time every command, name some files or directories of records.");
    }
    for input in &inputs {
        let (_, listing) = run("find --format jsonl --fields game", input)?;
        let games = listing.lines().count();
        println!("\n{}: the time for each of {games} games, against validate", input.display());
        for job in JOBS {
            println!("  {job:<36}{:>9.1}", ratio_to_validate(job, input)?);
        }
        for (job, limit) in SLOW_JOBS {
            let ratio = ratio_to_validate(&format!("{job} --limit {limit}"), input)?;
            println!("  {job:<36}{:>9.1}", ratio * games as f64 / games.min(*limit) as f64);
        }
    }
    Ok(())
}

/// The two take turns, so that a busy moment of the machine slows both.
fn ratio_to_validate(job: &str, input: &Path) -> Result<f64> {
    let (mut best, mut unit) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        unit = unit.min(run("validate", input)?.0);
        best = best.min(run(job, input)?.0);
    }
    Ok(best / unit)
}

/// The seconds that `job` takes on one thread, and its output.
fn run(job: &str, input: &Path) -> Result<(f64, String)> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("query.sgf"), "(;B[pd];W[dp];B[pq];W[dd])")?;
    let mut command = Command::new(SGFKIT);
    command.args(job.split(' ')).arg("-j1").arg(input).current_dir(&scratch);

    let start = Instant::now();
    let output = command.output()?;
    let seconds = start.elapsed().as_secs_f64();

    // Exit status 2 may only mean that one game was refused, so wrong usage is told by its message.
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(!stderr.contains("--help"), "{job} has failed: {stderr}");
    Ok((seconds, String::from_utf8_lossy(&output.stdout).into_owned()))
}
