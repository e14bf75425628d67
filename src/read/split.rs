//! Finds where each record of a file starts. Records of any formats may follow each other.

use crate::diagnostic::Location;
use crate::foreign::{Foreign, record_start};
use crate::sgf::split;

/// How a record is laid out, which its first bytes show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// SGF, and any text that is in no other format, since the SGF reader says best what is wrong
    /// with it.
    Sgf,
    /// An object, on one line or indented.
    Json,
    Lines(Foreign),
}

/// One record, with whatever stands after it.
pub(crate) struct Piece<'a> {
    pub bytes: &'a [u8],
    pub start: Location,
    pub syntax: Syntax,
}

/// `bytes` without a leading byte order mark. Files that have been joined keep their marks.
pub(crate) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes)
}

impl Syntax {
    pub(super) fn of(bytes: &[u8]) -> Syntax {
        let bytes = without_mark(bytes);
        match bytes.trim_ascii_start() {
            [b'(', rest @ ..] if rest.trim_ascii_start().starts_with(b";") => Syntax::Sgf,
            [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\"") => Syntax::Json,
            _ => Foreign::of_lines(bytes).map_or(Syntax::Sgf, Syntax::Lines),
        }
    }
}

/// The end of each record but the last, with its syntax, and the syntax of the last. Unless
/// `is_whole`, more input may follow.
pub(super) fn cuts(bytes: &[u8], is_whole: bool) -> (Vec<(usize, Syntax)>, Syntax) {
    let (mut cuts, mut start) = (Vec::new(), 0);
    loop {
        let rest = &bytes[start..];
        let syntax = Syntax::of(rest);
        let end = match syntax {
            Syntax::Sgf => {
                let (games, end) = split::cuts(rest, is_whole, |gap| record_start(rest, gap, None));
                cuts.extend(games.into_iter().map(|cut| (start + cut, syntax)));
                end
            }
            Syntax::Json => json_end(rest),
            Syntax::Lines(foreign) => {
                record_start(rest, foreign.body_start(rest)..rest.len(), Some(foreign))
            }
        };
        let Some(end) = end else { return (cuts, syntax) };
        start += end;
        cuts.push((start, syntax));
    }
}

/// Where the next record starts after the object at the start of `bytes`.
fn json_end(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut is_in_string, mut at) = (0, false, 0);
    loop {
        match *bytes.get(at)? {
            // Inner objects are indented, so this one has been cut off.
            b'\n' if depth > 0 && bytes.get(at + 1) == Some(&b'{') => return Some(at + 1),
            b'\\' if is_in_string && bytes.get(at + 1) != Some(&b'\n') => at += 1,
            b'"' => is_in_string = !is_in_string,
            b'{' if !is_in_string => depth += 1,
            b'}' if !is_in_string && depth == 1 => break,
            b'}' if !is_in_string => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    let rest = &bytes[at + 1..];
    let next = bytes.len() - rest.trim_ascii_start().len();
    (next < bytes.len()).then_some(next)
}

pub(crate) fn pieces(bytes: &[u8], mut start: Location) -> impl Iterator<Item = Piece<'_>> {
    let (cuts, last) = cuts(bytes, true);
    let mut earlier = 0..0;
    cuts.into_iter().chain([(bytes.len(), last)]).map(move |(end, syntax)| {
        start = start.after(&bytes[earlier.clone()]);
        earlier = earlier.end..end;
        Piece { bytes: &bytes[earlier.clone()], start, syntax }
    })
}
