//! Checks the play of every variation: legality, turn order, and what happens after the end.

use super::MainLineEnd;
use crate::diagnostic::{Code, Diagnostic, Findings, Setting, Severity, counted, quoted};
use crate::go::{Board, Color, Irregularity, Ko, Move, Point, Rules};
use crate::record::point::{self, BadPoint};
use crate::record::{GameResult, Habit, Phase, Record, Turn, Victory};
use crate::replay::{self, Event};
use crate::sgf::{PropId, Scope, Tree};

const PLAYED_ON: &str = "; the players went on to a result, so their rules must have allowed it";

/// The state of play after the moves from the root to the current node.
#[derive(Clone, Copy)]
struct Line {
    /// `None` where either side may move, as after a position is set up.
    to_play: Option<Color>,
    /// Only Black has moved, so another Black move is a handicap stone.
    in_opening_run: bool,
    phase: Phase,
    /// The rules of the game that this line belongs to. Games that share a tree may differ in them.
    rules: Rules,
    /// The number of the last move that brought back a position.
    last_repetition: Option<u32>,
    /// A stone may be missing from the board, since a move went astray.
    has_lost_move: bool,
}

struct Checker<'c> {
    tree: &'c Tree<'c>,
    record: &'c Record<'c>,
    findings: &'c mut Findings,
}

pub(super) fn check(record: &Record, findings: &mut Findings) -> MainLineEnd {
    let tree = &record.tree;
    let first =
        if record.terms.handicap.implied.points.is_empty() { Color::Black } else { Color::White };
    let line = Line {
        to_play: Some(first),
        in_opening_run: first == Color::Black,
        phase: Phase::default(),
        rules: record.rules,
        last_repetition: None,
        has_lost_move: false,
    };
    let mut checker = Checker { tree, record, findings };
    let mut end = MainLineEnd::default();
    let last_of_main_line = record.steps.main_line().len() - 1;
    replay::every_line(record, line, |line, event| {
        checker.visit(line, event);
        if event.node == last_of_main_line {
            end = MainLineEnd {
                moves: event.position.move_number(),
                captures: event.position.prisoners(),
            };
        }
    });
    end
}

