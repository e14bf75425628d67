//! The inputs of a run that writes, listed before anything is written.
//!
//! So the run never meets its own output, and knows every file that it must not write over.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Entry;
use crate::cli::source::Kind;
use crate::cli::source::stamp::{FileId, Stamp};

pub struct Listing {
    pub(super) entries: Vec<Entry>,
    /// Every path by which each input was reached.
    names: HashMap<FileId, Vec<PathBuf>>,
    /// The directory of the output lies inside the input, and has been left out.
    pub holds_output: bool,
}

impl Listing {
    /// Lists the `entries`. With `reads_once`, a file that is reached again is left out.
    pub(super) fn new(entries: impl Iterator<Item = Entry>, reads_once: bool) -> Listing {
        let mut entries: Vec<Entry> = entries.collect();
        let mut names: HashMap<FileId, Vec<PathBuf>> = HashMap::new();
        let mut first_places: HashMap<FileId, usize> = HashMap::new();
        for place in 0..entries.len() {
            let Entry::Source(source) = &mut entries[place] else { continue };
            // Standard input may have been redirected from a file.
            let path =
                if source.kind == Kind::Stdin { Path::new("/dev/stdin") } else { &source.path };
            source.stamp = Stamp::of(path).ok().filter(|stamp| stamp.is_plain);
            let Some(stamp) = source.stamp else { continue };
            names.entry(stamp.id).or_default().push(source.path.clone());
            let first = *first_places.entry(stamp.id).or_insert(place);
            if reads_once
                && let Ok([Entry::Source(first), Entry::Source(again)]) =
                    entries.get_disjoint_mut([first, place])
            {
                // If either name asks for the whole file, that is read.
                if first.picks.is_none() || again.picks.is_none() {
                    first.picks.take().iter().chain(&again.picks).for_each(|picks| picks.waive());
                    entries[place] = Entry::Repeated;
                }
            }
        }
        let holds_output = entries.iter().any(|entry| matches!(entry, Entry::Output));
        Listing { entries, names, holds_output }
    }

    /// Every path by which a file was reached. Empty unless the file is an input.
    pub fn names_of(&self, id: FileId) -> &[PathBuf] {
        self.names.get(&id).map_or(&[], Vec::as_slice)
    }
}

/// Leaves out each file that has been reached before, and keeps nothing else of it.
pub(super) fn without_repeats(entries: impl Iterator<Item = Entry>) -> impl Iterator<Item = Entry> {
    let mut seen = HashSet::new();
    entries.map(move |mut entry| {
        if let Entry::Source(source) = &mut entry {
            source.stamp = Stamp::of(&source.path).ok().filter(|stamp| stamp.is_plain);
            if source.stamp.is_some_and(|stamp| !seen.insert(stamp.id)) {
                return Entry::Repeated;
            }
        }
        entry
    })
}
