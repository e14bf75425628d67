//! Threats to living stones, and the moves that answer them.

use std::cmp::Reverse;

use super::WorkingBoard;
use super::border;
use super::reader::{self, MOST_LIBERTIES};
use crate::go::{Color, Point, PointMap, PointSet};

/// The enemy of `victim` could play `point`, and capture `target` or stones near it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub victim: Color,
    pub target: Point,
    pub point: Point,
}

/// The empty points whose tactics a stone at `point` may have changed: those close by, and the
/// liberties of the weak chains that it touches and of their weak enemies.
pub(super) fn zone(judged: &WorkingBoard, point: Point) -> Vec<Point> {
    let board = &judged.board;
    let mut zone = PointSet::default();
    zone.insert(point);
    for next in point.neighbors().into_iter().chain([point]) {
        if (1..=MOST_LIBERTIES + 1).contains(&board.liberty_count(next)) {
            zone.extend(board.liberties::<5>(next));
            for enemy in board.weak_enemies::<6>(next, 3) {
                zone.extend(board.liberties::<3>(enemy));
            }
        }
    }
    let mut weak = PointSet::default();
    for index in 0..zone.len() {
        let center = zone[index];
        for next in center.neighbors() {
            match board.liberty_count(next) {
                0 => zone.insert(next),
                1..=3 => weak.insert(board.head(next)),
                _ => {}
            }
        }
        zone.extend(center.diagonals());
    }
    weak.iter().for_each(|&chain| zone.extend(board.liberties::<3>(chain)));
    let mut zone = zone.into_vec();
    zone.retain(|&point| board.is_empty(point));
    zone
}

/// Looks for threats, but skips the chains that no filling of dame could endanger.
pub(super) struct ThreatFinder {
    is_solid: PointMap<bool>,
}

impl ThreatFinder {
    /// A finder that takes no chain to be safe.
    pub fn wary(judged: &WorkingBoard) -> ThreatFinder {
        ThreatFinder { is_solid: PointMap::new(judged.size(), false) }
    }

    /// A finder that takes a chain to be safe if it survives the worst case: the enemy fills every
    /// dame, with stones that cannot be captured.
    pub fn new(judged: &WorkingBoard) -> ThreatFinder {
        let mut is_solid = PointMap::new(judged.size(), false);
        let neutral = judged.neutral_points();
        for color in Color::BOTH {
            let mut worst_case = judged.clone();
            worst_case.fill_all_dame_against(color, &neutral);
            for chain in judged.board.chains().filter(|&chain| judged.living(chain) == Some(color))
            {
                let liberties = worst_case.board.liberty_count(chain);
                if liberties > MOST_LIBERTIES
                    || liberties > 0 && reader::find_attack(&mut worst_case, chain).is_none()
                {
                    let is_vital =
                        judged.board.stones(chain).any(|stone| judged.vital(stone).is_some());
                    judged.board.stones(chain).for_each(|stone| is_solid[stone] = is_vital);
                }
            }
        }
        ThreatFinder { is_solid }
    }

    pub fn distrust(&mut self, judged: &WorkingBoard, stone: Point) {
        judged.board.stones(stone).for_each(|stone| self.is_solid[stone] = false);
    }

    /// Whether `chain` is a living chain that may yet need protecting.
    pub fn is_fragile(&self, judged: &WorkingBoard, chain: Point) -> bool {
        let mut stones = judged.board.stones(chain);
        judged.board.stones(chain).any(|stone| judged.vital(stone).is_some())
            && !stones.any(|stone| self.is_solid[stone])
    }

    pub fn find_anywhere(&self, judged: &mut WorkingBoard, victim: Color) -> Option<Threat> {
        let empty: Vec<Point> =
            judged.size().points().filter(|&point| judged.board.is_empty(point)).collect();
        self.find(judged, victim, &empty)
    }

    /// A threat to a chain of `victim` that stands beside one of `points`.
    pub fn find(
        &self,
        judged: &mut WorkingBoard,
        victim: Color,
        points: &[Point],
    ) -> Option<Threat> {
        let board = &judged.board;
        let mut heads = PointSet::default();
        for point in points {
            for next in point.neighbors() {
                if board.is(next, victim) && board.liberty_count(next) <= MOST_LIBERTIES {
                    heads.insert(board.head(next));
                }
            }
        }
        let mut targets = heads.into_vec();
        targets.retain(|&head| self.is_fragile(judged, head));
        targets.sort_unstable_by_key(|&head| (board.liberty_count(head), head));
        targets.into_iter().find_map(|target| {
            Some(Threat { victim, target, point: reader::find_attack(judged, target)? })
        })
    }
}

impl Threat {
    /// The moves that parry this threat and are safe themselves: the free ones first, then those
    /// that leave the most liberties.
    pub fn answers(self, judged: &mut WorkingBoard) -> Vec<Point> {
        let mut answers = reader::defenses(judged, self.target, self.point);
        answers.retain(|&point| {
            judged.may_play(point, self.victim)
                && !judged.is_out_of_reach(point, self.victim)
                && judged.with_stone(point, self.victim, |judged| {
                    let is_joined = judged.board.head(point) == judged.board.head(self.target);
                    reader::find_attack(judged, self.target).is_none()
                        && (is_joined || reader::find_attack(judged, point).is_none())
                })
        });
        answers.sort_by_cached_key(|&point| {
            let liberties = judged
                .with_stone(point, self.victim, |judged| judged.board.liberty_count(self.target));
            (
                !border::is_free_for(judged, point, self.victim),
                Reverse(liberties.min(MOST_LIBERTIES + 2)),
            )
        });
        answers
    }
}
