//! Recognises a file's format by its content, and finds where each of its games starts.

use memchr::memmem;

use crate::foreign::Foreign;
use crate::sgf::split;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Also whatever is nothing else, since the SGF reader says best what is wrong with it.
    Sgf,
    /// One object after another, on one line each or indented.
    Json,
    Lines(Foreign),
}

impl Format {
    pub fn of(bytes: &[u8]) -> Format {
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        match bytes.trim_ascii_start() {
            [b'(', rest @ ..] if rest.trim_ascii_start().starts_with(b";") => Format::Sgf,
            [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\"") => Format::Json,
            _ => Foreign::of_lines(bytes).map_or(Format::Sgf, Format::Lines),
        }
    }

    /// The offsets at which the second and later games start. Unless `is_whole`, more may follow.
    pub fn cuts(self, bytes: &[u8], is_whole: bool) -> Vec<usize> {
        let game_start = match self {
            Format::Sgf => return split::cuts(bytes, is_whole),
            // A string holds no line break, and inner objects are indented.
            Format::Json => Some(&b"\n{"[..]),
            Format::Lines(foreign) => foreign.game_start(),
        };
        let Some(game_start) = game_start else { return Vec::new() };
        let first = memmem::find(bytes, &game_start[1..]).unwrap_or(0);
        memmem::find_iter(bytes, game_start).map(|at| at + 1).filter(|&at| at > first).collect()
    }
}
