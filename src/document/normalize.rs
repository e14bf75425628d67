//! The normal form: the record from which a program that knows only FF\[4\] reads the same game that
//! we do.

use super::standardize::{join_repeats, times_to_seconds};
use super::{Document, Key, Property, Value};
use crate::check::values::wanted_instead;
use crate::go::{Color, Size};
use crate::record::spelling::{self, Spelling};
use crate::record::{Habits, Player, Record, Terms, opening_run};
use crate::sgf::{Form, Header, PropId, Scope};

impl Document<'_> {
    /// Brings the game of `record` to the normal form, with these `terms`.
    pub(super) fn make_normal(&mut self, record: &Record, terms: &Terms) {
        let header = record.tree.header();
        self.rename_aliases();
        self.gather_in_root(record);
        self.spell_information(record, terms);
        for color in Color::BOTH {
            self.leave_name_alone(color, &header);
        }
        let habits = terms.lasting_habits(terms);
        if habits != Habits::NONE || header.get(PropId::SKS).is_some() {
            self.respell(&spelling::of_habits(habits, &header));
        }
        for node in &mut self.nodes {
            keep_only_typed_values(&mut node.properties, record.size);
        }
    }

    fn spell_information(&mut self, record: &Record, terms: &Terms) {
        let header = record.tree.header();
        // With no sign of a server, Black's moves between White's passes are a handicap unless `HA` denies it.
        let has_run = || {
            !record.steps.has_opening_setup()
                && opening_run(&record.steps, Color::Black, u32::MAX).0 > 0
        };
        let is_wanted = |&id: &PropId| match id {
            PropId::RU => terms.rules.name.is_some(),
            PropId::HA if header.get(id).is_some() => {
                terms.handicap.stones > 0 || header.number(id).is_some()
            }
            PropId::HA => terms.handicap.stones > 0 || has_run(),
            _ => true,
        };
        let ids = [PropId::RU, PropId::KM, PropId::RE, PropId::BR, PropId::WR, PropId::HA];
        for id in ids.into_iter().filter(is_wanted) {
            if let Some(spelling) = spelling::of_term(id, terms, &header) {
                self.respell(&spelling);
            }
        }
        match header.text(PropId::DT).map(|old| spelling::of_date(&old)) {
            Some(Some(spelling)) => self.respell(&spelling),
            Some(None) => self.set_aside(PropId::DT),
            None => {}
        }
    }

    /// Takes the rank and the rating out of a player's name.
    fn leave_name_alone(&mut self, color: Color, header: &Header) {
        let id = PropId::PB.for_color(color);
        let Some(written) = header.text(id) else { return };
        let name = Player::plain_name(&written);
        // Of `Ada 3d 2d` only one rank is read, and the name would then lose the other.
        if name == written || !name.is_empty() && Player::plain_name(&name) == name {
            self.respell(&Spelling {
                id,
                says_more: name != written,
                text: name,
                is_certain: true,
            });
        }
    }

    /// Gives a player's name another text. The old one stays, under the property's name plus `X`.
    pub fn rename_player(&mut self, color: Color, name: &str) {
        self.copy_nodes();
        let id = PropId::PB.for_color(color);
        self.respell(&Spelling { id, text: name.to_owned(), is_certain: true, says_more: true });
    }

    /// Writes a property of the game as a whole.
    pub(crate) fn respell(&mut self, spelling: &Spelling) {
        let id = spelling.id;
        let node = if id.scope() == Scope::Setup { 0 } else { self.node_of_information(id) };
        let new = spelling.values().map(|text| Value::read(text.to_owned().into(), id.form()));
        let old = std::mem::replace(self.nodes[node].values_mut(id), new.collect());
        if spelling.says_more {
            self.nodes[node].keep_in_extra(&id.into(), old);
        }
    }

    /// Moves a property of the game as a whole to its extra.
    fn set_aside(&mut self, id: PropId) {
        let node = self.node_of_information(id);
        let node = &mut self.nodes[node];
        let old = std::mem::take(node.values_mut(id));
        node.properties.retain(|property| property.id() != id);
        node.keep_in_extra(&id.into(), old);
    }

    /// Gives the standard name to each property of the root for which a server has its own.
    pub(crate) fn rename_aliases(&mut self) {
        let root = &mut self.nodes[0].properties;
        let mut has_renamed = false;
        for property in root.iter_mut() {
            let meaning = property.meaning_in_root();
            if meaning != property.id() {
                (property.key, has_renamed) = (meaning.into(), true);
            }
        }
        if has_renamed {
            join_repeats(root);
        }
    }
}

/// Leaves each standard property of a node with values of its type. Any other value moves to the
/// property's extra, unless it is blank.
fn keep_only_typed_values(properties: &mut Vec<Property>, size: Size) {
    let is_sound = |property: &Property| {
        property.values.iter().all(|value| has_type(value, property.id(), size))
    };
    if properties.iter().all(is_sound) {
        return;
    }
    times_to_seconds(properties);
    let mut extras = Vec::new();
    for Property { key, values } in properties.iter_mut() {
        let id = key.id();
        if let (PropId::AP, [Value::Text(name)]) = (id, &mut values[..])
            && !name.trim().is_empty()
            && !name.contains(':')
        {
            // The type is a name and a version, and KataGo mistrusts the komi beside a bare name.
            name.to_mut().push(':');
        }
        let untyped = values.extract_if(.., |value| !has_type(value, id, size));
        // Before FF[4], a judgement such as `BM[]` needed no value.
        let says_something = |value: &Value| !value.is_blank() || id.form() == Form::Emphasis;
        let untyped: Vec<Value> = untyped.filter(says_something).collect();
        if !untyped.is_empty() {
            extras.push(Property { key: Key::extra(key), values: untyped });
        }
    }
    properties.retain(|property| !property.values.is_empty());
    properties.extend(extras);
    join_repeats(properties);
}

fn has_type(value: &Value, id: PropId, size: Size) -> bool {
    match (value, id) {
        (Value::Point(point) | Value::Label(point, _), _) if size.contains(*point) => true,
        (_, PropId::B | PropId::W) => true,
        (_, PropId::AP) => value.to_text().contains(':'),
        // Stones that name no point are an error in the play, which must go on showing.
        (_, PropId::AB | PropId::AW | PropId::AE) => !value.is_blank(),
        _ if id.scope() == Scope::GameInfo && value.is_blank() => false,
        _ => wanted_instead(value.to_text().trim(), id.form(), size).is_none(),
    }
}
