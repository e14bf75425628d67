//! A position in which it is known which stones live.

use super::goban::{Cell, Goban, HasGoban};
use crate::go::{ByColor, Color, Point, PointMap, Size};

#[derive(Clone)]
pub(super) struct Scene {
    /// Dead stones stay on it, for they still take liberties and give the enemy its chances.
    pub goban: Goban,
    /// The colour of the living stone on each point. Stones tried out in reading are not entered.
    living: PointMap<Option<Color>>,
}

/// Connected points that are empty once the dead stones are lifted.
pub(super) struct Region {
    pub points: Vec<Point>,
    /// Whether living stones of each colour stand beside it.
    pub touches: ByColor<bool>,
}

impl Region {
    /// The side that encloses it, if only one does.
    pub fn owner(&self) -> Option<Color> {
        Color::BOTH
            .into_iter()
            .find(|&color| self.touches[color] && !self.touches[color.opponent()])
    }
}

impl HasGoban for Scene {
    fn goban_mut(&mut self) -> &mut Goban {
        &mut self.goban
    }
}

impl Scene {
    pub fn new(goban: Goban, is_dead: impl Fn(Point) -> bool) -> Scene {
        let living =
            PointMap::from_fn(goban.size(), |point| goban.get(point).filter(|_| !is_dead(point)));
        Scene { goban, living }
    }

    /// A diagram, whose dead stones are in lower case.
    #[cfg(test)]
    pub fn drawn(diagram: &str) -> Scene {
        use crate::go::diagram::{board, labelled};
        let dead = labelled(diagram, "xo");
        Scene::new(Goban::new(&board(diagram)), |point| dead.contains(&point))
    }

    pub fn size(&self) -> Size {
        self.goban.size()
    }

    #[inline]
    pub fn living(&self, point: Point) -> Option<Color> {
        self.living[point]
    }

    pub fn dead(&self, point: Point) -> Option<Color> {
        self.goban.get(point).filter(|_| self.living[point].is_none())
    }

    /// On the board, and empty once the dead stones are lifted.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.living[point].is_none() && self.goban.cell(point) != Cell::Wall
    }

    /// Whether a living stone of `color` stands beside `point`.
    pub fn touches(&self, point: Point, color: Color) -> bool {
        point.neighbors().iter().any(|&next| self.living[next] == Some(color))
    }

    /// Plays a stone that lives, as does whatever it connects. Gives the changes to `living`.
    fn add(&mut self, point: Point, color: Color) -> Vec<(Point, Option<Color>)> {
        let dead_friends =
            point.neighbors().into_iter().filter(|&next| self.dead(next) == Some(color));
        let mut changed: Vec<Point> =
            dead_friends.flat_map(|friend| self.goban.stones(friend)).chain([point]).collect();
        self.goban.play(point, color);
        changed.extend(self.goban.captured());
        changed
            .into_iter()
            .map(|point| (point, std::mem::replace(&mut self.living[point], self.goban.get(point))))
            .collect()
    }

    pub fn play(&mut self, point: Point, color: Color) {
        self.add(point, color);
    }

    /// Runs `look` as if a living stone had been played at `point`.
    pub fn with_stone<T>(
        &mut self,
        point: Point,
        color: Color,
        look: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        self.trying(|scene| {
            let changes = scene.add(point, color);
            let seen = look(scene);
            changes.into_iter().rev().for_each(|(point, before)| scene.living[point] = before);
            seen
        })
    }

    pub fn regions(&self) -> Vec<Region> {
        let mut seen = PointMap::new(self.size(), false);
        self.size().points().filter_map(|point| self.region_at(point, &mut seen)).collect()
    }

    /// The region that `point` is in, unless it has been `seen`.
    pub fn region_at(&self, point: Point, seen: &mut PointMap<bool>) -> Option<Region> {
        let points = seen.flood(point, |point| self.is_open(point));
        let touches =
            ByColor::from_fn(|color| points.iter().any(|&point| self.touches(point, color)));
        (!points.is_empty()).then_some(Region { points, touches })
    }
}
