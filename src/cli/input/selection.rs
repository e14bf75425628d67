//! `--include`, `--exclude`, and the excludes of the configuration.

use std::path::{Path, PathBuf};

use anyhow::Result;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::cli::args::config::Config;
use crate::cli::paths::relative_to;
use crate::cli::source::Holds;

#[derive(Clone)]
pub struct Selection {
    include: GlobSet,
    exclude: GlobSet,
    /// These are matched against paths from the configuration's own directory.
    configured: GlobSet,
    project: PathBuf,
}

impl Selection {
    pub fn new(include: &[String], exclude: &[String], config: &Config) -> Result<Selection> {
        Ok(Selection {
            include: glob_set(include, |_| false)?,
            exclude: glob_set(exclude, |_| false)?,
            configured: glob_set(&config.exclude, |pattern| pattern.contains('/'))?,
            project: config.directory.clone(),
        })
    }

    pub fn takes_all(&self) -> bool {
        self.include.is_empty() && self.exclude.is_empty() && self.configured.is_empty()
    }

    pub fn excludes(&self, path: &Path) -> bool {
        !self.exclude.is_empty() && self.exclude.is_match(path)
            || !self.configured.is_empty()
                && self.configured.is_match(relative_to(&self.project, path))
    }

    /// An archive is opened even if it is not included itself, since its members may be.
    pub fn takes(&self, path: &Path, holds: Holds) -> bool {
        let is_included =
            self.include.is_empty() || holds == Holds::Archive || self.include.is_match(path);
        is_included && !self.excludes(path)
    }
}

/// A pattern that matches a directory matches all that is in it. Unless it `is_anchored`, it
/// matches at any depth.
fn glob_set(patterns: &[String], is_anchored: fn(&str) -> bool) -> Result<GlobSet> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let pattern = pattern.trim_end_matches('/');
        let start = if is_anchored(pattern) { "" } else { "**/" };
        let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
        for end in ["", "/**"] {
            set.add(
                GlobBuilder::new(&format!("{start}{pattern}{end}"))
                    .literal_separator(true)
                    .build()?,
            );
        }
    }
    Ok(set.build()?)
}
