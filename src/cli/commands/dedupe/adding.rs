//! `dedupe --into`: adds the new games to an archive, and what their copies add to those that it has.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sgfkit::Game;
use sgfkit::merge::{GapKind, Keys, Rule};

use super::archive::Archive;
use super::groups;
use super::merger::{Merger, Whole};
use super::report::Conflicts;
use super::store::Text;

use crate::cli::output::report::{counted, number, printable};
use crate::cli::output::saving::{Names, Saver};
use crate::cli::paths::windows_safe;
use crate::cli::run::batch::Batch;
use crate::cli::source::stamp::Stamp;

/// The most copies in the archive that a new game is compared with. Twice as many other games that
/// may hold it are compared too.
const MOST_COMPARED: usize = 8;

/// A game of the archive that is to gain something.
struct Update {
    archived: usize,
    /// The new copies, the best first.
    copies: Vec<usize>,
    /// The new copies that may extend the archived game's main line.
    longer: HashSet<usize>,
    /// The first of the `copies` is preferred to the archive's, and takes its place.
    is_replaced: bool,
}

#[derive(Default)]
struct Counts {
    added: u64,
    updated: u64,
    held: u64,
    failures: u64,
}

pub struct Adder<'a, 's> {
    batch: &'a Batch<'a>,
    merger: &'a Merger<'a>,
    saver: &'a mut Saver<'s>,
    archive: &'a Archive<'a>,
    /// The games from this place on are the archive's.
    new_games: usize,
    /// The keys of the texts of the archive's games.
    texts: HashSet<u64>,
    /// The places of the archive's games, by their holder keys.
    holders: HashMap<u64, Vec<usize>>,
    names: Names,
    updates: BTreeMap<PathBuf, BTreeMap<usize, Update>>,
    conflicts: Conflicts,
    counts: Counts,
}

impl<'a, 's> Adder<'a, 's> {
    pub fn new(
        batch: &'a Batch,
        merger: &'a Merger,
        saver: &'a mut Saver<'s>,
        archive: &'a Archive,
        new_games: usize,
    ) -> Result<Self> {
        let (mut texts, mut holders) = (HashSet::new(), HashMap::<_, Vec<usize>>::new());
        for place in new_games..merger.store.len() {
            texts.insert(Keys::of_text(&merger.store.texts.get::<Text>(place)?.sgf));
        }
        for &(key, place) in
            merger.store.holder_keys.iter().filter(|&&(_, place)| place >= new_games)
        {
            holders.entry(key).or_default().push(place);
        }
        let (names, updates, conflicts, counts) = Default::default();
        Ok(Adder {
            batch,
            merger,
            saver,
            archive,
            new_games,
            texts,
            holders,
            names,
            updates,
            conflicts,
            counts,
        })
    }

    /// Adds the groups to the archive. Returns the number of files that could not be written, and a
    /// line to close the run with.
    pub fn run(mut self, groups: &[Vec<usize>]) -> Result<(u64, String)> {
        let mut is_grouped = vec![false; self.merger.store.len()];
        groups.iter().flatten().for_each(|&place| is_grouped[place] = true);
        let first_of = |group: &[usize]| group.iter().copied().min();
        let starting_at: HashMap<_, _> =
            groups.iter().map(|group| (first_of(group), group)).collect();
        for (place, is_grouped) in is_grouped.into_iter().enumerate().take(self.new_games) {
            match starting_at.get(&Some(place)) {
                Some(group) => self.take_game(group)?,
                None if is_grouped => {}
                None => self.take_game(&[place])?,
            }
        }
        for (path, updates) in std::mem::take(&mut self.updates) {
            if let Err(error) = self.update(&path, updates.into_values()) {
                self.fail(format_args!("{} is not updated: {error:#}", path.display()));
            }
        }
        self.batch.console.print(self.conflicts.text())?;
        let Counts { added, updated, held, failures } = self.counts;
        let verbs =
            if self.merger.arguments.diff { ["to add", "to update"] } else { ["added", "updated"] };
        let [added, updated, held] = [counted(added, "game"), number(updated), number(held)];
        Ok((
            failures,
            format!("{added} {}, {updated} {}, {held} already there\n", verbs[0], verbs[1]),
        ))
    }

    fn text(&self, place: usize) -> Result<Text> {
        self.merger.store.texts.get(place)
    }

    fn game(&self, place: usize) -> Result<(usize, Game<'static>)> {
        Ok((place, self.merger.read(&self.text(place)?.sgf)))
    }

