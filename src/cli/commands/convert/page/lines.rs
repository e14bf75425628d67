//! A game's nodes as a page holds them, and the lines of play through them.

use anyhow::{Result, ensure};
use sgfkit::Game;
use sgfkit::record::Record;
use sgfkit::view::{Marker, Moment, NodeChange, View};

/// The most nodes, stones and marks on one game's page.
const MOST_ITEMS: usize = 300_000;

pub fn nodes(record: &Record) -> Result<Vec<NodeChange>> {
    let (mut nodes, mut items) = (Vec::new(), 0);
    for node in record.changes() {
        items +=
            1 + node.points.len() + node.markers.len() + node.dimmed.as_ref().map_or(0, Vec::len);
        ensure!(
            items <= MOST_ITEMS,
            "a page takes at most {MOST_ITEMS} nodes, stones and marks of one game"
        );
        nodes.push(node);
    }
    Ok(nodes)
}

/// For a problem of a book, the node that sets it up and the comments before that, which are the
/// book's and are taken out of `nodes`. For any other game, the root and no comments.
pub fn take_preface(game: &Game, nodes: &mut [NodeChange]) -> (usize, Vec<String>) {
    let first_stones = nodes.iter().position(|node| !node.points.is_empty());
    match first_stones {
        Some(first) if game.variation().is_some() && nodes[first].mv.is_none() => {
            (first, nodes[..first].iter_mut().filter_map(|node| node.comment.take()).collect())
        }
        _ => (0, Vec::new()),
    }
}

/// The nodes of each line of play that no earlier line has. They follow each other in the list.
pub fn own_nodes(nodes: &[NodeChange]) -> Vec<std::ops::Range<usize>> {
    let starts =
        (0..nodes.len()).filter(|&index| index == 0 || nodes[index].parent != Some(index - 1));
    let starts: Vec<usize> = starts.chain([nodes.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Whether a node needs a diagram of that very moment, as a comment that comes with marks does.
pub fn needs_diagram(node: &NodeChange) -> bool {
    let is_spoken_of = |(_, marker): &(_, Marker)| !matches!(marker, Marker::Territory(_));
    node.comment.is_some() && node.markers.iter().any(is_spoken_of)
}

/// A kifu of the moves from `first` to `last` of one line of play. A variation is numbered from 1.
pub fn numbered(record: &Record, variation: usize, first: u32, last: u32) -> Option<View> {
    let mut moment = Moment::default();
    (moment.variation, moment.numbered_from, moment.after_move) =
        (variation, Some(first), Some(last));
    moment.numbers_from_one = variation > 0;
    record.view(&moment)
}
