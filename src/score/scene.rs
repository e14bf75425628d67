//! A position in which it is known which stones live.

use super::goban::{Cell, Goban, Trial};
use super::playout::Ownership;
use crate::go::{ByColor, Color, Point, PointMap, Size};

#[derive(Clone)]
pub(super) struct Scene {
    /// Dead stones stay on it, for they still take liberties and give the enemy its chances.
    pub goban: Goban,

    /// The colour of the living stone on each point. Stones tried out in reading are not entered.
    living: PointMap<Option<Color>>,
    /// Living stones whose capture would cost nothing.
    expendable: PointMap<bool>,
    /// The side whose territory each point is sure to be, even where its border is open.
    domain: PointMap<Option<Color>>,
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

/// What it takes to remove a stone that was only tried.
#[must_use]
pub(super) struct Undo {
    trial: Trial,
    living: Vec<(Point, Option<Color>)>,
}

impl Scene {
    pub fn new(goban: Goban, is_dead: impl Fn(Point) -> bool) -> Scene {
        let living =
            PointMap::from_fn(goban.size(), |point| goban.get(point).filter(|_| !is_dead(point)));
        Scene {
            domain: PointMap::new(goban.size(), None),
            expendable: PointMap::new(goban.size(), false),
            goban,
            living,
        }
    }

    /// Marks the small chains that stand among dead stones, deep in their own territory. If the
    /// dead stones took one they would still be dead, and the score the same.
    pub fn find_expendable(&mut self) {
        let mut is_border = PointMap::new(self.size(), false);
        self.neutral_points().into_iter().for_each(|point| is_border[point] = true);
        for chain in self.goban.chains().filter(|&chain| self.goban.stone_count(chain) <= 2) {
            let Some(color) = self.living[chain] else { continue };
            let mut beside = self.goban.stones(chain).flat_map(Point::neighbors);
            if !beside.any(|next| is_border[next] || self.living[next] == Some(color.opponent())) {
                self.goban.stones(chain).for_each(|stone| self.expendable[stone] = true);
            }
        }
    }

    /// Notes the points that one side is sure of: those it encloses, and those behind an open
    /// border that it nearly always owns in the playouts.
    pub fn fence(&mut self, ownership: &Ownership) {
        const SURE_SHARE: f32 = 0.7;
        for region in self.regions() {
            for &point in &region.points {
                let is_sure = |&color: &Color| {
                    !self.touches(point, color.opponent())
                        && ownership.share(point, color) > SURE_SHARE
                };
                self.domain[point] = region.owner().or(Color::BOTH.into_iter().find(is_sure));
            }
        }
    }

    /// Whether `point` is behind the enemy's [fence](Scene::fence).
    pub fn is_out_of_reach(&self, point: Point, color: Color) -> bool {
        self.domain[point] == Some(color.opponent())
    }

    /// Whether there is room for the stone, and it takes no living chain: the game is over.
    /// A single stone may still change hands, as in a ko.
    pub fn may_play(&self, point: Point, color: Color) -> bool {
        let is_taken = |next: Point| {
            self.living[next] == Some(color.opponent())
                && self.goban.liberty_count(next) == 1
                && self.goban.stone_count(next) > 1
        };
        self.goban.has_room(point, color) && !point.neighbors().into_iter().any(is_taken)
    }

    /// Stops caring whether `chain` can be captured.
    pub fn give_up(&mut self, chain: Point) {
        self.goban.stones(chain).for_each(|stone| self.expendable[stone] = true);
    }

    /// Gives the enemy of `victim` every one of the `neutral` points, and makes
    /// all its living stones safe from capture. The victim's chains stay, even with no liberty.
    pub fn besiege(&mut self, victim: Color, neutral: &[Point]) {
        let enemy = victim.opponent();
        for &point in neutral {
            if self.goban.is_empty(point) {
                self.goban.put(point, enemy);
                self.living[point] = Some(enemy);
            }
        }
        for point in self.size().points().filter(|&point| self.living[point] == Some(enemy)) {
            self.goban.fortify(point);
        }
    }

    /// Black's enclosed points, dead enemies and captures on this goban, less White's.
    pub fn territory_lead(&self) -> i32 {
        let worth = |region: &Region| {
            let dead: i32 = region
                .points
                .iter()
                .filter_map(|&point| self.goban.get(point))
                .map(Color::sign)
                .sum();
            region.owner().map_or(0, Color::sign) * region.points.len() as i32 - dead
        };
        let prisoners = self.goban.prisoners();
        self.regions().iter().map(worth).sum::<i32>() + prisoners.black as i32
            - prisoners.white as i32
    }

    /// The colour of a living stone that its owner has to keep.
    #[inline]
    pub fn vital(&self, point: Point) -> Option<Color> {
        self.living[point].filter(|_| !self.expendable[point])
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

    pub fn touches_both(&self, point: Point) -> bool {
        Color::BOTH.iter().all(|&color| self.touches(point, color))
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

    pub fn try_stone(&mut self, point: Point, color: Color) -> Undo {
        Undo { trial: self.goban.begin_trial(), living: self.add(point, color) }
    }

    pub fn take_back(&mut self, undo: Undo) {
        undo.living.into_iter().rev().for_each(|(point, before)| self.living[point] = before);
        self.goban.end_trial(undo.trial);
    }

    /// Runs `look` as if a living stone had been played at `point`.
    pub fn with_stone<T>(
        &mut self,
        point: Point,
        color: Color,
        look: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        let undo = self.try_stone(point, color);
        let seen = look(self);
        self.take_back(undo);
        seen
    }

    pub fn regions(&self) -> Vec<Region> {
        let mut seen = PointMap::new(self.size(), false);
        self.size().points().filter_map(|point| self.region_at(point, &mut seen)).collect()
    }

    /// The points of the regions that neither side encloses.
    pub fn neutral_points(&self) -> Vec<Point> {
        self.regions()
            .into_iter()
            .filter(|region| region.owner().is_none())
            .flat_map(|region| region.points)
            .collect()
    }

    /// The region that `point` is in, unless it has been `seen`.
    fn region_at(&self, point: Point, seen: &mut PointMap<bool>) -> Option<Region> {
        let points = seen.flood(point, |point| self.is_open(point));
        let touches =
            ByColor::from_fn(|color| points.iter().any(|&point| self.touches(point, color)));
        (!points.is_empty()).then_some(Region { points, touches })
    }
}
