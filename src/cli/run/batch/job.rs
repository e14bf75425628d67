//! A job: some consecutive entries of the input, enough to be worth handing to a thread.

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::cli::args::shard::Shard;
use crate::cli::input::Entry;

/// Small members of an archive are gathered into jobs of about this size.
const JOB_BYTES: usize = 64 << 10;

pub struct Job {
    /// The job's entries. Only the first can be the rest of a file.
    pub entries: Vec<Entry>,
    pub shard: Shard,
    /// Each job learns from the one before it how many games of that file have gone by.
    games_before: Receiver<u64>,
    games_through: Sender<u64>,
}

impl Job {
    /// How many games of its file come before those of `entry`, which has `own_games`. Waits for the
    /// job before this one if need be, and gives `None` if that has failed. Unless the entry
    /// `ends_file`, the next job is told how far the file has come.
    pub fn games_before(&self, entry: &Entry, own_games: u64, ends_file: bool) -> Option<u64> {
        let before = if entry.continues_file() { self.games_before.recv().ok()? } else { 0 };
        if !ends_file {
            // The last job has nobody to tell.
            let _ = self.games_through.send(before + own_games);
        }
        Some(before)
    }
}

/// Cuts a run of entries into jobs.
pub struct Jobs {
    entries: Vec<Entry>,
    files: usize,
    bytes: usize,
    files_per_job: usize,
    shard: Shard,
    games_before: Receiver<u64>,
}

impl Jobs {
    pub fn new(files_per_job: usize, shard: Shard) -> Jobs {
        Jobs {
            entries: Vec::new(),
            files: 0,
            bytes: 0,
            files_per_job,
            shard,
            games_before: bounded(1).1,
        }
    }

    /// Adds `entry`. If it does not fit into the present job, returns that job and starts another.
    pub fn add(&mut self, entry: Entry) -> Option<Job> {
        let is_full = self.bytes >= JOB_BYTES || self.files >= self.files_per_job;
        let starts_job = match &entry {
            Entry::Games { starts_file: false, .. } => true,
            // This tells the job that the games before it are the file's last.
            Entry::End(_) => false,
            _ => is_full,
        };
        let full = starts_job.then(|| self.take());
        if let Entry::Games { content, .. } = &entry {
            self.bytes += content.size();
        }
        self.files += usize::from(!matches!(entry, Entry::End(_)));
        self.entries.push(entry);
        full
    }

    pub fn take(&mut self) -> Job {
        let (games_through, next) = bounded(1);
        (self.files, self.bytes) = (0, 0);
        let games_before = std::mem::replace(&mut self.games_before, next);
        Job {
            entries: std::mem::take(&mut self.entries),
            shard: self.shard,
            games_before,
            games_through,
        }
    }
}
