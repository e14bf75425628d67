//! The properties that describe a game, wherever its writer put them and whatever it called them.

use std::borrow::Cow;

use super::{Node, Property, Tree};
use crate::sgf::PropId;
use crate::sgf::text::is_blank;

pub(crate) struct Header<'t> {
    tree: &'t Tree<'t>,
    entries: Cow<'t, [(PropId, u32)]>,
}

impl Tree<'_> {
    /// The root, and any game information further down the main line: some writers put the result
    /// in the last node.
    pub fn header(&self) -> Header<'_> {
        Header { tree: self, entries: Cow::Borrowed(&self.header) }
    }
}

impl<'t> Header<'t> {
    /// The header of a game that shares its tree: the properties of `node`, where the game branches
    /// off, and then those of the root.
    pub fn of_branch(node: Node<'t>) -> Header<'t> {
        let tree = node.tree;
        let own = node.properties().filter_map(|property| Some((property.id, property.entry?)));
        let in_root = &tree.header[..tree.node(0).properties().len().min(100)];
        Header { tree, entries: own.chain(in_root.iter().copied()).collect() }
    }

    /// Each property, with what it means.
    pub fn all(&self) -> impl Iterator<Item = (PropId, Property<'t>)> {
        self.entries.iter().map(|&(id, entry)| (id, self.tree.property(entry)))
    }

    /// The first property that means `id` and is not blank.
    pub fn get(&self, id: PropId) -> Option<Property<'t>> {
        let named = self.entries.iter().filter(|&&(meaning, _)| meaning == id);
        named.map(|&(_, entry)| self.tree.property(entry)).find(|found| !is_blank(found.raw()))
    }

    /// Each property that has or means this name, which may be a long one.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Property<'t>> {
        let is_named = move |&(id, property): &(PropId, Property)| {
            id.name().map_or_else(|| property.standard_name() == name, |known| known == name)
        };
        self.all().filter(is_named).map(|(_, property)| property)
    }

    pub fn text(&self, id: PropId) -> Option<Cow<'t, str>> {
        self.get(id).map(Property::text)
    }

    pub fn number(&self, id: PropId) -> Option<i64> {
        self.text(id)?.parse().ok()
    }

    /// Whether the record says that it is FF\[4\]. A record with no `FF` is FF\[1\].
    pub fn is_ff4(&self) -> bool {
        self.number(PropId::FF).is_some_and(|version| version >= 4)
    }
}
