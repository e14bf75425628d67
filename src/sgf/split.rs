//! Finds where one game of a collection ends and the next begins, before any is decoded.

use std::ops::Range;

use super::PropId;
use super::token::{Token, Tokens, ValueEnd, find_game, numbered_line};

/// A game still open this far past what looks like another game's start was cut off there.
const LONGEST_DOUBT: usize = 4 << 20;

/// The offsets at which the second and later games start. Text between two games goes with the
/// first. Unless `is_whole`, more input may follow, and only cuts that it cannot change are given.
///
/// `other_format` finds a record that is not SGF in the text outside the games. The search ends
/// there, and also gives that place.
pub(crate) fn cuts(
    bytes: &[u8],
    is_whole: bool,
    other_format: impl Fn(Range<usize>) -> Option<usize>,
) -> (Vec<usize>, Option<usize>) {
    let mut cuts = Vec::new();
    let inside = bytes.trim_ascii().strip_prefix(b"(").and_then(|rest| rest.strip_suffix(b")"));
    let has_one_tree = inside.is_some_and(|inside| memchr::memchr(b'(', inside).is_none());
    if has_one_tree {
        return (cuts, None);
    }
    let mut gap_start = 0;
    loop {
        let next = find_game(&bytes[gap_start..]).map(|offset| gap_start + offset);
        if let Some(other) = other_format(gap_start..next.unwrap_or(bytes.len())) {
            return (cuts, Some(other));
        }
        // A `(;` at the very end could still turn out to be prose.
        let Some(start) =
            next.filter(|&start| is_whole || memchr::memchr(b']', &bytes[start..]).is_some())
        else {
            return (cuts, None);
        };
        if let Some(line) = numbered_line(bytes, start) {
            cuts.extend((gap_start > 0).then_some(line));
            let Some(length) = memchr::memchr2(b'\n', b'\r', &bytes[start..]) else {
                return (cuts, None);
            };
            gap_start = start + length;
            continue;
        }
        cuts.extend((gap_start > 0).then_some(start));
        let (end, suspects) = scan_game(bytes, start);
        if end.is_some() || is_whole {
            cuts.extend(suspects);
        }
        let Some(end) = end else { return (cuts, None) };
        gap_start = end;
    }
}

/// Where the game at `start` ends, if it does. If its parentheses do not balance, also each
/// variation in it that looks like a game of its own.
fn scan_game(bytes: &[u8], start: usize) -> (Option<usize>, Vec<usize>) {
    // Spans are 32 bits wide, so each game is measured from its own start.
    let mut tokens = Tokens::new(&bytes[start..], 0);
    let mut depth = usize::from(bytes[start] != b'(');
    let mut suspects = Vec::new();
    // The `(` before the current node, if that is the first node of a variation.
    let (mut opened_at, mut nodes_since) = (None, 0);
    loop {
        while tokens.skip_plain_moves() {
            opened_at = None;
        }
        let Some((token, span)) = tokens.next() else { return (None, suspects) };
        let here = start + span.start as usize;
        match token {
            Token::Open if suspects.first().is_some_and(|first| here - first > LONGEST_DOUBT) => {
                return (suspects.pop(), suspects);
            }
            Token::Open => {
                (opened_at, nodes_since) = ((depth > 0).then_some(here), 0);
                depth += 1;
            }
            Token::Close if depth <= 1 => return (Some(here + 1), Vec::new()),
            Token::Close => depth -= 1,
            Token::Semicolon => nodes_since += 1,
            Token::Name(PropId::GM | PropId::FF | PropId::SZ | PropId::PB) if nodes_since <= 1 => {
                suspects.extend(opened_at.take());
            }
            Token::Value(ValueEnd::CutOff) if start + tokens.offset() < bytes.len() => {
                return (Some(start + tokens.offset()), suspects);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks each cut.
    fn assert_cuts(marked: &[u8]) {
        let mut bytes = Vec::new();
        let mut wanted = Vec::new();
        for &byte in marked {
            if byte == b'|' { wanted.push(bytes.len()) } else { bytes.push(byte) }
        }
        assert_eq!(cuts(&bytes, true, |_| None).0, wanted);
        for len in 0..bytes.len() {
            assert!(
                wanted.starts_with(&cuts(&bytes[..len], false, |_| None).0),
                "the first {len} bytes"
            );
        }
    }

    #[test]
    fn comments_and_variations_are_not_cut() {
        assert_cuts(br"mail (sic) (;C[)(;GM[1\]](;B[aa])(;B[bb])) -- |(;GM[1];B[aa])");
    }

    #[test]
    fn a_game_cut_off_in_a_value_ends_where_the_next_begins() {
        assert_cuts(b"(;GM[1];B[aa];W[b\n|(;GM[1];B[cc])|(;GM[1]C[half a comm|(;FF[4])");
    }

    #[test]
    fn a_game_cut_off_between_nodes_does_not_swallow_the_next() {
        assert_cuts(b"(;GM[1];B[aa]\n|(;GM[1];B[cc])\n|(;EV[Cup]PB[Ada];B[dd])");
    }

    #[test]
    fn game_information_in_a_balanced_variation_starts_no_game() {
        assert_cuts(b"(;GM[1](;GM[1]PB[Ada];B[aa])(;PB[Ben];B[bb]))");
    }

    #[test]
    fn each_numbered_line_is_a_game() {
        assert_cuts(b"101\t;B[aa];W[bb]\r\n|102\t;B[aa]\n|103\t;B[cc]");
    }

    #[test]
    fn a_trail_byte_that_looks_like_a_backslash_hides_no_parenthesis() {
        assert_cuts(b"(;C[\x94\\](;B[aa])(;B[bb]))|(;B[cc])");
    }
}
