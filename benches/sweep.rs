//! Times every command and format beside `validate`: `cargo bench --bench sweep -- PATH...`.
//!
//! Each PATH gives one column. Choose inputs that differ: one small file, heavy commentaries, a book
//! of problems, records in an old encoding, an archive.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

const SGFKIT: &str = env!("CARGO_BIN_EXE_sgfkit");
const ROUNDS: usize = 3;

/// The input comes last. Slow jobs have a limit, which is fair since all times are for one game.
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
    "convert --to gtp",
    "convert --to katago",
    "convert --to npz --limit 1000 -o out",
    "convert --to html --limit 200 --merge out/all.html",
    "convert --to svg --limit 200 -o out",
    "convert --to png --limit 40 -o out",
    "score --limit 200",
];

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let inputs = arguments.map(fs::canonicalize).collect::<Result<Vec<_>, _>>()?;
    if inputs.is_empty() {
        println!("To time every command, name some files or directories of records.");
        return Ok(());
    }

    print!("{:<52}", "Time for a game on one thread, as a multiple of");
    for input in &inputs {
        print!("{:>12.11}", input.file_name().unwrap_or_default().to_string_lossy());
    }
    print!("\n{:<52}", "validate");
    for input in &inputs {
        print!("{:>9.0} µs", seconds_for_a_game("validate", input)? * 1e6);
    }
    for job in JOBS {
        print!("\n{job:<52}");
        for input in &inputs {
            print!("{:>12.1}", ratio_to_validate(job, input)?);
        }
    }
    println!();
    Ok(())
}

/// The two take turns, so that a busy moment of the machine slows both.
fn ratio_to_validate(job: &str, input: &Path) -> Result<f64> {
    let (mut best, mut unit) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        unit = unit.min(seconds_for_a_game("validate", input)?);
        best = best.min(seconds_for_a_game(job, input)?);
    }
    Ok(best / unit)
}

fn seconds_for_a_game(job: &str, input: &Path) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("query.sgf"), "(;B[pd];W[dp];B[pq];W[dd])")?;
    let mut command = Command::new(SGFKIT);
    command.args(job.split(' ')).arg("-j1").arg(input).current_dir(&scratch);

    let start = Instant::now();
    let output = command.output()?;
    let seconds = start.elapsed().as_secs_f64();

    let stderr = String::from_utf8_lossy(&output.stderr);
    let games = stderr.lines().find_map(games_in_closing_line);
    Ok(seconds / games.with_context(|| format!("{job} has failed: {stderr}"))?)
}

/// The 12 of `3 files, 12 games: 0 errors`.
fn games_in_closing_line(line: &str) -> Option<f64> {
    let (counts, _) = line.split_once(" game")?;
    let (files, games) = counts.split_once(", ")?;
    files.contains(" file").then(|| games.replace(',', "").parse().ok())?
}
