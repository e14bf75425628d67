//! A game as a page: a viewer on a screen, and a book's figures in print or with scripts off.

mod answer;
mod book;
mod data;
mod lines;
pub mod problems;

use anyhow::{Context, Result};
use sgfkit::Game;
use sgfkit::go::{Board, Rectangle};
use sgfkit::record::Record;
use sgfkit::score::{Count, ScoreOptions, Status, Verdict};
use sgfkit::view::{Drawing, Moment, NodeChange, View};

use crate::cli::input::item::Item;
use crate::cli::output::report::markup_escaped;
use crate::cli::output::{framing, html};
use data::GameData;

pub fn title(item: &Item) -> String {
    framing::heading(item, &item.info())
}

pub fn end() -> String {
    html::end(include_str!("viewer.js"))
}

pub fn article(item: &Item, figure_moves: u32, drawing: &Drawing) -> Result<String> {
    let game = item.game;
    let record = game.record().context("the game cannot be replayed")?;
    let end = record.view(&Moment::default()).context("the game has no main line")?;
    let mut nodes = lines::nodes(record)?;
    let (first, preface) = lines::take_preface(game, &mut nodes);
    let problem = problems::start_if_problem(game)?;
    if let Some(start) = &problem {
        nodes[0].window = Some(start.window);
    }
    let counted = if problem.is_some() { None } else { counted(game) };

    let mut data = GameData::new(record.size(), &nodes, first, lines::own_nodes(&nodes)[0].end - 1);
    data.task = problem.as_ref().map(|start| problems::to_play(record, start));
    let mut verdict = String::new();
    if let Some((count, text)) = &counted {
        data.add_count(text, count, &end.board);
        verdict = format!("<p class=\"verdict\">{}</p>\n", markup_escaped(text));
    }
    let title = if first > 0 { problem_name(&nodes[first]) } else { None };
    let title = title.unwrap_or_else(|| self::title(item));
    let mut facts = facts(game, record, &title);
    match (&problem, &counted) {
        (Some(start), _) => facts.push(problems::to_play(record, start)),
        (_, Some((count, _))) => facts.extend(framing::komi(count.komi)),
        _ => facts.extend(framing::komi(game.komi())),
    }
    let handicap = game.info().handicap;
    facts.extend((handicap > 0).then(|| format!("{handicap} handicap stones")));

    // Every problem of a book has the preface, and only the first shows it.
    let preface = if game.variation() == Some(0) { preface } else { Vec::new() };
    let remarks = game.root().and_then(|root| root.get("GC")).map(String::from).into_iter();
    let remarks: String =
        remarks.chain(preface).map(|text| format!("<p>{}</p>\n", html::lines(&text))).collect();
    let layout = book::Layout { figure_moves, drawing, window: problem.map(|start| start.window) };
    Ok(format!(
        "<article data-game='{}'>\n<h1>{}</h1>\n<p class=\"brief\">{}</p>\n\
         <template><div class=\"viewer beside\">{}{}</div></template>\n\
         {remarks}<div class=\"book\">\n{}</div>\n</article>\n",
        data.to_attribute(),
        markup_escaped(&title),
        markup_escaped(&facts.join(" · ")),
        empty_board(end),
        include_str!("controls.html"),
        book::figures(record, &nodes, &layout, &verdict),
    ))
}

/// The name that a book gives a problem: that of its `node`, or a short first line of its comment.
fn problem_name(node: &NodeChange) -> Option<String> {
    const LONGEST: usize = 40;
    let first_line = || node.comment.as_ref()?.lines().next().map(str::to_owned);
    node.name
        .clone()
        .or_else(first_line)
        .filter(|name| (1..=LONGEST).contains(&name.chars().count()))
}

/// The game's name, event, round and place, unless the title has them.
fn facts(game: &Game, record: &Record, title: &str) -> Vec<String> {
    let texts = ["GN", "EV", "RO", "PC"].into_iter().filter_map(|name| game.get(name));
    texts
        .map(|text| record.shown_text(&text))
        .filter(|fact| !title.contains(fact.as_str()))
        .collect()
}

/// The empty board that the viewer draws on. The viewer takes its margin to be the one for
/// coordinates.
fn empty_board(mut view: View) -> String {
    let size = view.board.size();
    (view.board, view.window) = (Board::new(size), Rectangle::whole(size));
    view.markers.clear();
    view.dimmed.clear();
    view.to_svg(&Drawing::default())
}

/// The count of a finished game, with a sentence about it.
fn counted(game: &Game) -> Option<(Count, String)> {
    let score = game.score(&ScoreOptions::default()).ok()?;
    let count = score.count.as_ref().filter(|_| score.status == Status::Counted)?;
    let remark = match game.info().result {
        Some(recorded) if score.verdict(recorded) >= Some(Verdict::Unconfirmed) => {
            let cause =
                count.describe_cause().map(|cause| format!("; {cause}")).unwrap_or_default();
            format!(", but the record says {recorded}{cause}")
        }
        _ => String::new(),
    };
    let text = format!("Counted as {}{remark}.", count.describe());
    Some((score.count?, text))
}
