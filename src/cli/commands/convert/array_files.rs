//! Gathers the games' rows, in order, into a set of files of bounded size.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use sgfkit::go::Size;

use super::arrays::{Kind, Rows, to_npz};
use crate::cli::args::options::Shared;
use crate::cli::args::shard::Shard;
use crate::cli::output::saving::{FileSet, Saver};

/// A file is closed once its arrays take this much memory.
const FILE_BYTES: usize = 16 << 20;
/// With many board sizes at once, the fullest file is closed early to stay below this.
const HELD_BYTES: usize = 4 * FILE_BYTES;
/// Compressing is half the work, so up to this many files are compressed while the next is filled.
const MOST_HELPERS: usize = 4;

#[derive(Default)]
struct OpenFile {
    games: Vec<Rows>,
    bytes: usize,
}

pub struct Files {
    directory: PathBuf,
    shard: Option<Shard>,
    open: BTreeMap<Kind, OpenFile>,
    helpers: usize,
    compressing: VecDeque<(PathBuf, JoinHandle<Result<Vec<u8>>>)>,
    written: HashMap<Kind, u32>,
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
    pub fn new(directory: &Path, shared: &Shared, force: bool) -> Result<Files> {
        let (shard, mut old) = (shared.shard, Vec::new());
        for side in ["", "train", "test"] {
            for entry in fs::read_dir(directory.join(side)).into_iter().flatten() {
                let entry = entry?;
                if is_replaced(&entry.file_name().to_string_lossy(), shard) == Some(true) {
                    old.push(entry.path());
                }
            }
        }
        tiny_sort::stable::sort(&mut old);
        let (open, compressing, written) = Default::default();
        Ok(Files {
            directory: directory.to_owned(),
            shard,
            open,
            helpers: (shared.threads() - 1).min(MOST_HELPERS),
            compressing,
            written,
            set: FileSet::replacing(old, force)?,
        })
    }

    pub fn add(&mut self, more: Rows) -> Result<()> {
        let file = self.open.entry(more.kind).or_default();
        file.bytes += more.size();
        file.games.push(more);
        let is_full = file.bytes >= FILE_BYTES
            || self.open.values().map(|file| file.bytes).sum::<usize>() > HELD_BYTES;
        match self.open.iter().max_by_key(|(_, file)| file.bytes) {
            Some((&fullest, _)) if is_full => self.close(fullest),
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, has_every_input: bool, saver: &mut Saver) -> Result<()> {
        while let Some(&kind) = self.open.keys().next() {
            self.close(kind)?;
        }
        self.write_all_but(0)?;
        self.set.commit(has_every_input, saver)
    }

    fn close(&mut self, kind @ (side, size): Kind) -> Result<()> {
        let Some(file) = self.open.remove(&kind) else { return Ok(()) };
        let number = self.written.entry(kind).or_default();
        *number += 1;
        let shard = self
            .shard
            .map(|Shard { number, of }| format!("-shard{number}of{of}"))
            .unwrap_or_default();
        let path = self.directory.join(side).join(format!("{size}{shard}-{number:05}.npz"));
        self.compressing.push_back((path, thread::spawn(move || to_npz(&file.games, size))));
        self.write_all_but(self.helpers)
    }

    fn write_all_but(&mut self, latest: usize) -> Result<()> {
        let due = self.compressing.len().saturating_sub(latest);
        for (path, helper) in self.compressing.drain(..due) {
            let bytes = helper.join().map_err(|_| anyhow!("cannot compress {}", path.display()))?;
            self.set.add(&path, &bytes?)?;
        }
        Ok(())
    }
}
