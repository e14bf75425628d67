//! What one copy of a game says that the kept one does not. Merging and proving both start here.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::inventory::{Inventory, WHOLE_GAME};
use super::lines::{self, Addition, Line};
use super::standard::{Sort, Standard};
use super::{Gap, GapKind};
use crate::document::{Property, Value};
use crate::go::{Color, Point, Symmetry};
use crate::sgf::PropId;

/// Where two main lines have parted, a stone is the same move if it is played within so many.
const NEARBY_MOVES: u32 = 24;

pub(super) struct Comparison {
    /// Turned to match.
    pub copy: Standard,
    pub is_turned: bool,
    pub end_of_opening: usize,
    /// For each node of the copy.
    pub nodes: Vec<Compared>,
}

pub(super) struct Compared {
    /// The kept game has the line of play that leads to it.
    pub has_line: bool,
    /// The node of the kept main line that stands for it, where the two main lines differ.
    pub counterpart: Option<usize>,
    /// What the kept game lacks of each of its properties.
    pub missing: Vec<(Sort, Property<'static>)>,
}

/// The nodes of a main line, by their stones.
struct NodesByStone<'s> {
    lines: &'s [Line],
    nodes: HashMap<(Point, Color), Vec<usize>>,
}

impl<'s> NodesByStone<'s> {
    fn of(lines: &'s [Line], is_wanted: impl Fn(&Line) -> bool) -> NodesByStone<'s> {
        let mut nodes: HashMap<_, Vec<usize>> = HashMap::default();
        for (node, line) in lines.iter().enumerate().filter(|(_, line)| is_wanted(line)) {
            if let Addition::Stone(Some(point), color) = line.step {
                nodes.entry((point, color)).or_default().push(node);
            }
        }
        NodesByStone { lines, nodes }
    }

    /// The node that plays the stone of `line`, once that is `turned`, at about the same time.
    fn near(&self, line: &Line, turned: impl Fn(Point) -> Point) -> Option<usize> {
        let Addition::Stone(Some(point), color) = line.step else { return None };
        let nodes = self.nodes.get(&(turned(point), color))?;
        let later = nodes.partition_point(|&node| self.lines[node].moves < line.moves);
        let distance = |&node: &usize| self.lines[node].moves.abs_diff(line.moves);
        let around = nodes[later.saturating_sub(1)..].iter().take(2).copied();
        around.min_by_key(distance).filter(|node| distance(node) <= NEARBY_MOVES)
    }
}

impl Comparison {
    /// In the orientation in which the least is missing. `None` if their boards differ.
    pub fn of(kept: &Standard, inventory: &Inventory, copy: &Standard) -> Option<Comparison> {
        let stones = NodesByStone::of(kept.main_line(), |_| true);
        let mut fits = Vec::new();
        for (number, symmetry) in Symmetry::all()
            .enumerate()
            .filter(|(_, symmetry)| symmetry.size(copy.size) == kept.size)
        {
            let held = copy
                .lines
                .iter()
                .filter(|line| !inventory.nodes_of(line.keys[number]).is_empty())
                .count();
            let near = copy
                .main_line()
                .iter()
                .filter_map(|line| stones.near(line, |point| symmetry.point(point, copy.size)))
                .count();
            fits.push((held, near, number, symmetry));
        }
        let best = fits.iter().map(|&(held, near, ..)| held + near).max()?;
        fits.retain(|&(held, near, ..)| held + near == best || held == copy.lines.len());
        let mut least: Option<(usize, Comparison)> = None;
        for (_, _, number, symmetry) in fits {
            let comparison = Comparison::turned(kept, inventory, copy, number, symmetry);
            let missing = comparison
                .nodes
                .iter()
                .map(|node| usize::from(!node.has_line) + node.missing.len())
                .sum();
            if missing == 0 {
                return Some(comparison);
            }
            if least.as_ref().is_none_or(|&(least, _)| missing < least) {
                least = Some((missing, comparison));
            }
        }
        least.map(|(_, comparison)| comparison)
    }

