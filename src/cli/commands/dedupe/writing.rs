//! `dedupe` with no `--into`: prints the groups, and lists or writes each game once.

use std::collections::{HashMap, HashSet};
use std::fs;

use anyhow::Result;

use super::copy::GameCopy;
use super::groups;
use super::merger::{Merger, Whole};
use super::report::{self, Conflicts};
use super::store::Text;
use super::suggestions::NameEvidence;
use crate::cli::output::console::Console;
use crate::cli::output::report::{Format, counted, listed_name};
use crate::cli::output::saving::Saver;
use crate::cli::run::spool::{Packed, Spool};

/// Lists or writes each game once. Returns a line to close the run with.
pub fn keep_each_once(
    groups: &[Vec<usize>],
    merger: &Merger,
    format: Format,
    mut evidence: NameEvidence,
    console: &Console,
    saver: &mut Saver,
) -> Result<String> {
    let Merger { arguments, store, .. } = merger;
    let (writes, mut is_duplicate) = (arguments.directory().is_some(), vec![false; store.len()]);
    // The text of each copy that others have been merged into, by its place.
    let (mut merged, mut merged_places) = (Spool::default(), HashMap::new());
    let mut conflicts = Conflicts::default();
    console.print(format.heading(&report::COLUMNS))?;
    for (number, places) in (1..).zip(groups) {
        places[1..].iter().for_each(|&place| is_duplicate[place] = true);
        let group = groups::read(&store.copies, places)?;
        let mut wholes = Vec::new();
        if arguments.merges() {
            wholes = merger.merge(places[0], &places[1..], &HashSet::new())?;
        }
        match format {
            _ if arguments.suggest_aliases => evidence.add(&group),
            _ if arguments.list => {}
            Format::Text => {
                console.print(report::text(&group, wholes.first()))?;
                conflicts.add(if writes { &group } else { &[] });
            }
            Format::Csv | Format::Tsv => console.print(report::sheet(number, &group, format))?,
            _ => console.print(report::json_line(&group, wholes.first()))?,
        }
        for whole in wholes.into_iter().filter(|_| writes) {
            is_duplicate[whole.place] = false;
            console.tell(&whole.complaint());
            merged_places.insert(whole.place, merged.len());
            merged.push(&Packed::of(&whole.text))?;
        }
    }
    console.print(conflicts.text())?;
    let (aliases, reasons) = evidence.suggestions();
    console.print(aliases)?;
    console.conclude(&reasons);
    for place in (0..store.len()).filter(|&place| !is_duplicate[place]) {
        if arguments.list {
            let name = store.copies.get::<GameCopy>(place)?.exact_name;
            console.print(listed_name(name, arguments.null))?;
        }
        if writes {
            let text = merged_places
                .get(&place)
                .map_or_else(|| store.texts.get(place), |&at| merged.get(at))?;
            write(Whole::of(place, text), merger, console, saver);
        }
    }
    let duplicates = is_duplicate.iter().filter(|&&is_duplicate| is_duplicate).count() as u64;
    let (unique, groups) = (
        counted(store.len() as u64 - duplicates, "unique game"),
        counted(groups.len() as u64, "group"),
    );
    Ok(format!("{unique}; {} in {groups}\n", counted(duplicates, "duplicate")))
}

/// Writes one merged game. An earlier form of the game that `--force` replaces may have gathered
/// comments from copies that are gone by now. So it is merged in as one more copy.
fn write(mut whole: Whole, merger: &Merger, console: &Console, saver: &mut Saver) {
    let (mut finished, origin) = (merger.finished(&whole.text), whole.text.name.to_string());
    let target = saver.path_for(&merger.file_name(&whole.text), finished.sgf.as_bytes());
    let old = if merger.arguments.force { fs::read(&target).ok() } else { None };
    if let Some(old) = old.filter(|old| old != finished.sgf.as_bytes())
        && let Some(document) = sgfkit::read(&old, &merger.options)[0].document()
    {
        let file_name = target.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let earlier = Text { sgf: document.to_sgf(), file_name, ..whole.text.clone() };
        let earlier = vec![Whole::of(whole.place, earlier)];
        if !merger.absorb(&mut whole, earlier, &HashSet::new()).is_empty() {
            let why = anyhow::anyhow!(
                "{} holds more than its new form would; it is kept",
                target.display()
            );
            return saver.refuse(why, &origin);
        }
        finished = merger.finished(&whole.text);
    }
    console.tell(&finished.complaint);
    saver.save_at(&target, finished.sgf.as_bytes(), &origin);
}
