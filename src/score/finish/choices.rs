//! The rules of the small game that is played in a local area.
//!
//! The real game is over, so nobody captures living stones. A side may fill a neutral point if
//! that is safe, or wait; and a side whose stones are threatened must protect them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use super::WorkingBoard;
use super::area::LocalArea;
use super::border;
use super::reader;
use super::threat::{self, Threat, ThreatFinder};
use crate::go::{Color, Point, PointMap, zobrist};

pub(super) type Map<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

/// Whose turn it is, and how many turns in a row have gone by without a stone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub color: Color,
    pub waits: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Play(Point, Color),
    /// Holds back from this point until the enemy has protected the stones that it would doom.
    Warn(Point),
    Wait,
}

/// A threat that stands on the board, and its answers, the likeliest first.
pub(super) struct PendingThreat {
    threat: Threat,
    answers: Vec<Point>,
}

/// How good a move looks before it is searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MoveRating {
    Unplayable,
    Quiet(i32),
    /// Leaves the enemy no answer.
    Dooming,
    /// The enemy must answer inside its own territory.
    Forcing,
}

impl MoveRating {
    fn weight(self) -> i32 {
        match self {
            MoveRating::Unplayable => 0,
            MoveRating::Quiet(weight) => weight,
            MoveRating::Dooming => 50,
            MoveRating::Forcing => 100,
        }
    }
}

/// A move, with a hash of the added stones that can matter to it.
type Situation = (Point, Color, u64);

pub(super) struct LocalGame<'g> {
    pub judged: &'g mut WorkingBoard,
    finder: &'g ThreatFinder,
    area: &'g LocalArea,
    /// The stones added so far, each with the threat that it left.
    trail: Vec<(Point, Color, Option<Rc<PendingThreat>>)>,
    first_threat: Option<Rc<PendingThreat>>,
    surroundings: Map<Point, PointMap<bool>>,
    threats: Map<Situation, Option<Rc<PendingThreat>>>,
    ratings: Map<Situation, MoveRating>,
    /// How many positions have been read for threats.
    pub readings: u32,
}

