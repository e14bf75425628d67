//! Brings a tree to the form that FF\[4\] asks for, without losing anything that it says.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::walk::{Content, Visit};
use super::{Key, Property, Value, size_value};
use crate::decode::{Encoding, Guessed};
use crate::go::{Point, Size};
use crate::record::number::real;
use crate::record::repeats::{self, Repeats};
use crate::record::{Record, Turn, clock, point};
use crate::sgf::text::{parts, unescape};
use crate::sgf::{self, Form, PropId, Scope, Tree};

/// A game as it was read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Original<'a> {
    pub tree: &'a Tree<'a>,
    pub record: Option<&'a Record<'a>>,
    is_ff4: bool,
    doubtful_encoding: Option<Encoding>,
}

impl<'a> Original<'a> {
    pub fn new(
        tree: &'a Tree<'a>,
        record: Option<&'a Record<'a>>,
        doubtful_encoding: Option<Encoding>,
    ) -> Original<'a> {
        Original { tree, record, is_ff4: tree.header().is_ff4(), doubtful_encoding }
    }

    fn size(&self) -> Option<Size> {
        self.record.map(Record::size)
    }

    pub fn walk(&self, mut visit: impl FnMut(Visit<'_, 'a>)) {
        let (tree, mut next) = (self.tree, 0);
        let mut is_fork = vec![false; tree.len()];
        for node in tree.nodes().filter(|node| node.starts_variation()) {
            is_fork[node.parent().unwrap_or(0)] = true;
        }
        // For each node of the tree, the node of the document that its children hang from.
        let mut placed: Vec<usize> = Vec::with_capacity(tree.len());
        let (mut count, mut properties, mut moves) =
            (0, Vec::new(), Vec::with_capacity(tree.len()));
        while next < tree.len() {
            let node = tree.node(next);
            let mut parent = node.parent().map(|parent| placed[parent]);
            let mut opens_variation = node.parent().is_none_or(|parent| is_fork[parent]);
            moves.clear();
            if let Some(size) = self.size() {
                moves
                    .extend(tree.plain_moves_from(next).take_while(|mv| size.contains(mv.point())));
            }
            let mut next_turn = None;
            let content = if moves.is_empty() {
                self.read_node(node, &mut properties);
                if self.record.is_some() && matches!(Turn::of(node), Some(Turn::AfterMove(_))) {
                    next_turn = properties.extract_if(.., |own| own.id() == PropId::PL).next();
                }
                if self.record.is_some()
                    && let Some(setup) = split_off_setup(&mut properties, parent.is_none())
                {
                    visit(Visit { parent, opens_variation, content: Content::Properties(&setup) });
                    (parent, opens_variation) = (Some(count), false);
                    count += 1;
                }
                Content::Properties(&properties)
            } else {
                Content::Moves(&moves)
            };
            visit(Visit { parent, opens_variation, content });
            if let Some(turn) = next_turn {
                let content = Content::Properties(&[turn]);
                visit(Visit { parent: Some(count), opens_variation: false, content });
                count += 1;
            }
            let nodes = moves.len().max(1);
            placed.extend(count..count + nodes);
            (count, next) = (count + nodes, next + nodes);
        }
    }

    /// Fills `properties` with those of `node`, each once.
    fn read_node(&self, node: sgf::Node<'a>, properties: &mut Vec<Property<'a>>) {
        properties.clear();
        properties.extend(node.properties().map(|property| self.standard(property)));
        if !self.is_ff4 {
            times_to_seconds(properties);
        }
        join_repeats(properties);
        if node.parent().is_none() {
            declare_format(properties, self.size());
            if let Some(guess) = self.doubtful_encoding {
                properties.retain(|property| property.id() != PropId::SKE);
                properties.push(Property::new(
                    PropId::SKE,
                    Guessed::of(self.tree.text(), guess).to_string(),
                ));
            }
        }
    }

    fn standard(&self, property: sgf::Property<'a>) -> Property<'a> {
        let (id, raw_values) = (property.id(), property.values().map(|(raw, _)| raw));
        match (id, self.old_points(property).as_deref()) {
            (PropId::L, Some(points)) => {
                let label =
                    |(&point, letter): (_, char)| Value::Label(point, String::from(letter).into());
                let labels = points.iter().zip(('A'..='Z').cycle()).map(label);
                Property { key: PropId::LB.into(), values: labels.collect() }
            }
            (PropId::M, Some(points)) => Property {
                key: PropId::MA.into(),
                values: points.iter().map(|&point| point.into()).collect(),
            },
            (PropId::VW, Some(&[first, second])) => Property::new(id, Value::Pair(first, second)),
            _ => Property {
                key: if id.name().is_some() {
                    id.into()
                } else {
                    Key::Private(property.standard_name())
                },
                values: raw_values.map(|raw| self.value(raw, id.form())).collect(),
            },
        }
    }

    /// The points of a property that FF\[4\] has replaced or changed.
    fn old_points(&self, property: sgf::Property) -> Option<Vec<Point>> {
        if self.is_ff4 || !matches!(property.id(), PropId::L | PropId::M | PropId::VW) {
            return None;
        }
        property.values().map(|(raw, _)| point::point(raw.as_bytes(), self.size()?).ok()).collect()
    }

    fn value(&self, raw: &'a str, form: Form) -> Value<'a> {
        match (form, self.size()) {
            (Form::Text | Form::SimpleText, _) => return Value::Text(unescape(raw)),
            (Form::Move, Some(size)) => {
                if let Ok(point) = point::move_point(raw.as_bytes(), size) {
                    return point.map_or(Value::EMPTY, Value::Point);
                }
            }
            (Form::Points | Form::PointsOrNone, Some(size))
                if raw.len() > 2 && point::rectangle(raw, size).is_ok() =>
            {
                return Value::read(raw.replace(point::is_forgiven, "").into(), form);
            }
            (Form::Color, _) => {
                if let Some(color) = point::color(raw) {
                    return Value::Color(color);
                }
            }
            (Form::Labels, Some(size)) => {
                if let Some((at, label)) = raw.split_once(':')
                    && let Ok(point) = point::point(at.as_bytes(), size)
                {
                    return Value::Label(point, unescape(label));
                }
            }
            _ => {}
        }
        if raw.contains('\\') && parts(raw).any(|part| part.contains(':')) {
            Value::Parts(parts(raw).map(unescape).collect())
        } else {
            Value::read(unescape(raw), form)
        }
    }
}

/// Writes each time as a number of seconds. Words that the number does not say are kept in its extra.
pub(super) fn times_to_seconds(properties: &mut Vec<Property>) {
    let mut extras = Vec::new();
    for property in properties.iter_mut().filter(|property| property.id().form() == Form::Seconds) {
        let Some(text) = property.text() else { continue };
        if text.trim().is_empty() || real(text.trim()).is_some() {
            continue;
        }
        let Some(time) = clock::read(text, property.id() == PropId::TM) else {
            property.key = property.key.extra();
            continue;
        };
        let old = std::mem::replace(&mut property.values, vec![time.seconds.to_string().into()]);
        if time.says_more {
            extras.push(Property { key: property.key.extra(), values: old });
        }
    }
    properties.extend(extras);
}

/// Whether a property may be given twice, or has several values where it takes one.
fn has_repeats(properties: &[Property]) -> bool {
    /// With more, comparing each pair would be slower than joining them.
    const FEW: usize = 40;
    let repeats = |(place, property): (usize, &Property)| {
        property.values.len() > 1 && !property.id().form().is_list()
            || properties[..place].iter().any(|earlier| earlier.key == property.key)
    };
    properties.len() > FEW || properties.iter().enumerate().any(repeats)
}

/// Leaves each property of a node once. Lists and comments are joined, and any other second value
/// moves to the property's extra.
pub(super) fn join_repeats(properties: &mut Vec<Property>) {
    if !has_repeats(properties) {
        return;
    }
    let mut joined: IndexMap<Key, Vec<Value>> = IndexMap::new();
    for Property { key, values } in properties.drain(..) {
        joined.entry(key).or_default().extend(values);
    }
    let mut extras = Vec::new();
    for (key, values) in &mut joined {
        let others = keep_one_value(key.id(), values);
        if !others.is_empty() {
            extras.push((key.extra(), others));
        }
    }
    for (key, values) in extras {
        joined.entry(key).or_default().extend(values);
    }
    properties.extend(joined.into_iter().map(|(key, values)| Property { key, values }));
}

/// Leaves a property that takes one value with one, and returns the others that say anything new.
fn keep_one_value<'a>(id: PropId, values: &mut Vec<Value<'a>>) -> Vec<Value<'a>> {
    if id.form().is_list() || id.is_move() || values.len() == 1 {
        return Vec::new();
    }
    let texts: Vec<Cow<str>> = values.iter().map(Value::to_text).collect();
    let (kept, others) = match repeats::resolve(id.form(), &texts) {
        Repeats::Joined => (texts.join("\n").into(), Vec::new()),
        Repeats::One { kept, others } => {
            (values[kept].clone(), others.into_iter().map(|place| values[place].clone()).collect())
        }
    };
    *values = vec![kept];
    others
}

