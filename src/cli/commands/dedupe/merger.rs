//! Makes one record of a game's copies, and names its file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use sgfkit::merge::Merging;
use sgfkit::{Game, ReadOptions};

use super::Arguments;
use super::store::{Store, Text};
use crate::cli::args::aliases::Aliases;
use crate::cli::output::report::{GameName, GapCounts, complaint};

/// Each merge reads the whole game again, so past so many that add something the rest stay apart.
const MOST_MERGES: usize = 200;

pub struct Merger<'m> {
    pub arguments: &'m Arguments,
    pub store: &'m Store,
    pub options: ReadOptions,
    pub aliases: &'m Aliases,
}

/// One copy with all that the others add.
pub struct Whole {
    pub text: Text,
    pub gains: GapCounts,
    pub pooled: BTreeMap<String, String>,
    /// The copies that could not be merged with nothing lost, and so must be kept as they are.
    pub apart: Vec<usize>,
}

/// The message for a copy that stays apart.
pub fn apart(name: &GameName) -> String {
    complaint(format_args!("{name} could not be merged into its best copy, so it is written too"))
}

impl Merger<'_> {
    pub fn read(&self, sgf: &str) -> Game<'static> {
        sgfkit::read(sgf.as_bytes(), &self.options).swap_remove(0).into_owned()
    }

    /// The main line of the `kept` game goes on where that of one of the `better` copies does.
    pub fn merge(&self, kept: usize, copies: &[usize], better: &[usize]) -> Result<Whole> {
        let (gains, pooled, apart) = Default::default();
        let mut whole = Whole { text: self.store.texts.get(kept)?, gains, pooled, apart };
        let mut merges = 0;
        for place in copies {
            let sgf = self.store.texts.get::<Text>(*place)?.sgf;
            let how = Merging {
                pools_information: self.arguments.merge_info,
                extends_main_line: better.contains(place),
            };
            if sgf == whole.text.sgf {
                continue;
            }
            match (merges < MOST_MERGES)
                .then(|| self.add(&self.read(&sgf), &how, &mut whole))
                .flatten()
            {
                Some(has_gained) => merges += usize::from(has_gained),
                None => whole.apart.push(*place),
            }
        }
        Ok(whole)
    }

    /// Whether `whole` has gained anything. `None` if the two cannot be merged.
    fn add(&self, copy: &Game, how: &Merging, whole: &mut Whole) -> Option<bool> {
        let kept = self.read(&whole.text.sgf);
        let merged = kept.merged(copy, how)?;
        if merged.gains.is_empty() {
            return Some(false);
        }
        // The merge counts only if what will be written, read again, holds both.
        let sgf = merged.document.to_sgf();
        let written = self.read(&sgf);
        if written.is_shared()
            || [&kept, copy].iter().any(|part| !part.gaps_in(&written).is_empty())
        {
            return None;
        }
        whole.text.sgf = sgf;
        whole.gains.add(&merged.gains);
        whole.pooled.extend(merged.pooled);
        Some(true)
    }

    /// Below the output, and with no extension.
    pub fn file_name(&self, text: &Text) -> PathBuf {
        match &self.arguments.name {
            Some(template) => template.fill(&text.origin, &self.read(&text.sgf), self.aliases),
            None => text.origin.own_name(),
        }
    }
}
