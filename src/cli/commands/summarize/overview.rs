//! The figures of the report on the whole input. They serialize as its JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use sgfkit::{ByColor, Color, Date};

use super::groups::Group;
use super::label::{Key, Label};
use super::tally::Tally;
use crate::cli::args::ending::Ending;
use crate::cli::output::report::{counted, number, percent, ratio};
use crate::cli::run::batch::Totals;

const LENGTH_STEP: u32 = 50;
const LONGEST_STEP: u32 = 400;

#[derive(Serialize)]
pub struct Overview {
    files: u64,
    games: u64,
    invalid_games: u64,
    skipped_files: u64,
    first_date: Option<Date>,
    last_date: Option<Date>,
    wins: ByColor<u64>,
    black_win_rate: Option<f64>,
    results: Vec<ResultCount>,
    moves: Lengths,
    captures: ByColor<u64>,
    years: Vec<Group>,
    pub sizes: Vec<Group>,
    pub rules: Vec<Group>,
    pub komi: Vec<Group>,
    pub handicaps: Vec<Group>,
    pub players: usize,
    pub top_players: Vec<Group>,
}

#[derive(Serialize)]
struct ResultCount {
    ending: Ending,
    winner: Option<char>,
    games: u64,
}

#[derive(Serialize)]
struct Lengths {
    total: u64,
    mean: Option<f64>,
    median: Option<u32>,
    min: Option<u32>,
    max: Option<u32>,
    histogram: Vec<LengthCount>,
}

#[derive(Serialize)]
struct LengthCount {
    from: u32,
    /// The last step has no end.
    to: Option<u32>,
    games: u64,
}

impl Lengths {
    fn of(lengths: &BTreeMap<u32, u64>) -> Lengths {
        let games: u64 = lengths.values().sum();
        let total = lengths.iter().map(|(&moves, games)| u64::from(moves) * games).sum();
        let mut passed = 0;
        let median = lengths.iter().find(|&(_, count)| {
            passed += count;
            2 * passed >= games
        });
        let (min, max) = (lengths.keys().next().copied(), lengths.keys().next_back().copied());
        let step_of = |moves: u32| moves.min(LONGEST_STEP) / LENGTH_STEP;
        let histogram =
            min.zip(max).into_iter().flat_map(|(min, max)| step_of(min)..=step_of(max)).map(
                |step| {
                    let from = step * LENGTH_STEP;
                    let to = (from < LONGEST_STEP).then_some(from + LENGTH_STEP - 1);
                    LengthCount {
                        from,
                        to,
                        games: lengths
                            .range(from..=to.unwrap_or(u32::MAX))
                            .map(|(_, games)| games)
                            .sum(),
                    }
                },
            );
        Lengths {
            total,
            mean: ratio(total, games),
            median: median.map(|(&moves, _)| moves),
            min,
            max,
            histogram: histogram.collect(),
        }
    }
}

impl Overview {
    pub fn of(tally: &Tally, totals: &Totals, top_players: usize) -> Overview {
        let wins = ByColor::from_fn(|color| {
            tally
                .results
                .iter()
                .filter(|((_, winner), _)| *winner == Some(color.letter()))
                .map(|(_, games)| games)
                .sum::<u64>()
        });
        let result_count = |(&(ending, winner), &games)| ResultCount { ending, winner, games };
        let all = |key| tally.groups(key, None);
        Overview {
            files: totals.files,
            games: totals.games,
            invalid_games: tally.invalid,
            skipped_files: totals.skipped,
            first_date: tally.dates.map(|(first, _)| first),
            last_date: tally.dates.map(|(_, last)| last),
            wins,
            black_win_rate: ratio(wins.black, wins.black + wins.white),
            results: tally.results.iter().map(result_count).collect(),
            moves: Lengths::of(&tally.lengths),
            captures: tally.captures,
            years: all(Key::Year),
            sizes: all(Key::Size),
            rules: all(Key::Rules),
            komi: all(Key::Komi),
            handicaps: all(Key::Handicap),
            players: tally.players(),
            top_players: tally.groups(Key::Player, Some(top_players)),
        }
    }

