//! Edits that write a property of the game as a whole, for a repair or for a user.

use crate::diagnostic::{Edit, Span, quoted};
use crate::game::Game;
use crate::record::branches::names_game;
use crate::record::spelling::Spelling;
use crate::sgf::{PropId, Property, Scope, escape, extra};

impl Game<'_> {
    /// The edit that writes a property of the game as a whole.
    pub(super) fn edit_for_spelling(&self, spelling: &Spelling) -> Option<Edit> {
        let (header, name) = (self.tree().header(), spelling.id.name()?);
        let mut new = name.to_owned();
        for value in spelling.values() {
            new.extend(["[", &escape::escaped(value), "]"]);
        }
        let Some(old) = header.get(spelling.id).or_else(|| header.named(name).next()) else {
            let message = format!("added {new}, so that the game keeps its terms");
            return Some(Edit::replace(self.place_for(name)?, new, message));
        };
        let message = format!("rewrote {name} {} as {}", quoted(&old.text()), spelling.text);
        let mut edit = Edit::replace(old.span(), new, message);
        if spelling.says_more || old.values().len() > 1 {
            edit.parts.push(self.keep_in_extra(name, old));
            edit.message += &format!(", and kept the old text in {}", extra::name_for(name));
        }
        Some(edit)
    }

    /// The text to insert, and where, that keeps the values of `old` in the extra of `name`.
    pub(super) fn keep_in_extra(&self, name: &str, old: Property) -> (Span, String) {
        let values: String = old.values().map(|(raw, _)| format!("[{raw}]")).collect();
        let (after, text) = match self.extras_of(name).next() {
            Some(extra) => (extra, values),
            None => (old, extra::name_for(name) + &values),
        };
        (Span::at(after.span().end), text)
    }

    /// The extras of a property of the game as a whole, wherever they stand on the main line.
    pub(super) fn extras_of(&self, name: &str) -> impl Iterator<Item = Property<'_>> {
        let (tree, name) = (self.tree(), extra::name_for(name));
        tree.stored_properties().filter(move |property| {
            property.id().name().is_none()
                && property.name() == name
                && !tree.is_in_variation(property.span().start)
        })
    }

    /// The place for a new property: after the last property of the first node with game
    /// information, or else of the root.
    pub(super) fn place_for(&self, name: &str) -> Option<Span> {
        let (root, header) = (self.tree().root()?, self.tree().header());
        let first = header.all().find(|(id, _)| id.scope() == Scope::GameInfo);
        let holds_first = |node: &crate::sgf::Node| {
            node.properties().any(|own| first.is_some_and(|(_, first)| own.span() == first.span()))
        };
        let usual =
            self.tree().nodes().find(holds_first).filter(|node| node.move_property().is_none());
        // In a shared tree, the root is every game's, and the end of a line is one game's alone.
        let named = || self.tree().nodes().find(|&node| names_game(node));
        let own = self.variation.and_then(|_| named().or(self.tree().leaves().next()));
        // Any other property is looked for only in the root.
        let is_information = PropId::from_name(name.as_bytes()).scope() == Scope::GameInfo;
        Some(Span::at(own.or(usual).filter(|_| is_information).unwrap_or(root).end()))
    }
}

/// Each edit once, where the games of a tree have made the same one to a node that they share. `None`
/// if two of them clash.
pub(super) fn agreed(edits: Vec<Edit>) -> Option<Vec<Edit>> {
    let mut parts: Vec<(Span, String)> = edits.into_iter().flat_map(|edit| edit.parts).collect();
    tiny_sort::stable::sort_by(&mut parts, |(a, a_text), (b, b_text)| {
        (a.start, a.end, a_text).cmp(&(b.start, b.end, b_text))
    });
    parts.dedup();
    if parts.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
        return None;
    }
    Some(parts.into_iter().map(|(span, text)| Edit::replace(span, text, "")).collect())
}
