//! One thread's part of a run: turns a job's entries into games.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use sgfkit::Game;

use super::BUG;
use super::job::Job;
use super::offer::{Address, Worker};
use super::output::AnyOutput;
use crate::cli::args::shard::Shard;
use crate::cli::input::Entry;
use crate::cli::input::unpack::{Packing, is_part_of_split};
use crate::cli::output::report::complaint;
use crate::cli::output::saving::{Content, Loss};
use crate::cli::source::Source;

/// A file this long is shared between all the threads instead of being read whole by one.
const LARGE_FILE: usize = 128 << 10;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; LARGE_FILE]);
}

impl Worker<'_> {
    /// The outputs of a job's games. An output ends wherever a large input is to come next.
    pub fn work(&self, job: Job) -> Vec<Box<dyn AnyOutput>> {
        let (mut outputs, mut output) = (Vec::new(), self.command.new_output());
        for (place, entry) in job.entries.iter().enumerate() {
            // The games of a job's last entry may go on in the next job.
            let ends_file = place + 1 < job.entries.len();
            let games_before = |own_games| job.games_before(entry, own_games, ends_file);
            self.take(entry, job.shard, ends_file, &mut *output, games_before);
            if output.large_input.is_some() {
                outputs.push(std::mem::replace(&mut output, self.command.new_output()));
            }
        }
        outputs.push(output);
        outputs
    }

    /// Works on one entry. If `entry` has games, `games_before` is told how many, and gives how
    /// many of their file came earlier. `ends_file` says that none come later.
    fn take(
        &self,
        entry: &Entry,
        shard: Shard,
        ends_file: bool,
        output: &mut dyn AnyOutput,
        games_before: impl FnOnce(u64) -> Option<u64>,
    ) {
        match entry {
            Entry::Source(source) => self.take_file(source, shard, output),
            Entry::Games { source, content, .. } => self.guarded(source, output, |output| {
                content.with_games(&self.batch.options, |games| {
                    match games_before(games.len() as u64) {
                        Some(before) => {
                            self.take_games(source, games, before, ends_file, shard, output)
                        }
                        None => self.abandon(source, &"an earlier part of it has failed", output),
                    }
                })
            }),
            Entry::End(source) => self.batch.send(source, Content::End, output),
            Entry::Broken { source, cause } => self.abandon(source, cause, output),
            other => output.pass_over(other, shard),
        }
    }

    fn take_file(&self, source: &Source, shard: Shard, output: &mut dyn AnyOutput) {
        if let Some(share) = self.share_of(source, shard) {
            if source.path.to_str().is_none() {
                output.stderr += &complaint(format_args!(
                    "the name of {} is not UTF-8, so it is not shown exactly",
                    source.name()
                ));
            }
            if share != Shard::WHOLE
                || !source.is_plain_file()
                || !self.take_if_small(source, output)
            {
                output.large_input = Some((source.clone(), share));
                return;
            }
        }
        output.inputs_done += 1;
    }

    /// The share of `source` that this shard takes. A small file belongs whole to one shard. Every
    /// shard reads a large one, and takes its share.
    fn share_of(&self, source: &Source, shard: Shard) -> Option<Shard> {
        let is_small =
            || source.path.metadata().is_ok_and(|metadata| metadata.len() < LARGE_FILE as u64);
        if shard != Shard::WHOLE && source.is_plain_file() && is_small() {
            shard.owns(|| source.relative_stem(), 1).then_some(Shard::WHOLE)
        } else {
            Some(shard)
        }
    }

    /// Reads a source within this job. Returns false if it is too large for one job: in its bytes,
    /// unpacked, or in its number of games.
    fn take_if_small(&self, source: &Source, output: &mut dyn AnyOutput) -> bool {
        let mut is_small = true;
        self.guarded(source, output, |output| {
            BUFFER.with_borrow_mut(|buffer| match fill(&source.path, buffer) {
                Err(error) => self.abandon(source, &error, output),
                Ok(LARGE_FILE) => is_small = false,
                Ok(len) if Packing::of(&buffer[..len]).is_some() || is_part_of_split(source) => {
                    is_small = self.take_if_small_unpacked(source, &buffer[..len], output)
                }
                Ok(len) => {
                    let games = sgfkit::read(&buffer[..len], &self.batch.options);
                    is_small = games.len() <= self.command.files_per_job();
                    if is_small {
                        self.take_games(source, &games, 0, true, Shard::WHOLE, output);
                        self.batch.send(source, Content::End, output);
                    }
                }
            })
        });
        is_small
    }

    fn take_if_small_unpacked(
        &self,
        source: &Source,
        packed: &[u8],
        output: &mut dyn AnyOutput,
    ) -> bool {
        let (mut entries, mut is_small) = (Vec::new(), true);
        self.batch.unpacker(&0.into()).unpack(source, Some(packed), &mut |entry| {
            // One file or member, and its end.
            is_small = entries.len() < 2 && !entry.continues_file();
            entries.push(entry);
            is_small
        });
        if is_small {
            entries
                .iter()
                .for_each(|entry| self.take(entry, Shard::WHOLE, true, output, |_| Some(0)));
        }
        is_small
    }

    fn take_games(
        &self,
        source: &Source,
        games: &[Game],
        before: u64,
        ends_file: bool,
        shard: Shard,
        output: &mut dyn AnyOutput,
    ) {
        let is_alone = before == 0 && ends_file && games.len() == 1;
        for (number, game) in (before + 1..).zip(games) {
            if shard
                .owns(|| source.relative_stem(), if self.batch.shards_by_file { 1 } else { number })
            {
                self.offer(Address { source, number, is_alone }, game, output);
            }
        }
    }

    /// Catches a panic in the work on one source. A panic is our bug, but it should cost one file
    /// and not the batch.
    fn guarded(
        &self,
        source: &Source,
        output: &mut dyn AnyOutput,
        work: impl FnOnce(&mut dyn AnyOutput),
    ) {
        if catch_unwind(AssertUnwindSafe(|| work(output))).is_err() {
            self.abandon(source, &BUG, output);
        }
    }

    fn abandon(&self, source: &Source, cause: &dyn Display, output: &mut dyn AnyOutput) {
        output.fail(format_args!("cannot read {}: {cause}", source.name()));
        self.batch.send(source, Content::missing(Loss::Rest), output);
        self.command.note_unread(source, output);
    }
}

/// Reads until the file ends or `buffer` is full. Unlike `fs::read`, asks for no metadata.
fn fill(path: &Path, buffer: &mut [u8]) -> io::Result<usize> {
    let mut file = File::open(path)?;
    let mut len = 0;
    loop {
        match file.read(&mut buffer[len..]) {
            Ok(0) => return Ok(len),

            Ok(more) => len += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
