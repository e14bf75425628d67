//! The positions that a line of play has passed through, for the ko rules.
//!
//! Positions are compared by a 64-bit hash alone. A million games make some billion
//! comparisons, so the chance of even one false match among them is about one in ten billion.

use std::collections::HashMap;

use super::{Color, Ko};

/// Searching a list this long is quicker than keeping a map; later turns go into the map.
const LISTED: usize = 1024;

/// The state of the game as a move was about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub hash: u64,
    pub to_play: Color,
    pub after_pass: bool,
}

/// Turn `n` is the state after move `n`.
#[derive(Clone, Debug)]
pub(super) struct History {
    turns: Vec<Turn>,
    first_seen: HashMap<Turn, usize>,
    /// A bit for each hash ever pushed, on any line. A clear bit spares the search.
    filter: [u64; 64],
}

impl History {
    pub fn with_capacity(moves: usize) -> History {
        History { turns: Vec::with_capacity(moves), first_seen: HashMap::new(), filter: [0; 64] }
    }

    pub fn len(&self) -> usize {
        self.turns.len()
    }

    #[inline]
    pub fn push(&mut self, turn: Turn) {
        self.filter[turn.hash as usize % 64] |= 1 << (turn.hash >> 58);
        self.turns.push(turn);
        if self.turns.len() > LISTED {
            self.index_last();
        }
    }

    #[cold]
    fn index_last(&mut self) {
        let last = self.turns.len() - 1;
        self.first_seen.entry(self.turns[last]).or_insert(last);
    }

    pub fn truncate(&mut self, len: usize) {
        for turn in self.turns.iter().skip(len.max(LISTED)) {
            if self.first_seen.get(turn).is_some_and(|&first| first >= len) {
                self.first_seen.remove(turn);
            }
        }
        self.turns.truncate(len);
    }

    /// Whether the latest move, by `mover`, has undone the opponent's move just before it.
    pub fn undoes_last_move(&self, hash: u64, mover: Color) -> bool {
        matches!(self.turns[..], [.., before, _] if before.hash == hash && before.to_play != mover)
    }

    /// The first move after which the board `hash` stood, in a way that `ko` counts as the same.
    pub fn find(&self, hash: u64, mover: Color, ko: Ko) -> Option<usize> {
        if self.filter[hash as usize % 64] >> (hash >> 58) & 1 == 0 {
            return None;
        }
        let counts = |turn: &Turn| match ko {
            Ko::Simple | Ko::Positional => true,
            Ko::Situational => turn.to_play != mover,
            Ko::Natural => turn.to_play != mover && !turn.after_pass,
        };
        let listed = &self.turns[..self.turns.len().min(LISTED)];
        listed.iter().position(|turn| turn.hash == hash && counts(turn)).or_else(|| {
            Color::BOTH
                .into_iter()
                .flat_map(|to_play| {
                    [false, true].map(|after_pass| Turn { hash, to_play, after_pass })
                })
                .filter(counts)
                .filter_map(|turn| self.first_seen.get(&turn).copied())
                .min()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_finds_and_forgets_like_a_short_one() {
        let mut history = History::with_capacity(0);
        for number in 0..3000 {
            history.push(Turn { hash: number % 2000, to_play: Color::Black, after_pass: false });
        }
        let find = |history: &History, hash| history.find(hash, Color::White, Ko::Situational);
        assert_eq!((find(&history, 5), find(&history, 1500)), (Some(5), Some(1500)));
        assert_eq!(history.find(1500, Color::Black, Ko::Situational), None);
        history.truncate(1500);
        assert_eq!((find(&history, 1499), find(&history, 1500)), (Some(1499), None));
    }
}
