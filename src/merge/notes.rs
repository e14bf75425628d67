//! Gives the kept game the comments, marks and facts that a comparison has found missing.

use foldhash::HashSet;

use super::Merging;
use super::comment::Comments;
use super::graft::Graft;
use super::lines;
use super::standard::Sort;
use crate::decode::Guessed;
use crate::document::{Key, OwnNode, Property, Value};
use crate::go::{Point, Size};
use crate::sgf::{Form, PropId, Role, Scope};

/// What only one mark of a node may have.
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
        PropId::CR | PropId::MA | PropId::SQ | PropId::TR | PropId::SL => values
            .filter_map(|value| lines::area(value, size))
            .flat_map(|area| area.points())
            .map(Claim::Symbol)
            .collect(),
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

/// Where a value goes that is not to be the record's own.
fn spare(key: &Key<'static>) -> Key<'static> {
    if key.name().len() > 2 && key.name().ends_with('X') { key.clone() } else { key.spare() }
}

impl Graft<'_> {
    /// Gives the facts that have become the record's own. `pools` says which may.
    pub fn add_notes(
        &mut self,
        how: &Merging,
        pools: impl Fn(PropId) -> bool,
    ) -> Vec<(String, String)> {
        let mut pooled = Vec::new();
        for (node, compared) in self.comparison.nodes.iter().enumerate() {
            let Some(place) = self.places[node] else { continue };
            let of_sort = |wanted| {
                compared
                    .missing
                    .iter()
                    .filter(move |(sort, _)| *sort == wanted)
                    .map(|(_, property)| property)
            };
            for fact in of_sort(Sort::Fact) {
                if self.add_fact(fact, how.pools_information && pools(fact.id())) {
                    pooled
                        .push((fact.key.name().to_owned(), fact.values[0].to_text().into_owned()));
                }
            }
            // A node that has been copied has brought its own notes, unless they are for the main line.
            let own = Some(place).filter(|&place| !self.is_copied(place) || node == 0);
            let counterpart =
                if node == 0 || !self.is_main(place) { compared.counterpart } else { None };
            if let Some(place) = counterpart.or(own) {
                of_sort(Sort::Comment).for_each(|comment| self.add_comment(place, node, comment));
                self.add_drawn(place, node, Sort::Mark);
            }
            if let Some(place) = own {
                self.add_drawn(place, node, Sort::Area);
                let has_judgement =
                    self.document.nodes[place].properties.iter().any(|own| is_judgement(own.id()));
                of_sort(Sort::Other)
                    .for_each(|other| self.add_other(place, node, other, has_judgement, how));
            }
        }
        pooled
    }

    /// Text that the copy has converted on a guess stays marked as that. `None` if the kept game has
    /// been converted on another guess.
    pub fn add_guess(&mut self) -> Option<()> {
        let [ours, theirs] = [self.kept, &self.comparison.copy]
            .map(|game| Guessed::read(game.written.nodes[0].get(PropId::SKE)?.text()?));
        let gains = self.comparison.nodes.iter().flat_map(|node| &node.missing);
        let mut values = gains.flat_map(|(_, property)| &property.values);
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

    fn is_main(&self, place: usize) -> bool {
        self.kept.lines.get(place).is_some_and(|line| line.is_main)
    }

    /// True if it has become the record's own.
    fn add_fact(&mut self, fact: &Property<'static>, may_be_own: bool) -> bool {
        let id = fact.id();
        let node = self.document.node_of_information(id);
        let is_blank =
            |own: &Property| own.text().is_some_and(|text| matches!(text.trim(), "" | "?"));
        let is_lacking = self.kept.normal.nodes[node].get(fact.key.clone()).is_none_or(is_blank);
        // A private property may be what shows a server, and so change how the rest is read.
        let is_own = may_be_own && is_lacking && id.scope() == Scope::GameInfo;
        if is_own {
            *self.document.nodes[node].values_mut(fact.key.clone()) = fact.values.clone();
        } else {
            self.document.nodes[0].values_mut(spare(&fact.key)).extend(fact.values.clone());
        }
        is_own
    }

    fn add_comment(&mut self, place: usize, node: usize, comment: &Property) {
        let (place, id) = match comment.id() {
            PropId::GC => (self.document.node_of_information(PropId::GC), PropId::GC),
            PropId::N if self.document.nodes[place].get(PropId::N).is_none() => (place, PropId::N),
            _ => (place, PropId::C),
        };
        let whole = self.comparison.copy.normal.nodes[node]
            .get(comment.key.clone())
            .and_then(Property::text);
        let mut longer = Comments::default();
        longer.add(whole.unwrap_or_default());
        let values = self.document.nodes[place].values_mut(id);
        let own = values.first().map(Value::to_text).unwrap_or_default();
        // A comment that goes on from the kept one takes its place.
        let text = match whole {
            Some(whole)
                if !own.trim().is_empty()
                    && Comments::missing_from(&[&longer], &own).is_empty() =>
            {
                whole.to_owned()
            }
            _ => format!("{}\n\n{}", own.trim_end(), comment.text().unwrap_or_default())
                .trim_start()
                .to_owned(),
        };
        *values = vec![text.into()];
    }

    /// Marks that would clash with the kept ones go into a variation of their own, with no move.
    fn add_drawn(&mut self, place: usize, node: usize, sort: Sort) {
        let (copy, size) = (&self.comparison.copy, self.kept.size);
        let missing = self.comparison.nodes[node].missing.iter().filter(|(own, _)| *own == sort);
        let missing: Vec<&Property> = missing.map(|(_, property)| property).collect();
        if missing.is_empty() {
            return;
        }
        // A count may stand a few passes before or after this node.
        let neighbours =
            if sort == Sort::Area && !self.is_copied(place) { self.nodes_like(place) } else { &[] };
        let nodes = neighbours.iter().chain([&place]).map(|&node| &self.document.nodes[node]);
        let taken: HashSet<Claim> =
            nodes.flat_map(|node| &node.properties).flat_map(|own| claims(own, size)).collect();
        if missing
            .iter()
            .flat_map(|property| claims(property, size))
            .any(|claim| taken.contains(&claim))
        {
            let all = copy.normal.nodes[node]
                .properties
                .iter()
                .filter(|property| copy.sort(node, property) == sort);
            let beside = self.add_child(place, false);
            self.document.nodes[beside].properties = all.cloned().collect();
        } else {
            for Property { key, values } in missing {
                self.document.nodes[place].values_mut(key.clone()).extend(values.clone());
            }
        }
    }

    /// Another copy's clock may be that of a relay, so it is pooled only as information is.
    fn add_other(
        &mut self,
        place: usize,
        node: usize,
        other: &Property<'static>,
        has_judgement: bool,
        how: &Merging,
    ) {
        let (id, target) = (other.id(), &self.document.nodes[place]);
        let mover =
            |node: &OwnNode| node.properties.iter().map(Property::id).find(|id| id.is_move());
        let is_in_place = match id.scope() {
            Scope::Move => {
                mover(target).is_some()
                    && mover(target) == mover(&self.comparison.copy.normal.nodes[node])
            }
            Scope::Setup => id == PropId::PL && mover(target).is_none(),
            scope => scope == Scope::Anywhere,
        };
        let is_safe = match other.key {
            // It may name points, which have not been turned.
            Key::Private(_) => !self.comparison.is_turned,
            _ if is_clock(id) => how.pools_information,
            _ => !(is_judgement(id) && has_judgement),
        };
        let is_own = is_in_place && is_safe && target.get(other.key.clone()).is_none();
        let key = if is_own { other.key.clone() } else { spare(&other.key) };
        self.document.nodes[place].values_mut(key).extend(other.values.clone());
    }
}
