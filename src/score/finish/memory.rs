//! Remembers that a chain holds, for as long as the points that the proof came near stay as they were.
//!
//! Most of the stones that the search adds are far from the chain that it then asks about.

use super::WorkingBoard;
use super::choices::Map;
use crate::go::{Color, Point, PointSet};

/// Chains with this many liberties or more all look alike to the reader.
const PLENTY: usize = 6;
/// Of one stone's proofs, only the latest are kept.
const KEPT: usize = 32;

/// Everything that the reader can see of one point, packed for comparing.
fn look(judged: &WorkingBoard, point: Point) -> u32 {
    let board = &judged.board;
    if board.get(point).is_none() {
        return Color::BOTH.iter().any(|&color| board.is_ko(point, color)).into();
    }
    let liberties = board.liberty_count(point).min(PLENTY);
    let places = if liberties < PLENTY { board.last_liberty(point).index() } else { 0 };
    (places as u32) << 8
        | (liberties as u32) << 5
        | u32::from(judged.living(point).is_some()) << 4
        | u32::from(judged.vital(point).is_some()) << 3
        | (board.cell(point) as u32) << 1
}

/// The points that a proof rests on, each with its look.
type Proof = Vec<(Point, u32)>;

#[derive(Default)]
pub(super) struct Memory(Map<Point, Vec<Proof>>);

impl Memory {
    pub fn is_known_to_hold(&self, judged: &WorkingBoard, target: Point) -> bool {
        let stands = |proof: &Proof| proof.iter().all(|&(point, seen)| look(judged, point) == seen);
        self.0.get(&target).is_some_and(|proofs| proofs.iter().rev().any(stands))
    }

    /// Remembers that `target` holds. `moves` are all the attacks that were thought of, and the
    /// defences that beat them.
    pub fn keep(&mut self, judged: &WorkingBoard, target: Point, moves: &[Point]) {
        let mut seen = PointSet::default();
        seen.insert(target);
        seen.extend(moves.iter().copied());
        for index in 1..seen.len() {
            let point = seen[index];
            seen.extend(point.neighbors());
            seen.extend(point.diagonals());
        }
        let proofs = self.0.entry(target).or_default();
        if proofs.len() == KEPT {
            proofs.remove(0);
        }
        proofs.push(seen.iter().map(|&point| (point, look(judged, point))).collect());
    }
}
