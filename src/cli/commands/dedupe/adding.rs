//! `dedupe --into`: adds the new games to an archive, and what their copies add to those that it has.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sgfkit::merge::Keys;

use super::copy::GameCopy;
use super::merger::{self, Merger, Whole};
use super::store::Text;
use crate::cli::output::report::{complaint, counted, number, printable};
use crate::cli::output::saving::{Names, Saver};
use crate::cli::paths::windows_safe;
use crate::cli::run::batch::Batch;
use crate::cli::source::stamp::Stamp;

/// Of the archive's games that may hold a new one, so many are compared with it.
const COMPARED: usize = 16;

/// A game of the archive that is to gain something.
struct Update {
    kept: usize,
    copies: Vec<usize>,
    better: Vec<usize>,
}

pub struct Adder<'a, 's> {
    batch: &'a Batch<'a>,
    merger: &'a Merger<'a>,
    saver: &'a mut Saver<'s>,
    archive: &'a Path,
    /// The games from this place on are the archive's.
    new_games: usize,
    /// The keys of their texts, and their places by their likeness.
    texts: HashSet<u64>,
    alike: HashMap<u64, Vec<usize>>,
    names: Names,
    updates: BTreeMap<PathBuf, Vec<Update>>,
    added: u64,
    updated: u64,
    held: u64,
    failures: u64,
}

impl<'a, 's> Adder<'a, 's> {
    pub fn new(
        batch: &'a Batch,
        merger: &'a Merger,
        saver: &'a mut Saver<'s>,
        archive: &'a Path,
        new_games: usize,
    ) -> Result<Self> {
        let (mut texts, mut alike) = (HashSet::new(), HashMap::<_, Vec<usize>>::new());
        for place in new_games..merger.store.len() {
            texts.insert(Keys::of_text(&merger.store.texts.get::<Text>(place)?.sgf));
            alike.entry(merger.store.likenesses[place]).or_default().push(place);
        }
        let (names, updates, added, updated, held, failures) = Default::default();
        Ok(Adder {
            batch,
            merger,
            saver,
            archive,
            new_games,
            texts,
            alike,
            names,
            updates,
            added,
            updated,
            held,
            failures,
        })
    }

    /// Gives the number of files that could not be written, and a line to close the run with.
    pub fn run(mut self, groups: &[Vec<usize>]) -> Result<(u64, String)> {
        let group_of: HashMap<usize, &[usize]> = groups
            .iter()
            .flat_map(|group| group.iter().map(|&place| (place, &group[..])))
            .collect();
        for place in 0..self.new_games {
            match group_of.get(&place) {
                None => self.take_game(&[place])?,
                Some(group) if group.iter().min() == Some(&place) => self.take_game(group)?,
                Some(_) => {}
            }
        }
        for (path, updates) in std::mem::take(&mut self.updates) {
            if let Err(error) = self.update(&path, &updates) {
                self.failures += 1;
                self.batch
                    .console
                    .tell(&complaint(format_args!("{} is not updated: {error:#}", path.display())));
            }
        }
        let [added, updated] =
            if self.merger.arguments.diff { ["to add", "to update"] } else { ["added", "updated"] };
        let closing = format!(
            "{} {added}, {} {updated}, {} already there\n",
            counted(self.added, "game"),
            number(self.updated),
            number(self.held)
        );
        Ok((self.failures, closing))
    }

