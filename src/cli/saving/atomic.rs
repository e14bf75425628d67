//! A file that appears whole or not at all.

use std::fs::{self, Permissions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{Builder, NamedTempFile};

/// Written under a temporary name beside its target. Dropping it leaves the target as it was.
pub struct AtomicFile {
    temporary: NamedTempFile,
    target: PathBuf,
    replaces: bool,
}

impl AtomicFile {
    /// A new file, with the directories that lead to it. It never replaces another.
    pub fn new(target: &Path) -> Result<AtomicFile> {
        let directory = target.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        let mut builder = Builder::new();
        builder.prefix(".sgfkit-");
        // A temporary file is private by default; this one should follow the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let temporary = builder
            .tempfile_in(directory)
            .with_context(|| format!("cannot write in {}", directory.display()))?;
        Ok(AtomicFile { temporary, target: target.to_owned(), replaces: false })
    }

    /// A new version of a file, with its permissions. A link stays a link, to the new version.
    pub fn replacing(target: &Path) -> Result<AtomicFile> {
        let target = fs::canonicalize(target)?;
        let permissions: Permissions = fs::metadata(&target)?.permissions();
        let file = AtomicFile::new(&target)?;
        file.temporary.as_file().set_permissions(permissions)?;
        Ok(AtomicFile { replaces: true, ..file })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn append(mut self, bytes: &[u8]) -> Result<AtomicFile> {
        self.temporary.write_all(bytes)?;
        Ok(self)
    }

    /// Moves the file into place, and gives its path.
    pub fn commit(self) -> Result<PathBuf> {
        if self.replaces {
            // Without this, a power cut could leave neither the old content nor the new.
            self.temporary.as_file().sync_all()?;
            self.temporary.persist(&self.target)?;
        } else {
            self.temporary.persist_noclobber(&self.target)?;
        }
        Ok(self.target)
    }
}
