//! Who played a game, when, and with what result: enough to tell two games that are played alike.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::player::player_hash;
use crate::go::Color;
use crate::record::{Date, GameResult, Info, Record, Victory};
use crate::sgf::PropId;

/// A hash of a text, the same in every release.
type TextHash = NonZeroU32;

fn hash(text: &str) -> TextHash {
    NonZeroU32::new(xxh3_64(text.as_bytes()) as u32).unwrap_or(NonZeroU32::MIN)
}

/// A hash of the words of a round. Copyists differ over its punctuation and its capitals.
fn round_hash(round: &str) -> TextHash {
    let mut words = String::with_capacity(round.len() + 1);
    for word in
        round.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
    {
        words.extend([word, " "]);
    }
    words.make_ascii_lowercase();
    hash(&words)
}

/// The game information that copies are compared on. A part that a record leaves out is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct InfoKey {
    /// Black's name and White's.
    players: [Option<TextHash>; 2],
    first_day: Option<Date>,
    last_day: Option<Date>,
    round: Option<TextHash>,
    /// The result with its margin. A bare `B+` fits any margin, so it has none.
    result: Option<TextHash>,
    winner: Option<Winner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
enum Winner {
    Black,
    White,
    Draw,
}

/// How much of the play two records have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SharedPlay {
    /// The two are the same to the last move.
    All,
    /// One is cut short, or a few moves differ.
    Part,
}

/// Whether both values are given, and differ.
fn differ<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> bool {
    ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs)
}

impl InfoKey {
    /// The key of `record`. `info` is the record's, perhaps with other names for its players.
    pub fn of(record: &Record, info: &Info) -> InfoKey {
        let name = |color: Color| NonZeroU32::new(player_hash(info.players[color].name.as_ref()?));
        InfoKey {
            players: Color::BOTH.map(name),
            first_day: info.date,
            last_day: info.last_date,
            round: record.tree.header().text(PropId::RO).map(|round| round_hash(&round)),
            result: match info.result {
                None | Some(GameResult::Unknown | GameResult::Win(_, Victory::Unspecified)) => None,
                Some(result) => Some(hash(&result.to_string())),
            },
            winner: match info.result {
                Some(GameResult::Win(Color::Black, _)) => Some(Winner::Black),
                Some(GameResult::Win(Color::White, _)) => Some(Winner::White),
                Some(GameResult::Draw) => Some(Winner::Draw),
                _ => None,
            },
        }
    }

    /// A hash of the players and the date, if all are given. A copy may have the players the wrong
    /// way round, so their order makes no difference.
    pub fn meeting(&self) -> Option<u64> {
        let ([Some(black), Some(white)], Some(day)) = (self.players, self.first_day) else {
            return None;
        };
        let part = |part: Option<u8>| u64::from(part.unwrap_or(0));
        let day = u64::from(day.year()) << 16 | part(day.month()) << 8 | part(day.day());
        Some(u64::from(black.get().wrapping_add(white.get())) << 32 | day)
    }

    /// A hash of the players, the date, the round and the result, if all are given. A game with no
    /// moves has nothing else to be known by.
    pub fn whole_entry(&self) -> Option<u64> {
        let [black, round] = [self.players[0]?, self.round?].map(|hash| u64::from(hash.get()));
        let result = self.result.map(|hash| u64::from(hash.get()));
        let outcome = result.or(self.winner.map(|winner| winner as u64))?;
        Some(xxh3_64([self.meeting()?, black, round, outcome].map(u64::to_le_bytes).as_flattened()))
    }

    /// Whether both records give the same players and date, and do not name different rounds. If
    /// their colours are the other way round, they must not name different winners either, or the
    /// second is a return match.
    pub fn is_same_meeting(&self, other: &InfoKey) -> bool {
        self.meeting().is_some()
            && self.meeting() == other.meeting()
            && !differ(self.round, other.round)
            && !(self.is_crossed(other) && self.has_other_winner(other))
    }

    /// Whether the two are different games, although they share this much of their `play`.
    pub fn is_other_game(&self, other: &InfoKey, play: SharedPlay) -> bool {
        if !self.has_other_day(other) {
            return false;
        }
        match play {
            SharedPlay::All => self.has_other_player(other) && differ(self.result, other.result),
            SharedPlay::Part => self.has_other_player(other) || self.has_other_winner(other),
        }
    }

    pub fn shares_a_day(&self, other: &InfoKey) -> bool {
        self.first_day.is_some() && other.first_day.is_some() && !self.has_other_day(other)
    }

    pub fn has_other_day(&self, other: &InfoKey) -> bool {
        let ends_before = |early: &InfoKey, late: &InfoKey| {
            let is_in = |inner: Date, outer: Date| inner.is_within(Some(outer), Some(outer));
            let days = early.last_day.zip(late.first_day);
            days.is_some_and(|(end, start)| end < start && !is_in(start, end))
        };
        ends_before(self, other) || ends_before(other, self)
    }

    /// Whether one of the two has the players the wrong way round.
    fn is_crossed(&self, other: &InfoKey) -> bool {
        super::are_crossed(&self.players, &other.players)
    }

    pub fn has_other_player(&self, other: &InfoKey) -> bool {
        let mut theirs = other.players;
        if self.is_crossed(other) {
            theirs.reverse();
        }
        differ(self.players[0], theirs[0]) || differ(self.players[1], theirs[1])
    }

    pub fn has_other_result(&self, other: &InfoKey) -> bool {
        self.has_other_winner(other) || !self.is_crossed(other) && differ(self.result, other.result)
    }

    fn has_other_winner(&self, other: &InfoKey) -> bool {
        let theirs = match (other.winner, self.is_crossed(other)) {
            (Some(Winner::Black), true) => Some(Winner::White),
            (Some(Winner::White), true) => Some(Winner::Black),
            (winner, _) => winner,
        };
        differ(self.winner, theirs)
    }
}

/// An [`InfoKey`] as a shard's state holds it: Black, the first day, the result, and then the rest.
/// Version 2 of the state ends after the result, and has one hash for both players.
#[derive(Serialize, Deserialize)]
struct Stored(u32, Option<Date>, u32, #[serde(default)] Option<StoredRest>);

/// White, the last day, the round and the winner.
type StoredRest = (Option<TextHash>, Option<Date>, Option<TextHash>, Option<Winner>);

impl From<InfoKey> for Stored {
    fn from(key: InfoKey) -> Stored {
        let number = |hash: Option<TextHash>| hash.map_or(0, NonZeroU32::get);
        let rest = (key.players[1], key.last_day, key.round, key.winner);
        Stored(number(key.players[0]), key.first_day, number(key.result), Some(rest))
    }
}

impl From<Stored> for InfoKey {
    fn from(Stored(black, first_day, result, rest): Stored) -> InfoKey {
        let [black, result] = [black, result].map(NonZeroU32::new);
        let (white, last_day, round, winner) = rest.unwrap_or((black, first_day, None, None));
        InfoKey { players: [black, white], first_day, last_day, round, result, winner }
    }
}
