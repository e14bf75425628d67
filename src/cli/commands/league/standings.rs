//! A league's standings: a wall list for people, and a crosstable for sheets and scripts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Map, json};
use sgfkit::go::{Color, Points};
use unicode_width::UnicodeWidthStr;

use super::{Credit, League};
use crate::cli::columns::Value;
use crate::cli::output::report::{Align, Format, json_line, printable};

/// The most players in a crosstable, which grows as the square of their number.
const MOST_IN_CROSSTABLE: usize = 300;
/// With more rounds than this, a column for each would be mostly empty.
const MOST_ROUNDS: usize = 30;
const LINE_WIDTH: usize = 80;
/// The widest that the column of names gets, so that one very long name does not push every
/// player's games off the line.
const WIDEST_NAME: usize = 30;
/// Stands for a round in which a player has no game.
pub const NO_GAME: &str = "--";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Win,
    Draw,
    Loss,
}

/// One game, from one player's side.
#[derive(Clone, Copy)]
pub struct Meeting {
    /// The game's index in the league's list.
    pub game: usize,
    /// The index of the opponent's line.
    pub opponent: usize,
    round: Option<u32>,
    outcome: Outcome,
}

/// A meeting displays as `4+`, for a win against the player on line 4.
impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.outcome {
            Outcome::Win => '+',
            Outcome::Draw => '=',
            Outcome::Loss => '-',
        };
        write!(f, "{}{sign}", self.opponent + 1)
    }
}

#[derive(Clone, Copy, Default, Serialize)]
struct Score {
    wins: usize,
    draws: usize,
    losses: usize,
}

impl Score {
    fn of<'m>(meetings: impl Iterator<Item = &'m Meeting>) -> Score {
        let mut score = Score::default();
        meetings.for_each(|met| score.add(met.outcome));
        score
    }

    fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Loss => self.losses += 1,
        }
    }

    fn half_points(self) -> usize {
        2 * self.wins + self.draws
    }

    /// The score in letters, such as `W`, `WL` or `12W3L`. A spreadsheet would take `2-1` for a
    /// date.
    fn letters(self) -> String {
        let part = |(count, letter): (usize, &str)| match count {
            0 | 1 => letter.repeat(count),
            _ => format!("{count}{letter}"),
        };
        [(self.wins, "W"), (self.draws, "D"), (self.losses, "L")].map(part).concat()
    }
}

/// One player's line.
pub struct Line<'l> {
    pub player: &'l str,
    /// The rank in the last game that gives one.
    pub rank: Option<&'l str>,
    pub place: usize,
    pub points: Points,
    /// The sum of the opponents' points.
    pub sos: Points,
    meetings: Vec<Meeting>,
}

pub struct Standings<'l> {
    /// The players' lines, the best first. Players who are level in points and in SOS share a
    /// place.
    pub lines: Vec<Line<'l>>,
    /// The rounds, if each is to have a column.
    rounds: Vec<u32>,
}

impl<'l> Standings<'l> {
    pub fn of(league: &'l League) -> Standings<'l> {
        let credited = league.games.iter().enumerate();
        let credited = credited.filter(|(_, game)| game.credit.objection().is_none());
        let names = credited.clone().flat_map(|(_, game)| &game.players).flatten();
        let names = Vec::from_iter(names.map(String::as_str).collect::<BTreeSet<_>>());
        let line = |&player: &&'l str| Line {
            player,
            rank: None,
            place: 0,
            points: Points::ZERO,
            sos: Points::ZERO,
            meetings: Vec::new(),
        };
        let mut lines: Vec<Line> = names.iter().map(line).collect();
        for (index, game) in credited.clone() {
            let own_line = |side| names.partition_point(|name| Some(*name) < game.player(side));
            for side in Color::BOTH {
                let outcome = match game.credit {
                    Credit::Win(winner) if winner == side => Outcome::Win,
                    Credit::Win(_) => Outcome::Loss,
                    _ => Outcome::Draw,
                };
                let (line, opponent) = (&mut lines[own_line(side)], own_line(side.opponent()));
                line.meetings.push(Meeting { game: index, opponent, round: game.round, outcome });
                line.rank = game.ranks[side as usize].as_deref().or(line.rank);
            }
        }
        let rounds: Option<BTreeSet<u32>> = credited.map(|(_, game)| game.round).collect();
        let rounds = rounds.filter(|rounds| league.is_by_rounds && rounds.len() <= MOST_ROUNDS);
        Standings { lines: ranked(lines), rounds: rounds.into_iter().flatten().collect() }
    }

    pub fn has_shared_places(&self) -> bool {
        self.lines.windows(2).any(|pair| pair[0].place == pair[1].place)
    }

    /// The headings over the games: one for each round, or one for them all.
    pub fn game_headings(&self) -> Vec<String> {
        if self.rounds.is_empty() {
            vec!["games".to_owned()]
        } else {
            self.rounds.iter().map(|round| format!("R{round}")).collect()
        }
    }

    /// A player's games in order, with `None` for each round that was sat out.
    pub fn games(&self, line: &Line) -> Vec<Option<Meeting>> {
        let in_round = |&round| line.meetings.iter().copied().find(|met| met.round == Some(round));
        if self.rounds.is_empty() {
            line.meetings.iter().copied().map(Some).collect()
        } else {
            self.rounds.iter().map(in_round).collect()
        }
    }

