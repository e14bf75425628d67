//! Takes the workers' output in order, and prints, saves and gathers it.

use std::ops::ControlFlow;

use anyhow::Result;

use super::quota::Chooser;
use super::worker::{Part, Worker};
use super::{Batch, Command, Output, Totals, stream};
use crate::cli::output::report::complaint;
use crate::cli::output::saving::Saver;
use crate::cli::run::pipeline::{batched, map_in_order};

/// Breaks with `Ok` when no more is wanted.
pub type Flow = ControlFlow<Result<()>>;

pub fn run<C: Command>(
    worker: &Worker<C>,
    saver: &mut Saver,
    gather: impl FnMut(C::Product, &mut Saver) -> Result<()>,
) -> Result<Totals> {
    let chooser = worker.quota.as_ref().map(Chooser::new);
    let mut delivery =
        Delivery { worker, saver, gather, chooser, totals: Totals::default(), inputs_done: 0 };
    match delivery.all() {
        Flow::Break(stopped) => stopped?,
        Flow::Continue(()) if worker.batch.shared.shard.is_some() => {}
        Flow::Continue(()) => {
            for name in worker.batch.inputs.missing() {
                delivery.totals.failures += 1;
                worker.batch.console.tell(&complaint(format_args!(
                    "cannot read {name}: there is no such member or game"
                )));
            }
        }
    }
    for output in delivery.chooser.take().map(Chooser::finish).unwrap_or_default() {
        delivery.hand_on(output)?;
    }
    Ok(delivery.totals)
}

struct Delivery<'d, 's, C: Command, Gather> {
    worker: &'d Worker<'d, C>,
    saver: &'d mut Saver<'s>,
    gather: Gather,
    chooser: Option<Chooser<'d, C::Product>>,
    totals: Totals,
    inputs_done: u64,
}

impl<C: Command, Gather: FnMut(C::Product, &mut Saver) -> Result<()>> Delivery<'_, '_, C, Gather> {
    fn all(&mut self) -> Flow {
        let worker = self.worker;
        let jobs = batched(worker.batch.inputs.entries(), C::FILES_PER_JOB);
        let mut deliver_part = |part| match part {
            Part::Done(output) => self.deliver(output, 0.0),
            Part::Stream(source, shard) => {
                stream::run(worker, &source, shard, |output, share| self.deliver(output, share))?;
                self.inputs_done += 1;
                Flow::Continue(())
            }
        };

        map_in_order(
            worker.batch.shared.threads(),
            jobs,
            |job| worker.read_files(job),
            |parts| parts.into_iter().try_for_each(&mut deliver_part),
        )
    }

    /// `share` is how much has been read of an input that is not yet done.
    fn deliver(&mut self, mut output: Output<C::Product>, share: f64) -> Flow {
        let Batch { console, plan, .. } = self.worker.batch;
        let candidates = std::mem::take(&mut output.candidates);
        if self.chooser.is_some() {
            // These hold no game, and would cut into the files of the chosen ones.
            output.pieces.clear();
        }
        let chosen = self.chooser.as_mut().map(|chooser| chooser.offer(candidates));
        let delivered = chosen
            .into_iter()
            .flatten()
            .chain([output])
            .try_for_each(|output| self.hand_on(output));
        console.progress.update(self.inputs_done as f64 + share, self.totals.games);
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

    fn hand_on(&mut self, output: Output<C::Product>) -> Result<()> {
        let console = &self.worker.batch.console;
        self.totals.merge(output.totals);
        self.inputs_done += output.inputs_done;
        console.tell(&output.stderr);
        console.print(&output.stdout)?;
        self.saver.save(output.pieces)?;
        (self.gather)(output.product, self.saver)
    }
}
