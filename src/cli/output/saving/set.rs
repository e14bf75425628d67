//! Files that make sense only together, and so replace an earlier set whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Saver;
use crate::cli::output::draft::{ClosedDraft, Draft};
use crate::cli::output::interrupt;

pub struct FileSet {
    old: Vec<PathBuf>,
    new: Vec<ClosedDraft>,
}

impl FileSet {
    /// A set that will replace `old`, the files of the set that is there.
    pub fn replacing(old: Vec<PathBuf>, force: bool) -> Result<FileSet> {
        for path in &old {
            let name = path.display();
            ensure!(force, "{name} exists; --force replaces its whole set");
            ensure!(
                !path.metadata()?.permissions().readonly(),
                "{name} is read-only, so its set is not replaced"
            );
        }
        Ok(FileSet { old, new: Vec::new() })
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let draft = Draft::new(path, None).and_then(|draft| draft.append(bytes));
        self.new.push(
            draft
                .with_context(|| {
                    format!("cannot write {}, so no file of its set is written", path.display())
                })?
                .set_aside(),
        );
        Ok(())
    }

    /// Moves the set into place. The old files go first, so that not even a crash leaves some of
    /// each.
    pub fn commit(self, has_every_input: bool, saver: &mut Saver) -> Result<()> {
        ensure!(
            self.old.is_empty() || has_every_input && !self.new.is_empty(),
            "some of the input could not be read or has no game, so the files that are there are kept"
        );
        let _deferred = interrupt::defer();
        for path in &self.old {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.new.into_iter().for_each(|file| _ = saver.note(file.commit(), "a file of the set"));
        Ok(())
    }
}
