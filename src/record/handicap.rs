//! The handicap, from any of its forms: stones set up, a run of Black moves, or `HA` alone.

use super::number::folded;
use super::{Habit, Habits, Steps};
use crate::diagnostic::{Code, Findings, counted, quoted};
use crate::go::{Board, ByColor, Color, Layout, Points, Size, ThirdStone};
use crate::sgf::{Header, PropId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Handicap {
    /// The number of handicap stones: 0, or 2 and more.
    pub stones: u32,
    /// Stones that the record leaves out, to be put down before its first node.
    pub implied: Layout,
    /// `HA[1]`: Black begins, with no stone placed.
    pub is_one_stone: bool,
    /// White's passes between the stones, which only gave the turn back.
    pub passes: u32,
    /// The points that White receives for the handicap under area scoring, if the record says.
    pub points: Option<Points>,
}

impl Handicap {
    /// Whether the record's writer took the game for an even one. `HA[0]` says so, however oddly
    /// the game opens.
    pub fn is_even(&self, header: &Header, steps: &Steps) -> bool {
        let setups = steps.setups(steps.opening_nodes());
        // A position with stones of both colours may be from any game.
        let [black, white] =
            Color::BOTH.map(|color| setups.iter().any(|setup| setup.content == Some(color)));
        let white_begins =
            steps.main_moves().next().is_some_and(|first| first.color == Color::White);
        let opens_evenly = self.stones == 0 && !self.is_one_stone && (black || !white_begins);
        black == white && (opens_evenly || header.number(PropId::HA) == Some(0))
    }
}

pub(super) fn read(
    header: &Header,
    habits: Habits,
    steps: &Steps,
    size: Size,
    komi: Option<Points>,
    findings: &mut Findings,
) -> Handicap {
    let mut handicap = read_stones(header, habits, steps, size, findings);
    handicap.points = header.text(PropId::SKH).and_then(|points| points.parse().ok());
    let is_reduced = |komi: Points| {
        komi == Points::HALF || komi == Points::from_hundredths(350) && size.width() == 9
    };
    handicap.is_one_stone |= habits.has(Habit::UnstatedOneStone)
        && handicap.stones == 0
        && header.get(PropId::HA).is_none()
        && komi.is_some_and(is_reduced);
    handicap
}

fn read_stones(
    header: &Header,
    habits: Habits,
    steps: &Steps,
    size: Size,
    findings: &mut Findings,
) -> Handicap {
    let set_up = opening_stones(steps, size);
    let property = header.get(PropId::HA);
    let number = property.and_then(|property| folded(&property.text()).trim().parse::<u32>().ok());
    let declared = number.filter(|&stones| stones as usize <= size.area());
    let is_unsaid = property.is_none() && !habits.has(Habit::AlwaysWritesHandicap);
    let expected = if is_unsaid { u32::MAX } else { declared.unwrap_or(0) };
    let (run, passes) = if set_up == ByColor::default() {
        opening_run(steps, Color::Black, expected)
    } else {
        (0, 0)
    };
    let Some(property) = property else {
        return Handicap { stones: run, passes, ..Handicap::default() };
    };
    let mut report = |code, message: String| findings.report(code, property.span(), message);
    if declared.is_none() {
        report(Code::BadValue, format!("HA {} is no number of stones", quoted(property.raw())));
    }
    let declared = declared.unwrap_or(0);

    let stones = if run > 0 {
        run
    } else if declared < 2 {
        return Handicap { is_one_stone: declared == 1, ..Handicap::default() };
    } else if set_up.white > 0 {
        // A position from later in the game: its handicap stones cannot be told from the rest.
        declared
    } else if set_up.black > 0 {
        set_up.black
    } else if let Some(implied) = implied_stones(declared, habits, steps, size) {
        report(
            Code::ImpliedHandicap,
            format!(
                "HA is {declared} but no stones are set up; they are taken to be at {}",
                implied.names(size)
            ),
        );
        return Handicap { stones: declared, implied, ..Handicap::default() };
    } else {
        0
    };
    if stones != declared {
        report(
            Code::HandicapMismatch,
            format!("HA is {declared}, but Black starts with {}", counted(stones, "stone")),
        );
    } else if set_up.white > 0 && set_up.black != declared {
        let message = format!(
            "HA is {declared}, but {} black and {} white stones are set up",
            set_up.black, set_up.white
        );
        report(Code::HandicapMismatch, message);
    }
    Handicap { stones: if stones >= 2 { stones } else { 0 }, passes, ..Handicap::default() }
}

/// The stones that `color` plays before the other side plays any, if that is two or more, and the
/// passes that the other side makes between them. Once the run has the `expected` stones, a pass ends it.
pub(crate) fn opening_run(steps: &Steps, color: Color, expected: u32) -> (u32, u32) {
    // With no answer at all, the stones are a line to look at and no handicap.
    let is_answered = || steps.main_moves().any(|mv| mv.color != color && mv.point.is_some());
    let (mut run, mut passes) = ((0, 0), 0);
    for mv in steps.main_moves() {
        match mv.point {
            Some(_) if mv.color == color => run = (run.0 + 1, passes),
            None if mv.color != color
                && run.0 > passes
                && run.0 < expected
                && (passes > 0 || is_answered()) =>
            {
                passes += 1
            }
            _ => break,
        }
    }
    if run.0 >= 2 { run } else { (0, 0) }
}

/// How many stones of each colour stand on the board before the first move.
fn opening_stones(steps: &Steps, size: Size) -> ByColor<u32> {
    let setups = steps.setups(steps.opening_nodes());
    let mut stones = ByColor::default();
    if setups.is_empty() {
        return stones;
    }
    let mut board = Board::new(size);
    for setup in setups {
        for point in setup.points.points() {
            board.get(point).inspect(|&replaced| stones[replaced] -= 1);
            setup.content.inspect(|&added| stones[added] += 1);
            board.set(point, setup.content);
        }
    }
    stones
}

/// The points of `count` handicap stones that the record leaves out. They are implied only if White
/// moves first.
fn implied_stones(count: u32, habits: Habits, steps: &Steps, size: Size) -> Option<Layout> {
    steps.main_moves().next().filter(|first| first.color == Color::White)?;
    let custom = if habits.has(Habit::ThirdStoneUpperLeft) {
        ThirdStone::UpperLeft
    } else {
        ThirdStone::LowerRight
    };
    Layout::fitting(size, count, custom, &steps.main_moves().collect::<Vec<_>>())
}
