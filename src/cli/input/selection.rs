//! Which files are read: by their names or their content, and by `--include`, `--exclude` and the
//! excludes of the configuration.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sgfkit::diagnostic::Code;
use sgfkit::{Format, Game};

use super::entry::Entry;
use super::globs::{FlagGlobs, Globs};
use crate::cli::args::config::Config;
use crate::cli::paths::relative_to;
use crate::cli::source::{Holds, Source};

#[derive(Clone)]
pub struct Selection {
    include: FlagGlobs,
    exclude: FlagGlobs,
    /// The configuration's excludes, which are matched against paths from its own directory.
    configured: Globs,
    project: PathBuf,
    pub thoroughness: Thoroughness,
}

/// How much care is taken over the files in a directory or an archive that are not named as records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    /// Such files are only counted.
    ByName,
    /// Each is opened, and is read if it turns out to hold a record.
    ByContent,
    /// Each is opened as with `ByContent`, and each file that is passed over for any reason is
    /// named.
    Accounting,
}

impl Selection {
    pub fn new(include: &[String], exclude: &[String], config: &Config) -> Result<Selection> {
        Ok(Selection {
            include: FlagGlobs::new(include)?,
            exclude: FlagGlobs::new(exclude)?,
            configured: Globs::new(&config.exclude, |pattern| pattern.contains('/'))?,
            project: config.directory.clone(),
            thoroughness: Thoroughness::ByName,
        })
    }

    pub fn ignore_configuration(&mut self) {
        self.configured = Globs::default();
    }

    /// Whether a file whose name says that it `holds` this is opened.
    pub fn opens(&self, holds: Holds) -> bool {
        holds != Holds::Other || self.thoroughness != Thoroughness::ByName
    }

    /// `entry`, which counts something that is not read. If the run accounts for every file, the entry
    /// also gives its `name`, and `why` it is not read.
    pub fn passing_over(&self, entry: Entry, name: impl Display, why: &str) -> Entry {
        match self.thoroughness {
            Thoroughness::Accounting => {
                Entry::Named(format!("{name} is passed over: {why}"), entry.into())
            }
            _ => entry,
        }
    }

    /// Whether `source` turns out to be some other file, to judge by this `game` of it.
    pub fn is_other_file(&self, source: &Source, number: u64, game: &Game) -> bool {
        let has_no_game = || {
            !game.is_readable()
                && game.validate().diagnostics.iter().any(|found| found.code == Code::NoGame)
        };
        match source.holds() {
            // Directories and archives hold JSON of all kinds.
            Holds::PossibleRecords => {
                (number == 1 || game.format() == Format::Json) && has_no_game()
            }
            Holds::Other if self.thoroughness != Thoroughness::ByName => {
                // Any large file has `(;` somewhere, so that alone makes no record.
                let has_stones =
                    || game.record().is_some_and(|record| record.canonical().id().is_some());
                let is_tidy = || game.validate().diagnostics.is_empty();
                let is_chance = game.is_readable()
                    && !has_stones()
                    && game.information().is_empty()
                    && !is_tidy();
                !source.is_foreign_archive() && (is_chance || has_no_game())
            }
            _ => false,
        }
    }

    pub fn takes_all(&self) -> bool {
        self.include.is_empty() && self.exclude.is_empty() && self.configured.is_empty()
    }

    /// Whether `path`, which was found in the directory or archive `root`, is excluded.
    pub fn excludes(&self, root: &Path, path: &Path) -> bool {
        self.exclude.is_match(root, path)
            || !self.configured.is_empty()
                && self.configured.is_match(&relative_to(&self.project, path))
    }

    /// Whether the globs let a file be read. An archive is opened even if it is not included
    /// itself, since its members may be.
    pub fn takes(&self, root: &Path, path: &Path, holds: Holds) -> bool {
        let is_included =
            self.include.is_empty() || holds == Holds::Archive || self.include.is_match(root, path);
        is_included && !self.excludes(root, path)
    }
}
