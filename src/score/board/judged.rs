//! A position in which it is known which stones live.

use super::{Cell, ChainBoard};
use crate::go::{ByColor, Color, Point, PointMap, Size};

#[derive(Clone)]
pub(crate) struct JudgedBoard {
    /// The stones. Dead ones stay on the board, for they still take liberties and give the enemy
    /// its chances.
    pub board: ChainBoard,

    /// The colour of the living stone on each point. Stones tried out in reading are not entered.
    pub living: PointMap<Option<Color>>,
}

/// Connected points that are empty once the dead stones are lifted.
pub(crate) struct Region {
    pub points: Vec<Point>,
    /// Whether living stones of each colour stand beside the region.
    pub touches: ByColor<bool>,
}

impl Region {
    /// The side that encloses the region, if only one does.
    pub fn owner(&self) -> Option<Color> {
        Color::BOTH
            .into_iter()
            .find(|&color| self.touches[color] && !self.touches[color.opponent()])
    }
}

impl JudgedBoard {
    pub fn new(board: ChainBoard, is_dead: impl Fn(Point) -> bool) -> JudgedBoard {
        let living =
            PointMap::from_fn(board.size(), |point| board.get(point).filter(|_| !is_dead(point)));
        JudgedBoard { board, living }
    }

    /// A diagram, whose dead stones are in lower case.
    #[cfg(test)]
    pub fn drawn(diagram: &str) -> JudgedBoard {
        use crate::go::diagram::{board, labelled};
        let dead = labelled(diagram, "xo");
        JudgedBoard::new(ChainBoard::new(&board(diagram)), |point| dead.contains(&point))
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    #[inline]
    pub fn living(&self, point: Point) -> Option<Color> {
        self.living[point]
    }

    pub fn dead(&self, point: Point) -> Option<Color> {
        if self.living[point].is_none() { self.board.get(point) } else { None }
    }

    /// Whether `point` is on the board, and empty once the dead stones are lifted.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.living[point].is_none() && self.board.cell(point) != Cell::Wall
    }

    /// Whether a living stone of `color` stands beside `point`.
    pub fn touches(&self, point: Point, color: Color) -> bool {
        point.neighbors().iter().any(|&next| self.living[next] == Some(color))
    }

    pub fn touches_both(&self, point: Point) -> bool {
        Color::BOTH.iter().all(|&color| self.touches(point, color))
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
