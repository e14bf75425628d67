//! All that one game holds, in normal form: its lines of play, and every property beside them.

use super::lines::{Addition, Lines};
use super::rule::Rule;
use crate::document::{Key, Property, Reshape, Value};
use crate::game::Game;
use crate::go::{Move, Symmetry};
use crate::limits::Limits;
use crate::read::ReadOptions;
use crate::sgf::{Form, PropId, Role, Scope};

pub(super) struct Outline {
    pub lines: Lines,
    /// Every property but the sound moves, with its node, in the order of the nodes.
    properties: Vec<(usize, Property<'static>)>,
    /// The handicap stones that are to be seen on the board.
    handicap: u32,
}

/// How a property is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Stones that are set up on the board, which the lines of play compare.
    Stones,
    /// A property of the game as a whole.
    Fact,
    Comment,
    Mark,
    /// Territory, a stored count or a view, which belongs to a position, whatever passes follow.
    Area,
    /// A clock, a judgement, a private property, or a move or a stone that cannot be read.
    Other,
}

impl Kind {
    /// Whether a property of this kind is about a move, and so can go with that move to another
    /// node.
    pub fn is_note(self) -> bool {
        matches!(self, Kind::Comment | Kind::Mark)
    }
}

/// The key whose extra this one is, such as `PC` for `PCX`, or `N` for `NX`.
pub(super) fn stem(key: &Key) -> Option<Key<'static>> {
    key.extra_of()?.letters().map(Key::named)
}

/// The options for reading again a game that has already passed the limits.
pub(super) fn without_limits() -> ReadOptions {
    let limits = Limits { nodes: usize::MAX, setup_stones: usize::MAX, ..Limits::DEFAULT };
    ReadOptions { limits, ..ReadOptions::default() }
}

impl Outline {
    /// The game, turned by `symmetry`. `None` if it cannot be replayed.
    pub fn of(game: &Game, symmetry: Symmetry) -> Option<Outline> {
        let (record, options) = (game.record()?, without_limits());
        // A komi that the caller has put in place of the record's is no part of the record.
        if record.komi != record.terms.komi {
            return Outline::of(&game.document()?.to_game(&options), symmetry);
        }
        let how = Reshape { normalize: true, symmetry, ..Reshape::default() };
        // A tree of several games has no normal form, and is compared as it is written.
        let normal = game.reshaped(&how, &options).or_else(|| {
            let mut document = game.document()?;
            document.copy_nodes();
            document.add_implied_stones(record);
            document.turn(symmetry, record.size);
            Some(document.to_game(&options))
        })?;
        let (size, document) = (normal.record()?.size, normal.document()?);
        let is_sound_move = |property: &Property| match property.values[..] {
            _ if !property.id().is_move() => false,
            [Value::Point(point)] => size.contains(point),
            _ => property.values == [Value::EMPTY],
        };
        let (mut properties, mut node) = (Vec::new(), 0);
        document.for_each_node(|_, all| {
            let others = all.iter().filter(|property| !is_sound_move(property));
            properties.extend(others.map(|property| (node, property.clone().into_owned())));
            node += 1;
        });
        let (lines, handicap) = (Lines::of(&document, size, &[]), record.terms.handicap.stones);
        let mut outline = Outline { lines, properties, handicap };
        outline.drop_declarations();
        Some(outline)
    }

    /// Takes out the declarations of the format, which every document has, and makes a value of each
    /// habit. A doubt about the komi ends when the komi is known, so it is no habit to be kept.
    fn drop_declarations(&mut self) {
        self.properties.retain_mut(|(node, property)| match property.id() {
            _ if *node > 0 => true,
            PropId::GM | PropId::FF | PropId::CA | PropId::SZ => false,
            PropId::SKS => {
                let habits = property.text().unwrap_or_default().split_whitespace();
                let habits = habits.filter(|&habit| !matches!(habit, "none" | "doubtful-komi"));
                property.values = habits.map(|habit| habit.to_owned().into()).collect();
                !property.values.is_empty()
            }
            _ => true,
        });
    }

    /// Each property with its node.
    pub fn all(&self) -> impl Iterator<Item = (usize, &Property<'static>)> {
        self.properties.iter().map(|(node, property)| (*node, property))
    }

    pub fn at(&self, node: usize) -> impl Iterator<Item = &Property<'static>> + Clone {
        let from = &self.properties[self.properties.partition_point(|&(own, _)| own < node)..];
        from.iter().take_while(move |&&(own, _)| own == node).map(|(_, property)| property)
    }

    pub fn in_root(&self, key: &Key) -> Option<&Property<'static>> {
        self.at(0).find(|property| property.key == *key)
    }

    pub fn kind(&self, node: usize, property: &Property) -> Kind {
        let id = property.id();

        let is_private = stem(&property.key).map_or(id, |stem| stem.id()).form() == Form::Unknown;
        match id.role() {
            _ if property.is_sound_setup(self.lines.size) => Kind::Stones,
            Role::Comment => Kind::Comment,
            Role::Markup => Kind::Mark,
            _ if property.describes_game() && self.lines.all[node].is_main => Kind::Fact,
            _ if node == 0 && is_private => Kind::Fact,
            _ if id.scope() != Scope::Anywhere => Kind::Other,
            Role::Play => Kind::Area,
            _ if id.form() == Form::PointsOrNone => Kind::Area,
            _ => Kind::Other,
        }
    }

    /// The rule, if any, under which the other record need not hold this value.
    pub fn excuse(&self, kind: Kind, id: PropId, text: &str) -> Option<Rule> {
        match (kind, id, text) {
            (_, PropId::AP | PropId::ST | PropId::SKE | PropId::SKF, _) => Some(Rule::Program),
            (Kind::Fact, _, "" | "?") | (Kind::Comment, _, "") | (_, PropId::HA, "0") => {
                Some(Rule::Blank)
            }
            (_, PropId::HA, _) if text.parse() == Ok(self.handicap) => Some(Rule::Setup),
            _ => None,
        }
    }

    /// The move of `node`, unless that is damaged and so among its properties.
    pub fn sound_move(&self, node: usize) -> Option<Property<'static>> {
        let (color, point) = match self.lines.all[node].step {
            _ if self.at(node).any(|property| property.id().is_move()) => return None,
            Addition::Stone(point, color) => (color, point),
            Addition::Pass(color) => (color, None),
            Addition::Nothing | Addition::Setup => return None,
        };
        Some(Property::of_move(Move { color, point }))
    }
}
