//! Gathers in the root all that other programs look for only there: the game information, and the
//! stones that stand before the first move.

use super::standardize::join_repeats;
use super::{Document, OwnNode, Property};
use crate::go::{Board, Size};
use crate::record::Record;
use crate::sgf::{self, PropId, Role, Scope};

impl Document<'_> {
    /// Sets up the handicap stones that `record` implies but does not place.
    pub(crate) fn add_implied_stones(&mut self, record: &Record) {
        for &point in &record.terms.handicap.implied.points {
            self.add(0, PropId::AB, point);
        }
    }

    pub(super) fn gather_in_root(&mut self, record: &Record) {
        let main_line = self.main_line_len();
        let mut gathered = Vec::new();
        for node in &mut self.nodes[1..main_line] {
            gathered.extend(node.properties.extract_if(.., |own| own.describes_game()));
        }
        let last = self.last_setup_node();
        let has_fork = || {
            self.nodes[main_line..].iter().any(|node| node.parent.is_some_and(|fork| fork < last))
        };
        if last > 0 && !has_fork() && !is_series_of_diagrams(record) {
            gathered.extend(self.nodes.drain(1..=last).flat_map(|node| node.properties));
            for node in &mut self.nodes[1..] {
                node.parent = node.parent.map(|parent| parent - last);
            }
        }
        let root = &mut self.nodes[0].properties;
        if !gathered.is_empty() {
            root.extend(gathered);
            join_repeats(root);
        }
        list_each_stone_once(root, record.size);
    }

    /// The last node before the first move that sets anything up, or else the root.
    fn last_setup_node(&self) -> usize {
        let has = |node: &OwnNode, wanted: fn(PropId) -> bool| {
            node.properties.iter().any(|property| wanted(property.id()))
        };
        let main_line = &self.nodes[..self.main_line_len()];
        let first_move =
            main_line.iter().position(|node| !node.moves.is_empty() || has(node, PropId::is_move));
        let opening = &main_line[..first_move.unwrap_or(main_line.len())];
        opening.iter().rposition(|node| has(node, |id| id.scope() == Scope::Setup)).unwrap_or(0)
    }
}

/// Whether the nodes before the first move show more than one position. They do if stones that have
/// a comment or a mark are then added to, or if a later node takes any stone away.
fn is_series_of_diagrams(record: &Record) -> bool {
    let is_note = |property: sgf::Property| {
        matches!(property.id().role(), Role::Comment | Role::Markup) && property.id() != PropId::GC
    };
    let mut board = Board::new(record.size);
    let (mut has_stones, mut is_discussed) = (false, false);
    for node in record.steps.opening_nodes() {
        let setups = record.steps.setups(node..node + 1);
        for setup in setups {
            for point in setup.points.points() {
                let old = board.get(point);
                if old != setup.content && (is_discussed || has_stones && old.is_some()) {
                    return true;
                }
                board.set(point, setup.content);
            }
        }
        has_stones |= setups.iter().any(|setup| setup.content.is_some());
        is_discussed |= has_stones && record.tree.node(node).properties().any(is_note);
    }
    false
}

/// Leaves in `AB` and `AW` each stone that stands once the root is set up, and drops `AE`. Programs
/// disagree on a point that is listed twice.
fn list_each_stone_once(root: &mut Vec<Property>, size: Size) {
    let lists = || root.iter().filter_map(|list| Some((list, list.id().setup_content()?)));
    if lists().next().is_none() || !lists().all(|(list, _)| list.is_sound_setup(size)) {
        return;
    }
    let mut board = Board::new(size);
    for (list, content) in lists() {
        list.points(size).for_each(|point| board.set(point, content));
    }
    for list in root.iter_mut() {
        let Some(color) = list.id().setup_content() else { continue };
        let mut standing = Vec::new();
        for point in list.points(size) {
            if color.is_some() && board.get(point) == color {
                standing.push(point.into());
                board.set(point, None);
            }
        }
        list.values = standing;
    }
    root.retain(|property| !property.values.is_empty());
}
