//! The tactical reader: can the enemy, moving first, capture a stone that is meant to live?
//!
//! The defender must keep every living stone that the fight comes near, not only the first
//! target, so double ataris are read along with ladders, nets, throw-ins and shortages of
//! liberties. Stones played during the reading may be sacrificed by either side.

use arrayvec::ArrayVec;

use super::WorkingBoard;
use crate::go::{Color, Point};
use crate::score::board::ChainBoard;

/// A chain with more liberties than this is safe.
pub(crate) const MOST_LIBERTIES: usize = 4;

// The attacker pays for each move out of a budget, so forcing lines are read the deepest.
const BUDGET: u32 = 8;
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
pub(crate) fn find_attack(judged: &mut WorkingBoard, target: Point) -> Option<Point> {
    let target = vital_stone(judged, target)?;
    if judged.memory.borrow().is_known_to_hold(judged, target) {
        return None;
    }
    let mut reader = Reader::new(judged, target)?;
    let (attack, proof) = (reader.attack(BUDGET), reader.proof);
    if attack.is_none() && !proof.is_empty() {
        judged.memory.borrow_mut().keep(judged, target, &proof);
    }
    attack
}

fn vital_stone(judged: &WorkingBoard, chain: Point) -> Option<Point> {
    judged.board.stones(chain).find(|&stone| judged.vital(stone).is_some())
}

/// Points where the owner of `target` might defend it against an attack that starts at `threat`.
pub(crate) fn defenses(judged: &mut WorkingBoard, target: Point, threat: Point) -> Vec<Point> {
    let Some(mut reader) = Reader::new(judged, target) else { return Vec::new() };
    reader.widen_focus(threat);
    let mut moves = Moves::default();
    moves.add([threat], 0);
    reader.add_defenses(&mut moves, &reader.targets(MOST_LIBERTIES));
    moves.add(threat.neighbors().into_iter().chain(threat.diagonals()), 0);
    moves
        .0
        .into_iter()
        .map(|(point, _)| point)
        .filter(|&point| reader.board().has_room(point, reader.defender))
        .collect()
}

struct Reader<'r> {
    judged: &'r mut WorkingBoard,
    defender: Color,
    attacker: Color,
    /// Living stones of the defender that the fight has come near.
    focus: Vec<Point>,
    nodes_left: u32,
    /// The attacks so far, and the defences that have worked.
    proof: Vec<Point>,
}