    /// How many characters the widest game or round takes.
    pub fn game_width(&self) -> usize {
        let widest = self.lines.len().max(self.rounds.last().map_or(0, |&last| last as usize));
        widest.to_string().len() + 1
    }

    pub fn render(&self, format: Format) -> Result<String> {
        if format == Format::Text { Ok(self.wall_list()) } else { self.crosstable(format) }
    }

    /// The standings as text. Games that do not fit into 80 columns go on below.
    fn wall_list(&self) -> String {
        let heading = ["no", "player", "place", "points", "sos"].map(str::to_owned);
        let mut rows = vec![(heading, self.game_headings())];
        for (index, line) in self.lines.iter().enumerate() {
            let Line { player, place, points, sos, .. } = line;
            let start: [&dyn fmt::Display; 5] =
                [&(index + 1), &printable(player), place, points, sos];
            let cell = |met: Option<Meeting>| met.map_or(NO_GAME.to_owned(), |met| met.to_string());
            rows.push((
                start.map(ToString::to_string),
                self.games(line).into_iter().map(cell).collect(),
            ));
        }
        let widths: [usize; 5] = std::array::from_fn(|column| {
            rows.iter().map(|(start, _)| start[column].width().min(WIDEST_NAME)).max().unwrap_or(0)
        });
        let indent = " ".repeat(widths.iter().map(|width| width + 2).sum::<usize>() - 1);
        let mut text = String::new();
        for (start, games) in &rows {
            let align = |column| if column == 1 { Align::Left } else { Align::Right };
            let start = (0..5).map(|column| align(column).pad(&start[column], widths[column]));
            let mut line = start.collect::<Vec<_>>().join("  ") + " ";
            for game in games.iter().map(|game| Align::Right.pad(game, self.game_width())) {
                if line.width() + 1 + game.len() > LINE_WIDTH {
                    text += &format!("{}\n", line.trim_end());
                    line.clone_from(&indent);
                }
                line += &format!(" {game}");
            }
            text += &format!("{line}\n");
        }
        text
    }

    fn crosstable(&self, format: Format) -> Result<String> {
        ensure!(
            format.is_json() || self.lines.len() <= MOST_IN_CROSSTABLE,
            "a crosstable takes at most {MOST_IN_CROSSTABLE} players; choose a league's games with a filter, or use --format text"
        );
        let mut names: Vec<String> =
            ["place", "player", "wins", "draws", "losses", "points", "sos"]
                .map(str::to_owned)
                .into();
        if !format.is_json() {
            names.extend((1..=self.lines.len()).map(|column| column.to_string()));
        }
        let mut text = format.heading(&names);
        for Line { player, place, points, sos, meetings, .. } in &self.lines {
            let Score { wins, draws, losses } = Score::of(meetings.iter());
            let mut row: Vec<Value> = vec![(*place).into(), Value::text(player)];
            row.extend([wins, draws, losses].map(Value::from));
            row.extend([*points, *sos].map(Value::from));
            let mut against: BTreeMap<&str, Score> = BTreeMap::new();
            for met in meetings {
                against.entry(self.lines[met.opponent].player).or_default().add(met.outcome);
            }
            if format.is_json() {
                let cells = row.iter().map(|value| json!(value));
                let mut object: Map<_, _> = names.iter().cloned().zip(cells).collect();
                object.insert("against".to_owned(), json!(against));
                text += &json_line(&object);
            } else {
                row.extend(self.lines.iter().map(|opponent| {
                    against.get(opponent.player).map_or(".".into(), |met| met.letters().into())
                }));
                text += &format.row(&names, &row);
            }
        }
        Ok(text)
    }
}

/// Adds up the points, and puts the `lines` in order of place.
fn ranked(lines: Vec<Line>) -> Vec<Line> {
    let halves: Vec<usize> =
        lines.iter().map(|line| Score::of(line.meetings.iter()).half_points()).collect();
    let keys: Vec<(usize, usize)> = (lines.iter().zip(&halves))
        .map(|(line, &own)| (own, line.meetings.iter().map(|met| halves[met.opponent]).sum()))
        .collect();
    let mut order: Vec<(usize, Line)> = lines.into_iter().enumerate().collect();
    tiny_sort::stable::sort_by_key(&mut order, |&(old, _)| Reverse(keys[old]));
    let sorted_keys: Vec<_> = order.iter().map(|&(old, _)| keys[old]).collect();
    let mut new_index = vec![0; order.len()];
    order.iter().enumerate().for_each(|(new, &(old, _))| new_index[old] = new);
    let in_points = |halves: usize| Points::from_f64(halves as f64 / 2.0).unwrap_or_default();
    let place = |(old, mut line): (usize, _)| {
        let Line { place, points, sos, meetings, .. } = &mut line;
        *place = 1 + sorted_keys.partition_point(|&other| other > keys[old]);
        (*points, *sos) = (in_points(keys[old].0), in_points(keys[old].1));
        meetings.iter_mut().for_each(|met| met.opponent = new_index[met.opponent]);
        line
    };
    order.into_iter().map(place).collect()
}
