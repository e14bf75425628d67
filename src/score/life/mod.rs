//! Decides which stones are dead: by proof where there is one, by rule, and else by playouts.

mod bent_four;
mod doubt;
mod fight;
mod proof;
mod seki;

use super::board::{ChainBoard, JudgedBoard, Ownership, benson};
use super::playout::{Playouts, is_close};
use super::territory::{Enclosures, Seki};
use crate::go::{ByColor, Color, Point, PointMap, Rules};
use fight::Rooms;
use seki::Undecided;

/// Playouts are run in rounds, up to each total in turn, until every chain's fate is at least as
/// one-sided as the round asks.
const ROUNDS: [(i32, f32); 4] = [(6, 0.8), (14, 0.6), (32, 0.4), (80, 0.0)];

const FEW_DAME: usize = 4;

/// How far the players had got when the position came to be counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The players thought that nothing was left to fight for.
    Over,
    /// The game seems to be over, although its record stops without passes.
    Unpassed,
    /// Nothing shows that the game is over. A chain that could still save itself is not lifted.
    Stopped,
}

pub(crate) struct Life {
    pub is_dead: PointMap<bool>,
    pub ownership: Ownership,
    /// The playouts that the judgement rests on, if those are not all of them.
    pub believed: Option<Ownership>,
    pub undecided: Vec<Undecided>,
}

impl Life {
    pub fn basis(&self) -> &Ownership {
        self.believed.as_ref().unwrap_or(&self.ownership)
    }

    /// Who comes to own the point of a stone, if nearly every playout agrees with the judgement.
    pub fn plain_owner(&self, board: &ChainBoard, stone: Point) -> Option<Color> {
        const PLAIN: f32 = 0.8;
        let color = board.get(stone)?;
        let owner = if self.is_dead[stone] { color.opponent() } else { color };
        (self.ownership.share(stone, owner) >= PLAIN).then_some(owner)
    }
}

pub(crate) fn judge(board: &ChainBoard, rules: &Rules, stage: Stage) -> Life {
    let settled = benson::settled(board);
    let mut playouts = Playouts::new(board, |point| settled[point].is_none());
    let unproven: Vec<Point> = board.chains().filter(|&chain| settled[chain].is_none()).collect();
    // Players resign a lopsided game. So where one that they played out seems lopsided, and some
    // playouts end close, those have probably read a large group rightly.
    let is_suspect = |ownership: &Ownership| {
        let lead = board.size().points().map(|point| ownership.share(point, Color::Black)).sum();
        stage == Stage::Unpassed && !is_close(lead, board.size())
    };
    for (total, clarity) in ROUNDS {
        let ownership = playouts.run_to(total);
        if !is_suspect(ownership)
            && unproven.iter().all(|&chain| ownership.vitality(board, chain).abs() >= clarity)
        {
            break;
        }
    }
    let (all, close) = playouts.into_ownership();
    let believed = (is_suspect(&all) && close.playouts() >= ROUNDS[0].0).then_some(close);
    let ownership = believed.as_ref().unwrap_or(&all);
    let mut vitality = PointMap::new(board.size(), 0.0);
    for chain in board.chains() {
        let proven = settled[chain].map(|owner| if board.is(chain, owner) { 1.0 } else { -1.0 });
        let of_chain = proven.unwrap_or_else(|| ownership.vitality(board, chain));
        board.stones(chain).for_each(|stone| vitality[stone] = of_chain);
    }
    let mut is_dead = PointMap::from_fn(board.size(), |point| vitality[point] < 0.0);
    search_fights(board, &vitality, stage, &mut is_dead);
    keep_unenclosed(board, ownership, &mut is_dead);
    // While many dame are open, the spaces are too large. Finishing then reads the captures.
    let judged = |is_dead: &PointMap<bool>| JudgedBoard::new(board.clone(), |point| is_dead[point]);
    let is_readable = stage == Stage::Over || judged(&is_dead).neutral_points().len() <= FEW_DAME;
    let mut undecided = Vec::new();
    if is_readable && stage != Stage::Stopped {
        undecided = seki::kill_false_ones(board, &mut is_dead);
    }
    rule_on_bent_fours(board, rules, &mut is_dead);
    if is_readable {
        undecided.extend(doubt::find(&judged(&is_dead), &settled));
    }
    Life { is_dead, ownership: all, believed, undecided }
}

