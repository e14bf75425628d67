//! One set of threads for a whole run, and queues that give its results back in order.

use std::collections::VecDeque;
use std::thread;

use anyhow::Result;
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

/// The jobs in flight for each thread: enough that no thread waits while one slow job holds the
/// head of a queue.
const JOBS_IN_FLIGHT_PER_THREAD: usize = 4;

type Task<'t> = Box<dyn FnOnce() + Send + 't>;

pub struct Pool<'t> {
    /// The channel to the threads. `None` if the caller's own thread does the work.
    tasks: Option<Sender<Task<'t>>>,
    in_flight: usize,
}

/// Runs `body` with a pool of threads. Jobs are started in the order in which they are pushed, so
/// one may wait for an earlier one.
pub fn with_pool<'t, T>(threads: usize, body: impl FnOnce(&Pool<'t>) -> T) -> T {
    if threads == 1 {
        return body(&Pool { tasks: None, in_flight: 1 });
    }
    let (sender, tasks) = unbounded::<Task>();
    thread::scope(|scope| {
        for tasks in std::iter::repeat_n(tasks, threads) {
            scope.spawn(move || tasks.into_iter().for_each(|task| task()));
        }
        body(&Pool { tasks: Some(sender), in_flight: threads * JOBS_IN_FLIGHT_PER_THREAD })
    })
}

/// The results of some jobs. Whoever pushes takes what is due after each push, which bounds the memory.
pub struct Queue<'q, 't, Done> {
    pool: &'q Pool<'t>,
    results: VecDeque<Receiver<Done>>,
}

impl<'q, 't, Done: Send + 't> Queue<'q, 't, Done> {
    pub fn new(pool: &'q Pool<'t>) -> Self {
        Queue { pool, results: VecDeque::new() }
    }

    pub fn push(&mut self, job: impl FnOnce() -> Done + Send + 't) {
        let (sender, result) = bounded(1);
        self.results.push_back(result);
        // If nobody is listening, the run has been stopped.
        let task = move || drop(sender.send(job()));
        match &self.pool.tasks {
            Some(tasks) => tasks.send(Box::new(task)).expect("a thread of the pool has panicked"),
            None => task(),
        }
    }

    /// The oldest result, if it is ready or too many are waiting.
    pub fn pop_due(&mut self) -> Option<Done> {
        let is_due = self.results.len() >= self.pool.in_flight || !self.results.front()?.is_empty();
        if is_due { self.pop() } else { None }
    }

    /// Waits for the oldest result.
    pub fn pop(&mut self) -> Option<Done> {
        Some(self.results.pop_front()?.recv().expect("a thread of the pool has panicked"))
    }
}

/// The results of `work` on `items`, in order. `work` is given a few hundred items at a time.
pub fn flat_map<T: Sync, Done: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&[T]) -> Result<Vec<Done>> + Sync,
) -> Result<Vec<Done>> {
    with_pool(threads, |pool| {
        let (mut queue, mut done) = (Queue::new(pool), Vec::new());
        items.chunks(256).for_each(|part| queue.push(|| work(part)));
        while let Some(more) = queue.pop() {
            done.extend(more?);
        }
        Ok(done)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_hundred(threads: usize, work: fn(u64) -> u64) -> Vec<u64> {
        with_pool(threads, |pool| {
            let (mut queue, mut seen) = (Queue::new(pool), Vec::new());
            for job in 0.. {
                queue.push(move || work(job));
                seen.extend(std::iter::from_fn(|| queue.pop_due()));
                assert!(job < seen.len() as u64 + pool.in_flight as u64);
                if seen.len() >= 100 {
                    break;
                }
            }
            seen[..100].to_vec()
        })
    }

    #[test]
    fn results_keep_their_order_and_few_are_in_flight() {
        for threads in [1, 2, 7] {
            let slowly = |job| {
                thread::sleep(std::time::Duration::from_micros(job * 37 % 200));
                job
            };
            assert_eq!(first_hundred(threads, slowly), Vec::from_iter(0..100));
        }
    }

    #[test]
    #[should_panic(expected = "panicked")]
    fn a_lost_result_does_not_pass_for_success() {
        first_hundred(2, |job| job / job.abs_diff(50));
    }
}
