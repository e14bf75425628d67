//! Games and wins for each value of a key: `summarize --by`, and the parts of the report.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize, Serializer};
use sgfkit::diagnostic::Severity;
use sgfkit::go::Color;
use sgfkit::record::{GameResult, Info};
use sgfkit::search::Spellings;
use smol_str::SmolStr;

use super::key::{FOLDER, JOSEKI, Key, ROLE};
use crate::cli::columns::{Field, Order, SortKey, Subject, Value};
use crate::cli::input::item::Item;
use crate::cli::output::report::Format;
use crate::cli::suggestion::unknown;

/// The games and wins of one group. They are whole numbers only, so that the order of adding cannot
/// change a result.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    pub games: u64,
    /// The wins of Black, or of the player or the side that the group is about.
    pub wins: u64,
    pub losses: u64,
    pub moves: u64,
    /// The errors and the warnings, which are counted only for folders.
    #[serde(default, skip_serializing_if = "is_none")]
    pub findings: [u64; 2],
}

fn is_none(findings: &[u64; 2]) -> bool {
    *findings == [0; 2]
}

impl Counts {
    /// One game, as `side` saw it.
    pub fn of(side: Color, subject: &Subject) -> Counts {
        let winner = subject.info.result.and_then(GameResult::winner);
        Counts {
            games: subject.game.is_readable().into(),
            wins: u64::from(winner == Some(side)),
            losses: u64::from(winner == Some(side.opponent())),
            moves: subject.validation.and_then(|checked| checked.moves).unwrap_or(0).into(),
            findings: [0; 2],
        }
    }

    pub fn merge(&mut self, other: Counts) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.moves += other.moves;
        self.findings = [0, 1].map(|kind| self.findings[kind] + other.findings[kind]);
    }

    pub fn win_rate(&self) -> Value {
        Value::rate(self.wins, self.wins + self.losses)
    }
}

/// Who met whom, and how it ended.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pairing {
    /// Black's and White's. Every game's pairing waits in memory, so a short name is held inline.
    pub names: [Option<SmolStr>; 2],
    /// Whether Black won and whether White did.
    pub has_won: [bool; 2],
    pub moves: u32,
}

impl Pairing {
    pub fn of(item: &Item, info: &Info) -> Pairing {
        Pairing {
            names: Color::BOTH.map(|side| info.players[side].name.as_deref().map(SmolStr::new)),
            has_won: Color::BOTH.map(|side| info.result.and_then(GameResult::winner) == Some(side)),
            moves: item.validation.moves.unwrap_or(0),
        }
    }
}

/// The value of each of a key's fields that a group's games share.
pub type Label = [Value; 2];

pub struct Group {
    key: Key,
    pub label: Label,
    pub counts: Counts,
    /// The wins are those of one player or side, and not simply Black's.
    is_one_sided: bool,
}

impl Group {
    /// The group's name, as people see it.
    pub fn name(&self) -> String {
        self.label[0].given().map_or("not given".to_owned(), Value::to_string)
    }

    fn names(key: &Key, is_one_sided: bool) -> Vec<&str> {
        let mut names: Vec<&str> = [&key.0].into_iter().chain(&key.1).map(Field::name).collect();
        names.push("games");
        names.extend(if is_one_sided {
            ["wins", "losses", "win_rate"]
        } else {
            ["black_wins", "white_wins", "black_win_rate"]
        });
        names.push("mean_moves");
        if key.has(*FOLDER) {
            names.extend(["errors", "warnings"]);
        }
        names
    }

    pub fn key(&self) -> Key {
        self.key
    }

    fn values(&self) -> Vec<Value> {
        let Counts { games, wins, losses, moves, findings } = self.counts;
        let mut values = self.label[..self.key.fields().count()].to_vec();
        values.extend([games, wins, losses].map(Value::Count));
        values.extend([self.counts.win_rate(), Value::mean(moves, games)]);
        if self.key.has(*FOLDER) {
            values.extend(findings.map(Value::Count));
        }
        values
    }
}

/// Orders `groups` by one of the columns of their table.
pub fn sort(groups: &mut [Group], column: &str, is_reversed: bool) -> Result<()> {
    let Some(first) = groups.first() else { return Ok(()) };
    let names = Group::names(&first.key, first.is_one_sided);
    // The text table writes `win rate` for `win_rate`, and JSON also calls the first column `value`.
    let column =
        if column == "value" { names[0].to_owned() } else { column.trim().replace(' ', "_") };
    let Some(place) = names.iter().position(|&name| name == column) else {
        bail!("{}", unknown("column", &column, names))
    };
    let field = first.key.fields().nth(place);
    groups.sort_by_cached_key(|group| {
        let value = group.values().swap_remove(place);
        match field {
            Some(field) => Order { field, is_reversed }.key_of(value),
            None => SortKey::new(value, is_reversed),
        }
    });
    Ok(())
}

/// A group serializes as a row of its table, with the first key's value also as `value`.
impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = Group::names(&self.key, self.is_one_sided).into_iter().zip(self.values());
        serializer.collect_map([("value", self.label[0].clone())].into_iter().chain(row))
    }
}

/// The table of `groups`, which are of this `key`. With a `player`, the headings for people say
/// that the wins are that player's.
pub fn table<'g>(
    key: Key,
    groups: impl IntoIterator<Item = &'g Group>,
    format: Format,
    player: Option<&str>,
) -> String {
    let groups: Vec<&Group> = groups.into_iter().collect();
    let is_one_sided = groups.first().map_or(key.is_about_players(), |group| group.is_one_sided);
    let heading = |name: &str| match (player, name) {
        (Some(player), "wins") if format == Format::Text => format!("{player} won"),
        (Some(player), "losses") if format == Format::Text => format!("{player} lost"),
        _ => name.to_owned(),
    };
    let headings: Vec<String> = Group::names(&key, is_one_sided).into_iter().map(heading).collect();
    let mut rows: Vec<Vec<Value>> = groups.into_iter().map(Group::values).collect();
    if format == Format::Text {
        for label in rows.iter_mut().flat_map(|row| &mut row[..key.fields().count()]) {
            *label = label.given().map_or("not given".into(), Value::text);
        }
    }
    format.table(&headings, &rows)
}

