//! The rules of the small game that is played in a locale.
//!
//! The real game is over, so nobody captures living stones. A side may fill a neutral point if
//! that is safe, or wait; and a side whose stones are threatened must protect them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use super::border;
use super::locale::Locale;
use super::threat::{self, Lookout, Threat};
use crate::go::{Color, Point, PointMap, zobrist};
use crate::score::reader;
use crate::score::scene::Scene;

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
pub(super) struct Duty {
    threat: Threat,
    answers: Vec<Point>,
}

/// How good a move looks before it is searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Unplayable,
    Quiet(i32),
    /// Leaves the enemy no answer.
    Dooming,
    /// The enemy must answer inside its own territory.
    Forcing,
}

impl Promise {
    fn weight(self) -> i32 {
        match self {
            Promise::Unplayable => 0,
            Promise::Quiet(weight) => weight,
            Promise::Dooming => 50,
            Promise::Forcing => 100,
        }
    }
}

/// A move, with a hash of the added stones that can matter to it.
type Situation = (Point, Color, u64);

pub(super) struct LocalGame<'g> {
    pub scene: &'g mut Scene,
    lookout: &'g Lookout,
    locale: &'g Locale,
    /// The stones added so far, each with the duty that it left.
    trail: Vec<(Point, Color, Option<Rc<Duty>>)>,
    first_duty: Option<Rc<Duty>>,
    surroundings: Map<Point, PointMap<bool>>,
    duties: Map<Situation, Option<Rc<Duty>>>,
    promises: Map<Situation, Promise>,
    /// How many positions have been read for threats.
    pub readings: u32,
}

