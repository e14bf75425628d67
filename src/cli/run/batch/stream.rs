//! Shares one large input or archive between all the threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io, thread};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::delivery::Flow;
use super::worker::{BUG, Games, Worker};
use super::{Command, Output};
use crate::cli::args::shard::Shard;
use crate::cli::input::Source;
use crate::cli::input::unpack::{Found, Unpacker};
use crate::cli::output::saving::Content;
use crate::cli::run::pipeline::map_in_order;

/// Small members are gathered into jobs of about this size.
const JOB_BYTES: usize = 64 << 10;

/// Only its first item can be the rest of a file.
struct Job {
    found: Vec<Found>,
    /// Each job learns from the one before it how many games of that file have gone by.
    games_before: Receiver<u64>,
    games_through: Sender<u64>,
}

/// Gives `deliver` each output in order, with the share of the input that has been read.
pub(super) fn run<C: Command>(
    worker: &Worker<C>,
    source: &Source,
    shard: Shard,
    mut deliver: impl FnMut(Output<C::Product>, f64) -> Flow,
) -> Flow {
    let batch = worker.batch;
    let size = fs::metadata(&source.path).map_or(0, |metadata| metadata.len());
    let progress = &AtomicU64::new(0);
    let unpacker = Unpacker {
        options: &batch.options,
        limits: &batch.shared.archive_limits,
        selection: &batch.inputs.selection,
        progress,
    };
    let (sender, receiver) = bounded(2);
    thread::scope(|scope| {
        scope.spawn(move || produce(&unpacker, source, C::FILES_PER_JOB, &sender));
        let (_, mut games_before) = bounded(1);
        let jobs = receiver.into_iter().map(move |found| {
            let (games_through, next) = bounded(1);
            Job { found, games_before: std::mem::replace(&mut games_before, next), games_through }
        });
        let share = || (progress.load(Ordering::Relaxed) as f64 / size.max(1) as f64).min(1.0);
        map_in_order(
            batch.shared.threads(),
            jobs,
            |job| work(worker, &job, shard),
            |output| deliver(output, share()),
        )
    })
}

fn produce(unpacker: &Unpacker, source: &Source, most_items: usize, jobs: &Sender<Vec<Found>>) {
    let (mut gathered, mut bytes) = (Vec::new(), 0);
    let mut gather = |found: Found| {
        let continues_file = matches!(found, Found::Games { starts_file: false, .. });
        // Each member comes as its games and its end.
        let is_full = (bytes >= JOB_BYTES || gathered.len() >= 2 * most_items)
            && !matches!(found, Found::End(_));
        let is_open = !(continues_file || is_full) || {
            bytes = 0;
            jobs.send(std::mem::take(&mut gathered)).is_ok()
        };
        if let Found::Games { content, .. } = &found {
            bytes += content.size();
        }
        gathered.push(found);
        is_open
    };
    if catch_unwind(AssertUnwindSafe(|| unpacker.unpack(source, &mut gather))).is_err() {
        gathered.push(Found::Failed { source: source.clone(), error: io::Error::other(BUG) });
    }
    // If nobody is listening, the run has been stopped.
    let _ = jobs.send(gathered);
}

fn work<C: Command>(worker: &Worker<C>, job: &Job, shard: Shard) -> Output<C::Product> {
    let mut output = Output::default();
    for (index, found) in job.found.iter().enumerate() {
        match found {
            Found::Skipped => output.totals.skipped += u64::from(shard.is_first()),
            Found::End(source) => worker.batch.send(source, Content::End, &mut output),
            Found::Failed { source, error } => worker.abandon(source, error, &mut output),
            Found::Games { source, starts_file, content } => {
                worker.guarded(source, &mut output, |output| {
                    content.with_games(&worker.batch.options, |games| {
                        let Ok(before) =
                            (if *starts_file { Ok(0) } else { job.games_before.recv() })
                        else {
                            return worker.abandon(
                                source,
                                &"an earlier part of it has failed",
                                output,
                            );
                        };
                        let is_last = index + 1 < job.found.len();
                        if !is_last {
                            // The last job has nobody to tell.
                            let _ = job.games_through.send(before + games.len() as u64);
                        }
                        worker.handle(source, Games { games, before, is_last }, shard, output);
                    })
                })
            }
        }
    }
    output
}
