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
}

impl History {
    pub fn with_capacity(moves: usize) -> History {
        History { turns: Vec::with_capacity(moves), first_seen: HashMap::new() }
    }

    pub fn len(&self) -> usize {
        self.turns.len()
    }

    #[inline]
    pub fn push(&mut self, turn: Turn) {
        if self.turns.len() >= LISTED {
            self.index(turn);
        }
        self.turns.push(turn);
    }

    #[cold]
    fn index(&mut self, turn: Turn) {
        self.first_seen.entry(turn).or_insert(self.turns.len());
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
