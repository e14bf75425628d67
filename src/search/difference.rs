//! Where two copies of a game part.

use std::collections::BTreeMap;
use std::ops::Range;

use super::canonical::{Stone, split_at_opening};
use crate::go::{Color, Move, Point, Size, Symmetry};
use crate::record::Record;

/// The most moves that may be out of order, or be lost, before two copies meet again.
const LONGEST_DETOUR: usize = 24;
/// Two copies have met again once so many moves in a row agree.
const AGREEING_MOVES: usize = 3;

/// How the main lines of two games differ. Passes at the end do not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Turns the second game so that it agrees best with the first.
    pub symmetry: Symmetry,
    /// The two games start from the same board: the same size, handicap and setup.
    pub has_same_start: bool,
    /// Any stones that are set up or removed after play has begun are the same, at the same moves.
    pub has_same_later_setup: bool,
    /// The stretches in which the games differ, in the order of play. Empty if the boards differ in
    /// size.
    pub divergences: Vec<Divergence>,
}

/// A stretch of play in which two games differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// How the two games differ in this stretch.
    pub kind: DivergenceKind,
    /// The number of the move with which the stretch starts, in the first game and in the second.
    pub starts: [u32; 2],
    /// The moves of each game in this stretch, both turned as the first game is.
    pub moves: [Vec<Move>; 2],
}

/// How a stretch of play differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DivergenceKind {
    /// The same moves are played in another order.
    Order,
    /// Other moves are played, or one game lacks some, and then the two agree again or both end.
    Moves,
    /// One game stops here, and the other goes on.
    MissingEnd,
    /// The games go different ways from here.
    Rest,
}

impl Difference {
    /// Whether the two main lines are the same.
    pub fn is_none(&self) -> bool {
        self.has_same_start && self.has_same_later_setup && self.divergences.is_empty()
    }

    /// Compares two games, however they are turned.
    pub fn of(first: &Record, second: &Record) -> Difference {
        let [(our_setup, ours, our_skip), (their_setup, theirs, their_skip)] =
            [first, second].map(play_of);
        let as_moves = |stones: &[Stone]| {
            stones
                .iter()
                .map(|&(point, color)| Move { color, point: Some(point) })
                .collect::<Vec<_>>()
        };
        let [all_ours, all_theirs] = [(&our_setup, &ours), (&their_setup, &theirs)]
            .map(|(setup, moves)| [&as_moves(setup)[..], moves].concat());
        let Some(symmetry) = best_symmetry((first.size, &all_ours), (second.size, &all_theirs))
        else {
            return Difference {
                symmetry: Symmetry::default(),
                has_same_start: false,
                has_same_later_setup: true,
                divergences: Vec::new(),
            };
        };
        let theirs = turned(&theirs, symmetry, second.size);
        let divergence = |(kind, our_part, their_part): Stretch| Divergence {
            kind,
            starts: [
                (our_skip + our_part.start + 1) as u32,
                (their_skip + their_part.start + 1) as u32,
            ],
            moves: [ours[our_part].to_vec(), theirs[their_part].to_vec()],
        };
        Difference {
            symmetry,
            has_same_start: is_permutation(
                &as_moves(&our_setup),
                &turned(&as_moves(&their_setup), symmetry, second.size),
            ),
            has_same_later_setup: later_setup(first, our_skip, Symmetry::default())
                == later_setup(second, their_skip, symmetry),
            divergences: align(&ours, &theirs).into_iter().map(divergence).collect(),
        }
    }
}

/// The opening stones, the moves after them, and how many moves those stones took.
fn play_of(record: &Record) -> (Vec<Stone>, Vec<Move>, usize) {
    let (setup, stones) = split_at_opening(record);
    let mut moves: Vec<Move> = record.steps.main_moves().collect();
    while moves.pop_if(|last| last.point.is_none()).is_some() {}
    let stones_played = moves.iter().enumerate().filter(|(_, mv)| mv.point.is_some());
    let skipped = stones_played
        .rev()
        .nth(stones.len())
        .map_or(0, |(last_of_handicap, _)| last_of_handicap + 1);
    (setup, moves.split_off(skipped), skipped)
}

/// The stone or the gap that setup leaves on each point that it touches, by the number of moves after the first `skipped`.
fn later_setup(
    record: &Record,
    skipped: usize,
    symmetry: Symmetry,
) -> BTreeMap<(usize, Point), Option<Color>> {
    let (mut changes, mut moves) = (BTreeMap::new(), 0_usize);
    for (node, step) in record.steps.main_line().iter().enumerate() {
        if step.has_setup && moves > 0 {
            for setup in record.steps.setups(node..node + 1) {
                let place =
                    |point| (moves.saturating_sub(skipped), symmetry.point(point, record.size));
                changes.extend(setup.points.points().map(|point| (place(point), setup.content)));
            }
        }
        moves += usize::from(step.packed.is_some());
    }
    changes
}

