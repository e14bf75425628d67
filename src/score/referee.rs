//! Chooses how a game is to be counted, and draws up the count.

use super::board::{ChainBoard, JudgedBoard};
use super::judgement::{self, Question, Settled};
use super::marks::{self, Marks};
use super::territory::{Holdings, Seki, Survey};
use super::verdict::range::{self, Evidence};
use super::verdict::sheet::{self, Account, Count, DeadSource, MarginRange};
use super::{DeadStones, FinalPosition, ScoreError, ScoreOptions, Stored, stored};
use crate::go::{ByColor, PackedMove, PlayedBoard, Point, PointMap, Rules};

pub(crate) struct Ruling {
    pub count: Count,
    pub is_over: bool,
    /// What the range rests on, unless it was stored.
    #[cfg_attr(not(feature = "fit"), expect(dead_code, reason = "only the fitting reads it"))]
    pub evidence: Option<ByColor<Evidence>>,
}

pub(crate) fn rule(ending: &FinalPosition, options: &ScoreOptions) -> Result<Ruling, ScoreError> {
    let referee = Referee { ending, options };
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
            referee.by_marks(marks, marked, true)
        }
        (DeadStones::MarksOrAuto, _) if !ending.rules.removes_dead_stones => {
            referee.unmarked(DeadSource::None, Some(&[]))
        }
        (DeadStones::MarksOrAuto | DeadStones::Auto, _) => referee.unmarked(DeadSource::Auto, None),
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
        let FinalPosition { ref board, to_play, rules, counts_false_eyes, .. } = *self.ending;
        let has_ended = self.ending.has_ended();
        Question {
            board,
            to_play,
            rules,
            has_ended,
            is_as_is: has_ended || self.options.as_is,
            counts_false_eyes: self.options.count_false_eyes.unwrap_or(counts_false_eyes),
            dead: None,
        }
    }

    /// A stone on a point of the other side's territory is dead.
    fn with_marked_dead(&self, marks: &Marks) -> JudgedBoard {
        let board = &self.ending.board;
        JudgedBoard::new(ChainBoard::new(board), |point| {
            marks[point].is_some_and(|owner| board.get(point) != Some(owner))
        })
    }

    /// The marked points are the territory. The range also takes in what the position says, if the
    /// two plainly differ or the marks are no whole count.
    fn by_marks(&self, marks: &Marks, marked: &JudgedBoard, is_a_count: bool) -> Ruling {
        let (board, rules) = (&self.ending.board, &self.ending.rules);
        let own =
            judgement::judge(&Question { has_ended: true, is_as_is: true, ..self.question() });
        let holdings = Holdings {
            owners: PointMap::from_fn(board.size(), |point| marks[point].or(board.get(point))),
            groups: Survey::of(marked, Seki::AnyGroup).groups,
        };
        let is_questioned = |&point: &Point| {
            rules.removes_dead_stones
                && own.plain_owners[point]
                    .is_some_and(|owner| holdings.owners[point] != Some(owner))
        };
        let marks_differ: Vec<Point> = board.size().points().filter(is_questioned).collect();
        let own_count = self.count(&own.settled, DeadSource::Auto);
        let dead = board.size().points().filter(|&point| marked.dead(point).is_some()).collect();
        let by_marks = Settled { dead, holdings: [holdings.clone(), holdings], ..own.settled };
        let count = self.count(&by_marks, DeadSource::Marks);
        let mut range = MarginRange::around(count.margin, ByColor::from_fn(|_| Some(0)));
        if !is_a_count {
            range = None;
        } else if !marks_differ.is_empty() {
            range = range.map(|range| range.including(own_count.margin));
        }
        Ruling {
            count: Count { marks_differ, range, ..count },
            is_over: true,
            evidence: Some(own.evidence),
        }
    }

    /// Nothing is judged again, so that it reads back as it was stored.
    fn as_stored(&self, marks: &Marks, stored: &Stored) -> Ruling {
        let (start, size) = (&self.ending.board, self.ending.board.size());
        let mut played = PlayedBoard::new(size, &self.ending.rules);
        start.stones().for_each(|(point, color)| played.set_up(point, Some(color)));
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
        let holdings = Holdings { owners, groups: Survey::of(&judged, Seki::AnyGroup).groups };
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

    /// `dead` are the dead chains, unless they are to be found.
    fn unmarked(&self, source: DeadSource, dead: Option<&[Point]>) -> Ruling {
        let question = Question { dead, ..self.question() };
        let judgement = judgement::judge(&question);
        let count = self.count(&judgement.settled, source);
        let is_by_rule =
            question.has_ended && !question.rules.removes_dead_stones && source == DeadSource::None;
        let reach = ByColor::from_fn(|side| {
            if is_by_rule { Some(0) } else { range::reach(&judgement.evidence[side], &count, side) }
        });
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

            dead: settled.dead.clone(),
            dead_source,
            marks_differ: Vec::new(),
            added: settled.added.clone(),
            board: board.clone(),
            owners: holdings.owners.clone(),
            other_margin: sum(other_holdings, rules.counted_by(rules.scoring.other())).1,
            handicap: self.ending.handicap,
            komi: self.ending.komi,
        }
    }
}
