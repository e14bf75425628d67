//! Dead stones that must be hemmed in or captured before the last dame is filled.
//!
//! With no outside liberty left, the group round them could not approach them, and one more move
//! of theirs would make a seki. The reader does not see this, for nothing is captured.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::WorkingBoard;
use super::choices::Map;
use crate::go::{Color, Point, PointMap, zobrist};
use crate::score::board::ChainBoard;

/// Dead stones with more liberties are not searched; real games gain nothing from it.
const MOST_LIBERTIES: usize = 6;
/// A chain round the dead stones takes part in the race if it has at most this many liberties.
const WEAK: usize = 4;
/// Dead stones are not searched if they have more than this many empty points to run to, beyond
/// their liberties.
const MOST_FURTHER_ROOM: usize = 3;
/// After this many positions the stones are taken to be capturable, as nearly all are.
const NODE_LIMIT: u32 = 20_000;
/// The moves that the captor may spend on approaching, beyond one for each liberty.
const APPROACH_MOVES: u32 = 5;
/// The most stones that the captor may give up at once along the way.
const SACRIFICE: usize = 2;

/// The moves that such stones cost their captors. `end` is the position with its dame filled.
pub(super) fn precautions(end: &WorkingBoard) -> Vec<(Point, Color)> {
    let mut end = end.clone();
    let mut moves = Vec::new();
    let mut targets: Vec<Point> = end.board.chains().collect();
    targets.sort_by_key(|&chain| Reverse(end.board.stone_count(chain)));
    for target in targets {
        let Some(captor) = end.dead(target).map(Color::opponent) else { continue };
        if !is_cramped_race(&end, target) {
            continue;
        }
        let mut race = CaptureRace {
            judged: &mut end,
            target,
            captor,
            nodes_left: 0,
            hash: 0,
            known: Map::default(),
        };
        for point in race.fewest_moves() {
            if end.may_play(point, captor) {
                end.play(point, captor);
            }
            moves.push((point, captor));
        }
    }
    moves
}

/// Whether the chain has no room to run, and faces a chain about as short of liberties as itself.
fn is_cramped_race(judged: &WorkingBoard, target: Point) -> bool {
    let board = &judged.board;
    let liberties = board.liberty_count(target);
    let has_rival = || {
        let rivals = board.weak_enemies::<8>(target, liberties + 1);
        rivals.iter().any(|&rival| board.stone_count(rival) > SACRIFICE)
    };
    let room = || {
        let open = PointMap::new(judged.size(), false).flood(target, |point| judged.is_open(point));
        open.iter().filter(|&&point| board.is_empty(point)).count()
    };
    liberties <= MOST_LIBERTIES && has_rival() && room() <= liberties + MOST_FURTHER_ROOM
}

/// The known bounds on how many moves a capture takes.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u32,
    enough: u32,
}

struct CaptureRace<'s> {
    judged: &'s mut WorkingBoard,
    /// A stone of the dead chain.
    target: Point,
    captor: Color,
    nodes_left: u32,
    /// A hash of the stones played and taken since the search began.
    hash: u64,
    /// The bounds for positions with the captor to move, by hash and by whether a ko may just have
    /// been taken.
    known: Map<(u64, bool), Bounds>,
}

