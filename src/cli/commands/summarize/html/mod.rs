//! The report as one page, which needs nothing else and loads nothing else.

use std::cmp::Reverse;

use sgfkit::go::{Point, Rectangle, Size};
use sgfkit::view::{Drawing, Moment};
use sgfkit::{Game, ReadOptions};

use super::groups::{Counts, Group};
use super::key::Key;
use super::overview::{Bar, Overview, commonest};
use super::tally::Tally;
use crate::cli::args::query::typed_moves;
use crate::cli::output::report::{counted, markup_escaped, number, percent, text_cell};
use crate::cli::run::batch::Totals;

const YEAR_ROWS: usize = 40;
const ROWS: usize = 12;
const OPENINGS: usize = 8;

pub fn page(overview: &Overview, tally: &Tally, totals: &Totals) -> String {
    let figure = |(name, text): (&str, String)| {
        format!("<div><dt>{name}</dt><dd>{}</dd></div>", markup_escaped(&text))
    };
    let figures: String = overview.headline().into_iter().map(figure).collect();
    let winner = &markup_escaped(overview.winner());
    let histogram = |name, bars| histogram(name, bars, winner);
    let personal = overview.personal.as_ref();
    let people = match personal {
        Some(personal) => (
            "Opponents",
            "wide",
            players(&personal.opponents, tally.distinct(Key::named("opponent"))),
        ),
        None => ("Players", "wide", players(&overview.top_players, overview.players)),
    };
    let sections = [
        (
            "By colour",
            "",
            histogram(
                "Colour",
                personal.map_or(Vec::new(), |personal| commonest(&personal.colors, 2)),
            ),
        ),
        ("Games by year", "", histogram("Year", overview.year_bars(YEAR_ROWS))),
        ("Results", "", histogram("Result", overview.result_bars())),
        ("Lengths", "", histogram("Moves", overview.length_bars())),
        ("Win rate by komi", "", histogram("Komi", commonest(&overview.komi, ROWS))),
        ("Win rate by handicap", "", histogram("Stones", commonest(&overview.handicaps, ROWS))),
        ("Rules", "", histogram("Rules", commonest(&overview.rules, ROWS))),
        ("Boards", "", histogram("Size", commonest(&overview.sizes, ROWS))),
        ("Commonest openings, however the board is turned", "wide", openings(tally, winner)),
        ("Commonest joseki, in any corner and colour", "wide", josekis(tally, winner)),
        people,
        ("Faults", "wide", faults(totals)),
    ];
    let shown = sections.iter().filter(|(.., body)| !body.is_empty());
    let sections: String = shown
        .map(|(title, class, body)| {
            format!("<section class=\"{class}\">\n<h2>{title}</h2>\n{body}</section>\n")
        })
        .collect();
    format!(
        include_str!("page.html"),
        title = counted(tally.games(totals), "Go game"),
        style = include_str!("page.css"),
        script = include_str!("sort.js"),
        figures = figures,
        sections = sections,
    )
}

fn table(class: &str, headings: &[&str], rows: String) -> String {
    if rows.is_empty() {
        return rows;
    }
    let headings: String =
        headings.iter().map(|heading| format!("<th scope=\"col\">{heading}</th>")).collect();
    format!(
        "<table class=\"{class}\">\n<thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table>\n"
    )
}

fn histogram(name: &str, bars: Vec<Bar>, winner: &str) -> String {
    let most = bars.iter().map(|bar| bar.games).max().unwrap_or(0).max(1);
    let has_rates = bars.iter().any(|bar| bar.win_rate.is_some());
    let row = |bar: &Bar| {
        let rate = match bar.win_rate {
            Some(rate) => format!(
                r#"<td>{}<span class="rate" style="--share:{:.1}%"></span></td>"#,
                percent(Some(rate)),
                100.0 * rate
            ),
            None if has_rates => "<td></td>".to_owned(),
            None => String::new(),
        };
        format!(
            "<tr><th scope=\"row\">{}</th><td>{}</td><td class=\"bar\"><span style=\"width:{:.1}%\"></span></td>{rate}</tr>\n",
            markup_escaped(&bar.name),
            number(bar.games),
            100.0 * bar.games as f64 / most as f64
        )
    };
    let headings = [name, "Games", "", &format!("{winner} wins")];
    table("bars", &headings[..3 + usize::from(has_rates)], bars.iter().map(row).collect())
}

