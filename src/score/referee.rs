//! Takes a game through the stages of a count, in the order that a referee would.

use super::board::ChainBoard;
use super::board::JudgedBoard;
use super::finish::{self, AddedMove, Finished};
use super::life::{self, Life, Stage};
use super::territory::{Seki, Survey};
use super::verdict::confidence::{self, Evidence};
use super::verdict::sheet::{self, Account, Count, DeadSource, Holdings};
use super::{DeadStones, ScoreError, ScoreOptions, marks};
use crate::go::{ByColor, Color, Point, PointMap, Points, Position, Rules};
use crate::record::{Record, Server};
use crate::replay;
use crate::sgf::Tree;

pub(super) struct Ruling {
    pub count: Count,
    pub is_over: bool,
    /// What `is_sure` rests on, where it is a matter of judgement.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "only the fitting of the confidence reads it")
    )]
    pub evidence: Option<Evidence>,
}

struct Referee<'r> {
    record: &'r Record,
    options: &'r ScoreOptions,
    /// At the end of the record.
    position: Position,
    board: ChainBoard,
}

pub(super) fn rule(
    tree: &Tree,
    record: &Record,
    options: &ScoreOptions,
) -> Result<Ruling, ScoreError> {
    let position = replay::main_line(record);
    let referee = Referee { record, options, board: ChainBoard::new(position.board()), position };
    Ok(match (&options.dead, marks::read(tree, record)) {
        (DeadStones::Marks | DeadStones::MarksOrAuto, Some(marks)) => referee.by_marks(&marks),
        (DeadStones::Marks, None) => return Err(ScoreError::NoMarks),
        (DeadStones::MarksOrAuto, None) if !record.rules.removes_dead_stones => {
            referee.unmarked(DeadSource::None, &[])
        }
        (DeadStones::MarksOrAuto | DeadStones::Auto, _) => referee.unmarked(DeadSource::Auto, &[]),
        (DeadStones::None, _) => referee.unmarked(DeadSource::None, &[]),
        (DeadStones::Given(points), _) => {
            if let Some(&empty) = points.iter().find(|&&point| referee.board.get(point).is_none()) {
                return Err(ScoreError::NoStone(record.size.name_of(empty)));
            }
            referee.unmarked(DeadSource::User, points)
        }
    })
}

