//! The score sheet: each side's sum under the rules, from who owns what.

use serde::Serialize;

use crate::go::{Board, ByColor, Color, Point, PointMap, Points, Rules, Scoring, Tax};
use crate::record::{GameResult, Victory};
use crate::score::AddedMove;

/// What said which stones are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DeadSource {
    /// The record's `TB` and `TW`.
    Marks,
    /// They were found from the position.
    Auto,
    /// The caller named them.
    User,
    /// None were removed.
    None,
}

/// One side's sum. What the rules do not count is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideScore {
    /// Enclosed points, with those under dead stones.
    pub territory: u32,
    /// `captures`, `dead_stones` and `pass_stones` together.
    pub prisoners: u32,
    /// Living stones, when area is counted.
    pub stones: u32,
    /// Everything, with the komi and the other adjustments.
    pub total: Points,
    /// Enemy stones taken in play.
    pub captures: u32,
    /// Enemy stones lifted as dead.
    pub dead_stones: u32,
    /// Stones that the enemy handed over for passing.
    pub pass_stones: u32,
    /// White's komi.
    pub komi: Points,
    /// White's points for Black's handicap stones.
    pub handicap_points: Points,
    /// Half a point for passing first, under rules with a button.
    pub button: Points,
    /// Points taken off for the eyes of its groups, under stone scoring.
    pub group_tax: u32,
}

/// A counted game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The rules that it was counted by.
    pub rules: Rules,
    /// Each side's sum.
    pub sides: ByColor<SideScore>,
    /// Black's total less White's.
    pub margin: Points,
    /// Whether the margin can be held against the record.
    pub is_sure: bool,
    /// The dead stones at the end of the record, row by row.
    pub dead: Vec<Point>,
    /// What said which they are.
    pub dead_source: DeadSource,
    /// The moves that were added to finish the game.
    pub added: Vec<AddedMove>,
    /// The board after them, with its dead stones still on it.
    pub board: Board,
    pub(crate) owners: PointMap<Option<Color>>,
    /// What the other method of counting would give.
    pub(crate) other_margin: Points,
    pub(crate) handicap: u32,
}

impl Count {
    /// The side that has a living stone at `point`, or counts it as territory.
    pub fn owner(&self, point: Point) -> Option<Color> {
        self.board.size().contains(point).then(|| self.owners[point])?
    }

    /// The margin as a result. Under Ing rules Black wins a tie.
    pub fn result(&self) -> GameResult {
        match GameResult::from_margin(self.margin) {
            GameResult::Draw if self.rules.black_wins_ties => {
                GameResult::Win(Color::Black, Victory::Unspecified)
            }
            result => result,
        }
    }
}

/// What play has added to the account, apart from the position.
#[derive(Clone, Copy)]
pub(crate) struct Account {
    pub komi: Points,
    pub handicap: u32,
    pub captures: ByColor<u32>,
    /// With those that end the game.
    pub passes: ByColor<u32>,
    pub first_to_pass: Color,
}

/// Who owns what on a board that still holds its dead stones.
#[derive(Clone)]
pub(crate) struct Holdings {
    /// A stone is alive if its own side owns its point.
    pub owners: PointMap<Option<Color>>,
    pub groups: ByColor<u32>,
}

pub(crate) fn add_up(
    board: &Board,
    holdings: &Holdings,
    account: &Account,
    rules: &Rules,
) -> ByColor<SideScore> {
    ByColor::from_fn(|color| {
        let enemy = color.opponent();
        let count = |wanted: &dyn Fn(Option<Color>, Option<Color>) -> bool| {
            board
                .size()
                .points()
                .filter(|&point| wanted(holdings.owners[point], board.get(point)))
                .count() as u32
        };
        let mut side = SideScore {
            territory: count(&|owner, stone| owner == Some(color) && stone != owner),
            ..SideScore::default()
        };
        match rules.scoring {
            Scoring::Area => {
                side.stones = count(&|owner, stone| owner == Some(color) && stone == owner)
            }
            Scoring::Territory => {
                side.captures = account.captures[color];
                side.dead_stones = count(&|owner, stone| stone == Some(enemy) && stone != owner);
                side.pass_stones = if rules.pass_stones { account.passes[enemy] } else { 0 };
                side.prisoners = side.captures + side.dead_stones + side.pass_stones;
            }
        }
        if color == Color::White {
            (side.komi, side.handicap_points) =
                (account.komi, rules.handicap_points(account.handicap));
        }
        if rules.button && account.first_to_pass == color {
            side.button = Points::HALF;
        }
        if rules.tax == Tax::All {
            side.group_tax = 2 * holdings.groups[color];
        }
        let on_board =
            (side.territory + side.prisoners + side.stones) as i32 - side.group_tax as i32;
        side.total = Points::whole(on_board) + side.komi + side.handicap_points + side.button;
        side
    })
}
