//! A league's table: each player's score, and the results against each of the others.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use sgfkit::go::Color;
use sgfkit::record::GameResult;

use crate::cli::input::item::Item;
use crate::cli::output::report::sheet::{self, Cell};
use crate::cli::output::report::{Align, Layout, json_line};
use crate::cli::run::batch::{Batch, Command, Output, Totals};

/// The table grows as the square of the players.
const MOST_PLAYERS: usize = 300;

#[derive(Clone, Copy, Default)]
struct Score {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Score {
    fn plus(self, other: &Score) -> Score {
        Score {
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
type Results = BTreeMap<String, BTreeMap<String, Score>>;

struct Collect;

impl Command for Collect {
    type Product = Vec<(String, String, Score)>;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        output.tell_errors(item);
        let info = item.info().into_owned();
        let result =
            info.result.filter(|&result| result.winner().is_some() || result == GameResult::Draw);
        let (Some(black), Some(white), Some(result)) =
            (info.players.black.name, info.players.white.name, result)
        else {
            return output
                .remark(item, "it lacks a player or a result, so it is not in the standings");
        };
        for (side, player, opponent) in
            [(Color::Black, &black, &white), (Color::White, &white, &black)]
        {
            let [wins, draws, losses] = [Some(side), None, Some(side.opponent())]
                .map(|winner| u64::from(result.winner() == winner));
            output.product.push((player.clone(), opponent.clone(), Score { wins, draws, losses }));
        }
    }
}

pub fn print(batch: &Batch, layout: Layout) -> Result<Totals> {
    let mut results = Results::new();
    let totals = batch.run(&Collect, |games| {
        for (player, opponent, score) in games {
            let known = results.entry(player).or_default().entry(opponent).or_default();
            *known = known.plus(&score);
        }
        ensure!(results.len() <= MOST_PLAYERS, "a crosstable takes at most {MOST_PLAYERS} players; choose a league's games with a filter, or use --by player");
        Ok(())
    })?;
    batch.console.print(render(&results, layout))?;
    Ok(totals)
}

/// Ties in points are broken by the sum of the opponents' points (SOS), and else share a place.
fn render(results: &Results, layout: Layout) -> String {
    let total = |player: &str| results[player].values().fold(Score::default(), Score::plus);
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
    let mut rows: Vec<Vec<String>> = vec![
        ["place", "player", "wins", "draws", "losses", "points", "sos"].map(str::to_owned).into(),
    ];
    rows[0].extend((1..=order.len()).map(|column| column.to_string()));
    let mut lines = String::new();
    for &(standing, player) in &order {
        let place = 1 + order.partition_point(|&(other, _)| other < standing);
        let (Score { wins, draws, losses }, Reverse((halves, opposition))) =
            (total(player), standing);
        let [points, sos] = [halves, opposition].map(|halves| halves as f64 / 2.0);
        let against: Map<String, Value> = results[player]
            .iter()
            .map(|(opponent, met)| {
                (
                    opponent.clone(),
                    json!({"wins": met.wins, "draws": met.draws, "losses": met.losses}),
                )
            })
            .collect();
        lines += &json_line(
            &json!({"place": place, "player": player, "wins": wins, "draws": draws, "losses": losses, "points": points, "sos": sos, "against": against}),
        );
        let mut row = vec![
            place.to_string(),
            player.clone(),
            wins.to_string(),
            draws.to_string(),
            losses.to_string(),
            points.to_string(),
            sos.to_string(),
        ];
        row.extend(order.iter().map(|&(_, opponent)| {
            results[player].get(opponent).map_or(".".to_owned(), |&met| letters(met))
        }));
        rows.push(row);
    }
    let mut out = String::new();
    match layout {
        Layout::Jsonl => out = lines,
        Layout::Csv | Layout::Tsv => rows.iter().for_each(|row| {
            sheet::write_row(&mut out, layout, row.iter().map(|cell| Cell::text(Some(cell))))
        }),
        Layout::Text => {
            out =
                Align::columns(&rows, |column| if column == 1 { Align::Left } else { Align::Right })
        }
    }
    out
}

/// Such as `W`, `WL` or `12W3L`. A spreadsheet would take `2-1` for a date.
fn letters(score: Score) -> String {
    let parts = [(score.wins, "W"), (score.draws, "D"), (score.losses, "L")];
    parts
        .map(
            |(count, letter)| {
                if count <= 1 { letter.repeat(count as usize) } else { format!("{count}{letter}") }
            },
        )
        .concat()
}
