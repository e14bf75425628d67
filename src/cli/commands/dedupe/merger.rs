//! Makes one record of a game's copies, and brings it to the form in which it is written.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use sgfkit::document::Reshape;
use sgfkit::merge::Merging;
use sgfkit::{Game, ReadOptions};

use super::Arguments;
use super::store::{Store, Text};
use crate::cli::args::aliases::Aliases;

use crate::cli::output::report::{GapCounts, complaint};

/// Each merge goes through the whole game again. So more copies than this are first merged in smaller
/// groups, which keeps the time in step with their number.
const MOST_IN_TURN: usize = 32;
/// The copies that the best one cannot take are merged with each other, but only so many times over.
const MOST_ROUNDS: usize = 4;

pub struct Merger<'m> {
    pub arguments: &'m Arguments,
    pub store: &'m Store,
    pub options: ReadOptions,
    pub aliases: &'m Aliases,
}

/// One copy with all that some others add.
pub struct Whole {
    /// The place of that copy in the store.
    pub place: usize,
    pub text: Text,
    pub gains: GapCounts,
    pub pooled: BTreeMap<String, String>,
    /// Why this copy is written beside the best copy, and not merged into it.
    obstacle: Option<&'static str>,
}

impl Whole {
    pub fn of(place: usize, text: Text) -> Whole {
        Whole { place, text, gains: GapCounts::default(), pooled: BTreeMap::new(), obstacle: None }
    }

    /// The message for a copy that stays apart.
    pub fn complaint(&self) -> String {
        let Some(obstacle) = self.obstacle else { return String::new() };
        complaint(format_args!("{} is written beside its best copy: {obstacle}", self.text.name))
    }
}

impl Merger<'_> {
    pub fn read(&self, sgf: &str) -> Game<'static> {
        sgfkit::read(sgf.as_bytes(), &self.options).swap_remove(0).into_owned()
    }

    /// The `kept` game with all that its `copies` add, and then any copies that it cannot take. Its main
    /// line goes on where that of one of the `longer` copies does.
    pub fn merge(
        &self,
        kept: usize,
        copies: &[usize],
        longer: &HashSet<usize>,
    ) -> Result<Vec<Whole>> {
        let mut others = Vec::new();
        for part in copies.chunks(copies.len().div_ceil(MOST_IN_TURN).max(1)) {
            others.extend(self.merge(part[0], &part[1..], &HashSet::new())?);
        }
        let mut wholes = vec![Whole::of(kept, self.store.texts.get(kept)?)];
        for round in 0..MOST_ROUNDS {
            others = self.absorb(&mut wholes[round], others, longer);
            if others.is_empty() {
                break;
            }
            wholes.push(others.remove(0));
        }
        wholes.extend(others);
        Ok(wholes)
    }

    /// Merges the `copies` into `whole`, and gives back those that it cannot take.
    pub fn absorb(
        &self,
        whole: &mut Whole,
        mut copies: Vec<Whole>,
        longer: &HashSet<usize>,
    ) -> Vec<Whole> {
        copies.retain(|copy| copy.text.sgf != whole.text.sgf);
        if copies.is_empty() {
            return copies;
        }
        // The preferred names come first, so that no copy's name is set aside in their favour.
        let mut game = self.renamed(self.read(&whole.text.sgf));
        copies.retain_mut(|copy| {
            copy.obstacle = self.add(&mut game, whole, copy, longer.contains(&copy.place)).err();
            copy.obstacle.is_some()
        });
        whole.text.sgf = game.text().to_owned();
        copies
    }

    /// Merges `other` into the `kept` game, which is that of `whole`. The error says why it cannot be.
    fn add(
        &self,
        kept: &mut Game<'static>,
        whole: &mut Whole,
        other: &Whole,
        extends_main_line: bool,
    ) -> Result<(), &'static str> {
        const LOSS: &str = "merging them would lose something";
        let copy = self.read(&other.text.sgf);
        let how = Merging { pools_information: self.arguments.merge_info, extends_main_line };
        let merged = kept.merged_from(&copy, &other.text.file_name, &how).ok_or(LOSS)?;
        let holds = |old: &Game, new: &Game| self.aliases.proof(old, new).gaps.is_empty();
        let new = merged.document.to_game(&self.options);
        let [ours, theirs, both] = [&*kept, &copy, &new].map(Game::validate);
        if ours.is_valid() && !both.is_valid()
            || theirs.is_valid() && both.main_line_error.is_some()
        {
            return Err("one of the two is sound, and the other has an error");
        }
        // The merge counts only if the proof finds both copies in it.
        if new.is_shared() || !holds(&copy, &new) || !merged.gains.is_empty() && !holds(kept, &new)
        {
            return Err(LOSS);
        }
        *kept = new;
        whole.gains.add(&merged.gains);
        whole.pooled.extend(merged.pooled);
        Ok(())
    }

    fn renamed(&self, game: Game<'static>) -> Game<'static> {
        if !self.aliases.is_asked_for {
            return game;
        }
        let renamed = self.aliases.document(&game).map(|document| document.to_game(&self.options));
        renamed.unwrap_or(game)
    }

    /// The SGF to write for a game: with the preferred names, and in normal form if that is asked
    /// for.
    pub fn finished(&self, text: &Text) -> Finished {
        let mut finished = Finished { sgf: text.sgf.clone(), complaint: String::new() };
        if !self.aliases.is_asked_for && !self.arguments.normalize {
            return finished;
        }
        let mut game = self.renamed(self.read(&text.sgf));
        if self.arguments.normalize {
            let mut how = Reshape::default();
            how.normalize = true;
            match game.reshaped(&how, &self.options) {
                Some(normal) => game = normal,
                None => {
                    let name = &text.name;
                    finished.complaint = complaint(format_args!(
                        "{name} has no normal form, so it is written as it is"
                    ));
                }
            }
        }
        finished.sgf = game.text().to_owned();
        finished
    }

    /// The name of a game's file below the output directory, with no extension.
    pub fn file_name(&self, text: &Text) -> PathBuf {
        match &self.arguments.name {
            Some(template) => template.fill(&text.origin, &self.read(&text.sgf), self.aliases),
            None => text.origin.own_name(),
        }
    }
}

pub struct Finished {
    pub sgf: String,
    /// A line for standard error, or nothing.
    pub complaint: String,
}