impl Referee<'_> {
    fn to_play(&self) -> Color {
        self.position.last_move().map_or(Color::Black, |last| last.color.opponent())
    }

    /// The marked points are the territory, and a stone on one is dead.
    fn by_marks(&self, marks: &PointMap<Option<Color>>) -> Ruling {
        let board = &self.board;
        let judged = JudgedBoard::new(board.clone(), |point| {
            marks[point].is_some_and(|owner| !board.is(point, owner))
        });
        let survey = Survey::of(&judged, Seki::AnyGroup);
        let marked = Holdings {
            owners: PointMap::from_fn(judged.size(), |point| marks[point].or(board.get(point))),
            groups: survey.groups,
        };
        let count = self.count(&judged, &judged, &[], DeadSource::Marks, |_| marked.clone());
        Ruling { count: Count { is_sure: true, ..count }, is_over: true, evidence: None }
    }

    /// `named` are the dead chains, if they come from the user.
    fn unmarked(&self, source: DeadSource, named: &[Point]) -> Ruling {
        let (board, rules) = (&self.board, &self.record.rules);
        let has_ended = self.position.passes_in_a_row() >= 2;
        let is_as_is = has_ended || self.options.as_is;
        let connected = if is_as_is { board.clone() } else { finish::with_kos_connected(board) };
        let stage = if self.options.as_is && !has_ended { Stage::Stopped } else { Stage::Over };
        let life = life::judge(&connected, rules, stage);
        let found = JudgedBoard::new(board.clone(), |point| life.is_dead[point]);
        let judged = match source {
            DeadSource::Auto => found.clone(),
            _ => JudgedBoard::new(board.clone(), |point| {
                named.iter().any(|&stone| board.head(stone) == board.head(point))
            }),
        };
        if !is_as_is && !confidence::is_over(&found, &life.ownership) {
            return self.estimate(&judged, &life, source);
        }

        let finished = if is_as_is {
            Finished::as_is(judged.clone())
        } else {
            finish::finish(&judged, &life.ownership, self.to_play())
        };
        let survey = Survey::of(
            &finished.judged,
            if source == DeadSource::Auto { Seki::FacingGroups } else { Seki::AnyGroup },
        );
        let counts_false_eyes = self
            .options
            .count_false_eyes
            .unwrap_or(self.record.server == Server::Ogs || rules.pass_stones);
        let holdings = |rules: &Rules| survey.holdings(&finished.judged, rules, counts_false_eyes);
        let count = self.count(&judged, &finished.judged, &finished.moves, source, holdings);

        let evidence = Evidence::gather(
            &connected,
            &life,
            &found,
            &finished,
            &survey,
            is_as_is,
            self.record.komi.is_none_or(|komi| komi == Points::ZERO),
        );
        let is_by_rule = has_ended && !rules.removes_dead_stones && source == DeadSource::None;
        let agrees_on_life =
            board.chains().all(|chain| judged.living(chain) == found.living(chain));
        let is_sure = is_by_rule || (agrees_on_life && evidence.is_convincing());
        Ruling { count: Count { is_sure, ..count }, is_over: true, evidence: Some(evidence) }
    }

    /// Gives each point to the side that mostly owns it in the playouts.
    fn estimate(&self, judged: &JudgedBoard, life: &Life, source: DeadSource) -> Ruling {
        const CLEAR_SHARE: f32 = 0.3;
        let likely_owner = |point| {
            let may_own = |&color: &Color| judged.dead(point) != Some(color);
            Color::BOTH
                .into_iter()
                .filter(may_own)
                .find(|&color| life.ownership.share(point, color) >= CLEAR_SHARE)
        };
        let owners = PointMap::from_fn(judged.size(), |point| {
            judged.living(point).or_else(|| likely_owner(point))
        });
        let holdings = Holdings { owners, groups: ByColor::default() };
        Ruling {
            count: self.count(judged, judged, &[], source, |_| holdings.clone()),
            is_over: false,
            evidence: None,
        }
    }

    /// A count that is not yet marked as sure. `start` is the position before the `added` moves.
    fn count(
        &self,
        start: &JudgedBoard,
        end: &JudgedBoard,
        added: &[AddedMove],
        dead_source: DeadSource,
        holdings: impl Fn(&Rules) -> Holdings,
    ) -> Count {
        let (rules, board) = (self.record.rules, end.board.to_board());
        let account = self.account(end, added);
        let margin =
            |sides: &ByColor<sheet::SideScore>| -> Points { sides.black.total - sides.white.total };
        let other_rules = rules.counted_by(rules.scoring.other());
        let other_margin =
            margin(&sheet::add_up(&board, &holdings(&other_rules), &account, &other_rules));
        let holdings = holdings(&rules);
        let sides = sheet::add_up(&board, &holdings, &account, &rules);
        Count {
            rules,
            sides,
            margin: margin(&sides),
            is_sure: false,
            dead: start.size().points().filter(|&point| start.dead(point).is_some()).collect(),
            dead_source,
            added: added.to_vec(),
            board,
            owners: holdings.owners,
            other_margin,
            handicap: account.handicap,
        }
    }

    fn account(&self, end: &JudgedBoard, added: &[AddedMove]) -> Account {
        let mut passers: Vec<Color> = self
            .record
            .steps
            .main_moves()
            .filter(|mv| mv.point.is_none())
            .map(|mv| mv.color)
            .collect();
        let (mut to_play, mut in_a_row) = (self.to_play(), self.position.passes_in_a_row());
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
            komi: self.record.komi.unwrap_or_default(),
            handicap: self.record.handicap.stones,
            captures: ByColor::from_fn(|color| {
                self.position.prisoners()[color] + end.board.prisoners()[color]
            }),
            passes: ByColor::from_fn(|color| {
                passers.iter().filter(|&&passer| passer == color).count() as u32
            }),
            first_to_pass: passers[0],
        }
    }
}
