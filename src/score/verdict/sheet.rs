//! The score sheet: each side's sum under the rules, from who owns what.

use serde::Serialize;

use crate::go::{Board, ByColor, Color, Point, PointMap, Points, Rules, Scoring, Tax};
use crate::record::{GameResult, Komi, Victory};
use crate::score::territory::Holdings;
use crate::score::{AddedMove, Cause, FinalPosition};

/// How it was decided which stones are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DeadSource {
    /// The record's `TB` and `TW`.
    Marks,
    /// The dead stones were found from the position.
    Auto,
    /// Only stones inside pass-alive territory are dead, as under KataGo's own rules.
    Rules,
    /// The caller named them.
    User,
    /// None were removed.
    None,
}

/// The komi that a game is counted with, and where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KomiUsed {
    /// The record gives it, or the caller does.
    Stated(Points),
    /// The record's own is doubtful, and this is the usual one of its server.
    Usual(Points),
    /// The record states none, and its result fits the board under this one.
    Implied(Points),
    /// Nothing says what the komi was, so a count is before komi.
    Unknown,
}

impl KomiUsed {
    /// The komi as far as it is known without counting.
    pub fn of(komi: Komi) -> KomiUsed {
        match komi {
            Komi::Stated(komi) => KomiUsed::Stated(komi),
            Komi::Doubtful { usual, .. } => KomiUsed::Usual(usual),
            Komi::Unknown => KomiUsed::Unknown,
        }
    }

    /// The komi, unless it is unknown.
    pub fn points(self) -> Option<Points> {
        match self {
            KomiUsed::Stated(komi) | KomiUsed::Usual(komi) | KomiUsed::Implied(komi) => Some(komi),
            KomiUsed::Unknown => None,
        }
    }
}

/// The margins from `lowest` to `highest`, each Black's total less White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarginRange {
    /// The best that the margin could be for White.
    pub lowest: Points,
    /// The best that the margin could be for Black.
    pub highest: Points,
}

impl MarginRange {
    /// The range round `margin`. `reach` is how much better `margin` could be for each side, if
    /// there is a limit.
    pub(crate) fn around(margin: Points, reach: ByColor<Option<u32>>) -> Option<MarginRange> {
        let points = |reach: Option<u32>| Some(Points::whole(reach? as i32));
        Some(MarginRange {
            lowest: margin - points(reach.white)?,
            highest: margin + points(reach.black)?,
        })
    }

    /// Whether `margin` is in the range.
    pub fn contains(self, margin: Points) -> bool {
        (self.lowest..=self.highest).contains(&margin)
    }

    /// The range, widened as far as `margin`.
    #[must_use]
    pub fn including(self, margin: Points) -> MarginRange {
        MarginRange { lowest: self.lowest.min(margin), highest: self.highest.max(margin) }
    }
}

/// One side's sum. Any part that the rules do not count is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SideScore {
    /// Enclosed points, with those under dead stones.
    pub territory: u32,
    /// `captures`, `dead_stones`, `pass_stones` and `cleanup_stones` together.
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
    /// The side's own stones played in KataGo's last phase of cleanup, where each is refunded.
    pub cleanup_stones: u32,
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
    /// The rules that the game was counted by.
    pub rules: Rules,
    /// The komi that is in the sums.
    pub komi: KomiUsed,
    /// Each side's sum.
    pub sides: ByColor<SideScore>,
    /// Black's total less White's; before komi, if that is unknown.
    pub margin: Points,
    /// The margins that a right record of this game is likely to have, under the komi that was used.
    /// `None` if the board says too little.
    pub range: Option<MarginRange>,
    /// The dead stones at the end of the record, row by row.
    pub dead: Vec<Point>,
    /// How the dead stones were decided.
    pub dead_source: DeadSource,
    /// The stones whose life the record's marks and the position plainly disagree on. The margin
    /// follows the marks.
    pub marks_differ: Vec<Point>,
    /// The margin that the record's marks would give, if they were set aside as an editor's estimate
    /// because some lie on neutral points or behind an open border.
    pub marked_estimate: Option<Points>,
    /// The stones whose life makes the range wide.
    pub doubtful: Vec<Point>,
    /// The points where an area was left open, so that it counts for nobody.
    pub open_borders: Vec<Point>,
    /// Why the record's result differs, if something explains it and is likelier than a slip.
    pub cause: Option<Cause>,
    /// With [`Cause::DeadStones`], the dead stones that give the record's result.
    pub record_dead: Option<Vec<Point>>,
    /// The moves that were added to finish the game.
    pub added: Vec<AddedMove>,
    /// The board after the added moves, with its dead stones still on it.
    pub board: Board,
    pub(crate) owners: PointMap<Option<Color>>,
    /// The margin that the other method of counting would give.
    pub(crate) other_margin: Points,
    pub(crate) handicap: u32,
    /// The points that each side would gain by closing its borders.
    pub(crate) behind_borders: ByColor<u32>,
}

