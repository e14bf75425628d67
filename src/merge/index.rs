//! Keys by which to find, among many games, those that may hold a given one.

use xxhash_rust::xxh3::xxh3_64;

use super::lines::{Line, Lines, Position};
use crate::game::Game;
use crate::search::InfoKey;

/// After so many stones, few games are on the same line of play.
const DISTINCTIVE_STONES: u32 = 32;

/// How many milestones before the last one give [`Keys::hints`].
const HINTED_MILESTONES: usize = 8;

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
        let nodes = NodeKeys::of(&lines, xxh3_64(&meeting.to_le_bytes()));
        let main_line = 0..lines.main_line().len();
        // The key for a main line that ends here is inverted, to differ from that of a milestone.
        let end = !nodes.keys[main_line.end - 1];
        let end_with_meeting = end ^ nodes.meeting;

        let mut offered = vec![end_with_meeting, end];
        for node in (0..lines.all.len()).filter(|&node| nodes.is_milestone(node)) {
            offered.extend(nodes.keys_at(node));
        }
        offered.sort_unstable();
        offered.dedup();

        let mut latest_milestones = main_line.rev().filter(|&node| nodes.is_milestone(node));
        let mut sought = vec![end_with_meeting];
        if let Some(last) = latest_milestones.next() {
            sought.extend(nodes.keys_at(last));
        }
        sought.push(end);

        let hints = latest_milestones.take(HINTED_MILESTONES).flat_map(|node| nodes.keys_at(node));
        Keys { offered, sought, hints: hints.collect() }
    }
}

/// A key for each node of one game, which is the same however the game is turned.
struct NodeKeys<'l> {
    lines: &'l Lines,
    keys: Vec<u64>,
    /// A hash of the game's players and date.
    meeting: u64,
}

impl NodeKeys<'_> {
    /// Each node gets the least of its keys in the eight symmetries.
    fn of(lines: &Lines, meeting: u64) -> NodeKeys<'_> {
        let mut keys = lines.keys_in(0);
        for turned in (1..8).map(|number| lines.keys_in(number)) {
            keys.iter_mut().zip(turned).for_each(|(key, other)| *key = other.min(*key));
        }
        NodeKeys { lines, keys, meeting }
    }

    /// Whether `node` is one of the few that a game is listed under: it sets up a position, or
    /// plays the 8th, 16th, 32nd and so on of the stones after that.
    fn is_milestone(&self, node: usize) -> bool {
        let line = &self.lines.all[node];
        let is_power_of_two = line.stones >= 8 && line.stones.is_power_of_two();
        line.changes_board() && (line.stones == 0 || is_power_of_two)
    }

    /// The keys of a milestone. Many games share an opening, so an early key has the players and
    /// the date mixed in. A later key, or that of a composed position, can stand alone.
    fn keys_at(&self, node: usize) -> impl Iterator<Item = u64> {
        let Line { stones, position, .. } = self.lines.all[node];
        let is_early = stones <= DISTINCTIVE_STONES;
        let is_distinctive = position == Position::Composed || stones >= DISTINCTIVE_STONES / 2;
        let with_meeting = is_early.then_some(self.keys[node] ^ self.meeting);
        let alone = is_distinctive.then_some(self.keys[node]);
        with_meeting.into_iter().chain(alone)
    }
}
