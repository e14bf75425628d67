//! The one comparison of two records. It goes through every node and value of a copy, and each is
//! either in the kept game, or passed by a [`Rule`], or missing. Merging and proving both start here.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::alignment;
use super::gap::{Gap, GapKind};
use super::inventory::{Inventory, OPENING, WHOLE_GAME};
use super::lines::{Addition, Lines};
use super::outline::{Kind, Outline, stem};
use super::rule::Rule;
use crate::document::{Key, Property, Value};
use crate::game::Game;
use crate::go::Symmetry;
use crate::sgf::PropId;

pub(super) struct Comparison {
    /// The copy, turned to match the kept game.
    pub copy: Outline,
    /// For each node of the copy, whether the kept game lacks the line of play that leads to it.
    pub lacks_line: Vec<bool>,
    /// The values that the kept game lacks, in the order of the copy's nodes.
    pub missing: Vec<Missing>,
    /// The rules that were needed to pass some part of the copy.
    pub rules: BTreeSet<Rule>,
}

/// The values of one property of the copy that the kept game lacks.
pub(super) struct Missing {
    pub node: usize,
    pub kind: Kind,
    pub property: Property<'static>,
    pub places: Places,
}

/// Where in the kept game a property of the copy may stand.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub own: u64,
    /// The kept game's opening, or the move of its main line that stands for this node.
    pub counterpart: Option<u64>,
}

/// For each node that stands at the head of a variation and has no play, the first node after it that
/// has some. A note there, such as `Correct`, is about that variation and not about the position.
fn headings(lines: &Lines) -> HashMap<usize, usize> {
    let (mut next_plays, mut heads) = (lines.next_plays(), HashSet::default());
    for node in (1..lines.all.len()).filter(|&node| lines.all[node].step == Addition::Nothing) {
        if lines.all[lines.parent(node)].is_fork || heads.contains(&lines.parent(node)) {
            heads.insert(node);
        }
    }
    next_plays.retain(|node, _| heads.contains(node));
    next_plays
}

impl Comparison {
    /// Compares `copy` with `kept`, in the orientation in which the least is missing. `None` if the
    /// boards differ, or if `copy` cannot be replayed.
    pub fn of(kept: &Outline, copy: &Game) -> Option<Comparison> {
        let inventory = Inventory::of(kept);
        let upright = Outline::of(copy, Symmetry::default())?;
        let symmetries = alignment::best_symmetries(&kept.lines, &inventory, &upright.lines);
        let (mut upright, mut least) = (Some(upright), None::<Comparison>);
        for symmetry in symmetries {
            let is_turned = symmetry != Symmetry::default();
            let turned = match upright.take() {
                Some(upright) if !is_turned => upright,
                _ => Outline::of(copy, symmetry)?,
            };
            let mut comparison = Comparison::in_place(&kept.lines, &inventory, turned);
            comparison.rules.extend(is_turned.then_some(Rule::Turned));
            if comparison.missing_count() == 0 {
                return Some(comparison);
            }
            if least.as_ref().is_none_or(|least| comparison.missing_count() < least.missing_count())
            {
                least = Some(comparison);
            }
        }
        least
    }

    fn missing_count(&self) -> usize {
        self.missing.len() + self.lacks_line.iter().filter(|&&lacks| lacks).count()
    }

    fn in_place(kept: &Lines, inventory: &Inventory, copy: Outline) -> Comparison {
        let mut judge = Judge { inventory, copy: &copy, rules: BTreeSet::new() };
        let lines = &copy.lines;
        let lacks_line = (0..lines.all.len()).map(|node| !judge.holds_line(node)).collect();
        let (headings, counterparts) =
            (headings(lines), alignment::counterparts(kept, inventory, lines));
        let mut missing = Vec::new();
        for (node, property) in copy.all() {
            let kind = copy.kind(node, property);
            let subject = if kind.is_note() { *headings.get(&node).unwrap_or(&node) } else { node };
            let own = match kind {
                Kind::Stones => continue,
                Kind::Fact => WHOLE_GAME,
                Kind::Area => lines.all[node].key,
                _ => lines.all[subject].place,
            };
            let counterpart = match kind {
                Kind::Fact => None,
                _ if property.id() == PropId::GC && lines.all[node].is_main => Some(WHOLE_GAME),
                Kind::Other if property.describes_game() => Some(WHOLE_GAME),
                _ if lines.opening.contains(&subject) => Some(OPENING),
                Kind::Comment | Kind::Mark => counterparts.get(&subject).copied(),
                _ => None,
            };
            let places = Places { own, counterpart };
            let lacking = |value| judge.lacking(kind, property, value, places);
            let values: Vec<Value> = property.values.iter().filter_map(lacking).collect();
            if !values.is_empty() {
                let property = Property { key: property.key.clone(), values };
                missing.push(Missing { node, kind, property, places });
            }
        }
        let rules = judge.rules;
        Comparison { copy, lacks_line, missing, rules }
    }

