//! All that a count depends on. The recorded result is not among it.

use super::stored::Stored;
use super::territory::Habits;
use super::{KomiUsed, ScoreOptions, marks};
use crate::go::{Board, ByColor, Color, Move, PlayedBoard, PointMap, Points, Rules};
use crate::record::{Habit, Phase, Record};
use crate::replay;

pub(crate) struct FinalPosition {
    pub board: Board,
    pub rules: Rules,
    pub komi: KomiUsed,
    pub handicap: u32,
    /// What White receives for it when area is counted.
    pub handicap_points: Points,
    pub captures: ByColor<u32>,
    /// Who made each pass.
    pub passers: Vec<Color>,
    pub passes_in_a_row: u32,
    pub to_play: Color,
    /// The stones that each side has played for nothing, in KataGo's last phase.
    pub cleanup_stones: ByColor<u32>,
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
            marks: None,
            stored: None,
        }
    }

    /// `captures` replace the prisoners that the record begins with.
    pub fn of_record(record: &Record, captures: Option<ByColor<u32>>) -> FinalPosition {
        let played = replay::main_line(record);
        let to_play =
            played.last_move().map_or_else(|| record.first_to_play(), |last| last.color.opponent());
        let ending = FinalPosition::of_position(
            &played,
            record.rules,
            KomiUsed::of(record.komi),
            record.handicap.stones,
            to_play,
        );
        let before = record.prisoners();
        let (marks, marked_node) = marks::read(record).unzip();
        FinalPosition {
            passers: ending.passers[record.handicap.passes as usize..].to_vec(),
            handicap_points: record.handicap_points(&record.rules.by_area()),
            cleanup_stones: cleanup_stones(record),
            habits: Habits {
                counts_false_eyes: ending.habits.counts_false_eyes
                    || record.habits.has(Habit::CountsFalseEyes),
                counts_sekis: record.habits.has(Habit::CountsSekis),
            },
            captures: ByColor::from_fn(|color| {
                ending.captures[color] - before[color] + captures.unwrap_or(before)[color]
            }),
            marks,
            stored: marked_node.and_then(|node| Stored::read(record, node)),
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

fn cleanup_stones(record: &Record) -> ByColor<u32> {
    let tree = &record.tree;
    let (mut stones, mut phase) = (ByColor::default(), Phase::default());
    if record.rules.cleanup_phases {
        for (node, step) in tree.nodes().zip(record.steps.main_line()) {
            if let Some(mv) = step.mv() {
                stones[mv.color] += u32::from(phase.cleanups == 2 && mv.point.is_some());
                phase.advance(mv, node, &record.rules);
            }
        }
    }
    stones
}
