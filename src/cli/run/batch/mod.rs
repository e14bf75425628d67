//! Runs a command over every game of every input, in parallel and in order.
//!
//! `delivery` cuts the input into `job`s. On some thread, `worker` turns a job into games, and `offer`
//! gives those that pass the filters to the [`Command`]. Its [`Output`] goes back to `delivery`.

mod command;
mod delivery;
mod job;
mod offer;
mod output;
mod quota;
#[cfg(test)]
mod tests;
mod totals;
mod worker;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;

use anyhow::{Result, bail};
use sgfkit::ReadOptions;

pub use command::{Command, EachGame};
pub use output::Output;
pub use quota::Limiting;
pub use totals::{Outcome, Totals};

use crate::cli::args::config::Config;
use crate::cli::args::options::Shared;
use crate::cli::args::selector::Selector;
use crate::cli::input::unpack::Unpacker;
use crate::cli::input::{Entry, Inputs};
use crate::cli::output::console::Console;
use crate::cli::output::report;
use crate::cli::output::saving::{Content, Place, Plan, Saver};
use crate::cli::paths::expanded;
use crate::cli::source::Source;
use command::AnyCommand;
use delivery::Gather;
use job::Job;
use offer::Worker;
use output::AnyOutput;
use quota::Quota;

/// How a command is given a tree of several games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trees {
    GameByGame,
    WholeIfAllPass,
    Whole,
}

const BUG: &str = "sgfkit has a bug that this file brings out; please report it";

/// The flags that every command shares and the configuration, made ready for use.
pub struct Batch<'b> {
    pub shared: &'b Shared,
    pub config: Config,
    pub inputs: Inputs,
    pub options: ReadOptions,
    pub selector: Selector<'b>,
    pub console: Console,
    /// The output is by file, so shards share out only whole files.
    pub shards_by_file: bool,
    pub trees: Trees,
    pub limiting: Limiting,
    /// Input with no records is no mistake for this command.
    pub may_find_nothing: bool,
    plan: Plan,
}

impl<'b> Batch<'b> {
    pub fn new(shared: &'b Shared) -> Result<Batch<'b>> {
        Batch::saving(shared, Plan::STDOUT)
    }

    /// A run that reads an archive as it is, with the flags that [`Shared::for_all_of`] leaves. No
    /// exclude hides any of it, and a link that leaves it is no part of it.
    pub fn of_archive(shared: &'b Shared) -> Result<Batch<'b>> {
        let mut batch = Batch::new(shared)?;
        batch.inputs.selection.ignore_configuration();
        (batch.inputs.stays_inside, batch.may_find_nothing) = (true, true);
        Ok(batch)
    }

    /// A run for a command that saves games as `plan` says.
    pub fn saving(shared: &'b Shared, plan: Plan) -> Result<Batch<'b>> {
        let config = Config::load(&shared.config)?;
        let batch = Batch {
            shared,
            inputs: Inputs::new(shared, &config)?,
            options: shared.read_options(&config),
            selector: Selector::new(&shared.filters, shared.aliases.as_deref(), &config)?,
            config,
            console: Console::new(shared.color, shared.quiet),
            shards_by_file: false,
            trees: Trees::GameByGame,
            limiting: Limiting::FirstGames,
            may_find_nothing: false,
            plan: Plan::STDOUT,
        };
        Ok(if plan.writes_files() { batch.with_plan(plan) } else { batch })
    }

    /// Another run over the same inputs.
    pub fn with_plan(&self, plan: Plan) -> Batch<'b> {
        let mut inputs = self.inputs.clone();
        if plan.writes_files() {
            // A mirror has a file for each name.
            inputs = inputs.listed(plan.directory(), !matches!(plan.place, Place::Mirror(_)));
        }
        Batch {
            shared: self.shared,
            inputs,
            options: self.options.clone(),
            selector: self.selector.clone(),
            config: self.config.clone(),
            console: Console::new(self.shared.color, self.shared.quiet),
            shards_by_file: plan.writes_files() && !matches!(plan.place, Place::File(_)),
            trees: self.trees,
            limiting: self.limiting,
            may_find_nothing: self.may_find_nothing,
            plan,
        }
    }

    /// The options for reading again what the run has itself written as SGF.
    pub fn options_for_own_text(&self) -> ReadOptions {
        let mut options = self.options.clone();
        options.encoding = None;
        // Escapes and UTF-8 can make a game longer than it came.
        options.limits.game_bytes = usize::MAX;
        options
    }

    /// A run for each PATH, or this one run if there is none.
    pub fn for_each_path(&self) -> Vec<Batch<'b>> {
        let alone = |path: &PathBuf| Batch {
            inputs: self.inputs.only(path),
            ..self.with_plan(Plan::STDOUT)
        };
        let runs: Vec<Batch> = expanded(&self.shared.paths).iter().map(alone).collect();
        if runs.is_empty() { vec![self.with_plan(Plan::STDOUT)] } else { runs }
    }

    /// Whether some games of a file may be left out.
    pub fn is_filtered(&self) -> bool {
        !self.selector.takes_all() || self.inputs.has_picks()
    }

    pub fn saver(&self) -> Result<Saver<'_>> {
        let loses_games = if self.plan.keeps_other_games {
            self.shared.filters.has_quota()
        } else {
            self.is_filtered()
        };
        Saver::new(&self.plan, self.inputs.listing.as_deref(), &self.console, loses_games)
    }

