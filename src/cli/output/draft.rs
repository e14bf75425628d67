//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile};

use crate::cli::output::interrupt;
use crate::cli::paths::DRAFT_PREFIX;
use crate::cli::source::stamp::Stamp;

/// A file that is written under a temporary name beside its target. Dropping it leaves the target
/// as it was.
pub struct Draft {
    file: Temporary<File>,
    target: PathBuf,
    /// The file that the draft is to replace.
    old: Option<Stamp>,
    /// The outcome of the draft's one sync. A second sync could succeed though the first has lost
    /// data.
    synced: Option<std::io::Result<()>>,
    remarks: Vec<String>,
}

/// A temporary file that a signal would remove, for as long as this lives.
struct Temporary<F> {
    file: NamedTempFile<F>,
    _noted: Noted,
}

struct Noted(PathBuf);

impl Drop for Noted {
    fn drop(&mut self) {
        interrupt::cleanup().forget(&self.0);
    }
}

impl<F> Temporary<F> {
    fn beside(
        target: &Path,
        make: impl FnMut(&Path) -> std::io::Result<F>,
    ) -> Result<Temporary<F>> {
        let directory = directory_of(target);
        let long = long_form(directory)?;
        let mut cleanup = interrupt::cleanup();
        let file = Builder::new().prefix(DRAFT_PREFIX).make_in(long, make);
        let file = file.with_context(|| format!("cannot write in {}", directory.display()))?;
        cleanup.add(file.path());
        Ok(Temporary { _noted: Noted(file.path().to_owned()), file })
    }
}

impl<F> Temporary<F> {
    /// Gives the file the name `target`, unless that is taken.
    fn take_new_name(self, target: &Path) -> Result<()> {
        let target = long_form(directory_of(target))?.join(target.file_name().unwrap_or_default());
        match self.file.persist_noclobber(&target) {
            Ok(_) => Ok(()),
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => {
                Err(failed.error.into())
            }
            // On exFAT and on network shares, no rename or link can refuse to replace a file.
            Err(failed) => claim_and_rename(failed.file, &target),
        }
    }
}

/// Renames `file` to `target` without replacing anything: an empty file claims the name first.
fn claim_and_rename<F>(file: NamedTempFile<F>, target: &Path) -> Result<()> {
    File::create_new(target)?;
    if let Err(failed) = file.persist(target) {
        fs::remove_file(target)?;
        return Err(failed.error.into());
    }
    Ok(())
}

/// The form of `directory` to write in. Windows renames a path of 260 characters or more only in
/// its canonical form.
fn long_form(directory: &Path) -> std::io::Result<PathBuf> {
    if cfg!(windows) { fs::canonicalize(directory) } else { Ok(directory.to_owned()) }
}

fn directory_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Draft {
    /// Starts a draft that replaces the file at `target` only if that is still `old`, and so never
    /// if `old` is `None`. A link stays a link, to the new version.
    pub fn new(target: &Path, old: Option<Stamp>) -> Result<Draft> {
        ensure!(
            old.is_none_or(|old| old.is_plain),
            "{} is no plain file, so it is not replaced",
            target.display()
        );
        let target = if old.is_some() { fs::canonicalize(target)? } else { target.to_owned() };
        let directory = directory_of(&target);
        if !directory.is_dir() {
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot create {}", directory.display()))?;
        }
        let file = Temporary::beside(&target, |path| File::create_new(path))?;
        let mut draft = Draft { file, target, old, synced: None, remarks: Vec::new() };
        if old.is_some() {
            draft.take_attributes()?;
        }
        Ok(draft)
    }

    fn take_attributes(&mut self) -> Result<()> {
        let (old, new) = (self.target.metadata()?, self.file.file.as_file());
        ensure!(
            !old.permissions().readonly(),
            "{} is read-only, so it is not replaced",
            self.target.display()
        );
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            if fchown(new, Some(old.uid()), Some(old.gid())).is_err() {
                // A member of the file's group can keep that much.
                let kept =
                    if fchown(new, None, Some(old.gid())).is_ok() { "" } else { " or group" };
                self.remarks.push(format!("its owner{kept} could not be kept"));
            }
        }
        // These come first, since setting them needs the right to write.
        #[cfg(unix)]
        copy_extended_attributes(&self.target, new, &mut self.remarks)?;
        Ok(new.set_permissions(old.permissions())?)
    }

    /// Whether `test` holds for the file that the draft is to replace, and for the draft's content
    /// so far.
    pub fn compares_with_old(
        &self,
        test: impl Fn(&Path, &Path) -> std::io::Result<bool>,
    ) -> Result<bool> {
        Ok(test(&self.target, self.file.file.path())?)
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Closes the draft's file, so that any number of drafts can wait. A closed draft never
    /// replaces a file.
    pub fn set_aside(self) -> ClosedDraft {
        let Temporary { file, _noted } = self.file;
        ClosedDraft {
            file: Temporary { file: NamedTempFile::from_parts((), file.into_temp_path()), _noted },
            target: self.target,
        }
    }

    pub fn replaces(&self) -> Option<Stamp> {
        self.old
    }

    pub fn append(mut self, bytes: &[u8]) -> Result<Draft> {
        self.file.file.as_file_mut().write_all(bytes)?;
        Ok(self)
    }

    /// Waits until the draft is on the disk, without which a power cut could leave neither the old
    /// content nor the new. Nothing may be appended afterwards.
    pub fn sync(&mut self) {
        self.synced.get_or_insert_with(|| self.file.file.as_file().sync_all());
    }

    /// Moves the file into place. Those of `other_names` that are hard links to the old file are
    /// linked to the new. Gives its path, and a remark on anything that could not be kept.
    pub fn commit(mut self, other_names: &[PathBuf]) -> Result<(PathBuf, Vec<String>)> {
        let Some(old) = self.old else {
            self.file.take_new_name(&self.target)?;
            return Ok((self.target, self.remarks));
        };
        self.sync();
        if let Some(Err(error)) = self.synced {
            // A network share may be unable to promise that. macOS then says ENOTSUP, which has no kind.
            let is_refused = error.kind() == ErrorKind::Unsupported
                || cfg!(target_os = "macos") && error.raw_os_error() == Some(45);
            ensure!(is_refused, error);
        }
        let held = hold(&self.target)?;
        ensure!(
            Stamp::of(&self.target)? == old,
            "{} has changed during this run, so it is left as it is",
            self.target.display()
        );
        self.file.file.persist(&self.target).map_err(|failed| failed.error)?;
        for name in
            other_names.iter().filter(|name| Stamp::of(name).is_ok_and(|other| other == old))
        {
            if let Err(error) = link(&self.target, name) {
                self.remarks
                    .push(format!("{} is not linked to it again: {error:#}", name.display()));
            }
        }
        if held.is_some_and(|old| is_still_linked(&old)) {
            self.remarks.push("it had another hard link, which keeps the old content".to_owned());
        }
        Ok((self.target, self.remarks))
    }
}

