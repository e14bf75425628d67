//! Games and wins for each value of one key: `summarize --by`, and the parts of the report.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use clap::ValueEnum;
use serde::{Serialize, Serializer};
use sgfkit::{Color, Info, Points, Rank, Size, Validation};

use super::Format;
use super::sheet::{self, Cell};
use crate::cli::batch::Totals;
use crate::cli::report::{self, Align, Table};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    Player,
    Year,
    Event,
    Rank,
    Komi,
    Handicap,
    Rules,
    Size,
}

impl Key {
    /// Whether each game counts twice, once for each side.
    fn is_about_players(self) -> bool {
        matches!(self, Key::Player | Key::Rank)
    }

    /// Whether its values have an order of their own. If not, the largest group comes first.
    fn is_ordered(self) -> bool {
        matches!(self, Key::Year | Key::Rank | Key::Komi | Key::Handicap | Key::Size)
    }
}

/// The value that a group's games share.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    Number(u32),
    Komi(Points),
    Size(Size),
    Rank(Rank),
    Rules(&'static str),
    Text(String),
    Absent,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Number(number) => number.fmt(f),
            Label::Komi(komi) => komi.fmt(f),
            Label::Size(size) => size.fmt(f),
            Label::Rank(rank) => rank.fmt(f),
            Label::Rules(name) => name.fmt(f),
            Label::Text(text) => text.fmt(f),
            Label::Absent => "not given".fmt(f),
        }
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Label::Number(number) => number.serialize(serializer),
            Label::Komi(komi) => komi.serialize(serializer),
            Label::Size(size) => size.serialize(serializer),
            Label::Absent => serializer.serialize_none(),
            text => serializer.collect_str(text),
        }
    }
}

/// Whole numbers only, so that the order of adding cannot change a result.
#[derive(Clone, Copy, Default)]
struct Counts {
    games: u64,
    /// Black's, or for a key about players, those of the player.
    wins: u64,
    losses: u64,
    moves: u64,
}

impl Counts {
    fn merge(&mut self, other: Counts) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.moves += other.moves;
    }
}

#[derive(Serialize)]
pub struct Group {
    pub value: Label,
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

/// `part / whole` to four decimals, or `None` of nothing.
pub fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| (part as f64 / whole as f64 * 1e4).round() / 1e4)
}

pub fn percent(ratio: Option<f64>) -> String {
    ratio.map_or("-".to_owned(), |ratio| format!("{:.1}%", 100.0 * ratio))
}

#[derive(Default)]
pub struct Groups(HashMap<Label, Counts, foldhash::fast::RandomState>);

impl Groups {
    pub fn add(&mut self, key: Key, info: &Info, validation: &Validation) {
        let winner = info.result.and_then(|result| result.winner());
        let sides = if key.is_about_players() { &Color::BOTH[..] } else { &[Color::Black] };
        for &side in sides {
            self.0.entry(label(key, info, side).unwrap_or(Label::Absent)).or_default().merge(
                Counts {
                    games: 1,
                    wins: u64::from(winner == Some(side)),
                    losses: u64::from(winner == Some(side.opponent())),
                    moves: validation.moves.unwrap_or(0).into(),
                },
            );
        }
    }

    pub fn merge(&mut self, other: Groups) {
        for (label, counts) in other.0 {
            self.0.entry(label).or_default().merge(counts);
        }
    }

    /// How many values were given.
    pub fn distinct(&self) -> usize {
        self.0.len() - usize::from(self.0.contains_key(&Label::Absent))
    }

    /// All the groups, or the `top` that have a value and the most games.
    pub fn list(&self, key: Key, top: Option<usize>) -> Vec<Group> {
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
            let wins = if key.is_about_players() {
                Wins::OfPlayer { wins, losses, win_rate: rate }
            } else {
                Wins::ByColor { black_wins: wins, white_wins: losses, black_win_rate: rate }
            };
            Group {
                value: label.clone(),
                games,
                wins,
                mean_moves: ratio(moves, games).unwrap_or(0.0),
            }
        };
        listed.into_iter().map(group).collect()
    }

    pub fn render(&self, key: Key, top: Option<usize>, format: Format, totals: &Totals) -> String {
        #[derive(Serialize)]
        struct Report {
            files: u64,
            games: u64,
            by: Key,
            groups: Vec<Group>,
        }
        let groups = self.list(key, top);
        let mut out = String::new();
        match format {
            Format::Text => out = table(key, &groups).render(""),
            Format::Json => {
                out = report::pretty_json(&Report {
                    files: totals.files,
                    games: totals.games,
                    by: key,
                    groups,
                })
            }
            Format::Jsonl => {
                groups.iter().for_each(|group| report::write_json_line(&mut out, group))
            }
            Format::Csv | Format::Tsv => {
                sheet::write_heading(
                    &mut out,
                    format,
                    &headings(key).each_ref().map(String::as_str),
                );
                groups.iter().for_each(|group| sheet::write_row(&mut out, format, cells(group)));
            }
        }
        out
    }
}

fn label(key: Key, info: &Info, side: Color) -> Option<Label> {
    let players = &info.players;
    match key {
        Key::Player => players[side].name.clone().map(Label::Text),
        Key::Rank => players[side].rank.as_ref().map(|text| match text.parse() {
            Ok(rank) if !text.contains('&') => Label::Rank(rank),
            _ => Label::Text(text.clone()),
        }),
        Key::Year => info.date.map(|date| Label::Number(date.year().into())),
        Key::Event => info.event.clone().map(Label::Text),
        Key::Komi => info.komi.map(Label::Komi),
        Key::Handicap => info.size.map(|_| Label::Number(info.handicap)),
        Key::Rules => info.rules?.name.map(Label::Rules),
        Key::Size => info.size.map(Label::Size),
    }
}

fn headings(key: Key) -> [String; 6] {
    let name = key.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    let [wins, losses, rate] = if key.is_about_players() {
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
    table.row(headings(key).map(|heading| heading.replace('_', " ")));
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
