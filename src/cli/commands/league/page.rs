//! A league as one page to send to its players. It gives away no path and no file's name.

use std::collections::BTreeSet;

use sgfkit::go::Color;
use sgfkit::score::Verdict;

use super::standings::{Line, Meeting, NO_GAME};
use super::{Audit, Credit, Entry, League, Standings};
use crate::cli::output::html;
use crate::cli::output::report::{counted, markup_escaped, number};

/// Every status that a game can have, in the order of the totals.
const STATUSES: [&str; 7] =
    ["confirmed", "plausible", "unconfirmed", "disputed", "not checked", "no result", "contested"];

pub fn page(league: &League) -> String {
    let title = league.event().unwrap_or("League results");
    let standings = Standings::of(league);
    let parts = [
        html::start(title),
        format!("<style>\n{}</style>\n", include_str!("page.css")),
        format!("<h1>{}</h1>\n", markup_escaped(title)),
        introduction(league),
        wall_list(league, &standings),
        picker(league),
        boards(league),
        results(league),
        if league.is_audited() { include_str!("legend.html").to_owned() } else { String::new() },
        html::end(include_str!("pick.js")),
    ];
    parts.concat()
}

/// The verdict on a game, or why it has none.
fn status(game: &Entry) -> &'static str {
    match (game.credit, game.verdict()) {
        (Credit::Contested, _) => "contested",
        (Credit::NoResult | Credit::Void, _) => "no result",
        (_, Some(verdict)) => verdict.name(),
        (_, None) => "not checked",
    }
}

fn badge(game: &Entry) -> String {
    format!("<span class=\"status {0}\">{0}</span>", status(game))
}

/// The totals, such as `3 games: 2 confirmed, 0 plausible, 0 unconfirmed, 0 disputed, 1 not
/// checked`.
pub fn totals(league: &League) -> String {
    let all = counted(league.games.len() as u64, "game");
    if !league.is_audited() {
        return all;
    }
    let of_status = |name: &str| {
        let games = league.games.iter().filter(|game| status(game) == name).count() as u64;
        let link = if name == "no result" { "with " } else { "" };
        let is_verdict = STATUSES[..4].contains(&name);
        (games > 0 || is_verdict).then(|| format!("{} {link}{name}", number(games)))
    };
    format!("{all}: {}", STATUSES.into_iter().filter_map(of_status).collect::<Vec<_>>().join(", "))
}

/// The totals, and all that the page or its standings leave out.
fn introduction(league: &League) -> String {
    let notes = [
        (
            league.uncredited().count() as u64,
            "game",
            "not in the standings; the results below say why",
        ),
        (league.left_out.duplicates, "extra record", "left out, since each game counts once"),
        (league.unreadable, "file", "left out for holding no game that can be read"),
    ];
    let note = |(count, noun, rest): (u64, &str, &str)| {
        let verb = if count == 1 { "is" } else { "are" };
        (count > 0).then(|| format!(" {} {verb} {rest}.", counted(count, noun)))
    };
    let notes: String = notes.into_iter().filter_map(note).collect();
    let doubt = |(copy, counted): &(Entry, Entry)| {
        let [copy, counted] = [copy, counted].map(pairing);
        format!(
            "<p>The game {counted} has a second record, which names {copy}. Only the first is in the standings.</p>\n"
        )
    };
    let doubts: String = league.misnamed.iter().map(doubt).collect();
    format!("<p id=\"totals\"><b>{}.</b>{notes}</p>\n{doubts}", totals(league))
}

/// The two players as HTML, such as `Ann (Black) – Ben (White)`.
fn pairing(game: &Entry) -> String {
    let player = |side| match game.player(side) {
        Some(name) => format!("{} ({side})", markup_escaped(name)),
        None => format!("{side}, not named"),
    };
    Color::BOTH.map(player).join(" – ")
}

fn wall_list(league: &League, standings: &Standings) -> String {
    if standings.lines.is_empty() {
        return String::new();
    }
    let cell = |met: Option<Meeting>| {
        let Some(met) = met else { return format!("<span>{NO_GAME}</span>") };
        let opponent = markup_escaped(standings.lines[met.opponent].player);
        let class =
            if status(&league.games[met.game]) == "disputed" { " class=\"disputed\"" } else { "" };
        format!("<a{class} href=\"#game-{}\" title=\"against {opponent}\">{met}</a>", met.game + 1)
    };
    // Without ties, the number of a line is its place.
    let shows_places = standings.has_shared_places();
    let row = |(index, line): (usize, &Line)| {
        let Line { points, sos, .. } = line;
        let (player, rank) = (markup_escaped(line.player), markup_escaped(line.rank.unwrap_or("")));
        let place = if shows_places { format!("<td>{}</td>", line.place) } else { String::new() };
        let games: Vec<String> = standings.games(line).into_iter().map(cell).collect();
        format!(
            "<tr data-player=\"{player}\"><td>{}</td><th scope=\"row\"><a href=\"#picker\">{player}</a> \
             <small>{rank}</small></th>{place}<td class=\"points\">{points}</td><td>{sos}</td>\
             <td class=\"games\">{}</td></tr>\n",
            index + 1,
            games.join(" ")
        )
    };
    let rows: String = standings.lines.iter().enumerate().map(row).collect();
    let headings = standings.game_headings();
    let headings: Vec<String> =
        headings.iter().map(|name| format!("<span>{name}</span>")).collect();
    format!(
        "<section id=\"standings\">\n<h2>Standings</h2>\n<table style=\"--game:{}ch\">\n<thead><tr><th>No.</th>\
         <th class=\"text\">Player</th>{}<th>Pts</th><th>SOS</th><th class=\"games\">{}</th></tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table>\n<p class=\"brief\">The standings follow the recorded results. A win is \
         worth a point, and a draw half a point. SOS, the sum of the opponents' points, breaks ties. Each game is \
         shown as the opponent's number, with + for a win, - for a loss and = for a draw. R1 is round 1, and \
         {NO_GAME} is a round with no result.</p>\n</section>\n",
        standings.game_width(),
        if shows_places { "<th>Place</th>" } else { "" },
        headings.join(" ")
    )
}

