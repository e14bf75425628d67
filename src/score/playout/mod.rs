//! Plays a position out to the bitter end many times, to see who comes to own each point.
//!
//! On its turn a side either replies to the last move, or tries the empty points in random order
//! until it likes one. Both decisions are drawn by the odds that the [`Policy`] gives.

mod features;
#[cfg(test)]
mod fit;
mod policy;
mod shape;

use arrayvec::ArrayVec;

use super::goban::Goban;
use super::random::Random;
use crate::go::{Color, Point, PointMap};
use features::{Features, Origin, Reasons, describe};
use policy::{Decision, FITTED, Policy};
use shape::{Shape, Space};

/// Who owned each point at the end of some playouts.
#[derive(Clone)]
pub(super) struct Ownership {
    /// Playouts that Black owned it in, less those that White did.
    balance: PointMap<i32>,
    playouts: i32,
}

impl Ownership {
    /// From 1, if `color` always owns the point, to -1, if the opponent always does.
    pub fn share(&self, point: Point, color: Color) -> f32 {
        (self.balance[point] * color.sign()) as f32 / self.playouts.max(1) as f32
    }

    /// The mean share over some points.
    pub fn mean_share(&self, points: impl Iterator<Item = Point>, color: Color) -> f32 {
        let (sum, count) =
            points.fold((0, 0), |(sum, count), point| (sum + self.balance[point], count + 1));
        (sum * color.sign()) as f32 / (count * self.playouts).max(1) as f32
    }

    pub fn playouts(&self) -> u32 {
        self.playouts as u32
    }
}

/// Told of each decision, so that the policy can be fitted: the move's point and features, and
/// whether it was made (1 or 0) less the chance that it had.
trait Observer {
    fn observe(&mut self, decision: Decision, point: Point, features: Features, surprise: f32);
}

impl Observer for () {
    fn observe(&mut self, _: Decision, _: Point, _: Features, _: f32) {}
}

type Replies = ArrayVec<(Point, Reasons), 24>;

/// The position of one playout.
#[derive(Clone)]
struct Field {
    goban: Goban,
    shapes: PointMap<Shape>,
    /// The points worth trying. May also hold some that a reply has since filled.
    vacant: Vec<Point>,
}

/// The playouts of one position. The same position always gives the same playouts.
pub(super) struct Playouts<'p> {
    policy: &'p Policy,
    origins: PointMap<Origin>,
    start: Field,
    field: Field,
    random: Random,
    ownership: Ownership,
}

impl<'p> Playouts<'p> {
    /// Nobody plays on `settled` points.
    pub fn new(goban: &Goban, settled: &PointMap<Option<Color>>) -> Playouts<'p> {
        Playouts::with_policy(goban, settled, &FITTED)
    }

    fn with_policy(
        goban: &Goban,
        settled: &PointMap<Option<Color>>,
        policy: &'p Policy,
    ) -> Playouts<'p> {
        let size = goban.size();
        let start = Field {
            goban: goban.clone(),
            shapes: PointMap::from_fn(size, |point| Shape::around(goban, point)),
            vacant: size
                .points()
                .filter(|&point| goban.is_empty(point) && settled[point].is_none())
                .collect(),
        };
        let ownership = Ownership { balance: PointMap::new(size, 0), playouts: 0 };
        Playouts {
            policy,
            origins: Origin::of_every_point(goban),
            field: start.clone(),
            start,
            random: Random::new(0),
            ownership,
        }
    }

    /// Plays on until there have been `total` playouts.
    pub fn run_to(&mut self, total: u32) -> &Ownership {
        while self.ownership.playouts() < total {
            self.run_one(&mut ());
        }
        &self.ownership
    }

    pub fn into_ownership(self) -> Ownership {
        self.ownership
    }

    fn run_one(&mut self, observer: &mut impl Observer) {
        self.field.goban.reset_to(&self.start.goban);
        self.field.shapes.clone_from(&self.start.shapes);
        self.field.vacant.clone_from(&self.start.vacant);
        // The sides take turns to begin: a finished game does not depend on whose move it is.
        let mut color = Color::BOTH[self.ownership.playouts() as usize % 2];
        let (mut last, mut passes) = (None, 0);
        // Only a cycle of kos gets as far as this bound.
        for _ in 0..2 * self.field.goban.size().area() + 20 {
            last = last
                .and_then(|last| self.reply(last, color, observer))
                .or_else(|| self.elsewhere(color, observer));
            self.field.play(last, color);
            passes = if last.is_some() { 0 } else { passes + 1 };
            // The third pass lets a side retake a ko that the first could not.
            if passes == 3 {
                break;
            }
            color = color.opponent();
        }
        for point in self.field.goban.size().points() {
            self.ownership.balance[point] += self.field.owner(point);
        }
        self.ownership.playouts += 1;
    }

    fn reply(&mut self, last: Point, color: Color, observer: &mut impl Observer) -> Option<Point> {
        let mut options = ArrayVec::<(Point, Features, f32), 24>::new();
        let mut total = 1.0;
        for (point, reasons) in self.field.replies(last, color) {
            if let Some(features) = describe(
                &self.field.goban,
                &self.field.shapes,
                self.origins[point],
                point,
                color,
                reasons,
            ) {
                let odds = self.policy.odds(Decision::Reply, features);
                options.push((point, features, odds));
                total += odds;
            }
        }
        let mut draw = self.random.fraction() * total;
        let chosen = options.iter().find_map(|&(point, _, odds)| {
            draw -= odds;
            (draw < 0.0).then_some(point)
        });
        for (point, features, odds) in options {
            observer.observe(
                Decision::Reply,
                point,
                features,
                f32::from(chosen == Some(point)) - odds / total,
            );
        }
        chosen
    }

    fn elsewhere(&mut self, color: Color, observer: &mut impl Observer) -> Option<Point> {
        let Field { goban, shapes, vacant } = &mut self.field;
        // Points that have been tried gather at the end of the list.
        for untried in (0..vacant.len()).rev() {
            vacant.swap(self.random.below(untried + 1), untried);
            let point = vacant[untried];
            if !goban.is_empty(point) {
                vacant.swap_remove(untried);
                continue;
            }
            if shapes[point].seen_by(color).space() == Space::OwnEye {
                continue;
            }
            let Some(features) =
                describe(goban, shapes, self.origins[point], point, color, Reasons::NONE)
            else {
                continue;
            };
            let odds = self.policy.odds(Decision::Elsewhere, features);
            let is_chosen = self.random.fraction() * (1.0 + odds) < odds;
            observer.observe(
                Decision::Elsewhere,
                point,
                features,
                f32::from(is_chosen) - odds / (1.0 + odds),
            );
            if is_chosen {
                return Some(vacant.swap_remove(untried));
            }
        }
        None
    }
}

