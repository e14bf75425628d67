//! One thread's share of a batch: reads files or a chunk, and hands each game to the command.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crossbeam_channel::{Receiver, Sender};
use sgfkit::{Chunk, Code, Game, ReadOptions};

use super::{Command, Item, Output};
use crate::cli::inputs::{Entry, Kind, Source};
use crate::cli::report::printable;

/// A file this long is streamed through all the threads instead of being read whole by one.
const LARGE_FILE: usize = 128 << 10;

const SMALLEST_BLOCK: usize = 512;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; LARGE_FILE]);
}

pub enum Part<Product> {
    Done(Output<Product>),
    /// Left for the caller to stream, at this place in the order.
    Stream(Source),
}

pub struct Worker<'w, C> {
    pub command: &'w C,
    pub options: ReadOptions,
}

impl<C: Command> Worker<'_, C> {
    pub fn read_files(&self, entries: Vec<Entry>) -> Vec<Part<C::Product>> {
        let mut parts = Vec::new();
        let mut output = Output::default();
        for entry in entries {
            match entry {
                Entry::Skipped => output.totals.skipped += 1,
                Entry::Failed { path, cause } => note_failure(&path, &cause, &mut output),
                Entry::Source(source) => {
                    if !self.read_if_small(&source, &mut output) {
                        parts.extend([
                            Part::Done(std::mem::take(&mut output)),
                            Part::Stream(source),
                        ]);
                    }
                }
            }
        }
        parts.push(Part::Done(output));
        parts
    }

    /// False if `source` has to be streamed instead.
    fn read_if_small(&self, source: &Source, output: &mut Output<C::Product>) -> bool {
        if matches!(source.kind, Kind::Stdin | Kind::Special) {
            return false;
        }
        BUFFER.with_borrow_mut(|buffer| {
            match fill(&source.path, buffer) {
                Ok(LARGE_FILE) => return false,
                Ok(len) => self.guarded(source, output, |output| {
                    self.handle(source, 0, &sgfkit::read(&buffer[..len], &self.options), output);
                }),
                Err(error) => self.abandon(source, &error, output),
            }
            true
        })
    }

    pub fn read_chunk(
        &self,
        source: &Source,
        chunk: &Chunk,
        games_before: &Receiver<u64>,
        games_through: &Sender<u64>,
    ) -> Output<C::Product> {
        let mut output = Output::default();
        self.guarded(source, &mut output, |output| {
            let games = chunk.games(&self.options);
            // The first chunk has nobody to hear from, and the last has nobody to tell.
            let before = games_before.recv().unwrap_or(0);
            let _ = games_through.send(before + games.len() as u64);
            self.handle(source, before, &games, output);
        });
        output
    }

    fn handle(
        &self,
        source: &Source,
        games_before: u64,
        games: &[Game],
        output: &mut Output<C::Product>,
    ) {
        for (number, game) in (games_before + 1..).zip(games) {
            let validation = game.validate();
            if source.may_be_no_game()
                && validation.diagnostics.iter().any(|found| found.code == Code::NoGame)
            {
                output.totals.skipped += u64::from(number == 1);
                continue;
            }
            output.totals.files += u64::from(number == 1);
            output.totals.count(game, &validation);
            self.command.handle(&Item { source, number, game, validation: &validation }, output);
        }
    }

    /// A panic is our bug, but it should cost one file and not the batch.
    fn guarded(
        &self,
        source: &Source,
        output: &mut Output<C::Product>,
        work: impl FnOnce(&mut Output<C::Product>),
    ) {
        if catch_unwind(AssertUnwindSafe(|| work(output))).is_err() {
            self.abandon(
                source,
                &"sgfkit has a bug that this file brings out; please report it",
                output,
            );
        }
    }

    pub fn failure(&self, source: &Source, cause: &dyn Display) -> Output<C::Product> {
        let mut output = Output::default();
        self.abandon(source, cause, &mut output);
        output
    }

    fn abandon(&self, source: &Source, cause: &dyn Display, output: &mut Output<C::Product>) {
        note_failure(&source.path, cause, output);
        self.command.abandon(source, &mut output.product);
    }
}

fn note_failure<Product>(path: &Path, cause: &dyn Display, output: &mut Output<Product>) {
    output.totals.failures += 1;
    output.stderr +=
        &format!("sgfkit: cannot read {}: {cause}\n", printable(&path.to_string_lossy()));
}

/// Reads until the file ends or `buffer` is full. Unlike `fs::read`, asks for no metadata.
fn fill(path: &Path, buffer: &mut [u8]) -> io::Result<usize> {
    let mut file = File::open(path)?;
    let mut len = 0;
    loop {
        match file.read(&mut buffer[len..]) {
            Ok(0) => return Ok(len),
            // A plain file is read in whole blocks until its end, so asking again would be wasted.
            Ok(more) if more % SMALLEST_BLOCK != 0 => return Ok(len + more),
            Ok(more) => len += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