/// The list from which a reader picks a player. The script shows it, and hides everyone else's
/// games.
fn picker(league: &League) -> String {
    let names: BTreeSet<&str> =
        league.games.iter().flat_map(|game| &game.players).flatten().map(String::as_str).collect();
    let option = |name: &&str| format!("<option value=\"{0}\">{0}</option>", markup_escaped(name));
    format!(
        "<p id=\"picker\" hidden><label>Show the games of <select><option value=\"\">everyone</option>{}</select></label></p>\n",
        names.iter().map(option).collect::<String>()
    )
}

/// The attributes by which the script finds a player's games.
fn players_attributes(game: &Entry) -> String {
    let [black, white] = Color::BOTH.map(|side| markup_escaped(game.player(side).unwrap_or("")));
    format!("data-black=\"{black}\" data-white=\"{white}\"")
}

/// Plain sentences on what the record says, what the board counts, why they differ, and who is credited.
fn story(game: &Entry) -> String {
    let name = |side: Color| game.player(side).map_or(side.to_string(), str::to_owned);
    let mut sentences = Vec::new();
    match (&game.audit, &game.result) {
        (Some(Audit { account, other_winner, .. }), _) => {
            sentences.push(account.clone());
            sentences.extend(
                other_winner.map(|side| format!("By the board's count, {} would win.", name(side))),
            );
        }
        (None, Some(result)) if game.credit.objection().is_none() => {
            sentences.push(format!("The record says {result}."));
        }
        (None, _) => {}
    }
    let basis = if game.verdict() >= Some(Verdict::Unconfirmed) { ", as recorded" } else { "" };
    sentences.push(match (game.credit, game.credit.objection()) {
        (_, Some(why)) => format!("Nobody is credited, because {why}."),
        (Credit::Win(side), _) => format!("{} is credited with the win{basis}.", name(side)),
        _ => format!("Each player is credited with half a point{basis}."),
    });
    markup_escaped(&sentences.join(" "))
}

/// The boards of the games in question, the disputed ones first.
fn boards(league: &League) -> String {
    let mut games: Vec<(usize, &Entry)> = league.games.iter().enumerate().collect();
    tiny_sort::stable::sort_by_key(&mut games, |(_, game)| status(game) != "disputed");
    let article = |(index, game): (usize, &Entry)| {
        let board = game.audit.as_ref()?.board.as_ref()?;

        let round = game.round.map(|round| format!(", round {round}")).unwrap_or_default();
        let date = game.date.map(|date| format!(", {date}")).unwrap_or_default();
        Some(format!(
            "<article id=\"board-{}\" {}>\n<h3>{}{round}{date} {}</h3>\n<p>{}</p>\n{board}</article>\n",
            index + 1,
            players_attributes(game),
            pairing(game),
            badge(game),
            story(game)
        ))
    };
    let articles: String = games.into_iter().filter_map(article).collect();
    if articles.is_empty() {
        return articles;
    }
    format!(
        "<section id=\"boards\">\n<h2>On the board</h2>\n<p class=\"brief\">A small square marks territory, and a \
         faded stone is dead. A triangle marks a stone in question, and a cross an open border.</p>\n{articles}</section>\n"
    )
}

fn results(league: &League) -> String {
    let player = |game: &Entry, side| {
        let name = markup_escaped(game.player(side).unwrap_or("not named"));
        if game.credit == Credit::Win(side) { format!("<b>{name}</b>") } else { name }
    };
    let recorded = |game: &Entry| game.result.clone().filter(|_| game.credit != Credit::Contested);
    type Cell<'c> = &'c dyn Fn(&Entry) -> Option<String>;
    let columns: [(&str, Cell); 6] = [
        ("Round", &|game| game.round.map(|round| round.to_string())),
        ("Date", &|game| game.date.map(|date| date.to_string())),
        ("Black", &|game| Some(player(game, Color::Black))),
        ("White", &|game| Some(player(game, Color::White))),
        ("Result", &recorded),
        ("Verdict", &|game| game.audit.as_ref().map(|_| badge(game))),
    ];
    let is_used = |(_, cell): &&(&str, Cell)| league.games.iter().any(|game| cell(game).is_some());
    let columns: Vec<_> = columns.iter().filter(is_used).collect();
    let row = |(index, game): (usize, &Entry)| {
        let cell = |(name, cell): &&(&str, Cell)| {
            format!("<td class=\"{}\">{}</td>", name.to_lowercase(), cell(game).unwrap_or_default())
        };
        let number = index + 1;
        let has_board = game.audit.as_ref().is_some_and(|audit| audit.board.is_some());
        let link = if has_board {
            format!(" <a href=\"#board-{number}\">See the board.</a>")
        } else {
            String::new()
        };
        format!(
            "<tr id=\"game-{number}\" {}>{}<td class=\"story\">{}{link}</td></tr>\n",
            players_attributes(game),
            columns.iter().map(cell).collect::<String>(),
            story(game)
        )
    };
    format!(
        "<section id=\"results\">\n<h2>Results</h2>\n<table>\n<thead><tr>{}<th>Remarks</th></tr></thead>\n<tbody>\n{}</tbody>\n</table>\n</section>\n",
        columns.iter().map(|(name, _)| format!("<th>{name}</th>")).collect::<String>(),
        league.games.iter().enumerate().map(row).collect::<String>()
    )
}
