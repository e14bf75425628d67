//! A league's table: each player's score, and the results against each of the others.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Map, json};
use sgfkit::record::GameResult;
use sgfkit::search::Sketch;

use super::groups::Pairing;
use super::people;
use crate::cli::columns::Value;
use crate::cli::input::item::Item;
use crate::cli::output::report::{Format, json_line};
use crate::cli::run::batch::{Batch, Command, Output, Totals};
use sgfkit::go::Points;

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

struct Collect;

impl Command for Collect {
    type Product = Vec<(Option<Sketch>, Pairing)>;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        output.tell_errors(item);
        let info = item.info();
        let pairing = Pairing::of(item, &info);
        if pairing.names.contains(&None)
            || pairing.has_won == [false; 2] && info.result != Some(GameResult::Draw)
        {
            return output
                .remark(item, "it lacks a player or a result, so it is not in the standings");
        }
        output.product.push((people::sketch(item, &info), pairing));
    }
}

fn add(results: &mut Results, Pairing { names, has_won, .. }: &Pairing) -> Result<()> {
    for (own, other) in [(0, 1), (1, 0)] {
        let [player, opponent] =
            [own, other].map(|side| names[side].as_deref().unwrap_or_default().to_owned());
        let [wins, losses] = [own, other].map(|side| u64::from(has_won[side]));
        let known = results.entry(player).or_default().entry(opponent).or_default();
        *known = known.plus(&Standing { wins, draws: 1 - wins - losses, losses });
    }
    ensure!(
        results.len() <= MOST_PLAYERS,
        "a crosstable takes at most {MOST_PLAYERS} players; choose a league's games with a filter, or use --by player"
    );
    Ok(())
}

/// Also gives a line on the copies that have been left out.
pub fn print(batch: &Batch, format: Format) -> Result<(Totals, String)> {
    let (mut results, mut waiting) = (Results::new(), Vec::new());
    let totals = batch.run(&Collect, |games| {
        for (sketch, pairing) in games {
            match sketch {
                Some(sketch) => waiting.push((sketch, pairing)),
                None => add(&mut results, &pairing)?,
            }
        }
        Ok(())
    })?;
    let mut left_out = 0;
    for copies in Sketch::groups(&mut waiting) {
        add(&mut results, copies[0])?;
        left_out += copies.len() as u64 - 1;
    }
    batch.console.print(render(&results, format))?;
    Ok((totals, people::left_out(left_out, "the standings")))
}

/// Ties in points are broken by the sum of the opponents' points (SOS), and else share a place.
fn render(results: &Results, format: Format) -> String {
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
    if format.is_json() { lines } else { format.table(&names, &rows) }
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
