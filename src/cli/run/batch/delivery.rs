//! The main thread's part of a run: cuts the input into jobs, and takes their output in order to
//! print, save and gather it.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use super::job::{Job, Jobs};
use super::output::AnyOutput;
use super::quota::{Chooser, Quota};
use super::{BUG, Batch, Totals};
use crate::cli::args::shard::Shard;
use crate::cli::input::Entry;
use crate::cli::output::report::counted;
use crate::cli::output::saving::Saver;
use crate::cli::run::pool::{Pool, Queue, with_pool};
use crate::cli::source::Source;

/// Whether the run goes on. It breaks with `Ok` when no more input is wanted.
type Flow = ControlFlow<Result<()>>;

/// Gives entries to its argument, for as long as that returns true.
type Producer<'p> = &'p dyn Fn(&mut dyn FnMut(Entry) -> bool);

/// Takes the product out of an output.
pub type Gather<'g> = &'g mut dyn FnMut(&mut dyn AnyOutput, &mut Saver) -> Result<()>;

/// A command other than `validate` shows this many findings, so that they do not bury its own output.
const FINDINGS_SHOWN: usize = 5;

/// Turns a job into its outputs, on any thread.
pub type Work<'w> = &'w (dyn Fn(Job) -> Vec<Box<dyn AnyOutput>> + Sync);

struct Delivery<'d, 's> {
    batch: &'d Batch<'d>,
    work: Work<'d>,
    files_per_job: usize,
    saver: &'d mut Saver<'s>,
    gather: Gather<'d>,
    chooser: Option<Chooser<'d>>,
    totals: Totals,
    inputs_done: u64,
    /// The findings that the command has told of, shown or not.
    findings: usize,
    /// How much of a large input has been read, and its size.
    large_input: (&'d AtomicU64, u64),
}

impl Batch<'_> {
    /// Has `work` done on all of the input, and delivers its outputs.
    pub(super) fn deliver(
        &self,
        work: Work,
        files_per_job: usize,
        quota: Option<&Quota>,
        saver: &mut Saver,
        gather: Gather,
    ) -> Result<Totals> {
        let bytes_read = AtomicU64::new(0);
        let delivery = Delivery {
            batch: self,
            work,
            files_per_job,
            saver,
            gather,
            chooser: quota.map(Chooser::new),
            totals: Totals::default(),
            inputs_done: 0,
            findings: 0,
            large_input: (&bytes_read, 0),
        };
        self.console.progress.measure(&self.inputs);
        let delivered = delivery.run();
        self.console.progress.finish();
        Ok(Totals { ignores_errors: self.shared.ignore_errors, ..delivered? })
    }
}

