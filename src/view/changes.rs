//! A game as a viewer needs it, so that the viewer need know no rules.

use super::{Marker, markup, text};
use crate::go::{ByColor, Color, Mark, Move, Point, Rectangle};
use crate::record::Record;
use crate::replay;
use crate::sgf::{Node, PropId};

/// The changes that one node makes to the board, with its marks and its words.
#[derive(Clone, Debug)]
pub struct NodeChange {
    /// The index of the node's parent, which always comes earlier in the list.
    pub parent: Option<usize>,
    /// The node's move.
    pub mv: Option<Move>,
    /// The moves made so far on the node's line of play.
    pub move_number: u32,
    /// Each point that has changed, with what it now holds.
    pub points: Vec<(Point, Option<Color>)>,
    /// The stones that each side has taken so far.
    pub captures: ByColor<u32>,
    /// The node's marks and labels.
    pub markers: Vec<(Point, Marker)>,
    /// The node's comment.
    pub comment: Option<String>,
    /// The node's name, which is `N`.
    pub name: Option<String>,
    /// The number that `MN` gives to the node's move. Later moves count on from that.
    pub given_number: Option<u32>,
    /// The part of the board to show from here on, if the node sets one.
    pub window: Option<Rectangle>,
    /// The points to grey out from here on, if the node sets them.
    pub dimmed: Option<Vec<Point>>,
    /// Whether `BM` calls the move a bad one.
    pub is_bad_move: bool,
}

impl NodeChange {
    pub(crate) fn of_every_node(record: &Record) -> impl Iterator<Item = NodeChange> {
        let tree = &record.tree;
        let mut played = replay::starting_position(record);
        let mut after: Vec<Mark> = Vec::with_capacity(tree.len());
        let change = move |node: Node| {
            let before = node.parent().map(|parent| after[parent]);
            if node.starts_variation()
                && let Some(before) = before
            {
                played.rewind(before);
            }
            let mv = replay::carry_out(record, node.index(), &mut played).step.mv();
            after.push(played.mark());
            let mut points: Vec<_> = played
                .changes_since(before)
                .map(|point| (point, played.board().get(point)))
                .collect();
            points.sort_unstable();
            points.dedup();
            let mut markers = Vec::new();
            markup::read(node, record.size, &mut markers);
            let has = |id| node.get(id).is_some();
            NodeChange {
                parent: node.parent(),
                mv,
                move_number: played.move_number(),
                points,
                captures: played.prisoners(),
                markers,
                comment: text::comment(record, node),
                name: text::name(node),
                given_number: text::number(node),
                window: has(PropId::VW).then(|| markup::window(&[node], record.size)),
                dimmed: has(PropId::DD).then(|| markup::dimmed(&[node], record.size)),
                is_bad_move: has(PropId::from_name(b"BM")),
            }
        };
        tree.nodes().map(change)
    }
}
