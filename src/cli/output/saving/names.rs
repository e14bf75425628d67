//! Gives each game's own file a name that no other game has: the one asked for, or that with `~2`, `~3`…

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::holding::StoredGame;

#[derive(Default)]
pub struct Names {
    /// How often each path has been asked for, in lower case.
    uses: HashMap<String, u64>,
    /// The files of other games that have been passed over, by the path asked for and their keys.
    passed: HashMap<(PathBuf, u64), Vec<PathBuf>>,
}

impl Names {
    /// `stem` with the lowest number that has not been given in this run, and with the `extension`.
    pub fn next(&mut self, stem: &Path, extension: &std::ffi::OsStr) -> PathBuf {
        let mut stem = stem.to_owned();
        loop {
            let path = stem.with_added_extension(extension);
            let uses = self.uses.entry(path.to_string_lossy().to_lowercase()).or_default();
            *uses += 1;
            if *uses == 1 {
                return path;
            }
            stem.as_mut_os_string().push(format!("~{uses}"));
        }
    }

    /// The next path at which there is nothing yet.
    pub fn free(&mut self, stem: &Path, extension: &str) -> PathBuf {
        loop {
            let path = self.next(stem, extension.as_ref());
            if path.symlink_metadata().is_err() {
                return path;
            }
        }
    }

    /// The next path at which there is no file, or an earlier form of the game in `bytes`.
    pub fn for_game(&mut self, stem: &Path, extension: &str, bytes: &[u8]) -> PathBuf {
        /// Of the many games that may have one name and one opening, so many are looked at again.
        const LOOKED_AT: usize = 16;
        let new = std::cell::LazyCell::new(|| StoredGame::of(bytes));
        let is_replaced =
            |old: &StoredGame| new.as_ref().is_some_and(|new| old.is_replaced_by(new));
        if !self.passed.is_empty()
            && let Some(paths) =
                new.as_ref().and_then(|new| self.passed.get_mut(&(stem.to_owned(), new.key())))
            && let Some(place) = paths
                .iter()
                .take(LOOKED_AT)
                .position(|path| StoredGame::of_file(path).is_some_and(|old| is_replaced(&old)))
        {
            return paths.remove(place);
        }
        loop {
            let path = self.next(stem, extension.as_ref());
            if !path.is_file() {
                return path;
            }
            match StoredGame::of_file(&path) {
                Some(old) if is_replaced(&old) => return path,
                Some(old) => {
                    self.passed.entry((stem.to_owned(), old.key())).or_default().push(path)
                }
                None => {}
            }
        }
    }
}
