//! Gives files new names, never onto another file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::cli::input::stamp::Stamp;
use crate::cli::paths::windows_safe;

#[derive(Default)]
pub struct Renamer {
    /// The names given so far, in lower case, so that a dry run chooses as a real one does.
    given: HashSet<String>,
}

impl Renamer {
    /// The path for `file` under the `name`, which has no extension. A name that is taken gets a
    /// number. `None` if the file is already so named.
    pub fn choose(&mut self, file: &Path, name: &Path) -> Option<PathBuf> {
        let (directory, name) = (file.parent().unwrap_or(Path::new("")), windows_safe(name));
        // A template that makes directories has already been applied if the file stands in them.
        let home = directory
            .ancestors()
            .nth(name.components().count() - 1)
            .filter(|_| name.parent().is_some_and(|own| directory.ends_with(own)));
        let numbered = |number: u64| {
            let mut path = home.unwrap_or(directory).join(&name);
            if number > 1 {
                path.as_mut_os_string().push(format!("~{number}"));
            }
            path.with_added_extension(file.extension().unwrap_or_default())
        };
        let mut is_free = |path: &Path| {
            path.symlink_metadata().is_err()
                && self.given.insert(path.to_string_lossy().to_lowercase())
        };
        (1..).map(numbered).find(|path| path == file || is_free(path)).filter(|path| path != file)
    }

    pub fn rename(file: &Path, read: Option<Stamp>, target: &Path) -> Result<()> {
        ensure!(Stamp::of(file).ok() == read, "it has changed during this run");
        ensure!(
            !file.is_symlink() || file.parent() == target.parent(),
            "it is a link, which could lose its way in another directory"
        );
        if let Some(directory) =
            target.parent().filter(|directory| !directory.as_os_str().is_empty())
        {
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot create {}", directory.display()))?;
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
