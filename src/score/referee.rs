//! Chooses how a game is to be counted, and draws up the count.

use super::board::{ChainBoard, JudgedBoard, benson};
use super::judgement::{self, Judgement, Question, Settled};
use super::marks::{self, Marks};
use super::territory::{Enclosures, Holdings, Seki};
use super::verdict::range::{self, Evidence};
use super::verdict::sheet::{self, Account, Count, DeadSource, MarginRange};
use super::{
    AddedMove, DeadStones, FinalPosition, Purpose, ScoreError, ScoreOptions, Stored, stored,
};
use crate::go::{ByColor, Color, Move, PackedMove, PlayedBoard, Point, PointMap, Rules, Scoring};

pub(crate) struct Ruling {
    pub count: Count,
    pub is_over: bool,
    /// The evidence for the range, unless the count was stored.
    #[cfg_attr(not(feature = "fit"), expect(dead_code, reason = "only the fitting reads it"))]
    pub evidence: Option<ByColor<Evidence>>,
}

pub(crate) fn rule(ending: &FinalPosition, options: &ScoreOptions) -> Result<Ruling, ScoreError> {
    let referee = Referee { ending, options };
    if !options.finishing.is_empty() {
        return referee.after(&options.finishing);
    }
    let marked = ending.marks.as_ref().map(|marks| (marks, referee.with_marked_dead(marks)));
    if let (DeadStones::Marks | DeadStones::MarksOrAuto, Some(marks), Some(stored)) =
        (&options.dead, &ending.marks, &ending.stored)
    {
        return Ok(referee.as_stored(marks, stored));
    }
    let is_a_count = |marks, marked| marks::cover(marks, marked, ending.has_ended());
    Ok(match (&options.dead, &marked) {
        (DeadStones::Marks, None) => return Err(ScoreError::NoMarks),
        (DeadStones::Marks, Some((marks, marked))) => {
            referee.by_marks(marks, marked, is_a_count(marks, marked))
        }
        (DeadStones::MarksOrAuto, Some((marks, marked))) if is_a_count(marks, marked) => {
            if marks::enclosed(marks, marked) == **marks {
                referee.by_marks(marks, marked, true)
            } else {
                referee.beside_estimate(marks, marked)
            }
        }
        (DeadStones::MarksOrAuto, _) => referee.by_rules(),
        (DeadStones::Auto, _) => referee.unmarked(DeadSource::Auto, None),
        (DeadStones::None, _) => referee.unmarked(DeadSource::None, Some(&[])),
        (DeadStones::Given(points), _) => {
            if let Some(&empty) = points.iter().find(|&&point| ending.board.get(point).is_none()) {
                return Err(ScoreError::NoStone(ending.board.size().name_of(empty)));
            }
            referee.unmarked(DeadSource::User, Some(points))
        }
    })
}

struct Referee<'r> {
    ending: &'r FinalPosition,
    options: &'r ScoreOptions,
}

