//! Replaces inputs a few dozen at a time, since a disk syncs that many about as quickly as one.

use std::thread;

use anyhow::Result;

use super::Saver;
use crate::cli::output::draft::Draft;

/// The most files that wait to be replaced. Each holds a file open, and macOS allows only 256.
const MOST_WAITING: usize = 64;
/// The number of threads that sync files. They only wait for the disk, so `-j` does not count them.
const SYNCING_THREADS: usize = 16;

pub(super) struct Rewritten {
    pub draft: Result<Draft>,
    pub origin: String,
}

impl Saver<'_> {
    pub(super) fn queue(&mut self, file: Rewritten) {
        self.rewritten.push(file);
        if self.rewritten.len() == MOST_WAITING {
            self.replace_inputs();
        }
    }

    pub(super) fn replace_inputs(&mut self) {
        let mut files = std::mem::take(&mut self.rewritten);
        let share = files.len().div_ceil(SYNCING_THREADS).max(1);
        thread::scope(|scope| {
            for files in files.chunks_mut(share) {
                // If there is no thread to be had, each draft is synced when it is committed.
                let drafts = files.iter_mut().flat_map(|file| &mut file.draft);
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, || drafts.for_each(|draft| draft.sync()));
            }
        });
        for Rewritten { draft, origin } in files {
            let committed = draft.and_then(|draft| {
                let names = draft.replaces().map_or(&[][..], |old| self.names_of(old));
                draft.commit(names)
            });
            self.note(committed, &origin);
        }
    }
}
