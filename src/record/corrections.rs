//! The last step of every rewrite. It compares the terms of the new record with those that the game
//! should have, and gives the properties that spell out whatever would have changed.

use super::spelling::{self, Spelling};
use super::{GameResult, Habit, Habits, Komi, Record, Terms};
use crate::diagnostic::Findings;
use crate::go::Color;
use crate::sgf::PropId;

/// The most rounds of correction. One correction can uncover another: `SKS` changes how the other
/// values are read, and the komi changes which rules are assumed. A game that needs more rounds is
/// refused.
pub(crate) const MOST_ROUNDS: usize = 6;

/// The terms that a game must have once it is rewritten.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    pub terms: Terms,
    /// The properties that the user has asked to drop, which no correction brings back.
    dropped: Vec<PropId>,
}

impl Wanted {
    /// The terms that `record` has now.
    pub fn of(record: &Record) -> Wanted {
        Wanted { terms: record.terms.clone(), dropped: Vec::new() }
    }

    /// Notes that the user has asked to drop a property, and with it the term that it gives.
    pub fn drop_property(&mut self, id: PropId) {
        self.dropped.push(id);
        if id == PropId::KM {
            self.terms.komi = Komi::Unknown;
        }
    }

    /// Notes that the user has given a property a new value, which stands in `new`. A value that
    /// `is_standard` means what it would in any record; any other is read in the old dialect.
    pub fn set_property(&mut self, id: PropId, new: &Record, is_standard: bool) {
        let (header, old) = (new.tree.header(), self.terms.habits);
        let read = |habits: Habits| {
            let named = (super::terms::named_rules(&header), habits);
            Terms::read(&header, &new.steps, new.size, named, &mut Findings::new(1))
        };
        let as_meant = || read(if is_standard { Habits::NONE } else { old });
        let color = if matches!(id, PropId::BR | PropId::PB) { Color::Black } else { Color::White };
        let terms = &mut self.terms;
        match id {
            PropId::KM => {
                let meant = as_meant();
                terms.komi = meant.komi;
                if terms.rules.name.is_none() {
                    terms.rules = meant.rules;
                }
            }
            PropId::RE => terms.result = as_meant().result,
            PropId::BR | PropId::WR => terms.ranks[color] = as_meant().ranks[color].take(),
            // A new name may bring a rank with it.
            PropId::PB | PropId::PW if header.get(PropId::BR.for_color(color)).is_none() => {
                terms.ranks[color] = new.terms.ranks[color].clone().or(terms.ranks[color].take());
            }
            PropId::RU => terms.rules = new.terms.rules,
            PropId::HA => {
                let meant = read(old);
                // Only an even game has a doubtful komi.
                if terms.komi.stated().is_none() {
                    terms.komi = meant.komi;
                }
                terms.handicap = meant.handicap;
            }
            _ => {}
        }
    }

    /// The properties to write into `record` next, which are none once it has these terms. `None` if
    /// there is no way to write them.
    pub fn corrections(&self, record: &Record) -> Option<Vec<Spelling>> {
        let (header, now) = (record.tree.header(), &record.terms);
        let habits = self.terms.lasting_habits(now);
        let may_name_habits = !self.dropped.contains(&PropId::SKS);
        // The doubt is compared as part of the komi.
        let [wanted, found] = [habits, now.lasting_habits(&self.terms)]
            .map(|all| all.without(&[Habit::DoubtfulKomi]));
        if wanted != found && may_name_habits {
            return Some(vec![spelling::of_habits(habits, &header)]);
        }
        let is_new = |new: &Spelling| header.text(new.id).is_none_or(|old| old != new.text);
        let spell = |id| spelling::of_term(id, &self.terms, &header);
        let mut spellings: Vec<Spelling> =
            self.differences(record).into_iter().map(spell).collect::<Option<_>>()?;
        if spellings.iter().all(is_new) {
            return Some(spellings);
        }
        // A value that is already in standard form is being read in a dialect, or in stones.
        spellings.extend(may_name_habits.then(|| spelling::of_habits(habits, &header)));
        if now.is_komi_in_stones && spellings.iter().all(|other| other.id != PropId::KM) {
            spellings.extend(spell(PropId::KM));
        }
        spellings.retain(is_new);
        if spellings.is_empty() { None } else { Some(spellings) }
    }

    /// Whether `record` has these terms.
    pub fn is_met_by(&self, record: &Record) -> bool {
        self.corrections(record).is_some_and(|corrections| corrections.is_empty())
    }

    /// The property of each term in which `record` differs from the wanted terms.
    fn differences(&self, record: &Record) -> Vec<PropId> {
        let (wanted, now) = (&self.terms, &record.terms);
        let has_same_rules = match wanted.rules.name {
            Some(_) => wanted.rules == now.rules,
            // Rules that are assumed from a komi go with it.
            None => wanted.rules.scoring == now.rules.scoring || self.dropped.contains(&PropId::KM),
        };
        let komi = |terms: &Terms| (terms.komi.written(), terms.komi.stated());
        // Only `SKS` can say that a komi is doubtful.
        let loses_doubt = wanted.komi.stated().is_none() && self.dropped.contains(&PropId::SKS);
        let result = |terms: &Terms| terms.result.unwrap_or(GameResult::Unknown);
        let handicap = |terms: &Terms| (terms.handicap.stones, terms.handicap.is_one_stone);
        let has_same_stones = wanted.handicap.implied.points == now.handicap.implied.points
            || record.steps.has_opening_setup();
        let comparisons = [
            (PropId::RU, has_same_rules),
            (PropId::KM, komi(wanted) == komi(now) || loses_doubt),
            (PropId::HA, handicap(wanted) == handicap(now)),
            (PropId::AB, has_same_stones),
            (PropId::RE, result(wanted) == result(now)),
            (PropId::BR, wanted.ranks.black == now.ranks.black),
            (PropId::WR, wanted.ranks.white == now.ranks.white),
        ];
        let is_wrong = |&(id, is_same): &(PropId, bool)| !is_same && !self.dropped.contains(&id);
        comparisons.into_iter().filter(is_wrong).map(|(id, _)| id).collect()
    }
}

impl Terms {
    /// The habits that `SKS` must name for a record with no sign of its dialect to have these
    /// terms. Habits about handicaps are left out, unless this reading of the game or the `other`
    /// one has a handicap.
    pub(crate) fn lasting_habits(&self, other: &Terms) -> Habits {
        use Habit::*;
        let handicaps = [&self.handicap, &other.handicap];
        let mut habits = self.habits.named().without(&[DoubtfulKomi]);
        if handicaps.iter().all(|handicap| !handicap.is_one_stone) {
            habits = habits.without(&[UnstatedOneStone]);
            if handicaps.iter().all(|handicap| handicap.stones == 0) {
                habits =
                    habits.without(&[ChineseHandicapPoints, IngHandicapPoints, AgaHandicapPoints]);
            }
        }
        match self.komi {
            Komi::Doubtful { .. } => habits.with(Habits::of(&[DoubtfulKomi])),
            _ => habits,
        }
    }
}
