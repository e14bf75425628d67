//! Runs a command over every game of every input, in parallel and in order.

mod stream;
mod totals;
mod worker;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use sgfkit::{Game, ReadOptions, Validation};

use crate::cli::input::item::Item;
pub use totals::{Outcome, Totals};

use super::pipeline::{batched, map_in_order};
use crate::cli::args::config::Config;
use crate::cli::args::options::Shared;
use crate::cli::input::{Inputs, Source};
use crate::cli::output::console::Console;
use crate::cli::output::report;
pub use worker::BUG;
use worker::{Part, Worker};

/// What a command does with each game. Runs on many threads at once.
pub trait Command: Sync {
    /// What it gathers besides the text that it prints.
    type Product: Default + Send;

    /// Fewer for a slow command, so that the threads share the work evenly.
    const FILES_PER_JOB: usize = 128;

    /// The findings that count.
    fn judge(&self, _source: &Source, game: &Game) -> Validation {
        game.validate()
    }

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>);

    /// Called for a part of `source` that is not handled.
    fn miss(&self, _source: &Source, _gap: Gap, _product: &mut Self::Product) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// Some JSON that is no game has been skipped.
    NoGame,
    /// Reading failed, so the rest will not come.
    Failure,
}

/// What a run of consecutive games has produced.
#[derive(Default)]
pub struct Output<Product> {
    pub stdout: String,
    pub stderr: String,
    pub product: Product,
    totals: Totals,
    /// How many files that were named or walked it completes.
    inputs_done: u64,
}

impl<Product> Output<Product> {
    pub fn print_json(&mut self, value: &impl serde::Serialize) {
        self.stdout += &report::json_line(value);
    }

    /// For commands other than `validate`, whose standard output is for something else.
    pub fn tell_errors(&mut self, item: &Item) {
        report::write_concise(&mut self.stderr, item, |diagnostic| {
            diagnostic.severity == sgfkit::Severity::Error
        });
    }

    /// Says why the command cannot be carried out on this game, which makes the run incomplete.
    pub fn refuse(&mut self, item: &Item, why: impl std::fmt::Display) {
        self.totals.failures += 1;
        self.stderr += &report::complaint(format_args!(
            "{}: {why}",
            report::game_name(&item.source.name(), item.number)
        ));
    }
}

/// The flags that every command shares and the configuration, made ready for use.
pub struct Batch<'b> {
    pub shared: &'b Shared,
    pub config: Config,
    pub inputs: Inputs,
    pub options: ReadOptions,
    pub console: Console,
    /// The output is by file. Shards then share out only whole files, and none is read in haste.
    pub keeps_files_whole: bool,
}

impl<'b> Batch<'b> {
    pub fn new(shared: &'b Shared) -> Result<Batch<'b>> {
        let config = Config::load(&shared.config)?;
        Ok(Batch {
            shared,
            inputs: Inputs::new(shared, &config)?,
            options: shared.read_options(&config),
            config,
            console: Console::new(shared.color, shared.quiet),
            keeps_files_whole: false,
        })
    }

    /// Runs `command` on every game, prints its output, and hands its products to `gather` in order.
    pub fn run<C: Command>(
        &self,
        command: &C,
        gather: impl FnMut(C::Product) -> Result<()>,
    ) -> Result<Totals> {
        self.console.progress.measure(&self.inputs);
        let mut run = Run {
            worker: &Worker { command, batch: self },
            gather,
            totals: Totals::default(),
            inputs_done: 0,
        };
        let flow = run.all();
        self.console.progress.finish();
        flow.break_value().unwrap_or(Ok(()))?;
        let Totals { files, failures, skipped, excluded, .. } = run.totals;
        // A hook may name only excluded files, and a shard may be empty.
        let may_be_empty =
            excluded > 0 && self.shared.include.is_empty() || self.shared.shard.is_some();
        if files + failures == 0 && !may_be_empty {
            bail!(
                "no game records found ({} skipped)",
                report::counted(skipped + excluded, "other file")
            );
        }
        Ok(run.totals)
    }
}

/// Breaks with `Ok` when standard output has closed.
type Flow = ControlFlow<Result<()>>;

struct Run<'r, C: Command, Gather> {
    worker: &'r Worker<'r, C>,
    gather: Gather,
    totals: Totals,
    inputs_done: u64,
}

impl<C: Command, Gather: FnMut(C::Product) -> Result<()>> Run<'_, C, Gather> {
    fn all(&mut self) -> Flow {
        let worker = self.worker;
        map_in_order(
            worker.batch.shared.threads(),
            batched(worker.batch.inputs.entries(), C::FILES_PER_JOB),
            |job| worker.read_files(job),
            |parts| {
                parts.into_iter().try_for_each(|part| match part {
                    Part::Done(output) => self.deliver(output, 0.0),
                    Part::Stream(source, shard) => {
                        stream::run(worker, &source, shard, |output, share| {
                            self.deliver(output, share)
                        })?;
                        self.inputs_done += 1;
                        Flow::Continue(())
                    }
                })
            },
        )
    }

    /// `share` is how much has been read of an input that is not yet done.
    fn deliver(&mut self, output: Output<C::Product>, share: f64) -> Flow {
        let console = &self.worker.batch.console;
        self.totals.merge(output.totals);
        self.inputs_done += output.inputs_done;
        console.tell(&output.stderr);
        let delivered = console.print(&output.stdout).and_then(|()| (self.gather)(output.product));
        console.progress.update(self.inputs_done as f64 + share, self.totals.games);
        if delivered.is_err() || console.is_closed() {
            Flow::Break(delivered)
        } else {
            Flow::Continue(())
        }
    }
}
