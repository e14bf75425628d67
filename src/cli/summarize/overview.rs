//! The report on the whole input, as JSON or as text with histograms.

use std::collections::BTreeMap;

use anstyle::Style;
use serde::Serialize;
use sgfkit::{ByColor, Color, Date};

use super::Format;
use super::groups::{self, Group, Key, Label, percent, ratio};
use super::tally::{Ending, Tally};
use crate::cli::batch::Totals;
use crate::cli::report::{self, Align, Palette, Table, counted, number};

const BAR_WIDTH: u64 = 30;
/// A histogram in text has at most this many rows, besides one for the rest.
const ROWS: usize = 10;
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
    sizes: Vec<Group>,
    rules: Vec<Group>,
    komi: Vec<Group>,
    handicaps: Vec<Group>,
    players: usize,
    top_players: Vec<Group>,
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
                .filter(|((_, winner), _)| *winner == Some(color))
                .map(|(_, games)| games)
                .sum::<u64>()
        });
        let result_count = |(&(ending, winner), &games): (&(_, Option<Color>), _)| ResultCount {
            ending,
            winner: winner.map(Color::letter),
            games,
        };
        let all = |key| tally.by(key).list(key, None);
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
            players: tally.by(Key::Player).distinct(),
            top_players: tally.by(Key::Player).list(Key::Player, Some(top_players)),
        }
    }

    pub fn render(&self, format: Format, palette: Palette) -> String {
        let mut out = String::new();
        match format {
            Format::Json => out = report::pretty_json(self),
            Format::Jsonl => report::write_json_line(&mut out, self),
            _ => out = self.text(palette),
        }
        out
    }

    fn text(&self, palette: Palette) -> String {
        let sections = [
            ("Years", histogram(self.year_rows())),
            ("Sizes", histogram(commonest(&self.sizes))),
            ("Rules", histogram(commonest(&self.rules))),
            ("Komi", histogram(commonest(&self.komi))),
            ("Handicaps", histogram(commonest(&self.handicaps))),
            (
                "Results",
                histogram(
                    self.results
                        .iter()
                        .map(|count| (result_name(count), count.games, String::new()))
                        .collect(),
                ),
            ),
            ("Moves", histogram(self.length_rows())),
            (
                "Top players",
                if self.players > 0 {
                    groups::table(Key::Player, &self.top_players).render("  ")
                } else {
                    String::new()
                },
            ),
        ];
        let shown = sections.iter().filter(|(_, body)| !body.is_empty());
        let sections = shown.map(|(title, body)| {
            format!("\n{}\n{body}", palette.paint(Style::new().bold(), title))
        });
        self.headline().render("") + &sections.collect::<String>()
    }

    fn headline(&self) -> Table<2> {
        let mut table = Table::new([Align::Left, Align::Left]);
        let mut row = |name: &str, text: String| table.row([name, &text]);
        row(
            "Games",
            format!(
                "{} in {}, {} with errors",
                number(self.games),
                counted(self.files, "file"),
                number(self.invalid_games)
            ),
        );
        row("Players", number(self.players as u64));
        if let Some((first, last)) = self.first_date.zip(self.last_date) {
            row("Dates", format!("{first} to {last}"));
        }
        let (black, white) = (number(self.wins.black), number(self.wins.white));
        row("Wins", format!("Black {black} ({}), White {white}", percent(self.black_win_rate)));
        if let Lengths {
            mean: Some(mean),
            median: Some(median),
            min: Some(min),
            max: Some(max),
            ..
        } = self.moves
        {
            row("Moves", format!("mean {mean:.0}, median {median}, from {min} to {max}"));
        }
        row(
            "Captures",
            format!(
                "{} by Black, {} by White",
                number(self.captures.black),
                number(self.captures.white)
            ),
        );
        table
    }

    /// By year, or by the shortest run of years that fits.
    fn year_rows(&self) -> Vec<Bar> {
        let by_span = |span: u32| {
            let mut games: BTreeMap<Label, u64> = BTreeMap::new();
            for group in &self.years {
                let first = if let Label::Number(year) = group.value {
                    Label::Number(year - year % span)
                } else {
                    Label::Absent
                };
                *games.entry(first).or_default() += group.games;
            }
            (span, games)
        };
        let mut spans = [1, 2, 5, 10, 20, 50, 100, 1000].into_iter().map(by_span);
        let (span, games) = spans.find(|(_, games)| games.len() <= ROWS + 1).unwrap_or_default();
        let name = |label: Label| match label {
            Label::Number(first) if span > 1 => format!("{first}-{}", first + span - 1),
            label => label.to_string(),
        };
        games.into_iter().map(|(label, games)| (name(label), games, String::new())).collect()
    }

    fn length_rows(&self) -> Vec<Bar> {
        let name = |step: &LengthCount| {
            step.to.map_or(format!("{} or more", step.from), |to| format!("{}-{to}", step.from))
        };
        self.moves.histogram.iter().map(|step| (name(step), step.games, String::new())).collect()
    }
}

/// A name, a number of games, and a remark.
type Bar = (String, u64, String);

/// The largest groups in their own order, and one row for all the others.
fn commonest(groups: &[Group]) -> Vec<Bar> {
    let mut by_size: Vec<usize> = (0..groups.len()).collect();
    by_size.sort_by_key(|&index| std::cmp::Reverse(groups[index].games));
    let others = by_size.split_off(ROWS.min(groups.len()));
    by_size.sort_unstable();
    let bar = |group: &Group| {
        let remark = group.wins.parts().2.map(|rate| format!("Black wins {}", percent(Some(rate))));
        (group.value.to_string(), group.games, remark.unwrap_or_default())
    };
    let rest = (
        format!("{} others", others.len()),
        others.iter().map(|&index| groups[index].games).sum(),
        String::new(),
    );
    by_size
        .iter()
        .map(|&index| bar(&groups[index]))
        .chain((!others.is_empty()).then_some(rest))
        .collect()
}

fn histogram(bars: Vec<Bar>) -> String {
    let most = bars.iter().map(|&(_, games, _)| games).max().unwrap_or(0).max(1);
    let total = bars.iter().map(|&(_, games, _)| games).sum();
    let mut table = Table::new([Align::Left, Align::Right, Align::Right, Align::Left, Align::Left]);
    for (name, games, remark) in bars {
        let bar = "#".repeat((games * BAR_WIDTH).div_ceil(most) as usize);
        table.row([name, number(games), percent(ratio(games, total)), bar, remark]);
    }
    table.render("  ")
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
