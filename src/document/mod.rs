//! A game to build or to change, and the formats that it is written in.
//!
//! ```
//! use sgfkit::document::Document;
//! use sgfkit::go::{Color, Move, Size};
//!
//! let mut document = Document::new(Size::STANDARD);
//! document.root().set("PB", "Ada")?;
//! document.push(Move { color: Color::Black, point: Size::STANDARD.point_named("Q16") });
//! assert_eq!(document.to_sgf(), "(;GM[1]FF[4]CA[UTF-8]SZ[19]PB[Ada]\n;B[pd])\n");
//! # Ok::<(), sgfkit::document::BadName>(())
//! ```

mod anonymous;
mod editing;
pub(crate) mod json;
mod normalize;
mod property;
mod reshape;
mod root;
mod sgf;
mod standardize;
mod swapped;
mod walk;

use crate::decode::{Encoding, Guessed};
use crate::go::{Move, PackedMove, Size};
use crate::record::Record;
use crate::sgf::{PropId, Scope, Tree};
pub use editing::{BadName, NodeMut};
pub(crate) use property::{Key, Property, Value};
pub use reshape::Reshape;
use standardize::Original;
use walk::{Content, Visit};

/// Everything that a game says, free of how a file spelt it.
///
/// A document records the moves that it is given, legal or not.
/// [`Game::validate`](crate::Game::validate) judges them.
#[derive(Clone, Debug)]
pub struct Document<'a> {
    /// The game that the document was made from. Until something is changed, `nodes` is empty and
    /// the document is written straight from this game.
    original: Option<Original<'a>>,
    /// The root is first, and each other node comes after its parent.
    pub(crate) nodes: Vec<OwnNode<'a>>,
    /// The children of each node, as far as they have been worked out. Only editing needs them.
    children: Vec<Vec<usize>>,
    /// A node of the main line, from which its end is sought.
    known_main_node: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct OwnNode<'a> {
    pub parent: Option<usize>,
    pub properties: Vec<Property<'a>>,
    /// After [`copy_runs`](Document::copy_runs), a run of nodes that each hold only a move. This
    /// node then stands for the whole run, and has no properties.
    moves: Vec<PackedMove>,
}