    /// All that is missing, in the order of the copy's nodes. Clocks and the like come last.
    pub fn gaps(&self) -> Vec<Gap> {
        let mut gaps = self.missing_play();
        let mut by_name = IndexMap::<&str, Gap>::new();
        for Missing { node, kind, property: Property { key, values }, .. } in &self.missing {
            let gap = |kind, count| Gap {
                property: Some(key.name().to_owned()),
                text: values.iter().map(Value::to_text).collect::<Vec<_>>().join(" "),
                ..self.gap_at(*node, kind, count)
            };
            match kind {
                Kind::Fact => gaps.push((*node, gap(GapKind::Fact, 1))),
                Kind::Comment => gaps.push((*node, gap(GapKind::Comment, 1))),
                Kind::Mark | Kind::Area => gaps.push((*node, gap(GapKind::Mark, values.len()))),
                // Every move may have a clock, so these are listed once for each name.
                _ => {
                    let first = || gap(GapKind::Property, 0);
                    by_name.entry(key.name()).or_insert_with(first).count += 1;
                }
            }
        }
        tiny_sort::stable::sort_by_key(&mut gaps, |&(node, _)| node);
        gaps.into_iter().map(|(_, gap)| gap).chain(by_name.into_values()).collect()
    }

    fn gap_at(&self, node: usize, kind: GapKind, count: usize) -> Gap {
        let line = &self.copy.lines.all[node];
        Gap { kind, move_number: line.moves, main_line: line.is_main, count, ..Gap::GAME }
    }

    /// A gap for each stretch of the main line and each variation that is missing, with its first node.
    fn missing_play(&self) -> Vec<(usize, Gap)> {
        let lines = &self.copy.lines;
        let mut gaps: Vec<(usize, Gap)> = Vec::new();
        // For each node whose line is missing, the index of the gap that it is part of.
        let mut gap_of: Vec<Option<u32>> = vec![None; lines.all.len()];
        for (node, line) in lines.all.iter().enumerate() {
            if !self.lacks_line[node] {
                continue;
            }
            // A node belongs to its parent's gap, unless its play leaves the main line.
            gap_of[node] = gap_of[lines.parent(node)];
            let continues_gap = gap_of[node].is_some_and(|index| {
                let (_, gap) = &gaps[index as usize];
                gap.main_line == line.is_main
            });
            if line.changes_board() && !continues_gap {
                let kind = if line.is_main { GapKind::Move } else { GapKind::Variation };
                gap_of[node] = Some(gaps.len() as u32);
                gaps.push((node, self.gap_at(node, kind, 0)));
            }
            if let (Some(index), Addition::Stone(..)) = (gap_of[node], line.step) {
                let (_, gap) = &mut gaps[index as usize];
                gap.count += 1;
            }
        }
        gaps
    }
}

/// Decides whether the kept game holds each thing, and notes the rules that it needs for that.
struct Judge<'j> {
    inventory: &'j Inventory,
    copy: &'j Outline,
    rules: BTreeSet<Rule>,
}

impl Judge<'_> {
    fn holds_line(&mut self, node: usize) -> bool {
        let (lines, kept) = (&self.copy.lines, self.inventory);
        let line = &lines.all[node];
        let is_idle_setup = line.step == Addition::Nothing
            && self.copy.at(node).any(|property| self.copy.kind(node, property) == Kind::Stones);
        if is_idle_setup {
            self.rules.insert(Rule::Setup);
        }
        let rule = if lines.leads_to_opening(node) && !kept.has_place(line.place) {
            Rule::Setup
        } else if !kept.has_place(line.key) {
            return false;
        } else if !kept.has_place(line.place) {
            Rule::Pass
        } else if line.is_main && !kept.is_on_main_line(line.place) {
            Rule::Variation
        } else {
            return true;
        };
        self.rules.insert(rule);
        true
    }

    /// The part of a `value` of `property` that the kept game lacks, if any.
    fn lacking(
        &mut self,
        kind: Kind,
        property: &Property<'static>,
        value: &Value<'static>,
        places: Places,
    ) -> Option<Value<'static>> {
        let has = |place, key: &Key| self.inventory.has_value(place, key, property, value);
        if has(places.own, &property.key) {
            return None;
        }
        let all: Vec<u64> = [places.own].into_iter().chain(places.counterpart).collect();
        let has_anywhere = |key: &Key| all.iter().any(|&place| has(place, key));
        // A value that the copy has set aside may be the kept game's own.
        let stem = stem(&property.key);
        let rule = if has_anywhere(&property.key) {
            Rule::Moved
        } else if has_anywhere(&property.key.extra())
            || stem.is_some_and(|stem| has_anywhere(&stem))
        {
            Rule::Aside
        } else if let Some(rule) = self.copy.excuse(kind, property.id(), value.to_text().trim()) {
            rule
        } else if kind == Kind::Comment {
            let passages = self.inventory.missing_text(&all, &value.to_text());
            if !passages.is_empty() {
                return Some(passages.into());
            }
            Rule::Wrapping
        } else {
            return Some(value.clone());
        };
        self.rules.insert(rule);
        None
    }
}
