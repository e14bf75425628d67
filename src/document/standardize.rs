//! Brings a tree to the form that FF[4] asks for, without losing anything that it says.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::{Document, Node, Property, Value, id_of, size_value};
use crate::go::Size;
use crate::record::point;
use crate::record::repeats::{self, Repeats};
use crate::sgf::text::{parts, unescape};
use crate::sgf::{self, Form, PropId, Scope, Tree};

impl<'a> Document<'a> {
    /// `size` is `None` if the moves cannot be understood; they are then left as they are.
    pub(crate) fn of(tree: &'a Tree<'a>, size: Option<Size>) -> Option<Document<'a>> {
        tree.root()?;
        let dialect = Dialect { size, is_ff4: tree.header().is_ff4() };
        let mut nodes = Vec::with_capacity(tree.len());
        // For each node of the tree, the node of the document that its children hang from.
        let mut placed: Vec<usize> = Vec::with_capacity(tree.len());
        for node in tree.nodes() {
            let mut parent = node.parent().map(|parent| placed[parent]);
            let mut properties = dialect.properties_of(node);
            if parent.is_none() {
                declare_format(&mut properties, size);
            }
            if size.is_some()
                && let Some(before_move) = split_off_setup(&mut properties, parent.is_none())
            {
                nodes.push(Node { parent, properties: before_move });
                parent = Some(nodes.len() - 1);
            }
            placed.push(nodes.len());
            nodes.push(Node { parent, properties });
        }
        Some(Document::from_nodes(nodes))
    }
}

struct Dialect {
    size: Option<Size>,
    is_ff4: bool,
}

impl Dialect {
    fn properties_of<'a>(&self, node: sgf::Node<'a>) -> Vec<Property<'a>> {
        let standard = node.properties().map(|property| self.standard(property));
        if let 0 | 1 = node.properties().len()
            && node.properties().all(|property| property.values().len() == 1)
        {
            return standard.collect();
        }
        let mut merged: IndexMap<Cow<str>, Vec<Value>> = IndexMap::new();
        for (name, values) in standard {
            merged.entry(name).or_default().extend(values);
        }
        let mut extras = Vec::new();
        for (name, values) in &mut merged {
            let extra = keep_one_value(id_of(name), values);
            extras.extend((!extra.is_empty()).then(|| (Cow::Owned(format!("{name}X")), extra)));
        }
        for (name, values) in extras {
            merged.entry(name).or_default().extend(values);
        }
        merged.into_iter().collect()
    }

    fn standard<'a>(&self, property: sgf::Property<'a>) -> Property<'a> {
        let raw_values = property.values().map(|(raw, _)| raw);
        let are_points =
            |size| raw_values.clone().all(|raw| point::point(raw.as_bytes(), size).is_ok());
        let is_old_markup = !self.is_ff4
            && self.size.is_some_and(|size| {
                matches!(property.id(), PropId::L | PropId::M) && are_points(size)
            });
        match property.id() {
            PropId::L if is_old_markup => {
                let labels = raw_values
                    .zip(('A'..='Z').cycle())
                    .map(|(raw, letter)| Value::text(format!("{}:{letter}", raw.trim())));
                ("LB".into(), labels.collect())
            }
            PropId::M if is_old_markup => {
                ("MA".into(), raw_values.map(|raw| self.value(raw, Form::Points)).collect())
            }
            PropId::VW
                if !self.is_ff4 && raw_values.len() == 2 && self.size.is_some_and(are_points) =>
            {
                (
                    "VW".into(),
                    vec![Value::text(raw_values.map(str::trim).collect::<Vec<_>>().join(":"))],
                )
            }
            id => (
                property.standard_name(),
                raw_values.map(|raw| self.value(raw, id.form())).collect(),
            ),
        }
    }

    fn value<'a>(&self, raw: &'a str, form: Form) -> Value<'a> {
        match (form, self.size) {
            (Form::Move, Some(size)) => match point::move_point(raw.as_bytes(), size) {
                Ok(None) => return Value::text(""),
                Ok(Some(point)) if raw.len() > 2 => return Value::text(point.to_string()),
                _ => {}
            },
            (Form::Points | Form::PointsOrNone, Some(size))
                if raw.len() > 2 && point::rectangle(raw, size).is_ok() =>
            {
                return Value::text(raw.replace(point::is_forgiven, ""));
            }
            _ => {}
        }
        let is_prose = matches!(form, Form::Text | Form::SimpleText);
        if !is_prose && raw.contains("\\:") && parts(raw).any(|part| part.contains(':')) {
            Value::Parts(parts(raw).map(unescape).collect())
        } else {
            Value::Text(unescape(raw))
        }
    }
}

/// Leaves a property that takes one value with one, and returns the others that say anything new.
fn keep_one_value<'a>(id: PropId, values: &mut Vec<Value<'a>>) -> Vec<Value<'a>> {
    if id.form().is_list() || id.is_move() || values.len() == 1 {
        return Vec::new();
    }
    let texts: Vec<Cow<str>> = values.iter().map(Value::joined).collect();
    let (kept, others) = match repeats::resolve(id.form(), &texts) {
        Repeats::Joined => (Value::text(texts.join("\n")), Vec::new()),
        Repeats::One { kept, others } => {
            (values[kept].clone(), others.into_iter().map(|place| values[place].clone()).collect())
        }
    };
    *values = vec![kept];
    others
}

/// Puts `GM`, `FF`, `CA` and `SZ` first, with the values that are true of the output.
fn declare_format(root: &mut Vec<Property>, size: Option<Size>) {
    let mut take =
        |name: &str| root.iter().position(|(known, _)| known == name).map(|at| root.remove(at).1);
    let text = |text: String| Some(vec![Value::text(text)]);
    let (game, _, _, recorded_size) = (take("GM"), take("FF"), take("CA"), take("SZ"));
    let size_value = size.map_or(recorded_size, |size| text(size_value(size)));
    let game = game.or_else(|| size.and(text("1".into())));
    let declarations =
        [("GM", game), ("FF", text("4".into())), ("CA", text("UTF-8".into())), ("SZ", size_value)];
    root.splice(
        0..0,
        declarations.into_iter().filter_map(|(name, values)| Some((name.into(), values?))),
    );
}

/// A move may share a node neither with setup nor with the root's properties. Returns those, for
/// a node of their own, and leaves the move with its annotations.
fn split_off_setup<'a>(
    properties: &mut Vec<Property<'a>>,
    is_root: bool,
) -> Option<Vec<Property<'a>>> {
    let has = |wanted: fn(PropId) -> bool| properties.iter().any(|(name, _)| wanted(id_of(name)));
    if properties.len() < 2
        || !has(PropId::is_move)
        || !(is_root || has(|id| id.scope() == Scope::Setup))
    {
        return None;
    }
    let comes_first = |(name, values): &mut Property| {
        let id = id_of(name);
        let first_value = if let Some(Value::Text(text)) = values.first() { text } else { "" };
        let id = if is_root { id.meaning_in_root(|| first_value) } else { id };
        id.describes_game()
            || id.scope() == Scope::Setup
            || id == PropId::N
            || (is_root && matches!(id.form(), Form::Unknown | Form::OldPoints))
    };
    Some(properties.extract_if(.., comes_first).collect())
}
