//! Gives the kept game the facts that a comparison has found missing, as its own or set aside.

use super::comparison::Missing;
use super::graft::Graft;
use super::notes::aside;
use super::outline::{Kind, Outline};
use crate::document::{Key, Property};
use crate::go::Color;
use crate::record::{Date, GameResult, Info, Victory};
use crate::search::{are_crossed, player_key};
use crate::sgf::{PropId, Scope};

/// The two records whose information is to be pooled.
pub(super) struct Pool<'p> {
    pub kept: &'p Outline,
    pub ours: &'p Info,
    pub theirs: &'p Info,
}

impl Pool<'_> {
    /// Whether the copy has the players the other way round.
    fn is_crossed(&self) -> bool {
        let keys = |info: &Info| {
            Color::BOTH.map(|side| info.players[side].name.as_deref().map(player_key))
        };
        are_crossed(&keys(self.ours), &keys(self.theirs))
    }

    /// Whether the copy's value of a property becomes the kept game's own.
    fn takes(&self, id: PropId) -> bool {
        let is_about_a_side = matches!(id, PropId::KM | PropId::RE) || id.twin().is_some();
        let is_blank =
            |own: &Property| own.text().is_some_and(|text| matches!(text.trim(), "" | "?"));
        match id {
            // A private property may be the sign of a server, and the stones show the handicap.
            _ if id.scope() != Scope::GameInfo || id == PropId::HA => false,
            _ if is_about_a_side && self.is_crossed() => false,
            PropId::KM => self.ours.komi.stated().is_none() && self.theirs.komi.stated().is_some(),
            _ => self.kept.in_root(&id.into()).is_none_or(is_blank) || self.is_better(id),
        }
    }

    /// Whether the copy has the better value of a property. A value that can be read is better than
    /// one that cannot, and an exact one is better than a vaguer one that it fits.
    fn is_better(&self, id: PropId) -> bool {
        let (ours, theirs) = (self.ours, self.theirs);
        let has_grade = |info: &Info| {
            info.players[if id == PropId::BR { Color::Black } else { Color::White }]
                .grade()
                .is_some()
        };
        let has_rules = |info: &Info| info.rules.is_some_and(|rules| rules.name.is_some());
        let parts =
            |date: Option<Date>| date.map(|date| (date.month().is_some(), date.day().is_some()));
        match id {
            PropId::BR | PropId::WR => !has_grade(ours) && has_grade(theirs),
            PropId::RU => !has_rules(ours) && has_rules(theirs),
            PropId::DT => {
                let fits = theirs.date.is_some_and(|day| day.is_within(ours.date, ours.last_date));
                fits && parts(theirs.date) > parts(ours.date)
            }
            PropId::RE => match (ours.result, theirs.result) {
                (_, None | Some(GameResult::Unknown)) => false,
                (None | Some(GameResult::Unknown), _) => true,
                (Some(GameResult::Win(winner, Victory::Unspecified)), Some(exact)) => {
                    exact.winner() == Some(winner)
                }
                _ => false,
            },
            _ => false,
        }
    }
}

impl<'g> Graft<'g> {
    /// Adds the missing facts. Those that the `pool` takes become the kept game's own, and are
    /// returned. The others are set aside in extras.
    pub fn add_facts(&mut self, pool: Option<Pool>) -> Vec<&'g Property<'static>> {
        let mut pooled = Vec::new();
        for Missing { kind, property: fact, .. } in &self.comparison.missing {
            match &pool {
                _ if *kind != Kind::Fact => {}
                Some(pool) if pool.takes(fact.id()) => {
                    self.replace_fact(fact, pool.kept);
                    pooled.push(fact);
                }
                _ => self.set_aside(fact),
            }
        }
        pooled
    }

    fn replace_fact(&mut self, fact: &Property<'static>, kept: &Outline) {
        // The normal form has all that the old value said, in the property and under its name plus `X`.
        let old = [fact.key.clone(), Key::extra(&fact.key)].map(|key| kept.in_root(&key));
        old.into_iter().flatten().for_each(|old| self.set_aside(old));
        self.document.rename_aliases();
        let node = self.document.node_of_information(fact.id());
        *self.document.nodes[node].values_mut(fact.key.clone()) = fact.values.clone();
    }

    fn set_aside(&mut self, fact: &Property<'static>) {
        let values = self.document.nodes[0].values_mut(aside(&fact.key));
        let had = values.len();
        for value in &fact.values {
            // A list may be long, so only its first values are looked through.
            if !values[..had.min(16)].contains(value) {
                values.push(value.clone());
            }
        }
    }
}
