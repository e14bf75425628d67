//! The report as text, with histograms.

use anstyle::Style;

use super::groups::{self, Group};
use super::key::Key;
use super::overview::{Bar, Overview, Personal, commonest};
use crate::cli::output::report::{Align, Format, Palette, Table, number, percent, ratio};

const BAR_WIDTH: u64 = 30;
/// A histogram has at most this many rows, besides one for the rest.
const ROWS: usize = 10;
const YEAR_ROWS: usize = 15;

pub fn report(overview: &Overview, palette: Palette) -> String {
    let mut headline = Table::new([Align::Left, Align::Left]);
    overview.headline().iter().for_each(|(name, text)| headline.row([*name, text]));
    let table = |key, groups: &[Group]| {
        if groups.is_empty() {
            return String::new();
        }
        groups::table(Key::named(key), groups, Format::Text)
            .lines()
            .map(|line| format!("  {line}\n"))
            .collect()
    };
    let personal = |key, groups: fn(&Personal) -> &[Group]| {
        overview.personal.as_ref().map_or(String::new(), |personal| table(key, groups(personal)))
    };
    let histogram = |bars| histogram(bars, overview.winner());
    let sections = [
        ("Colours", personal("color", |personal| &personal.colors)),
        ("Opponents", personal("opponent", |personal| &personal.opponents)),
        ("Openings", personal("opening", |personal| &personal.openings)),
        ("Joseki", personal("joseki", |personal| &personal.josekis)),
        ("Years", histogram(overview.year_bars(YEAR_ROWS))),
        ("Sizes", histogram(commonest(&overview.sizes, ROWS))),
        ("Rules", histogram(commonest(&overview.rules, ROWS))),
        ("Komi", histogram(commonest(&overview.komi, ROWS))),
        ("Handicaps", histogram(commonest(&overview.handicaps, ROWS))),
        ("Results", histogram(overview.result_bars())),
        ("Moves", histogram(overview.length_bars())),
        (
            "Top players",
            if overview.personal.is_none() {
                table("player", &overview.top_players)
            } else {
                String::new()
            },
        ),
    ];
    let shown = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections = shown
        .map(|(title, body)| format!("\n{}\n{body}", palette.paint(Style::new().bold(), title)));
    headline.render("") + &sections.collect::<String>()
}

fn histogram(bars: Vec<Bar>, winner: &str) -> String {
    let most = bars.iter().map(|bar| bar.games).max().unwrap_or(0).max(1);
    let total = bars.iter().map(|bar| bar.games).sum();
    let mut table = Table::new([Align::Left, Align::Right, Align::Right, Align::Left, Align::Left]);
    for Bar { name, games, win_rate } in bars {
        let bar = "#".repeat((games * BAR_WIDTH).div_ceil(most) as usize);
        let remark = win_rate.map(|rate| format!("{winner} wins {}", percent(Some(rate))));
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
