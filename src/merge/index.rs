//! Keys by which to find, among many games, those that may hold a given one.

use xxhash_rust::xxh3::xxh3_64;

use super::lines::{Line, Lines, Position};
use crate::game::Game;
use crate::search::InfoKey;

/// After so many stones, few games are on the same line of play.
const DISTINCTIVE_STONES: u32 = 32;

/// The keys of one game. They may change in any release.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// The keys to list this game under in an index.
    pub offered: Vec<u64>,
    /// The keys to look up. A game that holds this game's main line, and names the same players and
    /// date, offers one of them. The likeliest come first.
    pub sought: Vec<u64>,
    /// More keys to look up. A copy that holds only the start of this game's main line may offer
    /// one of them.
    pub hints: Vec<u64>,
}

impl Keys {
    /// A key that two games share if their documents give the very same `sgf`.
    pub fn of_text(sgf: &str) -> u64 {
        xxh3_64(sgf.as_bytes())
    }

    /// A key for each fact of a game that is too short to be found by its moves, and none for any
    /// other game. An archive may have thousands of records with no moves at all.
    pub fn of_facts(game: &Game) -> Vec<u64> {
        const FEW_MOVES: usize = DISTINCTIVE_STONES as usize / 2;
        if game.record().is_none_or(|record| record.moves().nth(FEW_MOVES).is_some()) {
            return Vec::new();
        }
        let comment = game.get("C").map(|text| ("C".to_owned(), text.into_owned()));
        let facts = game.facts().into_iter().flatten().chain(comment);
        facts.map(|(name, text)| xxh3_64(format!("{name}[{text}").as_bytes())).collect()
    }

    /// The keys of `game`. There are none if it cannot be replayed.
    pub fn of(game: &Game) -> Keys {
        let Some((record, document)) = game.record().zip(game.document()) else {
            return Keys::default();
        };
        let lines = Lines::of(&document, record.size, &record.terms.handicap.implied.points);
        let meeting = InfoKey::of(record, game.info()).meeting().unwrap_or(0);
        let meeting = xxh3_64(&meeting.to_le_bytes());
        // The least of a node's eight keys is the same however the game is turned.
        let mut keys = lines.keys_in(0);
        for turned in (1..8).map(|number| lines.keys_in(number)) {
            keys.iter_mut().zip(turned).for_each(|(key, other)| *key = other.min(*key));
        }
        let is_milestone = |&node: &usize| {
            let line @ Line { stones, .. } = lines.all[node];
            line.changes_board() && (stones == 0 || stones >= 8 && stones.is_power_of_two())
        };
        let keys_at = |node: usize| {
            let Line { stones, position, .. } = lines.all[node];
            let is_distinctive = position == Position::Composed || stones >= DISTINCTIVE_STONES / 2;
            let with_meeting = (stones <= DISTINCTIVE_STONES).then(|| keys[node] ^ meeting);
            with_meeting.into_iter().chain(is_distinctive.then(|| keys[node]))
        };
        let main_line = 0..lines.main_line().len();
        let end = !keys[main_line.end - 1];
        let mut offered = vec![end ^ meeting, end];
        offered.extend((0..keys.len()).filter(is_milestone).flat_map(keys_at));
        offered.sort_unstable();
        offered.dedup();
        let mut milestones = main_line.rev().filter(is_milestone);
        let last = milestones.next().into_iter().flat_map(keys_at);
        let sought = [end ^ meeting].into_iter().chain(last).chain([end]).collect();
        Keys { offered, sought, hints: milestones.take(8).flat_map(keys_at).collect() }
    }
}
