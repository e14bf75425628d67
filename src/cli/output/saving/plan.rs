//! Where a run's games are to go.

use std::path::{Path, PathBuf};

use clap::Args;

#[derive(Args, Default)]
pub struct Destination {
    /// Write a file for each input under DIR, in the same folders
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Rewrite each input file
    #[arg(long, conflicts_with = "output")]
    pub in_place: bool,
    /// Replace files that exist; in place, even if some text is lost or guessed
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    Stdout,
    /// Each input file is rewritten.
    Input,
    /// A file for each input, under the input's own name.
    Mirror(PathBuf),
    /// Files that the command names.
    Directory(PathBuf),
    /// One file for every game.
    File(PathBuf),
}

#[derive(Clone)]
pub struct Plan {
    pub place: Place,
    pub force: bool,
    /// The format's extensions, the usual one first. With none, any file can be rewritten in place.
    pub extensions: &'static [&'static str],
    /// The command saves the games that the filters turn away too, as they were.
    pub keeps_other_games: bool,
}

impl Destination {
    pub fn is_files(&self) -> bool {
        self.in_place || self.output.is_some()
    }

    pub fn plan(&self, extensions: &'static [&'static str]) -> Plan {
        let place = match &self.output {
            Some(directory) => Place::Mirror(directory.clone()),
            None if self.in_place => Place::Input,
            None => Place::Stdout,
        };
        Plan { place, force: self.force, extensions, ..Plan::STDOUT }
    }
}

impl Plan {
    pub const STDOUT: Plan =
        Plan { place: Place::Stdout, force: false, extensions: &[], keeps_other_games: false };

    pub fn writes_files(&self) -> bool {
        self.place != Place::Stdout
    }

    pub fn directory(&self) -> Option<&Path> {
        match &self.place {
            Place::Mirror(directory) | Place::Directory(directory) => Some(directory),
            _ => None,
        }
    }
}
