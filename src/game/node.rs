//! The tree of a game, to walk and to read.

use std::borrow::Cow;
use std::fmt;

use super::Game;
use crate::go::{Move, Point, Rectangle};
use crate::record::{Record, point};
use crate::sgf::{self, Form, PropId, Property, Scope, Tree, text};

/// One node of a game: a move, some setup, or neither, with its comments and other properties.
///
/// Names are those of FF\[4\], such as `C` and `PB`. Values are plain text, with no escapes.
#[derive(Clone, Copy)]
pub struct Node<'g> {
    pub(super) tree: &'g Tree<'g>,
    pub(super) record: Option<&'g Record<'g>>,
    pub(super) index: usize,
}

impl<'g> Node<'g> {
    pub(super) fn inner(self) -> sgf::Node<'g> {
        self.tree.node(self.index)
    }

    /// The node before this one. `None` at the root.
    pub fn parent(self) -> Option<Node<'g>> {
        Some(Node { index: self.inner().parent()?, ..self })
    }

    /// The nodes after this one. The first continues this line, and the others start variations.
    pub fn children(self) -> impl Iterator<Item = Node<'g>> {
        self.inner().children().map(move |child| Node { index: child.index(), ..self })
    }

    /// The node's move. A move that names no point of the board is given as a pass.
    pub fn mv(self) -> Option<Move> {
        self.record?.steps.all()[self.index].mv()
    }

    /// The first value of a property that is not blank, or else its first. For a comment, all of
    /// them, a line each.
    pub fn get(self, name: &str) -> Option<Cow<'g, str>> {
        let id = PropId::from_name(name.as_bytes());
        if id.form() == Form::Text
            && let Some(text) = self.inner().joined_text(id)
        {
            return Some(text);
        }
        let mut values = self.values(name);
        let first = values.next()?;
        if first.trim().is_empty() {
            values.find(|value| !value.trim().is_empty()).or(Some(first))
        } else {
            Some(first)
        }
    }

    /// Every value of a property.
    pub fn values(self, name: &str) -> impl Iterator<Item = Cow<'g, str>> {
        let named =
            self.inner().properties().filter(move |&property| property.standard_name() == name);
        named.flat_map(Property::values).map(|(raw, _)| text::unescape(raw))
    }

    /// The points of a list such as `AB` or `TR`, with each rectangle spelt out. A value that names
    /// no point of the board is passed over.
    pub fn points(self, name: &str) -> impl Iterator<Item = Point> {
        let size = self.record.map(|record| record.size);
        self.values(name)
            .filter_map(move |value| point::rectangle(&value, size?).ok())
            .flat_map(Rectangle::points)
    }

    /// The name of each property, in file order.
    pub fn names(self) -> impl Iterator<Item = Cow<'g, str>> {
        self.inner().properties().map(Property::standard_name)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(
                self.inner()
                    .properties()
                    .map(|property| &self.tree.text()[property.span().range()]),
            )
            .finish()
    }
}

impl Game<'_> {
    /// The first node. `None` unless the game [`is_readable`](Game::is_readable).
    pub fn root(&self) -> Option<Node<'_>> {
        self.nodes().next()
    }

    /// Every node, each after its parent. The main line comes first.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.tree().len()).map(|index| Node { tree: self.tree(), record: self.record(), index })
    }

    /// A property of the game as a whole, such as `PC` or `RO`, on one line and as it is spelt. It is
    /// found wherever on the main line its writer put it. `None` if it is absent or blank.
    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let header = self.tree().header();
        // A server's own name for a property, such as `RD`, finds it too.
        let as_written =
            header.all().map(|(_, property)| property).filter(|property| property.name() == name);
        let mut named = header.named(name).chain(as_written);
        named.find_map(|property| Some(property.text()).filter(|text| !text.is_empty()))
    }

    fn game_comment(&self) -> Cow<'_, str> {
        let header = self.tree().header();
        let texts =
            header.named("GC").flat_map(Property::values).map(|(raw, _)| text::unescape(raw));
        texts.filter(|text| !text.trim().is_empty()).collect::<Vec<_>>().join("\n").into()
    }

    /// The game information that the specification defines, such as `PB` and `DT`: each name once,
    /// with its value, in file order.
    pub fn information(&self) -> Vec<(Cow<'_, str>, Cow<'_, str>)> {
        let mut information: Vec<(Cow<str>, Cow<str>)> = Vec::new();
        let game_comment = self.game_comment();
        for (id, property) in
            self.tree().header().all().filter(|(id, _)| id.scope() == Scope::GameInfo)
        {
            let name = Cow::Borrowed(id.name().unwrap_or_default());
            if information.iter().any(|(known, _)| *known == name) {
                continue;
            }
            let value = if id == PropId::GC { game_comment.clone() } else { property.text() };
            if !value.trim().is_empty() {
                information.push((name, value));
            }
        }
        information
    }
}
