//! The nodes of a document in file order, as the writers take them.

use super::{Document, Property};
use crate::go::Move;

pub(super) struct Visit<'v, 'a> {
    /// Nodes are numbered in the order of the visits.
    pub parent: Option<usize>,
    /// It is the root, or one of several children.
    pub opens_variation: bool,
    pub content: Content<'v, 'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'v, 'a> {
    /// A move and no more, as nearly every node is.
    Move(Move),
    Properties(&'v [Property<'a>]),
}

impl<'a> Document<'a> {
    pub(super) fn walk(&self, mut visit: impl FnMut(Visit<'_, 'a>)) {
        if let Some(original) = self.original
            && self.nodes.is_empty()
        {
            return original.walk(visit);
        }
        // Each node's children, as a list linked from the last to the first.
        let mut last_child = vec![None; self.nodes.len()];
        let mut elder_sibling = vec![None; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            elder_sibling[index] = node.parent.and_then(|parent| last_child[parent].replace(index));
        }
        let mut visits = 0;
        let mut waiting = vec![(0, None, true)];
        while let Some((index, mut parent, mut opens_variation)) = waiting.pop() {
            for properties in one_move_each(&self.nodes[index].properties) {
                visit(Visit { parent, opens_variation, content: Content::Properties(properties) });
                (parent, opens_variation) = (Some(visits), false);
                visits += 1;
            }
            let is_fork = last_child[index].is_some_and(|last| elder_sibling[last].is_some());
            let children = std::iter::successors(last_child[index], |&child| elder_sibling[child]);
            waiting.extend(children.map(|child| (child, parent, is_fork)));
        }
    }
}

/// A node that has been given both `B` and `W` is two nodes, as it would be if it were read as SGF.
fn one_move_each<'p, 'a>(all: &'p [Property<'a>]) -> impl Iterator<Item = &'p [Property<'a>]> {
    let second_move = (0..all.len()).filter(|&place| all[place].id().is_move()).nth(1);
    let first = &all[..second_move.unwrap_or(all.len())];
    [first].into_iter().chain(second_move.map(|place| &all[place..]))
}
