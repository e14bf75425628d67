//! The one test for copies, on an entry of a few dozen bytes for each game.
//!
//! A false match destroys a game and a missed one costs a file, so in doubt two records are two games.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::canonical::{Canonical, Stone, is_composed};
use super::info_key::{InfoKey, SharedPlay};
use super::stones::Stones;
use crate::go::zobrist;

/// Games are sorted by this many moves, so no shorter copy that is cut off is found.
pub(super) const OPENING_MOVES: usize = 12;
const STONES_BETWEEN_CHECKS: usize = 8;
/// Thousands of games may share an opening, so a record is compared with only so many games, and
/// with only so many copies of each.
const MOST_COMPARED: usize = 32;

/// The number of moves after which no other game on a board of this `area` would have been played
/// the same way.
pub(super) fn distinctive_length(area: usize) -> usize {
    (area / 3).clamp(OPENING_MOVES, 50)
}

type Checks = [u8; 24];

/// The part of a [`Fingerprint`](super::Fingerprint) that has to stay in memory until a game's copies
/// are known. Every later release reads its serialized form.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sketch {
    /// A hash of the play as far as every copy has it.
    pub(super) start: u64,
    /// How many stones follow that start.
    stones: Reverse<u32>,
    /// A hash of all the play.
    end: u32,
    /// A byte of the hash at every few stones after the start.
    checks: Checks,
    /// The play alone tells this game from others: it is long enough, or it is a problem.
    pub(super) is_distinctive: bool,
    #[serde(rename = "occasion")]
    pub(super) info: InfoKey,
}

fn after(hash: u64, (point, color): Stone) -> u64 {
    // The keys are well mixed already. This step is short, since each must wait for the last.
    (hash.rotate_left(5) ^ zobrist::key(point, color)).wrapping_mul(3)
}

impl Sketch {
    /// The sketch of a game. `None` for a game with no moves, unless it gives its players, date,
    /// round and result.
    pub(super) fn of(
        Canonical { size, setup, moves }: &Canonical,
        info: InfoKey,
    ) -> Option<Sketch> {
        let is_long = moves.len() >= distinctive_length(size.area());
        let is_short_problem = !is_long && is_composed(setup);
        let (opening, rest) = moves.split_at(if is_short_problem {
            moves.len()
        } else {
            OPENING_MOVES.min(moves.len())
        });
        let board = u16::from_le_bytes([size.width(), size.height()]);
        let mut start = setup.iter().chain(opening).copied().fold(board.into(), after);
        if moves.is_empty() {
            start ^= info.whole_entry()?;
        }
        let (mut hash, mut checks) = (start, Checks::default());
        for (place, stones) in rest.chunks(STONES_BETWEEN_CHECKS).enumerate() {
            hash = stones.iter().copied().fold(hash, after);
            if let Some(check) = checks.get_mut(place) {
                *check = hash as u8;
            }
        }
        let (stones, is_distinctive) = (Reverse(rest.len() as u32), is_long || is_short_problem);
        Some(Sketch { start, stones, end: hash as u32, checks, is_distinctive, info })
    }

    /// Whether a longer game with the same start and these `moves` plays all of this one's moves.
    pub fn is_start_of(&self, moves: &Stones) -> bool {
        let shared = moves.iter().skip(OPENING_MOVES).take(self.stones.0 as usize);
        shared.fold(self.start, after) as u32 == self.end
    }

    /// The checks that a longer copy has too.
    fn whole_checks(&self) -> &[u8] {
        &self.checks[..(self.stones.0 as usize / STONES_BETWEEN_CHECKS).min(self.checks.len())]
    }

    pub(super) fn shared_play(&self, other: &Sketch) -> SharedPlay {
        let play = |own: &Sketch| (own.start, own.stones, own.end, own.checks);
        if play(self) == play(other) { SharedPlay::All } else { SharedPlay::Part }
    }

    /// Sorts `records` into games, and gives for each game the values that stand beside the sketches
    /// of its copies, the longest copy first. The order of `records` makes no difference.
    ///
    /// A sketch cannot show the last few moves of a record that is cut short. For such a pair,
    /// `is_start_of` gets the shorter's sketch and the longer's value, and answers as
    /// [`Sketch::is_start_of`] does.
    pub fn groups<T: Ord>(
        records: &mut [(Sketch, T)],
        mut is_start_of: impl FnMut(&Sketch, &T) -> bool,
    ) -> impl Iterator<Item = Vec<&T>> {
        records.sort_unstable();
        records.chunk_by(|a, b| a.0.start == b.0.start).flat_map(move |records| {
            let mut opening = Opening { games: Vec::new(), index: Index::default() };
            // Most games are alone with their opening.
            let only = if let [(_, only)] = records { Some(vec![only]) } else { None };
            if only.is_none() {
                records.iter().for_each(|record| opening.add(record, &mut is_start_of));
            }
            opening.games.into_iter().map(|game| game.copies).chain(only)
        })
    }
}

