//! The copies of a game, for every command: gathers them, and chooses the one that counts in figures
//! about people.

use anyhow::Result;
use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sgfkit::go::Color;
use sgfkit::record::{GameResult, Info};
use sgfkit::search::{Fingerprint, Sketch, Stones, player_hash};

use crate::cli::input::item::Item;
use crate::cli::output::report::counted;
use crate::cli::run::spool::Spool;

/// A value for each record, which waits until the copies of its game are known.
///
/// Each worker fills one of its own, and the main thread [merges](Copies::merge) them. Only a sketch
/// of each game stays in memory. Its moves wait on disk, and are read to settle a doubtful pair.
pub struct Copies<T> {
    /// Each record's sketch and value. Beside each value is the place of its game in `moves`.
    sketched: Vec<(Sketch, (Decided<T>, u32))>,
    /// The moves of each game. Version 2 of a shard's state has no moves, so each is an
    /// `Option<Stones>`.
    moves: Spool,
    /// The records that can have no copies.
    lone: Vec<Decided<T>>,
}

impl<T> Default for Copies<T> {
    fn default() -> Self {
        Copies { sketched: Vec::new(), moves: Spool::default(), lone: Vec::new() }
    }
}

impl<T: Ord> Copies<T> {
    /// Adds the `value` of one record. `info` is the item's, with each player under the preferred
    /// name.
    pub fn add(&mut self, item: &Item, info: &Info, value: T) {
        if let Some(value) = self.add_unless_lone(item, info, value) {
            self.lone.push((Decision::of(info), value));
        }
    }

    /// Gives the `value` back if the game can have no copies, so that it can be counted at once.
    pub fn add_unless_lone(&mut self, item: &Item, info: &Info, value: T) -> Option<T> {
        let fingerprint = item.game.record().and_then(|record| Fingerprint::of(record, info));
        let Some((sketch, moves)) = fingerprint.and_then(Fingerprint::into_sketch) else {
            return Some(value);
        };
        self.hold(Stored(sketch, (Decision::of(info), value), Some(moves)));
        None
    }

    fn hold(&mut self, Stored(sketch, value, moves): Stored<Sketch, Decided<T>>) {
        self.sketched.push((sketch, (value, self.moves.len() as u32)));
        self.moves.hold(&moves);
    }

    pub fn merge(&mut self, other: Copies<T>) -> Result<()> {
        let before = self.moves.len() as u32;
        let moved = |(sketch, (value, place))| (sketch, (value, before + place));
        self.sketched.extend(other.sketched.into_iter().map(moved));
        self.lone.extend(other.lone);
        self.moves.append(&other.moves)
    }

    /// Calls `visit` with the copies of each game, the longest first.
    pub fn for_each_game(&mut self, mut visit: impl FnMut(Vec<&Decided<T>>)) -> Result<()> {
        let mut failure = None;
        let is_start_of = |shorter: &Sketch, &(_, place): &(Decided<T>, u32)| match self
            .moves
            .get::<Option<Stones>>(place as usize)
        {
            Ok(moves) => moves.is_none_or(|moves| shorter.is_start_of(&moves)),
            Err(error) => {
                failure = Some(error);
                false
            }
        };
        for copies in Sketch::groups(&mut self.sketched, is_start_of) {
            visit(copies.into_iter().map(|(value, _)| value).collect());
        }
        self.lone.iter().for_each(|value| visit(vec![value]));
        failure.map_or(Ok(()), Err)
    }
}

/// One record in a shard's state: its sketch, its value and its moves.
#[derive(Serialize, Deserialize)]
struct Stored<S, V>(S, V, #[serde(default)] Option<Stones>);

/// A shard counts its lone records at once, so only the others are stored.
impl<T: Serialize> Serialize for Copies<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.sketched.len()))?;
        for (sketch, (value, place)) in &self.sketched {
            let moves = self.moves.get(*place as usize).map_err(S::Error::custom)?;
            list.serialize_element(&Stored(sketch, value, moves))?;
        }
        list.end()
    }
}

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for Copies<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut copies = Copies::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|stored| copies.hold(stored));
        Ok(copies)
    }
}

/// Who won, by one record.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Decision {
    /// One side won. The players are hashes of their names, or 0 if they have none.
    Win {
        by_black: bool,
        winner: u32,
        loser: u32,
    },
    Draw,
}

/// A value that one record adds to some figures, with who won by that record.
pub type Decided<T> = (Option<Decision>, T);

impl Decision {
    pub fn of(info: &Info) -> Option<Decision> {
        let hash = |side: Color| info.players[side].name.as_deref().map_or(0, player_hash);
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

    /// Whether the two name different winners. A copy may have the players the other way round, or
    /// spell them otherwise.
    pub fn contradicts(self, other: Decision) -> bool {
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

    /// The lines that close a run, if any game has been left out of `figures`.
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
