//! Plays out a game that stopped before its dame were filled.

mod ko;
mod threat;

use super::random::Random;
use super::scene::Scene;
use crate::go::{Color, Point, PointMap};
use threat::Threat;

pub(super) use ko::with_kos_connected;

/// A move that finishing has added to the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AddedMove {
    /// Who plays it.
    pub color: Color,
    /// Where.
    pub point: Point,
    /// Why.
    pub purpose: Purpose,
}

/// Why a move was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Purpose {
    /// It fills a neutral point.
    Dame,
    /// It guards against a capture, inside its own territory (teire).
    Protection,
    /// It ends a ko that was left open.
    Ko,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doubts {
    pub kos: u32,
    pub gains: i32,
    pub contested: u32,
    pub unanswered: u32,
    pub initial_threats: u32,
}

pub(super) struct Finished {
    pub scene: Scene,
    pub moves: Vec<AddedMove>,
    pub doubts: Doubts,
}

/// What playing on a border point would do for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    /// The stone, or others with it, could be captured.
    Unsafe,
    /// The enemy could not save its stones, which the players cannot have meant.
    Unanswerable,
    /// It makes so many points, and perhaps forces the enemy to fill one of its own.
    Safe { gain: i32, forces: bool },
}

impl Effect {
    fn value(self) -> i32 {
        match self {
            Effect::Unsafe => 0,
            Effect::Unanswerable => 5,
            Effect::Safe { gain, forces } => gain + i32::from(forces),
        }
    }
}

struct Finisher {
    scene: Scene,
    moves: Vec<AddedMove>,
    random: Random,
    /// Each point's effect for Black and for White, until a move is played near it.
    effects: PointMap<[Option<Effect>; 2]>,
    /// Chains that no move was found to save.
    given_up: Vec<Point>,
    doubts: Doubts,
}

impl Finished {
    pub fn as_is(scene: Scene) -> Finished {
        Finished { scene, moves: Vec::new(), doubts: Doubts::default() }
    }
}

pub(super) fn finish(scene: &Scene, to_play: Color, _: crate::go::Scoring) -> Finished {
    finish_once(scene.clone(), to_play, 0)
}

fn finish_once(scene: Scene, to_play: Color, seed: u64) -> Finished {
    let effects = PointMap::new(scene.size(), [None; 2]);
    let mut finisher = Finisher {
        scene,
        moves: Vec::new(),
        random: Random::new(seed),
        effects,
        given_up: Vec::new(),
        doubts: Doubts::default(),
    };
    while let Some((point, color)) = ko::on_border(&finisher.scene) {
        finisher.doubts.kos += 1;
        finisher.play(point, color, Purpose::Ko);
    }
    let mut color = finisher.moves.last().map_or(to_play, |last| last.color.opponent());
    for side in [color, color.opponent()] {
        while finisher.protect(side, None) {
            finisher.doubts.initial_threats += 1;
            color = side.opponent();
        }
    }
    let mut passes = 0;
    while passes < 2 && finisher.moves.len() < finisher.scene.size().area() {
        let last = finisher.moves.last().map(|last| last.point);
        let has_moved = finisher.protect(color, last)
            || finisher.fill_dame(color)
            || finisher.protect(color, None);
        passes = if has_moved { 0 } else { passes + 1 };
        color = color.opponent();
    }
    Finished { scene: finisher.scene, moves: finisher.moves, doubts: finisher.doubts }
}

fn is_dame(scene: &Scene, point: Point, color: Color) -> bool {
    scene.touches(point, color.opponent())
}

impl Finisher {
    fn play(&mut self, point: Point, color: Color, purpose: Purpose) {
        self.scene.play(point, color);
        self.moves.push(AddedMove { color, point, purpose });
        for near in threat::zone(&self.scene, point) {
            self.effects[near] = [None; 2];
        }
    }

    /// Answers a threat to `color`, near a point or anywhere. False if there is none.
    fn protect(&mut self, color: Color, near: Option<Point>) -> bool {
        while let Some(threat) = threat::find(&mut self.scene, color, near, &self.given_up) {
            let answers = threat.answers(&mut self.scene, &self.given_up);
            let best = answers
                .into_iter()
                .min_by_key(|&point| (self.cost_of_answer(point, threat), self.random.below(64)));
            if let Some(point) = best {
                let purpose = if is_dame(&self.scene, point, color) {
                    Purpose::Dame
                } else {
                    Purpose::Protection
                };
                self.play(point, color, purpose);
                return true;
            }
            self.doubts.unanswered += 1;
            self.given_up.push(threat.target);
        }
        false
    }

