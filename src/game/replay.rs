//! Steps through a line of play, move by move.

use super::{Game, Node};
use crate::go::{Board, ByColor, Move, PlayedBoard, Point};
use crate::position::{IllegalMove, Position};
use crate::record::Record;
use crate::replay;

/// A move of a record, with its effect on the board.
#[derive(Clone, Debug)]
pub struct Step<'g> {
    /// The move's number, from 1, passes included.
    pub number: u32,
    /// The move.
    pub mv: Move,
    /// The move's node, which has its comment and its markup.
    pub node: Node<'g>,
    /// The board after the move.
    pub board: Board,
    /// The stones that the move has taken off the board.
    pub captured: Vec<Point>,
    /// The stones that each side has taken so far.
    pub captures: ByColor<u32>,
    /// Where the other side may not retake a ko at once.
    pub ko: Option<Point>,
    /// The rule that the move breaks. The move is made all the same, as SGF asks.
    pub illegal: Option<IllegalMove>,
}

fn steps<'g>(record: &'g Record<'g>, nodes: Vec<usize>) -> impl Iterator<Item = Step<'g>> {
    let mut played = replay::starting_position(record);
    nodes.into_iter().filter_map(move |index| {
        let event = replay::carry_out(record, index, &mut played);
        let played: &PlayedBoard = event.position;
        Some(Step {
            mv: event.step.mv()?,
            number: played.move_number(),
            node: record.node(index),
            board: played.board().clone(),
            captured: played.last_captures().map(|(point, _)| point).collect(),
            captures: played.prisoners(),
            ko: played.ko_point(),
            illegal: if event.step.is_lost {
                Some(IllegalMove::OffBoard)
            } else {
                event.irregularity.and_then(IllegalMove::of)
            },
        })
    })
}

impl Game<'_> {
    /// Each move of the main line, with the board after it. Empty if the game cannot be replayed.
    pub fn replay(&self) -> impl Iterator<Item = Step<'_>> {
        let main_line = |record| steps(record, (0..record.steps.main_line().len()).collect());
        self.record().into_iter().flat_map(main_line)
    }
}

impl Record<'_> {
    fn node(&self, index: usize) -> Node<'_> {
        Node { tree: &self.tree, record: Some(self), index }
    }

    /// Every node, each after its parent. The main line comes first.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.tree.len()).map(|index| self.node(index))
    }

    /// The board before the first move, with its handicap and setup stones.
    pub fn starting_board(&self) -> Board {
        replay::before_first_move(self).board().clone()
    }

    /// The position at the end of the main line, to play on from or to take moves back in.
    pub fn final_position(&self) -> Position {
        position_after(self, 0..self.steps.main_line().len())
    }
}

fn position_after(record: &Record, path: impl IntoIterator<Item = usize>) -> Position {
    let mut played = replay::starting_position(record);
    let (mut rules, mut before_moves) = (record.rules, Vec::new());
    for index in path {
        rules = record.branch_at(index).map_or(rules, |branch| branch.rules);
        if let Some(mv) = replay::prepare(record, index, &mut played).packed {
            before_moves.push(played.mark());
            played.play(mv);
        }
    }
    let (first_to_play, handicap) = (record.first_to_play(), record.terms.handicap.stones);
    Position { played, rules, before_moves, first_to_play, handicap }
}

impl<'g> Node<'g> {
    fn path(self) -> Vec<usize> {
        let mut path: Vec<usize> = self.inner().ancestors().map(|node| node.index()).collect();
        path.reverse();
        path
    }

    /// Each move from the root up to this node, with the board after it.
    pub fn replay(self) -> impl Iterator<Item = Step<'g>> {
        self.record.into_iter().flat_map(move |record| steps(record, self.path()))
    }

    /// The position at this node. `None` if the game cannot be replayed.
    pub fn position(self) -> Option<Position> {
        Some(position_after(self.record?, self.path()))
    }
}