    /// Tells the saver how the reading of `source` goes, if files depend on it.
    fn send(&self, source: &Source, content: Content, output: &mut dyn AnyOutput) {
        if self.plan.writes_files() && !self.shared.filters.has_quota() {
            output.save(source, content);
        }
    }

    /// Runs `command` on every game, prints or saves its output, and hands its products to `gather`
    /// in order.
    pub fn run<C: Command>(
        &self,
        command: &C,
        mut gather: impl FnMut(C::Product) -> Result<()>,
    ) -> Result<Totals> {
        let mut saver = self.saver()?;
        let totals = self.run_with(&mut saver, command, |product, _| gather(product))?;
        Ok(totals.with_saved(saver))
    }

    /// As `run`, for a command that has more to save once it has seen the games.
    pub fn run_with<C: Command>(
        &self,
        saver: &mut Saver,
        command: &C,
        mut gather: impl FnMut(C::Product, &mut Saver) -> Result<()>,
    ) -> Result<Totals> {
        self.run_any(saver, command, &mut |output, saver| match output.typed() {
            Some(typed) => gather(std::mem::take(&mut typed.product), saver),
            None => Ok(()),
        })
    }

    fn run_any(
        &self,
        saver: &mut Saver,
        command: &dyn AnyCommand,
        gather: Gather,
    ) -> Result<Totals> {
        let quota = Quota::of(&self.shared.filters, self.limiting);
        let worker = Worker { command, batch: self, quota };
        let (work, files_per_job) = (&|job| worker.work(job), command.files_per_job());
        let totals = self.deliver(work, files_per_job, worker.quota.as_ref(), saver, gather)?;
        let Totals { files, failures, skipped, excluded, .. } = totals;
        // A hook may name only excluded files or none, and a shard may be empty.
        let may_be_empty = self.may_find_nothing
            || self.inputs.is_empty()
            || excluded > 0 && self.shared.include.is_empty()
            || self.shared.shard.is_some();
        if files + failures == 0 && !may_be_empty {
            bail!(
                "no game records found ({} skipped)",
                report::counted(skipped + excluded, "other file")
            );
        }
        Ok(totals)
    }

    /// As `run`, for a command that works on each file's bytes and not on its games.
    pub fn run_on_files<Product: Default + Send + 'static>(
        &self,
        handle: impl Fn(&Source, &mut Output<Product>) + Sync,
        mut gather: impl FnMut(Product),
    ) -> Result<Totals> {
        let work = &|Job { entries, shard, .. }| {
            let mut output = Output::default();
            for entry in &entries {
                let Entry::Source(source) = entry else {
                    output.pass_over(entry, shard);
                    continue;
                };
                output.inputs_done += 1;
                if shard.owns(|| source.relative_stem(), 1)
                    && catch_unwind(AssertUnwindSafe(|| handle(source, &mut output))).is_err()
                {
                    output.fail(format_args!("cannot read {}: {BUG}", source.name()));
                }
            }
            vec![Box::new(output) as Box<dyn AnyOutput>]
        };
        let mut saver = self.saver()?;
        let gather = &mut |output: &mut dyn AnyOutput, _: &mut Saver| {
            if let Some(typed) = output.typed() {
                gather(std::mem::take(&mut typed.product));
            }
            Ok(())
        };
        let totals = self.deliver(work, 64, None, &mut saver, gather)?;
        Ok(totals.with_saved(saver))
    }

    fn unpacker<'u>(&'u self, progress: &'u AtomicU64) -> Unpacker<'u> {
        Unpacker {
            options: &self.options,
            limits: &self.shared.archive_limits,
            selection: &self.inputs.selection,
            progress,
        }
    }
}
