//! Plays a position out to the bitter end many times, to see who comes to own each point.

mod features;
mod field;
#[cfg(test)]
mod fit;
mod player;
mod policy;
mod shape;
mod tree;

use super::goban::Goban;
use super::random::Random;
use crate::go::{Color, Point, PointMap, Size};
use features::Origin;
use field::Field;
use player::{Observer, Player};
use policy::{FITTED, Policy};

/// Who owned each point at the end of some playouts.
#[derive(Clone)]
pub(super) struct Ownership {
    /// Playouts that Black owned it in, less those that White did.
    balance: PointMap<i32>,
    playouts: i32,
}

impl Ownership {
    fn new(size: Size) -> Ownership {
        Ownership { balance: PointMap::new(size, 0), playouts: 0 }
    }

    fn add(&mut self, end: &Field, points: impl Iterator<Item = Point>) {
        points.for_each(|point| self.balance[point] += end.owner(point));
        self.playouts += 1;
    }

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

    /// How far a chain of the starting position tends to survive, from -1 to 1.
    pub fn vitality(&self, goban: &Goban, chain: Point) -> f32 {
        goban.get(chain).map_or(0.0, |color| self.mean_share(goban.stones(chain), color))
    }
}

/// The playouts of one position. The same position always gives the same playouts.
pub(super) struct Playouts<'p> {
    player: Player<'p>,
    start: Field,
    field: Field,
    ownership: Ownership,
}

impl<'p> Playouts<'p> {
    /// An empty point that is not `in_play` stays empty.
    pub fn new(goban: &Goban, in_play: impl Fn(Point) -> bool) -> Playouts<'p> {
        Playouts::with_policy(goban, in_play, &FITTED)
    }

    fn with_policy(
        goban: &Goban,
        in_play: impl Fn(Point) -> bool,
        policy: &'p Policy,
    ) -> Playouts<'p> {
        let size = goban.size();
        let is_frozen = PointMap::from_fn(size, |point| goban.is_empty(point) && !in_play(point));
        let vacant = size.points().filter(|&point| goban.is_empty(point) && !is_frozen[point]);
        let start = Field::new(goban, vacant.collect());
        let origins = Origin::of_every_point(goban);
        Playouts {
            player: Player { policy, origins, is_frozen, random: Random::new(0) },
            field: start.clone(),
            start,
            ownership: Ownership::new(size),
        }
    }

    /// Plays on until there have been `total` playouts.
    pub fn run_to(&mut self, total: i32) -> &Ownership {
        while self.ownership.playouts < total {
            self.run_one(&mut ());
        }
        &self.ownership
    }

    pub fn into_ownership(self) -> Ownership {
        self.ownership
    }

    fn run_one(&mut self, observer: &mut impl Observer) {
        // The sides take turns to begin: a finished game does not depend on whose move it is.
        self.field.reset_to(&self.start, Color::BOTH[self.ownership.playouts as usize % 2]);
        self.player.play_out(&mut self.field, observer);
        self.ownership.add(&self.field, self.start.goban.size().points());
    }
}