/// A whole draft that has not yet taken its place.
pub struct ClosedDraft {
    file: Temporary<()>,
    target: PathBuf,
}

impl ClosedDraft {
    pub fn commit(self) -> Result<(PathBuf, Vec<String>)> {
        self.file.take_new_name(&self.target)?;
        Ok((self.target, Vec::new()))
    }
}

/// Copies a file's extended attributes, which include its access control list. Without that list,
/// the file's mode could give its group more rights than before.
#[cfg(unix)]
fn copy_extended_attributes(old: &Path, new: &File, remarks: &mut Vec<String>) -> Result<()> {
    use xattr::FileExt;
    const ACCESS_LIST: &str = "system.posix_acl_access";
    // The directory may have given the draft one. Many file systems have no attributes at all.
    let _ = new.remove_xattr(ACCESS_LIST);
    for name in xattr::list(old).into_iter().flatten() {
        let copied = xattr::get(old, &name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        match copied {
            Err(error) if name == ACCESS_LIST => {
                anyhow::bail!("its access control list cannot be kept: {error}")
            }
            Err(_) => remarks.push(format!("its attribute {} could not be kept", name.display())),
            Ok(()) => {}
        }
    }
    Ok(())
}

/// Locks the file, so that another run cannot replace it between our last look and our rename. Only
/// Unix gets a lock, since Windows cannot rename over a file that is open.
fn hold(path: &Path) -> Result<Option<File>> {
    let file = if cfg!(unix) { File::open(path).ok() } else { None };
    // Some network file systems have no locks, and then only the last look guards the file.
    let is_busy = |file: &File| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    ensure!(!file.as_ref().is_some_and(is_busy), "another program has locked {}", path.display());
    Ok(file)
}

fn link(file: &Path, name: &Path) -> Result<()> {
    let name = fs::canonicalize(name)?;
    let link = Temporary::beside(&name, |path| fs::hard_link(file, path))?;
    Ok(link.file.persist(name).map_err(|failed| failed.error)?)
}

#[cfg(unix)]
fn is_still_linked(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 0)
}

#[cfg(not(unix))]
fn is_still_linked(_: &File) -> bool {
    false
}

#[test]
fn a_file_that_has_changed_or_appeared_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    let first = Draft::new(&path, None).unwrap().append(b"ours").unwrap();
    fs::write(&path, "theirs").unwrap();
    assert!(first.commit(&[]).is_err());
    let second = Draft::new(&path, Stamp::of(&path).ok()).unwrap().append(b"ours").unwrap();
    fs::write(&path, "theirs, and more").unwrap();
    assert!(second.commit(&[]).unwrap_err().to_string().contains("has changed"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs, and more");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn without_an_exclusive_rename_a_file_is_still_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    let save = |text: &str| {
        let mut draft = NamedTempFile::new_in(folder.path()).unwrap();
        draft.write_all(text.as_bytes()).unwrap();
        claim_and_rename(draft, &path).is_ok()
    };
    assert_eq!([save("first"), save("second")], [true, false]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "first");
}
