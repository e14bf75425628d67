//! `--list`: the names of the files that are valid, or of those that are not.

use clap::ValueEnum;

use crate::cli::output::report::listed_name;
use crate::cli::source::Source;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Listed {
    /// Those whose games are all valid
    Valid,
    /// The others
    Invalid,
}

/// Where a game is, and whether it is valid.
pub type Verdict = (Source, bool);

pub struct FileList {
    listed: Option<Listed>,
    ends_with_nul: bool,
    /// The file whose games are still arriving.
    open: Option<Verdict>,
}

impl FileList {
    pub fn new(listed: Option<Listed>, ends_with_nul: bool) -> FileList {
        FileList { listed, ends_with_nul, open: None }
    }

    /// Gives the names of the files that are now complete.
    pub fn add(&mut self, verdicts: Vec<Verdict>) -> Vec<u8> {
        let mut names = Vec::new();
        for (source, is_valid) in verdicts {
            match &mut self.open {
                Some((open, all_valid)) if open.name() == source.name() => *all_valid &= is_valid,
                _ => {
                    names.extend(self.finish());
                    self.open = Some((source, is_valid));
                }
            }
        }
        names
    }

    /// Gives the name of the last file, if it is listed.
    pub fn finish(&mut self) -> Vec<u8> {
        let is_listed = |&(_, is_valid): &Verdict| is_valid == (self.listed == Some(Listed::Valid));
        let listed = self.open.take().filter(is_listed);
        listed
            .map(|(source, _)| listed_name(source.exact_name(""), self.ends_with_nul))
            .unwrap_or_default()
    }
}
