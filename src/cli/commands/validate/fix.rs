//! `--fix` and `--diff`: a pass over the files that mends them, before they are checked.

use std::fs;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::panic::catch_unwind;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sgfkit::{ReadOptions, Safety};
use similar::TextDiff;

use crate::cli::args::shard::Shard;
use crate::cli::input::unpack::Packing;
use crate::cli::input::{Entry, Kind, Source};
use crate::cli::output::progress::Progress;
use crate::cli::output::report::{complaint, counted, number, printable};
use crate::cli::output::saving::AtomicFile;
use crate::cli::run::batch::{BUG, Batch, Outcome};
use crate::cli::run::pipeline::{batched, map_in_order};

const FILES_PER_JOB: usize = 64;

#[derive(Args)]
#[group(id = "repair")]
pub struct Arguments {
    /// Mend what has one right answer, in place; from standard input, print the mended record
    #[arg(long, group = "mending")]
    fix: bool,

    /// Show what --fix would change, write nothing, and fail if there is anything
    #[arg(long, group = "mending")]
    diff: bool,

    /// Also make the repairs that rest on a guess or drop some text
    #[arg(long, requires = "mending")]
    unsafe_fixes: bool,
}

pub struct Repairs {
    /// Standard output has been used, so the findings are not to follow.
    pub is_all_there_is: bool,
    pub outcome: Outcome,
    pub closing: String,
}

/// What has become of some files.
#[derive(Default)]
struct Mended {
    stdout: Vec<u8>,
    changes: String,
    complaints: String,
    tally: RepairCounts,
}

#[derive(Clone, Copy, Default)]
struct RepairCounts {
    seen: u64,
    files: u64,
    changes: u64,
    withheld: u64,
    failures: u64,
}

impl RepairCounts {
    fn merge(&mut self, other: RepairCounts) {
        self.seen += other.seen;
        self.files += other.files;
        self.changes += other.changes;
        self.withheld += other.withheld;
        self.failures += other.failures;
    }
}

