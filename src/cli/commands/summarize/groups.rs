//! Games and wins for each value of one key: `summarize --by`, and the parts of the report.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use sgfkit::Validation;
use sgfkit::go::Color;
use sgfkit::record::{GameResult, Info};

use super::label::{Key, Label};
use crate::cli::input::item::Item;
use crate::cli::output::report::sheet::{self, Cell};
use crate::cli::output::report::{self, Align, Layout, Table, percent, ratio};

/// Whole numbers only, so that the order of adding cannot change a result.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counts {
    pub games: u64,
    /// Black's, or for a key about players, those of the player.
    pub wins: u64,
    pub losses: u64,
    pub moves: u64,
}

impl Counts {
    /// One game, as `side` saw it.
    pub fn of(side: Color, info: &Info, validation: &Validation) -> Counts {
        let winner = info.result.and_then(|result| result.winner());
        Counts {
            games: 1,
            wins: u64::from(winner == Some(side)),
            losses: u64::from(winner == Some(side.opponent())),
            moves: validation.moves.unwrap_or(0).into(),
        }
    }

    pub fn merge(&mut self, other: Counts) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.moves += other.moves;
    }
}

/// Who met whom, and how it ended.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pairing {
    /// Black's and White's.
    pub names: [Option<Box<str>>; 2],
    /// Whether Black won and whether White did.
    pub has_won: [bool; 2],
    pub moves: u32,
}

impl Pairing {
    pub fn of(item: &Item, info: &Info) -> Pairing {
        Pairing {
            names: Color::BOTH.map(|side| info.players[side].name.as_deref().map(Box::from)),
            has_won: Color::BOTH.map(|side| info.result.and_then(GameResult::winner) == Some(side)),
            moves: item.validation.moves.unwrap_or(0),
        }
    }
}

/// What `--by` prints as JSON.
#[derive(Serialize)]
pub struct Report {
    pub files: u64,
    pub games: u64,
    pub by: Key,
    pub groups: Vec<Group>,
}

#[derive(Serialize)]
pub struct Group {
    pub value: Label,
    /// The value again, under the name of its key.
    #[serde(flatten)]
    named: BTreeMap<Key, Label>,
    pub games: u64,
    #[serde(flatten)]
    pub wins: Wins,
    pub mean_moves: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Wins {
    OfPlayer { wins: u64, losses: u64, win_rate: Option<f64> },
    ByColor { black_wins: u64, white_wins: u64, black_win_rate: Option<f64> },
}

impl Wins {
    pub fn parts(&self) -> (u64, u64, Option<f64>) {
        let (Wins::OfPlayer { wins: won, losses: lost, win_rate: rate }
        | Wins::ByColor { black_wins: won, white_wins: lost, black_win_rate: rate }) = *self;
        (won, lost, rate)
    }
}

#[derive(Clone, Default)]
pub struct Groups(HashMap<Label, Counts, foldhash::fast::RandomState>);

impl Groups {
    pub fn add(&mut self, key: Key, item: &Item, info: &Info) {
        let sides = match &item.matched.side {
            Some(side) => std::slice::from_ref(side),
            None if key.is_about_players() => &Color::BOTH,
            None => &[Color::Black],
        };
        for &side in sides {
            self.count(
                Label::of(key, item.game, info, side),
                Counts::of(side, info, item.validation),
            );
        }
    }

    pub fn count(&mut self, label: Label, counts: Counts) {
        self.0.entry(label).or_default().merge(counts);
    }

    /// In a form that JSON can hold, and in a fixed order.
    pub fn stored(&self) -> Vec<(Option<String>, Counts)> {
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_unstable_by_key(|&(label, _)| label);
        groups
            .into_iter()
            .map(|(label, &counts)| ((*label != Label::Absent).then(|| label.to_string()), counts))
            .collect()
    }

