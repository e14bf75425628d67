//! Finds the properties that describe a game, wherever and however its writer put them.

use std::borrow::Cow;

use crate::diagnostic::{Code, Findings, quoted};
use crate::go::Size;
use crate::sgf::text::is_blank;
use crate::sgf::{Node, PropId, Property, Tree};

/// The servers whose habits change how a record is read or counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Server {
    Fox,
    Kgs,
    Ogs,
    Other,
}

pub(crate) struct Header<'t> {
    properties: Vec<(PropId, Property<'t>)>,
}

impl<'t> Header<'t> {
    /// Takes the root, and any game information further down the main line: some writers put the
    /// result in the last node.
    pub fn of(tree: &'t Tree<'t>) -> Header<'t> {
        let mut properties = Vec::with_capacity(32);
        for node in tree.header_nodes() {
            let is_root = node.index() == 0;
            for property in node.properties() {
                let id = Header::meaning(node, property);
                if is_root || (!id.is_move() && id.describes_game()) {
                    properties.push((id, property));
                }
            }
        }
        Header { properties }
    }

    /// For a later game of a tree that holds several: `node`, and the root's own properties.
    pub fn of_branch(tree: &'t Tree<'t>, node: Node<'t>) -> Header<'t> {
        let all = node.properties().chain(tree.node(0).properties().take(100));
        Header { properties: all.map(|property| (property.id(), property)).collect() }
    }

    /// What a property of `node` means, where that differs from its name.
    pub fn meaning(node: Node, property: Property) -> PropId {
        if node.index() == 0 && !property.id().describes_game() {
            Header::alias_in_root(property.id(), property.raw())
        } else {
            property.id()
        }
    }

    /// Sina and the Nihon Ki-in have names of their own, two of which clash with standard ones.
    pub fn alias_in_root(id: PropId, value: &str) -> PropId {
        match id {
            PropId::RD => PropId::DT,
            PropId::HD => PropId::HA,
            PropId::TE if !matches!(value, "1" | "2") => PropId::EV,
            PropId::KO if !value.is_empty() => PropId::KM,
            id => id,
        }
    }

    /// Each property, with what it means.
    pub fn all(&self) -> impl Iterator<Item = (PropId, Property<'t>)> {
        self.properties.iter().copied()
    }

    /// The first property that means `id` and is not blank.
    pub fn get(&self, id: PropId) -> Option<Property<'t>> {
        let mut named = self.properties.iter().filter(|(known, _)| *known == id);
        named.find(|(_, property)| !is_blank(property.raw())).map(|&(_, property)| property)
    }

    pub fn text(&self, id: PropId) -> Option<Cow<'t, str>> {
        self.get(id).map(Property::text)
    }

    pub fn number(&self, id: PropId) -> Option<i64> {
        self.get(id)?.raw().trim().parse().ok()
    }

    /// A record with no `FF` is FF[1].
    pub fn is_ff4(&self) -> bool {
        self.number(PropId::FF).is_some_and(|version| version >= 4)
    }

    pub fn is_gogod(&self) -> bool {
        self.get(PropId::US).is_some_and(|user| user.raw().starts_with("GoGoD"))
    }

    /// The standard name of a property that [`Header::alias_in_root`] knows under another.
    pub fn proper_name(id: PropId) -> Option<&'static str> {
        let names =
            [(PropId::DT, "DT"), (PropId::HA, "HA"), (PropId::EV, "EV"), (PropId::KM, "KM")];
        names.into_iter().find(|&(known, _)| known == id).map(|(_, name)| name)
    }

    pub fn server(&self) -> Server {
        let has = |id, word| self.get(id).is_some_and(|property| property.raw().contains(word));
        // Fox's first `AP` is always GNU Go's, but the periods and their length give it away.
        let private = |name: &[u8]| self.get(PropId::from_name(name)).is_some();
        if has(PropId::PC, "KGS") {
            Server::Kgs
        } else if has(PropId::PC, "OGS") || has(PropId::PC, "online-go.com") {
            Server::Ogs
        } else if private(b"TC") && private(b"TT") || self.names_application("foxwq") {
            Server::Fox
        } else {
            Server::Other
        }
    }

    fn names_application(&self, name: &str) -> bool {
        let is_application = |property: &Property| matches!(property.name(), "AP" | "APX");
        let mut named =
            self.properties.iter().filter(|(id, _)| matches!(*id, PropId::AP | PropId::OTHER));
        named.any(|(_, property)| is_application(property) && property.raw().contains(name))
    }

    /// `None` unless this is Go on a board that SGF can describe; a finding then says why.
    pub fn board_size(&self, findings: &mut Findings) -> Option<Size> {
        if let Some((property, number)) = self.get(PropId::GM).zip(self.number(PropId::GM))
            && number != 1
        {
            let message = format!("GM[{number}] says that this is {}, not Go", game_named(number));
            findings.report(Code::NotGo, property.span(), message);
            return None;
        }
        let Some(property) = self.get(PropId::SZ) else { return Some(Size::STANDARD) };
        let text = property.raw();
        let size = text.parse().ok();
        if size.is_none() {
            let message = format!(
                "SZ {} is no board size from 1 to 52, so no move can be checked",
                quoted(text)
            );
            findings.report(Code::BadSize, property.span(), message);
        }
        size
    }
}

fn game_named(number: i64) -> &'static str {
    match number {
        2 => "Othello",
        3 => "chess",
        4 => "Gomoku or Renju",
        5 => "nine men's morris",
        6 => "backgammon",
        7 => "Chinese chess",
        8 => "shogi",
        9 => "Lines of Action",
        10 => "Ataxx",
        11 => "Hex",
        18 => "Amazons",
        _ => "another game",
    }
}