impl Field {
    fn play(&mut self, point: Option<Point>, color: Color) {
        let Some(point) = point else { return self.goban.pass() };
        self.goban.play(point, color);
        let mut toggle = |stone, color| {
            for (place, next) in shape::ring(stone).into_iter().enumerate() {
                self.shapes[next].toggle_opposite(place, color);
            }
        };
        toggle(point, color);
        for &stone in self.goban.captured() {
            toggle(stone, color.opponent());
            if !self.vacant.contains(&stone) {
                self.vacant.push(stone);
            }
        }
    }

    /// The points that `color` might answer `last` at.
    fn replies(&self, last: Point, color: Color) -> Replies {
        let goban = &self.goban;
        let mut replies = Replies::new();
        for (place, point) in
            shape::ring(last).into_iter().enumerate().filter(|&(_, point)| goban.is_empty(point))
        {
            replies.push((point, if place < 4 { Reasons::ADJACENT } else { Reasons::DIAGONAL }));
        }
        let mut add = |point: Point, reason: Reasons| match replies
            .iter_mut()
            .find(|(known, _)| *known == point)
        {
            Some((_, reasons)) => reasons.0 |= reason.0,
            None => drop(replies.try_push((point, reason))),
        };
        if goban.liberty_count(last) <= 2 {
            goban.liberties::<2>(last).into_iter().for_each(|point| add(point, Reasons::PURSUES));
        }
        for chain in goban.chains_beside(last, color) {
            let count = goban.liberty_count(chain);
            if count <= 2 {
                let reason = if count == 1 { Reasons::ESCAPES } else { Reasons::REINFORCES };
                goban.liberties::<2>(chain).into_iter().for_each(|point| add(point, reason));
                for enemy in goban.weak_enemies::<4>(chain, count) {
                    goban
                        .liberties::<2>(enemy)
                        .into_iter()
                        .for_each(|point| add(point, Reasons::COUNTERS));
                }
            }
        }
        if goban.captured().len() <= 6 {
            goban.captured().iter().for_each(|&point| add(point, Reasons::REENTERS));
        }
        replies
    }

    /// 1 for a black stone or a point that only Black touches, -1 for White, and otherwise 0.
    fn owner(&self, point: Point) -> i32 {
        let touches =
            |color| i32::from(point.neighbors().iter().any(|&next| self.goban.is(next, color)));
        self.goban
            .get(point)
            .map_or_else(|| touches(Color::Black) - touches(Color::White), Color::sign)
    }
}
