//! The data by which `viewer.js` steps through a game.

use serde::Serialize;
use serde_json::{Value, json};
use sgfkit::go::{Board, Color, Point, Size};
use sgfkit::score::Count;
use sgfkit::view::{Marker, NodeChange};

use crate::cli::output::report::printable;

#[derive(Serialize)]
pub struct GameData {
    width: u8,
    height: u8,
    columns: Vec<String>,
    /// The node that is shown first. The nodes before it belong to the book of problems, and not to
    /// this game.
    first: usize,
    /// The last node of the main line.
    last: usize,
    nodes: Vec<NodeData>,
    count: Option<Value>,
    /// For a problem, who is to play. On a phone the heading that says so is out of sight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
}

/// A node's parent, move number, colour and point, both sides' captures, the points that it changes,
/// its marks and the rest. A list keeps the page small.
#[derive(Serialize)]
struct NodeData(Option<usize>, u32, usize, i64, u32, u32, Vec<usize>, Vec<Value>, Rare);

/// A node's name, given number, window and dimmed points. Most nodes have none of them.
#[derive(Serialize)]
struct Rare {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dimmed: Option<Vec<usize>>,
}

impl GameData {
    pub fn new(size: Size, nodes: &[NodeChange], first: usize, last: usize) -> GameData {
        GameData {
            width: size.width(),
            height: size.height(),
            columns: (0..size.width()).map(Size::column_name).collect(),
            first,
            last,
            nodes: nodes.iter().map(|node| node_data(node, size)).collect(),
            count: None,
            task: None,
        }
    }

    /// Adds a count. The territory is marked on the `board` as the record leaves it, so the points
    /// that finishing has filled stay blank.
    pub fn add_count(&mut self, text: &str, count: &Count, board: &Board) {
        let territory = count.territory().filter(|&(point, owner)| board.get(point) != Some(owner));
        let marker = |(point, owner)| marker_data(point, &Marker::Territory(owner), board.size());
        let markers: Value = territory.filter_map(marker).collect();
        self.count = Some(json!({"text": text, "markers": markers}));
    }

    /// The data as JSON that can stand in an attribute between single quotes.
    pub fn to_attribute(&self) -> String {
        let json = serde_json::to_string(self).expect("numbers and strings always serialize");
        let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("'", "&#39;")];
        escapes.iter().fold(json, |json, (sign, escape)| json.replace(sign, escape))
    }
}

/// 1 for Black, 2 for White and 0 for neither.
fn code(color: Option<Color>) -> usize {
    color.map_or(0, |color| 1 + usize::from(color == Color::White))
}

fn node_data(node: &NodeChange, size: Size) -> NodeData {
    let at = |point| size.index_of(point);
    let markers = node.markers.iter();
    NodeData(
        node.parent,
        node.move_number,
        code(node.mv.map(|mv| mv.color)),
        node.mv.and_then(|mv| mv.point).map_or(-1, |point| at(point) as i64),
        node.captures.black,
        node.captures.white,
        node.points.iter().map(|&(point, stone)| 3 * at(point) + code(stone)).collect(),
        markers.filter_map(|(point, marker)| marker_data(*point, marker, size)).collect(),
        Rare {
            name: node.name.as_deref().map(|name| printable(name).into_owned()),
            given: node.given_number,
            window: node.window.map(|window| [window.top_left(), window.bottom_right()].map(at)),
            dimmed: node.dimmed.as_ref().map(|points| points.iter().copied().map(at).collect()),
        },
    )
}

fn marker_data(point: Point, marker: &Marker, size: Size) -> Option<Value> {
    let (kind, value) = match marker {
        Marker::Label(text) => ("label", json!(printable(text))),
        Marker::Territory(owner) => ("territory", json!(code(Some(*owner)))),
        Marker::ArrowTo(end) => ("arrow", json!(size.index_of(*end))),
        Marker::LineTo(end) => ("line", json!(size.index_of(*end))),
        Marker::Circle => ("circle", Value::Null),
        Marker::Square => ("square", Value::Null),
        Marker::Triangle => ("triangle", Value::Null),
        Marker::Cross => ("cross", Value::Null),
        _ => return None,
    };
    Some(json!([size.index_of(point), kind, value]))
}