pub(super) fn turned(moves: &[Move], symmetry: Symmetry, size: Size) -> Vec<Move> {
    moves
        .iter()
        .map(|&mv| Move { point: mv.point.map(|point| symmetry.point(point, size)), ..mv })
        .collect()
}

/// The symmetry under which most of the other game's moves are played at about the same time as
/// ours.
pub(super) fn best_symmetry(
    (our_size, ours): (Size, &[Move]),
    (their_size, theirs): (Size, &[Move]),
) -> Option<Symmetry> {
    let mut best: Option<(usize, Symmetry)> = None;
    for symmetry in Symmetry::all().filter(|symmetry| symmetry.size(their_size) == our_size) {
        let (mut misses, fewest) = (0, best.map_or(usize::MAX, |(misses, _)| misses));
        for (place, mv) in theirs.iter().enumerate() {
            let mv = Move { point: mv.point.map(|point| symmetry.point(point, their_size)), ..*mv };
            if ours.get(place) != Some(&mv) {
                let near = ours.get(place.saturating_sub(9)..ours.len().min(place + 10));
                misses += if near.unwrap_or_default().contains(&mv) { 1 } else { 3 };
            }
            if misses >= fewest {
                break;
            }
        }
        if misses < fewest {
            best = Some((misses, symmetry));
        }
    }
    best.map(|(_, symmetry)| symmetry)
}

fn is_permutation(ours: &[Move], theirs: &[Move]) -> bool {
    let sorted = |moves: &[Move]| {
        let mut keys: Vec<_> = moves.iter().map(|mv| (mv.point, mv.color)).collect();
        tiny_sort::stable::sort(&mut keys);
        keys
    };
    sorted(ours) == sorted(theirs)
}

/// How a stretch differs, and its place in our moves and in theirs.
pub(super) type Stretch = (DivergenceKind, Range<usize>, Range<usize>);

pub(super) fn align(ours: &[Move], theirs: &[Move]) -> Vec<Stretch> {
    let (mut stretches, mut here, mut there) = (Vec::new(), 0, 0);
    loop {
        let same = ours[here..].iter().zip(&theirs[there..]).take_while(|(a, b)| a == b).count();
        (here, there) = (here + same, there + same);
        if (here, there) == (ours.len(), theirs.len()) {
            return stretches;
        }
        let (kind, our_len, their_len) = detour(&ours[here..], &theirs[there..]);
        stretches.push((kind, here..here + our_len, there..there + their_len));
        (here, there) = (here + our_len, there + their_len);
    }
}

/// The shortest stretches after which two lists that start differently agree again.
fn detour(ours: &[Move], theirs: &[Move]) -> (DivergenceKind, usize, usize) {
    if ours.is_empty() || theirs.is_empty() {
        return (DivergenceKind::MissingEnd, ours.len(), theirs.len());
    }
    let mut lengths = 2..=LONGEST_DETOUR.min(ours.len()).min(theirs.len());
    if let Some(len) = lengths.find(|&len| is_permutation(&ours[..len], &theirs[..len])) {
        return (DivergenceKind::Order, len, len);
    }
    let agree_from = |here: usize, there: usize| match (ours.get(here..), theirs.get(there..)) {
        (Some([]), Some([])) => here.max(there) <= AGREEING_MOVES,
        (Some(ours), Some(theirs)) => {
            let agreeing =
                ours.iter().zip(theirs).take(AGREEING_MOVES).take_while(|(a, b)| a == b).count();
            agreeing == AGREEING_MOVES || (agreeing, agreeing) == (ours.len(), theirs.len())
        }
        _ => false,
    };
    let mut skips = (1..=2 * LONGEST_DETOUR)
        .flat_map(|total| (0..=total).map(move |here| (here, total - here)));
    match skips.find(|&(here, there)| agree_from(here, there)) {
        Some((here, there)) => (DivergenceKind::Moves, here, there),
        None => (DivergenceKind::Rest, ours.len(), theirs.len()),
    }
}

#[test]
fn copies_part_by_order_by_a_move_by_their_end_or_by_setup() {
    let whole = Record::of_text("(;B[pd];W[dp];B[qp];W[dc];B[oq];W[qj];B[ce];W[ed])");
    let of =
        |moves: &str| Difference::of(&whole, &Record::of_text(&format!("(;B[pd];W[dp]{moves})")));
    for (moves, kind) in [
        (";B[oq];W[dc];B[qp];W[qj];B[ce];W[ed]", DivergenceKind::Order),
        (";B[qp];W[dd];B[oq];W[qj];B[ce];W[ed]", DivergenceKind::Moves),
        (";B[qp];W[dc]", DivergenceKind::MissingEnd),
    ] {
        assert_eq!(of(moves).divergences.iter().map(|part| part.kind).collect::<Vec<_>>(), [kind]);
    }
    assert!(of(";B[qp];W[dc];B[oq];W[qj];B[ce];W[ed];B[]").is_none());
    assert!(!of(";B[qp];W[dc];B[oq];W[qj];B[ce];W[ed];AE[pd]").is_none());
}
