//! An index of everything in one game, in which the values of another game can be looked up.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::comment::Comments;
use super::outline::{Kind, Outline};
use crate::document::{Key, Property, Value};
use crate::go::{Rectangle, Size};
use crate::record::Player;
use crate::sgf::{Form, PropId};

/// The place of whatever is said of the game as a whole.
pub(super) const WHOLE_GAME: u64 = 0;
/// The place of whatever is said at the first position, or on the way to it.
pub(super) const OPENING: u64 = 1;

/// Past this many entries, a rectangle is entered only as a whole and not point by point, to bound
/// the memory.
const MOST_SPELT_OUT: usize = 1 << 20;

pub(super) struct Inventory {
    size: Size,
    /// The place of each node, and whether the main line comes there.
    places: HashMap<u64, bool>,
    /// A hash of each value, with its place and its property.
    entries: HashSet<u64>,
    comments: HashMap<u64, Comments>,
}

/// The hash of one value at a place. The amount of white space between two words makes no
/// difference.
fn entry(place: u64, key: &Key, text: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    (place, key.name()).hash(&mut hasher);
    text.split_whitespace().for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}

impl Inventory {
    pub fn of(game: &Outline) -> Inventory {
        let (lines, (places, entries, comments)) = (&game.lines, Default::default());
        let mut inventory = Inventory { size: lines.size, places, entries, comments };
        inventory.places.reserve(lines.all.len());
        for line in &lines.all {
            inventory.places.entry(line.place).or_insert(line.is_main);
        }
        let next_plays = lines.next_plays();
        let opening: HashSet<u64> =
            lines.all[lines.opening.clone()].iter().map(|line| line.place).collect();
        // The comments of one place must follow each other, since a copy may have joined them.
        let is_comment = |(_, property): &(usize, &Property)| property.id() == PropId::C;
        for (node, property) in
            game.all().filter(is_comment).chain(game.all().filter(|own| !is_comment(own)))
        {
            let (line, kind) = (&lines.all[node], game.kind(node, property));
            let is_in_opening = opening.contains(&line.place);
            let is_fact = kind == Kind::Fact
                || property.id() == PropId::GC
                || is_in_opening && property.id().form() == Form::Unknown;
            let mut places = vec![if kind == Kind::Area { line.key } else { line.place }];
            places.extend(is_fact.then_some(WHOLE_GAME));
            places.extend(is_in_opening.then_some(OPENING));
            // A heading counts for the variation that it starts, too.
            let next_play = next_plays.get(&node).filter(|_| kind.is_note());
            places.extend(next_play.map(|&next| lines.all[next].place));
            if kind != Kind::Stones {
                places.into_iter().for_each(|place| inventory.add(place, kind, property));
            }
        }
        inventory
    }

    fn add(&mut self, place: u64, kind: Kind, property: &Property) {
        for value in &property.values {
            self.entries.insert(entry(place, &property.key, &value.to_text()));
            // The normal form takes the rank out of a name, but not out of one that has been set aside.
            if matches!(property.key.extra_of(), Some(PropId::PB | PropId::PW)) {
                self.entries.insert(entry(
                    place,
                    &property.key,
                    &Player::plain_name(&value.to_text()),
                ));
            }
            if kind == Kind::Comment {
                self.comments.entry(place).or_default().add(&value.to_text());
            }
            if let Some(area) = self.area(property, value)
                && self.entries.len() < MOST_SPELT_OUT
            {
                let points =
                    area.points().map(|point| entry(place, &property.key, &point.to_string()));
                self.entries.extend(points);
            }
        }
    }

    fn area(&self, property: &Property, value: &Value) -> Option<Rectangle> {
        if property.id().form() == Form::Lines { None } else { value.area(self.size) }
    }

    /// Whether some node stands at this place. The key of a line of play is also a place.
    pub fn has_place(&self, place: u64) -> bool {
        self.places.contains_key(&place)
    }

    pub fn is_on_main_line(&self, place: u64) -> bool {
        self.places.get(&place) == Some(&true)
    }

    /// Whether a `value` of `property` stands at `place` under the name `key`.
    pub fn has_value(&self, place: u64, key: &Key, property: &Property, value: &Value) -> bool {
        let has = |text: &str| self.entries.contains(&entry(place, key, text));
        let has_points = |area: Rectangle| area.points().all(|point| has(&point.to_string()));
        has(&value.to_text()) || self.area(property, value).is_some_and(has_points)
    }

    /// The passages of a `comment` that stand in none of the `places`.
    pub fn missing_text(&self, places: &[u64], comment: &str) -> String {
        let places: Vec<&Comments> =
            places.iter().filter_map(|place| self.comments.get(place)).collect();
        Comments::missing_from(&places, comment)
    }
}