pub fn run(arguments: &Arguments, batch: &Batch) -> Result<Repairs> {
    if !arguments.fix && !arguments.diff {
        return Ok(Repairs {
            is_all_there_is: false,
            outcome: Outcome::Clean,
            closing: String::new(),
        });
    }
    ensure!(batch.shared.filters.is_empty(), "--fix and --diff take whole files, and no filters");
    let is_piped = batch.inputs.reads_stdin();
    ensure!(!is_piped || batch.shared.paths.len() <= 1, "standard input must be mended by itself");
    let mender = FileMender { arguments, batch, is_all_there_is: arguments.diff || is_piped };
    let (console, progress) = (&batch.console, Progress::new(!batch.shared.quiet));
    progress.measure(&batch.inputs);
    let mut tally = RepairCounts::default();
    let jobs = batched(batch.inputs.entries(), FILES_PER_JOB);
    let flow = map_in_order(
        batch.shared.threads(),
        jobs,
        |job| mender.mend_all(job),
        |mended| {
            tally.merge(mended.tally);
            progress.update(tally.seen as f64, tally.seen);
            let printed = progress.suspend(|| {
                console.conclude(&mended.changes);
                console.tell(&mended.complaints);
                console.print(&mended.stdout)
            });
            if printed.is_err() || console.is_closed() {
                ControlFlow::Break(printed)
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    progress.finish();
    flow.break_value().unwrap_or(Ok(()))?;

    let verb = if arguments.diff { "to make" } else { "made" };
    let mut closing =
        format!("{} {verb} in {}", counted(tally.changes, "repair"), counted(tally.files, "file"));
    if tally.withheld > 0 {
        closing += &format!("; --unsafe-fixes would try {} more", number(tally.withheld));
    }
    let outcome = match tally {
        RepairCounts { failures: 1.., .. } => Outcome::Incomplete,
        RepairCounts { changes: 1.., .. } if arguments.diff => Outcome::Faults,
        _ => Outcome::Clean,
    };
    Ok(Repairs { is_all_there_is: mender.is_all_there_is, outcome, closing: closing + "\n" })
}

struct FileMender<'m> {
    arguments: &'m Arguments,
    batch: &'m Batch<'m>,
    is_all_there_is: bool,
}

impl FileMender<'_> {
    fn mend_all(&self, entries: Vec<Entry>) -> Mended {
        let shard = self.batch.shared.shard.unwrap_or(Shard::WHOLE);
        let mut mended = Mended::default();
        for entry in entries {
            let failure = match entry {
                Entry::Source(source)
                    if source.kind != Kind::Special && shard.owns(|| source.relative_stem(), 1) =>
                {
                    mended.tally.seen += 1;
                    self.mend(&source, &mut mended)
                        .err()
                        .map(|error| format!("{} is not mended: {error:#}", source.name()))
                }
                // Otherwise the check that follows will say so.
                Entry::Failed { path, cause } if self.is_all_there_is => {
                    Some(format!("cannot read {}: {cause}", path.display()))
                }
                _ => None,
            };
            if let Some(failure) = failure {
                mended.tally.failures += 1;
                mended.complaints += &complaint(failure);
            }
        }
        mended
    }

    fn mend(&self, source: &Source, mended: &mut Mended) -> Result<()> {
        let Some(old) = read_unless_packed(source)? else {
            ensure!(source.kind != Kind::Stdin, "it is compressed, or an archive");
            mended.changes +=
                &complaint(format_args!("{} is packed, so it is left as it is", source.name()));
            return Ok(());
        };
        let options = &self.batch.options;
        let allowed = if self.arguments.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let repair = catch_unwind(|| sgfkit::repair(&old, options, allowed)).ok().context(BUG)?;
        mended.tally.withheld += repair.withheld as u64;
        let name = source.name();
        match (source.kind, repair.changes.is_empty()) {
            (Kind::Stdin, _) if self.arguments.fix => mended.stdout.extend(&repair.bytes),
            (_, true) => return Ok(()),
            _ if self.arguments.diff => {
                mended.stdout.extend(diff(&name, &old, &repair.bytes, options).bytes())
            }
            _ => drop(AtomicFile::replacing(&source.path)?.append(&repair.bytes)?.commit()?),
        }
        for change in &repair.changes {
            mended.changes +=
                &format!("{}\n", printable(&format!("{name}:{}: {}", change.line, change.message)));
        }
        mended.tally.files += u64::from(!repair.changes.is_empty());
        mended.tally.changes += repair.changes.len() as u64;
        Ok(())
    }
}

/// An archive is left as it is, and is not read beyond its start.
fn read_unless_packed(source: &Source) -> Result<Option<Vec<u8>>> {
    let mut input: Box<dyn Read> = match source.kind {
        Kind::Stdin => Box::new(io::stdin()),
        _ => Box::new(fs::File::open(&source.path)?),
    };
    let mut bytes = Vec::new();
    input.by_ref().take(4096).read_to_end(&mut bytes)?;
    if Packing::of(&bytes).is_some() {
        return Ok(None);
    }
    input.read_to_end(&mut bytes).context("reading it failed")?;
    Ok(Some(bytes))
}

/// A unified diff of the decoded texts, for a person to read.
fn diff(name: &str, old: &[u8], new: &[u8], options: &ReadOptions) -> String {
    /// After this long the diff is still right, but no longer the shortest.
    const PATIENCE: Duration = Duration::from_secs(5);
    let text = |bytes, options| {
        sgfkit::read(bytes, options)
            .iter()
            .map(|game| game.text().replace("\r\n", "\n"))
            .collect::<String>()
    };
    let (old, new) = (text(old, options), text(new, &ReadOptions::default()));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(&old, &new);
    let unified = diff.unified_diff().context_radius(1).header(name, name).to_string();
    unified.split_terminator('\n').map(|line| format!("{}\n", printable(line))).collect()
}
