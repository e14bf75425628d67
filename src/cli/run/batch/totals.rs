//! The count of files, games and faults that closes every run, and the exit status it leads to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use sgfkit::diagnostic::{Code, Severity};

use crate::cli::input::item::Item;

use crate::cli::output::report::{complaint, counted, number, pairs};

use crate::cli::output::saving::{Saver, UnsureText};

/// How a run has gone, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Clean,
    /// A record has an error.
    Faults,
    /// A file could not be read or written.
    Incomplete,
}

impl Outcome {
    pub fn of(is_incomplete: bool, has_faults: bool) -> Outcome {
        match (is_incomplete, has_faults) {
            (true, _) => Outcome::Incomplete,
            (_, true) => Outcome::Faults,
            _ => Outcome::Clean,
        }
    }

    /// This outcome, or `Faults` if that is worse and the command `has_faults` of its own kind.
    pub fn or_faults(self, has_faults: bool) -> Outcome {
        self.max(Outcome::of(false, has_faults))
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Totals {
    pub files: u64,
    pub games: u64,
    pub skipped: u64,
    /// Files that a glob has left out.
    pub excluded: u64,
    #[serde(default)]
    pub excluded_folders: u64,
    /// Further names of a file that is read once.
    #[serde(default, skip_serializing)]
    pub repeated: u64,
    /// Games, by the first filter that refused them.
    pub turned_away: BTreeMap<String, u64>,
    /// Files that could not be read or written.
    pub failures: u64,
    #[serde(with = "pairs")]
    pub faults: BTreeMap<(Severity, Code), u64>,
    /// A line on the files that have been written, if the run writes any.
    #[serde(skip)]
    pub written: String,
    #[serde(skip)]
    pub ignores_errors: bool,
    /// `--limit` has ended the run, somewhere in the files that were being read.
    #[serde(skip)]
    pub is_cut_short: bool,
    /// The guessed encodings that a rewrite counts and does not list.
    #[serde(skip)]
    pub guessed_encodings: u64,
    /// The damaged texts that a rewrite counts and does not list.
    #[serde(skip)]
    pub damaged_texts: u64,
}

impl Totals {
    /// The count of each kind of fault, by severity and then with the commonest first.
    pub fn commonest_faults(&self) -> Vec<(&(Severity, Code), &u64)> {
        let mut faults: Vec<_> = self.faults.iter().collect();
        tiny_sort::stable::sort_by_key(&mut faults, |&(&(severity, _), &count)| {
            (severity, Reverse(count))
        });
        faults
    }

    pub(super) fn count(&mut self, item: &Item) {
        self.games += u64::from(item.game.is_readable()).max(item.chosen.len() as u64);
        for diagnostic in item.findings {
            match UnsureText::of(item.game, diagnostic) {
                _ if !item.source.is_one_of_many() => {}
                Some(UnsureText::GuessedEncoding) => self.guessed_encodings += 1,
                Some(UnsureText::Damaged) => self.damaged_texts += 1,
                None => {}
            }
            *self.faults.entry((diagnostic.severity, diagnostic.code)).or_default() +=
                1 + diagnostic.omitted as u64;
        }
    }

    pub(super) fn turn_away(&mut self, filter: &str, games: u64) {
        *self.turned_away.entry(filter.to_owned()).or_default() += games;
    }

    pub fn merge(&mut self, other: Totals) {
        other.turned_away.iter().for_each(|(filter, &games)| self.turn_away(filter, games));
        self.excluded += other.excluded;
        self.excluded_folders += other.excluded_folders;
        self.repeated += other.repeated;
        self.files += other.files;
        self.guessed_encodings += other.guessed_encodings;
        self.damaged_texts += other.damaged_texts;
        self.games += other.games;
        self.skipped += other.skipped;
        self.failures += other.failures;
        for (kind, count) in other.faults {
            *self.faults.entry(kind).or_default() += count;
        }
    }

    /// The totals after `saver` has closed its last file.
    pub fn with_saved(self, saver: Saver) -> Totals {
        let (failures, written) = saver.finish(self.failures == 0 && self.games > 0);
        Totals { failures: self.failures + failures, written, ..self }
    }

    /// The line of totals, unless it would say only that one sound game has been read.
    pub fn unless_lone(&self) -> String {
        let line = self.to_string();
        if line == (Totals { files: 1, games: 1, ..Totals::default() }).to_string() {
            String::new()
        } else {
            line
        }
    }

    /// For a run that has written games anew: a line on the text that it could not carry over for certain.
    pub fn unsure_text(&self) -> String {
        if self.guessed_encodings + self.damaged_texts == 0 {
            return String::new();
        }
        complaint(format_args!(
            "the copies rest on {} and {}; `sgfkit validate --select guessed-encoding,damaged-text` lists them",
            counted(self.guessed_encodings, "guessed encoding"),
            counted(self.damaged_texts, "damaged text")
        ))
    }

    pub fn faults_of(&self, severity: Severity) -> u64 {
        self.faults.iter().filter(|((of, _), _)| *of == severity).map(|(_, count)| count).sum()
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.failures > 0, self.faults_of(Severity::Error) > 0 && !self.ignores_errors)
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_cut_short {
            write!(f, "{}, ", counted(self.files, "file"))?;
        }
        write!(f, "{}: ", counted(self.games, "game"))?;
        write!(f, "{}, ", counted(self.faults_of(Severity::Error), "error"))?;
        write!(f, "{}", counted(self.faults_of(Severity::Warning), "warning"))?;
        if self.failures > 0 {
            write!(f, "; {} failed", number(self.failures))?;
        }
        // The other counts would be of as much as the threads had read ahead.
        if self.is_cut_short {
            return writeln!(f, "; stopped by --limit");
        }
        if self.skipped > 0 {
            write!(f, "; {} skipped", counted(self.skipped, "other file"))?;
        }
        if self.excluded > 0 {
            write!(f, "; {} excluded", counted(self.excluded, "file"))?;
        }
        if self.excluded_folders > 0 {
            write!(f, "; {} excluded", counted(self.excluded_folders, "folder"))?;
        }
        if self.repeated > 0 {
            write!(f, "; {} for a file already read", counted(self.repeated, "more name"))?;
        }
        for (filter, &games) in &self.turned_away {
            write!(f, "; {} turned away by {filter}", counted(games, "game"))?;
        }
        writeln!(f)
    }
}