    /// `group` is all the copies of one game, the best first.
    fn take_game(&mut self, group: &[usize]) -> Result<()> {
        let (new, archived): (Vec<usize>, Vec<usize>) =
            group.iter().partition(|&&place| place < self.new_games);
        let mut lacking = Vec::new();
        for place in new {
            if !self.is_held(place, &archived)? {
                lacking.push(place);
            }
        }
        let Some((&best, others)) = lacking.split_first() else {
            self.held += 1;
            return Ok(());
        };
        for &kept in &archived {
            let Some(path) = self.merger.store.texts.get::<Text>(kept)?.rewritable else {
                continue;
            };
            let mut better = Vec::new();
            for &place in group.iter().take_while(|&&place| place != kept) {
                if self.merger.store.copies.get::<GameCopy>(place)?.has_sound_main_line {
                    better.push(place);
                }
            }
            self.updates.entry(path.into()).or_default().push(Update {
                kept,
                copies: lacking,
                better,
            });
            return Ok(());
        }
        if let Some(&kept) = archived.first() {
            let name = self.merger.store.texts.get::<Text>(kept)?.name;
            self.batch.console.tell(&complaint(format_args!(
                "{name} cannot be rewritten with nothing lost, so its new copy is added beside it"
            )));
        }
        let whole = self.merger.merge(best, others, &[])?;
        self.add(&whole.text)?;
        self.add_apart(&whole)
    }

    fn is_held(&self, place: usize, archived: &[usize]) -> Result<bool> {
        let store = self.merger.store;
        let sgf = store.texts.get::<Text>(place)?.sgf;
        if self.texts.contains(&Keys::of_text(&sgf)) {
            return Ok(true);
        }
        let game = self.merger.read(&sgf);
        for &holder in archived
            .iter()
            .chain(self.alike.get(&store.likenesses[place]).into_iter().flatten().take(COMPARED))
        {
            if game.gaps_in(&self.merger.read(&store.texts.get::<Text>(holder)?.sgf)).is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn add(&mut self, text: &Text) -> Result<()> {
        let path =
            self.names.free(&self.archive.join(windows_safe(&self.merger.file_name(text))), "sgf");
        if self.merger.arguments.diff
            || self.saver.put(&path, None, text.sgf.as_bytes(), &text.name.to_string())
        {
            self.added += 1;
            self.list(format!("add     {}, from {}", path.display(), text.name))?;
        }
        Ok(())
    }

    fn add_apart(&mut self, whole: &Whole) -> Result<()> {
        for &place in &whole.apart {
            let text: Text = self.merger.store.texts.get(place)?;
            self.batch.console.tell(&merger::apart(&text.name));
            self.add(&text)?;
        }
        Ok(())
    }

    /// The file's other games keep their bytes.
    fn update(&mut self, path: &Path, updates: &[Update]) -> Result<()> {
        let (stamp, bytes, options) = (Stamp::of(path)?, fs::read(path)?, &self.batch.options);
        let games = sgfkit::read(&bytes, options);
        let (mut merged, mut lines) = (HashMap::new(), Vec::new());
        for Update { kept, copies, better } in updates {
            let Text { name, sgf, .. } = self.merger.store.texts.get(*kept)?;
            let place = name.game as usize - 1;
            let now = games.get(place).and_then(|game| game.document());
            ensure!(
                now.is_some_and(|document| document.to_sgf() == sgf),
                "it has changed during this run"
            );
            let whole = self.merger.merge(*kept, copies, better)?;
            self.add_apart(&whole)?;
            if !whole.gains.is_empty() {
                let from = self.merger.store.texts.get::<Text>(copies[0])?.name;
                let more = if copies.len() > 1 {
                    format!(" and {} more", copies.len() - 1)
                } else {
                    String::new()
                };
                lines.push(format!("update  {name}, from {from}{more}: {}", whole.gains));
                merged.insert(place, whole.text.sgf);
            }
        }
        let mut content = Vec::with_capacity(bytes.len());
        for (place, game) in games.iter().enumerate() {
            match merged.remove(&place) {
                Some(sgf) => content.extend(sgf.bytes()),
                None => {
                    let same = game.revised(&[], options).ok().filter(|same| !same.is_converted);
                    content
                        .extend(same.context("its other games cannot be kept as they are")?.bytes);
                }
            }
        }
        if !lines.is_empty()
            && (self.merger.arguments.diff
                || self.saver.put(path, Some(stamp), &content, &path.to_string_lossy()))
        {
            self.updated += lines.len() as u64;
            lines.into_iter().try_for_each(|line| self.list(line))?;
        }
        Ok(())
    }

    fn list(&self, line: String) -> Result<()> {
        self.batch.console.print(format!("{}\n", printable(&line)))
    }
}