impl Checker<'_> {
    fn visit(&mut self, line: &mut Line, event: &Event) {
        let mut next_player = None;
        if event.step.is_annotated {
            self.visit_setup(line, event);
            match Turn::of(self.tree.node(event.node)) {
                Some(Turn::BeforeMove(color)) => line.to_play = Some(color),
                Some(Turn::AfterMove(color)) => next_player = Some(color),
                None => {}
            }
        }
        let Some(mv) = event.step.mv() else { return };
        // The moves before a routine one may not have been visited.
        let follows_opponent = event.step.is_routine;
        line.in_opening_run &= mv.color == Color::Black && !follows_opponent;
        if !follows_opponent && line.to_play == Some(mv.color.opponent()) && !line.in_opening_run {
            self.out_of_turn(event, mv);
        }
        line.to_play = next_player.or(Some(mv.color.opponent()));

        if line.phase.has_ended() && mv.point.is_some() && self.is_main_line(event) {
            self.report(event, Code::PlayAfterEnd, mv.point, "plays on after two passes");
        }
        if event.step.is_lost {
            line.phase.interrupt();
            self.lost_move(event);
            line.has_lost_move = true;
            return;
        }
        line.phase.advance(mv, self.tree.node(event.node), &line.rules);
        if let (Some(irregularity), Some(point)) = (event.irregularity, mv.point) {
            self.irregular_move(line, event, irregularity, point);
        }
    }

    fn visit_setup(&mut self, line: &mut Line, event: &Event) {
        let node = self.tree.node(event.node);
        if let Some(branch) = self.record.branch_at(event.node) {
            line.rules = branch.rules;
        }
        let moves_before = event.position.move_number() - u32::from(event.step.mv().is_some());
        if event.step.has_setup {
            line.in_opening_run = false;
            line.to_play =
                (moves_before == 0 && self.is_handicap_only(event)).then_some(Color::White);
            let stones =
                node.properties().find(|p| p.id().scope() == Scope::Setup && p.id() != PropId::PL);
            if moves_before > 0
                && self.is_main_line(event)
                && let Some(property) = stones
            {
                let message =
                    format!("{} changes the board after move {moves_before}", property.name());
                self.findings.report(Code::LateSetup, property.span(), message);
            }
        }
    }

    fn is_handicap_only(&self, event: &Event) -> bool {
        let setups = self.record.steps.setups(event.node..event.node + 1);
        self.record.terms.handicap.stones > 0
            && setups.iter().all(|setup| setup.content == Some(Color::Black))
    }

    fn is_main_line(&self, event: &Event) -> bool {
        event.node < self.record.steps.main_line().len()
    }

    #[cold]
    fn out_of_turn(&mut self, event: &Event, mv: Move) {
        let what = match event.position.moves().rev().nth(1) {
            None => format!("begins, although it is {}'s turn", mv.color.opponent()),
            Some(last) if last.color == mv.color => "moves twice in a row".to_owned(),
            Some(_) => format!("moves, although it is {}'s turn", mv.color.opponent()),
        };
        self.report(event, Code::TurnOrder, mv.point, &what);
    }

    #[cold]
    fn lost_move(&mut self, event: &Event) {
        let Some(property) = self.tree.node(event.node).move_property() else { return };
        match point::move_point(property.raw_bytes(), self.record.size) {
            Err(BadPoint::OffBoard(point)) => {
                self.report(
                    event,
                    Code::OffBoard,
                    Some(point),
                    &format!("plays {point}, outside the {} board", self.record.size),
                );
            }
            // The parser has reported a value that was cut off.
            _ if !self.tree.text()[property.span().range()].ends_with(']') => {}
            _ => {
                self.report(
                    event,
                    Code::BadMove,
                    None,
                    &format!("plays {}, which is no point", quoted(property.raw())),
                );
            }
        }
    }

    #[cold]
    fn irregular_move(
        &mut self,
        line: &mut Line,
        event: &Event,
        irregularity: Irregularity,
        point: Point,
    ) {
        if let Irregularity::Superko { repeats } | Irregularity::Repetition { repeats } =
            irregularity
        {
            // Each further move round a cycle repeats a position too.
            let earlier = line.last_repetition.replace(event.position.move_number());
            let length = event.position.move_number() - repeats;
            let is_same_cycle =
                earlier.is_some_and(|earlier| event.position.move_number() - earlier <= length);
            // KataGo's cleanup has a ko rule of its own, which forbids no cycle.
            if is_same_cycle || line.phase.cleanups > 0 {
                return;
            }
        }
        let mut board = event.position.board_before_captures();
        if let Irregularity::Occupied { by } = irregularity {
            board.set(point, Some(by));
        }
        if line.has_lost_move && follows_from_lost_move(irregularity, &board, point) {
            return;
        }
        line.has_lost_move |= matches!(irregularity, Irregularity::Occupied { .. });
        let (code, what) = describe(irregularity, &self.record.size.name_of(point), &line.rules);
        let mut diagnostic =
            Diagnostic { board: Some(board), ..self.at_move(event, code, Some(point), &what) };
        if let Some(excuse) =
            self.excuse(event, code).filter(|_| diagnostic.severity == Severity::Error)
        {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += excuse;
            diagnostic.setting = (excuse == PLAYED_ON).then_some(Setting::DefaultRules);
        }
        self.findings.push(diagnostic);
    }

    /// How the record itself explains an illegal move, if it does.
    fn excuse(&self, event: &Event, code: Code) -> Option<&'static str> {
        if self.tree.node(event.node).get(PropId::KO).is_some_and(|ko| ko.raw().is_empty()) {
            return Some("; the record marks the move as illegal with KO");
        }
        let later = self.record.steps.main_line().get(event.node + 1..)?;
        if code == Code::Superko && self.record.habits.has(Habit::AllowsCycles) {
            return Some("; its server allows that for bots and for long cycles");
        }
        // The opponent may have answered before the fault was noticed.
        let is_at_end = || later.iter().filter(|step| step.mv().is_some()).nth(2).is_none();
        match self.record.terms.result? {
            GameResult::Win(_, Victory::Forfeit) if is_at_end() => {
                Some("; the game was lost by forfeit here")
            }
            GameResult::Void if code == Code::Superko => Some("; the game has no result"),
            GameResult::Draw if code == Code::Superko => Some("; the game was drawn"),
            GameResult::Win(..)
                if code == Code::Superko
                    && self.record.is_ko_assumed
                    && later.iter().any(|step| step.mv().is_some()) =>
            {
                Some(PLAYED_ON)
            }
            _ => None,
        }
    }

    #[cold]
    fn report(&mut self, event: &Event, code: Code, point: Option<Point>, what: &str) {
        self.findings.push(self.at_move(event, code, point, what));
    }

    /// A diagnostic that reads "move 42: White", then `what`.
    fn at_move(&self, event: &Event, code: Code, point: Option<Point>, what: &str) -> Diagnostic {
        let node = self.tree.node(event.node);
        let span = node.move_property().map_or(node.span(), |property| property.span());
        let number = event.position.move_number();
        let mover = event.step.mv().map_or(Color::Black, |mv| mv.color);
        let place = if self.is_main_line(event) { "" } else { " of a variation" };
        let message = format!("move {number}{place}: {mover} {what}");
        Diagnostic { move_number: Some(number), point, ..Diagnostic::new(code, span, message) }
    }
}

/// Whether a move that is missing from the record could explain this illegal move. One more stone
/// on the board might have made a capture, or made one possible.
fn follows_from_lost_move(irregularity: Irregularity, board: &Board, point: Point) -> bool {
    match irregularity {
        Irregularity::Occupied { .. } => board.liberties(&board.chain(point)).len() <= 1,
        Irregularity::Suicide { .. } => true,
        _ => false,
    }
}

fn describe(irregularity: Irregularity, name: &str, rules: &Rules) -> (Code, String) {
    let repeating = |number| match number {
        0 => format!("at {name} brings back the starting position"),
        _ => format!("at {name} brings back the position after move {number}"),
    };
    let under_rules = || match rules.name {
        Some(name) => format!("under {name} rules"),
        None => "(the rules are assumed)".to_owned(),
    };
    match irregularity {
        Irregularity::Occupied { by } => (
            Code::Occupied,
            format!("plays {name}, where a {} stone stands", by.to_string().to_lowercase()),
        ),
        Irregularity::Suicide { stones } => {
            let stones = counted(stones, "stone");
            (
                Code::Suicide,
                format!(
                    "at {name} leaves {stones} without liberties, which is illegal {}",
                    under_rules()
                ),
            )
        }
        Irregularity::Ko => (Code::Ko, format!("retakes the ko at {name} at once")),
        Irregularity::Superko { repeats } => {
            let rule = match rules.ko {
                Ko::Situational => "situational",
                Ko::Natural => "natural situational",
                Ko::Simple | Ko::Positional => "positional",
            };
            (
                Code::Superko,
                format!("{}, against {rule} superko {}", repeating(repeats), under_rules()),
            )
        }
        Irregularity::Repetition { repeats } => (Code::Repetition, repeating(repeats)),
    }
}
