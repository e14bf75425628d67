//! Runs a command over every game of every input, in parallel and in order.

mod delivery;
mod quota;
mod stream;
#[cfg(test)]
mod tests;
mod totals;
mod worker;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sgfkit::{Game, ReadOptions, Validation};

use crate::cli::input::item::Item;
pub use totals::{Outcome, Totals};

use crate::cli::args::config::Config;
use crate::cli::args::options::Shared;
use crate::cli::args::selector::Selector;
use crate::cli::input::{Inputs, Source};
use crate::cli::output::console::Console;
use crate::cli::output::report;
use crate::cli::output::saving::{Content, Piece, Place, Plan, Saver};
use quota::{Candidate, Quota};
use worker::Worker;

/// What a command does with each game. Runs on many threads at once.
pub trait Command: Sync {
    /// What it gathers besides the text that it prints.
    type Product: Default + Send + 'static;

    /// Fewer for a slow command, so that the threads share the work evenly.
    const FILES_PER_JOB: usize = 128;

    /// It works on each file's bytes, in `handle_file`, and is given no games.
    const TAKES_WHOLE_FILES: bool = false;

    /// It is no mistake if its input has no records.
    fn may_find_nothing(&self) -> bool {
        Self::TAKES_WHOLE_FILES
    }

    /// The findings that count.
    fn judge(&self, _source: &Source, _number: u64, game: &Game) -> Validation {
        game.validate()
    }

    fn handle(&self, _item: &Item, _output: &mut Output<Self::Product>) {}

    /// Whether a tree of several games is given to it whole, and not a game at a time. `is_all` says
    /// that the filters pass every game in it.
    fn takes_tree(&self, _is_all: bool) -> bool {
        false
    }

    /// Called for a game that the filters turn away.
    fn pass_over(&self, _source: &Source, _game: &Game, _output: &mut Output<Self::Product>) {}

    fn handle_file(&self, _source: &Source, _output: &mut Output<Self::Product>) {}

    /// Reading `source` has failed, so the rest of it will not come.
    fn note_unread(&self, _source: &Source, _product: &mut Self::Product) {}
}

/// What a run of consecutive games has produced.
#[derive(Default)]
pub struct Output<Product> {
    pub stdout: String,
    pub stderr: String,
    pub product: Product,
    pieces: Vec<Piece>,
    /// Under `--limit` or `--sample`, the output of each game by itself.
    candidates: Vec<Candidate<Product>>,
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
            diagnostic.severity == sgfkit::diagnostic::Severity::Error
        });
    }

    /// Hands something that is made from `source` to the saver.
    pub fn save(&mut self, source: &Source, content: Content) {
        self.pieces.push(Piece { source: source.clone(), content });
    }

    /// Says what has gone wrong with a whole file, which makes the run incomplete.
    pub fn fail(&mut self, message: impl std::fmt::Display) {
        self.totals.failures += 1;
        self.stderr += &report::complaint(message);
    }

    /// Says something about a game that is no failure.
    pub fn remark(&mut self, item: &Item, what: impl std::fmt::Display) {
        self.stderr += &report::complaint(format_args!("{}: {what}", report::item_name(item)));
    }

    /// Says why the command cannot be carried out on this game, which makes the run incomplete.
    pub fn refuse(&mut self, item: &Item, why: impl std::fmt::Display) {
        self.totals.failures += 1;
        self.remark(item, why);
    }
}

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
    plan: Plan,
}

impl<'b> Batch<'b> {
    pub fn new(shared: &'b Shared) -> Result<Batch<'b>> {
        Batch::saving(shared, Plan::STDOUT)
    }

    /// For a command that saves games as `plan` says.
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
            plan,
        }
    }

    /// The same run, with each file read once however it is reached, and without entering `avoided`.
    pub fn each_file_once(self, avoided: Option<&Path>) -> Batch<'b> {
        if self.inputs.listing.is_some() {
            self
        } else {
            Batch { inputs: self.inputs.listed(avoided, true), ..self }
        }
    }

    /// For reading again what the run has itself written as SGF.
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
        let runs: Vec<Batch> = self.shared.paths.iter().map(alone).collect();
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
    fn send<Product>(&self, source: &Source, content: Content, output: &mut Output<Product>) {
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
        gather: impl FnMut(C::Product, &mut Saver) -> Result<()>,
    ) -> Result<Totals> {
        self.console.progress.measure(&self.inputs);
        let worker = Worker { command, batch: self, quota: Quota::of(&self.shared.filters) };
        let delivered = delivery::run(&worker, saver, gather);
        self.console.progress.finish();
        let totals = Totals { ignores_errors: self.shared.ignore_errors, ..delivered? };
        let Totals { files, failures, skipped, excluded, .. } = totals;
        // A hook may name only excluded files, and a shard may be empty.
        let may_be_empty = excluded > 0 && self.shared.include.is_empty()
            || self.shared.shard.is_some()
            || command.may_find_nothing();
        if files + failures == 0 && !may_be_empty {
            bail!(
                "no game records found ({} skipped)",
                report::counted(skipped + excluded, "other file")
            );
        }
        Ok(totals)
    }
}
