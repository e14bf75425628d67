//! Some of a tree's nodes, as a tree of their own over the same text.

use std::borrow::Cow;

use super::{Node, Property, Tree};
use crate::sgf::Builder;

impl Tree<'_> {
    /// `nodes` are indices in file order, and hold the parent of each.
    pub fn part(&self, nodes: &[usize], keeps: impl Fn(Node, Property) -> bool) -> Tree<'_> {
        let mut builder = Builder::with_room(nodes.len());
        for node in nodes.iter().map(|&index| self.node(index)) {
            let parent =
                node.parent().map_or(0, |parent| nodes.partition_point(|&index| index < parent));
            builder.node_below(parent as u32, node.span().start);
            for property in node.properties().filter(|&property| keeps(node, property)) {
                builder.property(property.id, property.start);
                property.spans().for_each(|span| builder.value(span));
            }
        }
        let mut part = builder.finish(Cow::Borrowed(self.text()));
        let starts = part.nodes.iter().map(|node| node.start);
        let diagram_at = |start| self.diagrams.binary_search_by_key(&start, |span| span.start).ok();
        // On the main line, a diagram is the game itself.
        let in_variations =
            starts.skip(part.first_variation.map_or(nodes.len(), |first| first as usize));
        part.diagrams =
            in_variations.filter_map(diagram_at).map(|place| self.diagrams[place]).collect();
        part
    }
}
