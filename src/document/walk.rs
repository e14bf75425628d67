//! The nodes of a document in file order, as the writers take them.

use super::{Document, Property, Value};
use crate::go::PackedMove;
use crate::sgf::PropId;

pub(super) struct Visit<'v, 'a> {
    /// The parent of the first node of this visit. Nodes are numbered in the order in which they
    /// are visited.
    pub parent: Option<usize>,
    /// The node is the root, or one of several children.
    pub opens_variation: bool,
    pub content: Content<'v, 'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'v, 'a> {
    /// A run of nodes that are each a move and no more, as nearly all are. Each continues the one before.
    Moves(&'v [PackedMove]),
    Properties(&'v [Property<'a>]),
}

impl<'a> Document<'a> {
    /// As [`walk`](Document::walk), with the parent and the properties of one node at a time.
    pub(crate) fn for_each_node(&self, mut visit: impl FnMut(Option<usize>, &[Property<'a>])) {
        let (mut count, mut lone_move) = (0, [Property::new(PropId::B, Value::EMPTY)]);
        self.walk(|Visit { mut parent, content, .. }| match content {
            Content::Properties(properties) => {
                visit(parent, properties);
                count += 1;
            }
            Content::Moves(moves) => {
                for mv in moves {
                    (lone_move[0].key, lone_move[0].values[0]) =
                        (PropId::of_move(mv.color()).into(), mv.point().into());
                    visit(parent.replace(count), &lone_move);
                    count += 1;
                }
            }
        });
    }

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
            let node = &self.nodes[index];
            let mut visit_next = |content, nodes: usize| {
                visit(Visit { parent, opens_variation, content });
                visits += nodes;
                (parent, opens_variation) = (Some(visits - 1), false);
            };
            if node.moves.is_empty() {
                one_move_each(&node.properties)
                    .for_each(|own| visit_next(Content::Properties(own), 1));
            } else {
                visit_next(Content::Moves(&node.moves), node.moves.len());
            }
            let is_fork = last_child[index].is_some_and(|last| elder_sibling[last].is_some());
            let children = std::iter::successors(last_child[index], |&child| elder_sibling[child]);
            waiting.extend(children.map(|child| (child, parent, is_fork)));
        }
    }
}

/// Splits the properties of a node that has both `B` and `W` into two nodes, as reading it as SGF
/// would.
fn one_move_each<'p, 'a>(all: &'p [Property<'a>]) -> impl Iterator<Item = &'p [Property<'a>]> {
    let second_move = (0..all.len()).filter(|&place| all[place].id().is_move()).nth(1);
    let first = &all[..second_move.unwrap_or(all.len())];
    [first].into_iter().chain(second_move.map(|place| &all[place..]))
}
