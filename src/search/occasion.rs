//! Who played a game, when, and with what result: enough to tell two games that are played alike.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::record::{Date, GameResult, Info, Victory};

/// The players and the result are hashes, the same in every release, or 0 if they are not given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Occasion(u32, Option<Date>, u16);

impl Occasion {
    pub fn of(info: &Info) -> Occasion {
        let hash = |name: &Option<String>| Some(xxh3_64(name.as_ref()?.as_bytes()) as u32);
        // A copy may have the players the wrong way round.
        let players = hash(&info.players.black.name).zip(hash(&info.players.white.name));
        let result = match info.result {
            None | Some(GameResult::Unknown | GameResult::Win(_, Victory::Unspecified)) => 0,
            Some(result) => (xxh3_64(result.to_string().as_bytes()) as u16).max(1),
        };
        Occasion(players.map_or(0, |(a, b)| a.wrapping_add(b).max(1)), info.date, result)
    }

    /// The same for records that give the same players and date, or leave out the same.
    pub fn key(self) -> u64 {
        let part = |part: Option<u8>| u64::from(part.unwrap_or(0));
        let day =
            |date: Date| u64::from(date.year()) << 16 | part(date.month()) << 8 | part(date.day());
        u64::from(self.0) << 32 | self.1.map_or(0, day)
    }

    pub fn names_players_and_date(self) -> bool {
        self.0 != 0 && self.1.is_some()
    }

    /// Both give the players and the date, and give the same.
    pub fn is_same(self, other: Occasion) -> bool {
        self.names_players_and_date() && self.key() == other.key()
    }

    /// Both give the players, the date and the result, and they agree on none of the three.
    pub fn is_other(self, other: Occasion) -> bool {
        let differ = |ours: u32, theirs: u32| ours != 0 && theirs != 0 && ours != theirs;
        let is_in = |inner: Date, outer: Date| inner.is_within(Some(outer), Some(outer));
        differ(self.0, other.0)
            && differ(self.2.into(), other.2.into())
            && self.1.zip(other.1).is_some_and(|(a, b)| !is_in(a, b) && !is_in(b, a))
    }
}

/// Parts a `group` of records with the same moves, so that no part has two of other occasions.
pub(super) fn parted<T>(group: Vec<T>, occasion: impl Fn(&T) -> Occasion) -> Vec<Vec<T>> {
    /// Programs may play one game thousands of times, so only so many are compared.
    const COMPARED: usize = 32;
    let mut parts: Vec<(Vec<Occasion>, Vec<T>)> = Vec::new();
    for record in group {
        let own = occasion(&record);
        let mut recent = (0..parts.len()).rev().take(COMPARED);
        let fits = |&part: &usize| !parts[part].0.iter().any(|known| known.is_other(own));
        let part = recent.find(fits).unwrap_or_else(|| {
            parts.push(Default::default());
            parts.len() - 1
        });
        let (known, records) = &mut parts[part];
        if known.len() < COMPARED && !known.contains(&own) {
            known.push(own);
        }
        records.push(record);
    }
    parts.into_iter().map(|(_, records)| records).collect()
}
