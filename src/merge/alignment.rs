//! Lines two copies of a game up: how one must be turned, and which of their moves are the same
//! move where their main lines have parted.

use foldhash::{HashMap, HashSet};

use super::inventory::Inventory;
use super::lines::{Addition, Line, Lines};
use crate::go::{Color, Point, Symmetry};

/// Where two main lines have parted, the same stone counts as the same move if the two play it
/// within this many moves of each other.
const NEARBY_MOVES: u32 = 24;

/// The nodes of a main line, by their stones.
struct NodesByStone<'s> {
    lines: &'s [Line],
    nodes: HashMap<(Point, Color), Vec<u32>>,
}

impl<'s> NodesByStone<'s> {
    fn of(lines: &'s [Line], is_wanted: impl Fn(&Line) -> bool) -> NodesByStone<'s> {
        let mut nodes: HashMap<_, Vec<u32>> = HashMap::default();
        for (node, line) in (0..).zip(lines).filter(|(_, line)| is_wanted(line)) {
            if let Addition::Stone(Some(point), color) = line.step {
                nodes.entry((point, color)).or_default().push(node);
            }
        }
        NodesByStone { lines, nodes }
    }

    /// The node that plays the stone of `line`, once that is `turned`, at about the same time.
    fn near(&self, line: &Line, turned: impl Fn(Point) -> Point) -> Option<&'s Line> {
        let Addition::Stone(Some(point), color) = line.step else { return None };
        let nodes = self.nodes.get(&(turned(point), color))?;
        let later = nodes.partition_point(|&node| self.lines[node as usize].moves < line.moves);
        let distance = |other: &&Line| other.moves.abs_diff(line.moves);
        let around = nodes[later.saturating_sub(1)..].iter().take(2);
        let nearest = around.map(|&node| &self.lines[node as usize]).min_by_key(distance);
        nearest.filter(|other| distance(other) <= NEARBY_MOVES)
    }
}

/// The symmetries that make the most of the `copy`'s play agree with the `kept` game's. There are
/// several if the play is symmetrical, and none if the boards differ.
pub(super) fn best_symmetries(kept: &Lines, inventory: &Inventory, copy: &Lines) -> Vec<Symmetry> {
    let stones = NodesByStone::of(kept.main_line(), |_| true);
    let mut fits = Vec::new();
    for (number, symmetry) in Symmetry::all().enumerate() {
        if symmetry.size(copy.size) == kept.size {
            let held =
                copy.keys_in(number).into_iter().filter(|&key| inventory.has_place(key)).count();
            let turned = |point| symmetry.point(point, copy.size);
            let near = copy.main_line().iter().filter_map(|line| stones.near(line, turned)).count();
            fits.push((symmetry, held, held + near));
        }
    }
    let best = fits.iter().map(|&(.., agreeing)| agreeing).max();
    fits.retain(|&(_, held, agreeing)| Some(agreeing) == best || held == copy.all.len());
    fits.into_iter().map(|(symmetry, ..)| symmetry).collect()
}

/// For each node of the `copy`'s main line that has left the `kept` one, the place at which the kept
/// main line plays the same stone.
pub(super) fn counterparts(
    kept: &Lines,
    inventory: &Inventory,
    copy: &Lines,
) -> HashMap<usize, u64> {
    let mut places = HashMap::default();
    let has_left = |line: &Line| !inventory.is_on_main_line(line.key);
    if !copy.main_line().iter().any(has_left) {
        return places;
    }
    let shared: HashSet<u64> = copy.main_line().iter().map(|line| line.key).collect();
    let stones = NodesByStone::of(kept.main_line(), |line| !shared.contains(&line.key));
    for (node, line) in copy.main_line().iter().enumerate().filter(|(_, line)| has_left(line)) {
        let place = match line.step {
            Addition::Nothing => places.get(&(node - 1)).copied(),
            _ => stones.near(line, |point| point).map(|same| same.place),
        };
        places.extend(place.map(|place| (node, place)));
    }
    places
}