/// The copies of one game that have been met so far.
struct Group<'r, T> {
    longest: &'r (Sketch, T),
    /// The first few copies that differ in their length or their information.
    versions: Vec<&'r Sketch>,
    copies: Vec<&'r T>,
}

impl<T> Group<'_, T> {
    fn has_meeting_of(&self, record: &Sketch) -> bool {
        self.versions.iter().any(|copy| copy.info.is_same_meeting(&record.info))
    }

    fn has_play_of(&self, record: &Sketch) -> bool {
        self.versions.iter().any(|copy| copy.shared_play(record) == SharedPlay::All)
    }

    /// Whether the game information lets a `record` with the same moves be this game.
    fn admits(&self, record: &Sketch) -> bool {
        let is_other =
            |copy: &&Sketch| copy.info.is_other_game(&record.info, copy.shared_play(record));
        self.has_meeting_of(record) || record.is_distinctive && !self.versions.iter().any(is_other)
    }
}

/// Leads to the few games that a record may be a copy of.
#[derive(Default)]
struct Index {
    by_checks: BTreeSet<(Checks, Reverse<usize>)>,
    by_meeting: HashMap<u64, Vec<usize>>,
}

impl Index {
    /// The games that have the players and the date of `record`.
    fn with_meeting(&self, record: &Sketch) -> impl Iterator<Item = usize> {
        let met = record.info.meeting().and_then(|meeting| self.by_meeting.get(&meeting));
        met.into_iter().flatten().rev().take(MOST_COMPARED).copied()
    }

    /// The games whose checks start with those of `record`.
    fn with_play(&self, record: &Sketch) -> impl Iterator<Item = usize> {
        let (shared, mut first) = (record.whole_checks(), Checks::default());
        first[..shared.len()].copy_from_slice(shared);
        // The second range starts at the games that end where the record does.
        [first, record.checks].into_iter().flat_map(move |from| {
            let later = self.by_checks.range((from, Reverse(usize::MAX))..);
            let alike = later.take_while(move |(checks, _)| checks.starts_with(shared));
            alike.take(MOST_COMPARED).map(|(_, game)| game.0)
        })
    }
}

/// The games that have one start. Their records are added from the longest to the shortest.
struct Opening<'r, T> {
    games: Vec<Group<'r, T>>,
    index: Index,
}

impl<'r, T> Opening<'r, T> {
    fn add(&mut self, record: &'r (Sketch, T), is_start_of: &mut impl FnMut(&Sketch, &T) -> bool) {
        let (sketch, value) = record;
        let place = self.game_of(sketch, is_start_of).unwrap_or_else(|| {
            self.index.by_checks.insert((sketch.checks, Reverse(self.games.len())));
            self.games.push(Group { longest: record, versions: Vec::new(), copies: Vec::new() });
            self.games.len() - 1
        });
        let game = &mut self.games[place];
        game.copies.push(value);
        if game.versions.len() < MOST_COMPARED && game.versions.last() != Some(&sketch) {
            game.versions.push(sketch);
            if let Some(meeting) = sketch.info.meeting() {
                self.index.by_meeting.entry(meeting).or_default().push(place);
            }
        }
    }

    /// The place of the game that `record` is a copy of.
    fn game_of(
        &self,
        record: &Sketch,
        is_start_of: &mut impl FnMut(&Sketch, &T) -> bool,
    ) -> Option<usize> {
        let mut places: Vec<usize> = self.index.with_meeting(record).collect();
        if record.is_distinctive {
            places.extend(self.index.with_play(record));
        }
        tiny_sort::stable::sort(&mut places);
        places.dedup();
        places.retain(|&place| self.games[place].admits(record));
        let same_play = places.iter().filter(|&&place| self.games[place].has_play_of(record));
        if let Some(&place) =
            same_play.max_by_key(|&&place| self.games[place].has_meeting_of(record))
        {
            return Some(place);
        }
        let mut goes_on = |place: usize| {
            let (longest, value) = self.games[place].longest;
            longest.stones.0 > record.stones.0
                && longest.checks.starts_with(record.whole_checks())
                && is_start_of(record, value)
        };
        places.retain(|&place| goes_on(place));
        if places.len() > 1 {
            places.retain(|&place| self.games[place].has_meeting_of(record));
        }
        // The start of two different games is a copy of neither.
        let [place] = places[..] else { return None };
        // A short record may be a whole game, the first of two that day. That is likely if it has a
        // result of its own, or if any other game opens with the same line.
        let may_be_whole = !record.is_distinctive
            && (self.games[place].longest.0.info.has_other_result(&record.info)
                || self.index.with_play(record).any(|other| other != place && goes_on(other)));
        (!may_be_whole).then_some(place)
    }
}
