//! A parallel map that keeps its order and bounds its memory. Knows nothing of Go.

use std::any::Any;
use std::ops::ControlFlow;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

/// Enough that no worker waits while one slow job holds the head of the queue.
const JOBS_IN_FLIGHT_PER_THREAD: usize = 4;

/// Runs `work` on each job, on `threads` threads, and hands the results to `consume` in the
/// order of the jobs. Jobs are started in order too, so one may wait for an earlier one.
pub fn map_in_order<Job: Send, Done: Send + 'static, Stop>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
    mut consume: impl FnMut(Done) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    let work = &work;
    let mut tasks = jobs.map(|job| -> Task { Box::new(move || Box::new(work(job))) });
    let mut flow = ControlFlow::Continue(());
    let _ = run_in_order(threads, &mut tasks, &mut |done| {
        flow = consume(*done.downcast().expect("every task returns what `work` does"));
        if flow.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    flow
}

type Task<'t> = Box<dyn FnOnce() -> Finished + Send + 't>;
type Finished = Box<dyn Any + Send>;

/// Not generic, because a copy of the channels for each command adds a minute to the build.
fn run_in_order<'t>(
    threads: usize,
    tasks: &mut (dyn Iterator<Item = Task<'t>> + Send),
    consume: &mut dyn FnMut(Finished) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if threads == 1 {
        return tasks.map(|task| task()).try_for_each(consume);
    }
    let in_flight = threads * JOBS_IN_FLIGHT_PER_THREAD;
    let (job_sender, job_receiver) = bounded::<(Task, Sender<Finished>)>(in_flight);
    let (order_sender, order_receiver) = bounded::<Receiver<Finished>>(in_flight);
    thread::scope(|scope| {
        scope.spawn(move || {
            for job in tasks {
                let (result_sender, result_receiver) = bounded(1);
                if order_sender.send(result_receiver).is_err()
                    || job_sender.send((job, result_sender)).is_err()
                {
                    break;
                }
            }
        });
        for job_receiver in std::iter::repeat_n(job_receiver, threads) {
            scope.spawn(move || {
                for (job, result_sender) in job_receiver {
                    if result_sender.send(job()).is_err() {
                        break;
                    }
                }
            });
        }
        // A result is missing only if its worker panicked, and the scope then panics in turn.
        order_receiver.into_iter().map_while(|result| result.recv().ok()).try_for_each(consume)
    })
}

/// The items in runs of `size`, so that a job is worth handing to another thread.
pub fn batched<T>(mut items: impl Iterator<Item = T>, size: usize) -> impl Iterator<Item = Vec<T>> {
    std::iter::from_fn(move || {
        Some(items.by_ref().take(size).collect::<Vec<_>>()).filter(|run| !run.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_an_early_stop_ends_an_endless_input() {
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let work = |job: u64| {
                thread::sleep(std::time::Duration::from_micros(job * 37 % 200));
                job
            };
            let flow = map_in_order(threads, 0.., work, |done| {
                seen.push(done);
                if done == 99 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
            });
            assert_eq!((flow, seen), (ControlFlow::Break("enough"), (0..100).collect()));
        }
    }

    #[test]
    #[should_panic(expected = "a scoped thread panicked")]
    fn a_lost_result_does_not_pass_for_success() {
        let _ = map_in_order(
            2,
            0..100,
            |job| assert_ne!(job, 50),
            |()| ControlFlow::<()>::Continue(()),
        );
    }
}