    pub fn restored(key: Key, stored: Vec<(Option<String>, Counts)>) -> Groups {
        let label =
            |text: Option<String>| text.map_or(Label::Absent, |text| Label::parsed(key, &text));
        Groups(stored.into_iter().map(|(text, counts)| (label(text), counts)).collect())
    }

    pub fn merge(&mut self, other: Groups) {
        other.0.into_iter().for_each(|(label, counts)| self.count(label, counts));
    }

    /// How many values were given.
    pub fn distinct(&self) -> usize {
        self.0.len() - usize::from(self.0.contains_key(&Label::Absent))
    }

    /// All the groups, or the `top` that have a value and the most games.
    pub fn list(&self, key: Key, top: Option<usize>, is_for_player: bool) -> Vec<Group> {
        let mut listed: Vec<_> =
            self.0.iter().filter(|(label, _)| top.is_none() || **label != Label::Absent).collect();
        listed.sort_unstable_by_key(|&(label, counts)| {
            (*label == Label::Absent, Reverse(counts.games), label)
        });
        listed.truncate(top.unwrap_or(usize::MAX));
        if key.is_ordered() {
            listed.sort_unstable_by_key(|&(label, _)| label);
        }
        let group = |(label, &Counts { games, wins, losses, moves }): (&Label, &Counts)| {
            let rate = ratio(wins, wins + losses);
            let wins = if is_for_player || key.is_about_players() {
                Wins::OfPlayer { wins, losses, win_rate: rate }
            } else {
                Wins::ByColor { black_wins: wins, white_wins: losses, black_win_rate: rate }
            };
            Group {
                value: label.clone(),
                named: [(key, label.clone())].into(),
                games,
                wins,
                mean_moves: ratio(moves, games).unwrap_or(0.0),
            }
        };
        listed.into_iter().map(group).collect()
    }
}

pub fn render(key: Key, groups: &[Group], layout: Layout) -> String {
    match layout {
        Layout::Text => table(key, groups).render(""),
        Layout::Jsonl => groups.iter().map(report::json_line).collect(),
        Layout::Csv | Layout::Tsv => {
            let mut out = String::new();
            sheet::write_heading(
                &mut out,
                layout,
                &headings(key, groups).each_ref().map(String::as_str),
            );
            groups.iter().for_each(|group| sheet::write_row(&mut out, layout, cells(group)));
            out
        }
    }
}

fn headings(key: Key, groups: &[Group]) -> [String; 6] {
    let name = key.to_string();
    let is_of_player = groups
        .first()
        .map_or(key.is_about_players(), |group| matches!(group.wins, Wins::OfPlayer { .. }));
    let [wins, losses, rate] = if is_of_player {
        ["wins", "losses", "win_rate"]
    } else {
        ["black_wins", "white_wins", "black_win_rate"]
    };
    [&name, "games", wins, losses, rate, "mean_moves"].map(str::to_owned)
}

fn cells(group: &Group) -> [Cell; 6] {
    let (wins, losses, rate) = group.wins.parts();
    let value = match &group.value {
        Label::Text(text) => Cell::text(Some(text)),
        label => Cell::value(Some(label).filter(|&label| *label != Label::Absent)),
    };
    let count = |count: u64| Cell::value(Some(count));
    [
        value,
        count(group.games),
        count(wins),
        count(losses),
        Cell::value(rate),
        Cell::value(Some(group.mean_moves)),
    ]
}

pub fn table(key: Key, groups: &[Group]) -> Table<6> {
    let mut table = Table::new([
        Align::Left,
        Align::Right,
        Align::Right,
        Align::Right,
        Align::Right,
        Align::Right,
    ]);
    table.row(headings(key, groups).map(|heading| heading.replace('_', " ")));
    for group in groups {
        let (wins, losses, rate) = group.wins.parts();
        let [games, wins, losses] = [group.games, wins, losses].map(report::number);
        table.row([
            group.value.to_string(),
            games,
            wins,
            losses,
            percent(rate),
            format!("{:.0}", group.mean_moves),
        ]);
    }
    table
}