    /// The main figures, each with its name.
    pub fn headline(&self) -> Vec<(&'static str, String)> {
        let (games, files, invalid) =
            (number(self.games), counted(self.files, "file"), number(self.invalid_games));
        let dates =
            self.first_date.zip(self.last_date).map(|(first, last)| format!("{first} to {last}"));
        let (black, white) = (number(self.wins.black), number(self.wins.white));
        let moves = match self.moves {
            Lengths {
                mean: Some(mean),
                median: Some(median),
                min: Some(min),
                max: Some(max),
                ..
            } => Some(format!("mean {mean:.0}, median {median}, from {min} to {max}")),
            _ => None,
        };
        let captures = format!(
            "{} by Black, {} by White",
            number(self.captures.black),
            number(self.captures.white)
        );
        let figures = [
            ("Games", Some(format!("{games} in {files}, {invalid} with errors"))),
            ("Players", Some(number(self.players as u64))),
            ("Dates", dates),
            (
                "Wins",
                Some(format!("Black {black} ({}), White {white}", percent(self.black_win_rate))),
            ),
            ("Moves", moves),
            ("Captures", Some(captures)),
        ];
        figures.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }

    /// By year, or by the shortest run of years that needs no more than `rows`.
    pub fn year_bars(&self, rows: usize) -> Vec<Bar> {
        // A few ancient games should not make the steps too coarse for all the others.
        let mut earliest_hundredth = if self.years.len() > rows { self.games / 100 } else { 0 };
        let first_own_row = self.years.iter().find(|group| {
            earliest_hundredth
                .checked_sub(group.games)
                .map(|left| earliest_hundredth = left)
                .is_none()
        });
        let start = if let Some(Group { value: Label::Number(year), .. }) = first_own_row {
            *year
        } else {
            0
        };
        let by_span = |span: u32| {
            let mut games: BTreeMap<Label, u64> = BTreeMap::new();
            for group in &self.years {
                let first = if let Label::Number(year) = group.value {
                    Label::Number(if year / span < start / span { 0 } else { year - year % span })
                } else {
                    Label::Absent
                };
                *games.entry(first).or_default() += group.games;
            }
            (span, games)
        };
        let mut spans = [1, 2, 5, 10, 20, 50, 100, 1000].into_iter().map(by_span);
        let (span, games) = spans.find(|(_, games)| games.len() <= rows + 1).unwrap_or_default();
        let name = |label: Label| match label {
            Label::Number(0) if start >= span => format!("before {}", start - start % span),
            Label::Number(first) if span > 1 => format!("{first}-{}", first + span - 1),
            label => label.to_string(),
        };
        games.into_iter().map(|(label, games)| Bar::new(name(label), games)).collect()
    }

    pub fn result_bars(&self) -> Vec<Bar> {
        self.results.iter().map(|count| Bar::new(result_name(count), count.games)).collect()
    }

    pub fn length_bars(&self) -> Vec<Bar> {
        let name = |step: &LengthCount| {
            step.to.map_or(format!("{} or more", step.from), |to| format!("{}-{to}", step.from))
        };
        self.moves.histogram.iter().map(|step| Bar::new(name(step), step.games)).collect()
    }
}

/// One row of a histogram.
pub struct Bar {
    pub name: String,
    pub games: u64,
    pub black_win_rate: Option<f64>,
}

impl Bar {
    fn new(name: String, games: u64) -> Bar {
        Bar { name, games, black_win_rate: None }
    }
}

/// The largest `rows` groups in their own order, and one row for all the others.
pub fn commonest(groups: &[Group], rows: usize) -> Vec<Bar> {
    let mut by_size: Vec<usize> = (0..groups.len()).collect();
    by_size.sort_by_key(|&index| std::cmp::Reverse(groups[index].games));
    let others = by_size.split_off(rows.min(groups.len()));
    by_size.sort_unstable();
    let bar = |group: &Group| Bar {
        name: group.value.to_string(),
        games: group.games,
        black_win_rate: group.wins.parts().2,
    };
    let rest = Bar::new(
        format!("{} others", others.len()),
        others.iter().map(|&index| groups[index].games).sum(),
    );
    by_size
        .iter()
        .map(|&index| bar(&groups[index]))
        .chain((!others.is_empty()).then_some(rest))
        .collect()
}

fn result_name(count: &ResultCount) -> String {
    let winner = if count.winner == Some('B') { Color::Black } else { Color::White };
    match count.ending {
        Ending::Resignation => format!("{winner} by resignation"),
        Ending::Points => format!("{winner} by points"),
        Ending::Time => format!("{winner} on time"),
        Ending::Forfeit => format!("{winner} by forfeit"),
        Ending::Unspecified => format!("{winner}, no reason given"),
        Ending::Draw => "draw".to_owned(),
        Ending::Void => "void".to_owned(),
        Ending::Unknown => "unknown".to_owned(),
    }
}
