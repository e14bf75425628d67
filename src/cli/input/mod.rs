//! Lists the files to read: those named, those listed, and those found in directories.

mod entry;
mod globs;
pub mod item;
mod listing;
mod selection;
pub mod unpack;

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::args::config::Config;
use super::args::options::Shared;
use super::args::text_file;
pub use selection::{Selection, Thoroughness};

use super::paths::{DRAFT_PREFIX, expanded, path_from};
use super::source::{Holds, Kind, Source, picks};
pub use entry::Entry;
pub use listing::Listing;

const STDIN: &str = "-";

/// The paths given on the command line.
#[derive(Clone)]
pub struct Inputs {
    roots: Vec<picks::Root>,
    /// The roots come from `--files-from`.
    is_list: bool,
    pub selection: Selection,
    /// A directory that output goes to, in canonical form.
    avoided: Option<PathBuf>,
    pub listing: Option<Arc<Listing>>,
    /// With no listing, a file that is reached again is left out as the walk goes.
    skips_repeats: bool,
    /// A link that leads out of the directory that is walked is not followed.
    pub stays_inside: bool,
}

impl Inputs {
    pub fn new(shared: &Shared, config: &Config) -> Result<Inputs> {
        let mut roots = expanded(&shared.paths);
        if let Some(list) = &shared.files_from {
            roots.extend(
                read_list(list)
                    .with_context(|| format!("cannot read the list {}", list.display()))?,
            );
        } else if roots.is_empty() {
            if io::stdin().is_terminal() {
                bail!("no input: name a file or a directory, or pipe a record in");
            }
            roots.push(STDIN.into());
        }
        Ok(Inputs {
            roots: picks::gather(roots),
            is_list: shared.files_from.is_some(),
            selection: Selection::new(&shared.include, &shared.exclude, config)?,
            avoided: None,
            listing: None,
            skips_repeats: false,
            stays_inside: false,
        })
    }

    pub fn only(&self, path: &Path) -> Inputs {
        Inputs { roots: picks::gather(vec![path.to_owned()]), ..self.clone() }
    }

    /// Whether the input is a list of files that names none.
    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    pub fn reads_stdin(&self) -> bool {
        self.roots.iter().any(|(root, _)| root == Path::new(STDIN))
    }

    /// Whether some paths name only part of a file.
    pub fn has_picks(&self) -> bool {
        self.roots.iter().any(|(_, picks)| picks.is_some())
    }

    /// The names of the members and games that were asked for and not met.
    pub fn missing(&self) -> impl Iterator<Item = String> {
        self.roots.iter().flat_map(|(path, picks)| {
            picks
                .iter()
                .flat_map(|picks| picks.missing())
                .map(move |part| format!("{}{part}", path.display()))
        })
    }

    /// Keeps every walk out of this `directory`.
    pub fn avoid(&mut self, directory: &Path) {
        self.avoided = fs::canonicalize(directory).ok();
    }

    /// The same inputs as they stand now, for a run that writes, perhaps below an `output` directory.
    pub fn listed(mut self, output: Option<&Path>, reads_once: bool) -> Inputs {
        output.into_iter().for_each(|directory| self.avoid(directory));
        let listing = Listing::new(self.walk_roots(), reads_once);
        Inputs { listing: Some(Arc::new(listing)), ..self }
    }

    /// The same inputs, with each file read once however it is reached, and without entering `avoided`.
    pub fn each_file_once(mut self, avoided: Option<&Path>) -> Inputs {
        if self.listing.is_some() {
            return self;
        }
        // A later name may ask for more of a file than an earlier one.
        if self.has_picks() || self.reads_stdin() {
            return self.listed(avoided, true);
        }
        avoided.into_iter().for_each(|directory| self.avoid(directory));
        Inputs { skips_repeats: true, ..self }
    }

