//! Gives files new names, never onto another file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};

use super::Names;
use crate::cli::paths::windows_safe;
use crate::cli::source::stamp::Stamp;
use crate::cli::source::{Kind, Source};

#[derive(Default)]
pub struct Renamer {
    names: Names,
    /// The paths that files have left, so that a dry run chooses as a real one does.
    left: HashSet<PathBuf>,
}

/// Whether `file` is at `stem`, with or without a number.
fn is_named(file: &Path, stem: &Path) -> bool {
    let own = file.with_extension("");
    match own.as_os_str().as_encoded_bytes().strip_prefix(stem.as_os_str().as_encoded_bytes()) {
        Some([b'~', number @ ..]) => !number.is_empty() && number.iter().all(u8::is_ascii_digit),
        rest => rest == Some(&[]),
    }
}

/// Whether `path` is the name of `file` in another case, on a file system that takes them for one.
fn is_respelt(file: &Path, path: &Path) -> bool {
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    let directory =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_listed = |mut entries: fs::ReadDir| {
        entries.any(|entry| entry.is_ok_and(|entry| Some(&*entry.file_name()) == path.file_name()))
    };
    folded(file) == folded(path)
        && Stamp::of(path).is_ok_and(|there| Stamp::of(file).is_ok_and(|own| own == there))
        && fs::read_dir(directory).is_ok_and(|entries| !is_listed(entries))
}

/// The directory that was named on the command line, or that a named file stands in.
fn top_directory(source: &Source) -> &Path {
    let depth = if let Kind::Walked { depth } = source.kind { depth } else { 1 };
    source.path.ancestors().nth(depth).unwrap_or(Path::new(""))
}

/// The directory from which a file's new `name` starts. A plain name leaves the file where it is, and
/// a name with folders lays the top directory out anew.
fn home<'s>(source: &'s Source, name: &Path) -> &'s Path {
    let (directory, top) = (source.path.parent().unwrap_or(Path::new("")), top_directory(source));
    let folders = name.parent().unwrap_or(Path::new(""));
    match directory.ancestors().nth(folders.components().count()) {
        Some(_) if folders == Path::new("") => directory,
        // The run has been given one of the template's own folders, and the file is in the right one.
        Some(above) if directory.ends_with(folders) && top.starts_with(above) => above,
        _ => top,
    }
}

impl Renamer {
    /// The path for the file of `source` under the `name`, which has no extension. A name that is taken gets a
    /// number. `None` if the file is already so named. `other_names` are those by which it was reached.
    pub fn choose(
        &mut self,
        source: &Source,
        name: &Path,
        other_names: &[PathBuf],
    ) -> Result<Option<PathBuf>> {
        let (file, name) = (&*source.path, windows_safe(name));
        let stem = home(source, &name).join(&name);
        if is_named(file, &stem) {
            return Ok(None);
        }
        ensure!(
            !file.is_symlink() || file.parent() == stem.parent(),
            "it is a link, which could lose its way in another directory"
        );
        let leads_here = |link: &&PathBuf| {
            fs::read_link(link).is_ok_and(|to| to.file_name() == file.file_name())
        };
        if let Some(link) = other_names.iter().filter(|&other| other != file).find(leads_here) {
            bail!("the link {} would no longer lead to it", link.display());
        }
        loop {
            let path = self.names.next(&stem, file.extension().unwrap_or_default());
            if self.left.contains(&path)
                || path.symlink_metadata().is_err()
                || is_respelt(file, &path)
            {
                self.left.insert(file.to_owned());
                return Ok(Some(path));
            }
        }
    }

    /// Moves the file, and removes any folders that this leaves empty.
    pub fn rename(source: &Source, target: &Path) -> Result<()> {
        ensure!(Stamp::of(&source.path).ok() == source.stamp, "it has changed during this run");
        Renamer::move_file(&source.path, target)?;
        let folders = source.path.ancestors().skip(1);
        for folder in folders.take_while(|&folder| folder != top_directory(source)) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn move_file(file: &Path, target: &Path) -> Result<()> {
        if let Some(directory) =
            target.parent().filter(|directory| !directory.as_os_str().is_empty())
        {
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot create {}", directory.display()))?;
        }
        if is_respelt(file, target) {
            return Ok(fs::rename(file, target)?);
        }
        // A link, unlike a rename, fails if the name has been taken meanwhile. Not every file system
        // has links.
        match fs::hard_link(file, target) {
            Ok(()) => Ok(fs::remove_file(file)?),
            Err(error)
                if error.kind() == io::ErrorKind::AlreadyExists
                    || target.symlink_metadata().is_ok() =>
            {
                Err(error.into())
            }
            Err(_) => Ok(fs::rename(file, target)?),
        }
    }
}