impl Count {
    /// Whether the range holds just the one margin.
    pub fn is_sure(&self) -> bool {
        self.range.is_some_and(|range| range.lowest == range.highest)
    }

    /// The side that has a living stone at `point`, or counts it as territory.
    pub fn owner(&self, point: Point) -> Option<Color> {
        self.board.size().contains(point).then(|| self.owners[point])?
    }

    /// Each point of territory with its owner, row by row. A dead stone may stand on such a point.
    pub fn territory(&self) -> impl Iterator<Item = (Point, Color)> {
        let owned =
            self.board.size().points().filter_map(|point| Some((point, self.owner(point)?)));
        owned.filter(|&(point, owner)| self.board.get(point) != Some(owner))
    }

    /// The side that wins whatever is in doubt. If the komi is unknown, it wins under every usual one.
    pub fn winner(&self) -> Option<Color> {
        let range = self.range?;
        let winner = self.winner_at(range.lowest);
        if winner == self.winner_at(range.highest) { winner } else { None }
    }

    /// The side that `margin` makes the winner, unless that depends on a komi that is unknown.
    pub(super) fn winner_at(&self, margin: Points) -> Option<Color> {
        let winner = self.result_of(margin).winner();
        let hangs_on_komi = self.komi == KomiUsed::Unknown
            && self.possible_komi_changes().iter().any(|&komi| (margin - komi).leader() != winner);
        if hangs_on_komi { None } else { winner }
    }

    /// How much better the margin would be for `side` if it held the whole board.
    pub(crate) fn most_to_gain(&self, side: Color) -> u32 {
        let (own, enemy) = (self.sides[side], self.sides[side.opponent()]);
        let stones = |color| self.board.stones().filter(|&(_, of)| of == color).count() as u32;
        let all = self.board.size().area() as u32
            + if self.rules.scoring == Scoring::Territory { stones(side.opponent()) } else { 0 };
        let held = |side: SideScore| side.territory + side.stones + side.dead_stones;
        (all + held(enemy)).saturating_sub(held(own))
    }

    /// The margin as a result. Under Ing rules a tie goes to the side that gives the komi.
    pub fn result(&self) -> GameResult {
        self.result_of(self.margin)
    }

    /// The result that another `margin` would be under the same rules.
    pub fn result_of(&self, margin: Points) -> GameResult {
        match GameResult::from_margin(margin) {
            GameResult::Draw if self.rules.black_wins_ties => {
                let gives_komi =
                    if self.sides.white.komi < Points::ZERO { Color::White } else { Color::Black };
                GameResult::Win(gives_komi, Victory::Unspecified)
            }
            result => result,
        }
    }
}

/// The parts of a score that the final position does not show.
#[derive(Clone, Copy)]
pub(crate) struct Account {
    pub komi: Points,
    /// White's points for the handicap when area is counted.
    pub handicap_points: Points,
    pub captures: ByColor<u32>,
    pub cleanup_stones: ByColor<u32>,
    /// Each side's passes, including those that end the game.
    pub passes: ByColor<u32>,
    pub first_to_pass: Color,
}

impl Account {
    /// The account of a game. `captures` are those of the `added` moves.
    pub fn of(ending: &FinalPosition, captures: ByColor<u32>, added: &[AddedMove]) -> Account {
        let mut passers = ending.passers.clone();
        let (mut to_play, mut in_a_row) = (ending.to_play, ending.passes_in_a_row);
        for mv in added {
            passers.extend((mv.color != to_play).then_some(to_play));
            (to_play, in_a_row) = (mv.color.opponent(), 0);
        }
        // The game ends on two passes, and where they cost a stone, White's must be the last.
        while in_a_row < 2 || to_play == Color::White {
            passers.push(to_play);
            (to_play, in_a_row) = (to_play.opponent(), in_a_row + 1);
        }
        Account {
            komi: ending.komi.points().unwrap_or_default(),
            handicap_points: ending.handicap_points,
            captures: ByColor::from_fn(|color| ending.captures[color] + captures[color]),
            cleanup_stones: ending.cleanup_stones,
            passes: ByColor::from_fn(|color| {
                passers.iter().filter(|&&passer| passer == color).count() as u32
            }),
            first_to_pass: passers[0],
        }
    }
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
                side.cleanup_stones = account.cleanup_stones[color];
                side.prisoners =
                    side.captures + side.dead_stones + side.pass_stones + side.cleanup_stones;
            }
        }
        if color == Color::White {
            side.komi = account.komi;
            if rules.scoring == Scoring::Area {
                side.handicap_points = account.handicap_points;
            }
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
