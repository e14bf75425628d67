//! A game as a page: a viewer on a screen, and a book's figures in print or with scripts off.

mod answer;
mod book;
mod lines;
pub mod problems;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sgfkit::go::{Board, Color, Point, Rectangle, Size};
use sgfkit::record::GameResult;
use sgfkit::score::{Count, Score, ScoreOptions, Status, Verdict};
use sgfkit::view::{Drawing, Marker, Moment, NodeChange};

use crate::cli::input::item::Item;
use crate::cli::output::report::{markup_escaped, printable};
use crate::cli::output::{framing, html};

pub fn title(item: &Item) -> String {
    framing::heading(item, &item.info())
}

pub fn end() -> String {
    html::end(include_str!("viewer.js"))
}

pub fn article(item: &Item, figure_moves: u32, drawing: &Drawing) -> Result<String> {
    let game = item.game;
    let record = game.record().context("the game cannot be replayed")?;
    let mut view = record.view(&Moment::default()).context("the game has no main line")?;
    let (size, nodes) = (view.board.size(), lines::nodes(record)?);
    let score =
        game.score(&ScoreOptions::default()).ok().filter(|score| score.status == Status::Counted);
    let info = game.info();
    let counted = score.as_ref().and_then(|score| count_text(score, info.result));
    let count = score.and_then(|score| score.count);
    let last = lines::own_nodes(&nodes)[0].end - 1;
    let data = json!({
        "width": size.width(),
        "height": size.height(),
        "columns": (0..size.width()).map(Size::column_name).collect::<Vec<_>>(),
        "last": last,
        "nodes": nodes.iter().map(|node| node_data(node, size)).collect::<Value>(),
        "count": count.as_ref().map(|count| json!({"text": counted, "markers": territory(count, &view.board)})),
    });
    // The viewer draws on an empty board, and takes the margin to be the one for coordinates.
    (view.board, view.window) = (Board::new(size), Rectangle::whole(size));
    view.markers.clear();
    view.dimmed.clear();
    let empty_board = view.to_svg(&Drawing::default());
    let mut facts: Vec<String> = ["GN", "EV", "RO", "PC"]
        .into_iter()
        .filter_map(|name| Some(record.shown_text(&game.get(name)?)))
        .collect();
    let title = title(item);
    facts.retain(|fact| !title.contains(fact.as_str()));
    facts.extend(framing::komi(count.as_ref().map_or_else(|| game.komi(), |count| count.komi)));
    facts.extend((info.handicap > 0).then(|| format!("{} handicap stones", info.handicap)));
    let remark = game
        .root()
        .and_then(|root| root.get("GC"))
        .map(|text| format!("<p>{}</p>\n", html::lines(&text)));
    Ok(format!(
        "<article data-game='{}'>\n<h1>{}</h1>\n<p class=\"brief\">{}</p>\n{}<template><div class=\"viewer beside\">{empty_board}{}</div></template>\n<div class=\"book\">\n{}{}</div>\n</article>\n",
        markup_escaped(&data.to_string()).replace("&quot;", "\"").replace('\'', "&#39;"),
        markup_escaped(&title),
        markup_escaped(&facts.join(" · ")),
        remark.unwrap_or_default(),
        include_str!("controls.html"),
        book::figures(record, &nodes, figure_moves, drawing),
        counted.map(|text| format!("<p class=\"verdict\">{text}</p>\n")).unwrap_or_default(),
    ))
}

fn count_text(score: &Score, recorded: Option<GameResult>) -> Option<String> {
    let count = score.count.as_ref()?;
    let remark = match recorded {
        Some(recorded) if score.verdict(recorded) >= Some(Verdict::Unconfirmed) => {
            let cause =
                count.describe_cause().map(|cause| format!("; {cause}")).unwrap_or_default();
            format!(", but the record says {recorded}{cause}")
        }
        _ => String::new(),
    };
    Some(format!("Counted as {}{remark}.", count.describe()))
}

fn place(point: Point, size: Size) -> usize {
    usize::from(point.row()) * usize::from(size.width()) + usize::from(point.column())
}

/// 1 for Black, 2 for White and 0 for neither.
fn code(color: Option<Color>) -> usize {
    color.map_or(0, |color| 1 + usize::from(color == Color::White))
}

/// In the order in which `viewer.js` takes it apart.
fn node_data(node: &NodeChange, size: Size) -> Value {
    let changes: Vec<usize> =
        node.points.iter().map(|&(point, stone)| 3 * place(point, size) + code(stone)).collect();
    let markers: Vec<Value> = node
        .markers
        .iter()
        .filter_map(|(point, marker)| marker_data(*point, marker, size))
        .collect();
    let point = node.mv.and_then(|mv| mv.point).map_or(-1, |point| place(point, size) as i64);
    json!([
        node.parent,
        node.move_number,
        code(node.mv.map(|mv| mv.color)),
        point,
        node.captures.black,
        node.captures.white,
        changes,
        markers,
        rarities(node, size)
    ])
}

/// What few nodes have.
fn rarities(node: &NodeChange, size: Size) -> Value {
    let corners = |window: Rectangle| {
        [window.top_left(), window.bottom_right()].map(|corner| place(corner, size))
    };
    let places =
        |points: &Vec<Point>| points.iter().map(|&point| place(point, size)).collect::<Value>();
    let mut rarities = serde_json::Map::new();
    for (key, value) in [
        ("name", node.name.as_deref().map(|name| json!(printable(name)))),
        ("given", node.given_number.map(Value::from)),
        ("window", node.window.map(|window| json!(corners(window)))),
        ("dimmed", node.dimmed.as_ref().map(places)),
    ] {
        rarities.extend(value.map(|value| (key.to_owned(), value)));
    }
    rarities.into()
}

fn marker_data(point: Point, marker: &Marker, size: Size) -> Option<Value> {
    let (kind, value) = match marker {
        Marker::Label(text) => ("label", json!(printable(text))),
        Marker::Territory(owner) => ("territory", json!(code(Some(*owner)))),
        Marker::ArrowTo(end) => ("arrow", json!(place(*end, size))),
        Marker::LineTo(end) => ("line", json!(place(*end, size))),
        Marker::Circle => ("circle", Value::Null),
        Marker::Square => ("square", Value::Null),
        Marker::Triangle => ("triangle", Value::Null),
        Marker::Cross => ("cross", Value::Null),
        _ => return None,
    };
    Some(json!([place(point, size), kind, value]))
}

/// On the `board` as the record leaves it, so the points that finishing has filled stay blank.
fn territory(count: &Count, board: &Board) -> Value {
    let territory = |point| {
        let owner = count.owner(point).filter(|&owner| {
            count.board.get(point) != Some(owner) && board.get(point) != Some(owner)
        })?;
        marker_data(point, &Marker::Territory(owner), board.size())
    };
    board.size().points().filter_map(territory).collect()
}
