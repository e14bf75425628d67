//! Plays a record through, in one forward pass over its nodes.

use std::ops::Range;

use crate::go::{Color, Irregularity, Mark, PlayedBoard};
use crate::record::{Record, Step};

/// A node that has just been carried out.
pub(crate) struct Event<'p> {
    pub node: usize,
    pub step: &'p Step,
    pub irregularity: Option<Irregularity>,
    pub position: &'p PlayedBoard,
}

pub(crate) fn starting_position(record: &Record) -> PlayedBoard {
    let mut position = PlayedBoard::new(record.size, &record.rules);
    position.set_prisoners(record.prisoners());
    for &point in &record.terms.handicap.implied.points {
        position.set_up(point, Some(Color::Black));
    }
    position
}

fn set_up(record: &Record, nodes: Range<usize>, position: &mut PlayedBoard) {
    for setup in record.steps.setups(nodes) {
        setup.points.points().for_each(|point| position.set_up(point, setup.content));
    }
}

/// Does all that a node does before its move.
#[inline]
pub(crate) fn prepare<'r>(record: &'r Record, node: usize, position: &mut PlayedBoard) -> &'r Step {
    let step = &record.steps.all()[node];
    if let Some(branch) = record.branch_at(node) {
        position.set_rules(&branch.rules);
    }
    if step.has_setup {
        set_up(record, node..node + 1, position);
    }
    step
}

#[inline]
pub(crate) fn carry_out<'p>(
    record: &'p Record,
    node: usize,
    position: &'p mut PlayedBoard,
) -> Event<'p> {
    let step = prepare(record, node, position);
    let irregularity = step.packed.and_then(|mv| position.play(mv));
    Event { node, step, irregularity, position }
}

/// Carries out a node, or all the routine moves from it on, up to the first that is irregular.
/// Returns the event of the last node that it has carried out.
fn advance<'p>(record: &'p Record, node: usize, position: &'p mut PlayedBoard) -> Event<'p> {
    let steps = record.steps.all();
    if !steps[node].is_routine {
        return carry_out(record, node, position);
    }
    let (count, irregularity) = play_routine(&steps[node..], position);
    let node = node + count - 1;
    Event { node, step: &steps[node], irregularity, position }
}

/// Gives the number of moves played, and what was irregular about the last.
// The hottest loop of all. Kept out of line, it has the registers to itself.
#[inline(never)]
fn play_routine(steps: &[Step], position: &mut PlayedBoard) -> (usize, Option<Irregularity>) {
    let mut rest = steps;
    while let [Step { is_routine: true, packed: Some(mv), .. }, later @ ..] = rest {
        rest = later;
        if let Some(irregularity) = position.play(*mv) {
            return (steps.len() - rest.len(), Some(irregularity));
        }
    }
    (steps.len() - rest.len(), None)
}

pub(crate) fn before_first_move(record: &Record) -> PlayedBoard {
    let mut position = starting_position(record);
    set_up(record, record.steps.opening_nodes(), &mut position);
    position
}

/// The position at the end of the main line.
pub(crate) fn main_line(record: &Record) -> PlayedBoard {
    let mut position = starting_position(record);
    let mut next = 0;
    while next < record.steps.main_line().len() {
        next = advance(record, next, &mut position).node + 1;
    }
    position
}

/// Plays every variation. Visits each node, except a legal routine move that another follows. The
/// visitor's `line` is taken back along with the position, so it describes the path from the root.
pub(crate) fn every_line<L: Copy>(
    record: &Record,
    mut line: L,
    mut visit: impl FnMut(&mut L, &Event),
) {
    let tree = &record.tree;
    let mut position = starting_position(record);
    let mut forks: Vec<(usize, Mark, L)> = Vec::new();
    let mut next = 0;
    while let Some(step) = record.steps.all().get(next) {
        if step.starts_variation
            && let Some(parent) = tree.node(next).parent()
        {
            while forks.pop_if(|(fork, ..)| *fork > parent).is_some() {}
            if let Some(&(_, mark, line_at_fork)) = forks.last() {
                position.rewind(mark);
                line = line_at_fork;
            }
        }
        let event = advance(record, next, &mut position);
        visit(&mut line, &event);
        if event.step.is_fork {
            forks.push((event.node, event.position.mark(), line));
        }
        next = event.node + 1;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::go::{Board, ByColor};

    type Seen = (usize, Option<Irregularity>, Board, ByColor<u32>);

    fn seen(event: &Event) -> Seen {
        (event.node, event.irregularity, event.position.board().clone(), event.position.prisoners())
    }

    /// The plain twin: no run of moves and no taking back, but each node's whole line from the root.
    fn from_the_root(record: &Record, node: usize) -> Seen {
        let mut path: Vec<usize> =
            record.tree.node(node).ancestors().map(|node| node.index()).collect();
        path.reverse();
        let mut position = starting_position(record);
        path.into_iter().map(|node| seen(&carry_out(record, node, &mut position))).last().unwrap()
    }

    /// Mostly alternating moves on a board so small that captures, kos and cycles are common.
    fn crowded_game() -> impl Strategy<Value = String> {
        let rules = prop::sample::select(&["Japanese", "Chinese", "NZ"][..]);
        (rules, prop::collection::vec((0..30_u8, "[a-c][ab]"), 0..60)).prop_map(|(rules, nodes)| {
            let (mut sgf, mut depth) = (format!("(;SZ[3:2]RU[{rules}]"), 1);
            for (turn, (kind, point)) in nodes.into_iter().enumerate() {
                let color = ["B", "W"][turn % 2];
                sgf += &match kind {
                    0 => format!(";{color}[]"),
                    1 => format!(";AE[{point}]"),
                    2 => format!(";{color}[{point}]C[]"),
                    3 if depth > 1 => format!(")(;{color}[{point}]"),
                    3 | 4 => {
                        depth += 1;
                        format!("(;{color}[{point}]")
                    }
                    _ => format!(";{color}[{point}]"),
                };
            }
            sgf + &")".repeat(depth)
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn the_shortcut_through_routine_moves_changes_nothing(sgf in crowded_game()) {
            let record = Record::of_text(&sgf);
            let mut visited = Vec::new();
            every_line(&record, (), |(), event| visited.push(seen(event)));
            for node in 0..record.tree.len() {
                let plain = from_the_root(&record, node);
                match visited.iter().find(|(visited, ..)| *visited == node) {
                    Some(quick) => prop_assert_eq!(quick, &plain),
                    None => prop_assert_eq!(plain.1, None, "node {} is passed over", node),
                }
            }
            let end = from_the_root(&record, record.steps.main_line().len() - 1).2;
            prop_assert_eq!(main_line(&record).board().clone(), end);
        }
    }
}
