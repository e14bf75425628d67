//! A file that appears whole or not at all.

use std::fs::{self, Permissions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::{Builder, NamedTempFile};

use crate::cli::output::interrupt;

/// Written under a temporary name beside its target. Dropping it leaves the target as it was.
pub struct AtomicFile {
    temporary: NamedTempFile,
    target: PathBuf,
    replaces: bool,
    _cleanup: Noted,
}

/// A temporary file that a signal would remove, for as long as this lives.
struct Noted(PathBuf);

impl Drop for Noted {
    fn drop(&mut self) {
        interrupt::cleanup().forget(&self.0);
    }
}

impl AtomicFile {
    /// A new file, with the directories that lead to it. It never replaces another.
    fn new(target: &Path) -> Result<AtomicFile> {
        let directory = target
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(directory)
            .with_context(|| format!("cannot create {}", directory.display()))?;
        let mut builder = Builder::new();
        builder.prefix(".sgfkit-");
        // A temporary file is private by default; this one should follow the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut cleanup = interrupt::cleanup();
        let temporary = builder
            .tempfile_in(directory)
            .with_context(|| format!("cannot write in {}", directory.display()))?;
        cleanup.add(temporary.path());
        let _cleanup = Noted(temporary.path().to_owned());
        Ok(AtomicFile { temporary, target: target.to_owned(), replaces: false, _cleanup })
    }

    /// A new version of a file, with its permissions. A link stays a link, to the new version.
    pub fn replacing(target: &Path) -> Result<AtomicFile> {
        let target = fs::canonicalize(target)?;
        let permissions: Permissions = fs::metadata(&target)?.permissions();
        let file = AtomicFile::new(&target)?;
        file.temporary.as_file().set_permissions(permissions)?;
        Ok(AtomicFile { replaces: true, ..file })
    }

    /// A new file, or if it `may_replace` one that exists, a new version of that.
    pub fn at(target: &Path, may_replace: bool) -> Result<AtomicFile> {
        match (target.exists(), may_replace) {
            (false, _) => AtomicFile::new(target),
            (true, true) => AtomicFile::replacing(target),
            (true, false) => bail!("{} exists; --force replaces it", target.display()),
        }
    }

    pub fn replaces(&self) -> bool {
        self.replaces
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn append(mut self, bytes: &[u8]) -> Result<AtomicFile> {
        self.temporary.as_file_mut().write_all(bytes)?;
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
