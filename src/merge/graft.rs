//! Gives the kept game the lines of play that a comparison has found missing.

use foldhash::{HashMap, HashSet};

use super::comparison::{Comparison, Missing};
use super::inventory::{OPENING, WHOLE_GAME};
use super::lines::{self, Addition, Lines};
use super::outline::Kind;
use crate::document::{Document, Property};
use crate::sgf::{PropId, Scope};

pub(super) struct Graft<'g> {
    /// The kept game as it was written. New nodes follow its own.
    pub document: Document<'static>,
    /// The lines of play of the kept game's own nodes.
    pub kept: Lines,
    /// The first of the kept game's own nodes at each place.
    node_at: HashMap<u64, usize>,
    pub comparison: &'g Comparison,
    /// For each node of the copy, the kept game's own node that is the same, if there is one.
    homes: Vec<Option<usize>>,
    /// For each node of the copy that has been copied, its place in `document`.
    copied: HashMap<usize, usize>,
    /// The end of the main line, for as long as that node has no child.
    main_end: Option<usize>,
    /// The name for each variation that is added.
    label: Option<String>,
}

impl<'g> Graft<'g> {
    /// `kept` are the lines of `document`. `origin` is the name of the copy's file.
    pub fn new(
        document: Document<'static>,
        kept: Lines,
        comparison: &'g Comparison,
        origin: Option<&str>,
    ) -> Graft<'g> {
        let mut node_at = HashMap::from_iter([(WHOLE_GAME, 0), (OPENING, *kept.opening.start())]);
        for (node, line) in kept.all.iter().enumerate() {
            node_at.entry(line.place).or_insert(node);
        }
        let (main_end, label) =
            (Some(kept.main_line().len() - 1), origin.map(|name| format!("from {name}")));
        let (homes, copied) = Default::default();
        let mut graft =
            Graft { document, kept, node_at, comparison, homes, copied, main_end, label };
        graft.find_homes();
        graft
    }

    /// Fills in `homes`. A diagram that plays the game's own moves again, or shows one of its
    /// positions, stays a diagram, so its nodes get no home.
    fn find_homes(&mut self) {
        let lines = &self.comparison.copy.lines;
        let (mut met, mut is_diagram) = (HashSet::default(), vec![false; lines.all.len()]);
        let next_plays = lines.next_plays();
        for (node, line) in lines.all.iter().enumerate() {
            let parent = lines.parent(node);
            let missing = self.missing_at(node);
            let has_heading =
                missing.iter().any(|own| own.kind.is_note() && own.places.own != line.place);
            // A heading joins the first move of its variation if there is just one, and the kept game has it.
            let heading_stays = has_heading && {
                let first = next_plays[&node];
                let place = lines.all[first].place;
                let forks = lines.all[node..first].iter().take(16).any(|line| line.is_fork);
                !self.node_at.contains_key(&place)
                    || !line.is_main
                        && (forks || met.contains(&place) || self.homes[parent].is_none())
            };
            let starts_diagram = match line.step {
                Addition::Nothing => {
                    let is_dead_end =
                        lines.starts_variation(node) && !next_plays.contains_key(&node);
                    heading_stays || is_dead_end && !missing.is_empty()
                }
                _ => !met.insert(line.place),
            };
            is_diagram[node] = !line.is_main && (is_diagram[parent] || starts_diagram);
            let home = match line.step {
                _ if is_diagram[node] || heading_stays => None,
                Addition::Nothing => self.homes[parent].map(|above| self.empty_node_after(above)),
                _ => self.node_at.get(&line.place).copied(),
            };
            self.homes.push(home);
        }
    }

    /// The node with no play that follows this one of the kept game, or else this one.
    fn empty_node_after(&self, node: usize) -> usize {
        let next = self.kept.all.get(node + 1);
        let follows =
            next.is_some_and(|next| next.step == Addition::Nothing && next.parent as usize == node);
        node + usize::from(follows && !self.kept.all[node].is_fork)
    }

    fn missing_at(&self, node: usize) -> &'g [Missing] {
        let all = &self.comparison.missing;
        &all[all.partition_point(|own| own.node < node)
            ..all.partition_point(|own| own.node <= node)]
    }

    /// The node of the kept game that takes a missing property. `None` if the property needs a node
    /// that the kept game lacks, and so is copied with its own.
    pub fn destination(&self, missing: &Missing) -> Option<usize> {
        let Missing { node, kind, places, .. } = *missing;
        let lines = &self.comparison.copy.lines;
        let node_at = |place| self.node_at.get(&place).copied();
        let may_move = kind.is_note() || lines.leads_to_opening(node);
        match places.counterpart {
            Some(place) if may_move && node_at(place).is_some() => node_at(place),
            _ if kind == Kind::Fact => Some(0),
            _ if places.own == lines.all[node].place => self.homes[node],
            // A heading goes to the first move of its variation, and territory to its position.
            _ if kind == Kind::Area => self.homes[node].or(node_at(places.own)),
            _ if lines.all[node].is_main => node_at(places.own),
            _ => self.homes[node].and(node_at(places.own)),
        }
    }

    /// Copies the nodes that the kept game lacks. With `may_extend`, the copy's main line becomes the
    /// main line if it goes on from the end of the kept one.
    pub fn add_lines(&mut self, may_extend: bool) {
        let lines = &self.comparison.copy.lines;
        let own_end = self.kept.main_line().last().map(|line| line.key);
        let extends = may_extend && lines.main_line().iter().any(|line| Some(line.key) == own_end);
        for (node, is_wanted) in self.nodes_to_copy().into_iter().enumerate() {
            if is_wanted {
                let place = self.copy_node(node, extends && lines.all[node].is_main);
                self.copied.insert(node, place);
            }
        }
    }

    fn nodes_to_copy(&self) -> Vec<bool> {
        let Comparison { copy, lacks_line, missing, .. } = self.comparison;
        let lines = &copy.lines;
        let mut is_wanted: Vec<bool> = lines
            .all
            .iter()
            .zip(lacks_line)
            .map(|(line, &lacks)| lacks && line.changes_board())
            .collect();
        let mut has_notes = vec![false; lines.all.len()];
        for own in missing.iter().filter(|own| self.destination(own).is_none()) {
            (is_wanted[own.node], has_notes[own.node]) = (true, true);
        }
        // A heading that is copied brings the first move of each line that it speaks of.
        for node in 1..lines.all.len() {
            let parent = lines.parent(node);
            if has_notes[parent] && lines.all[parent].step == Addition::Nothing {
                let is_spoken_of = self.homes[node].is_none();
                is_wanted[node] |= is_spoken_of;
                has_notes[node] |= is_spoken_of;
            }
        }
        for node in (1..lines.all.len()).rev() {
            let parent = lines.parent(node);
            is_wanted[parent] |= is_wanted[node] && self.homes[parent].is_none();
        }
        is_wanted
    }

    fn copy_node(&mut self, node: usize, is_main: bool) -> usize {
        let copy = &self.comparison.copy;
        let parent = copy.lines.parent(node);
        let mut properties: Vec<Property> = copy.sound_move(node).into_iter().collect();
        properties.extend(copy.at(node).filter(|own| self.goes_with_node(node, own)).cloned());
        let above = self.copied.get(&parent).copied().or(self.homes[parent]).filter(|_| node > 0);
        if node == 0 {
            properties.splice(0..0, self.setup_for_root());
        }
        // A variation inside one that has been labelled needs no label of its own.
        let goes_on = self.copied.contains_key(&parent)
            && !(copy.lines.all[parent].is_main && copy.lines.starts_variation(node));
        let mut place = self.add_child(above.unwrap_or(0), is_main);
        let has_name = properties.iter().any(|own| own.id() == PropId::N);
        // The copy's main line is labelled even if its first node has a name, in a node before that one.
        if !is_main && !goes_on && (!has_name || copy.lines.all[node].is_main) {
            self.add_label(place);
            if has_name && self.label.is_some() {
                place = self.document.add_node(place);
            }
        }
        self.document.nodes[place].properties.splice(0..0, properties);
        place
    }

    /// Whether a property of a node that is copied is copied with it.
    fn goes_with_node(&self, node: usize, property: &Property) -> bool {
        let (copy, missing) = (&self.comparison.copy, self.missing_at(node));
        let stays = |own: &Missing| self.destination(own).is_none();
        match copy.kind(node, property) {
            Kind::Fact => false,
            Kind::Stones => node > 0,
            // A diagram needs all of its marks, though the kept game may have some at that position.
            Kind::Mark if missing.iter().any(|own| own.kind == Kind::Mark && stays(own)) => true,
            _ => missing.iter().any(|own| own.property.key == property.key && stays(own)),
        }
    }

    /// The setup that turns the kept game's root into the copy's.
    fn setup_for_root(&self) -> Vec<Property<'static>> {
        let size = self.kept.size;
        let ours = lines::board_of(&self.document.nodes[0].properties, size);
        let theirs =
            lines::board_of(&self.comparison.copy.at(0).cloned().collect::<Vec<_>>(), size);
        let list = |id: PropId| {
            let differs = |&point: &_| ours.get(point) != theirs.get(point);
            let points = size
                .points()
                .filter(differs)
                .filter(|&point| id.setup_content() == Some(theirs.get(point)));
            Property { key: id.into(), values: points.map(Into::into).collect() }
        };
        [PropId::AB, PropId::AW, PropId::AE]
            .map(list)
            .into_iter()
            .filter(|list| !list.values.is_empty())
            .collect()
    }

    /// Names a new variation after the copy's file, if that is known.
    pub fn add_label(&mut self, place: usize) {
        if let Some(label) = self.label.clone() {
            self.document.add(place, PropId::N, label);
        }
    }

    /// Adds a last child to `parent`. The child becomes part of the main line only if `may_extend`
    /// is set.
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

    /// The kept game may end in passes, after which the moves that extend it have become a variation.
    /// This makes them the main line.
    pub fn follow_copy(&mut self) -> Option<()> {
        let (line, own) = (self.comparison.copy.lines.main_line(), self.kept.main_line());
        let last_stone = line.iter().rposition(|node| node.changes_board())?;
        let own_end = own.last()?.key;
        if line[last_stone].key == own_end || line.iter().all(|node| node.key != own_end) {
            return None;
        }
        let end = (last_stone..line.len()).rev().find_map(|node| self.copied.get(&node).copied());
        let end = end.or(self.homes[last_stone])?;
        // In a variation, game information after the last stone would start another game.
        for node in (1..own.len()).rev().take_while(|&node| !own[node].changes_board()) {
            let (above, below) = self.document.nodes.split_at_mut(node);
            let is_lacking = |own: &mut Property| {
                own.id().scope() == Scope::GameInfo && above[0].get(own.id()).is_none()
            };
            let information: Vec<_> = below[0].properties.extract_if(.., is_lacking).collect();
            above[0].properties.extend(information);
        }
        self.document.make_main_line(end);
        Some(())
    }
}
