//! A league's table, which `summarize --standings` and the page of `score` share: each player's
//! score, the results against each of the others, and the games by name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Map, json};
use sgfkit::go::{Color, Points};
use sgfkit::record::Info;
use sgfkit::search::Spellings;

use super::copies::{Copies, Decision, LeftOut};
use crate::cli::columns::Value;
use crate::cli::input::item::Item;
use crate::cli::output::html;
use crate::cli::output::report::{self, Format, json_line};

/// The table grows as the square of the players.
const MOST_PLAYERS: usize = 300;

#[derive(Clone, Copy, Default, Serialize)]
struct Standing {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Standing {
    fn plus(self, other: &Standing) -> Standing {
        Standing {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }

    /// In half points.
    fn halves(self) -> u64 {
        2 * self.wins + self.draws
    }
}

/// For each player, the score against each opponent.
type Results = BTreeMap<String, BTreeMap<String, Standing>>;

/// One game of the league.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    date: Option<Box<str>>,
    /// Black's and White's.
    names: [Option<Box<str>>; 2],
    decision: Option<Decision>,
    /// What the page says of it.
    outcome: Box<str>,
}

impl Entry {
    /// `outcome` is its result, in words.
    pub fn of(info: &Info, outcome: &str) -> Entry {
        Entry {
            date: info.date.map(|date| date.to_string().into()),
            names: Color::BOTH.map(|side| info.players[side].name.as_deref().map(Box::from)),
            decision: Decision::of(info),
            outcome: outcome.into(),
        }
    }

    /// Whether it has both players and a result, as the standings need.
    pub fn is_whole(&self) -> bool {
        !self.names.contains(&None) && self.decision.is_some()
    }
}

#[derive(Default)]
pub struct League(Copies<Entry>);

impl League {
    pub fn add(&mut self, item: &Item, info: &Info, entry: Entry) {
        self.0.add(item, info, entry);
    }

    pub fn merge(&mut self, other: League) -> Result<()> {
        self.0.merge(other.0)
    }

