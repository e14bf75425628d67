//! The progress bar: games done, their rate, and the time left.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::interrupt;
use crate::cli::input::{Entry, Inputs};

/// A file counts as this many steps, so that a large one can move the bar as it is read.
const STEPS_PER_FILE: u64 = 10_000;

pub struct Progress(ProgressBar);

impl Progress {
    /// A bar that draws nothing unless `is_wanted` and stderr is a terminal.
    pub fn new(is_wanted: bool) -> Progress {
        let is_shown = is_wanted && io::stderr().is_terminal();
        let target =
            if is_shown { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let bar = ProgressBar::with_draw_target(None, target).with_style(style("{spinner} {msg}"));
        interrupt::clear_on_signal(&bar);
        Progress(bar)
    }

    /// Counts the files on a thread of its own, so that the work need not wait for the total.
    pub fn measure(&self, inputs: &Inputs) {
        if self.0.is_hidden() {
            return;
        }
        self.0.enable_steady_tick(Duration::from_millis(200));
        let (bar, inputs) = (self.0.downgrade(), inputs.clone());
        std::thread::spawn(move || {
            let mut files = 0;
            for entry in inputs.entries() {
                match entry {
                    Entry::Source(source) if !source.is_plain_file() => {
                        return;
                    }
                    Entry::Source(_) => files += 1,
                    _ => {}
                }
            }
            if let Some(bar) = bar.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_length(files * STEPS_PER_FILE);
                bar.set_style(style("{bar:30} {percent:>3}%  {msg}, {eta} left"));
            }
        });
    }

    /// Moves the bar. `files` is the number that are done, plus the share of the next that has been
    /// read.
    pub fn update(&self, files: f64, games: u64) {
        if !self.0.is_hidden() {
            let rate = games as f64 / self.0.elapsed().as_secs_f64().max(0.001);
            self.0.set_position((files * STEPS_PER_FILE as f64) as u64);
            self.0.set_message(format!(
                "{} games, {}/s",
                HumanCount(games),
                HumanCount(rate as u64)
            ));
        }
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }

    pub fn finish(&self) {
        self.0.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates in this file are valid")
}
