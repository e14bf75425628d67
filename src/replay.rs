//! Plays a record through, in one forward pass over its nodes.

use crate::go::{Color, Irregularity, Mark, Position};
use crate::record::{Play, Record};
use crate::sgf::Tree;

/// A node that has just been carried out.
pub(crate) struct Event<'p> {
    pub node: usize,
    pub play: Option<Play>,
    pub irregularity: Option<Irregularity>,
    pub position: &'p Position,
}

fn starting_position(record: &Record) -> Position {
    let mut position = Position::new(record.size, &record.rules);
    for &point in &record.handicap.implied {
        position.set_up(point, Some(Color::Black));
    }
    position
}

#[inline]
fn carry_out<'p>(record: &Record, node: usize, position: &'p mut Position) -> Event<'p> {
    let step = record.steps.all()[node];
    if step.has_setup {
        for setup in record.steps.setups(node..node + 1) {
            setup.points.points().for_each(|point| position.set_up(point, setup.content));
        }
    }
    let irregularity = step.play.and_then(|play| position.play(play.as_move()));
    Event { node, play: step.play, irregularity, position }
}

/// Visits each node of the main line, and gives the position at its end.
pub(crate) fn main_line(record: &Record, mut visit: impl FnMut(Event)) -> Position {
    let mut position = starting_position(record);
    for node in 0..record.steps.main_line().len() {
        visit(carry_out(record, node, &mut position));
    }
    position
}

/// Visits every node of every variation. The visitor's `line` is taken back along with the
/// position, so it always describes the path from the root.
pub(crate) fn every_line<L: Copy>(
    tree: &Tree,
    record: &Record,
    mut line: L,
    mut visit: impl FnMut(&mut L, Event),
) {
    let mut position = starting_position(record);
    let mut forks: Vec<(usize, Mark, L)> = Vec::new();
    for (node, step) in tree.nodes().zip(record.steps.all()) {
        if node.starts_variation()
            && let Some(parent) = node.parent()
        {
            while forks.pop_if(|(fork, ..)| *fork > parent).is_some() {}
            if let Some(&(_, mark, line_at_fork)) = forks.last() {
                position.rewind(mark);
                line = line_at_fork;
            }
        }
        visit(&mut line, carry_out(record, node.index(), &mut position));
        if step.is_fork {
            forks.push((node.index(), position.mark(), line));
        }
    }
}
