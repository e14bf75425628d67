//! All that one game holds, ready to be asked about what another says.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::comment::{Comments, squeezed};
use super::lines;
use super::standard::{Sort, Standard, is_note};
use crate::document::{Property, Value};
use crate::go::Size;
use crate::sgf::{Form, PropId};

/// Where what is said of the game as a whole is held, in place of a line's key.
pub(super) const WHOLE_GAME: u64 = 0;

/// Past so many entries a rectangle is held only as a whole, to keep the memory in step.
const MOST_SPELT_OUT: usize = 1 << 20;

pub(super) struct Inventory {
    size: Size,
    /// The nodes of each line, in order.
    nodes: HashMap<u64, Vec<usize>>,
    /// A hash of each value, with its place and its property.
    entries: HashSet<u64>,
    comments: HashMap<u64, Comments>,
}

/// A value counts the same under a property's name and under that name plus `X`.
fn entry(place: u64, name: &str, text: &str) -> u64 {
    FixedState::default().hash_one((place, name.trim_end_matches('X'), squeezed(text)))
}

impl Inventory {
    pub fn of(game: &Standard) -> Inventory {
        let (nodes, entries, comments) = Default::default();
        let mut inventory = Inventory { size: game.size, nodes, entries, comments };
        for (node, line) in game.lines.iter().enumerate() {
            inventory.nodes.entry(line.key()).or_default().push(node);
            for property in &game.written.nodes[node].properties {
                // A heading counts for the variation that it starts, too.
                if let Some(stone) = game.stone_after(node).filter(|_| is_note(property.id())) {
                    match game.sort(node, property) {
                        Sort::Comment => inventory.add_comment(game.lines[stone].key(), property),
                        _ => inventory.add(game.lines[stone].key(), property),
                    }
                }
                match game.sort(node, property) {
                    Sort::Ignored if property.id() != PropId::PL => {}
                    Sort::Fact => {
                        inventory.add(WHOLE_GAME, property);
                        inventory.add(line.key(), property);
                    }
                    Sort::Comment if property.id() == PropId::GC => {
                        inventory.add_comment(WHOLE_GAME, property)
                    }
                    Sort::Comment => inventory.add_comment(line.key(), property),
                    _ => inventory.add(line.key(), property),
                }
            }
            let normal = game.normal.nodes[node].properties.iter();
            for fact in normal.filter(|property| game.sort(node, property) == Sort::Fact) {
                inventory.add(WHOLE_GAME, fact);
            }
        }
        inventory
    }

    fn add(&mut self, place: u64, property: &Property) {
        let name = property.key.name();
        for value in &property.values {
            self.entries.insert(entry(place, name, &value.to_text()));
            if let Some(area) = lines::area(value, self.size)
                && property.id().form() != Form::Lines
                && self.entries.len() < MOST_SPELT_OUT
            {
                self.entries
                    .extend(area.points().map(|point| entry(place, name, &point.to_string())));
            }
        }
    }

    fn add_comment(&mut self, place: u64, property: &Property) {
        let comments = self.comments.entry(place).or_default();
        property.values.iter().for_each(|value| comments.add(&value.to_text()));
    }

    pub fn nodes_of(&self, line: u64) -> &[usize] {
        self.nodes.get(&line).map_or(&[], Vec::as_slice)
    }

    /// The values of `property` that stand in none of the `places`.
    pub fn missing_values<'a>(&self, places: &[u64], property: &Property<'a>) -> Vec<Value<'a>> {
        let name = property.key.name();
        let has = |text: &str| {
            places.iter().any(|&place| self.entries.contains(&entry(place, name, text)))
        };
        let has_points = |value| {
            let area = if property.id().form() != Form::Lines {
                lines::area(value, self.size)
            } else {
                None
            };
            area.is_some_and(|area| area.points().all(|point| has(&point.to_string())))
        };
        property
            .values
            .iter()
            .filter(|&value| !has(&value.to_text()) && !has_points(value))
            .cloned()
            .collect()
    }

    /// The passages of a `comment` that stand in none of the `places`.
    pub fn missing_text(&self, places: &[u64], comment: &str) -> String {
        let places: Vec<&Comments> =
            places.iter().filter_map(|place| self.comments.get(place)).collect();
        Comments::missing_from(&places, comment)
    }
}