    /// Adds one game to the archive. `group` is all the copies of that game, the best first.
    fn take_game(&mut self, group: &[usize]) -> Result<()> {
        let (new, mut archived): (Vec<usize>, Vec<usize>) =
            group.iter().partition(|&&place| place < self.new_games);
        let copies = groups::read(&self.merger.store.copies, group)?;
        let preference = |wanted: &usize| {
            group.iter().position(|place| place == wanted).map(|index| copies[index].preference)
        };
        let is_preferred = group[0] < self.new_games
            && preference(&group[0]) < archived.first().and_then(preference);
        let mut lacking = self.lacking(&new, &mut archived, is_preferred)?;
        if lacking.is_empty() {
            self.counts.held += 1;
            return Ok(());
        }
        self.conflicts.add(&copies);
        for &kept in &archived {
            let Some(path) = self.text(kept)?.rewritable else { continue };
            let better = 0..group.iter().position(|&place| place == kept).unwrap_or(0);
            let longer = better
                .filter(|&rank| copies[rank].has_sound_main_line)
                .map(|rank| group[rank])
                .collect();
            let is_replaced = is_preferred && lacking[0] == group[0];
            // Two near copies that are no copies of each other may both belong to one archived game.
            let update = Update { archived: kept, copies: Vec::new(), longer, is_replaced };
            let updates = self.updates.entry(path.into()).or_default();
            updates.entry(kept).or_insert(update).copies.append(&mut lacking);
            return Ok(());
        }
        if let Some(&kept) = archived.first() {
            let name = self.text(kept)?.name;
            self.batch.console.complain(format!(
                "{name} cannot be rewritten with nothing lost, so its new copy is added beside it"
            ));
        }
        let wholes = self.merger.merge(lacking[0], &lacking[1..], &HashSet::new())?;
        wholes.iter().try_for_each(|whole| self.add(whole))
    }

    /// The `new` copies of a game that the archive does not hold whole. If the game has no `archived`
    /// copy, but a game of the archive has its moves as a variation, that one is added to the list.
    fn lacking(
        &self,
        new: &[usize],
        archived: &mut Vec<usize>,
        is_preferred: bool,
    ) -> Result<Vec<usize>> {
        let (mut lacking, mut games) = (Vec::new(), HashMap::new());
        for (rank, &place) in new.iter().enumerate() {
            let (text, holders) = (self.text(place)?, self.holders_of(place, archived));
            let is_in_archive = |sgf: &str| self.texts.contains(&Keys::of_text(sgf));
            let mut is_held = is_in_archive(&text.sgf)
                || !holders.is_empty() && is_in_archive(&self.merger.finished(&text).sgf);
            let game = std::cell::LazyCell::new(|| self.merger.read(&text.sgf));
            for holder in holders {
                if is_held {
                    break;
                }
                if !games.contains_key(&holder) {
                    games.extend([self.game(holder)?]);
                }
                let found = self.merger.aliases.proof(&game, &games[&holder]);
                // The preferred copy is there only if its facts and its main line are the record's own.
                let is_aside =
                    [Rule::Aside, Rule::Variation].iter().any(|rule| found.rules.contains(rule));
                is_held = found.gaps.is_empty() && !(is_preferred && rank == 0 && is_aside);
                let has_moves = found.gaps.iter().all(|gap| gap.kind > GapKind::Move);
                if archived.is_empty() && has_moves && found.rules.contains(&Rule::Variation) {
                    archived.push(holder);
                }
            }
            lacking.extend((!is_held).then_some(place));
        }
        Ok(lacking)
    }

    /// The archive's games that are likeliest to hold a new one: its `archived` copies, and those that
    /// share a key with it.
    fn holders_of(&self, new: usize, archived: &[usize]) -> Vec<usize> {
        let keys = &self.merger.store.holder_keys;
        let own = keys[keys.partition_point(|&(_, place)| place < new)..].iter();
        let own = own.take_while(|&&(_, place)| place == new);
        let mut sharing: Vec<&Vec<usize>> =
            own.filter_map(|(key, _)| self.holders.get(key)).collect();
        // The fewer games have a key, the more it says.
        tiny_sort::stable::sort_by_key(&mut sharing, |places| places.len());
        let mut holders: Vec<usize> = archived.iter().copied().take(MOST_COMPARED).collect();
        for &place in sharing.into_iter().flatten().take(2 * MOST_COMPARED) {
            if !holders.contains(&place) {
                holders.push(place);
            }
        }
        holders
    }

