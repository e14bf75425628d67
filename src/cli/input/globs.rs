//! The patterns of `--include` and `--exclude`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::paths::{normalized, portable, relative_to};

/// Patterns for paths. A pattern that matches a directory matches all that is in it.
#[derive(Clone, Default)]
pub struct Globs(Vec<String>);

impl Globs {
    /// Unless a pattern `is_anchored`, it matches at any depth.
    pub fn new<'p>(
        patterns: impl IntoIterator<Item = &'p String>,
        is_anchored: fn(&str) -> bool,
    ) -> Result<Globs> {
        let mut globs = Vec::new();
        for written in patterns {
            let pattern = portable(Path::new(written));
            fast_glob::validate(&pattern).with_context(|| format!("`{written}` is no glob"))?;
            let pattern = pattern.trim_end_matches('/');
            let start = match is_anchored(pattern) {
                false => "**/",
                // The matcher would take a leading `!` for "not".
                true if pattern.starts_with('!') => "\\",
                true => "",
            };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            globs.extend(["", "/**"].map(|end| format!("{start}{pattern}{end}")));
        }
        Ok(Globs(globs))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_match(&self, path: &Path) -> bool {
        self.0.iter().any(|glob| fast_glob::glob_match(glob, path.as_os_str().as_encoded_bytes()))
    }
}

/// The patterns of `--include` or of `--exclude`.
#[derive(Clone)]
pub struct FlagGlobs {
    /// The patterns that start with `/` or `..`, which are matched against a path as it was typed.
    of_whole_path: Globs,
    of_names: Globs,
}

impl FlagGlobs {
    pub fn new(patterns: &[String]) -> Result<FlagGlobs> {
        let (whole, names): (Vec<_>, Vec<_>) = patterns
            .iter()
            .partition(|pattern| Path::new(pattern).has_root() || pattern.starts_with(".."));
        Ok(FlagGlobs {
            of_whole_path: Globs::new(whole, |_| false)?,
            of_names: Globs::new(names, |_| false)?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.of_whole_path.is_empty() && self.of_names.is_empty()
    }

    /// Whether a pattern matches `path`, which was found in the directory or archive `root`.
    pub fn is_match(&self, root: &Path, path: &Path) -> bool {
        self.of_whole_path.is_match(path)
            || !self.of_names.is_empty()
                && self.of_names.is_match(&without_outer_folders(root, path))
    }
}

/// `path` from the current directory, or from the name of `root` if that lies elsewhere. A folder
/// further up may be called `old` by chance, and `--exclude old` must not then hide every file.
fn without_outer_folders(root: &Path, path: &Path) -> PathBuf {
    let (here, root) = (normalized(Path::new(".")), normalized(root));
    relative_to(if root.starts_with(&here) { &here } else { root.parent().unwrap_or(&root) }, path)
}
