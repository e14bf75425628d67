//! The public way to build a document and to change one.

use std::borrow::Cow;

use super::{Document, Key, OwnNode, Property, Value, size_value};
use crate::go::{Move, Size};
use crate::sgf::PropId;

/// A property's name is not made of letters, as SGF requires. Holds the name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no name for a property; expected capitals, such as PB")]
pub struct BadName(pub String);

pub(super) fn is_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_alphabetic())
}

impl BadName {
    /// Fails unless `name` is in capitals, as the name of a new property must be.
    pub(crate) fn check(name: &str) -> Result<(), BadName> {
        if is_name(name) && name.bytes().all(|letter| letter.is_ascii_uppercase()) {
            Ok(())
        } else {
            Err(BadName(name.to_owned()))
        }
    }
}

impl<'a> Document<'a> {
    /// A game on an empty board, with no moves yet.
    pub fn new(size: Size) -> Document<'a> {
        let properties = vec![
            Property::new(PropId::GM, "1"),
            Property::new(PropId::FF, "4"),
            Property::new(PropId::CA, "UTF-8"),
            Property::new(PropId::SZ, size_value(size)),
        ];
        Document::from_nodes(vec![OwnNode::new(None, properties)])
    }

    /// The first node, which holds the game information and any handicap.
    pub fn root(&mut self) -> NodeMut<'_, 'a> {
        self.copy_nodes();
        NodeMut { document: self, index: 0 }
    }

    /// The node of the main line that holds the move with this number, counting from 1.
    pub fn at_move(&mut self, number: u32) -> Option<NodeMut<'_, 'a>> {
        let mut node = self.root();
        let mut moves = 0;
        while moves < number {
            node = node.child(0)?;
            moves += u32::from(node.get("B").or(node.get("W")).is_some());
        }
        Some(node)
    }

    /// Adds a move at the end of the main line.
    pub fn push(&mut self, mv: Move) -> NodeMut<'_, 'a> {
        self.copy_nodes();
        while let Some(&child) = self.children_of(self.known_main_node).first() {
            self.known_main_node = child;
        }
        NodeMut { index: self.known_main_node, document: self }.push(mv)
    }

    /// The same document, borrowing nothing from the game that it was made from.
    pub fn into_owned(mut self) -> Document<'static> {
        self.copy_nodes();
        let node = |OwnNode { parent, properties, moves }| OwnNode {
            parent,
            properties: properties.into_iter().map(Property::into_owned).collect(),
            moves,
        };
        Document::from_nodes(self.nodes.into_iter().map(node).collect())
    }

    fn children_of(&mut self, node: usize) -> &[usize] {
        for index in self.children.len()..self.nodes.len() {
            self.children.push(Vec::new());
            if let Some(parent) = self.nodes[index].parent {
                self.children[parent].push(index);
            }
        }
        &self.children[node]
    }
}

/// One node of a [`Document`], to read and to change. Values are plain text, with no escapes.
#[derive(Debug)]
pub struct NodeMut<'d, 'a> {
    document: &'d mut Document<'a>,
    index: usize,
}

impl<'d, 'a> NodeMut<'d, 'a> {
    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.document.nodes[self.index]
            .get(Key::named(name.to_owned()))?
            .values
            .first()
            .map(Value::to_text)
    }

    /// Gives a property this one value: a text, or a [`Point`](crate::go::Point),
    /// [`Points`](crate::go::Points), [`GameResult`](crate::record::GameResult), [`Date`](crate::record::Date) and so on.
    ///
    /// # Errors
    /// If `name` is not in capitals.
    pub fn set(&mut self, name: &str, value: impl ToString) -> Result<&mut Self, BadName> {
        self.set_all(name, [value])
    }

    /// Gives a property a list of values, such as the points of `AB`. An empty list removes it.
    ///
    /// # Errors
    /// If `name` is not in capitals.
    pub fn set_all<I: IntoIterator<Item: ToString>>(
        &mut self,
        name: &str,
        values: I,
    ) -> Result<&mut Self, BadName> {
        BadName::check(name)?;
        let key = Key::named(name.to_owned());
        let read = |value: I::Item| Value::read(value.to_string().into(), key.id().form());
        let new: Vec<Value> = values.into_iter().map(read).collect();
        if new.is_empty() {
            return Ok(self.remove(name));
        }
        *self.document.nodes[self.index].values_mut(key) = new;
        Ok(self)
    }

    /// Removes a property, if the node has it.
    pub fn remove(&mut self, name: &str) -> &mut Self {
        self.document.nodes[self.index].properties.retain(|known| known.key.name() != name);
        self
    }

    /// Adds a move after this node, and goes on to it. If a move follows already, the new one starts
    /// a variation.
    pub fn push(self, mv: Move) -> NodeMut<'d, 'a> {
        NodeMut { index: self.document.add_move(self.index, mv), ..self }
    }

    /// Goes on to a child. 0 continues this line, and the others start variations.
    pub fn child(self, place: usize) -> Option<NodeMut<'d, 'a>> {
        let index = *self.document.children_of(self.index).get(place)?;
        Some(NodeMut { index, ..self })
    }

    /// Goes back to the parent of this node. `None` at the root.
    pub fn parent(self) -> Option<NodeMut<'d, 'a>> {
        Some(NodeMut { index: self.document.nodes[self.index].parent?, ..self })
    }
}
