//! The figures of the report on the whole input. They serialize as its JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use sgfkit::go::{ByColor, Color};
use sgfkit::record::Date;

use super::groups::{Counts, Group};
use super::key::Key;
use super::personal::Personal;
use super::tally::Tally;
use crate::cli::columns::{Ending, Value};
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
    black_win_rate: Value,
    results: Vec<ResultCount>,
    moves: Lengths,
    captures: ByColor<u64>,
    years: Vec<Group>,
    pub sizes: Vec<Group>,
    pub rules: Vec<Group>,
    pub komi: Vec<Group>,
    handicaps: Vec<Group>,
    pub players: usize,
    pub top_players: Vec<Group>,
    /// With `--for`, the player whose wins and losses the groups give.
    #[serde(flatten)]
    pub personal: Option<Personal>,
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
    mean: Value,
    median: Option<u32>,
    min: Option<u32>,
    max: Option<u32>,
    histogram: Vec<LengthCount>,
}

#[derive(Serialize)]
struct LengthCount {
    from: u32,
    /// The end of this range of lengths. `None` for the last range.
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
            mean: if games == 0 { Value::Absent } else { Value::mean(total, games) },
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
        let all = |key| tally.groups(Key::named(key), None);
        Overview {
            files: totals.files,
            games: tally.games(totals),
            invalid_games: tally.invalid,
            skipped_files: totals.skipped,
            first_date: tally.dates.map(|(first, _)| first),
            last_date: tally.dates.map(|(_, last)| last),
            wins,
            black_win_rate: Value::rate(wins.black, wins.black + wins.white),
            results: tally.results.iter().map(result_count).collect(),
            moves: Lengths::of(&tally.lengths),
            captures: tally.captures,
            years: all("year"),
            sizes: all("size"),
            rules: all("rules"),
            komi: all("komi"),
            handicaps: all("handicap"),
            players: tally.distinct(Key::named("player")),
            top_players: tally.groups(Key::named("player"), Some(top_players)),
            personal: tally.player.as_ref().map(|name| Personal::of(tally, name, top_players)),
        }
    }

    /// The main figures, each with its name.
    pub fn headline(&self) -> Vec<(&'static str, String)> {
        let (games, files, invalid) =
            (number(self.games), counted(self.files, "file"), number(self.invalid_games));
        let dates =
            self.first_date.zip(self.last_date).map(|(first, last)| format!("{first} to {last}"));
        let (black, white) = (number(self.wins.black), number(self.wins.white));
        let moves = match &self.moves {
            Lengths { mean, median: Some(median), min: Some(min), max: Some(max), .. } => mean
                .fraction()
                .map(|mean| format!("mean {mean:.0}, median {median}, from {min} to {max}")),
            _ => None,
        };
        let captures = format!(
            "{} by Black, {} by White",
            number(self.captures.black),
            number(self.captures.white)
        );
        let record = self.personal.as_ref().map(|personal| self.record(personal));
        let wins =
            format!("Black {black} ({}), White {white}", percent(self.black_win_rate.fraction()));
        let figures = [
            ("Games", Some(format!("{games} in {files}, {invalid} with errors"))),
            ("Record", record),
            ("Players", self.personal.is_none().then(|| number(self.players as u64))),
            ("Dates", dates),
            ("Wins", self.personal.is_none().then_some(wins)),
            ("Moves", moves),
            ("Captures", Some(captures)),
        ];
        figures.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }

    /// The player's record, such as `Ada won 3 (75.0%) and lost 1; 2 games have no result`, which
    /// accounts for every game.
    fn record(&self, personal: &Personal) -> String {
        let Counts { games, wins, losses, .. } = total(&personal.endings);
        let drawn = self.results.iter().filter(|count| count.ending == Ending::Draw);
        let draws: u64 = drawn.map(|count| count.games).sum();
        let (player, rate) = (&personal.player, percent(ratio(wins, wins + losses)));
        let mut text = format!("{player} won {} ({rate})", number(wins));
        if draws > 0 {
            text += &format!(", drew {}", number(draws));
        }
        text += &format!(" and lost {}", number(losses));
        match games.saturating_sub(wins + draws + losses) {
            0 => text,
            1 => format!("{text}; 1 game has no result"),
            games => format!("{text}; {} games have no result", number(games)),
        }
    }

    /// The histogram of handicaps. For one player, giving stones and taking them have separate
    /// rows.
    pub fn handicap_bars(&self, rows: usize) -> Vec<Bar> {
        let sides = self.personal.as_ref().map(Personal::handicaps).unwrap_or_default();
        if sides.is_empty() {
            return commonest(&self.handicaps, rows);
        }
        sides.into_iter().map(|(name, counts)| Bar::with_rate(name, counts)).collect()
    }

    /// The name of the side whose wins the rates are.
    pub fn winner(&self) -> &str {
        self.personal.as_ref().map_or("Black", |personal| &personal.player)
    }

    /// The histogram of games by year, or by decade if that would take more than `rows`. Past as
    /// many decades, the earliest share a row.
    pub fn year_bars(&self, rows: usize) -> Vec<Bar> {
        let year = |group: &Group| {
            if let Value::Number(year) = group.label[0] { Some(year) } else { None }
        };
        let span = if self.years.len() > rows { 10 } else { 1 };
        let mut starts: Vec<u64> =
            self.years.iter().filter_map(year).map(|year| year / span * span).collect();
        starts.dedup();
        let first_own = if starts.len() > rows + 1 { starts[starts.len() - rows] } else { 0 };
        let name = |group: &Group| match year(group) {
            Some(year) if year < first_own => format!("before {first_own}"),
            Some(year) if span > 1 => format!("{}s", year / span * span),
            _ => group.name(),
        };
        let bar = |groups: &[Group]| {
            let counts = total(groups);
            Bar {
                name: name(&groups[0]),
                games: counts.games,
                win_rate: self.personal.as_ref().and(counts.win_rate().fraction()),
            }
        };
        self.years.chunk_by(|a, b| name(a) == name(b)).map(bar).collect()
    }

    pub fn result_bars(&self) -> Vec<Bar> {
        let Some(personal) = &self.personal else {
            return self
                .results
                .iter()
                .map(|count| Bar::new(result_name(count), count.games))
                .collect();
        };
        let name = |[outcome, ending]: &[Value; 2]| match outcome.given() {
            Some(outcome) if *outcome != "drew".into() => format!("{outcome}: {ending}"),
            _ => ending.to_string(),
        };
        personal
            .endings
            .iter()
            .map(|group| Bar::new(name(&group.label), group.counts.games))
            .collect()
    }

    pub fn length_bars(&self) -> Vec<Bar> {
        let name = |step: &LengthCount| {
            step.to.map_or(format!("{} or more", step.from), |to| format!("{}-{to}", step.from))
        };
        self.moves.histogram.iter().map(|step| Bar::new(name(step), step.games)).collect()
    }
}

fn total(groups: &[Group]) -> Counts {
    let mut total = Counts::default();
    groups.iter().for_each(|group| total.merge(group.counts));
    total
}

/// One row of a histogram.
pub struct Bar {
    pub name: String,
    pub games: u64,
    pub win_rate: Option<f64>,
}

impl Bar {
    fn new(name: String, games: u64) -> Bar {
        Bar { name, games, win_rate: None }
    }

    fn with_rate(name: String, counts: Counts) -> Bar {
        Bar { name, games: counts.games, win_rate: counts.win_rate().fraction() }
    }
}

/// The largest `rows` groups in their own order, and one row for all the others.
pub fn commonest(groups: &[Group], rows: usize) -> Vec<Bar> {
    let mut by_size: Vec<usize> = (0..groups.len()).collect();
    tiny_sort::stable::sort_by_key(&mut by_size, |&index| {
        std::cmp::Reverse(groups[index].counts.games)
    });
    let others = by_size.split_off(rows.min(groups.len()));
    tiny_sort::stable::sort(&mut by_size);
    let bar = |group: &Group| Bar::with_rate(group.name(), group.counts);
    let rest = Bar::new(
        format!("{} others", others.len()),
        others.iter().map(|&index| groups[index].counts.games).sum(),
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
