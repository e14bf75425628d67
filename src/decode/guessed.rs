//! The `SKE` property, such as `EUC-KR 1f3a 9c02`. A copy that was converted to UTF-8 records in it
//! which encoding was guessed.
//!
//! Each number is a hash of a guessed character with its neighbours. So text that is added later can
//! be told from the guessed, and text that is removed leaves no copy behind.

use std::collections::BTreeSet;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::Encoding;

#[derive(Clone, Debug)]
pub(crate) struct Guessed {
    pub encoding: Encoding,
    pub hashes: BTreeSet<u16>,
}

/// A hash for each character beyond ASCII, together with its neighbours. Only ASCII letters and
/// digits count as neighbours, so escapes and brackets make no difference.
fn hashes(text: &str) -> impl Iterator<Item = u16> {
    text.char_indices().filter(|(_, character)| !character.is_ascii()).map(|(at, character)| {
        let (bytes, end) = (text.as_bytes(), at + character.len_utf8());
        let start = at - usize::from(bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric));
        let end = end + usize::from(bytes.get(end).is_some_and(u8::is_ascii_alphanumeric));
        xxh3_64(&bytes[start..end]) as u16
    })
}

impl Guessed {
    pub fn of(text: &str, encoding: Encoding) -> Guessed {
        Guessed { encoding, hashes: hashes(text).collect() }
    }

    pub fn read(value: &str) -> Option<Guessed> {
        let mut words = value.split_whitespace();
        let encoding = words.next()?.parse().ok()?;
        let hashes = words.map(|word| u16::from_str_radix(word, 16).ok()).collect::<Option<_>>()?;
        Some(Guessed { encoding, hashes })
    }

    pub fn is_in(&self, text: &str) -> bool {
        hashes(text).any(|hash| self.hashes.contains(&hash))
    }

    /// `text`, in which each line that was decoded on this guess is decoded as `other` instead.
    pub fn undone(&self, text: &str, other: Encoding) -> String {
        let undo = |line: &str| {
            let is_guessed = hashes(line).all(|hash| self.hashes.contains(&hash));
            let (bytes, _, has_failed) = self.encoding.0.encode(line);
            if is_guessed && !has_failed {
                other.decode(&bytes).into_owned()
            } else {
                line.to_owned()
            }
        };
        text.split_inclusive('\n').map(undo).collect()
    }
}

impl fmt::Display for Guessed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.encoding)?;
        self.hashes.iter().try_for_each(|hash| write!(f, " {hash:04x}"))
    }
}
