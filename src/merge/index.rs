//! Keys by which to find, among many games, those that may hold a given one.

use xxhash_rust::xxh3::xxh3_64;

use super::lines::{self, Line};
use crate::game::Game;
use crate::search::InfoKey;

/// After so many stones, few games are on the same line of play.
const DISTINCTIVE_STONES: u32 = 32;

/// The keys of one game. They may change in any release.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// Those to list it under.
    pub offered: Vec<u64>,
    /// A game that holds its main line, and names the same players and date, offers one of these.
    /// The likeliest come first.
    pub sought: Vec<u64>,
    /// A copy that holds only the start of its main line may offer one of these.
    pub hints: Vec<u64>,
}

impl Keys {
    /// A key that two games share if their documents give the very same `sgf`.
    pub fn of_text(sgf: &str) -> u64 {
        xxh3_64(sgf.as_bytes())
    }

    /// There are none if the game cannot be replayed.
    pub fn of(game: &Game) -> Keys {
        let Some((record, document)) = game.record().zip(game.document()) else {
            return Keys::default();
        };
        let lines = lines::of(&document, record.size, &record.handicap.implied.points);
        let occasion =
            xxh3_64(&InfoKey::of(record, game.info()).meeting().unwrap_or(0).to_le_bytes());
        let key = |line: &Line| line.keys.into_iter().min().unwrap_or_default();
        let is_milestone = |line: &&Line| {
            line.is_new() && (line.stones == 0 || line.stones >= 8 && line.stones.is_power_of_two())
        };
        let keys_at = |line: &Line| {
            let is_distinctive = line.is_composed || line.stones >= DISTINCTIVE_STONES / 2;
            let with_occasion = (line.stones <= DISTINCTIVE_STONES).then(|| key(line) ^ occasion);
            with_occasion.into_iter().chain(is_distinctive.then(|| key(line)))
        };
        let main_line = &lines[..lines.partition_point(|line| line.is_main)];
        let end = !key(&main_line[main_line.len() - 1]);
        let mut offered = vec![end ^ occasion, end];
        offered.extend(lines.iter().filter(is_milestone).flat_map(keys_at));
        offered.sort_unstable();
        offered.dedup();
        let mut milestones = main_line.iter().rev().filter(is_milestone);
        let last = milestones.next().into_iter().flat_map(keys_at);
        let sought = [end ^ occasion].into_iter().chain(last).chain([end]).collect();
        Keys { offered, sought, hints: milestones.take(8).flat_map(keys_at).collect() }
    }
}
