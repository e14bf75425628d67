//! A game as a viewer needs it, so that the viewer need know no rules.

use super::{Marker, markup};
use crate::go::{ByColor, Color, Mark, Move, Point};
use crate::record::Record;
use crate::replay;
use crate::sgf::PropId;

/// What one node does to the board, and what it shows.
#[derive(Clone, Debug)]
pub struct NodeChange {
    /// The place in the list of the node before it, which always comes earlier.
    pub parent: Option<usize>,
    /// Its move.
    pub mv: Option<Move>,
    /// The moves made so far on its line.
    pub move_number: u32,
    /// Each point that has changed, with what it now holds.
    pub points: Vec<(Point, Option<Color>)>,
    /// The stones that each side has taken so far.
    pub captures: ByColor<u32>,
    /// Its markup.
    pub markers: Vec<(Point, Marker)>,
    /// Its comment.
    pub comment: Option<String>,
}

impl NodeChange {
    pub(crate) fn of_every_node(record: &Record) -> Vec<NodeChange> {
        let tree = &record.tree;
        let mut played = replay::starting_position(record);
        let mut after: Vec<Mark> = Vec::with_capacity(tree.len());
        let change = |node: crate::sgf::Node| {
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
            let comment = node.joined_text(PropId::C).map(|comment| comment.trim().to_owned());
            NodeChange {
                parent: node.parent(),
                mv,
                move_number: played.move_number(),
                points,
                captures: played.prisoners(),
                markers,
                comment,
            }
        };
        tree.nodes().map(change).collect()
    }
}
