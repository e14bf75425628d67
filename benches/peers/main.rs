//! Times sgfkit beside its peers on a directory of records: `cargo bench --bench peers -- DIR`.
//!
//! A peer that is not installed is left out, with a line that says so.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sgfkit::ReadOptions;
use walkdir::WalkDir;

const SGFKIT: &str = env!("CARGO_BIN_EXE_sgfkit");
const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const BUILDS: &str = env!("CARGO_TARGET_TMPDIR");
const REPLAYED_FILES: usize = 5000;
const COUNTED_GAMES: usize = 25;

/// A name, and a shell command.
type Contestant = (&'static str, String);

fn main() -> Result<()> {
    let Some(directory) = std::env::args().skip(1).find(|argument| !argument.starts_with("--"))
    else {
        println!("To time the peers, name a directory of records.");
        return Ok(());
    };
    let scratch = tempfile::tempdir()?;
    let (all, here) = (quoted(&fs::canonicalize(&directory)?)?, scratch.path());
    let ours = quoted(SGFKIT.as_ref())?;
    let files = sgf_files(&directory);
    fs::write(here.join("query.sgf"), "(;B[pd];W[dp];B[pq];W[dd])")?;
    race(
        &format!("All of {directory}"),
        here,
        7,
        &[
            ("grep -r", format!("grep -rl no-such-text {all}")),
            ("validate -j1", format!("{ours} validate -j1 {all}")),
            ("validate", format!("{ours} validate {all}")),
            ("summarize", format!("{ours} summarize {all}")),
            ("find --position", format!("{ours} find --position query.sgf {all}")),
            ("dedupe", format!("{ours} dedupe {all}")),
            ("dedupe --near", format!("{ours} dedupe --near {all}")),
            ("convert", format!("{ours} convert {all}")),
        ],
    )?;

    let sample = spread(&files, REPLAYED_FILES);
    fs::write(
        here.join("list"),
        sample.iter().map(|path| format!("{}\n", path.display())).collect::<String>(),
    )?;
    let (peers, builds) = (quoted(PEERS.as_ref())?, quoted(BUILDS.as_ref())?);
    // If this fails, the race says that the peer is missing.
    let _ = measure(
        &format!(
            "cargo build --release --manifest-path {peers}/rust/Cargo.toml --target-dir {builds}"
        ),
        here,
    );
    race(
        &format!("Reading and replaying {} files on one thread", sample.len()),
        here,
        3,
        &[
            ("validate -j1", format!("{ours} validate -j1 --files-from list")),
            ("sgf-parse with goban", format!("{builds}/release/rust-peer < list")),
            ("sgfmill", format!("python3 {peers}/sgfmill_peer.py < list")),
        ],
    )?;

    race(
        &format!("Writing the arrays of {} files on one thread", sample.len()),
        here,
        1,
        &[
            ("convert --to npz", format!("{ours} convert -j1 --to npz -o npz --files-from list")),
            ("sgfmill with NumPy", format!("python3 {peers}/sgfmill_peer.py arrays < list")),
        ],
    )?;

    let copies = here.join("copies");
    fs::create_dir(&copies)?;
    for (number, file) in sample.iter().enumerate() {
        fs::write(copies.join(format!("{number}.sgf")), fs::read(file)?)?;
    }
    // One round only, since a second would find nothing left to mend.
    race(
        &format!("Rewriting {} files", sample.len()),
        here,
        1,
        &[
            ("convert -o", format!("{ours} convert copies -o converted")),
            ("validate --fix", format!("{ours} validate --fix copies")),
        ],
    )?;

    for (kind, has_passes) in
        [("that end in two passes", true), ("that stop before the dame are filled", false)]
    {
        let games = counted_games(&files, has_passes, here)?;
        if games > 0 {
            race(
                &format!("Counting {games} games {kind}, on one thread"),
                here,
                1,
                &[
                    ("score -j1", format!("{ours} score -j1 --dead auto counted.sgf")),
                    ("gnugo", "gnugo --mode gtp < counted.gtp".to_owned()),
                ],
            )?;
        }
    }
    Ok(())
}

fn quoted(path: &Path) -> Result<String> {
    Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned())
}

fn sgf_files(directory: &str) -> Vec<PathBuf> {
    let paths = WalkDir::new(directory)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    let records = paths.filter(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"))
    });
    records.filter_map(|path| fs::canonicalize(path).ok()).collect()
}

/// At most `count` of `items`, evenly spaced.
fn spread<T>(items: &[T], count: usize) -> Vec<&T> {
    items.iter().step_by(items.len().div_ceil(count).max(1)).collect()
}

/// Writes some games that have a margin as one collection, and as a script for GNU Go.
fn counted_games(files: &[PathBuf], has_passes: bool, here: &Path) -> Result<usize> {
    let as_wanted = |path: &PathBuf| {
        let bytes = fs::read(path).ok()?;
        let game = sgfkit::read(&bytes, &ReadOptions::default()).remove(0);
        game.info().result?.margin()?;
        (game.record()?.moves().last()?.point.is_none() == has_passes)
            .then_some(game.document()?.to_sgf())
    };
    let games: Vec<String> =
        spread(files, REPLAYED_FILES).into_iter().filter_map(as_wanted).collect();
    let games = spread(&games, COUNTED_GAMES);
    let (mut collection, mut script) = (String::new(), String::new());
    for (index, game) in games.iter().enumerate() {
        fs::write(here.join(format!("{index}.sgf")), game)?;
        collection += game;
        script += &format!("loadsgf {index}.sgf\nfinal_score\nfinal_status_list dead\n");
    }
    fs::write(here.join("counted.sgf"), collection)?;
    fs::write(here.join("counted.gtp"), script)?;
    Ok(games.len())
}

/// Seconds, and the peak memory in MiB.
fn measure(command: &str, here: &Path) -> Result<(f64, f64)> {
    let mut timed = Command::new("/usr/bin/time");
    timed
        .args(["-q", "-f", "%M", "-o", "peak", "sh", "-c", &format!("exec {command}")])
        .current_dir(here);
    let start = Instant::now();
    let status = timed
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .output()
        .context("GNU time is needed")?
        .status;
    let seconds = start.elapsed().as_secs_f64();
    // Both grep and sgfkit exit 1 to tell of what they have found.
    ensure!(matches!(status.code(), Some(0 | 1)), "it is not installed, or failed");
    Ok((seconds, fs::read_to_string(here.join("peak"))?.trim().parse::<f64>()? / 1024.0))
}

/// Runs the contestants in turn, and prints each one's best time as a multiple of the first's.
fn race(title: &str, here: &Path, rounds: usize, contestants: &[Contestant]) -> Result<()> {
    let round =
        |_| contestants.iter().map(|(_, command)| measure(command, here)).collect::<Vec<_>>();
    let rounds: Vec<_> = (0..rounds).map(round).collect();
    let best = |index: usize| {
        rounds
            .iter()
            .filter_map(|round| round[index].as_ref().ok().copied())
            .min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (unit, _) = best(0)
        .with_context(|| format!("{} cannot be timed: {:?}", contestants[0].0, rounds[0][0]))?;
    println!("\n{title}");
    for (index, (name, _)) in contestants.iter().enumerate() {
        match best(index) {
            Some((seconds, peak)) => {
                println!("  {name:<22}{:>9.2} x{seconds:>9.3} s{peak:>7.0} MiB", seconds / unit)
            }
            None => println!("  {name:<22}is not installed, or failed"),
        }
    }
    Ok(())
}
