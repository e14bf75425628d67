//! Places in a text: byte ranges for the program, lines and columns for people.

use std::ops::Range;

/// A range of bytes in a game's text, which a limit keeps under 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// The empty span at `offset`, where text can be inserted.
    pub fn at(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line. LF, CRLF and a lone CR each end one.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Location {
    /// The start of a file.
    pub(crate) const START: Location = Location { line: 1, column: 1 };

    /// The start of the line that is so many `lines` further down; this place, for 0.
    pub(crate) fn below(self, lines: usize) -> Location {
        if lines == 0 { self } else { Location { line: self.line + lines as u64, column: 1 } }
    }

    /// The place of the first character of `text` that is no white space.
    pub(crate) fn past_space(self, text: &[u8]) -> Location {
        self.after(&text[..text.len() - text.trim_ascii_start().len()])
    }

    /// The location just after `text`, if `text` starts at this location.
    #[must_use]
    pub(crate) fn after(self, text: &[u8]) -> Location {
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&b| b & 0xC0 != 0x80).count() as u64;
        let Some(last_break) = memchr::memrchr2(b'\n', b'\r', text) else {
            return Location { line: self.line, column: self.column + characters(text) };
        };
        let lone_returns =
            memchr::memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
        let breaks = memchr::memchr_iter(b'\n', text).count() + lone_returns.count();
        Location {
            line: self.line + breaks as u64,
            column: 1 + characters(&text[last_break + 1..]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once_and_columns_count_characters() {
        let location = Location::START.after("a\r\nb\rc\n黑白".as_bytes());
        assert_eq!(location, Location { line: 4, column: 3 });
    }
}
