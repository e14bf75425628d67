//! Finds in a journal the earlier position that the present one repeats, for the ko rules.
//!
//! Positions are compared by a 64-bit hash alone. A million games make far fewer than a billion
//! comparisons, so the chance of even one false match among them is below one in ten billion.

use std::collections::HashMap;

use super::journal::Entry;
use super::{Color, Ko};

/// Hashing this many entries anew is quicker than keeping an index.
const RECENT: usize = 64;

/// The state of the game as a move was about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Turn {
    hash: u64,
    to_play: Color,
    after_pass: bool,
}

impl Turn {
    /// Whether `ko` forbids `mover` to bring back the board of this turn.
    fn binds(self, mover: Color, ko: Ko) -> bool {
        match ko {
            Ko::Simple | Ko::Positional => true,
            Ko::Situational => self.to_play != mover,
            Ko::Natural => self.to_play != mover && !self.after_pass,
        }
    }
}

/// A place in a journal, for reading on from. Its hash is relative to wherever reading began.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    entry: usize,
    hash: u64,
    after_pass: bool,
}

impl Cursor {
    /// Reads past the next move, and gives the turn on which it was made.
    fn next_turn(&mut self, journal: &[Entry]) -> Option<Turn> {
        loop {
            let (entry, hash) = (*journal.get(self.entry)?, self.hash);
            self.entry += 1;
            self.hash ^= entry.key();
            if let Some(mv) = entry.as_move() {
                let after_pass = std::mem::replace(&mut self.after_pass, mv.is_pass());
                return Some(Turn { hash, to_play: mv.color(), after_pass });
            }
        }
    }
}

/// An index of the turns in a journal. It is filled only when needed, and real games seldom need it.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// How far the journal has been read.
    cursor: Cursor,
    /// The turns, each with the index of its move in the journal.
    turns: Vec<(Turn, usize)>,
    first_seen: HashMap<Turn, usize>,
}

impl History {
    /// How many moves ago the present board first stood, in a way that `ko` forbids `mover` to
    /// repeat. An entry `is_lasting` if no board before it can be the present one.
    pub fn find(
        &mut self,
        journal: &[Entry],
        is_lasting: impl Fn(&Entry) -> bool,
        mover: Color,
        ko: Ko,
    ) -> Option<usize> {
        match journal.iter().rev().take(RECENT).position(is_lasting) {
            Some(age) => find_by_reading(&journal[journal.len() - 1 - age..], mover, ko),
            None => self.find_by_index(journal, mover, ko),
        }
    }

    #[cold]
    fn find_by_index(&mut self, journal: &[Entry], mover: Color, ko: Ko) -> Option<usize> {
        while let Some(turn) = self.cursor.next_turn(journal) {
            self.first_seen.entry(turn).or_insert(self.turns.len());
            self.turns.push((turn, self.cursor.entry - 1));
        }
        let hash = self.cursor.hash;
        let first = Color::BOTH
            .into_iter()
            .flat_map(|to_play| [false, true].map(|after_pass| Turn { hash, to_play, after_pass }))
            .filter(|turn| turn.binds(mover, ko))
            .filter_map(|turn| self.first_seen.get(&turn))
            .min()?;
        Some(self.turns.len() - first)
    }

    /// Forgets the turns past `len` entries. Call this before `journal` is cut to that length.
    pub fn truncate(&mut self, journal: &[Entry], len: usize) {
        let Some(undone) = journal.get(len..self.cursor.entry) else { return };
        while let Some((turn, _)) = self.turns.pop_if(|(_, entry)| *entry >= len) {
            if self.first_seen.get(&turn) == Some(&self.turns.len()) {
                self.first_seen.remove(&turn);
            }
        }
        // Going back to the last turn instead would read a large setup anew for each variation.
        self.cursor = Cursor {
            entry: len,
            hash: self.cursor.hash ^ hash_of(undone),
            after_pass: self
                .turns
                .last()
                .is_some_and(|&(_, entry)| matches!(journal[entry], Entry::Pass(_))),
        };
    }
}

fn hash_of(entries: &[Entry]) -> u64 {
    entries.iter().fold(0, |hash, entry| hash ^ entry.key())
}

fn find_by_reading(entries: &[Entry], mover: Color, ko: Ko) -> Option<usize> {
    let hash = hash_of(entries);
    let mut cursor = Cursor::default();
    let mut turns = std::iter::from_fn(|| cursor.next_turn(entries));
    turns.find(|turn| turn.hash == hash && turn.binds(mover, ko))?;
    Some(1 + turns.count())
}
