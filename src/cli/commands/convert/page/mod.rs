//! A game as a page: a viewer on a screen, and a book's figures in print or with scripts off.

mod book;
pub mod problems;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use sgfkit::go::{Board, Color, Point, Rectangle, Size};
use sgfkit::score::{Count, ScoreOptions, Status};
use sgfkit::view::{Drawing, Marker, Moment, NodeChange};

use crate::cli::input::item::Item;
use crate::cli::output::report::{self, markup_escaped};
use crate::cli::output::{framing, html};

pub fn title(item: &Item) -> String {
    framing::title(&item.info()).unwrap_or_else(|| report::item_name(item))
}

pub fn end() -> String {
    html::end(include_str!("viewer.js"))
}

pub fn article(item: &Item, figure_moves: u32, drawing: &Drawing) -> Result<String> {
    let game = item.game;
    let record = game.record().context("the game cannot be replayed")?;
    let mut view = record.view(&Moment::default()).context("the game has no main line")?;
    let (size, nodes) = (view.board.size(), record.changes());
    let score =
        game.score(&ScoreOptions::default()).ok().filter(|score| score.status == Status::Counted);
    let count = score.and_then(|score| score.count);
    let last = main_line_len(&nodes) - 1;
    let data = json!({
        "width": size.width(),
        "height": size.height(),
        "columns": (0..size.width()).map(Size::column_name).collect::<Vec<_>>(),
        "last": last,
        "nodes": nodes.iter().map(|node| node_data(node, size)).collect::<Value>(),
        "count": count.as_ref().map(|count| count_data(count, &view.board)),
    });
    // The viewer draws on an empty board, and takes the margin to be the one for coordinates.
    (view.board, view.window) = (Board::new(size), Rectangle::whole(size));
    view.markers.clear();
    view.dimmed.clear();
    let empty_board = view.to_svg(&Drawing::default());
    let info = game.info();
    let mut facts: Vec<String> = ["EV", "RO", "PC"]
        .into_iter()
        .filter_map(|name| Some(game.get(name)?.into_owned()))
        .collect();
    facts.extend(framing::komi(count.as_ref().map_or_else(|| game.komi(), |count| count.komi)));
    facts.extend((info.handicap > 0).then(|| format!("{} handicap stones", info.handicap)));
    let remark = game
        .root()
        .and_then(|root| root.get("GC"))
        .map(|text| format!("<p>{}</p>\n", html::lines(&text)));
    Ok(format!(
        "<article data-game='{}'>\n<h1>{}</h1>\n<p class=\"brief\">{}</p>\n{}<template><div class=\"viewer beside\">{empty_board}{}</div></template>\n<div class=\"book\">\n{}{}</div>\n</article>\n",
        markup_escaped(&data.to_string()).replace("&quot;", "\"").replace('\'', "&#39;"),
        markup_escaped(&title(item)),
        markup_escaped(&facts.join(" · ")),
        remark.unwrap_or_default(),
        include_str!("controls.html"),
        book::figures(record, &nodes, figure_moves, drawing),
        count
            .map(|count| format!("<p class=\"verdict\">{}</p>\n", count_text(&count)))
            .unwrap_or_default(),
    ))
}

fn main_line_len(nodes: &[NodeChange]) -> usize {
    (0..nodes.len()).take_while(|&index| nodes[index].parent == index.checked_sub(1)).count()
}

fn count_text(count: &Count) -> String {
    format!("Counted as {}.", count.describe())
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
        markers
    ])
}

fn marker_data(point: Point, marker: &Marker, size: Size) -> Option<Value> {
    let (kind, value) = match marker {
        Marker::Label(text) => ("label", json!(text)),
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
fn count_data(count: &Count, board: &Board) -> Value {
    let territory = |point| {
        let owner = count.owner(point).filter(|&owner| {
            count.board.get(point) != Some(owner) && board.get(point) != Some(owner)
        })?;
        marker_data(point, &Marker::Territory(owner), board.size())
    };
    json!({"text": count_text(count), "markers": board.size().points().filter_map(territory).collect::<Value>()})
}
