//! The inputs of a run that writes, listed before anything is written.
//!
//! So the run never meets its own output, and knows every file that it must not write over.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::stamp::{FileId, Stamp};
use super::{Entry, Kind};

pub struct Listing {
    pub(super) entries: Vec<Entry>,
    /// Every path by which each input was reached.
    names: HashMap<FileId, Vec<PathBuf>>,
}

impl Listing {
    /// With `reads_once`, a file that is reached again is left out.
    pub(super) fn new(entries: impl Iterator<Item = Entry>, reads_once: bool) -> Listing {
        let mut names: HashMap<FileId, Vec<PathBuf>> = HashMap::new();
        let mut stamp = |entry| {
            let Entry::Source(mut source) = entry else { return entry };
            // Standard input may have been redirected from a file.
            let path =
                if source.kind == Kind::Stdin { Path::new("/dev/stdin") } else { &source.path };
            source.stamp = Stamp::of(path).ok().filter(|stamp| stamp.is_plain);
            let Some(stamp) = source.stamp else { return Entry::Source(source) };
            let known = names.entry(stamp.id).or_default();
            known.push(source.path.clone());
            if reads_once && known.len() > 1 && source.picks.is_none() {
                Entry::Repeated
            } else {
                Entry::Source(source)
            }
        };
        let entries = entries.map(&mut stamp).collect();
        Listing { entries, names }
    }

    /// Empty unless the file is an input.
    pub fn names_of(&self, id: FileId) -> &[PathBuf] {
        self.names.get(&id).map_or(&[], Vec::as_slice)
    }
}
