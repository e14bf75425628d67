//! The tactical reader: can the enemy, moving first, capture a stone that is meant to live?
//!
//! The defender must keep every living stone that the fight comes near, not only the first
//! target, so double ataris are read along with ladders, nets, throw-ins and shortages of
//! liberties. Stones played during the reading may be sacrificed by either side.

use arrayvec::ArrayVec;

use super::goban::{Goban, HasGoban};
use super::scene::Scene;
use crate::go::{Color, Point};

/// A chain with more liberties than this is safe.
pub(super) const MOST_LIBERTIES: usize = 4;

// The attacker pays for each move out of a budget, so forcing lines are read the deepest.
const BUDGET: u32 = 9;
const ATARI: u32 = 1;
const PREPARATION: u32 = 3;
const THIRD_LIBERTY: u32 = 3;
const FOURTH_LIBERTY: u32 = 4;

/// After this many positions the reader gives up, and the defender is taken to hold.
const NODE_LIMIT: u32 = 3000;

/// Moves worth trying, without repeats, the likeliest first.
#[derive(Default)]
struct Moves(ArrayVec<(Point, u32), 32>);

impl Moves {
    fn add(&mut self, points: impl IntoIterator<Item = Point>, cost: u32) {
        for point in points {
            if !self.0.is_full() && self.0.iter().all(|&(known, _)| known != point) {
                self.0.push((point, cost));
            }
        }
    }
}

/// The first move of an attack that captures the living chain at `target` or one near it.
pub(super) fn find_attack(scene: &mut Scene, target: Point) -> Option<Point> {
    Reader::new(scene, target)?.attack(BUDGET)
}

/// Points where the owner of `target` might defend it against an attack that starts at `threat`.
pub(super) fn defenses(scene: &mut Scene, target: Point, threat: Point) -> Vec<Point> {
    let Some(mut reader) = Reader::new(scene, target) else { return Vec::new() };
    reader.widen_focus(threat);
    let mut moves = Moves::default();
    moves.add([threat], 0);
    reader.add_defenses(&mut moves, MOST_LIBERTIES);
    moves.add(threat.neighbors().into_iter().chain(threat.diagonals()), 0);
    moves
        .0
        .into_iter()
        .map(|(point, _)| point)
        .filter(|&point| reader.goban().has_room(point, reader.defender))
        .collect()
}

struct Reader<'r> {
    scene: &'r mut Scene,
    defender: Color,
    attacker: Color,
    /// Living stones of the defender that the fight has come near.
    focus: Vec<Point>,
    nodes_left: u32,
    /// The attacker is granted one ko threat: nobody leaves a ko for their life on the board.
    has_ko_threat: bool,
}

impl HasGoban for Reader<'_> {
    fn goban_mut(&mut self) -> &mut Goban {
        &mut self.scene.goban
    }
}