    /// The points that an answer costs, now and once the enemy has filled the dame round it.
    fn cost_of_answer(&mut self, point: Point, threat: Threat) -> i32 {
        let (color, given_up) = (threat.victim, &self.given_up);
        let now = if is_dame(&self.scene, point, color) {
            -gain(&mut self.scene, point, color)
        } else {
            1
        };
        let later = self.scene.with_stone(point, color, |scene| {
            let mut dame = threat::zone(scene, point);
            dame.extend(threat::zone(scene, threat.point));
            threats_under_pressure(scene, color, &dame, given_up, 2)
        });
        3 * now + 2 * later
    }

    fn fill_dame(&mut self, color: Color) -> bool {
        let mut best = None;
        for point in border_points(&self.scene, color) {
            let own @ Effect::Safe { forces, .. } = self.effect(point, color) else { continue };
            let theirs = self.effect(point, color.opponent()).value();
            let rank = (
                4 * (own.value() + theirs) + if forces { 6 } else { 0 },
                self.random.below(1 << 16),
            );
            best = best.max(Some((rank, point, own.value(), theirs)));
        }
        let Some((_, point, own, theirs)) = best else { return false };
        self.doubts.gains += gain(&mut self.scene, point, color);
        self.doubts.contested +=
            u32::from(own + theirs > 0 && self.effect(point, color.opponent()) != Effect::Unsafe);
        self.play(point, color, Purpose::Dame);
        true
    }

    fn effect(&mut self, point: Point, color: Color) -> Effect {
        *self.effects[point][color as usize]
            .get_or_insert_with(|| effect_of(&mut self.scene, point, color, &self.given_up))
    }
}

/// How many more answers `color` would need if the enemy filled each of `points` that it can.
fn threats_under_pressure(
    scene: &mut Scene,
    color: Color,
    points: &[Point],
    given_up: &[Point],
    most: i32,
) -> i32 {
    let enemy = color.opponent();
    let is_contact = |scene: &Scene, point| {
        scene.goban.has_room(point, enemy)
            && scene.touches(point, color)
            && scene.touches(point, enemy)
    };
    let Some(index) = points.iter().position(|&point| is_contact(scene, point)) else { return 0 };
    let (point, rest) = (points[index], &points[index + 1..]);
    let outcome = scene.with_stone(point, enemy, |scene| {
        if scene.goban.liberty_count(point) < 2 {
            return None;
        }
        let Some(threat) = threat::find(scene, color, Some(point), given_up) else {
            return Some(threats_under_pressure(scene, color, rest, given_up, most));
        };
        let _ = threat;
        Some(1)
    });
    outcome.unwrap_or_else(|| threats_under_pressure(scene, color, rest, given_up, most))
}

fn effect_of(scene: &mut Scene, point: Point, color: Color, given_up: &[Point]) -> Effect {
    if !scene.goban.has_room(point, color) || !scene.touches(point, color) {
        return Effect::Unsafe;
    }
    let gain = gain(scene, point, color);
    scene.with_stone(point, color, |scene| {
        if threat::find(scene, color, Some(point), given_up).is_some() {
            return Effect::Unsafe;
        }
        let Some(threat) = threat::find(scene, color.opponent(), Some(point), given_up) else {
            return Effect::Safe { gain, forces: false };
        };
        let answers = threat.answers(scene, given_up);
        if answers.is_empty() {
            return Effect::Unanswerable;
        }
        Effect::Safe {
            gain,
            forces: !answers.iter().any(|&answer| is_dame(scene, answer, color.opponent())),
        }
    })
}

/// The territory that a stone at `point` would close off for `color`.
fn gain(scene: &mut Scene, point: Point, color: Color) -> i32 {
    scene.with_stone(point, color, |scene| {
        let mut seen = PointMap::new(scene.size(), false);
        let regions =
            point.neighbors().into_iter().filter_map(|next| scene.region_at(next, &mut seen));
        regions
            .filter(|region| region.owner() == Some(color))
            .map(|region| region.points.len() as i32)
            .sum()
    })
}

/// Where `color` can fill a neutral point without giving up one of its own.
fn border_points(scene: &Scene, color: Color) -> Vec<Point> {
    let mut points = Vec::new();
    for region in scene.regions().iter().filter(|region| region.owner().is_none()) {
        let reachable = region
            .points
            .iter()
            .copied()
            .filter(|&point| scene.goban.is_empty(point) && scene.touches(point, color));
        let before = points.len();
        points.extend(reachable.clone().filter(|&point| is_dame(scene, point, color)));
        if points.len() == before {
            let faces_enemy = |point: &Point| {
                point
                    .neighbors()
                    .iter()
                    .any(|&next| scene.is_open(next) && is_dame(scene, next, color))
            };
            points.extend(reachable.filter(faces_enemy));
        }
    }
    points
}
