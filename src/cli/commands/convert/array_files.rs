//! Gathers the games' rows, in order, into a set of files of bounded size.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sgfkit::go::Size;

use super::arrays::{Kind, Rows};
use crate::cli::args::shard::Shard;
use crate::cli::output::saving::{FileSet, Saver};

/// A file is closed once its arrays take this much memory.
const FILE_BYTES: usize = 16 << 20;
/// With many board sizes at once, the fullest file is closed early to stay below this.
const HELD_BYTES: usize = 4 * FILE_BYTES;

pub struct Files {
    directory: PathBuf,
    shard: Option<Shard>,
    open: BTreeMap<Kind, Rows>,
    written: BTreeMap<Kind, u32>,
    set: FileSet,
}

/// Whether a file of this name is from an earlier run, and not from another shard of this one.
fn is_replaced(name: &str, shard: Option<Shard>) -> Option<bool> {
    let (size, rest) = name.strip_suffix(".npz")?.split_once('-')?;
    let (its_shard, number) = rest.rsplit_once('-').unwrap_or(("", rest));
    size.parse::<Size>().ok().zip(number.parse::<u32>().ok())?;
    if its_shard.is_empty() {
        return Some(true);
    }
    let its_shard: Shard = its_shard.strip_prefix("shard")?.replace("of", "/").parse().ok()?;
    Some(shard.is_none_or(|own| own.of != its_shard.of || own == its_shard))
}

impl Files {
    pub fn new(directory: &Path, shard: Option<Shard>, force: bool) -> Result<Files> {
        let mut old = Vec::new();
        for side in ["", "train", "test"] {
            for entry in fs::read_dir(directory.join(side)).into_iter().flatten() {
                let entry = entry?;
                if is_replaced(&entry.file_name().to_string_lossy(), shard) == Some(true) {
                    old.push(entry.path());
                }
            }
        }
        old.sort_unstable();
        let (open, written) = Default::default();
        Ok(Files {
            directory: directory.to_owned(),
            shard,
            open,
            written,
            set: FileSet::replacing(old, force)?,
        })
    }

    pub fn add(&mut self, more: Rows) -> Result<()> {
        let kind = more.kind;
        match self.open.entry(kind) {
            Entry::Occupied(rows) => rows.into_mut().append(more),
            Entry::Vacant(place) => _ = place.insert(more),
        }
        let is_full = self.open[&kind].size() >= FILE_BYTES
            || self.open.values().map(Rows::size).sum::<usize>() > HELD_BYTES;
        match self.open.values().max_by_key(|rows| rows.size()) {
            Some(fullest) if is_full => self.close(fullest.kind),
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, has_every_input: bool, saver: &mut Saver) -> Result<()> {
        while let Some(&kind) = self.open.keys().next() {
            self.close(kind)?;
        }
        self.set.commit(has_every_input, saver)
    }

    fn close(&mut self, kind @ (side, size): Kind) -> Result<()> {
        let Some(rows) = self.open.remove(&kind) else { return Ok(()) };
        let number = self.written.entry(kind).or_default();
        *number += 1;
        let shard = self
            .shard
            .map(|Shard { number, of }| format!("-shard{number}of{of}"))
            .unwrap_or_default();
        self.set.add(
            &self.directory.join(side).join(format!("{size}{shard}-{number:05}.npz")),
            &rows.to_npz()?,
        )
    }
}