/// A label as a shard's state holds it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredLabel {
    One(Option<String>),
    Two([Option<String>; 2]),
}

#[derive(Clone, Default)]
pub struct Groups(HashMap<Label, Counts, foldhash::fast::RandomState>);

impl Groups {
    pub fn add(&mut self, key: Key, subject: &Subject) {
        if !key.has(*JOSEKI) {
            return self.add_with(key, subject, Color::Black, &Value::Absent);
        }
        let josekis = subject.game.record().map(|record| record.josekis()).unwrap_or_default();
        for (place, joseki) in josekis.iter().enumerate() {
            // Seen from one player's side, a game that has it in two corners is still one game.
            let is_same = |earlier: &sgfkit::search::Joseki| {
                earlier == joseki
                    || subject.side.is_some()
                        && !key.has(*ROLE)
                        && earlier.to_string() == joseki.to_string()
            };
            if !josekis[..place].iter().any(is_same) {
                self.add_with(key, subject, joseki.first, &Value::text(joseki));
            }
        }
    }

    /// Counts a game in its groups. The wins are those of the `usual` side, unless the groups are
    /// about players.
    fn add_with(&mut self, key: Key, subject: &Subject, usual: Color, joseki: &Value) {
        let sides = match &subject.side {
            Some(side) => std::slice::from_ref(side),
            None if key.is_about_players() => &Color::BOTH,
            None => &[usual],
        };
        for &side in sides {
            let value = |field: Field| match field {
                _ if field == *JOSEKI => joseki.clone(),
                _ if field == *ROLE && key.has(*JOSEKI) => {
                    if side == usual { "began" } else { "answered" }.into()
                }
                _ => field.value(&Subject { side: Some(side), ..*subject }),
            };
            let mut counts = Counts::of(side, subject);
            if key.has(*FOLDER) {
                counts.findings = [Severity::Error, Severity::Warning]
                    .map(|severity| subject.findings(severity) as u64);
            }
            self.count([value(key.0), key.1.map(value).unwrap_or_default()], counts);
        }
    }

    pub fn count(&mut self, label: Label, counts: Counts) {
        self.0.entry(label).or_default().merge(counts);
    }

    pub fn count_spellings(&self, key: Key, spellings: &mut Spellings) {
        for (label, counts) in &self.0 {
            for (field, value) in key.fields().zip(label) {
                if let (true, Value::Text(name)) = (field.is_player(), value) {
                    spellings.count(name, counts.games);
                }
            }
        }
    }

    /// Puts each player under the commonest of the `spellings`.
    pub fn respell(&mut self, key: Key, spellings: &Spellings) {
        for (mut label, counts) in std::mem::take(&mut self.0) {
            for (field, value) in key.fields().zip(&mut label) {
                if let (true, Value::Text(name)) = (field.is_player(), value) {
                    *name = spellings.commonest(name).to_owned().into();
                }
            }
            self.count(label, counts);
        }
    }

    /// The groups in a form that JSON can hold, and in a fixed order.
    pub fn stored(&self, key: Key) -> Vec<(StoredLabel, Counts)> {
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_unstable_by_key(|&(label, _)| label);
        let stored =
            |label: &Label| match label.each_ref().map(|value| value.given().map(Value::to_string))
            {
                [first, _] if key.1.is_none() => StoredLabel::One(first),
                both => StoredLabel::Two(both),
            };
        groups.into_iter().map(|(label, &counts)| (stored(label), counts)).collect()
    }

    pub fn restored(key: Key, stored: Vec<(StoredLabel, Counts)>) -> Groups {
        let value = |field: Option<Field>, text: Option<String>| {
            field.zip(text).map(|(field, text)| field.parsed(text)).into()
        };
        let label = |stored| match stored {
            StoredLabel::One(first) => [value(Some(key.0), first), Value::Absent],
            StoredLabel::Two([first, second]) => [value(Some(key.0), first), value(key.1, second)],
        };
        Groups(stored.into_iter().map(|(stored, counts)| (label(stored), counts)).collect())
    }

    pub fn merge(&mut self, other: Groups) {
        other.0.into_iter().for_each(|(label, counts)| self.count(label, counts));
    }

    /// How many values were given.
    pub fn distinct(&self) -> usize {
        self.0.len() - usize::from(self.0.contains_key(&Label::default()))
    }

    /// All the groups, or the `top` that have a value and the most games.
    pub fn list(&self, key: Key, top: Option<usize>, is_for_player: bool) -> Vec<Group> {
        let mut listed: Vec<_> =
            self.0.iter().filter(|(label, _)| top.is_none() || label[0] != Value::Absent).collect();
        listed.sort_unstable_by_key(|&(label, counts)| {
            (label[0] == Value::Absent, Reverse(counts.games), label)
        });
        listed.truncate(top.unwrap_or(usize::MAX));
        if key.is_ordered() {
            listed.sort_unstable_by_key(|&(label, _)| label);
        }
        let is_one_sided = is_for_player || key.is_about_players() || key.has(*JOSEKI);
        listed
            .into_iter()
            .map(|(label, &counts)| Group { key, label: label.clone(), counts, is_one_sided })
            .collect()
    }
}
