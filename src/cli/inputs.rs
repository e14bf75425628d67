//! Lists the files to read: those named, those listed, and those found in directories.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::options::Shared;

const STDIN: &str = "-";
const RECORD_EXTENSIONS: [&str; 2] = ["sgf", "sgfs"];
const JSON_EXTENSIONS: [&str; 2] = ["json", "jsonl"];

/// A file to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A plain file named outright.
    Named,
    /// Found this many levels below a directory.
    Walked {
        depth: usize,
    },
    /// A pipe or a device, which can be read only once.
    Special,
    Stdin,
}

impl Source {
    /// The path as people and JSON see it.
    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        self.path.to_string_lossy()
    }

    /// Its path below the directory that it was found in, or else its file name.
    pub fn relative_path(&self) -> PathBuf {
        let depth = match self.kind {
            Kind::Walked { depth } => depth,
            Kind::Named | Kind::Special => 1,
            Kind::Stdin => return "stdin".into(),
        };
        let skipped = self.path.components().count().saturating_sub(depth);
        self.path.components().skip(skipped).collect()
    }

    /// Directories hold JSON of all kinds, so what is no game there is skipped without complaint.
    pub fn may_be_no_game(&self) -> bool {
        matches!(self.kind, Kind::Walked { .. }) && has_extension(&self.path, &JSON_EXTENSIONS)
    }
}

pub enum Entry {
    Source(Source),
    /// A file in a directory that is not a record, by its name.
    Skipped,
    Failed {
        path: PathBuf,
        cause: String,
    },
}

/// The paths given on the command line.
#[derive(Clone)]
pub struct Inputs {
    roots: Vec<PathBuf>,
    /// A directory that output goes to, in canonical form.
    avoided: Option<PathBuf>,
}

impl Inputs {
    pub fn new(shared: &Shared) -> Result<Inputs> {
        let mut roots = shared.paths.clone();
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
        Ok(Inputs { roots, avoided: None })
    }

    /// Keeps the walk out of `directory`, which must exist.
    pub fn avoid(&mut self, directory: &Path) {
        self.avoided = fs::canonicalize(directory).ok();
    }

    /// In the order given, each directory sorted by name.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + Send {
        self.roots.iter().flat_map(|root| {
            let single = Inputs::entry_unless_directory(root);
            let walk = single.is_none().then(|| self.walk(root));
            single.into_iter().chain(walk.into_iter().flatten())
        })
    }

    fn entry_unless_directory(path: &Path) -> Option<Entry> {
        let kind = match fs::metadata(path) {
            _ if path == Path::new(STDIN) => Kind::Stdin,
            Ok(metadata) if metadata.is_dir() => return None,
            Ok(metadata) if metadata.is_file() => Kind::Named,
            Ok(_) => Kind::Special,
            Err(error) => {
                return Some(Entry::Failed { path: path.into(), cause: error.to_string() });
            }
        };
        Some(Entry::Source(Source { path: path.into(), kind }))
    }

    fn walk(&self, root: &Path) -> impl Iterator<Item = Entry> + Send {
        let is_avoided = |entry: &walkdir::DirEntry| {
            let could_be =
                self.avoided.is_some() && entry.depth() > 0 && entry.file_type().is_dir();
            could_be && fs::canonicalize(entry.path()).ok() == self.avoided
        };
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        walk.filter_entry(move |entry| !is_avoided(entry)).filter_map(move |found| match found {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) if entry.file_type().is_file() && is_record(entry.path()) => {
                let kind = Kind::Walked { depth: entry.depth() };
                Some(Entry::Source(Source { path: entry.into_path(), kind }))
            }
            Ok(_) => Some(Entry::Skipped),
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or("a symbolic link leads back up the tree".into(), io::Error::to_string);
                Some(Entry::Failed { path: error.path().unwrap_or(root).into(), cause })
            }
        })
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or(OsStr::new(""));
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_record(path: &Path) -> bool {
    has_extension(path, &RECORD_EXTENSIONS) || has_extension(path, &JSON_EXTENSIONS)
}

fn read_list(list: &Path) -> io::Result<Vec<PathBuf>> {
    let mut bytes = Vec::new();
    if list == Path::new(STDIN) {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = fs::read(list)?;
    }
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let separators: &[u8] = if bytes.contains(&0) { b"\0" } else { b"\r\n" };
    Ok(bytes
        .split(|byte| separators.contains(byte))
        .filter(|path| !path.is_empty())
        .map(path_from)
        .collect())
}

#[cfg(unix)]
fn path_from(bytes: &[u8]) -> PathBuf {
    <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_from(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