/// Puts `GM`, `FF`, `CA` and `SZ` first, with the values that are true of the output.
fn declare_format(root: &mut Vec<Property>, size: Option<Size>) {
    let mut take = |id| Some(root.remove(root.iter().position(|known| known.id() == id)?));
    let [game, _, _, recorded_size] =
        [PropId::GM, PropId::FF, PropId::CA, PropId::SZ].map(&mut take);
    let go = size.map(|_| Property::new(PropId::GM, "1"));
    // A game that can be replayed is Go, whatever words stand in `GM`.
    if let Some(old) = game.as_ref().filter(|_| go.is_some())
        && old.text().is_none_or(|text| !matches!(text.trim(), "" | "1"))
    {
        root.push(Property { key: old.key.extra(), values: old.values.clone() });
        join_repeats(root);
    }
    let declarations = [
        go.or(game),
        Some(Property::new(PropId::FF, "4")),
        Some(Property::new(PropId::CA, "UTF-8")),
        size.map(|size| Property::new(PropId::SZ, size_value(size))).or(recorded_size),
    ];
    root.splice(0..0, declarations.into_iter().flatten());
}

/// Splits a node, since a move may share one neither with setup nor with the root's properties.
/// Returns those properties for a node of their own, and leaves the move with its annotations.
fn split_off_setup<'a>(
    properties: &mut Vec<Property<'a>>,
    is_root: bool,
) -> Option<Vec<Property<'a>>> {
    let has = |wanted: fn(PropId) -> bool| properties.iter().any(|property| wanted(property.id()));
    if properties.len() < 2
        || !has(PropId::is_move)
        || !(is_root || has(|id| id.scope() == Scope::Setup))
    {
        return None;
    }
    let comes_first = |property: &mut Property| {
        let id = if is_root { property.meaning_in_root() } else { property.id() };
        id.describes_game()
            || id.scope() == Scope::Setup
            || id == PropId::N
            || is_root && id.form() == Form::Unknown
    };
    Some(properties.extract_if(.., comes_first).collect())
}
