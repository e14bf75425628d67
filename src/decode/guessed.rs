//! What a converted copy says in `SKE` of a guess at its encoding, such as `EUC-KR 뮴제`.

use std::fmt;

use indexmap::IndexSet;

use super::Encoding;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Guessed<'t> {
    pub encoding: Encoding,
    /// Its characters beyond ASCII are those that were guessed. Others may be added to a copy later.
    pub text: &'t str,
}

impl<'t> Guessed<'t> {
    pub fn read(value: &'t str) -> Option<Guessed<'t>> {
        let (name, text) = value.split_once(' ')?;
        Some(Guessed { encoding: name.parse().ok()?, text })
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.contains(|c: char| !c.is_ascii() && self.text.contains(c))
    }

    /// `text`, with each line that has come from the guess as if it had been decoded as `other`.
    pub fn undone(&self, text: &str, other: Encoding) -> String {
        let undo = |line: &str| {
            let is_guessed = line.chars().all(|c| c.is_ascii() || self.text.contains(c));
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

impl fmt::Display for Guessed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let characters: IndexSet<char> = self.text.chars().filter(|c| !c.is_ascii()).collect();
        write!(f, "{} {}", self.encoding, String::from_iter(characters))
    }
}