impl<'r> Reader<'r> {
    fn new(judged: &'r mut WorkingBoard, target: Point) -> Option<Reader<'r>> {
        let target = vital_stone(judged, target)?;
        let defender = judged.vital(target)?;
        let mut focus = Vec::with_capacity(32);
        focus.push(target);
        Some(Reader {
            judged,
            defender,
            attacker: defender.opponent(),
            focus,
            nodes_left: NODE_LIMIT,
            proof: Vec::with_capacity(128),
        })
    }

    fn board(&self) -> &ChainBoard {
        &self.judged.board
    }

    fn widen_focus(&mut self, point: Point) {
        for around in [point.neighbors(), point.diagonals()] {
            for next in around {
                if self.judged.vital(next) == Some(self.defender) && !self.focus.contains(&next) {
                    self.focus.push(next);
                }
            }
        }
    }

    /// The heads of the chains in focus with at most `most` liberties, the weakest first.
    fn targets(&self, most: usize) -> ArrayVec<Point, 8> {
        let board = self.board();
        let mut heads = ArrayVec::<Point, 8>::new();
        for &stone in self.focus.iter().rev() {
            if board.liberty_count(stone) <= most
                && !heads.is_full()
                && !heads.contains(&board.head(stone))
            {
                heads.push(board.head(stone));
            }
        }
        heads.sort_by_key(|&head| board.liberty_count(head));
        heads
    }

    /// Runs `trial`, then takes back what it played.
    fn trying(&mut self, trial: impl FnOnce(&mut Self) -> bool) -> bool {
        let begun = self.judged.board.begin_trial();
        let answer = trial(self);
        self.judged.board.end_trial(begun);
        answer
    }

    /// Plays a move, asks `then`, and takes the move back.
    fn after(&mut self, point: Point, color: Color, then: impl FnOnce(&mut Self) -> bool) -> bool {
        let focus = self.focus.len();
        self.nodes_left = self.nodes_left.saturating_sub(1);
        let answer = self.trying(|reader| {
            reader.judged.board.play(point, color);
            reader.widen_focus(point);
            then(reader)
        });
        self.focus.truncate(focus);
        answer
    }

    /// Whether the attacker may play at `point`. The attacker is granted every ko threat: nobody
    /// leaves a ko for their life on the board.
    fn attacker_may_play(&mut self, point: Point) -> bool {
        self.proof.push(point);
        self.board().has_room(point, self.attacker)
    }

    fn has_captured_living(&self, color: Color) -> bool {
        self.board().captured().iter().any(|&stone| self.judged.vital(stone) == Some(color))
    }

    /// Whether the attacker can take `chain`, which is in atari, without being snapped back.
    fn can_capture(&mut self, chain: Point) -> bool {
        let point = self.board().last_liberty(chain);
        let keeps_it = |reader: &mut Self| {
            reader.board().liberty_count(point) > 1 || reader.board().stone_count(point) == 1
        };
        self.attacker_may_play(point)
            && (self.board().stone_count(chain) > 1 || self.after(point, self.attacker, keeps_it))
    }

    /// A move that wins for the attacker, who is to move.
    fn attack(&mut self, budget: u32) -> Option<Point> {
        // With less to spend, only a chain with fewer liberties can be attacked.
        let targets = self.targets(match budget {
            0 => 1,
            1..=THIRD_LIBERTY => 2,
            BUDGET => MOST_LIBERTIES,
            _ => 3,
        });
        for &chain in &targets {
            if self.board().liberty_count(chain) == 1 && self.can_capture(chain) {
                return Some(self.board().last_liberty(chain));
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
        let board = self.board();
        let count = board.liberty_count(chain);
        let cost = match count {
            2 => ATARI,
            3 if budget > THIRD_LIBERTY => THIRD_LIBERTY,
            // So slow an attack works only as a race, against dead stones with liberties to spare.
            4 if budget == BUDGET && self.races_dead_stones(chain) => FOURTH_LIBERTY,
            _ => return,
        };
        let liberties = board.liberties::<MOST_LIBERTIES>(chain);
        moves.add(liberties.iter().copied(), cost);
        if count > 2 && budget < BUDGET || budget <= PREPARATION {
            return;
        }
        let cost = if count == 2 { PREPARATION } else { PREPARATION + 2 };
        // Save the stones that hem the chain in, and make room to approach it.
        for attacker in board.weak_enemies::<4>(chain, 1) {
            moves.add(self.rescues(attacker), cost.min(PREPARATION));
        }
        for liberty in liberties {
            for helper in board.chains_beside(liberty, self.attacker) {
                if board.liberty_count(helper) == 2 {
                    moves.add([board.other_liberty(helper, liberty)], cost);
                    moves.add(self.captures_beside(helper), cost);
                }
            }
            moves.add(liberty.neighbors().into_iter().filter(|&next| board.is_empty(next)), cost);
            let weak_friends = board
                .chains_beside(liberty, self.defender)
                .into_iter()
                .filter(|&friend| board.liberty_count(friend) == 2);
            moves.add(
                weak_friends.map(|friend| board.other_liberty(friend, liberty)),
                cost.min(PREPARATION),
            );
        }
    }

    fn races_dead_stones(&self, chain: Point) -> bool {
        let board = self.board();
        let mut beside = board.stones(chain).flat_map(Point::neighbors);
        beside.any(|next| {
            self.judged.dead(next) == Some(self.attacker) && board.liberty_count(next) >= 2
        })
    }

    /// The points that capture an enemy chain next to `chain`.
    fn captures_beside(&self, chain: Point) -> impl Iterator<Item = Point> {
        self.board()
            .weak_enemies::<4>(chain, 1)
            .into_iter()
            .map(|enemy| self.board().last_liberty(enemy))
    }

    /// The ways out for a chain in atari.
    fn rescues(&self, chain: Point) -> impl Iterator<Item = Point> {
        self.captures_beside(chain).chain([self.board().last_liberty(chain)])
    }

    /// The counter-ataris after which the stones that capture `chain` could be captured in turn.
    fn snapbacks(&self, chain: Point) -> impl Iterator<Item = Point> {
        let (board, capture) = (self.board(), self.board().last_liberty(chain));
        let captors = board.chains_beside(capture, self.attacker).into_iter();
        captors
            .filter(|&captor| board.liberty_count(captor) == 2)
            .map(move |captor| board.other_liberty(captor, capture))
    }

    /// Whether the defender, who is to move after the attacker's move at `last`, keeps every stone.
    fn defend(&mut self, last: Point, budget: u32) -> bool {
        let mut moves = Moves::default();
        let targets = self.targets(3);
        for &chain in &targets {
            if self.board().liberty_count(chain) == 1 && self.can_capture(chain) {
                moves.add(self.rescues(chain).chain(self.snapbacks(chain)), 0);
                return self.any_holds(&moves.0, budget);
            }
        }
        // Taking the last stone nearly always holds, and then the others need not be looked for.
        if self.board().liberty_count(last) == 1 {
            moves.add([self.board().last_liberty(last)], 0);
        }
        if self.any_holds(&moves.0, budget) {
            return true;
        }
        let tried = moves.0.len();
        self.add_defenses(&mut moves, &targets);
        moves.add(self.board().liberties::<3>(last), 0);
        self.any_holds(&moves.0[tried..], budget) || self.passing_holds(budget)
    }

    fn any_holds(&mut self, moves: &[(Point, u32)], budget: u32) -> bool {
        let holds = |reader: &mut Self| {
            reader.has_captured_living(reader.attacker) || reader.attack(budget).is_none()
        };
        moves.iter().any(|&(point, _)| {
            let known = self.proof.len();
            self.proof.push(point);
            let works = self.board().is_legal(point, self.defender)
                && self.after(point, self.defender, holds);
            if !works {
                self.proof.truncate(known);
            }
            works
        })
    }

    fn passing_holds(&mut self, budget: u32) -> bool {
        self.trying(|reader| {
            reader.judged.board.pass();
            reader.attack(budget).is_none()
        })
    }

    fn add_defenses(&self, moves: &mut Moves, targets: &[Point]) {
        let board = self.board();
        for &chain in targets {
            moves.add(self.captures_beside(chain), 0);
            moves.add(board.liberties::<MOST_LIBERTIES>(chain), 0);
            for enemy in board.weak_enemies::<6>(chain, board.liberty_count(chain).max(2) + 1) {
                moves.add(board.liberties::<5>(enemy), 0);
            }
        }
        // Last come the moves that only guard a liberty, such as a hanging connection.
        for &chain in targets.iter().filter(|&&chain| board.liberty_count(chain) <= 2) {
            let beyond = board.liberties::<2>(chain).into_iter().flat_map(Point::neighbors);
            moves.add(beyond.filter(|&next| board.is_empty(next)), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::go::diagram::labelled;

    /// The attack on the black chain that has a stone at `target`, as the label of its first move.
    fn attack(diagram: &str, target: &str) -> Option<char> {
        let mut judged = WorkingBoard::drawn(diagram);
        let target = judged.size().point_named(target).unwrap();
        let point = find_attack(&mut judged, target)?;
        Some(
            "12".chars()
                .find(|label| labelled(diagram, &label.to_string()).contains(&point))
                .unwrap_or('?'),
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        /// A reader that remembers nothing is the plain twin.
        #[test]
        fn memory_changes_no_reading(
            moves in prop::collection::vec((0..9_u8, 0..9_u8, 0..2_usize), 40..60),
        ) {
            let mut judged = WorkingBoard::drawn(&"......... ".repeat(9));
            for (column, row, side) in moves {
                let (point, color) = (Point::at(column, row), Color::BOTH[side]);
                if judged.board.is_legal(point, color) {
                    judged.play(point, color);
                }
                for chain in judged.board.chains().collect::<Vec<_>>() {
                    let plain = Reader::new(&mut judged, chain).unwrap().attack(BUDGET);
                    prop_assert_eq!(find_attack(&mut judged, chain), plain);
                }
            }
        }
    }

    #[test]
    fn a_ladder_works_unless_it_is_broken() {
        let diagram = "
            OOO.....
            OOX1....
            OO.O....
            .O......
            ........";
        assert_eq!(attack(diagram, "C4"), Some('1'));
        let open = "
            ..........
            ..........
            ..O.......
            .OX1......
            .O2.......
            ..........
            ..........
            ..........";
        assert!(matches!(attack(open, "C5"), Some('1' | '2')));
        assert_eq!(
            attack(&open.replace(".OX1....", ".OX1XXX.").replace(".O2.", ".O2X"), "C5"),
            None
        );
    }

    #[test]
    fn a_double_atari_wins_though_either_stone_alone_could_be_saved() {
        let diagram = "
            ..OOOO..
            .OOX.XXX
            .OX1OOO.
            .X.O....
            .XX.....";
        assert_eq!(attack(diagram, "C3"), Some('1'));
    }

    #[test]
    fn a_shortage_of_liberties_leaves_no_time_to_connect() {
        assert_eq!(attack("OO1XX.X.OO O.OOOXXOO. OOOOOOOOO.", "D3"), Some('1'));
        assert_eq!(attack("OO.XX.X... O.OOOXXXXX OOOOOOOOO.", "D3"), None);
    }

    #[test]
    fn a_stone_that_would_snap_back_is_safe() {
        let diagram = "
            2XOO.O
            ooXXXX
            XX.X.X";
        assert_eq!(attack(diagram, "B3"), None);
        assert_eq!(attack(&diagram.replace("XX.X", "..XX"), "B3"), Some('2'));
    }

    #[test]
    fn an_atari_is_answered_by_a_counter_atari_that_makes_a_snapback() {
        let diagram = "
            .X..o.
            X.XX.X
            .XXXXO
            XXOOOO
            OOO.O.";
        assert_eq!(attack(diagram, "F4"), None);
    }
}
