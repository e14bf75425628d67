//! Gives the kept game the comments, marks and clocks that a comparison has found missing.

use foldhash::HashSet;

use super::comment::Comments;
use super::comparison::Missing;
use super::graft::Graft;
use super::lines::Addition;
use super::outline::{Kind, Outline, stem};
use super::rule::Rule;
use crate::decode::Guessed;
use crate::document::{Key, Property, Value};
use crate::go::{Point, Size};
use crate::sgf::{Form, PropId, Role, Scope};

/// Something that only one mark of a node may have.
#[derive(PartialEq, Eq, Hash)]
enum Claim {
    Symbol(Point),
    Label(Point),
    Letter(String),
    Count,
    Whole(PropId),
}

fn claims(property: &Property, size: Size) -> Vec<Claim> {
    let (id, values) = (property.id(), property.values.iter());
    match id {
        PropId::CR | PropId::MA | PropId::SQ | PropId::TR | PropId::SL => {
            property.points(size).map(Claim::Symbol).collect()
        }
        PropId::LB => values
            .flat_map(|value| match value {
                Value::Label(point, text) => {
                    vec![Claim::Label(*point), Claim::Letter(text.to_string())]
                }
                _ => Vec::new(),
            })
            .collect(),
        PropId::TB | PropId::TW | PropId::SKR => vec![Claim::Count],
        PropId::DD | PropId::VW => vec![Claim::Whole(id)],
        _ => Vec::new(),
    }
}

fn is_clock(id: PropId) -> bool {
    id.scope() == Scope::Move && matches!(id.form(), Form::Seconds | Form::Number)
}

/// A good move, a good position for Black and the like, which could contradict each other.
fn is_judgement(id: PropId) -> bool {
    id.role() == Role::Annotation && matches!(id.form(), Form::Emphasis | Form::Nothing)
}

