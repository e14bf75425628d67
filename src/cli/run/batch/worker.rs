//! One thread's share of a batch: reads files or a chunk, and hands each game to the command.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use sgfkit::{Code, Game};

use super::{Batch, Command, Gap, Output};
use crate::cli::args::shard::Shard;
use crate::cli::input::item::Item;
use crate::cli::input::unpack::{Packing, decompress_small};
use crate::cli::input::{Entry, Source};
use crate::cli::output::report::complaint;

pub const BUG: &str = "sgfkit has a bug that this file brings out; please report it";

/// A file this long is streamed through all the threads instead of being read whole by one.
const LARGE_FILE: usize = 128 << 10;

const SMALLEST_BLOCK: usize = 512;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; LARGE_FILE]);
}

pub enum Part<Product> {
    Done(Output<Product>),
    /// Left for the caller to stream, at this place in the order, and to take this share of.
    Stream(Source, Shard),
}

pub struct Worker<'w, C> {
    pub command: &'w C,
    pub batch: &'w Batch<'w>,
}

impl<C: Command> Worker<'_, C> {
    pub fn read_files(&self, entries: Vec<Entry>) -> Vec<Part<C::Product>> {
        let shard = self.batch.shared.shard.unwrap_or(Shard::WHOLE);
        let mut parts = Vec::new();
        let mut output = Output::default();
        for entry in entries {
            match entry {
                Entry::Source(source) => {
                    let share = self.share_of(&source, shard);
                    if share.is_some() && source.path.to_str().is_none() {
                        output.stderr += &complaint(format_args!(
                            "the name of {} is not UTF-8, so it is not shown exactly",
                            source.name()
                        ));
                    }
                    match share {
                        Some(share)
                            if share != Shard::WHOLE
                                || !self.read_if_small(&source, &mut output) =>
                        {
                            parts.extend([
                                Part::Done(std::mem::take(&mut output)),
                                Part::Stream(source, share),
                            ]);
                        }
                        _ => output.inputs_done += 1,
                    }
                }
                _ if !shard.is_first() => {}
                Entry::Skipped => output.totals.skipped += 1,
                Entry::Excluded => output.totals.excluded += 1,
                Entry::Failed { path, cause } => {
                    note_failure(&path.to_string_lossy(), &cause, &mut output)
                }
            }
        }
        parts.push(Part::Done(output));
        parts
    }

    /// A small file belongs whole to one shard. Every shard reads a large one, and takes its share.
    fn share_of(&self, source: &Source, shard: Shard) -> Option<Shard> {
        let is_small =
            || source.path.metadata().is_ok_and(|metadata| metadata.len() < LARGE_FILE as u64);
        if shard != Shard::WHOLE && source.is_plain_file() && is_small() {
            shard.owns(|| source.relative_stem(), 1).then_some(Shard::WHOLE)
        } else {
            Some(shard)
        }
    }

    /// False if `source` has to be streamed instead.
    fn read_if_small(&self, source: &Source, output: &mut Output<C::Product>) -> bool {
        let read = |source: &Source, bytes: &[u8], output: &mut Output<_>| {
            self.guarded(source, output, |output| {
                self.handle(
                    source,
                    0,
                    &sgfkit::read(bytes, &self.batch.options),
                    Shard::WHOLE,
                    output,
                );
            });
        };
        source.is_plain_file()
            && BUFFER.with_borrow_mut(|buffer| {
                match fill(&source.path, buffer, self.batch.keeps_files_whole) {
                    Ok(LARGE_FILE) => return false,
                    Ok(len) if Packing::of(&buffer[..len]).is_none() => {
                        read(source, &buffer[..len], output)
                    }
                    Ok(len) => {
                        let limits = &self.batch.shared.archive_limits;
                        let most = if limits.max_nesting == 0 {
                            0
                        } else {
                            limits.max_expanded_size.min(LARGE_FILE as u64)
                        };
                        let Some(plain) = decompress_small(&buffer[..len], most as usize) else {
                            return false;
                        };
                        read(&Source { is_packed: true, ..source.clone() }, &plain, output);
                    }
                    Err(error) => self.abandon(source, &error, output),
                }
                true
            })
    }

    pub fn handle(
        &self,
        source: &Source,
        games_before: u64,
        games: &[Game],
        shard: Shard,
        output: &mut Output<C::Product>,
    ) {
        for (number, game) in (games_before + 1..).zip(games) {
            if !shard.owns(
                || source.relative_stem(),
                if self.batch.keeps_files_whole { 1 } else { number },
            ) {
                continue;
            }
            let is_no_game =
                || game.validate().diagnostics.iter().any(|found| found.code == Code::NoGame);
            if !game.is_readable() && source.may_be_no_game() && is_no_game() {
                output.totals.skipped += u64::from(number == 1);
                self.command.miss(source, Gap::NoGame, &mut output.product);
                continue;
            }
            output.totals.files += u64::from(number == 1);
            match self.batch.shared.filters.admit(number, game, || self.command.judge(source, game))
            {
                Ok(validation) => {
                    output.totals.count(game, &validation);
                    self.command
                        .handle(&Item { source, number, game, validation: &validation }, output);
                }
                Err(filter) => output.totals.turn_away(filter, 1),
            }
        }
    }

    /// A panic is our bug, but it should cost one file and not the batch.
    pub fn guarded(
        &self,
        source: &Source,
        output: &mut Output<C::Product>,
        work: impl FnOnce(&mut Output<C::Product>),
    ) {
        if catch_unwind(AssertUnwindSafe(|| work(output))).is_err() {
            self.abandon(source, &BUG, output);
        }
    }

    pub fn abandon(&self, source: &Source, cause: &dyn Display, output: &mut Output<C::Product>) {
        note_failure(&source.name(), cause, output);
        self.command.miss(source, Gap::Failure, &mut output.product);
    }
}

fn note_failure<Product>(name: &str, cause: &dyn Display, output: &mut Output<Product>) {
    output.totals.failures += 1;
    output.stderr += &complaint(format_args!("cannot read {name}: {cause}"));
}

/// Reads until the file ends or `buffer` is full. Unlike `fs::read`, asks for no metadata.
fn fill(path: &Path, buffer: &mut [u8], is_careful: bool) -> io::Result<usize> {
    let mut file = File::open(path)?;
    let mut len = 0;
    loop {
        match file.read(&mut buffer[len..]) {
            Ok(0) => return Ok(len),
            // A local file is read in whole blocks until its end, so asking again is wasted. Some
            // network file systems differ, and a run that writes takes no such chance.
            Ok(more) if !is_careful && more % SMALLEST_BLOCK != 0 => return Ok(len + more),
            Ok(more) => len += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
