//! Dead stones that must be captured before the last dame is filled.
//!
//! With no outside liberty left, the group round them could not approach them, and the position
//! would be a seki. The reader does not see this, for nothing threatens to be captured.

use arrayvec::ArrayVec;

use crate::go::{Color, Point, PointMap};
use crate::score::goban::Goban;
use crate::score::scene::Scene;

/// After this many positions the stones are taken to be capturable, as nearly all are.
const NODE_LIMIT: u32 = 5000;
/// The moves that the captor may spend on approaching, beyond one for each liberty.
const APPROACH_MOVES: u32 = 5;
/// The most stones that the captor may give up at once along the way.
const SACRIFICE: usize = 2;

/// The moves that capture such stones. `end` is the position with its dame filled.
pub(super) fn captures(end: &mut Scene) -> Vec<(Point, Color)> {
    let mut moves = Vec::new();
    for target in end.goban.chains().collect::<Vec<_>>() {
        let Some(captor) = end.dead(target).map(Color::opponent) else { continue };
        if !is_cramped_race(end, target) {
            continue;
        }
        let mut liberties = end.goban.liberties::<3>(target);
        let mut siege = Siege { scene: end, target, captor, nodes_left: NODE_LIMIT };
        if !siege.can_capture(liberties.len() as u32 + APPROACH_MOVES) {
            // An eye is filled last.
            liberties.sort_by_key(|&point| !end.touches(point, captor));
            moves.extend(liberties.into_iter().map(|point| (point, captor)));
        }
    }
    moves
}

/// Whether the chain has no room to run, and faces a chain as short of liberties as itself. A
/// tangle of several dead chains is left alone, because the search misreads it.
fn is_cramped_race(scene: &Scene, target: Point) -> bool {
    let goban = &scene.goban;
    let liberties = goban.liberty_count(target);
    let rivals = goban.weak_enemies::<8>(target, liberties + 1);
    if goban.stone_count(target) < 2 || !(2..=3).contains(&liberties) || rivals.is_empty() {
        return false;
    }
    let room = PointMap::new(scene.size(), false).flood(target, |point| scene.is_open(point));
    let is_accomplice = |other: Point| {
        other != target && scene.dead(other).is_some() && goban.stone_count(other) > 1
    };
    room.iter().filter(|&&point| goban.is_empty(point)).count() <= liberties + 1
        && !rivals.iter().flat_map(|&rival| goban.weak_enemies::<8>(rival, 2)).any(is_accomplice)
}

struct Siege<'s> {
    scene: &'s mut Scene,
    /// A stone of the dead chain.
    target: Point,
    captor: Color,
    nodes_left: u32,
}

impl Siege<'_> {
    fn goban(&self) -> &Goban {
        &self.scene.goban
    }

    /// The liberties of the target and of the weak chains that it is fighting, and the points from
    /// which those liberties are approached.
    fn candidates(&self) -> ArrayVec<Point, 32> {
        let goban = self.goban();
        let mut points = ArrayVec::new();
        let mut add = |point| {
            if goban.is_empty(point) && !points.contains(&point) {
                _ = points.try_push(point);
            }
        };
        let liberties = goban.liberties::<6>(self.target);
        liberties.iter().copied().for_each(&mut add);
        liberties.iter().flat_map(|liberty| liberty.neighbors()).for_each(&mut add);
        let approaching =
            liberties.iter().flat_map(|&point| goban.chains_beside(point, self.captor));
        for chain in goban.weak_enemies::<8>(self.target, 4).into_iter().chain(approaching) {
            if goban.liberty_count(chain) <= 4 {
                goban.liberties::<4>(chain).into_iter().for_each(&mut add);
                for enemy in goban.weak_enemies::<4>(chain, 2) {
                    goban.liberties::<2>(enemy).into_iter().for_each(&mut add);
                }
            }
        }
        points
    }

    /// False if the move is illegal.
    fn after(&mut self, point: Point, color: Color, then: impl FnOnce(&mut Self) -> bool) -> bool {
        if !self.goban().is_legal(point, color) {
            return false;
        }
        self.nodes_left = self.nodes_left.saturating_sub(1);
        let trial = self.scene.goban.begin_trial();
        self.scene.goban.play(point, color);
        let answer = then(self);
        self.scene.goban.end_trial(trial);
        answer
    }

    /// The captor is to move, and has so many moves left.
    fn can_capture(&mut self, moves: u32) -> bool {
        self.nodes_left == 0
            || self.goban().liberty_count(self.target) as u32 <= moves
                && self
                    .candidates()
                    .into_iter()
                    .any(|point| self.after(point, self.captor, |siege| siege.holds(moves - 1)))
    }

    /// The dead stones' side is to move. True if they are captured whatever it does.
    fn holds(&mut self, moves: u32) -> bool {
        if self.goban().is_empty(self.target) {
            return true;
        }
        let escapes = |siege: &mut Self| {
            let taken = siege.goban().captured().iter();
            taken.filter(|&&stone| siege.scene.vital(stone).is_some()).count() > SACRIFICE
                || !siege.can_capture(moves)
        };
        let trial = self.scene.goban.begin_trial();
        self.scene.goban.pass();
        let falls_if_it_waits = self.can_capture(moves);
        self.scene.goban.end_trial(trial);
        falls_if_it_waits
            && !self
                .candidates()
                .into_iter()
                .any(|point| self.after(point, self.captor.opponent(), escapes))
    }
}
