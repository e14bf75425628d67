//! Some of a tree's nodes, as a tree of their own over the same text.

use std::borrow::Cow;

use super::{Node, Property, Tree};
use crate::sgf::Builder;

impl Tree<'_> {
    /// The tree of these `nodes`, with the properties that `keeps` accepts. `nodes` are indices in
    /// file order, and must include the parent of each.
    pub fn part(&self, nodes: &[usize], keeps: impl Fn(Node, Property) -> bool) -> Tree<'_> {
        let mut builder = Builder::with_room(nodes.len());
        for node in nodes.iter().map(|&index| self.node(index)) {
            let parent =
                node.parent().map_or(0, |parent| nodes.partition_point(|&index| index < parent));
            builder.node_below(parent as u32, node.span().start);
            node.properties()
                .filter(|&property| keeps(node, property))
                .for_each(|kept| builder.copy(kept));
        }
        let mut part = builder.finish(Cow::Borrowed(self.text()));
        let starts = part.nodes.iter().map(|node| node.start);

        // On the main line, a diagram is the game itself.
        let in_variations =
            starts.skip(part.first_variation.map_or(nodes.len(), |first| first as usize));
        let mut diagrams: Vec<_> =
            in_variations.filter_map(|start| self.diagram_at(start)).collect();
        tiny_sort::stable::sort_by_key(&mut diagrams, |diagram| diagram.start);
        diagrams.dedup();
        part.diagrams = diagrams;
        part
    }
}