impl<'g> LocalGame<'g> {
    pub fn new(
        judged: &'g mut WorkingBoard,
        finder: &'g ThreatFinder,
        area: &'g LocalArea,
    ) -> LocalGame<'g> {
        let (surroundings, threats, ratings) = Default::default();
        let mut game = LocalGame {
            judged,
            finder,
            area,
            trail: Vec::new(),
            first_threat: None,
            surroundings,
            threats,
            ratings,
            readings: 0,
        };
        game.first_threat = game.read_threat(Color::Black, &area.points);
        game
    }

    /// Identifies the position.
    pub fn hash(&self) -> u64 {
        self.trail.iter().fold(0, |hash, &(point, color, _)| hash ^ zobrist::key(point, color))
    }

    fn situation(&mut self, point: Point, color: Color) -> Situation {
        let key = |&(stone, color, _): &(Point, Color, _)| zobrist::key(stone, color);
        // Until the threats on the first board are all answered, the next may be anywhere.
        if self.first_threat.is_some() && self.trail.iter().all(|(.., pending)| pending.is_some()) {
            return (point, color, !self.hash());
        }
        // An answer is only the same if it answers the same move.
        let answered = self
            .trail
            .last()
            .filter(|(.., pending)| pending.is_some())
            .map_or(0, key)
            .rotate_left(1);
        let matters = self
            .surroundings
            .entry(point)
            .or_insert_with(|| self.area.surroundings(self.judged, point));
        let near = self.trail.iter().filter(|(stone, ..)| matters[*stone]);
        (point, color, near.map(key).fold(answered, |hash, key| hash ^ key))
    }

    fn pending(&self) -> Option<&PendingThreat> {
        self.trail.last().map_or(&self.first_threat, |(.., pending)| pending).as_deref()
    }

    fn read_threat(&mut self, mover: Color, points: &[Point]) -> Option<Rc<PendingThreat>> {
        self.readings += 1;
        let judged = &mut *self.judged;
        let threat = [mover, mover.opponent()]
            .into_iter()
            .find_map(|victim| self.finder.find(judged, victim, points))?;
        Some(Rc::new(PendingThreat { threat, answers: threat.answers(judged) }))
    }

    /// Runs `look` with one more stone on the board.
    pub fn after<T>(&mut self, point: Point, color: Color, look: impl FnOnce(&mut Self) -> T) -> T {
        let (situation, is_answer) = (self.situation(point, color), self.pending().is_some());
        let undo = self.judged.try_stone(point, color);
        let pending = self.threats.get(&situation).cloned().unwrap_or_else(|| {
            let mut watched = threat::zone(self.judged, point);
            watched.extend(self.area.points.iter().filter(|_| is_answer));
            let pending = self.read_threat(color, &watched);
            self.threats.insert(situation, pending.clone());
            pending
        });
        self.trail.push((point, color, pending));
        let seen = look(self);
        self.trail.pop();
        self.judged.take_back(undo);
        seen
    }

    /// Who chooses next, and between what, the likeliest first. With no choices, the game is over.
    pub fn choices(&mut self, turn: Turn) -> (Color, Vec<Choice>) {
        let color = turn.color;
        // Only a cycle of captures gets this far.
        if self.trail.len() > 2 * self.area.points.len() + 4 {
            return (color, Vec::new());
        }
        if let Some(&PendingThreat { threat: Threat { victim, .. }, ref answers }) = self.pending()
        {
            let playable = answers.iter().filter(|&&point| self.judged.may_play(point, victim));
            let answers: Vec<Choice> = playable.map(|&point| Choice::Play(point, victim)).collect();
            if !answers.is_empty() {
                return (victim, answers);
            }
        }
        if turn.waits == 2 {
            return (color, self.approach().into_iter().collect());
        }
        let mut ranked = Vec::new();
        for &point in &self.area.points {
            let (rating, choice) = match self.rating(point, color) {
                MoveRating::Unplayable => continue,
                // It can only gain, and the turn comes straight back.
                MoveRating::Forcing => return (color, vec![Choice::Play(point, color)]),
                MoveRating::Dooming => (MoveRating::Dooming, Choice::Warn(point)),
                quiet => (quiet, Choice::Play(point, color)),
            };
            ranked.push((rating.weight() + self.rating(point, color.opponent()).weight(), choice));
        }
        ranked.sort_by_key(|&(weight, _)| Reverse(weight));
        let mut choices: Vec<Choice> = ranked.into_iter().map(|(_, choice)| choice).collect();
        // The dame must be filled in the end, so a side waits only if it can fill none.
        if !choices.iter().any(|choice| matches!(choice, Choice::Play(..))) {
            choices.push(Choice::Wait);
        }
        (color, choices)
    }

    fn rating(&mut self, point: Point, color: Color) -> MoveRating {
        if !border::can_advance(self.judged, point, color) {
            return MoveRating::Unplayable;
        }
        let situation = self.situation(point, color);
        if let Some(&known) = self.ratings.get(&situation) {
            return known;
        }
        let weight = self.weight_of_quiet_move(point, color);
        let rating = self.after(point, color, |game| match game.pending() {
            None => MoveRating::Quiet(weight),
            Some(pending) if pending.threat.victim == color => MoveRating::Unplayable,
            Some(pending) if pending.answers.is_empty() => MoveRating::Dooming,
            Some(pending)
                if border::is_free_for(game.judged, pending.answers[0], pending.threat.victim) =>
            {
                MoveRating::Quiet(-2)
            }
            Some(_) => MoveRating::Forcing,
        });
        self.ratings.insert(situation, rating);
        rating
    }

    /// Prefers moves that close off a point, then those that connect, then those that press.
    fn weight_of_quiet_move(&self, point: Point, color: Color) -> i32 {
        let judged = &*self.judged;
        let open = point.neighbors().into_iter().filter(|&next| judged.is_open(next));
        let sheltered =
            open.clone().filter(|&next| !judged.touches(next, color.opponent())).count() as i32;
        let [friends, enemies] =
            [color, color.opponent()].map(|side| judged.board.chains_beside(point, side));
        let any_fragile =
            |chains: &[Point]| chains.iter().any(|&chain| self.finder.is_fragile(judged, chain));
        open.count() as i32
            + 8 * sheltered
            + 6 * i32::from(friends.len() >= 2 && any_fragile(&friends))
            + 3 * i32::from(any_fragile(&enemies))
            - 4 * i32::from(friends.is_empty())
            - 8 * i32::from(!border::is_free_for(judged, point, color))
    }

    /// The enemy's moves after which `color` can fill `point` without dooming anything. If no one
    /// move is enough, those that start on capturing the dead stones that are the danger.
    pub fn preventions(&mut self, point: Point, color: Color) -> Vec<Choice> {
        let victim = color.opponent();
        let Some(threat) =
            self.after(point, color, |game| game.pending().map(|pending| pending.threat))
        else {
            return Vec::new();
        };
        let mut enough = reader::defenses(self.judged, threat.target, threat.point);
        enough.retain(|&candidate| {
            self.judged.may_play(candidate, victim)
                && !self.judged.is_out_of_reach(candidate, victim)
                && self
                    .rating_after(candidate, victim, point, color)
                    .is_some_and(|rating| rating != MoveRating::Dooming)
        });
        if enough.is_empty() {
            let board = &self.judged.board;
            let dead = board
                .weak_enemies::<4>(threat.target, 8)
                .into_iter()
                .filter(|&chain| self.judged.dead(chain).is_some());
            enough = dead
                .flat_map(|chain| board.liberties::<8>(chain))
                .filter(|&liberty| self.judged.may_play(liberty, victim))
                .collect();
            enough.retain(|&liberty| self.rating_after(liberty, victim, point, color).is_some());
        }
        enough.into_iter().map(|candidate| Choice::Play(candidate, victim)).collect()
    }

    /// The rating of `color` at `point`, once `first_color` has played `first`. `None` if that
    /// first move is not safe.
    fn rating_after(
        &mut self,
        first: Point,
        first_color: Color,
        point: Point,
        color: Color,
    ) -> Option<MoveRating> {
        self.after(first, first_color, |game| {
            let is_safe = game.pending().is_none_or(|pending| pending.threat.victim != first_color);
            is_safe.then(|| game.rating(point, color))
        })
    }

    /// A connection that lets one side fill a dame that neither can fill now. It costs a point,
    /// so the side to make it is one that will then force the enemy to pay one too, if either can.
    fn approach(&mut self) -> Option<Choice> {
        let mut stuck: Vec<(Point, Color)> = self
            .area
            .points
            .iter()
            .flat_map(|&dame| Color::BOTH.map(|color| (dame, color)))
            .collect();
        stuck.retain(|&(dame, color)| {
            self.judged.board.is_empty(dame)
                && self.judged.touches_both(dame)
                && self.rating(dame, color) == MoveRating::Unplayable
        });
        let mut best = None;
        for (dame, color) in stuck {
            for point in threat::zone(self.judged, dame) {
                let judged = &*self.judged;
                if judged.may_play(point, color)
                    && judged.touches(point, color)
                    && !border::is_free_for(judged, point, color)
                {
                    let rating = self
                        .rating_after(point, color, dame, color)
                        .filter(|&rating| rating != MoveRating::Unplayable);
                    best = best.max(rating.map(|rating| (rating, point, color)));
                }
            }
        }
        best.map(|(_, point, color)| Choice::Play(point, color))
    }
}