    fn add(&mut self, whole: &Whole) -> Result<()> {
        let (text, finished) = (&whole.text, self.merger.finished(&whole.text));
        self.batch.console.tell(&(whole.complaint() + &finished.complaint));
        let path = self
            .names
            .free(&self.archive.path.join(windows_safe(&self.merger.file_name(text))), "sgf");
        if let Err(error) = self.archive.check_inside(&path) {
            self.fail(format_args!("{} is not written: {error}", text.name));
        } else if self.merger.arguments.diff
            || self.saver.put(&path, None, finished.sgf.as_bytes(), &text.name.to_string())
        {
            self.counts.added += 1;
            self.list(format!("add     {}, from {}", path.display(), text.name))?;
        }
        Ok(())
    }

    /// The new SGF of an archived game, and a line that tells of it. `None` if it stays as it is.
    fn merge(&mut self, update: &Update) -> Result<Option<(String, String)>> {
        let Update { archived, copies, longer, is_replaced } = update;
        let wholes = if *is_replaced {
            self.merger.merge(copies[0], &[&[*archived], &copies[1..]].concat(), &HashSet::new())?
        } else {
            self.merger.merge(*archived, copies, longer)?
        };
        let Text { name, sgf: before, .. } = self.text(*archived)?;
        // If the preferred copy could not take the archive's, that one stays in its file.
        let own = wholes.iter().find(|whole| whole.place == *archived).unwrap_or(&wholes[0]);
        wholes
            .iter()
            .filter(|whole| whole.place != own.place)
            .try_for_each(|whole| self.add(whole))?;
        let change = match own.place == *archived {
            true if own.text.sgf == before => {
                self.counts.held += u64::from(wholes.len() == 1);
                return Ok(None);
            }
            true if own.gains.is_empty() => "the preferred names".to_owned(),
            true => own.gains.to_string(),
            false => "the preferred copy".to_owned(),
        };
        let more = if copies.len() > 1 {
            format!(" and {} more", copies.len() - 1)
        } else {
            String::new()
        };
        let line = format!("update  {name}, from {}{more}: {change}", self.text(copies[0])?.name);
        let finished = self.merger.finished(&own.text);
        self.batch.console.tell(&finished.complaint);
        Ok(Some((finished.sgf, line)))
    }

    /// Rewrites one file of the archive with its `updates`. The file's other games keep their
    /// bytes.
    fn update(&mut self, path: &Path, updates: impl Iterator<Item = Update>) -> Result<()> {
        // The archive is read as it is, whatever encoding the new games are in.
        let mut options = self.batch.options.clone();
        options.encoding = None;
        let (stamp, bytes) = (Stamp::of(path)?, fs::read(path)?);
        let games = sgfkit::read(&bytes, &options);
        let (mut merged, mut lines) = (HashMap::new(), Vec::new());
        for update in updates {
            let Text { name, sgf, .. } = self.text(update.archived)?;
            let place = name.game as usize - 1;
            let now = games.get(place).and_then(|game| game.document());
            ensure!(
                now.is_some_and(|document| document.to_sgf() == sgf),
                "it has changed during this run"
            );
            if let Some((sgf, line)) = self.merge(&update)? {
                merged.insert(place, sgf);
                lines.push(line);
            }
        }
        if lines.is_empty() {
            return Ok(());
        }
        let mut content = Vec::with_capacity(bytes.len());
        for (place, game) in games.iter().enumerate() {
            match merged.remove(&place) {
                Some(sgf) => content.extend(sgf.bytes()),
                None => {
                    let same = game.revised(&[], &options).ok().filter(|same| !same.is_converted);
                    content
                        .extend(same.context("its other games cannot be kept as they are")?.bytes);
                }
            }
        }
        if self.merger.arguments.diff
            || self.saver.put(path, Some(stamp), &content, &path.to_string_lossy())
        {
            self.counts.updated += lines.len() as u64;
            lines.into_iter().try_for_each(|line| self.list(line))?;
        }
        Ok(())
    }

    fn fail(&mut self, message: std::fmt::Arguments) {
        self.counts.failures += 1;
        self.batch.console.complain(message);
    }

    fn list(&self, line: String) -> Result<()> {
        self.batch.console.print(format!("{}\n", printable(&line)))
    }
}
