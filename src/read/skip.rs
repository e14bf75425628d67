//! Finds the end of a game that is too long to hold, in one piece of it after another.

use super::split::Syntax;

/// Follows only the nesting, and the values or strings in which brackets do not count.
pub(super) struct Skipper {
    /// The bytes that open and close a level, and those that start and end a value.
    signs: [u8; 4],
    depth: usize,
    is_in_value: bool,
    is_escaped: bool,
}

impl Skipper {
    /// A skipper for the record that starts `bytes`. `None` if its format does not nest.
    pub fn of(bytes: &[u8]) -> Option<Skipper> {
        let signs = match Syntax::of(bytes) {
            Syntax::Sgf => *b"()[]",
            Syntax::Json => *b"{}\"\"",
            Syntax::Lines(_) => return None,
        };
        Some(Skipper { signs, depth: 0, is_in_value: false, is_escaped: false })
    }

    /// The offset after the game's end, if that is in `piece`.
    pub fn find_end(&mut self, piece: &[u8]) -> Option<usize> {
        let [open, close, value_start, value_end] = self.signs;
        for (at, &byte) in piece.iter().enumerate() {
            if self.is_in_value {
                self.is_in_value = self.is_escaped || byte != value_end;
                self.is_escaped = byte == b'\\' && !self.is_escaped;
            } else if byte == open {
                self.depth += 1;
            } else if byte == close && self.depth > 0 {
                self.depth -= 1;
                if self.depth == 0 {
                    return Some(at + 1);
                }
            } else {
                self.is_in_value = byte == value_start && self.depth > 0;
            }
        }
        None
    }
}
