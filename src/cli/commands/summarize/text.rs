//! The report as text, with histograms.

use anstyle::Style;

use super::groups::{self, Group};
use super::overview::{Bar, Overview, commonest};
use super::personal::{Personal, RankPeriod};
use crate::cli::output::report::{Align, Format, Palette, Table, counted, number, percent, ratio};

const BAR_WIDTH: u64 = 30;
/// A histogram has at most this many rows, besides one for the rest.
const ROWS: usize = 10;
const YEAR_ROWS: usize = 15;

pub fn report(overview: &Overview, palette: Palette) -> String {
    let mut headline = Table::new([Align::Left, Align::Left]);
    overview.headline().iter().for_each(|(name, text)| headline.row([*name, text]));
    let personal = overview.personal.as_ref();
    let table = |groups: Vec<&Group>| {
        let Some(first) = groups.first() else { return String::new() };
        let player = personal.map(|personal| personal.player.as_str());
        let table = groups::table(first.key(), groups, Format::Text, player);
        table.lines().map(|line| format!("  {line}\n")).collect()
    };
    let own =
        |groups: fn(&Personal) -> Vec<&Group>| table(personal.map(groups).unwrap_or_default());
    let histogram = |bars| histogram(bars, overview.winner());
    let sections = [
        ("Rank", personal.map(ranks).unwrap_or_default()),
        ("Colours", own(|personal| personal.colors.iter().collect())),
        ("Opponents", own(|personal| personal.opponents.iter().collect())),
        ("Openings", own(|personal| personal.openings.iter().collect())),
        (
            "Joseki",
            own(|personal| {
                personal.josekis.iter().flat_map(|joseki| personal.roles(joseki)).collect()
            }),
        ),
        ("Years", histogram(overview.year_bars(YEAR_ROWS))),
        ("Sizes", histogram(commonest(&overview.sizes, ROWS))),
        ("Rules", histogram(commonest(&overview.rules, ROWS))),
        ("Komi", histogram(commonest(&overview.komi, ROWS))),
        ("Handicaps", histogram(overview.handicap_bars(ROWS))),
        ("Results", histogram(overview.result_bars())),
        ("Moves", histogram(overview.length_bars())),
        (
            "Top players",
            table(overview.top_players.iter().filter(|_| personal.is_none()).collect()),
        ),
    ];
    let shown = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections = shown
        .map(|(title, body)| format!("\n{}\n{body}", palette.paint(Style::new().bold(), title)));
    headline.render("") + &sections.collect::<String>()
}

fn ranks(personal: &Personal) -> String {
    let mut table = Table::new([Align::Left, Align::Right, Align::Right, Align::Left]);
    for RankPeriod { period, usual, spread, games } in &personal.ranks {
        table.row([period, &usual.to_string(), &counted(*games, "game"), spread]);
    }
    table.render("  ")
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
