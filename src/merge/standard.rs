//! A game in the form in which copies are compared.

use std::collections::BTreeSet;

use super::lines::{self, Addition, Line};
use crate::document::{Document, Property};
use crate::game::Game;
use crate::go::{Size, Symmetry};
use crate::limits::Limits;
use crate::read::ReadOptions;
use crate::sgf::{Form, PropId, Role, Scope};

#[derive(Clone)]
pub(super) struct Standard {
    /// As it was written, with any implied handicap set up.
    pub written: Document<'static>,
    /// The same nodes, with the game information spelt so that it is understood in any record.
    pub normal: Document<'static>,
    pub size: Size,
    pub lines: Vec<Line>,
    pub has_doubtful_komi: bool,
    /// The handicap stones that are to be seen on the board.
    handicap: u32,
}

/// What a property is to a comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// The format, and what only one program's display needs. Also the play, which lines compare.
    Ignored,
    /// It says something of the game as a whole.
    Fact,
    Comment,
    Mark,
    /// Territory, a stored count or a view, which holds only for the very position.
    Area,
    /// A clock, a judgement, or a private property.
    Other,
}

/// A comment or a mark on one node.
pub(super) fn is_note(id: PropId) -> bool {
    matches!(id.role(), Role::Comment | Role::Markup) && id != PropId::GC
}

impl Standard {
    /// `None` if it cannot be replayed.
    pub fn of(game: &Game) -> Option<Standard> {
        game.record()?;
        // A komi or rules that the caller has put in place of the record's are no part of it.
        let limits = Limits { nodes: usize::MAX, setup_stones: usize::MAX, ..Limits::DEFAULT };
        let game = game.document()?.to_game(&ReadOptions { limits, ..ReadOptions::default() });
        let (record, mut written) = (game.record()?, game.document()?);
        written.copy_nodes();
        for &point in &record.handicap.implied.points {
            written.add(0, PropId::AB, point);
        }
        let mut normal = written.clone();
        normal.normalize(record);
        let information = written.node_of_information(PropId::HA);
        if let Some(declared) = written.nodes[information].get(PropId::HA) {
            *normal.nodes[information].values_mut(PropId::HA) = declared.values.clone();
        }
        let lines = lines::of(&written, record.size, &[]);
        let is_composed = lines[lines::end_of_opening(&lines)].is_composed;
        Some(Standard {
            handicap: if is_composed { 0 } else { record.handicap.stones },
            lines,
            written: written.into_owned(),
            normal: normal.into_owned(),
            size: record.size,
            has_doubtful_komi: record.komi.stated().is_none(),
        })
    }

    /// The same in the symmetry with this `number`. Only its `normal` form is turned.
    pub fn turned(&self, number: usize, symmetry: Symmetry) -> Standard {
        let mut turned = Standard { size: symmetry.size(self.size), ..self.clone() };
        turned.normal.turn(symmetry, self.size);
        turned.lines.iter_mut().for_each(|line| line.keys[0] = line.keys[number]);
        turned
    }

    /// The node of the stone that follows `node`, if that has no play of its own.
    pub fn stone_after(&self, node: usize) -> Option<usize> {
        let is_child = self.written.nodes.get(node + 1)?.parent == Some(node);
        let steps = [node, node + 1].map(|node| self.lines[node].step);
        (is_child && matches!(steps, [Addition::Nothing, Addition::Stone(..)])).then_some(node + 1)
    }

    /// What is said at the head of a variation, before its first stone, is about that variation. So it
    /// goes to the stone wherever the head itself will not be copied: on a line that `is_held`, and on
    /// the first of a fork.
    pub fn attach_headings(&mut self, is_held: impl Fn(&Line) -> bool) {
        let nodes = self.written.nodes.iter().enumerate();
        let later_children = nodes.filter_map(|(node, own)| {
            Some((node, own.parent.filter(|parent| parent + 1 != node)?))
        });
        let forks: BTreeSet<usize> = later_children.clone().map(|(_, parent)| parent).collect();
        let heads: BTreeSet<usize> = later_children
            .flat_map(|(node, parent)| {
                let is_held = self.lines.get(node + 1).is_some_and(&is_held);
                is_held.then_some(node).into_iter().chain([parent + 1])
            })
            .collect();
        for &head in heads.difference(&forks) {
            let Some(stone) = self.stone_after(head) else { continue };
            // Two sets of marks could clash.
            let has_marks = |node: usize| {
                self.normal.nodes[node].properties.iter().any(|own| own.id().role() == Role::Markup)
            };
            if has_marks(head) && has_marks(stone) {
                continue;
            }
            let properties = &mut self.normal.nodes[head].properties;
            let notes: Vec<Property> = properties.extract_if(.., |own| is_note(own.id())).collect();
            for note in notes {
                let values = self.normal.nodes[stone].values_mut(note.key.clone());
                match (note.text().filter(|_| note.id().role() == Role::Comment), &mut values[..]) {
                    (Some(heading), [own]) => {
                        *own = format!("{heading}\n\n{}", own.to_text()).into()
                    }
                    _ => values.extend(note.values),
                }
            }
        }
    }

    pub fn main_line(&self) -> &[Line] {
        &self.lines[..self.lines.partition_point(|line| line.is_main)]
    }

    pub fn sort(&self, node: usize, property: &Property) -> Sort {
        use PropId as Id;
        let id = if node == 0 { property.meaning_in_root() } else { property.id() };
        let is_on_board = |value| lines::area(value, self.size).is_some();
        match id {
            Id::GM
            | Id::FF
            | Id::CA
            | Id::SZ
            | Id::AP
            | Id::ST
            | Id::SKE
            | Id::SKF
            | Id::B
            | Id::W => Sort::Ignored,
            Id::AB | Id::AW | Id::AE if property.values.iter().all(is_on_board) => Sort::Ignored,
            Id::AB | Id::AW | Id::AE => Sort::Other,
            // The moves show whose turn it is.
            Id::PL
                if self
                    .lines
                    .get(node + 1)
                    .is_some_and(|next| next.moves > self.lines[node].moves) =>
            {
                Sort::Ignored
            }
            // And the board shows the handicap, unless `HA` says another.
            Id::HA
                if property
                    .text()
                    .and_then(|text| text.trim().parse().ok())
                    .is_some_and(|stones| [0, self.handicap].contains(&stones)) =>
            {
                Sort::Ignored
            }
            Id::SKP => Sort::Fact,
            _ if self.lines[node].is_main
                && property.key.spare_of().is_some_and(|id| id.scope() == Scope::GameInfo) =>
            {
                Sort::Fact
            }
            _ if id.role() == Role::Comment => Sort::Comment,
            _ if id.role() == Role::Markup => Sort::Mark,
            _ if id.role() == Role::Play || id.form() == Form::PointsOrNone => Sort::Area,
            _ if id.scope() == Scope::GameInfo && self.lines[node].is_main => Sort::Fact,
            _ if node == 0 && (matches!(id, Id::SKH | Id::SKS) || id.form() == Form::Unknown) => {
                Sort::Fact
            }
            _ => Sort::Other,
        }
    }
}
