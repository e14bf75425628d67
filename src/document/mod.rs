//! A game's content in standard form, and the formats that it is written in.

mod counted;
mod editing;
pub(crate) mod json;
mod normalize;
mod reshape;
mod sgf;
mod standardize;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::go::{Move, Size};
use crate::sgf::PropId;
pub use editing::{BadName, NodeMut};
pub use reshape::Reshape;

/// A game to build or to change: everything that it says, free of how a file spelt it.
///
/// It records what it is given, legal or not. [`Game::validate`](crate::Game::validate) judges that.
///
/// ```
/// use sgfkit::{Color, Document, Move, Size};
///
/// let mut document = Document::new(Size::STANDARD);
/// document.root().set("PB", "Ada")?;
/// document.push(Move { color: Color::Black, point: Size::STANDARD.point_named("Q16") });
/// assert_eq!(document.to_sgf(), "(;GM[1]FF[4]CA[UTF-8]SZ[19]PB[Ada]\n;B[pd])\n");
/// # Ok::<(), sgfkit::BadName>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document<'a> {
    /// The root is first, and each other node comes after its parent.
    nodes: Vec<Node<'a>>,
    /// The children of each node that it has been worked out for, which editing alone needs.
    children: Vec<Vec<usize>>,
    /// A node of the main line, from which its end is sought.
    known_main_node: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Node<'a> {
    parent: Option<usize>,
    #[serde(with = "json::as_object")]
    properties: Vec<Property<'a>>,
}

/// A name, and one or more values.
type Property<'a> = (Cow<'a, str>, Vec<Value<'a>>);

/// A value with its escapes resolved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Value<'a> {
    Text(Cow<'a, str>),
    /// A composed value with a colon inside one of its parts.
    Parts(Vec<Cow<'a, str>>),
}

impl<'a> Value<'a> {
    fn text(text: impl Into<Cow<'a, str>>) -> Value<'a> {
        Value::Text(text.into())
    }

    /// With a colon between its parts.
    fn joined(&self) -> Cow<'_, str> {
        match self {
            Value::Text(text) => Cow::Borrowed(text),
            Value::Parts(parts) => Cow::Owned(parts.join(":")),
        }
    }
}

impl<'a> Node<'a> {
    fn values_mut(&mut self, name: &str) -> Option<&mut Vec<Value<'a>>> {
        self.properties.iter_mut().find(|(known, _)| known == name).map(|(_, values)| values)
    }

    /// Adds one more value, and the property if it is new.
    fn add(&mut self, name: impl Into<Cow<'a, str>>, text: impl Into<Cow<'a, str>>) {
        let name = name.into();
        match self.values_mut(&name) {
            Some(values) => values.push(Value::text(text)),
            None => self.properties.push((name, vec![Value::text(text)])),
        }
    }
}

impl<'a> Document<'a> {
    /// A root with no properties.
    pub(crate) fn empty() -> Document<'a> {
        Document::from_nodes(vec![Node { parent: None, properties: Vec::new() }])
    }

    fn from_nodes(nodes: Vec<Node<'a>>) -> Document<'a> {
        Document { nodes, children: Vec::new(), known_main_node: 0 }
    }

    /// Gives the index of the new node, which is the last child of `parent`.
    pub(crate) fn add_node(&mut self, parent: usize) -> usize {
        self.nodes.push(Node { parent: Some(parent), properties: Vec::new() });
        self.nodes.len() - 1
    }

    /// Gives the index of the move's node, which is the last child of `parent`.
    pub(crate) fn add_move(&mut self, parent: usize, mv: Move) -> usize {
        let node = self.add_node(parent);
        self.add(
            node,
            mv.color.letter_name(),
            mv.point.map(|point| point.to_string()).unwrap_or_default(),
        );
        node
    }

    /// Adds one more value to a property of `node`.
    pub(crate) fn add(&mut self, node: usize, name: &'a str, text: impl Into<Cow<'a, str>>) {
        self.nodes[node].add(name, text);
    }

    /// Replaces the first property with this name, wherever it stands, or else adds one to the root.
    pub(crate) fn replace(&mut self, name: &'a str, text: String) {
        match self.nodes.iter_mut().find_map(|node| node.values_mut(name)) {
            Some(values) => *values = vec![Value::text(text)],
            None => self.add(0, name, text),
        }
    }

    /// Adds a line to a property of `node` that holds one text.
    pub(crate) fn add_line(&mut self, node: usize, name: &'a str, line: &str) {
        match self.nodes[node].values_mut(name).and_then(|values| values.first_mut()) {
            Some(Value::Text(text)) => text.to_mut().extend(["\n", line]),
            _ => self.add(node, name, line.to_owned()),
        }
    }

    /// How many nodes the main line has. They come first, if the document was made from a tree.
    fn main_line_len(&self) -> usize {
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

fn id_of(name: &str) -> PropId {
    PropId::from_name(name.as_bytes())
}
