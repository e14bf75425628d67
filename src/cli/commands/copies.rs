//! Figures about people count a game once. This chooses the copy that counts, and tells of the others.

use serde::{Deserialize, Serialize};
use sgfkit::go::Color;
use sgfkit::record::{GameResult, Info};
use sgfkit::search::Sketch;
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::input::item::Item;
use crate::cli::output::report::counted;

pub fn sketch(item: &Item, info: &Info) -> Option<Sketch> {
    Sketch::of(item.game.record()?, info)
}

/// Who won, by one record.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Decision {
    /// The players are hashes of their names, or 0 if they have none.
    Win {
        by_black: bool,
        winner: u32,
        loser: u32,
    },
    Draw,
}

/// What one record adds to some figures.
pub type Decided<T> = (Option<Decision>, T);

impl Decision {
    pub fn of(info: &Info) -> Option<Decision> {
        let hash = |side: Color| {
            info.players[side].name.as_ref().map_or(0, |name| xxh3_64(name.as_bytes()) as u32)
        };
        match info.result? {
            GameResult::Win(side, _) => Some(Decision::Win {
                by_black: side == Color::Black,
                winner: hash(side),
                loser: hash(side.opponent()),
            }),
            GameResult::Draw => Some(Decision::Draw),
            _ => None,
        }
    }

    /// A copy may have the players the other way round, or spell them otherwise.
    fn contradicts(self, other: Decision) -> bool {
        let (
            Decision::Win { by_black, winner, loser },
            Decision::Win { by_black: theirs, winner: their_winner, loser: their_loser },
        ) = (self, other)
        else {
            return self != other;
        };
        let is_same = |ours: u32, theirs: u32| ours != 0 && ours == theirs && winner != loser;
        let is_crossed = is_same(winner, their_loser) || is_same(loser, their_winner);
        is_crossed
            || by_black != theirs && !is_same(winner, their_winner) && !is_same(loser, their_loser)
    }
}

#[derive(Clone, Copy, Default)]
pub struct LeftOut {
    pub duplicates: u64,
    /// The games whose copies name different winners. Nothing shows which is right, so none counts.
    pub contested: u64,
}

impl LeftOut {
    /// The first of one game's `copies` that says who won, or else the first of all.
    pub fn choose<'c, T>(&mut self, copies: &[&'c Decided<T>]) -> Option<&'c T> {
        self.duplicates += copies.len() as u64 - 1;
        let (ours, chosen) =
            copies.iter().find(|(decision, _)| decision.is_some()).unwrap_or(&copies[0]);
        let mut decisions = copies.iter().filter_map(|(theirs, _)| ours.zip(*theirs));
        let is_contested = decisions.any(|(ours, theirs)| ours.contradicts(theirs));
        self.contested += u64::from(is_contested);
        (!is_contested).then_some(chosen)
    }

    /// What is added to the closing line, if anything has been left out of `figures`.
    pub fn text(self, figures: &str) -> String {
        let mut text = String::new();
        if self.duplicates > 0 {
            text += &format!("{} left out of {figures}\n", counted(self.duplicates, "duplicate"));
        }
        if self.contested > 0 {
            text += &format!(
                "{} left out of {figures} for copies that name different winners; `sgfkit dedupe` lists them\n",
                counted(self.contested, "game")
            );
        }
        text
    }
}
