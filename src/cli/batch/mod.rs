//! Runs a command over every game of every input, in parallel and in order.

mod totals;
mod worker;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use crossbeam_channel::bounded;
use sgfkit::{Chunks, Game, Validation};

pub use totals::{Outcome, Totals};

use super::console::Console;
use super::inputs::{Inputs, Kind, Source};
use super::options::Shared;
use super::pipeline::map_in_order;
use super::report;
use worker::{Part, Worker};

/// What a command does with each game. Runs on many threads at once.
pub trait Command: Sync {
    /// What it gathers besides the text that it prints.
    type Product: Default + Send;

    /// Fewer for a slow command, so that the threads share the work evenly.
    const FILES_PER_JOB: usize = 128;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>);

    /// Called when the rest of `source` will not come, because reading it failed.
    fn abandon(&self, _source: &Source, _product: &mut Self::Product) {}
}

/// One game, checked, and where it came from.
pub struct Item<'a> {
    pub source: &'a Source,
    /// Its place in the file, from 1.
    pub number: u64,
    pub game: &'a Game<'a>,
    pub validation: &'a Validation,
}

/// What a run of consecutive games has produced.
#[derive(Default)]
pub struct Output<Product> {
    pub stdout: String,
    pub stderr: String,
    pub product: Product,
    totals: Totals,
}

impl<Product> Output<Product> {
    pub fn print_json(&mut self, value: &impl serde::Serialize) {
        report::write_json_line(&mut self.stdout, value);
    }

    /// For commands other than `validate`, whose standard output is for something else.
    pub fn tell_errors(&mut self, item: &Item) {
        report::write_concise(&mut self.stderr, item, |diagnostic| {
            diagnostic.severity == sgfkit::Severity::Error
        });
    }
}

/// Runs `command` on every game, prints its output, and hands its products to `gather` in order.
pub fn run<C: Command>(
    command: &C,
    shared: &Shared,
    inputs: &Inputs,
    console: &mut Console,
    gather: impl FnMut(C::Product, &mut Console) -> Result<()>,
) -> Result<Totals> {
    console.progress.measure(inputs);
    let worker = Worker { command, options: shared.read_options() };
    let mut run = Run {
        worker: &worker,
        threads: shared.threads(),
        console,
        gather,
        totals: Totals::default(),
    };
    let flow = run.all(inputs);
    run.console.progress.finish();
    flow.break_value().unwrap_or(Ok(()))?;
    if run.totals.files == 0 && run.totals.failures == 0 {
        bail!(
            "no game records found ({} skipped)",
            report::counted(run.totals.skipped, "other file")
        );
    }
    Ok(run.totals)
}

/// Breaks with `Ok` when standard output has closed.
type Flow = ControlFlow<Result<()>>;

struct Run<'r, C: Command, Gather> {
    worker: &'r Worker<'r, C>,
    threads: usize,
    console: &'r mut Console,
    gather: Gather,
    totals: Totals,
}

impl<C: Command, Gather: FnMut(C::Product, &mut Console) -> Result<()>> Run<'_, C, Gather> {
    fn all(&mut self, inputs: &Inputs) -> Flow {
        let mut entries = inputs.entries();
        let jobs = std::iter::from_fn(move || {
            Some(entries.by_ref().take(C::FILES_PER_JOB).collect::<Vec<_>>())
                .filter(|job| !job.is_empty())
        });
        let worker = self.worker;
        map_in_order(
            self.threads,
            jobs,
            |job| worker.read_files(job),
            |parts| {
                parts.into_iter().try_for_each(|part| match part {
                    Part::Done(output) => self.deliver(output, 0.0),
                    Part::Stream(source) => self.stream(&source),
                })
            },
        )
    }

    /// Shares one large input between all the threads.
    fn stream(&mut self, source: &Source) -> Flow {
        let worker = self.worker;
        let (reader, size) = match open(source) {
            Ok(opened) => opened,
            Err(error) => return self.deliver(worker.failure(source, &error), 0.0),
        };
        // Each job learns from the one before it how many games have gone by.
        let (_, mut games_before) = bounded(1);
        let jobs = Chunks::new(reader, &worker.options).map(move |chunk| {
            let (games_through, next) = bounded(1);
            (chunk, std::mem::replace(&mut games_before, next), games_through)
        });
        let mut unread = size;
        map_in_order(
            self.threads,
            jobs,
            |(chunk, games_before, games_through)| match chunk {
                Ok(chunk) => {
                    (worker.read_chunk(source, &chunk, &games_before, &games_through), chunk.size())
                }
                Err(error) => (worker.failure(source, &error), 0),
            },
            |(output, bytes)| {
                unread = unread.saturating_sub(bytes as u64);
                self.deliver(output, unread as f64 / size.max(1) as f64)
            },
        )
    }

    fn deliver(&mut self, output: Output<C::Product>, unread: f64) -> Flow {
        self.totals.merge(output.totals);
        self.console.tell(&output.stderr);
        let delivered = self
            .console
            .print(&output.stdout)
            .and_then(|()| (self.gather)(output.product, self.console));
        self.console.progress.update(self.totals.files, unread, self.totals.games);
        if delivered.is_err() || self.console.is_closed() {
            Flow::Break(delivered)
        } else {
            Flow::Continue(())
        }
    }
}

/// The reader, and its length if it has one.
fn open(source: &Source) -> io::Result<(Box<dyn Read + Send>, u64)> {
    if source.kind == Kind::Stdin {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = File::open(&source.path)?;
    let size = file.metadata()?.len();
    Ok((Box::new(file), size))
}
