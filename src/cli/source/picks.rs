//! Paths that name part of a file: `FILE#3`, `FILE#3.1`, `outer.zip!inner.sgf` and `outer.zip!inner.sgf#3`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::cli::paths::path_from;

/// A member's path in the file, such as `!a.sgf`, and perhaps one game in it.
type Part = (String, Option<GameNumber>);

/// A place in a file, and perhaps the line of play of one of the games that share that tree.
type GameNumber = (u64, Option<usize>);

fn game_number(text: &str) -> Option<GameNumber> {
    Some(match text.split_once('.') {
        Some((number, variation)) => (number.parse().ok()?, Some(variation.parse().ok()?)),
        None => (text.parse().ok()?, None),
    })
}

/// The parts of one file that have been named, each with whether it has been met.
#[derive(Debug, Default)]
pub struct Picks(BTreeMap<Part, AtomicBool>);

impl PartialEq for Picks {
    fn eq(&self, other: &Picks) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Picks {}

pub enum Picked {
    No,
    /// The command line names this member, or a game or a member inside it.
    ByName,
    /// The command line names an archive that holds this member.
    WithArchive,
}

/// A path that was given, and the parts of it that are wanted unless that is all of it.
pub type Root = (PathBuf, Option<Arc<Picks>>);

/// The roots that `paths` name. The parts of one file are gathered where the first is named, so
/// that it is read once.
pub fn gather(paths: Vec<PathBuf>) -> Vec<Root> {
    let mut roots: Vec<(PathBuf, Picks)> = Vec::new();
    let mut places: HashMap<PathBuf, usize> = HashMap::new();
    for path in paths {
        let Some((file, part)) = split(&path) else {
            roots.push((path, Picks::default()));
            continue;
        };
        let place =
            *places.entry(file.canonicalize().unwrap_or(file.clone())).or_insert_with(|| {
                roots.push((file, Picks::default()));
                roots.len() - 1
            });
        let (_, Picks(parts)) = &mut roots[place];
        parts.insert(part, false.into());
    }
    let root =
        |(path, picks): (PathBuf, Picks)| (path, (!picks.0.is_empty()).then(|| Arc::new(picks)));
    roots.into_iter().map(root).collect()
}

fn split(path: &Path) -> Option<(PathBuf, Part)> {
    let name = path.as_os_str().as_encoded_bytes();
    // A file that really has such a name wins.
    if memchr::memchr2(b'#', b'!', name).is_none() || path.symlink_metadata().is_ok() {
        return None;
    }
    let numbered = memchr::memrchr(b'#', name)
        .and_then(|at| Some((at, game_number(str::from_utf8(&name[at + 1..]).ok()?)?)));
    let name = &name[..numbered.map_or(name.len(), |(at, _)| at)];
    let mut ends = [name.len()].into_iter().chain(memchr::memrchr_iter(b'!', name));
    let end = ends.find(|&end| path_from(&name[..end]).is_file())?;
    let member = String::from_utf8_lossy(&name[end..]).into_owned();
    Some((path_from(&name[..end]), (member, numbered.map(|(_, number)| number))))
}

impl Picks {
    fn meet(&self, member: &str, game: Option<GameNumber>) -> bool {
        self.0
            .get(&(member.to_owned(), game))
            .inspect(|met| met.store(true, Ordering::Relaxed))
            .is_some()
    }

    /// Marks every part as met, because the whole file is read in their place.
    pub fn waive(&self) {
        self.0.values().for_each(|met| met.store(true, Ordering::Relaxed));
    }

    fn holds_archive_of(&self, member: &str) -> bool {
        member.match_indices('!').any(|(end, _)| self.meet(&member[..end], None))
    }

    pub fn of_member(&self, member: &str) -> Picked {
        let first_from =
            |name: &str| self.0.range((name.to_owned(), None)..).next().map(|((name, _), _)| name);
        let inner = format!("{member}!");
        if first_from(member).is_some_and(|name| name == member)
            || first_from(&inner).is_some_and(|name| name.starts_with(&inner))
        {
            Picked::ByName
        } else if self.holds_archive_of(member) {
            Picked::WithArchive
        } else {
            Picked::No
        }
    }

    pub fn takes_game(&self, member: &str, number: u64, variation: usize) -> bool {
        // Each that names it is to be marked as met.
        self.meet(member, Some((number, Some(variation))))
            | self.meet(member, Some((number, None)))
            | self.meet(member, None)
            | self.holds_archive_of(member)
    }

    /// For each name that has not been met, the part that follows the file's own path.
    pub fn missing(&self) -> impl Iterator<Item = String> {
        let unmet = self.0.iter().filter(|(_, met)| !met.load(Ordering::Relaxed));
        unmet.map(|((member, game), _)| match game {
            Some((number, Some(variation))) => format!("{member}#{number}.{variation}"),
            Some((number, None)) => format!("{member}#{number}"),
            None => member.clone(),
        })
    }
}