fn openings(tally: &Tally, winner: &str) -> String {
    let mut openings: Vec<_> = tally.openings.iter().collect();
    openings.sort_by_key(|(_, counts)| Reverse(counts.games));
    let game = |sgf: &str| {
        sgfkit::read(sgf.as_bytes(), &ReadOptions::default()).swap_remove(0).into_owned()
    };
    boards(
        openings
            .into_iter()
            .take(OPENINGS)
            .filter_map(|(sgf, counts)| figure(&game(sgf), false, counts, winner)),
    )
}

/// Each is drawn with Black first, so without a player the wins are those of the side that began it.
fn josekis(tally: &Tally, winner: &str) -> String {
    let drawn = |group: &Group| {
        figure(&typed_moves(&group.name(), Size::STANDARD).ok()?, true, &group.counts, winner)
    };
    boards(tally.groups(Key::named("joseki"), Some(OPENINGS)).iter().filter_map(drawn))
}

fn figure(game: &Game, is_corner: bool, counts: &Counts, winner: &str) -> Option<String> {
    let (mut moment, mut drawing) = (Moment::default(), Drawing::default());
    (moment.numbered_from, drawing.hide_coordinates) = (Some(1), true);
    let mut view = game.record()?.view(&moment)?;
    if is_corner {
        view.window = Rectangle::new(Point::new(9, 0)?, Point::new(18, 9)?);
    }
    let (board, games, rate) =
        (view.to_svg(&drawing), counted(counts.games, "game"), text_cell(&counts.win_rate()));
    Some(format!(
        "<figure>{board}<figcaption>{games}<br>{winner} wins {rate}</figcaption></figure>\n"
    ))
}

fn boards(figures: impl Iterator<Item = String>) -> String {
    let figures: String = figures.collect();
    if figures.is_empty() { figures } else { format!("<div class=\"boards\">\n{figures}</div>\n") }
}

fn players(top: &[Group], all: usize) -> String {
    let row = |player: &Group| {
        let Counts { games, wins, losses, .. } = player.counts;
        let counts: String =
            [games, wins, losses].map(|count| format!("<td>{}</td>", number(count))).concat();
        format!(
            "<tr><th scope=\"row\">{}</th>{counts}<td>{}</td></tr>\n",
            markup_escaped(&player.name()),
            text_cell(&player.counts.win_rate())
        )
    };
    let headings = ["Player", "Games", "Wins", "Losses", "Win rate"]
        .map(|name| format!("<button>{name}</button>"));
    let table =
        table("sortable", &headings.each_ref().map(String::as_str), top.iter().map(row).collect());
    if table.is_empty() {
        return table;
    }
    let which = if top.len() < all {
        format!("The {} of {} with the most games. ", top.len(), number(all as u64))
    } else {
        String::new()
    };
    format!("<p>{which}Choose a heading to sort by it.</p>\n<div class=\"scroll\">{table}</div>\n")
}

fn faults(totals: &Totals) -> String {
    let mut faults: Vec<_> = totals.faults.iter().collect();
    faults.sort_by_key(|&(&(severity, _), &count)| (severity, Reverse(count)));
    let row = |((severity, code), &count): (&(_, sgfkit::diagnostic::Code), _)| {
        let meaning = markup_escaped(&code.explanation().replace('`', ""));
        format!(
            "<tr><th scope=\"row\">{code} <span class=\"{severity}\">{severity}</span><small>{meaning}</small></th><td>{}</td></tr>\n",
            number(count)
        )
    };
    if faults.is_empty() {
        "<p>None.</p>\n".to_owned()
    } else {
        table("faults", &["Cause", "Findings"], faults.into_iter().map(row).collect())
    }
}