impl<'g> LocalGame<'g> {
    pub fn new(scene: &'g mut Scene, lookout: &'g Lookout, locale: &'g Locale) -> LocalGame<'g> {
        let (surroundings, duties, promises) = Default::default();
        let mut game = LocalGame {
            scene,
            lookout,
            locale,
            trail: Vec::new(),
            first_duty: None,
            surroundings,
            duties,
            promises,
            readings: 0,
        };
        game.first_duty = game.read_duty(Color::Black, &locale.points);
        game
    }

    /// Identifies the position.
    pub fn hash(&self) -> u64 {
        self.trail.iter().fold(0, |hash, &(point, color, _)| hash ^ zobrist::key(point, color))
    }

    fn situation(&mut self, point: Point, color: Color) -> Situation {
        let key = |&(stone, color, _): &(Point, Color, _)| zobrist::key(stone, color);
        // Until the threats on the first board are all answered, the next may be anywhere.
        if self.first_duty.is_some() && self.trail.iter().all(|(.., duty)| duty.is_some()) {
            return (point, color, !self.hash());
        }
        // An answer is only the same if it answers the same move.
        let answered =
            self.trail.last().filter(|(.., duty)| duty.is_some()).map_or(0, key).rotate_left(1);
        let matters = self
            .surroundings
            .entry(point)
            .or_insert_with(|| self.locale.surroundings(self.scene, point));
        let near = self.trail.iter().filter(|(stone, ..)| matters[*stone]);
        (point, color, near.map(key).fold(answered, |hash, key| hash ^ key))
    }

    fn duty(&self) -> Option<&Duty> {
        self.trail.last().map_or(&self.first_duty, |(.., duty)| duty).as_deref()
    }

    fn read_duty(&mut self, mover: Color, points: &[Point]) -> Option<Rc<Duty>> {
        self.readings += 1;
        let scene = &mut *self.scene;
        let threat = [mover, mover.opponent()]
            .into_iter()
            .find_map(|victim| self.lookout.find(scene, victim, points))?;
        Some(Rc::new(Duty { threat, answers: threat.answers(scene) }))
    }

    /// Runs `look` with one more stone on the board.
    pub fn after<T>(&mut self, point: Point, color: Color, look: impl FnOnce(&mut Self) -> T) -> T {
        let (situation, is_answer) = (self.situation(point, color), self.duty().is_some());
        let undo = self.scene.try_stone(point, color);
        let duty = self.duties.get(&situation).cloned().unwrap_or_else(|| {
            let mut watched = threat::zone(self.scene, point);
            watched.extend(self.locale.points.iter().filter(|_| is_answer));
            let duty = self.read_duty(color, &watched);
            self.duties.insert(situation, duty.clone());
            duty
        });
        self.trail.push((point, color, duty));
        let seen = look(self);
        self.trail.pop();
        self.scene.take_back(undo);
        seen
    }

    /// Who chooses next, and between what, the likeliest first. With no choices, the game is over.
    pub fn choices(&mut self, turn: Turn) -> (Color, Vec<Choice>) {
        let color = turn.color;
        // Only a cycle of captures gets this far.
        if self.trail.len() > 2 * self.locale.points.len() + 4 {
            return (color, Vec::new());
        }
        if let Some(&Duty { threat: Threat { victim, .. }, ref answers }) = self.duty() {
            let playable = answers.iter().filter(|&&point| self.scene.may_play(point, victim));
            let answers: Vec<Choice> = playable.map(|&point| Choice::Play(point, victim)).collect();
            if !answers.is_empty() {
                return (victim, answers);
            }
        }
        if turn.waits == 2 {
            return (color, self.approach().into_iter().collect());
        }
        let mut ranked = Vec::new();
        for &point in &self.locale.points {
            let (promise, choice) = match self.promise(point, color) {
                Promise::Unplayable => continue,
                // It can only gain, and the turn comes straight back.
                Promise::Forcing => return (color, vec![Choice::Play(point, color)]),
                Promise::Dooming => (Promise::Dooming, Choice::Warn(point)),
                quiet => (quiet, Choice::Play(point, color)),
            };
            ranked
                .push((promise.weight() + self.promise(point, color.opponent()).weight(), choice));
        }
        ranked.sort_by_key(|&(weight, _)| Reverse(weight));
        let mut choices: Vec<Choice> = ranked.into_iter().map(|(_, choice)| choice).collect();
        // The dame must be filled in the end, so a side waits only if it can fill none.
        if !choices.iter().any(|choice| matches!(choice, Choice::Play(..))) {
            choices.push(Choice::Wait);
        }
        (color, choices)
    }

    fn promise(&mut self, point: Point, color: Color) -> Promise {
        if !border::can_advance(self.scene, point, color) {
            return Promise::Unplayable;
        }
        let situation = self.situation(point, color);
        if let Some(&known) = self.promises.get(&situation) {
            return known;
        }
        let weight = self.weight_of_quiet_move(point, color);
        let promise = self.after(point, color, |game| match game.duty() {
            None => Promise::Quiet(weight),
            Some(duty) if duty.threat.victim == color => Promise::Unplayable,
            Some(duty) if duty.answers.is_empty() => Promise::Dooming,
            Some(duty) if border::is_free_for(game.scene, duty.answers[0], duty.threat.victim) => {
                Promise::Quiet(-2)
            }
            Some(_) => Promise::Forcing,
        });
        self.promises.insert(situation, promise);
        promise
    }

    /// Prefers moves that close off a point, then those that connect, then those that press.
    fn weight_of_quiet_move(&self, point: Point, color: Color) -> i32 {
        let scene = &*self.scene;
        let open = point.neighbors().into_iter().filter(|&next| scene.is_open(next));
        let sheltered =
            open.clone().filter(|&next| !scene.touches(next, color.opponent())).count() as i32;
        let [friends, enemies] =
            [color, color.opponent()].map(|side| scene.goban.chains_beside(point, side));
        let any_fragile =
            |chains: &[Point]| chains.iter().any(|&chain| self.lookout.is_fragile(scene, chain));
        open.count() as i32
            + 8 * sheltered
            + 6 * i32::from(friends.len() >= 2 && any_fragile(&friends))
            + 3 * i32::from(any_fragile(&enemies))
            - 4 * i32::from(friends.is_empty())
            - 8 * i32::from(!border::is_free_for(scene, point, color))
    }

    /// The enemy's moves after which `color` can fill `point` without dooming anything. If no one
    /// move is enough, those that start on capturing the dead stones that are the danger.
    pub fn preventions(&mut self, point: Point, color: Color) -> Vec<Choice> {
        let victim = color.opponent();
        let Some(threat) = self.after(point, color, |game| game.duty().map(|duty| duty.threat))
        else {
            return Vec::new();
        };
        let mut enough = reader::defenses(self.scene, threat.target, threat.point);
        enough.retain(|&candidate| {
            self.scene.may_play(candidate, victim)
                && !self.scene.is_out_of_reach(candidate, victim)
                && self
                    .promise_after(candidate, victim, point, color)
                    .is_some_and(|promise| promise != Promise::Dooming)
        });
        if enough.is_empty() {
            let goban = &self.scene.goban;
            let dead = goban
                .weak_enemies::<4>(threat.target, 8)
                .into_iter()
                .filter(|&chain| self.scene.dead(chain).is_some());
            enough = dead
                .flat_map(|chain| goban.liberties::<8>(chain))
                .filter(|&liberty| self.scene.may_play(liberty, victim))
                .collect();
            enough.retain(|&liberty| self.promise_after(liberty, victim, point, color).is_some());
        }
        enough.into_iter().map(|candidate| Choice::Play(candidate, victim)).collect()
    }

    /// The promise of `color` at `point`, once `first_color` has played `first`. `None` if that
    /// first move is not safe.
    fn promise_after(
        &mut self,
        first: Point,
        first_color: Color,
        point: Point,
        color: Color,
    ) -> Option<Promise> {
        self.after(first, first_color, |game| {
            let is_safe = game.duty().is_none_or(|duty| duty.threat.victim != first_color);
            is_safe.then(|| game.promise(point, color))
        })
    }

    /// A connection that lets one side fill a dame that neither can fill now. It costs a point,
    /// so the side to make it is one that will then force the enemy to pay one too, if either can.
    fn approach(&mut self) -> Option<Choice> {
        let mut stuck: Vec<(Point, Color)> = self
            .locale
            .points
            .iter()
            .flat_map(|&dame| Color::BOTH.map(|color| (dame, color)))
            .collect();
        stuck.retain(|&(dame, color)| {
            self.scene.goban.is_empty(dame)
                && self.scene.touches_both(dame)
                && self.promise(dame, color) == Promise::Unplayable
        });
        let mut best = None;
        for (dame, color) in stuck {
            for point in threat::zone(self.scene, dame) {
                let scene = &*self.scene;
                if scene.may_play(point, color)
                    && scene.touches(point, color)
                    && !border::is_free_for(scene, point, color)
                {
                    let promise = self
                        .promise_after(point, color, dame, color)
                        .filter(|&promise| promise != Promise::Unplayable);
                    best = best.max(promise.map(|promise| (promise, point, color)));
                }
            }
        }
        best.map(|(_, point, color)| Choice::Play(point, color))
    }
}
