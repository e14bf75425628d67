//! Running counts for the report. Tallies of any split of the input merge into the same whole.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sgfkit::go::{ByColor, Color};
use sgfkit::record::{Date, GameResult, Info};
use sgfkit::search::{Canonical, Spellings};

use super::groups::{Counts, Group, Groups, Pairing};
use super::key::{JOSEKI, Key, PLAYER};
use crate::cli::columns::{Ending, OPENING_MOVES, Subject, Value};
use crate::cli::commands::copies::LeftOut;
use crate::cli::input::item::Item;
use crate::cli::output::report::pairs;
use crate::cli::run::batch::Totals;

/// The keys that the report breaks its games down by.
static KEYS: LazyLock<[Key; 6]> =
    LazyLock::new(|| ["year", "size", "rules", "komi", "handicap", "player"].map(Key::named));
/// The further keys of a report about one player.
static PLAYERS_KEYS: LazyLock<[Key; 8]> = LazyLock::new(|| {
    [
        "color",
        "opponent",
        "opening",
        "joseki",
        "outcome,ending",
        "date,rank",
        "handicap,color",
        "joseki,role",
    ]
    .map(Key::named)
});

/// The groups that a run counts its games in.
#[derive(Clone, Copy)]
pub struct Breakdown {
    /// Only this key, in place of those of the report.
    pub by: Option<Key>,
    pub has_openings: bool,
}

impl Breakdown {
    pub fn has_players(self) -> bool {
        self.by.is_none_or(|key| key.is_only(*PLAYER))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// The wins and losses are this player's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// The copies that the figures about people do not count.
    #[serde(skip)]
    pub left_out: LeftOut,
    pub invalid: u64,
    /// The first date and the last.
    pub dates: Option<(Date, Date)>,
    /// Games for each ending and winner's letter.
    #[serde(with = "pairs")]
    pub results: BTreeMap<(Ending, Option<char>), u64>,
    /// Games for each length.
    #[serde(with = "pairs")]
    pub lengths: BTreeMap<u32, u64>,
    pub captures: ByColor<u64>,
    /// The first moves of even games, as SGF in the standard orientation.
    pub openings: BTreeMap<String, Counts>,
    #[serde(serialize_with = "store_groups", deserialize_with = "restore_groups")]
    groups: BTreeMap<Key, Groups>,
}

impl Tally {
    /// Counts one game. The players are left to [`add_player`](Tally::add_player), unless the tally
    /// is for one of them.
    pub fn add(&mut self, scope: Breakdown, item: &Item, info: &Info) {
        let (game, validation) = (item.game, item.validation);
        self.invalid += u64::from(!validation.is_valid());
        self.widen_dates(info.date.map(|date| (date, date)));
        let winner = info.result.and_then(GameResult::winner).map(Color::letter);
        *self.results.entry((Ending::of(info.result), winner)).or_default() += 1;
        if let Some((moves, captures)) = validation.moves.zip(validation.captures) {
            *self.lengths.entry(moves).or_default() += 1;
            Color::BOTH
                .into_iter()
                .for_each(|color| self.captures[color] += u64::from(captures[color]));
        }
        let subject = &item.subject(info);
        let more_keys = match (scope.by, subject.side) {
            (None, Some(_)) => &PLAYERS_KEYS[..],
            (None, None) if scope.has_openings => &[Key(*JOSEKI, None)],
            _ => &[],
        };
        let keys = if scope.by.is_some() { scope.by.as_slice() } else { &*KEYS };
        for &key in keys
            .iter()
            .chain(more_keys)
            .filter(|key| !key.is_only(*PLAYER) || subject.side.is_some())
        {
            self.add_to_groups(key, subject);
        }
        if scope.has_openings
            && let Some(opening) = game.record().and_then(|record| opening(record.canonical()))
        {
            self.openings
                .entry(opening)
                .or_default()
                .merge(Counts::of(subject.side.unwrap_or(Color::Black), subject));
        }
    }

    pub fn add_to_groups(&mut self, key: Key, subject: &Subject) {
        self.groups.entry(key).or_default().add(key, subject);
    }

    /// Counts a game for one of its players. `side` is 0 for Black and 1 for White.
    pub fn add_player(&mut self, pairing: &Pairing, side: usize) {
        let label =
            [pairing.names[side].as_deref().map(Value::text).unwrap_or_default(), Value::Absent];
        let (wins, losses) = (pairing.has_won[side].into(), pairing.has_won[1 - side].into());
        let counts =
            Counts { games: 1, wins, losses, moves: pairing.moves.into(), ..Counts::default() };
        self.groups.entry(Key(*PLAYER, None)).or_default().count(label, counts);
    }

    pub fn merge(&mut self, other: Tally) {
        self.invalid += other.invalid;
        self.widen_dates(other.dates);
        merge_maps(&mut self.results, other.results, |games, more| *games += more);
        merge_maps(&mut self.lengths, other.lengths, |games, more| *games += more);
        merge_maps(&mut self.openings, other.openings, Counts::merge);
        merge_maps(&mut self.groups, other.groups, Groups::merge);
        Color::BOTH.into_iter().for_each(|color| self.captures[color] += other.captures[color]);
    }

    /// Makes one group of each player's spellings, under the commonest. Call it once all is counted.
    pub fn join_spellings(&mut self) {
        let mut spellings = Spellings::default();
        self.groups.iter().for_each(|(&key, groups)| groups.count_spellings(key, &mut spellings));
        self.groups.iter_mut().for_each(|(&key, groups)| groups.respell(key, &spellings));
    }

    fn widen_dates(&mut self, dates: Option<(Date, Date)>) {
        self.dates =
            self.dates.into_iter().chain(dates).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    }

    /// All the groups of `key`, or the `top` with the most games.
    pub fn groups(&self, key: Key, top: Option<usize>) -> Vec<Group> {
        self.groups
            .get(&key)
            .map(|groups| groups.list(key, top, self.player.is_some()))
            .unwrap_or_default()
    }

    /// The number of games to report. In a report on one player, each game counts once. In any
    /// other, a game counts as often as it is recorded.
    pub fn games(&self, totals: &Totals) -> u64 {
        let LeftOut { duplicates, contested } = self.left_out;
        totals.games.saturating_sub(if self.player.is_some() { duplicates + contested } else { 0 })
    }

    pub fn distinct(&self, key: Key) -> usize {
        self.groups.get(&key).map_or(0, Groups::distinct)
    }
}

fn opening(form: Canonical) -> Option<String> {
    let (size, first_moves) = (form.size, form.opening(OPENING_MOVES)?);
    let nodes: String =
        first_moves.iter().map(|(point, color)| format!(";{}[{point}]", color.letter())).collect();
    Some(format!("(;SZ[{}:{}]{nodes})", size.width(), size.height()))
}

fn merge_maps<K: Ord, V: Default>(
    into: &mut BTreeMap<K, V>,
    other: BTreeMap<K, V>,
    merge: fn(&mut V, V),
) {
    other.into_iter().for_each(|(key, value)| merge(into.entry(key).or_default(), value));
}

fn store_groups<S: Serializer>(
    groups: &BTreeMap<Key, Groups>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(groups.iter().map(|(key, groups)| (key, groups.stored(*key))))
}

fn restore_groups<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<Key, Groups>, D::Error> {
    let stored = BTreeMap::<Key, _>::deserialize(deserializer)?;
    Ok(stored.into_iter().map(|(key, groups)| (key, Groups::restored(key, groups))).collect())
}
