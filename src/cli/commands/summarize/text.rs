//! The report as text, with histograms.

use anstyle::Style;

use super::groups;
use super::label::Key;
use super::overview::{Bar, Overview, commonest};
use crate::cli::output::report::{Align, Palette, Table, number, percent, ratio};

const BAR_WIDTH: u64 = 30;
/// A histogram has at most this many rows, besides one for the rest.
const ROWS: usize = 10;

pub fn report(overview: &Overview, palette: Palette) -> String {
    let mut headline = Table::new([Align::Left, Align::Left]);
    overview.headline().iter().for_each(|(name, text)| headline.row([*name, text]));
    let players = (overview.players > 0)
        .then(|| groups::table(Key::Player, &overview.top_players).render("  "));
    let sections = [
        ("Years", histogram(overview.year_bars(ROWS))),
        ("Sizes", histogram(commonest(&overview.sizes, ROWS))),
        ("Rules", histogram(commonest(&overview.rules, ROWS))),
        ("Komi", histogram(commonest(&overview.komi, ROWS))),
        ("Handicaps", histogram(commonest(&overview.handicaps, ROWS))),
        ("Results", histogram(overview.result_bars())),
        ("Moves", histogram(overview.length_bars())),
        ("Top players", players.unwrap_or_default()),
    ];
    let shown = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections = shown
        .map(|(title, body)| format!("\n{}\n{body}", palette.paint(Style::new().bold(), title)));
    headline.render("") + &sections.collect::<String>()
}

fn histogram(bars: Vec<Bar>) -> String {
    let most = bars.iter().map(|bar| bar.games).max().unwrap_or(0).max(1);
    let total = bars.iter().map(|bar| bar.games).sum();
    let mut table = Table::new([Align::Left, Align::Right, Align::Right, Align::Left, Align::Left]);
    for Bar { name, games, black_win_rate } in bars {
        let bar = "#".repeat((games * BAR_WIDTH).div_ceil(most) as usize);
        let remark = black_win_rate.map(|rate| format!("Black wins {}", percent(Some(rate))));
        table.row([
            name,
            number(games),
            percent(ratio(games, total)),
            bar,
            remark.unwrap_or_default(),
        ]);
    }
    table.render("  ")
}