    fn turned(
        kept: &Standard,
        inventory: &Inventory,
        copy: &Standard,
        number: usize,
        symmetry: Symmetry,
    ) -> Comparison {
        let size = copy.size;
        let mut copy = copy.turned(number, symmetry);
        copy.attach_headings(|line| !inventory.nodes_of(line.key()).is_empty());
        let end_of_opening = lines::end_of_opening(&copy.lines);
        let shared: HashSet<u64> = copy.main_line().iter().map(Line::key).collect();
        let stones = NodesByStone::of(kept.main_line(), |line| !shared.contains(&line.key()));
        let mut nodes: Vec<Compared> = Vec::with_capacity(copy.lines.len());
        for (node, line) in copy.lines.iter().enumerate() {
            let holders = inventory.nodes_of(line.key());
            let is_on_main_line = holders.first().is_some_and(|&first| kept.lines[first].is_main);
            let counterpart = match line.is_main {
                _ if node == 0 => Some(0),
                true if !line.is_new() => nodes[node - 1].counterpart,
                true if is_on_main_line => None,
                true if node < end_of_opening => Some(0),
                true => stones.near(line, |point| symmetry.point(point, size)),
                false => None,
            };
            let places =
                [line.key(), counterpart.map_or(line.key(), |node| kept.lines[node].key())];
            let missing = copy.normal.nodes[node].properties.iter().filter_map(|property| {
                let sort = copy.sort(node, property);
                let values = missing_values(inventory, sort, property, &places);
                (!values.is_empty()).then(|| (sort, Property { key: property.key.clone(), values }))
            });
            // How the first position was reached does not matter.
            let has_line = !holders.is_empty() || node < end_of_opening;
            nodes.push(Compared { has_line, counterpart, missing: missing.collect() });
        }
        Comparison { copy, is_turned: number > 0, end_of_opening, nodes }
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let (mut gaps, mut others) = (Vec::<Gap>::new(), IndexMap::<&str, Gap>::new());
        // For each node whose line is missing, the gap that counts its stones.
        let mut counted_in: Vec<Option<usize>> = Vec::new();
        for (node, (compared, line)) in self.nodes.iter().zip(&self.copy.lines).enumerate() {
            let gap = |kind, property: Option<&str>, text: String, count| Gap {
                kind,
                move_number: line.moves,
                main_line: line.is_main,
                property: property.map(str::to_owned),
                text,
                count,
            };
            let parent = self.copy.normal.nodes[node].parent;
            let earlier = counted_in.get(parent.unwrap_or(0)).copied().flatten();
            let own = match earlier.filter(|&gap| gaps[gap].main_line == line.is_main) {
                _ if compared.has_line || !line.is_new() => earlier.filter(|_| !compared.has_line),
                Some(earlier) => Some(earlier),
                None => {
                    let kind = if line.is_main { GapKind::Move } else { GapKind::Variation };
                    gaps.push(gap(kind, None, String::new(), 0));
                    Some(gaps.len() - 1)
                }
            };
            if let (Some(own), Addition::Stone(..)) = (own, line.step) {
                gaps[own].count += 1;
            }
            counted_in.push(own);
            for (sort, Property { key, values }) in &compared.missing {
                let text = values.iter().map(Value::to_text).collect::<Vec<_>>().join(" ");
                let name = Some(key.name());
                match sort {
                    Sort::Fact => gaps.push(gap(GapKind::Fact, name, text, 1)),
                    Sort::Comment => gaps.push(gap(GapKind::Comment, name, text, 1)),
                    Sort::Mark | Sort::Area => {
                        gaps.push(gap(GapKind::Mark, name, text, values.len()))
                    }
                    // Every move may have a clock, so these are listed once for each name.
                    _ => {
                        others
                            .entry(key.name())
                            .or_insert_with(|| gap(GapKind::Property, name, text, 0))
                            .count += 1
                    }
                }
            }
        }
        gaps.extend(others.into_values());
        gaps
    }
}

fn missing_values(
    inventory: &Inventory,
    sort: Sort,
    property: &Property<'static>,
    places: &[u64],
) -> Vec<Value<'static>> {
    match sort {
        Sort::Ignored => Vec::new(),
        Sort::Comment => {
            let places = if property.id() == PropId::GC {
                &[WHOLE_GAME, places[0], places[1]]
            } else {
                places
            };
            let texts = property
                .values
                .iter()
                .map(|value| inventory.missing_text(places, &value.to_text()));
            texts.filter(|text| !text.is_empty()).map(Value::from).collect()
        }
        Sort::Fact => {
            let mut values = inventory.missing_values(&[WHOLE_GAME], property);
            values.retain(|value| !matches!(value.to_text().trim(), "" | "?"));
            values
        }
        Sort::Mark | Sort::Area | Sort::Other => inventory.missing_values(places, property),
    }
}