/// Searches the small fights with each side going first, since playouts misjudge a fight that turns
/// on one exact move. In a game that is over, only a group that the playouts leave in doubt is
/// searched.
fn search_fights(
    board: &ChainBoard,
    vitality: &PointMap<f32>,
    stage: Stage,
    is_dead: &mut PointMap<bool>,
) {
    const SAFE: f32 = 0.8;
    const CLEAR: f32 = 0.5;

    // Bounds the time that a board full of fights can take. No real game comes near it.
    let mut points_left = 500;
    let is_stopped = stage == Stage::Stopped;
    // The more that the players have settled, the less there is for a search to find.
    let playouts = match stage {
        Stage::Stopped => 6000,
        Stage::Unpassed => 1500,
        Stage::Over => 300,
    };
    let needs_search = |&(chain, _): &(Point, Color)| {
        is_stopped || board.stone_count(chain) >= 4 && vitality[chain].abs() < CLEAR
    };
    let rooms = Rooms::new(board, |point| vitality[point] > SAFE);
    for room in rooms.all() {
        let chains: Vec<(Point, Color)> = room
            .iter()
            .filter_map(|&point| Some((point, board.get(point)?)))
            .filter(|&(point, _)| board.head(point) == point)
            .collect();
        if !chains.iter().any(needs_search) {
            continue;
        }
        let Some(fight) = rooms.fight(room).filter(|fight| fight.size() <= points_left) else {
            continue;
        };
        points_left -= fight.size();
        let outcomes = ByColor::from_fn(|first| fight.outcome(first, playouts));
        for (chain, color) in chains {
            let [defended, attacked] =
                [color, color.opponent()].map(|first| outcomes[first].vitality(board, chain));
            let lives = defended > CLEAR && (is_stopped || attacked > CLEAR);
            if lives || defended.max(attacked) < -CLEAR {
                board.stones(chain).for_each(|stone| is_dead[stone] = !lives);
            }
        }
    }
}

/// Stones that could still join their friends are left on the board, unless they nearly always die.
fn keep_unenclosed(board: &ChainBoard, ownership: &Ownership, is_dead: &mut PointMap<bool>) {
    const HOPELESS: f32 = -0.6;
    for point in JudgedBoard::new(board.clone(), |point| is_dead[point]).neutral_points() {
        is_dead[point] &= ownership.vitality(board, point) < HOPELESS;
    }
}

/// Judges each bent four in the corner. Japanese and Korean rules call the group dead. Under the
/// others the ko must be played, and the attacker wins it unless a seki elsewhere holds a ko threat
/// that cannot be removed.
fn rule_on_bent_fours(board: &ChainBoard, rules: &Rules, is_dead: &mut PointMap<bool>) {
    for shape in bent_four::find(board) {
        let mut outside = shape.around.iter().flat_map(|stone| stone.neighbors());
        let is_attackers = |point| {
            board.get(point) == board.get(shape.inside[0]) && !shape.inside.contains(&point)
        };
        if outside.any(|point| is_attackers(point) && is_dead[point]) {
            continue;
        }
        shape.inside.iter().for_each(|&stone| is_dead[stone] = false);
        shape.around.iter().for_each(|&stone| is_dead[stone] = true);
        if !rules.kills_bent_four()
            && Enclosures::of(
                &JudgedBoard::new(board.clone(), |point| is_dead[point]),
                Seki::FacingGroups,
            )
            .has_seki()
        {
            shape.around.iter().for_each(|&stone| is_dead[stone] = false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::{board, labelled};

    /// The stones drawn in lower case, and no others, are found dead.
    #[track_caller]
    fn assert_judged(rules: Rules, diagram: &str) {
        let board = ChainBoard::new(&board(diagram));
        let life = judge(&board, &rules, Stage::Over);
        let dead: Vec<Point> = board.size().points().filter(|&point| life.is_dead[point]).collect();
        assert_eq!(dead, labelled(diagram, "xo"));
    }

    #[test]
    fn room_for_two_eyes_lives_and_room_for_one_dies() {
        assert_judged(Rules::JAPANESE, "....OX.X.Xo.. OOOOOXXXXXooo XXXXXX.X.XXXX");
    }

    #[test]
    fn a_big_eye_with_its_vital_point_taken_is_one_eye() {
        assert_judged(Rules::JAPANESE, ".X.oX.X. ooooXXXX XXXXX.X.");
    }

    #[test]
    fn an_unsettled_group_stays_on_a_board_that_was_only_stopped() {
        let board = ChainBoard::new(&board("...OX.X. OOOOXXXX XXXXX.X. .X.XXXXX"));
        let life = judge(&board, &Rules::JAPANESE, Stage::Stopped);
        assert!(board.size().points().all(|point| !life.is_dead[point]));
    }

    #[test]
    fn a_lone_stone_makes_no_seki() {
        let board = ChainBoard::new(&board(".O.XOXX.X ..O.OOXXX OOOOOXX.X XXXXXXXXX"));
        let mut is_dead = PointMap::new(board.size(), false);
        seki::kill_false_ones(&board, &mut is_dead);
        let dead: Vec<Point> = board.size().points().filter(|&point| is_dead[point]).collect();
        assert_eq!(dead, [Point::at(3, 0)]);
    }

    #[test]
    fn a_seki_stands() {
        assert_judged(Rules::JAPANESE, ".XXX.OX.X. OOOOOOXXXX XXXXXXX.X.");
    }

    #[test]
    fn bent_four_dies_unless_the_rules_let_a_seki_supply_ko_threats() {
        let alone = "XX.oX.X.XXXXXXX XoooXXXXXXXXXXX .oXXXXXXXXXXXXX ooX.X.XXXXXXXXX";
        let with_seki = "XX.oX.XXO.XXX.O XoooXXXXOOOOOOO .oXXXXXXXXXXXXX ooX.X.XXXXXXXXX";
        assert_judged(Rules::JAPANESE, alone);
        assert_judged(Rules::CHINESE, alone);
        assert_judged(Rules::JAPANESE, with_seki);
        assert_judged(Rules::CHINESE, &with_seki.to_uppercase());
    }
}
