//! Paths in a form that does not depend on where a command is run, or on which system.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

/// How the name of a file starts while it is being written.
pub const DRAFT_PREFIX: &str = ".sgfkit-";

/// The absolute path, with `..` resolved by its spelling alone.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            component => normal.push(component),
        }
    }
    normal
}

/// The way to `path` from `base`, which must be [`normalized`].
pub fn relative_to(base: &Path, path: &Path) -> PathBuf {
    let path = normalized(path);
    let shared = base.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

/// The path with `/` between its parts on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// `inputs` with their wildcards expanded, which the shells of Windows leave to the program. Only
/// inputs are expanded: in the value of a flag such as `--exclude`, a wildcard is a pattern.
pub fn expanded(inputs: &[PathBuf]) -> Vec<PathBuf> {
    if cfg!(windows) {
        inputs.iter().flat_map(|input| matches_of(input)).collect()
    } else {
        inputs.to_vec()
    }
}

/// The files that `*` and `?` in `input` stand for, or else `input` itself.
fn matches_of(input: &Path) -> Vec<PathBuf> {
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let pattern = input.to_str().filter(|text| text.contains(['*', '?']));
    let found = pattern.and_then(|text| glob::glob_with(&text.replace('[', "[[]"), options).ok());
    let found: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![input.to_owned()] } else { found }
}

/// The path with these bytes. Only Unix has names that are not Unicode.
pub fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// A relative path that stays inside its directory on every system, whatever `name` holds.
pub fn confined(name: impl AsRef<OsStr>) -> PathBuf {
    let parts = name.as_ref().as_encoded_bytes().split(|byte| matches!(byte, b'/' | b'\\'));
    let path: PathBuf =
        parts.filter(|part| !matches!(*part, b"" | b".")).map(confined_part).collect();
    if path.as_os_str().is_empty() { "_".into() } else { path }
}

fn confined_part(part: &[u8]) -> PathBuf {
    /// The most bytes in a name, which leaves room for an extension within the 255 that file
    /// systems allow.
    const LONGEST: usize = 230;
    if part.iter().all(|byte| matches!(byte, b'.' | b' ')) {
        return "_".into();
    }
    let is_forbidden = |c: char| c.is_control() || r#":*?"<>|"#.contains(c);
    let mut safe = Vec::new();
    for chunk in part.utf8_chunks() {
        let text = chunk.valid();
        let room = LONGEST.saturating_sub(safe.len());
        safe.extend(text[..text.floor_char_boundary(room)].replace(is_forbidden, "_").bytes());
        if safe.len() < LONGEST {
            safe.extend(chunk.invalid());
        }
    }
    path_from(&safe)
}

/// A [`confined`] path with no extension yet, changed where Windows would refuse it: a directory
/// may not end in a dot or a space, and no name may be that of a device.
pub fn windows_safe(path: &Path) -> PathBuf {
    let directories = path.components().count().saturating_sub(1);
    let safe = |(place, part): (usize, &OsStr)| {
        let mut name = part.as_encoded_bytes().to_vec();
        while place < directories && name.pop_if(|last| matches!(last, b'.' | b' ')).is_some() {}
        let stem = name.split(|&byte| byte == b'.').next().unwrap_or_default().trim_ascii_end();
        let is_device = matches!(
            &stem.to_ascii_lowercase()[..],
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'0'..=b'9']
                | [b'l', b'p', b't', b'0'..=b'9']
        );
        if is_device || name.is_empty() {
            name.insert(stem.len(), b'_');
        }
        path_from(&name)
    };
    path.iter().enumerate().map(safe).collect()
}

#[test]
fn names_that_windows_refuses_are_changed() {
    for (name, safe) in
        [("Kim Jr./aux", "Kim Jr/aux_"), ("COM1.old/Jr.", "COM1_.old/Jr."), ("auxin", "auxin")]
    {
        assert_eq!(windows_safe(&confined(name)), Path::new(safe));
    }
}

#[test]
fn a_wildcard_takes_brackets_literally_and_stays_if_nothing_matches() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["[a]1.sgf", "[a]2.SGF", "a3.sgf"]
        .iter()
        .for_each(|name| std::fs::write(path(name), "").unwrap());
    assert_eq!(matches_of(&path("[a]*.sgf")), [path("[a]1.sgf"), path("[a]2.SGF")]);
    assert_eq!(matches_of(&path("b*")), [path("b*")]);
}