impl<'d> Delivery<'d, '_> {
    fn run(mut self) -> Result<Totals> {
        let batch = self.batch;
        let list: Producer = &|take| _ = batch.inputs.entries().all(take);
        let shard = batch.shared.shard.unwrap_or(Shard::WHOLE);
        match with_pool(batch.shared.threads(), |pool| self.read(pool, shard, list)) {
            Flow::Break(stopped) => stopped?,
            Flow::Continue(()) if batch.shared.shard.is_some() => {}
            Flow::Continue(()) => {
                for name in batch.inputs.missing() {
                    self.totals.failures += 1;
                    batch
                        .console
                        .complain(format!("cannot read {name}: there is no such member or game"));
                }
            }
        }
        self.totals.is_cut_short = self.chooser.as_ref().is_some_and(Chooser::is_full);
        for output in self.chooser.take().map(Chooser::finish).unwrap_or_default() {
            self.hand_on(output)?;
        }
        if self.findings > FINDINGS_SHOWN {
            let more = counted((self.findings - FINDINGS_SHOWN) as u64, "more finding");
            batch.console.complain(format!("{more} not shown; `sgfkit validate` lists them all"));
        }
        Ok(self.totals)
    }

    /// Works through all that `produce` gives: the list of the inputs, or the parts of a large one.
    fn read(&mut self, pool: &Pool<'d>, shard: Shard, produce: Producer) -> Flow {
        let (work, mut jobs) = (self.work, Jobs::new(self.files_per_job, shard));
        let (mut queue, mut flow) = (Queue::new(pool), Flow::Continue(()));
        produce(&mut |entry| {
            if let Some(job) = jobs.add(entry) {
                queue.push(move || work(job));
            }
            while flow.is_continue()
                && let Some(outputs) = queue.pop_due()
            {
                flow = self.deliver(pool, outputs);
            }
            flow.is_continue()
        });
        flow?;
        let last = jobs.take();
        queue.push(move || work(last));
        while let Some(outputs) = queue.pop() {
            self.deliver(pool, outputs)?;
        }
        Flow::Continue(())
    }

    fn deliver(&mut self, pool: &Pool<'d>, outputs: Vec<Box<dyn AnyOutput>>) -> Flow {
        for mut output in outputs {
            let large = output.large_input.take();
            self.choose(output)?;
            if let Some((source, shard)) = large {
                self.read_large(pool, &source, shard)?;
            }
        }
        Flow::Continue(())
    }

    /// Shares one file or archive between all the threads.
    fn read_large(&mut self, pool: &Pool<'d>, source: &Source, shard: Shard) -> Flow {
        let unpacker = self.batch.unpacker(self.large_input.0);
        self.large_input.1 = source.path.metadata().map_or(0, |file| file.len());
        self.read(pool, shard, &|take| {
            if catch_unwind(AssertUnwindSafe(|| unpacker.unpack(source, None, take))).is_err() {
                take(Entry::Broken { source: source.clone(), cause: BUG.to_owned() });
            }
        })?;
        self.large_input.0.store(0, Ordering::Relaxed);
        self.inputs_done += 1;
        Flow::Continue(())
    }

    /// Hands on all of `output`, or under `--limit` and `--sample` the games that are chosen.
    fn choose(&mut self, mut output: Box<dyn AnyOutput>) -> Flow {
        let Batch { console, plan, .. } = self.batch;
        let mut chosen = Vec::new();
        if let Some(chooser) = &mut self.chooser {
            // These hold no game, and would cut into the files of the chosen ones.
            output.pieces.clear();
            chosen = chooser.offer(std::mem::take(&mut output.candidates));
        }
        let delivered =
            chosen.into_iter().chain([output]).try_for_each(|output| self.hand_on(output));
        let (bytes_read, size) = self.large_input;
        let share = (bytes_read.load(Ordering::Relaxed) as f64 / size.max(1) as f64).min(1.0);
        let games = self.totals.games + self.totals.turned_away.values().sum::<u64>();
        console.progress.update(self.inputs_done as f64 + share, games);
        // Where files are the work, standard output is only a report on it.
        let has_no_reader = console.is_closed() && !plan.writes_files();
        if delivered.is_err()
            || has_no_reader
            || self.chooser.as_ref().is_some_and(Chooser::is_full)
        {
            return Flow::Break(delivered);
        }
        Flow::Continue(())
    }

    fn hand_on(&mut self, mut output: Box<dyn AnyOutput>) -> Result<()> {
        let batch = self.batch;
        self.totals.merge(std::mem::take(&mut output.totals));
        self.inputs_done += output.inputs_done;
        if !batch.shared.ignore_errors {
            let room = FINDINGS_SHOWN.saturating_sub(self.findings);
            batch
                .console
                .tell(&output.findings.split_inclusive('\n').take(room).collect::<String>());
            self.findings += output.findings.lines().count();
        }
        batch.console.tell(&output.stderr);
        batch.console.print(&output.stdout)?;
        self.saver.save(std::mem::take(&mut output.pieces))?;
        (self.gather)(&mut *output, self.saver)
    }
}
