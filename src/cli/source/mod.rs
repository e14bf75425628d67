//! One file or archive member to read, and the names that it goes by.

pub mod picks;
pub mod stamp;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::paths::confined;
use picks::Picks;
use stamp::Stamp;

const RECORDS: [&str; 6] = ["sgf", "sgfs", "gib", "ngf", "ugf", "ugi"];
const JSON: [&str; 2] = ["json", "jsonl"];
const ARCHIVES: [&str; 8] = ["zip", "7z", "tar", "tgz", "tbz", "tbz2", "txz", "tzst"];
const FOREIGN_ARCHIVES: [&str; 16] = [
    "rar", "lzh", "lha", "arj", "ace", "cab", "alz", "egg", "sit", "sitx", "z", "z01", "lz", "lz4",
    "lzma", "iso",
];
const COMPRESSED: [&str; 4] = ["gz", "bz2", "xz", "zst"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    pub kind: Kind,
    /// The member's name in the archive at `path`, then in the archive of that name, and so on.
    pub members: Vec<String>,
    /// The file had to be decompressed or taken out of an archive.
    pub is_packed: bool,
    /// `--files-from` has named the source.
    pub is_listed: bool,
    /// In a run that writes, the file at `path` as it was before it was read.
    pub stamp: Option<Stamp>,
    /// The parts of the file at `path` that are wanted, unless that is all of it.
    pub picks: Option<Arc<Picks>>,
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

/// The content of a file, as its name tells it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Records,
    /// JSON, or something compressed: it may or may not be a game.
    PossibleRecords,
    Archive,
    Other,
}

impl Holds {
    pub fn by_name(path: &Path) -> Holds {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        // macOS puts a file of attributes, named so, beside each file.
        if name.starts_with(b"._") {
            return Holds::Other;
        }
        // Nearly every name ends so, and taking a path apart is slow.
        if let [_, .., b'.', b's', b'g', b'f'] = name {
            return Holds::Records;
        }
        let inner = without_compression(path);
        if has_extension(&inner, &RECORDS) {
            Holds::Records
        } else if has_extension(&inner, &ARCHIVES) {
            Holds::Archive
        } else if has_extension(&inner, &JSON) || inner != path && inner.extension().is_none() {
            Holds::PossibleRecords
        } else {
            Holds::Other
        }
    }
}

impl Source {
    pub fn new(path: PathBuf, kind: Kind) -> Source {
        Source {
            path,
            kind,
            members: Vec::new(),
            is_packed: false,
            is_listed: false,
            stamp: None,
            picks: None,
        }
    }

    pub fn member(&self, name: String) -> Source {
        let members = self.members.iter().cloned().chain([name]).collect();
        Source { members, is_packed: true, ..self.clone() }
    }

    /// The path as people and JSON see it.
    pub fn name(&self) -> Cow<'_, str> {
        let outer = self.path.to_string_lossy();
        if self.members.is_empty() {
            outer
        } else {
            (outer.into_owned() + &self.member_path()).into()
        }
    }

    /// The part of the name that follows the archive's own path, such as `!inner.zip!a.sgf`.
    pub fn member_path(&self) -> String {
        self.members.iter().flat_map(|member| ["!", member]).collect()
    }

    /// The name for a program to read, with its exact bytes, and then `suffix`.
    pub fn exact_name(&self, suffix: &str) -> Vec<u8> {
        let inner = self.member_path().replace('\0', "") + suffix;
        [self.path.as_os_str().as_encoded_bytes(), inner.as_bytes()].concat()
    }

    /// The source's path, as if each archive were a directory.
    pub fn unpacked_path(&self) -> PathBuf {
        self.members.iter().fold(self.path.clone(), |outer, member| outer.join(confined(member)))
    }

    /// The PATH that led to this source: a directory above it, or else its own file.
    pub fn root(&self) -> &Path {
        let depth = if let Kind::Walked { depth } = self.kind { depth } else { 0 };
        self.path.ancestors().nth(depth).unwrap_or(Path::new(""))
    }

    /// Whether the source was found in a directory, an archive or a list, and not named by itself.
    pub fn is_one_of_many(&self) -> bool {
        matches!(self.kind, Kind::Walked { .. }) || !self.members.is_empty() || self.is_listed
    }

    pub fn is_plain_file(&self) -> bool {
        matches!(self.kind, Kind::Named | Kind::Walked { .. }) && !self.is_packed
    }

    /// The source's path below the directory or archive that was named, or else its file name, with
    /// no extension. An archive on the way counts as a directory. The path never leads upward.
    pub fn relative_stem(&self) -> PathBuf {
        let depth = match self.kind {
            Kind::Walked { depth } => depth,
            _ if !self.members.is_empty() => 0,
            Kind::Named | Kind::Special => 1,
            Kind::Stdin => return "stdin".into(),
        };
        let stem = |path: &Path| without_compression(path).with_extension("");
        let skipped = self.path.components().count().saturating_sub(depth);
        let outer = stem(&self.path.components().skip(skipped).collect::<PathBuf>());
        self.members
            .iter()
            .fold(outer, |outer, member| outer.join(confined(stem(&confined(member)))))
    }

    /// The source's content, as its name tells it. A file that is named outright is taken for a
    /// record.
    pub fn holds(&self) -> Holds {
        match self.members.last() {
            Some(member) => Holds::by_name(Path::new(member)),
            None if self.is_one_of_many() => Holds::by_name(&self.path),
            None => Holds::Records,
        }
    }

    /// Whether the source's name is that of an archive that cannot be unpacked here.
    pub fn is_foreign_archive(&self) -> bool {
        has_extension(self.members.last().map_or(self.path.as_path(), Path::new), &FOREIGN_ARCHIVES)
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| {
        extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

fn without_compression(path: &Path) -> Cow<'_, Path> {
    if has_extension(path, &COMPRESSED) { path.with_extension("").into() } else { path.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_member_name_leads_out_of_the_output() {
        let archive = Source::new("downloads/a.zip".into(), Kind::Named);
        for (member, stem) in [
            ("2019/final.v2.sgf.gz", "2019/final.v2"),
            ("../../up.sgf", "_/_/up"),
            ("/etc/root.sgf", "etc/root"),
            (r"C:\windows\..\x.sgf", "C_/windows/_/x"),
            ("a/...sgf", "a/_"),
        ] {
            assert_eq!(archive.member(member.into()).relative_stem(), Path::new(stem), "{member}");
        }
    }
}
