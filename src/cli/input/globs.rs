//! The patterns of `--include` and `--exclude`.

use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::paths::portable;

/// Patterns for paths. A pattern that matches a directory matches all that is in it.
#[derive(Clone, Default)]
pub struct Globs(Vec<String>);

impl Globs {
    /// Unless a pattern `is_anchored`, it matches at any depth.
    pub fn new(patterns: &[String], is_anchored: fn(&str) -> bool) -> Result<Globs> {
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
