//! Gives the kept game the lines of play that a comparison has found missing.

use foldhash::HashSet;

use super::comparison::Comparison;
use super::inventory::Inventory;
use super::lines::{self, Addition};
use super::standard::{Sort, Standard};
use crate::document::{Document, Property};
use crate::go::Move;
use crate::sgf::{PropId, Scope};

pub(super) struct Graft<'g> {
    pub document: Document<'static>,
    pub kept: &'g Standard,
    inventory: &'g Inventory,
    pub comparison: &'g Comparison,
    /// For each node of the copy that is needed, where it stands in `document`.
    pub places: Vec<Option<usize>>,
    /// The end of the main line, for as long as nothing hangs from it.
    main_end: Option<usize>,
}

impl<'g> Graft<'g> {
    pub fn of_lines(
        kept: &'g Standard,
        inventory: &'g Inventory,
        comparison: &'g Comparison,
        extends_main_line: bool,
    ) -> Graft<'g> {
        let (copy, main_end) = (&comparison.copy, Some(kept.main_line().len() - 1));
        let mut is_needed: Vec<bool> = comparison
            .nodes
            .iter()
            .map(|node| !node.has_line || !node.missing.is_empty())
            .collect();
        // A heading that is copied brings the first move of each line that it speaks of.
        for (node, own) in copy.normal.nodes.iter().enumerate() {
            is_needed[node] |= own.parent.is_some_and(|head| {
                copy.lines[head].step == Addition::Nothing
                    && copy.normal.nodes[head].parent != head.checked_sub(1)
                    && !comparison.nodes[head].missing.is_empty()
            });
        }
        for (node, own) in copy.normal.nodes.iter().enumerate().rev() {
            is_needed[own.parent.unwrap_or(0)] |= is_needed[node];
        }
        let mut graft = Graft {
            document: kept.written.clone(),
            kept,
            inventory,
            comparison,
            places: Vec::new(),
            main_end,
        };
        let mut met = HashSet::default();
        for (node, line) in copy.lines.iter().enumerate() {
            let parent = copy.normal.nodes[node].parent;
            // A diagram that plays the game's own moves again, or shows its position, stays a diagram.
            let is_bare_head = comparison.nodes[node].missing.is_empty()
                && copy.stone_after(node).is_some_and(|stone| comparison.nodes[stone].has_line);
            let is_repeat = if line.is_new() {
                !met.insert(line.key())
            } else {
                parent != node.checked_sub(1) && !is_bare_head
            };
            let place = is_needed[node].then(|| {
                let same = if is_repeat && !line.is_main { None } else { graft.same_node(node) };
                same.unwrap_or_else(|| graft.copy_node(node, extends_main_line && line.is_main))
            });
            graft.places.push(place);
        }
        graft
    }

    /// Moves to the root the game information that follows the last stone of the kept main line. In a
    /// variation, it would start another game.
    pub fn lift_information(&mut self) {
        let line = self.kept.main_line();
        for node in (1..line.len()).rev().take_while(|&node| !line[node].is_new()) {
            let (above, below) = self.document.nodes.split_at_mut(node);
            let is_lacking = |own: &mut Property| {
                own.id().scope() == Scope::GameInfo && above[0].get(own.id()).is_none()
            };
            let information: Vec<_> = below[0].properties.extract_if(.., is_lacking).collect();
            above[0].properties.extend(information);
        }
    }

    /// Whether a node of `document` has come from the copy.
    pub fn is_copied(&self, place: usize) -> bool {
        place >= self.kept.lines.len()
    }

    /// The first few nodes of the kept game that have the same line of play as this one of it.
    pub fn nodes_like(&self, place: usize) -> &'g [usize] {
        let nodes = self.inventory.nodes_of(self.kept.lines[place].key());
        &nodes[..nodes.len().min(16)]
    }

    fn place_of_parent(&self, node: usize) -> Option<usize> {
        self.places[self.comparison.copy.normal.nodes[node].parent?]
    }

    /// The node of the kept game that is this `node` of the copy.
    fn same_node(&self, node: usize) -> Option<usize> {
        let (line, above) = (&self.comparison.copy.lines[node], self.place_of_parent(node));
        if above.is_some_and(|above| self.is_copied(above)) {
            return None;
        }
        if !line.is_new()
            && let Some(above) = above
        {
            let is_next = |next: &lines::Line| {
                next.step == line.step && self.kept.written.nodes[above + 1].parent == Some(above)
            };
            return Some(above + usize::from(self.kept.lines.get(above + 1).is_some_and(is_next)));
        }
        let holders = self.inventory.nodes_of(line.key());
        let later = holders.partition_point(|&holder| Some(holder) <= above);
        let same = holders.get(later).or(holders.first()).copied();
        same.or((node < self.comparison.end_of_opening).then_some(0))
    }

    /// A last child for `parent`, which becomes part of the main line only if it `may_extend` that.
    pub fn add_child(&mut self, parent: usize, may_extend: bool) -> usize {
        if self.main_end == Some(parent) {
            let child = self.document.add_node(parent);
            self.main_end = may_extend.then_some(child);
            if may_extend {
                return child;
            }
        }
        self.document.add_node(parent)
    }

    fn copy_node(&mut self, node: usize, may_extend: bool) -> usize {
        let Comparison { copy, nodes, .. } = self.comparison;
        let Some((parent, mut above)) =
            copy.normal.nodes[node].parent.zip(self.place_of_parent(node))
        else {
            return self.set_up_position(0);
        };
        if !self.is_copied(above) && self.kept.lines[above].key() != copy.lines[parent].key() {
            above = self.set_up_position(parent);
        } else if let Addition::Pass(color) = copy.lines[parent].step
            && self.place_of_parent(parent) == Some(above)
        {
            above = self.add_child(above, may_extend);
            self.document.nodes[above]
                .properties
                .push(Property::of_move(Move { color, point: None }));
        }
        let place = self.add_child(above, may_extend);
        let stays = |property: &&Property| match copy.sort(node, property) {
            Sort::Fact => false,
            Sort::Comment | Sort::Mark => nodes[node].counterpart.is_none(),
            _ => true,
        };
        self.document.nodes[place].properties =
            copy.normal.nodes[node].properties.iter().filter(stays).cloned().collect();
        place
    }

    /// A variation of the root that sets up what the copy has at a `node` of its opening.
    fn set_up_position(&mut self, node: usize) -> usize {
        let size = self.kept.size;
        let (ours, theirs) = (
            lines::board_at(&self.kept.written, size, 0),
            lines::board_at(&self.comparison.copy.normal, size, node),
        );
        let place = self.add_child(0, false);
        for point in size.points().filter(|&point| ours.get(point) != theirs.get(point)) {
            let id = theirs.get(point).map_or(PropId::AE, |color| PropId::AB.for_color(color));
            self.document.add(place, id, point);
        }
        place
    }
}
