//! All that one game holds, ready to be asked about what another says.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::lines;
use super::standard::{Sort, Standard};
use crate::document::{Property, Value};
use crate::go::Size;
use crate::sgf::{Form, PropId};

/// Where what is said of the game as a whole is held, in place of a line's key.
pub(super) const WHOLE_GAME: u64 = 0;

/// A text of so many bytes is not found inside another by chance.
const DISTINCTIVE_TEXT: usize = 12;
/// In a longer comment only whole lines are looked for, to keep the time in step with the input.
const LONGEST_SEARCHED: usize = 64 << 10;
/// Past so many entries a rectangle is held only as a whole, to keep the memory in step.
const MOST_SPELT_OUT: usize = 1 << 20;

pub(super) struct Holdings {
    size: Size,
    /// The nodes of each line, in order.
    nodes: HashMap<u64, Vec<usize>>,
    /// A hash of each value or line of comment, with its place and its property.
    entries: HashSet<u64>,
    /// All the comments of each place, without white space.
    comments: HashMap<u64, String>,
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// A value counts the same under a property's name and under that name plus `X`.
fn entry(place: u64, name: &str, text: &str) -> u64 {
    FixedState::default().hash_one((place, name.trim_end_matches('X'), squeezed(text)))
}

impl Holdings {
    pub fn of(game: &Standard) -> Holdings {
        let (nodes, entries, comments) = Default::default();
        let mut holdings = Holdings { size: game.size, nodes, entries, comments };
        for (node, line) in game.lines.iter().enumerate() {
            holdings.nodes.entry(line.key()).or_default().push(node);
            for property in &game.written.nodes[node].properties {
                match game.sort(node, property) {
                    Sort::Ignored if property.id() != PropId::PL => {}
                    Sort::Fact => {
                        holdings.add(WHOLE_GAME, property);
                        holdings.add(line.key(), property);
                    }
                    Sort::Comment if property.id() == PropId::GC => {
                        holdings.add_comment(WHOLE_GAME, property)
                    }
                    Sort::Comment => holdings.add_comment(line.key(), property),
                    _ => holdings.add(line.key(), property),
                }
            }
            let normal = game.normal.nodes[node].properties.iter();
            for fact in normal.filter(|property| game.sort(node, property) == Sort::Fact) {
                holdings.add(WHOLE_GAME, fact);
            }
        }
        holdings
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
        for text in property.values.iter().map(Value::to_text) {
            self.entries.extend(text.lines().map(|line| entry(place, "C", line)));
            self.comments.entry(place).or_default().push_str(&squeezed(&text));
        }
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
            let area =
                lines::area(value, self.size).filter(|_| property.id().form() != Form::Lines);
            area.is_some_and(|area| area.points().all(|point| has(&point.to_string())))
        };
        property
            .values
            .iter()
            .filter(|&value| !has(&value.to_text()) && !has_points(value))
            .cloned()
            .collect()
    }

    /// The lines of a `comment` that stand in none of the `places`, however they are wrapped there.
    pub fn missing_text(&self, places: &[u64], comment: &str) -> String {
        let is_inside = |text: &str| {
            let (text, mut comments) =
                (squeezed(text), places.iter().filter_map(|place| self.comments.get(place)));
            text.len() >= DISTINCTIVE_TEXT
                && comments.any(|all| all.len() <= LONGEST_SEARCHED && all.contains(&text))
        };
        if is_inside(comment) {
            return String::new();
        }
        let is_held = |line: &str| {
            places.iter().any(|&place| self.entries.contains(&entry(place, "C", line)))
                || is_inside(line)
        };
        let missing: Vec<&str> =
            comment.lines().filter(|line| line.trim().is_empty() || !is_held(line)).collect();
        missing.join("\n").trim().to_owned()
    }
}
