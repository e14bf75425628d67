//! The marks, labels and window that a record asks for.

use super::Marker;
use crate::go::{Color, Point, PointMap, Rectangle, Size};
use crate::record::point;
use crate::sgf::{Node, PropId, Property, text};

/// Adds the markup of `node`. A value that names no point of the board is passed over.
pub(super) fn read(node: Node, size: Size, markers: &mut Vec<(Point, Marker)>) {
    let at = |raw: &str| point::point(raw.as_bytes(), size).ok();
    for property in node.properties() {
        // A few bytes can mark the whole board, any number of times.
        if markers.len() > 4 * size.area() {
            return;
        }
        let pairs = property.values().filter_map(|(raw, _)| raw.split_once(':'));
        let with_pairs = |marker: &dyn Fn(&str) -> Option<Marker>| -> Vec<_> {
            pairs.clone().filter_map(|(first, second)| at(first).zip(marker(second))).collect()
        };
        let everywhere = |marker: Marker| -> Vec<_> {
            points(property, size).into_iter().map(|point| (point, marker.clone())).collect()
        };
        markers.extend(match property.id() {
            PropId::CR => everywhere(Marker::Circle),
            PropId::SQ | PropId::SL => everywhere(Marker::Square),
            PropId::TR => everywhere(Marker::Triangle),
            PropId::MA | PropId::M => everywhere(Marker::Cross),
            PropId::TB => everywhere(Marker::Territory(Color::Black)),
            PropId::TW => everywhere(Marker::Territory(Color::White)),
            PropId::LB => {
                with_pairs(&|label| Some(Marker::Label(text::simple_text(label).into_owned())))
            }
            PropId::AR => with_pairs(&|to| at(to).map(Marker::ArrowTo)),
            PropId::LN => with_pairs(&|to| at(to).map(Marker::LineTo)),
            PropId::L => {
                let letters = ('A'..='Z').map(|letter| Marker::Label(letter.to_string()));
                property.values().filter_map(|(raw, _)| at(raw)).zip(letters).collect()
            }
            _ => continue,
        });
    }
}

fn rectangles(property: Property, size: Size) -> impl Iterator<Item = Rectangle> {
    property.values().filter_map(move |(raw, _)| point::rectangle(raw, size).ok())
}

/// The points of a property, each once, however often the values cover it.
fn points(property: Property, size: Size) -> Vec<Point> {
    let mut seen = PointMap::new(size, false);
    let listed = rectangles(property, size).take(size.area()).flat_map(Rectangle::points);
    listed.filter(|&point| !std::mem::replace(&mut seen[point], true)).collect()
}

/// The part of the board that the last `VW` on `path` shows. An empty `VW` shows the whole board
/// again.
pub(super) fn window(path: &[Node], size: Size) -> Rectangle {
    let view = path.iter().rev().find_map(|node| node.get(PropId::VW));
    let corners = view.into_iter().flat_map(|view| rectangles(view, size));
    Rectangle::enclosing(corners.flat_map(|part| [part.top_left(), part.bottom_right()]))
        .unwrap_or(Rectangle::whole(size))
}

/// The points that the last `DD` on `path` greys out. An empty `DD` clears them.
pub(super) fn dimmed(path: &[Node], size: Size) -> Vec<Point> {
    let last = path.iter().rev().find_map(|node| node.get(PropId::DD));
    last.map(|property| points(property, size)).unwrap_or_default()
}
