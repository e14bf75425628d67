//! Plays a record through, in one forward pass over its nodes.

use std::ops::Range;

use crate::go::{Color, Irregularity, Mark, Position};
use crate::record::{Record, Step};
use crate::sgf::Tree;

/// A node that has just been carried out.
pub(crate) struct Event<'p> {
    pub node: usize,
    pub step: &'p Step,
    pub irregularity: Option<Irregularity>,
    pub position: &'p Position,
}

pub(crate) fn starting_position(record: &Record) -> Position {
    let mut position = Position::new(record.size, &record.rules);
    for &point in &record.handicap.implied.points {
        position.set_up(point, Some(Color::Black));
    }
    position
}

fn set_up(record: &Record, nodes: Range<usize>, position: &mut Position) {
    for setup in record.steps.setups(nodes) {
        setup.points.points().for_each(|point| position.set_up(point, setup.content));
    }
}

#[inline(always)]
pub(crate) fn carry_out<'p>(
    record: &'p Record,
    node: usize,
    position: &'p mut Position,
) -> Event<'p> {
    let step = &record.steps.all()[node];
    if step.has_setup {
        set_up(record, node..node + 1, position);
    }
    let irregularity = step.mv.and_then(|mv| position.play(mv));
    Event { node, step, irregularity, position }
}

pub(crate) fn before_first_move(record: &Record) -> Position {
    let mut position = starting_position(record);
    set_up(record, record.steps.opening_nodes(), &mut position);
    position
}

/// The position at the end of the main line.
pub(crate) fn main_line(record: &Record) -> Position {
    let mut position = starting_position(record);
    for node in 0..record.steps.main_line().len() {
        carry_out(record, node, &mut position);
    }
    position
}

/// Visits every node of every variation. The visitor's `line` is taken back along with the
/// position, so it always describes the path from the root.
pub(crate) fn every_line<L: Copy>(
    tree: &Tree,
    record: &Record,
    mut line: L,
    mut visit: impl FnMut(&mut L, &Event),
) {
    let mut position = starting_position(record);
    let mut forks: Vec<(usize, Mark, L)> = Vec::new();
    for (node, step) in tree.nodes().zip(record.steps.all()) {
        if step.starts_variation
            && let Some(parent) = node.parent()
        {
            while forks.pop_if(|(fork, ..)| *fork > parent).is_some() {}
            if let Some(&(_, mark, line_at_fork)) = forks.last() {
                position.rewind(mark);
                line = line_at_fork;
            }
        }
        visit(&mut line, &carry_out(record, node.index(), &mut position));
        if step.is_fork {
            forks.push((node.index(), position.mark(), line));
        }
    }
}
