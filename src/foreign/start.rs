//! Finds the start of a record that follows another, as when files are joined with `cat`.

use std::ops::Range;

use super::{Foreign, ngf};
use crate::sgf::token::starts_game;

/// The first place `within` a range of `bytes` at which a record starts. `earlier` is the format of
/// the record that the range is part of; `None` for the text between SGF games.
pub(crate) fn record_start(
    bytes: &[u8],
    within: Range<usize>,
    earlier: Option<Foreign>,
) -> Option<usize> {
    let first = within.start;
    // A comment in a GIB may quote a game.
    let mut is_in_field = false;
    for at in within.filter(|&at| matches!(bytes[at], b'\\' | b'[' | b'(' | b'{' | b'P')) {
        let rest = &bytes[at..];
        let starts_line =
            || at == first || matches!(bytes[..at], [.., b'\n' | b'\r'] | [.., 0xEF, 0xBB, 0xBF]);
        let start = match rest {
            [b'\\', b'H', b'S', b'\r' | b'\n', ..] => at,
            [b'\\', bracket @ (b'[' | b']'), ..] => {
                is_in_field = *bracket == b'[';
                continue;
            }
            [b'[', ..] if starts_ugf(rest) => before_remarks(bytes, first, at),
            [b'(', ..] if earlier.is_some() && !is_in_field && starts_game(rest, starts_line()) => {
                at
            }
            [b'{', after @ ..] if !is_in_field && starts_object(after, starts_line()) => at,
            [b'P', b'M', b'A', b'B', ..] if starts_line() => {
                match ngf::start_before(&bytes[first..at]) {
                    Some(start) => first + start,
                    None => continue,
                }
            }
            _ => continue,
        };
        let start = bytes[..start].strip_suffix("\u{FEFF}".as_bytes()).map_or(start, <[u8]>::len);
        if start > 0 {
            return Some(start);
        }
    }
    None
}

/// Whether a `{` starts a JSON object. In the middle of a line, as of a comment, a whole key and
/// its colon must follow.
fn starts_object(after_brace: &[u8], starts_line: bool) -> bool {
    let Some(key) = after_brace.trim_ascii_start().strip_prefix(b"\"") else { return false };
    let length = key.iter().take_while(|byte| byte.is_ascii_lowercase() || **byte == b'_').count();
    starts_line || key[length..].starts_with(b"\":")
}

fn starts_ugf(bytes: &[u8]) -> bool {
    bytes.split_at_checked("[Header]".len()).is_some_and(|(title, rest)| {
        title.eq_ignore_ascii_case(b"[Header]") && matches!(rest, [b'\r' | b'\n', ..])
    })
}

/// Moves `start` back over the lines that begin with `#`, since a UGF file may open with those.
fn before_remarks(bytes: &[u8], first: usize, mut start: usize) -> usize {
    while let Some(before) = bytes[first..start].strip_suffix(b"\n") {
        let line = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        if !before[line..].starts_with(b"#") {
            break;
        }
        start = first + line;
    }
    start
}