/// The key of the extra that keeps a value which is not to be the record's own.
pub(super) fn aside(key: &Key<'static>) -> Key<'static> {
    if stem(key).is_some() { key.clone() } else { key.extra() }
}

impl Graft<'_> {
    /// Adds the missing comments, marks and clocks. Another copy's clock may be that of a relay, so
    /// it becomes the record's own only if `pools_clocks` is set.
    pub fn add_notes(&mut self, pools_clocks: bool) {
        for of_node in self.comparison.missing.chunk_by(|a, b| a.node == b.node) {
            let mut drawn: Vec<(usize, &Missing)> = Vec::new();
            let mut had_judgement = None;
            for missing in of_node {
                let Some(place) = self.destination(missing) else { continue };
                match missing.kind {
                    Kind::Comment => self.add_comment(place, missing),
                    Kind::Mark | Kind::Area => drawn.push((place, missing)),
                    Kind::Other => {
                        let own = &self.document.nodes[place].properties;
                        let is_judged = || own.iter().any(|own| is_judgement(own.id()));
                        let id = missing.property.id();
                        let contradicts =
                            *had_judgement.get_or_insert_with(is_judged) && is_judgement(id);
                        self.add_other(
                            place,
                            missing,
                            !contradicts && (pools_clocks || !is_clock(id)),
                        );
                    }
                    Kind::Fact | Kind::Stones => {}
                }
            }
            tiny_sort::stable::sort_by_key(&mut drawn, |(_, missing)| missing.kind == Kind::Area);
            for marks in drawn.chunk_by(|a, b| a.1.kind == b.1.kind) {
                self.add_drawn(
                    marks[0].0,
                    &marks.iter().map(|&(_, missing)| missing).collect::<Vec<_>>(),
                );
            }
        }
    }

    /// Text that the copy has converted on a guess stays marked as that. `None` if the `kept` game has
    /// been converted on another guess.
    pub fn add_guess(&mut self, kept: &Outline) -> Option<()> {
        let [ours, theirs] = [kept, &self.comparison.copy]
            .map(|game| Guessed::read(game.in_root(&PropId::SKE.into())?.text()?));
        let mut values =
            self.comparison.missing.iter().flat_map(|missing| &missing.property.values);
        let Some(mut theirs) =
            theirs.filter(|guess| values.any(|value| guess.is_in(&value.to_text())))
        else {
            return Some(());
        };
        if let Some(ours) = ours {
            if ours.encoding != theirs.encoding {
                return None;
            }
            theirs.hashes.extend(ours.hashes);
        }
        self.document.set_information(PropId::SKE, theirs);
        Some(())
    }

    fn add_comment(&mut self, place: usize, Missing { node, property: comment, .. }: &Missing) {
        let is_main = self.comparison.copy.lines.all[*node].is_main;
        let (place, id) = match comment.id() {
            PropId::GC if is_main => (self.document.node_of_information(PropId::GC), PropId::GC),
            PropId::N if self.document.nodes[place].get(PropId::N).is_none() => (place, PropId::N),
            _ => (place, PropId::C),
        };
        let whole = self.comparison.copy.at(*node).find(|own| own.key == comment.key);
        let whole = whole.and_then(Property::text).unwrap_or_default();
        let mut longer = Comments::default();
        longer.add(whole);
        let values = self.document.nodes[place].values_mut(id);
        let own = values.first().map(Value::to_text).unwrap_or_default();
        // A comment that goes on from the kept one takes its place.
        let text = if !own.trim().is_empty() && Comments::missing_from(&[&longer], &own).is_empty()
        {
            whole.to_owned()
        } else {
            let more = comment.text().unwrap_or_default();
            format!("{}\n\n{more}", own.trim_end()).trim_start().to_owned()
        };
        *values = vec![text.into()];
    }

    /// Adds the `marks` of one node, which are of one kind. If they would clash with the kept ones,
    /// they go into a variation of their own, with no move.
    fn add_drawn(&mut self, place: usize, marks: &[&Missing]) {
        /// A count may stand a few passes before or after a node.
        const NEARBY: usize = 8;
        let (copy, size) = (&self.comparison.copy, self.kept.size);
        let Missing { node, kind, .. } = *marks[0];
        let reach = if kind == Kind::Area { NEARBY } else { 0 };
        let around = place.saturating_sub(reach)..self.kept.all.len().min(place + reach + 1);
        let alike = around.filter(|&other| self.kept.all[other].key == self.kept.all[place].key);
        let own = alike.flat_map(|other| &self.document.nodes[other].properties);
        let taken: HashSet<Claim> = own.flat_map(|own| claims(own, size)).collect();
        let mut wanted = marks.iter().flat_map(|missing| claims(&missing.property, size));
        if wanted.any(|claim| taken.contains(&claim)) {
            let all = copy.at(node).filter(|property| copy.kind(node, property) == kind);
            self.add_beside(place, all.cloned().collect());
        } else {
            for Missing { property: Property { key, values }, .. } in marks {
                self.document.nodes[place].values_mut(key.clone()).extend(values.clone());
            }
        }
    }

    fn add_beside(&mut self, place: usize, properties: Vec<Property<'static>>) {
        let beside = self.add_child(place, false);
        self.document.nodes[beside].properties = properties;
        self.add_label(beside);
    }

    /// Adds a property that is no comment and no mark. A value that cannot be the node's own goes
    /// under its name plus `X`.
    fn add_other(&mut self, place: usize, missing: &Missing, may_be_own: bool) {
        let (Missing { node, property: Property { key, values }, .. }, id) =
            (missing, missing.property.id());
        let (ours, theirs) =
            (self.kept.all[place].step, self.comparison.copy.lines.all[*node].step);
        let has_move = matches!(ours, Addition::Stone(..) | Addition::Pass(_));
        let is_in_place = match id.scope() {
            Scope::Move => has_move && ours == theirs,
            // Whose turn it is can decide a count, and the kept game's next move may say otherwise.
            Scope::Setup => id == PropId::PL && !has_move && self.is_to_play(place, &values[0]),
            scope => scope == Scope::Anywhere,
        };
        // A private property may name points, which have not been turned.
        let is_turned =
            matches!(key, Key::Private(_)) && self.comparison.rules.contains(&Rule::Turned);
        let target = &mut self.document.nodes[place];
        let is_own = may_be_own && is_in_place && !is_turned && target.get(key.clone()).is_none();
        target.values_mut(if is_own { key.clone() } else { aside(key) }).extend(values.clone());
    }

    /// Whether the kept game has no move after `place`, or its next is by this `side`.
    fn is_to_play(&self, place: usize, side: &Value) -> bool {
        let line =
            (place + 1..self.kept.all.len()).take_while(|&node| !self.kept.starts_variation(node));
        let mover = |node: usize| match self.kept.all[node].step {
            Addition::Stone(_, color) | Addition::Pass(color) => Some(color),
            _ => None,
        };
        line.take(8).find_map(mover).is_none_or(|color| *side == Value::Color(color))
    }
}