impl<'r> Reader<'r> {
    fn new(scene: &'r mut Scene, target: Point) -> Option<Reader<'r>> {
        let defender = scene.living(target)?;
        let mut focus = Vec::with_capacity(32);
        focus.push(target);
        Some(Reader {
            scene,
            defender,
            attacker: defender.opponent(),
            focus,
            nodes_left: NODE_LIMIT,
            has_ko_threat: true,
        })
    }

    fn goban(&self) -> &Goban {
        &self.scene.goban
    }

    fn widen_focus(&mut self, point: Point) {
        for next in point.neighbors().into_iter().chain(point.diagonals()) {
            if self.scene.living(next) == Some(self.defender) && !self.focus.contains(&next) {
                self.focus.push(next);
            }
        }
    }

    /// The heads of the chains in focus with at most `most` liberties, the weakest first.
    fn targets(&self, most: usize) -> ArrayVec<Point, 8> {
        let goban = self.goban();
        let mut heads = ArrayVec::<Point, 8>::new();
        for &stone in self.focus.iter().rev() {
            if goban.liberty_count(stone) <= most
                && !heads.is_full()
                && !heads.contains(&goban.head(stone))
            {
                heads.push(goban.head(stone));
            }
        }
        heads.sort_by_key(|&head| goban.liberty_count(head));
        heads
    }

    /// Plays a move, asks `then`, and takes the move back.
    fn after(&mut self, point: Point, color: Color, then: impl FnOnce(&mut Self) -> bool) -> bool {
        let (focus, had_ko_threat) = (self.focus.len(), self.has_ko_threat);
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.has_ko_threat &= !self.goban().is_ko(point, color);
        let answer = self.trying(|reader| {
            reader.goban_mut().play(point, color);
            reader.widen_focus(point);
            then(reader)
        });
        self.focus.truncate(focus);
        self.has_ko_threat = had_ko_threat;
        answer
    }

    fn attacker_may_play(&self, point: Point) -> bool {
        self.goban().has_room(point, self.attacker)
            && (self.has_ko_threat || !self.goban().is_ko(point, self.attacker))
    }

    fn has_captured_living(&self, color: Color) -> bool {
        self.goban().captured().iter().any(|&stone| self.scene.living(stone) == Some(color))
    }

    /// Whether the attacker can take `chain`, which is in atari, without being snapped back.
    fn can_capture(&mut self, chain: Point) -> bool {
        let point = self.goban().last_liberty(chain);
        let keeps_it = |reader: &mut Self| {
            reader.goban().liberty_count(point) > 1 || reader.goban().stone_count(point) == 1
        };
        self.attacker_may_play(point)
            && (self.goban().stone_count(chain) > 1 || self.after(point, self.attacker, keeps_it))
    }

    /// The attacker is to move. Gives a move that wins.
    fn attack(&mut self, budget: u32) -> Option<Point> {
        let targets = self.targets(MOST_LIBERTIES);
        for &chain in &targets {
            if self.goban().liberty_count(chain) == 1 && self.can_capture(chain) {
                return Some(self.goban().last_liberty(chain));
            }
        }
        if budget == 0 || self.nodes_left == 0 {
            return None;
        }
        let mut moves = Moves::default();
        targets.iter().for_each(|&chain| self.add_attacks(&mut moves, chain, budget));
        moves.0.sort_by_key(|&(_, cost)| cost);
        moves.0.into_iter().find_map(|(point, cost)| {
            let wins = |reader: &mut Self| {
                !reader.has_captured_living(reader.defender) && !reader.defend(point, budget - cost)
            };
            (self.attacker_may_play(point) && self.after(point, self.attacker, wins))
                .then_some(point)
        })
    }

    fn add_attacks(&self, moves: &mut Moves, chain: Point, budget: u32) {
        let goban = self.goban();
        let count = goban.liberty_count(chain);
        let cost = match count {
            2 => ATARI,
            3 if budget > THIRD_LIBERTY => THIRD_LIBERTY,
            // So slow an attack works only as a race, against dead stones with liberties to spare.
            4 if budget == BUDGET && self.races_dead_stones(chain) => FOURTH_LIBERTY,
            _ => return,
        };
        let liberties = goban.liberties::<MOST_LIBERTIES>(chain);
        moves.add(liberties.iter().copied(), cost);
        if count > 2 && budget < BUDGET || budget <= PREPARATION {
            return;
        }
        let cost = if count == 2 { PREPARATION } else { PREPARATION + 2 };
        // Save the stones that hem the chain in, and make room to approach it.
        for besieger in goban.weak_enemies::<4>(chain, 1) {
            moves.add(self.rescues(besieger), cost.min(PREPARATION));
        }
        for liberty in liberties {
            for helper in goban.chains_beside(liberty, self.attacker) {
                if goban.liberty_count(helper) == 2 {
                    moves.add([goban.other_liberty(helper, liberty)], cost);
                    moves.add(self.captures_beside(helper), cost);
                }
            }
            moves.add(liberty.neighbors().into_iter().filter(|&next| goban.is_empty(next)), cost);
            let weak_friends = goban
                .chains_beside(liberty, self.defender)
                .into_iter()
                .filter(|&friend| goban.liberty_count(friend) == 2);
            moves.add(
                weak_friends.map(|friend| goban.other_liberty(friend, liberty)),
                cost.min(PREPARATION),
            );
        }
    }

    fn races_dead_stones(&self, chain: Point) -> bool {
        let goban = self.goban();
        let mut beside = goban.stones(chain).flat_map(Point::neighbors);
        beside.any(|next| {
            self.scene.dead(next) == Some(self.attacker) && goban.liberty_count(next) >= 2
        })
    }

    /// The points that capture an enemy chain next to `chain`.
    fn captures_beside(&self, chain: Point) -> impl Iterator<Item = Point> {
        self.goban()
            .weak_enemies::<4>(chain, 1)
            .into_iter()
            .map(|enemy| self.goban().last_liberty(enemy))
    }

    /// The ways out for a chain in atari.
    fn rescues(&self, chain: Point) -> impl Iterator<Item = Point> {
        self.captures_beside(chain).chain([self.goban().last_liberty(chain)])
    }

    /// The defender is to move, after the attacker's move at `last`. True if everything is kept.
    fn defend(&mut self, last: Point, budget: u32) -> bool {
        let mut moves = Moves::default();
        let in_atari = self.targets(1).into_iter().find(|&chain| self.can_capture(chain));
        if let Some(chain) = in_atari {
            moves.add(self.rescues(chain), 0);
        } else {
            if self.goban().liberty_count(last) == 1 {
                moves.add([self.goban().last_liberty(last)], 0);
            }
            self.add_defenses(&mut moves, 3);
            moves.add(self.goban().liberties::<3>(last), 0);
        }
        let holds = |reader: &mut Self| {
            reader.has_captured_living(reader.attacker) || reader.attack(budget).is_none()
        };
        let passing_holds = |reader: &mut Self| {
            reader.goban_mut().pass();
            reader.attack(budget).is_none()
        };
        moves.0.into_iter().any(|(point, _)| {
            self.goban().is_legal(point, self.defender) && self.after(point, self.defender, holds)
        }) || (in_atari.is_none() && self.trying(passing_holds))
    }

    fn add_defenses(&self, moves: &mut Moves, most_liberties: usize) {
        let goban = self.goban();
        let targets = self.targets(most_liberties);
        for &chain in &targets {
            moves.add(self.captures_beside(chain), 0);
            moves.add(goban.liberties::<MOST_LIBERTIES>(chain), 0);
            for enemy in goban.weak_enemies::<6>(chain, goban.liberty_count(chain).max(2) + 1) {
                moves.add(goban.liberties::<5>(enemy), 0);
            }
        }
        // Last come the moves that only guard a liberty, such as a hanging connection.
        for &chain in targets.iter().filter(|&&chain| goban.liberty_count(chain) <= 2) {
            let beyond = goban.liberties::<2>(chain).into_iter().flat_map(Point::neighbors);
            moves.add(beyond.filter(|&next| goban.is_empty(next)), 0);
        }
    }
}