impl<'a> OwnNode<'a> {
    fn new(parent: Option<usize>, properties: Vec<Property<'a>>) -> OwnNode<'a> {
        OwnNode { parent, properties, moves: Vec::new() }
    }

    /// Adds `values` to the extra of the property `key`, but for those that are blank or there already.
    fn keep_in_extra(&mut self, key: &Key<'a>, values: Vec<Value<'a>>) {
        for value in values.into_iter().filter(|value| !value.is_blank()) {
            let kept = self.values_mut(key.extra());
            if !kept.contains(&value) {
                kept.push(value);
            }
        }
    }

    pub fn get(&self, key: impl Into<Key<'a>>) -> Option<&Property<'a>> {
        let key = key.into();
        self.properties.iter().find(|property| property.key == key)
    }

    /// The values of a property, which is added if it is new.
    pub fn values_mut(&mut self, key: impl Into<Key<'a>>) -> &mut Vec<Value<'a>> {
        let key = key.into();
        let place = self.properties.iter().position(|property| property.key == key);
        let place = place.unwrap_or_else(|| {
            self.properties.push(Property { key, values: Vec::new() });
            self.properties.len() - 1
        });
        &mut self.properties[place].values
    }
}

impl<'a> Document<'a> {
    /// The document of a game as it was read. `record` is `None` if the moves cannot be understood;
    /// they are then left as they are.
    pub(crate) fn of(
        tree: &'a Tree<'a>,
        record: Option<&'a Record<'a>>,
        doubtful_encoding: Option<Encoding>,
    ) -> Document<'a> {
        Document {
            original: Some(Original::new(tree, record, doubtful_encoding)),
            ..Document::from_nodes(Vec::new())
        }
    }

    fn from_nodes(nodes: Vec<OwnNode<'a>>) -> Document<'a> {
        Document { original: None, nodes, children: Vec::new(), known_main_node: 0 }
    }

    /// The record that the document was made from, if its game can be replayed.
    fn record(&self) -> Option<&'a Record<'a>> {
        self.original?.record
    }

    /// Copies the nodes out of the original, so that they can be changed.
    pub(crate) fn copy_nodes(&mut self) {
        if self.nodes.is_empty() {
            let mut nodes = Vec::new();
            self.for_each_node(|parent, all| nodes.push(OwnNode::new(parent, all.to_vec())));
            self.nodes = nodes;
        }
    }

    /// As [`copy_nodes`](Document::copy_nodes), but each run of plain moves becomes one node. That is
    /// much quicker, and serves for changes that add nothing to a move.
    fn copy_runs(&mut self) {
        // For each node that is made, how many of the original's come before it.
        let (mut nodes, mut starts, mut count) = (Vec::new(), Vec::new(), 0);
        self.walk(|Visit { parent, content, .. }| {
            let parent = parent.map(|old| starts.partition_point(|&start| start <= old) - 1);
            let node = match content {
                Content::Moves(run) => {
                    OwnNode { parent, properties: Vec::new(), moves: run.to_vec() }
                }
                Content::Properties(properties) => OwnNode::new(parent, properties.to_vec()),
            };
            starts.push(count);
            count += node.moves.len().max(1);
            nodes.push(node);
        });
        self.nodes = nodes;
    }

    /// Adds an empty node as the last child of `parent`, and returns its index.
    pub(crate) fn add_node(&mut self, parent: usize) -> usize {
        self.nodes.push(OwnNode::new(Some(parent), Vec::new()));
        self.nodes.len() - 1
    }

    /// Adds a node with this move as the last child of `parent`, and returns its index.
    pub(crate) fn add_move(&mut self, parent: usize, mv: Move) -> usize {
        self.nodes.push(OwnNode::new(Some(parent), vec![Property::of_move(mv)]));
        self.nodes.len() - 1
    }

    pub(crate) fn remove_last_node(&mut self) {
        self.nodes.pop();
    }

    /// Adds one more value to a property of `node`.
    pub(crate) fn add(
        &mut self,
        node: usize,
        key: impl Into<Key<'a>>,
        value: impl Into<Value<'a>>,
    ) {
        self.nodes[node].values_mut(key).push(value.into());
    }

    /// Adds a line to a property of `node` that holds one text.
    pub(crate) fn add_line(&mut self, node: usize, id: PropId, line: &str) {
        let values = self.nodes[node].values_mut(id);
        match values.first_mut() {
            Some(Value::Text(text)) => text.to_mut().extend(["\n", line]),
            _ => values.push(line.to_owned().into()),
        }
    }

    /// Replaces a property of the game as a whole.
    pub(crate) fn set_information(&mut self, id: PropId, value: impl ToString) {
        let node = self.node_of_information(id);
        *self.nodes[node].values_mut(id) = vec![value.to_string().into()];
    }

    /// The node of the main line that holds this property of the game. For a new property, the node
    /// with the rest of the game information.
    pub(crate) fn node_of_information(&self, id: PropId) -> usize {
        let main_line = &self.nodes[..self.main_line_len()];
        let has_information = |node: &OwnNode| {
            id.scope() == Scope::GameInfo
                && node.properties.iter().any(|other| other.id().scope() == Scope::GameInfo)
        };
        let own = main_line.iter().position(|node| node.get(id).is_some());
        own.or_else(|| main_line.iter().position(has_information)).unwrap_or(0)
    }

    /// Decodes as `encoding` the text that an earlier conversion decoded on a `guess`.
    pub(crate) fn decode_again(&mut self, guess: Guessed, encoding: Encoding) {
        self.copy_nodes();
        self.retain(|property| property.id() != PropId::SKE);
        let properties = self.nodes.iter_mut().flat_map(|node| &mut node.properties);
        for value in properties.flat_map(|property| &mut property.values) {
            let texts = match value {
                Value::Text(text) | Value::Label(_, text) => std::slice::from_mut(text),
                Value::Parts(parts) => parts,
                _ => continue,
            };
            for text in texts {
                *text = guess.undone(text, encoding).into();
            }
        }
    }

    /// Makes the line of play that leads to `end` the main line.
    pub(crate) fn make_main_line(&mut self, end: usize) {
        let mut is_on_line = vec![false; self.nodes.len()];
        std::iter::successors(Some(end), |&node| self.nodes[node].parent)
            .for_each(|node| is_on_line[node] = true);
        let mut nodes: Vec<(usize, OwnNode)> =
            std::mem::take(&mut self.nodes).into_iter().enumerate().collect();
        tiny_sort::stable::sort_by_key(&mut nodes, |&(old, _)| !is_on_line[old]);
        let mut places = vec![0; nodes.len()];
        nodes.iter().enumerate().for_each(|(new, &(old, _))| places[old] = new);
        self.nodes = nodes
            .into_iter()
            .map(|(_, node)| OwnNode { parent: node.parent.map(|old| places[old]), ..node })
            .collect();
        (self.children, self.known_main_node) = (Vec::new(), 0);
    }

    fn retain(&mut self, is_kept: impl Fn(&Property) -> bool) {
        self.nodes.iter_mut().for_each(|node| node.properties.retain(&is_kept));
    }

    /// How many nodes the main line has. They come first, if the document was made from a tree.
    pub(crate) fn main_line_len(&self) -> usize {
        let follows_on = |&index: &usize| self.nodes[index].parent == index.checked_sub(1);
        (0..self.nodes.len()).take_while(follows_on).count()
    }
}

/// The value of `SZ`.
fn size_value(size: Size) -> String {
    match (size.width(), size.height()) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}:{height}"),
    }
}