    /// The entries of the input, in the order given, each directory sorted by name.
    pub fn entries(&self) -> Box<dyn Iterator<Item = Entry> + Send + '_> {
        match &self.listing {
            Some(listing) => Box::new(listing.entries.iter().cloned()),
            None if self.skips_repeats => Box::new(listing::without_repeats(self.walk_roots())),
            None => Box::new(self.walk_roots()),
        }
    }

    fn walk_roots(&self) -> impl Iterator<Item = Entry> + Send {
        self.roots.iter().flat_map(|(root, picks)| {
            let mut single = self.entry_unless_directory(root);
            if let Some(Entry::Source(source)) = &mut single {
                (source.picks, source.is_listed) = (picks.clone(), self.is_list);
            }
            let walk = single.is_none().then(|| self.walk(root));
            single.into_iter().chain(walk.into_iter().flatten())
        })
    }

    fn entry_unless_directory(&self, path: &Path) -> Option<Entry> {
        // An archive is like a directory, and any other file is taken to be found in the current one.
        let root = if Holds::by_name(path) == Holds::Archive { path } else { Path::new(".") };
        let kind = match fs::metadata(path) {
            _ if path == Path::new(STDIN) => Kind::Stdin,
            Ok(metadata) if metadata.is_dir() => return None,
            // A hook names every changed file, whether it is excluded or not.
            Ok(_) if self.selection.excludes(root, path) => {
                return Some(self.excluded(Entry::Excluded, path));
            }
            Ok(metadata) if metadata.is_file() => Kind::Named,
            Ok(_) => Kind::Special,
            Err(error) => {
                return Some(Entry::Failed { path: path.into(), cause: error.to_string() });
            }
        };
        Some(Entry::Source(Source::new(path.into(), kind)))
    }

    fn walk(&self, root: &Path) -> impl Iterator<Item = Entry> + Send {
        // The same order as by name, without finding the names again for each comparison.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let mut walk = WalkDir::new(root).follow_links(true).sort_by(by_name).into_iter();
        let home = if self.stays_inside { fs::canonicalize(root).ok() } else { None };
        let leads_out = move |link: &Path| {
            let is_inside =
                |home: &PathBuf| fs::canonicalize(link).is_ok_and(|to| to.starts_with(home));
            home.as_ref().is_some_and(|home| link.is_symlink() && !is_inside(home))
        };
        let steps = std::iter::from_fn(move || {
            Some(match walk.next()? {
                Ok(entry) if entry.depth() == 0 => None,
                Ok(entry) => {
                    let is_outside = entry.path_is_symlink() && leads_out(entry.path());
                    let is_hidden = is_hidden(&entry);
                    let left_out = match entry.file_type().is_dir() {
                        _ if is_outside => Some(Entry::Skipped),
                        _ if is_hidden => self.hidden(entry.path()),
                        true => self.left_out(root, entry.path()),
                        false => return Some(Some(self.found(root, entry))),
                    };
                    if entry.file_type().is_dir() && (is_hidden || left_out.is_some()) {
                        walk.skip_current_dir();
                    }
                    left_out
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    Some(if leads_out(path) {
                        Entry::Skipped
                    } else {
                        self.failed(root, path, &error)
                    })
                }
            })
        });
        steps.flatten()
    }

    fn failed(&self, root: &Path, path: &Path, error: &walkdir::Error) -> Entry {
        if self.selection.excludes(root, path) {
            return self.excluded(Entry::Excluded, path);
        }
        let cause = error
            .io_error()
            .map_or("a symbolic link leads back up the tree".into(), io::Error::to_string);
        Entry::Failed { path: path.into(), cause }
    }

    fn excluded(&self, entry: Entry, path: &Path) -> Entry {
        self.selection.passing_over(entry, path.display(), "it is excluded")
    }

    /// The entry for a hidden file. Such a file is not even counted, unless the run accounts for
    /// every file.
    fn hidden(&self, path: &Path) -> Option<Entry> {
        let entry =
            self.selection.passing_over(Entry::Skipped, path.display(), "it is a program's own");
        matches!(entry, Entry::Named(..)).then_some(entry)
    }

    fn left_out(&self, root: &Path, directory: &Path) -> Option<Entry> {
        if self.avoided.is_some() && fs::canonicalize(directory).ok() == self.avoided {
            Some(Entry::Output)
        } else {
            self.selection
                .excludes(root, directory)
                .then(|| self.excluded(Entry::ExcludedFolder, directory))
        }
    }

    fn found(&self, root: &Path, entry: DirEntry) -> Entry {
        let holds = Holds::by_name(entry.path());
        if !self.selection.opens(holds) || !entry.file_type().is_file() {
            self.selection.passing_over(
                Entry::Skipped,
                entry.path().display(),
                "it is no plain file",
            )
        } else if self.selection.takes(root, entry.path(), holds) {
            let kind = Kind::Walked { depth: entry.depth() };
            Entry::Source(Source::new(entry.into_path(), kind))
        } else {
            self.excluded(Entry::Excluded, entry.path())
        }
    }
}

/// Whether `entry` is git's own directory, or a file that some run is writing.
fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name == ".git" && entry.file_type().is_dir()
        || name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
}

fn read_list(list: &Path) -> io::Result<Vec<PathBuf>> {
    let bytes = text_file::read(list)?;
    // Split at its zero bytes, UTF-16 would give paths such as `.` and `/`.
    if matches!(bytes[..], [_, 0, _, 0, _, 0, ..] | [0, ..]) {
        return Err(io::Error::other("it seems to be in UTF-16; save it in UTF-8"));
    }
    let separators: &[u8] = if bytes.contains(&0) { b"\0" } else { b"\r\n" };
    Ok(bytes
        .split(|byte| separators.contains(byte))
        .filter(|path| !path.trim_ascii().is_empty())
        .map(listed_path)
        .collect())
}

/// Spaces round a line of a list are no part of the path, unless a file is really named so.
fn listed_path(line: &[u8]) -> PathBuf {
    let (exact, trimmed) = (path_from(line), line.trim_ascii());
    if trimmed.len() == line.len() || exact.symlink_metadata().is_ok() {
        exact
    } else {
        path_from(trimmed)
    }
}