impl CaptureRace<'_> {
    fn board(&self) -> &ChainBoard {
        &self.judged.board
    }

    /// The fewest liberties of the target that the captor must fill to be sure of it.
    fn fewest_moves(&mut self) -> Vec<Point> {
        let mut liberties = self.board().liberties::<MOST_LIBERTIES>(self.target);
        // An eye is filled last.
        liberties.sort_by_key(|&point| !self.judged.touches(point, self.captor));
        (0..liberties.len())
            .find_map(|count| self.enough_of(&liberties, count))
            .unwrap_or_else(|| liberties.to_vec())
    }

    /// So many of `points` as make the capture sure, if there are any.
    fn enough_of(&mut self, points: &[Point], count: usize) -> Option<Vec<Point>> {
        if count == 0 {
            return self.is_sure().then(Vec::new);
        }
        points.iter().enumerate().find_map(|(index, &point)| {
            let later = &points[index + 1..];
            let rest = self.after(point, self.captor, |race| race.enough_of(later, count - 1))?;
            Some([vec![point], rest].concat())
        })
    }

    fn is_sure(&mut self) -> bool {
        self.nodes_left = NODE_LIMIT;
        let liberties = self.board().liberty_count(self.target) as u32;
        // Most captures are short, and a short search is far quicker.
        let holds = (liberties..=liberties + APPROACH_MOVES).any(|moves| self.holds(moves));
        if self.nodes_left == 0 {
            // Some of it was assumed.
            self.known.clear();
        }
        holds || self.nodes_left == 0
    }

    /// The liberties of the target and of the weak chains that it is fighting, and the points from
    /// which those liberties are approached.
    fn candidates(&self) -> ArrayVec<Point, 32> {
        let board = self.board();
        let mut points = ArrayVec::new();
        let mut add = |point| {
            if board.is_empty(point) && !points.contains(&point) {
                _ = points.try_push(point);
            }
        };
        let approaching = |point| board.chains_beside(point, self.captor);
        let mut liberties = board.liberties::<8>(self.target);
        // A race is won from the safe side first.
        liberties.sort_by_key(|&point| {
            Reverse(approaching(point).iter().map(|&chain| board.liberty_count(chain)).max())
        });
        liberties.iter().copied().for_each(&mut add);
        liberties.iter().flat_map(|liberty| liberty.neighbors()).for_each(&mut add);
        let weak = (liberties.len() + 1).clamp(WEAK, 8);
        let rivals = board.weak_enemies::<8>(self.target, weak);
        for chain in rivals.into_iter().chain(liberties.into_iter().flat_map(approaching)) {
            let count = board.liberty_count(chain);
            if count <= weak {
                board.liberties::<8>(chain).into_iter().for_each(&mut add);
                for enemy in board.weak_enemies::<4>(chain, count.clamp(2, WEAK)) {
                    board.liberties::<WEAK>(enemy).into_iter().for_each(&mut add);
                }
            }
        }
        points
    }

    /// The answer of `then` after a move; false or `None` if the move is illegal.
    fn after<T: Default>(
        &mut self,
        point: Point,
        color: Color,
        then: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.board().is_legal(point, color) {
            return T::default();
        }
        self.nodes_left = self.nodes_left.saturating_sub(1);
        let (trial, hash) = (self.judged.board.begin_trial(), self.hash);
        self.judged.board.play(point, color);
        let taken = self.board().captured().iter().map(|&at| zobrist::key(at, color.opponent()));
        self.hash = taken.fold(hash ^ zobrist::key(point, color), |hash, key| hash ^ key);
        let answer = then(self);
        self.judged.board.end_trial(trial);
        self.hash = hash;
        answer
    }

    /// Whether the captor, who is to move, can capture within so many `moves`.
    fn can_capture(&mut self, moves: u32) -> bool {
        if self.nodes_left == 0 || self.board().liberty_count(self.target) as u32 > moves {
            return self.nodes_left == 0;
        }
        let key = (self.hash, self.board().captured().len() == 1);
        let mut bounds = *self.known.get(&key).unwrap_or(&Bounds { too_few: 0, enough: u32::MAX });
        if moves <= bounds.too_few || moves >= bounds.enough {
            return moves >= bounds.enough;
        }
        let mut candidates = self.candidates().into_iter();
        let can =
            candidates.any(|point| self.after(point, self.captor, |race| race.holds(moves - 1)));
        if can {
            bounds.enough = moves
        } else {
            bounds.too_few = moves
        }
        self.known.insert(key, bounds);
        can
    }

    /// Whether the dead stones are captured whatever their side, which is to move, does.
    fn holds(&mut self, moves: u32) -> bool {
        if self.board().is_empty(self.target) {
            return true;
        }
        let escapes = |race: &mut Self| {
            let taken = race.board().captured().iter();
            taken.filter(|&&stone| race.judged.vital(stone).is_some()).count() > SACRIFICE
                || !race.can_capture(moves)
        };
        let trial = self.judged.board.begin_trial();
        self.judged.board.pass();
        let falls_if_it_waits = self.can_capture(moves);
        self.judged.board.end_trial(trial);
        falls_if_it_waits
            && !self
                .candidates()
                .into_iter()
                .any(|point| self.after(point, self.captor.opponent(), escapes))
    }
}
