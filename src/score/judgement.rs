//! Takes a board through the stages of a count, in the order that a referee would.

use super::board::{ChainBoard, JudgedBoard};
use super::finish::{self, AddedMove, Finished};
use super::frame::Frame;
use super::life::{self, Life, Stage};
use super::territory::{Enclosures, Habits, Holdings, Seki};
use super::verdict::border::{self, OpenBorders};
use super::verdict::range::{self, Evidence};
use super::verdict::signs::{self, Stages};
use crate::go::{Board, ByColor, Color, Point, PointMap, Rules};

/// A position to judge, with the rules and the assumptions to judge it by.
pub(super) struct Question<'q> {
    pub board: &'q Board,
    pub to_play: Color,
    pub rules: Rules,
    /// The players have both passed.
    pub has_ended: bool,
    pub is_as_is: bool,
    pub habits: Habits,
    /// A stone of each dead chain, unless they are to be found.
    pub dead: Option<&'q [Point]>,
}

/// Who owns what, before any sum is made.
pub(super) struct Settled {
    pub dead: Vec<Point>,
    pub added: Vec<AddedMove>,
    /// The board after the added moves, with the dead stones still on it.
    pub board: Board,
    /// The stones that the added moves took.
    pub captures: ByColor<u32>,
    /// Each side's points by the rules' own method of counting, and by the other method.
    pub holdings: [Holdings; 2],
}

pub(super) struct Judgement {
    pub is_over: bool,
    pub settled: Settled,
    /// For each stone whose fate is plain from the position, the side that comes to own its point.
    pub plain_owners: PointMap<Option<Color>>,
    /// The evidence for a margin that is better for each side.
    pub evidence: ByColor<Evidence>,
    /// The stones whose other fate would favour each side.
    pub doubtful: ByColor<Vec<Point>>,
    pub open_borders: Vec<Point>,
}

pub(super) fn judge(question: &Question) -> Judgement {
    let frame = Frame::of(question.board, question.to_play);
    let dead = question.dead.map(|dead| frame.points(dead));
    let turned = Question {
        board: &frame.board(question.board),
        to_play: Color::Black,
        dead: dead.as_deref(),
        ..*question
    };
    judge_as_given(&turned).turned(frame.inverse())
}

impl Judgement {
    fn turned(self, frame: Frame) -> Judgement {
        let Settled { dead, added, board, captures, holdings } = self.settled;

        let turned = |mv: &AddedMove| AddedMove {
            color: frame.color(mv.color),
            point: frame.point(mv.point),
            ..*mv
        };
        Judgement {
            is_over: self.is_over,
            settled: Settled {
                dead: frame.points(&dead),
                added: added.iter().map(turned).collect(),
                board: frame.board(&board),
                captures: frame.pair(captures),
                holdings: holdings.map(|Holdings { owners, groups }| Holdings {
                    owners: frame.owners(&owners),
                    groups: frame.pair(groups),
                }),
            },
            plain_owners: frame.owners(&self.plain_owners),
            evidence: frame.pair(self.evidence),
            doubtful: ByColor::from_fn(|side| frame.points(&self.doubtful[frame.color(side)])),
            open_borders: frame.points(&self.open_borders),
        }
    }
}

fn judge_as_given(question: &Question) -> Judgement {
    let Question { rules, is_as_is, .. } = *question;
    let board = ChainBoard::new(question.board);
    let connected = if is_as_is { board.clone() } else { finish::with_kos_connected(&board) };
    let stage = match (question.has_ended, is_as_is) {
        (true, _) => Stage::Over,
        (false, true) => Stage::Stopped,
        (false, false) => Stage::Unpassed,
    };
    let life = life::judge(&connected, &rules, stage);
    let mut found = JudgedBoard::new(board.clone(), |point| life.is_dead[point]);
    let mut start = match question.dead {
        None => found.clone(),
        Some(named) => JudgedBoard::new(board.clone(), |point| {
            named.iter().any(|&stone| board.head(stone) == board.head(point))
        }),
    };
    let is_over = is_as_is || signs::is_over(&found, life.basis());
    let finish = |start: &JudgedBoard| finish::finish(start, life.basis(), question.to_play);
    let mut finished =
        if is_as_is || !is_over { Finished::as_is(start.clone()) } else { finish(&start) };
    if question.dead.is_none()
        && let Some(revised) = without_lost_chains(&start, &finished)
    {
        let again = finish(&revised);
        if again.lost.is_empty()
            && again.judged.neutral_points().len() <= finished.judged.neutral_points().len()
        {
            (found, start) = (revised.clone(), revised);
            finished = Finished { doubts: finished.doubts, ..again };
        }
    }
    let enclosures = Enclosures::of(
        &finished.judged,
        if question.dead.is_none() { Seki::FacingGroups } else { Seki::AnyGroup },
    );
    let holdings = |rules: Rules| {
        if is_over {
            enclosures.holdings(&finished.judged, &rules, question.habits)
        } else {
            estimate(&start, &life)
        }
    };
    let stages = Stages {
        connected: &connected,
        life: &life,
        found: &found,
        start: &start,
        finished: &finished,
        enclosures: &enclosures,
        is_as_is,
    };
    let borders = ByColor::from_fn(|side| {
        if is_as_is {
            border::open_borders(&start, &life.ownership, side)
        } else {
            OpenBorders::default()
        }
    });
    Judgement {
        is_over,
        doubtful: ByColor::from_fn(|side| signs::doubtful_stones(&stages, side)),
        open_borders: [&borders.black.gaps[..], &borders.white.gaps].concat(),
        plain_owners: PointMap::from_fn(board.size(), |point| life.plain_owner(&connected, point)),
        evidence: ByColor::from_fn(|side| {
            range::Evidence::gather(&stages, side, borders[side].worth)
        }),
        settled: Settled {
            dead: board.size().points().filter(|&point| start.dead(point).is_some()).collect(),
            board: finished.judged.board.to_board(),
            captures: finished.judged.board.prisoners(),
            holdings: [rules, rules.counted_by(rules.scoring.other())].map(holdings),
            added: finished.moves,
        },
    }
}

/// The position with its lost chains judged dead. The playouts miss a capture that needs one exact
/// move, so a chain that the reader finds no way to save is dead after all, unless it stands in a
/// seki.
fn without_lost_chains(start: &JudgedBoard, finished: &Finished) -> Option<JudgedBoard> {
    if finished.lost.is_empty() {
        return None;
    }
    let enclosures = Enclosures::of(&finished.judged, Seki::FacingGroups);
    let lost: Vec<Point> = finished
        .lost
        .iter()
        .filter(|&&stone| !enclosures.in_seki[stone] && start.living(stone).is_some())
        .map(|&stone| start.board.head(stone))
        .collect();
    let is_dead = |point| start.dead(point).is_some() || lost.contains(&start.board.head(point));
    (!lost.is_empty()).then(|| JudgedBoard::new(start.board.clone(), is_dead))
}

/// Gives each point to the side that mostly owns it in the playouts.
fn estimate(judged: &JudgedBoard, life: &Life) -> Holdings {
    const CLEAR_SHARE: f32 = 0.3;
    let likely_owner = |point| {
        let mut may_own =
            Color::BOTH.into_iter().filter(|&color| judged.dead(point) != Some(color));
        may_own.find(|&color| life.ownership.share(point, color) >= CLEAR_SHARE)
    };
    let owners = PointMap::from_fn(judged.size(), |point| {
        judged.living(point).or_else(|| likely_owner(point))
    });
    Holdings { owners, groups: ByColor::default() }
}
