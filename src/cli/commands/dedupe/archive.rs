//! The directory that `dedupe --into` adds to.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::input::Entry;
use crate::cli::run::batch::Batch;

pub struct Archive<'a> {
    pub path: &'a Path,
    /// The path with every link followed. `None` if there is no such directory yet.
    real: Option<PathBuf>,
    /// A lock that is held until the run ends, so that a second run reads the archive only after
    /// this one's games are in it.
    _lock: Option<File>,
}

impl<'a> Archive<'a> {
    /// Waits for any other run that is adding to the archive, unless this one `only_lists`.
    pub fn open(path: &'a Path, batch: &Batch, only_lists: bool) -> Result<Archive<'a>> {
        let Ok(real) = path.canonicalize() else {
            return Ok(Archive { path, real: None, _lock: None });
        };
        // New games that lay in the archive would seem to be there already, and might then be deleted.
        for entry in batch.inputs.entries() {
            if let Entry::Source(source) = entry
                && source.path.canonicalize().is_ok_and(|path| path.starts_with(&real))
            {
                bail!("{} lies inside the archive; keep new games outside it", source.name());
            }
        }
        let lock = if only_lists { None } else { lock(&real, batch)? };
        Ok(Archive { path, real: Some(real), _lock: lock })
    }

    pub fn exists(&self) -> bool {
        self.real.is_some()
    }

    /// Fails if a link would lead a new `file` out of the archive, where no later run would find it.
    pub fn check_inside(&self, file: &Path) -> Result<()> {
        let folder = file.ancestors().skip(1).find_map(|folder| fs::canonicalize(folder).ok());
        let leaves =
            self.real.as_ref().zip(folder).is_some_and(|(real, folder)| !folder.starts_with(real));
        ensure!(!leaves, "a link leads {} out of the archive", file.display());
        Ok(())
    }
}

/// Locks the archive. `None` on a file system that has no locks. The system releases the lock
/// however the program ends.
fn lock(directory: &Path, batch: &Batch) -> Result<Option<File>> {
    // Windows cannot lock a directory, so there a temporary file stands for it.
    let file = if cfg!(unix) {
        File::open(directory)
    } else {
        let hash = xxhash_rust::xxh3::xxh3_64(directory.as_os_str().as_encoded_bytes());
        File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(std::env::temp_dir().join(format!("sgfkit-{hash:x}.lock")))
    };
    let failure = || format!("cannot lock {}", directory.display());
    let file = file.with_context(failure)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::Error(_)) => return Ok(None),
        Err(TryLockError::WouldBlock) => {
            batch.console.complain("waiting for another run that is adding to the archive");
            file.lock().with_context(failure)?;
        }
    }
    Ok(Some(file))
}
