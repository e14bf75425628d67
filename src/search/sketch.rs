//! A game in a few dozen bytes, so that each can be counted once in a run of any size.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::canonical::{Canonical, Stone};
use super::duplicates::{BUCKET_MOVES, distinctive_length, is_composed};
use super::occasion::{self, Occasion};
use crate::go::zobrist;
use crate::record::{Info, Record};

const STONES_BETWEEN_CHECKS: usize = 8;

/// A much smaller [`Fingerprint`](super::Fingerprint). It finds the same copies, except that it
/// cannot check the last few moves of one that is cut short, nor any after the 200th.
///
/// Its serialized form is the same in every release.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sketch {
    /// A hash of the play as far as every copy has it.
    start: u64,
    stones: Reverse<u32>,
    /// A hash of all the play.
    end: u32,
    /// A byte of the hash at every few stones after the start.
    checks: [u8; 24],
    /// Its moves alone tell it from other games.
    is_distinctive: bool,
    occasion: Occasion,
}

fn after(hash: u64, &(point, color): &Stone) -> u64 {
    // The keys are well mixed already. This step is short, since each must wait for the last.
    (hash.rotate_left(5) ^ zobrist::key(point, color)).wrapping_mul(3)
}

impl Sketch {
    /// `info` is the record's, perhaps with other names for its players. `None` if the game is so
    /// short, and says so little of itself, that no other record can be known for a copy of it.
    pub fn of(record: &Record, info: &Info) -> Option<Sketch> {
        let (Canonical { size, setup, moves }, occasion) = (record.canonical(), Occasion::of(info));
        let is_distinctive = moves.len() >= distinctive_length(size.area());
        let is_problem = is_composed(&setup) && !is_distinctive;
        if moves.is_empty() || !(is_distinctive || is_problem || occasion.names_players_and_date())
        {
            return None;
        }
        let (opening, rest) =
            moves.split_at(if is_problem { moves.len() } else { BUCKET_MOVES.min(moves.len()) });
        let board = u16::from_le_bytes([size.width(), size.height()]);
        let start = setup.iter().chain(opening).fold(board.into(), after);
        let (mut hash, mut checks) = (start, [0; _]);
        for (place, stones) in rest.chunks(STONES_BETWEEN_CHECKS).enumerate() {
            hash = stones.iter().fold(hash, after);
            if let Some(check) = checks.get_mut(place) {
                *check = hash as u8;
            }
        }
        let (stones, is_distinctive) = (Reverse(rest.len() as u32), is_distinctive || is_problem);
        Some(Sketch { start, stones, end: hash as u32, checks, is_distinctive, occasion })
    }

    fn is_start_of(&self, longer: &Sketch) -> bool {
        let checked = (self.stones.0 as usize / STONES_BETWEEN_CHECKS).min(self.checks.len());
        self.checks[..checked] == longer.checks[..checked]
            && (self.stones != longer.stones || self.end == longer.end)
            && (self.is_distinctive || self.occasion.is_same(longer.occasion))
    }

    /// For each game among `records`, what stands beside the sketches of its copies, the longest copy
    /// first. The order of `records` makes no difference.
    pub fn groups<T: Ord>(records: &mut [(Sketch, T)]) -> impl Iterator<Item = Vec<&T>> {
        records.sort_unstable();
        let groups = records.chunk_by(|a, b| a.0.start == b.0.start).flat_map(of_one_opening);
        groups.map(|copies| copies.into_iter().map(|(_, beside)| beside).collect())
    }
}

/// `records` are sorted, the longest first.
fn of_one_opening<T>(records: &[(Sketch, T)]) -> Vec<Vec<&(Sketch, T)>> {
    let mut games: Vec<Vec<&(Sketch, T)>> = Vec::new();
    // In this order, the games that go on from a record stand together.
    let mut by_checks = std::collections::BTreeSet::new();
    for record @ (sketch, _) in records {
        /// Thousands of games may share an opening, so only so many are compared.
        const COMPARED: usize = 64;
        let mut first = sketch.checks;
        first
            .iter_mut()
            .skip(sketch.stones.0 as usize / STONES_BETWEEN_CHECKS)
            .for_each(|check| *check = 0);
        let alike = by_checks.range((first, 0)..).take(COMPARED).map(|&(_, game)| game);
        let mut longer = alike
            .chain(games.len().checked_sub(1))
            .filter(|&game: &usize| sketch.is_start_of(&games[game][0].0));
        match longer.next() {
            Some(game) => games[game].push(record),
            None => {
                by_checks.insert((sketch.checks, games.len()));
                games.push(vec![record]);
            }
        }
    }
    games
        .into_iter()
        .flat_map(|copies| occasion::parted(copies, |(sketch, _)| sketch.occasion))
        .collect()
}