    /// Each game once, by date, with each player under one spelling.
    pub fn games(mut self) -> Result<(Vec<Entry>, LeftOut)> {
        let (mut games, mut left_out) = (Vec::new(), LeftOut::default());
        self.0.for_each_game(|mut copies| {
            copies.sort_by_key(|(_, copy)| !copy.is_whole());
            games.push(left_out.choose(&copies).cloned().unwrap_or_else(|| {
                let outcome =
                    "its copies name different winners, so it is not in the standings".into();
                Entry { decision: None, outcome, ..copies[0].1.clone() }
            }));
        })?;
        let mut spellings = Spellings::default();
        games
            .iter()
            .flat_map(|game| &game.names)
            .flatten()
            .for_each(|name| spellings.count(name, 1));
        for name in games.iter_mut().flat_map(|game| &mut game.names).flatten() {
            *name = spellings.commonest(name).into();
        }
        games.sort_unstable();
        Ok((games, left_out))
    }
}

fn results(games: &[Entry]) -> Result<Results> {
    let mut results = Results::new();
    for game in games {
        let ([Some(black), Some(white)], Some(decision)) = (&game.names, game.decision) else {
            continue;
        };
        let winner = match decision {
            Decision::Win { by_black: true, .. } => Some(Color::Black),
            Decision::Win { .. } => Some(Color::White),
            Decision::Draw => None,
        };
        for (side, player, opponent) in [(Color::Black, black, white), (Color::White, white, black)]
        {
            let [wins, losses] =
                [side, side.opponent()].map(|side| u64::from(winner == Some(side)));
            let known = results
                .entry(player.to_string())
                .or_default()
                .entry(opponent.to_string())
                .or_default();
            *known = known.plus(&Standing { wins, draws: 1 - wins - losses, losses });
        }
        ensure!(
            results.len() <= MOST_PLAYERS,
            "a crosstable takes at most {MOST_PLAYERS} players; choose a league's games with a filter, or use --by player"
        );
    }
    Ok(results)
}

/// The standings and the games, as parts of a page.
pub fn sections(games: &[Entry]) -> String {
    let standings = match standings(games, Format::Html) {
        Ok(_) if !games.iter().any(|game| game.is_whole()) => String::new(),
        Ok(table) => format!(
            "<h2>Standings</h2>\n{table}<p class=\"brief\">By the recorded results. SOS, the sum of the opponents' \
             points, breaks ties. A numbered column has the wins (W), draws (D) and losses (L) against the \
             player in that row of the table.</p>\n"
        ),
        Err(_) => format!(
            "<p class=\"brief\">With more than {MOST_PLAYERS} players, there are no standings.</p>\n"
        ),
    };
    let row = |game: &Entry| {
        let [black, white] = game.names.each_ref().map(Option::as_deref);
        [game.date.as_deref(), black, white, Some(&*game.outcome)]
            .map(|text| text.map(Value::text).into())
            .to_vec()
    };
    let rows: Vec<Vec<Value>> = games.iter().map(row).collect();
    format!(
        "{standings}<h2>Results</h2>\n{}",
        Format::Html.table(&["date", "Black", "White", "result"], &rows)
    )
}

/// The page of `summarize --standings`.
pub fn page(games: &[Entry]) -> String {
    let totals = report::counted(games.len() as u64, "game");
    format!(
        "{}<h1>League</h1>\n<p>{totals}</p>\n{}{}",
        html::start("League"),
        sections(games),
        html::end("")
    )
}

/// Ties in points are broken by the sum of the opponents' points (SOS), and else share a place.
pub fn standings(games: &[Entry], format: Format) -> Result<String> {
    let results = results(games)?;
    let total = |player: &str| results[player].values().fold(Standing::default(), Standing::plus);
    let opposition = |player: &str| -> u64 {
        results[player]
            .iter()
            .map(|(opponent, met)| (met.wins + met.draws + met.losses) * total(opponent).halves())
            .sum()
    };
    let mut order: Vec<_> = results
        .keys()
        .map(|player| (Reverse((total(player).halves(), opposition(player))), player))
        .collect();
    order.sort_unstable();
    let mut names: Vec<String> =
        ["place", "player", "wins", "draws", "losses", "points", "sos"].map(str::to_owned).into();
    let (mut rows, mut lines) = (Vec::new(), String::new());
    for &(standing, player) in &order {
        let place = 1 + order.partition_point(|&(other, _)| other < standing);
        let (Standing { wins, draws, losses }, Reverse((halves, opposition))) =
            (total(player), standing);
        let mut row: Vec<Value> =
            vec![place.into(), player.clone().into(), wins.into(), draws.into(), losses.into()];
        row.extend([halves, opposition].map(|halves| {
            Value::Points(Points::from_f64(halves as f64 / 2.0).unwrap_or_default())
        }));
        let mut object: Map<_, _> =
            names.iter().cloned().zip(row.iter().map(|value| json!(value))).collect();
        let against = results[player].iter().map(|(opponent, met)| (opponent.clone(), json!(met)));
        object.insert("against".to_owned(), against.collect::<Map<_, _>>().into());
        lines += &json_line(&object);
        row.extend(order.iter().map(|&(_, opponent)| {
            results[player].get(opponent).map_or(".".into(), |&met| letters(met).into())
        }));
        rows.push(row);
    }
    names.extend((1..=order.len()).map(|column| column.to_string()));
    Ok(if format.is_json() { lines } else { format.table(&names, &rows) })
}

/// Such as `W`, `WL` or `12W3L`. A spreadsheet would take `2-1` for a date.
fn letters(score: Standing) -> String {
    let parts = [(score.wins, "W"), (score.draws, "D"), (score.losses, "L")];
    parts
        .map(
            |(count, letter)| {
                if count <= 1 { letter.repeat(count as usize) } else { format!("{count}{letter}") }
            },
        )
        .concat()
}
