//! The report as one page, which needs nothing else and loads nothing else.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use sgfkit::ReadOptions;
use sgfkit::go::{Point, Rectangle, Size};
use sgfkit::view::{Drawing, Moment, View};

use super::groups::{Counts, Group};
use super::key::Key;
use super::overview::{Bar, Overview, commonest};
use super::personal::{Personal, RankPeriod};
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
            players(&personal.opponents, tally.distinct(Key::named("opponent")), Some(winner)),
        ),
        None => ("Players", "wide", players(&overview.top_players, overview.players, None)),
    };
    let sections = [
        ("Rank over time", "", personal.map(ranks).unwrap_or_default()),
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
        ("Win rate by handicap", "", histogram("Stones", overview.handicap_bars(ROWS))),
        ("Rules", "", histogram("Rules", commonest(&overview.rules, ROWS))),
        ("Boards", "", histogram("Size", commonest(&overview.sizes, ROWS))),
        ("Commonest openings, in any order of moves", "wide", openings(tally, winner)),
        ("Commonest joseki, in any corner and colour", "wide", josekis(tally, personal)),
        people,
        ("Faults", "wide", faults(totals)),
    ];
    let shown = sections.iter().filter(|(.., body)| !body.is_empty());
    let sections: String = shown
        .map(|(title, class, body)| {
            format!("<section class=\"{class}\">\n<h2>{title}</h2>\n{body}</section>\n")
        })
        .collect();
    let games = counted(tally.games(totals), "Go game");
    format!(
        include_str!("page.html"),
        title = if personal.is_some() { format!("{winner}: {games}") } else { games },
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

/// The chart of a player's rank over time. A longer bar is a stronger rank.
fn ranks(personal: &Personal) -> String {
    let held: BTreeSet<_> = personal.ranks.iter().map(|period| period.usual).collect();
    let row = |RankPeriod { period, usual, spread, games }: &RankPeriod| {
        format!(
            "<tr><th scope=\"row\">{period}</th><td>{usual}</td><td class=\"bar\"><span style=\"width:{}%\"></span></td><td>{spread}</td><td>{}</td></tr>\n",
            100 * held.range(..=usual).count() / held.len(),
            number(*games)
        )
    };
    table(
        "bars",
        &["When", "Rank", "Strength", "", "Games"],
        personal.ranks.iter().map(row).collect(),
    )
}

/// The diagrams of the commonest openings. The stones have no numbers, since the games reach each
/// position in various orders.
fn openings(tally: &Tally, winner: &str) -> String {
    let mut openings: Vec<_> = tally.openings.iter().collect();
    tiny_sort::stable::sort_by_key(&mut openings, |(_, counts)| Reverse(counts.games));
    let drawn = |(sgf, counts): (&String, &Counts)| {
        let games = sgfkit::read(sgf.as_bytes(), &ReadOptions::default());
        let mut view = games.first()?.record()?.view(&Moment::default())?;
        view.last_move = None;
        let size = view.board.size();
        let board = if size == Size::STANDARD { String::new() } else { format!("{size}: ") };
        Some(figure(&view, &format!("{board}{}", results(counts, winner))))
    };
    boards(openings.into_iter().take(OPENINGS).filter_map(drawn))
}

/// The diagrams of the commonest josekis. Each is drawn with Black first, so without a player the
/// wins are those of the side that began it.
fn josekis(tally: &Tally, personal: Option<&Personal>) -> String {
    let caption = |joseki: &Group| {
        let Some(personal) = personal else { return results(&joseki.counts, "Black") };
        let line = |group: &Group| {
            let role =
                group.label[1].given().map(|role| format!("{role} it: ")).unwrap_or_default();
            format!("{role}won {}, lost {}", number(group.counts.wins), number(group.counts.losses))
        };
        let lines: Vec<String> = personal.roles(joseki).into_iter().map(line).collect();
        format!("{}<br>{}", markup_escaped(&personal.player), lines.join("<br>"))
    };
    let drawn = |joseki: &Group| {
        let mut moment = Moment::default();
        moment.numbered_from = Some(1);
        let mut view = typed_moves(&joseki.name(), Size::STANDARD).ok()?.record()?.view(&moment)?;
        view.window = Rectangle::new(Point::new(9, 0)?, Point::new(18, 9)?);
        Some(figure(&view, &caption(joseki)))
    };
    boards(tally.groups(Key::named("joseki"), Some(OPENINGS)).iter().filter_map(drawn))
}

fn results(counts: &Counts, winner: &str) -> String {
    format!("{}<br>{winner} wins {}", counted(counts.games, "game"), text_cell(&counts.win_rate()))
}

fn figure(view: &View, caption: &str) -> String {
    let mut drawing = Drawing::default();
    drawing.hide_coordinates = true;
    format!("<figure>{}<figcaption>{caption}</figcaption></figure>\n", view.to_svg(&drawing))
}

fn boards(figures: impl Iterator<Item = String>) -> String {
    let figures: String = figures.collect();
    if figures.is_empty() { figures } else { format!("<div class=\"boards\">\n{figures}</div>\n") }
}

/// The table of the players with the most games. With a `player`, the rows are that player's
/// opponents, and the wins are the player's.
fn players(top: &[Group], all: usize, player: Option<&str>) -> String {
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
    let button = |name: &str| format!("<button>{name}</button>");
    let headings = match player {
        Some(name) => [
            "Opponent",
            "Games",
            &format!("{name} won"),
            &format!("{name} lost"),
            &format!("{name}'s win rate"),
        ]
        .map(button),
        None => ["Player", "Games", "Wins", "Losses", "Win rate"].map(button),
    };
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
    let faults = totals.commonest_faults();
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
