//! All that a count depends on. The recorded result is not among it.

use super::board::{ChainBoard, JudgedBoard};
use super::stored::Stored;
use super::territory::{Enclosures, Habits, Seki};
use super::{KomiUsed, ScoreOptions, marks};
use crate::go::{Board, ByColor, Color, Move, PlayedBoard, PointMap, Points, Rules};
use crate::record::{Habit, Phase, Record};
use crate::replay;
use crate::sgf::Node;

pub(crate) struct FinalPosition {
    pub board: Board,
    pub rules: Rules,
    pub komi: KomiUsed,
    pub handicap: u32,
    /// The points that White receives for the handicap when area is counted.
    pub handicap_points: Points,
    pub captures: ByColor<u32>,
    /// Who made each pass.
    pub passers: Vec<Color>,
    pub passes_in_a_row: u32,
    pub to_play: Color,
    /// The stones that each side has played for nothing, in KataGo's last phase.
    pub cleanup_stones: ByColor<u32>,
    /// The game was played out under rules that lift only the stones inside pass-alive territory.
    pub lifts_only_pass_alive: bool,
    habits: Habits,
    /// The territory that the record marks.
    pub marks: Option<PointMap<Option<Color>>>,
    /// The rest of a stored count, if those marks are one.
    pub stored: Option<Stored>,
}

impl FinalPosition {
    pub fn of_position(
        played: &PlayedBoard,
        rules: Rules,
        komi: KomiUsed,
        handicap: u32,
        to_play: Color,
    ) -> FinalPosition {
        let is_pass = |mv: &Move| mv.point.is_none();
        FinalPosition {
            board: played.board().clone(),
            rules,
            komi,
            handicap,
            handicap_points: rules.by_area().handicap_points(handicap),
            captures: played.prisoners(),
            passers: played.moves().filter(is_pass).map(|mv| mv.color).collect(),
            passes_in_a_row: played.passes_in_a_row(),
            to_play,
            cleanup_stones: ByColor::default(),
            habits: Habits { counts_false_eyes: rules.pass_stones, counts_sekis: false },
            lifts_only_pass_alive: false,
            marks: None,
            stored: None,
        }
    }

    /// The position at the end of the main line. `captures` replace the prisoners that the record
    /// begins with.
    pub fn of_record(record: &Record, captures: Option<ByColor<u32>>) -> FinalPosition {
        let played = replay::main_line(record);
        let (cleanup_moves, is_played_out) = cleanup(record);
        let (marks, marked_node) = marks::read(record).unzip();
        FinalPosition {
            cleanup_stones: refunded(&cleanup_moves, played.board()),
            lifts_only_pass_alive: is_played_out
                && record.habits.has(Habit::RemovesOnlyInPassAlive),
            marks,
            stored: marked_node.and_then(|node| Stored::read(record, node)),
            ..FinalPosition::of_line(record, &played, captures)
        }
    }

    /// The end of the variation that stops at `leaf`, with no marks.
    pub fn of_variation(
        record: &Record,
        leaf: Node,
        captures: Option<ByColor<u32>>,
    ) -> FinalPosition {
        let path: Vec<usize> = leaf.ancestors().map(Node::index).collect();
        let mut played = replay::starting_position(record);
        for &node in path.iter().rev() {
            replay::carry_out(record, node, &mut played);
        }
        FinalPosition::of_line(record, &played, captures)
    }

    fn of_line(
        record: &Record,
        played: &PlayedBoard,
        captures: Option<ByColor<u32>>,
    ) -> FinalPosition {
        let to_play =
            played.last_move().map_or_else(|| record.first_to_play(), |last| last.color.opponent());
        let ending = FinalPosition::of_position(
            played,
            record.rules,
            KomiUsed::of(record.komi),
            record.terms.handicap.stones,
            to_play,
        );
        let before = record.prisoners();
        FinalPosition {
            passers: ending
                .passers
                .iter()
                .skip(record.terms.handicap.passes as usize)
                .copied()
                .collect(),
            handicap_points: record.handicap_points(&record.rules.by_area()),
            habits: Habits {
                counts_false_eyes: ending.habits.counts_false_eyes
                    || record.habits.has(Habit::CountsFalseEyes),
                counts_sekis: record.habits.has(Habit::CountsSekis),
            },
            captures: ByColor::from_fn(|color| {
                ending.captures[color] - before[color] + captures.unwrap_or(before)[color]
            }),
            ..ending
        }
    }

    pub fn habits(&self, options: &ScoreOptions) -> Habits {
        let counts_false_eyes = options.count_false_eyes.unwrap_or(self.habits.counts_false_eyes);
        Habits { counts_false_eyes, ..self.habits }
    }

    pub fn has_ended(&self) -> bool {
        self.passes_in_a_row >= 2
    }
}

/// The moves of the last phase of cleanup, and whether the passes have ended every phase of the rules.
fn cleanup(record: &Record) -> (Vec<Move>, bool) {
    let (mut moves, mut phase) = (Vec::new(), Phase::default());
    for (node, step) in record.tree.nodes().zip(record.steps.main_line()) {
        if let Some(mv) = step.mv() {
            moves.extend((phase.cleanups == 2).then_some(mv));
            phase.advance(mv, node, &record.rules);
        }
    }
    (moves, phase.has_ended())
}

/// The stones of the cleanup that each side is refunded. A stone is refunded for the point that it
/// fills, and one that ends in a seki fills none.
fn refunded(cleanup_moves: &[Move], board: &Board) -> ByColor<u32> {
    let mut stones = ByColor::default();
    if !cleanup_moves.is_empty() {
        let enclosures = Enclosures::of(
            &JudgedBoard::new(ChainBoard::new(board), |_| false),
            Seki::FacingGroups,
        );
        for &Move { color, point } in cleanup_moves {
            let is_in_seki = |point| enclosures.in_seki[point] && board.get(point) == Some(color);
            stones[color] += u32::from(point.is_some_and(|point| !is_in_seki(point)));
        }
    }
    stones
}