impl Referee<'_> {
    fn question(&self) -> Question<'_> {
        let FinalPosition { ref board, to_play, rules, .. } = *self.ending;
        let has_ended = self.ending.has_ended();
        Question {
            board,
            to_play,
            rules,
            has_ended,
            is_as_is: has_ended || self.options.as_is,
            habits: self.ending.habits(self.options),
            dead: None,
        }
    }

    /// The board with the dead stones that `marks` imply: those on a point of the other side's
    /// territory.
    fn with_marked_dead(&self, marks: &Marks) -> JudgedBoard {
        let board = &self.ending.board;
        JudgedBoard::new(ChainBoard::new(board), |point| {
            marks[point].is_some_and(|owner| board.get(point) != Some(owner))
        })
    }

    /// The board as it stands, with exactly the marked points as its territory.
    fn count_marks(&self, marks: &Marks, marked: &JudgedBoard) -> Count {
        let board = &self.ending.board;
        let holdings = Holdings {
            owners: PointMap::from_fn(board.size(), |point| marks[point].or(marked.living(point))),
            groups: Enclosures::of(marked, Seki::AnyGroup).groups,
        };
        let settled = Settled {
            dead: board.size().points().filter(|&point| marked.dead(point).is_some()).collect(),
            added: Vec::new(),
            board: board.clone(),
            captures: ByColor::default(),
            holdings: [holdings.clone(), holdings],
        };
        self.count(&settled, DeadSource::Marks)
    }

    /// Follows the marks. The range takes in our own count with the same dead stones, which may find
    /// protective moves to add, and also the count with our own dead stones if the two plainly differ.
    fn by_marks(&self, marks: &Marks, marked: &JudgedBoard, is_a_count: bool) -> Ruling {
        let count = self.count_marks(&marks::enclosed(marks, marked), marked);
        let recount = judgement::judge(&Question { dead: Some(&count.dead), ..self.question() });
        let is_questioned = |&point: &Point| {
            self.ending.rules.removes_dead_stones
                && recount.plain_owners[point]
                    .is_some_and(|owner| count.owners[point] != Some(owner))
        };
        let marks_differ: Vec<Point> = marked.size().points().filter(is_questioned).collect();
        let mut range = MarginRange { lowest: count.margin, highest: count.margin }
            .including(self.count(&recount.settled, DeadSource::Marks).margin);
        if !marks_differ.is_empty() {
            range = range.including(self.unmarked(DeadSource::Auto, None).count.margin);
        }
        Ruling {
            count: Count { marks_differ, range: is_a_count.then_some(range), ..count },
            is_over: true,
            evidence: Some(recount.evidence),
        }
    }

    /// Counts as if there were no marks, since they are an editor's estimate. The players may have
    /// gone by that estimate, so the range takes it in.
    fn beside_estimate(&self, marks: &Marks, marked: &JudgedBoard) -> Ruling {
        let estimate = self.count_marks(marks, marked).margin;
        let mut ruling = self.by_rules();
        ruling.count.marked_estimate = Some(estimate);
        ruling.count.range = ruling.count.range.map(|range| range.including(estimate));
        ruling
    }

    /// Lifts the dead stones that the rules lift.
    fn by_rules(&self) -> Ruling {
        if self.ending.lifts_only_pass_alive {
            let dead = benson::in_pass_alive_territory(&ChainBoard::new(&self.ending.board));
            self.unmarked(DeadSource::Rules, Some(&dead))
        } else if self.ending.rules.removes_dead_stones {
            self.unmarked(DeadSource::Auto, None)
        } else {
            self.unmarked(DeadSource::None, Some(&[]))
        }
    }

    /// The count exactly as it was stored. Nothing is judged again.
    fn as_stored(&self, marks: &Marks, stored: &Stored) -> Ruling {
        let (start, size) = (&self.ending.board, self.ending.board.size());
        let mut played = self.played();
        for mv in &stored.added {
            played.play(PackedMove::new(mv.point, mv.color));
        }
        let board = played.board().clone();
        let mut owners = PointMap::from_fn(size, |point| marks[point].or(board.get(point)));
        stored.unmarked_dead.iter().for_each(|&stone| owners[stone] = None);
        let judged =
            JudgedBoard::new(ChainBoard::new(&board), |point| owners[point] != board.get(point));
        let dead = start.stones().filter(|&(point, color)| {
            if stored.has_purposes && stored::is_captured(point, &board, &stored.added) {
                stored.captured_dead.contains(&point)
            } else {
                owners[point] != Some(color)
            }
        });
        let dead = dead.map(|(point, _)| point).collect();
        let holdings = Holdings { owners, groups: Enclosures::of(&judged, Seki::AnyGroup).groups };
        let settled = Settled {
            dead,
            added: stored.added.clone(),
            board,
            captures: played.prisoners(),
            holdings: [holdings.clone(), holdings],
        };
        let mut count = self.count(&settled, DeadSource::Marks);
        if !stored.has_purposes {
            count.added.clear();
        }
        let range = MarginRange::around(count.margin, stored.reach);
        Ruling { count: Count { range, ..count }, is_over: true, evidence: None }
    }

    /// Counts without the record's marks. `dead` are the dead chains, unless they are to be found.
    fn unmarked(&self, source: DeadSource, dead: Option<&[Point]>) -> Ruling {
        let question = Question { dead, ..self.question() };
        self.ruling(&question, judgement::judge(&question), source)
    }

    /// Counts the board that `moves` lead to, with them among the added moves.
    fn after(&self, moves: &[Move]) -> Result<Ruling, ScoreError> {
        let start = &self.ending.board;
        let mut played = self.played();
        for &mv in moves {
            let has_room = |point| start.size().contains(point) && played.board().is_empty(point);
            if !mv.point.is_none_or(has_room) {
                return Err(ScoreError::NoRoom);
            }
            played.play(mv.into());
        }
        let stones = moves.iter().filter_map(|mv| Some((mv.color, mv.point?)));
        let question = Question {
            board: played.board(),
            to_play: stones
                .clone()
                .next_back()
                .map_or(self.ending.to_play, |(color, _)| color.opponent()),
            has_ended: false,
            is_as_is: false,
            ..self.question()
        };
        let mut judgement = judgement::judge(&question);
        let Settled { dead, added, captures, holdings: [holdings, _], .. } = &mut judgement.settled;
        let given = stones.map(|(color, point)| {
            let is_enemy = |&next: &Point| {
                start.size().contains(next) && holdings.owners[next] == Some(color.opponent())
            };
            let is_dame = point.neighbors().iter().any(is_enemy);
            AddedMove {
                color,
                point,
                purpose: if is_dame { Purpose::Dame } else { Purpose::Protection },
            }
        });
        added.splice(0..0, given);
        *captures = ByColor::from_fn(|color| captures[color] + played.prisoners()[color]);
        let is_lost = |&(stone, color): &(Point, Color)| {
            dead.contains(&stone)
                || played.board().get(stone) != Some(color) && holdings.owners[stone] != Some(color)
        };
        *dead = start.stones().filter(is_lost).map(|(stone, _)| stone).collect();
        Ok(self.ruling(&question, judgement, DeadSource::Auto))
    }

    /// The last position of the record, ready for more moves.
    fn played(&self) -> PlayedBoard {
        let mut played = PlayedBoard::new(self.ending.board.size(), &self.ending.rules);
        self.ending.board.stones().for_each(|(point, color)| played.set_up(point, Some(color)));
        played
    }

    fn ruling(&self, question: &Question, judgement: Judgement, source: DeadSource) -> Ruling {
        /// Finishing alone can change a count by as much.
        const NARROW: u32 = 3;
        let mut count = self.count(&judgement.settled, source);
        let lifts_none = source == DeadSource::None && !question.rules.removes_dead_stones;
        let is_by_rule = source == DeadSource::Rules || lifts_none && question.has_ended;
        // Where only the server counts false eyes, its players may still strike them out, and
        // the stone in an open ko too.
        let may_skip_false_eyes = question.habits.counts_false_eyes
            && self.options.count_false_eyes.is_none()
            && question.rules.scoring == Scoring::Territory
            && !question.rules.pass_stones;
        let reach = ByColor::from_fn(|side| {
            let evidence = &judgement.evidence[side];
            let reach = if is_by_rule { 0 } else { range::reach(evidence, &count, side)? };
            let struck_out =
                if may_skip_false_eyes { evidence.false_eyes + evidence.open_kos } else { 0 };
            Some(reach.max(struck_out).min(count.most_to_gain(side)))
        });
        if judgement.is_over && !is_by_rule {
            let wide = Color::BOTH
                .into_iter()
                .filter(|&side| reach[side].is_some_and(|reach| reach > NARROW));
            count.doubtful = wide.flat_map(|side| judgement.doubtful[side].clone()).collect();
            tiny_sort::stable::sort(&mut count.doubtful);
            count.open_borders = judgement.open_borders;
            count.behind_borders = ByColor::from_fn(|side| judgement.evidence[side].behind_borders);
        }
        let range = MarginRange::around(count.margin, reach);
        Ruling {
            count: Count { range, ..count },
            is_over: judgement.is_over,
            evidence: Some(judgement.evidence),
        }
    }

    /// A count that has no range yet.
    fn count(&self, settled: &Settled, dead_source: DeadSource) -> Count {
        let Settled { board, holdings: [holdings, other_holdings], .. } = settled;
        let (rules, account) =
            (self.ending.rules, Account::of(self.ending, settled.captures, &settled.added));
        let sum = |holdings, rules: Rules| {
            let sides = sheet::add_up(board, holdings, &account, &rules);
            (sides, sides.black.total - sides.white.total)
        };
        let (sides, margin) = sum(holdings, rules);
        Count {
            rules,
            sides,
            margin,
            range: None,
            doubtful: Vec::new(),
            open_borders: Vec::new(),
            cause: None,
            record_dead: None,
            behind_borders: ByColor::default(),
            dead: settled.dead.clone(),
            dead_source,
            marks_differ: Vec::new(),
            marked_estimate: None,
            added: settled.added.clone(),
            board: board.clone(),
            owners: holdings.owners.clone(),
            other_margin: sum(other_holdings, rules.counted_by(rules.scoring.other())).1,
            handicap: self.ending.handicap,
            komi: self.ending.komi,
        }
    }
}
