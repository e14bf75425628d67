//! Puts a tree together from its parts, in the order in which they stand in the text.

use std::borrow::Cow;

use super::{NodeEntry, PLAIN_MOVE, Property, PropertyEntry, Tree, plain_value};
use crate::diagnostic::Span;
use crate::go::{Color, PackedMove, Point};
use crate::sgf::PropId;

/// A tree that does not have its text yet.
pub(crate) struct Builder {
    tree: Tree<'static>,
    /// For each `(` not yet closed, the node that its variation hangs from.
    open: Vec<u32>,
    /// The node that the next one will hang from.
    parent: u32,
    /// The last node that has been given a move.
    node_with_move: Option<usize>,
    has_double_move: bool,
    /// The values so far, with those of plain moves.
    values: usize,
}

impl Builder {
    /// A builder with room for a game of bare moves that is `text_len` bytes long.
    pub fn with_room(text_len: usize) -> Builder {
        let tree = Tree {
            nodes: Vec::with_capacity((text_len / PLAIN_MOVE).min(1024) + 1),
            properties: Vec::with_capacity((text_len / "B[]".len()).min(32)),
            values: Vec::with_capacity((text_len / "[]".len()).min(64)),
            header: Vec::with_capacity((text_len / "B[]".len()).min(32)),
            ..Tree::empty(Cow::Borrowed(""))
        };
        Builder {
            tree,
            open: Vec::new(),
            parent: 0,
            node_with_move: None,
            has_double_move: false,
            values: 0,
        }
    }

    /// The nodes so far.
    pub fn len(&self) -> usize {
        self.tree.len()
    }

    /// The variations that are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn value_count(&self) -> usize {
        self.values
    }

    /// Whether any node has been given two moves.
    pub fn has_double_move(&self) -> bool {
        self.has_double_move
    }

    pub fn open(&mut self) {
        self.open.push(self.parent);
    }

    pub fn close(&mut self) {
        self.parent = self.open.pop().unwrap_or(0);
    }

    /// Opens a variation from the root, for a commentary diagram that stands at `span`.
    pub fn open_diagram(&mut self, span: Span) {
        self.tree.diagrams.push(span);
        (self.open, self.parent) = (vec![0], 0);
    }

    /// Adds a node. `start` is the offset of its semicolon.
    #[inline]
    pub fn node(&mut self, start: u32) {
        let (index, first_property) = (self.len() as u32, self.tree.properties.len() as u32);
        if self.parent + 1 < index {
            self.tree.first_variation.get_or_insert(index);
        }
        let parent = std::mem::replace(&mut self.parent, index);
        self.tree.nodes.push(NodeEntry { parent, first_property, start, plain_move: None });
    }

    pub(super) fn node_below(&mut self, parent: u32, start: u32) {
        self.parent = parent;
        self.node(start);
    }

    /// Continues the last node with `moves`, a run of nodes such as `;B[pd]` at the offset `start`.
    #[inline]
    pub fn plain_moves(&mut self, start: usize, moves: &[u8]) {
        let (last, first_property) = (self.len() - 1, self.tree.properties.len() as u32);
        let entry = |(index, &[_, name, _, column, row, _]): (usize, &[u8; PLAIN_MOVE])| {
            let color = if name == b'B' { Color::Black } else { Color::White };
            NodeEntry {
                parent: (last + index) as u32,
                first_property,
                start: (start + index * PLAIN_MOVE) as u32,
                plain_move: Some(PackedMove::new(Point::at(column - b'a', row - b'a'), color)),
            }
        };
        self.tree.nodes.extend(moves.as_chunks().0.iter().enumerate().map(entry));
        self.parent = self.len() as u32 - 1;
        self.node_with_move = Some(self.len() - 1);
        self.values += moves.len() / PLAIN_MOVE;
    }

    /// Adds a property. `start` is the offset of its name.
    #[inline]
    pub fn property(&mut self, id: PropId, start: u32) {
        if id.is_move() {
            self.has_double_move |=
                self.node_with_move.replace(self.tree.len() - 1) == Some(self.tree.len() - 1);
        }
        let Tree { nodes, properties, values, header, first_variation, .. } = &mut self.tree;
        // A plain move needs an entry of its own once more follows it.
        if let Some(last) = nodes.last_mut()
            && let Some(plain) = last.plain_move.take()
        {
            let (id, start) = (PropId::of_move(plain.color()), last.start + 1);
            properties.push(PropertyEntry { id, start, first_value: values.len() as u32 });
            values.push(plain_value(start));
        }
        if nodes.len() == 1 || id.describes_game() && first_variation.is_none() {
            header.push((id, properties.len() as u32));
        }
        properties.push(PropertyEntry { id, start, first_value: values.len() as u32 });
    }

    #[inline]
    pub fn value(&mut self, span: Span) {
        self.tree.values.push(span);
        self.values += 1;
    }

    /// Adds a property of another tree over the same text.
    pub(super) fn copy(&mut self, property: Property) {
        self.property(property.id, property.start);
        property.spans().for_each(|span| self.value(span));
    }

    pub fn finish(self, text: Cow<'_, str>) -> Tree<'_> {
        let mut tree = Tree { text, ..self.tree };
        for place in 0..tree.root().map_or(0, |root| root.properties().len()) {
            tree.header[place].0 = tree.node(0).meaning(tree.property(place as u32));
        }
        tree
    }
}
