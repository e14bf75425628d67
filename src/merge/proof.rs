//! The proof that one record holds all that another says.

use std::collections::BTreeSet;

use super::comparison::Comparison;
use super::gap::Gap;
use super::outline::{Kind, Outline};
use super::rule::Rule;
use crate::document::{Property, Value};
use crate::game::Game;
use crate::go::Symmetry;
use crate::sgf::PropId;

/// How much of an old record a new one holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Proof {
    /// All that the new record lacks.
    pub gaps: Vec<Gap>,
    /// The rules that were needed to pass the rest.
    pub rules: BTreeSet<Rule>,
    /// The result and the komi, if the new record has only set them aside.
    pub contradictions: Vec<Contradiction>,
}

/// A value that the new record holds only under the property's name plus `X`, beside another of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// `RE` or `KM`.
    pub property: &'static str,
    /// The old record's value.
    pub old: String,
    /// The new record's own.
    pub new: String,
}

impl Proof {
    /// The proof for a game that no new record holds.
    pub fn of_lost_game() -> Proof {
        Proof { gaps: vec![Gap::GAME], ..Proof::default() }
    }
}

impl Game<'_> {
    /// Everything that this game says and `other` does not. These are the gaps of
    /// [`proof_in`](Game::proof_in).
    pub fn gaps_in(&self, other: &Game) -> Vec<Gap> {
        self.proof_in(other).gaps
    }

    /// Goes through every node and value of this game, and looks for each in `new`. Whatever is not
    /// there is a gap, unless a [`Rule`] passes it. A game that cannot be replayed is held only by one
    /// with the same SGF.
    ///
    /// This compares only what the two say. Whether they are one game is for
    /// [`Fingerprint::may_be_held_by`](crate::search::Fingerprint::may_be_held_by) to tell.
    pub fn proof_in(&self, new: &Game) -> Proof {
        let sgf = |game: &Game| game.document().map(|document| document.to_sgf());
        if sgf(self) == sgf(new) {
            return Proof::default();
        }
        let Some(kept) = Outline::of(new, Symmetry::default()) else {
            return Proof::of_lost_game();
        };
        let Some(comparison) = Comparison::of(&kept, self) else { return Proof::of_lost_game() };
        let gaps = comparison.gaps();
        let contradiction = |id: PropId| {
            let [old, new] = [&comparison.copy, &kept].map(|game| game.in_root(&id.into())?.text());
            let (property, old, new) = (id.name()?, old?.to_owned(), new?.to_owned());
            let is_missing = gaps.iter().any(|gap| gap.property.as_deref() == Some(property));
            // `B+` does not contradict `B+R`.
            let fits = old == new || old == "?" || old.ends_with('+') && new.starts_with(&old);
            (!fits && !is_missing).then_some(Contradiction { property, old, new })
        };
        // A doubtful komi contradicts nothing.
        let ids = [Some(PropId::RE), self.info().komi.stated().map(|_| PropId::KM)];
        let contradictions = ids.into_iter().flatten().filter_map(contradiction).collect();
        let mut rules = comparison.rules;
        let written = new.information();
        let is_respelt = |fact: &(_, _)| {
            let normal = |game: &Outline| game.at(0).find(|own| own.key.name() == fact.0).cloned();
            !written.contains(fact) && normal(&comparison.copy) == normal(&kept)
        };
        rules.extend(self.information().iter().any(is_respelt).then_some(Rule::Spelling));
        Proof { gaps, rules, contradictions }
    }

    /// The name and the text of each property of the game as a whole, as they are compared: in
    /// normal form, and without those that a [`Rule`] lets go missing. `None` if the game cannot be
    /// replayed.
    pub fn facts(&self) -> Option<Vec<(String, String)>> {
        let outline = Outline::of(self, Symmetry::default())?;
        let text = |property: &Property| {
            property.values.iter().map(Value::to_text).collect::<Vec<_>>().join(" | ")
        };
        let is_fact = |&(node, property): &(usize, &Property)| {
            (outline.kind(node, property) == Kind::Fact || property.id() == PropId::GC)
                && outline.excuse(Kind::Fact, property.id(), text(property).trim()).is_none()
        };
        let facts = outline.all().filter(is_fact);
        Some(facts.map(|(_, property)| (property.key.name().to_owned(), text(property))).collect())
    }
}
