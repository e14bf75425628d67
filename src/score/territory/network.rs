//! How one side's stones hang together: directly, through its eyes, and across dame.

use crate::go::{ByColor, Color, Point, PointMap};
use crate::score::board::JudgedBoard;

pub(crate) type Group = (Color, Vec<Point>);

pub(super) struct Network<'n> {
    judged: &'n JudgedBoard,
    enclosed_by: &'n PointMap<Option<Color>>,
    /// Dame where a side cannot be cut, since a second point joins the same two chains.
    joints: PointMap<ByColor<bool>>,
}

impl<'n> Network<'n> {
    pub fn new(judged: &'n JudgedBoard, enclosed_by: &'n PointMap<Option<Color>>) -> Network<'n> {
        let is_dame = |point| judged.is_open(point) && enclosed_by[point].is_none();
        let living_beside = |point, color| {
            let mut chains = judged.board.chains_beside(point, color);
            chains.retain(|&mut chain| judged.living(chain).is_some());
            chains
        };
        let is_joint = |point: Point, color| {
            let chains = living_beside(point, color);
            let joins_them = |twin| {
                living_beside(twin, color).iter().filter(|chain| chains.contains(chain)).count()
                    >= 2
            };
            let mut twins = point.neighbors().into_iter().chain(point.diagonals());
            chains.len() >= 2 && twins.any(|twin| is_dame(twin) && joins_them(twin))
        };
        let joints = PointMap::from_fn(judged.size(), |point| {
            ByColor::from_fn(|color| is_dame(point) && is_joint(point, color))
        });
        Network { judged, enclosed_by, joints }
    }

    fn is_dame(&self, point: Point) -> bool {
        self.judged.is_open(point) && self.enclosed_by[point].is_none()
    }

    fn is_own(&self, point: Point, color: Color) -> bool {
        self.judged.living(point) == Some(color) || self.enclosed_by[point] == Some(color)
    }

    /// Whether `point` is neither enclosed nor next to the enemy, and so is room for an eye while
    /// borders are open.
    fn is_loose(&self, point: Point, color: Color) -> bool {
        self.is_dame(point) && !self.judged.touches(point, color.opponent())
    }

    /// The eyes, up to two, that a group is likely to make where its borders are still open.
    pub fn loose_eyes(&self, group: &[Point], color: Color) -> u32 {
        const POINTS_PER_EYE: usize = 3;
        let sheltered = group
            .iter()
            .filter(|&&point| self.is_loose(point, color) && self.judged.touches(point, color));
        (sheltered.count() / POINTS_PER_EYE).min(2) as u32
    }

    /// Each group's stones, with the points that it encloses and surely connects through.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for color in Color::BOTH {
            let belongs = |point| {
                self.is_own(point, color)
                    || self.joints[point][color]
                    || self.is_loose(point, color)
            };
            let mut seen = PointMap::new(self.judged.size(), false);
            for stone in self
                .judged
                .size()
                .points()
                .filter(|&point| self.judged.living(point) == Some(color))
            {
                let group = seen.flood(stone, belongs);
                groups.extend((!group.is_empty()).then_some((color, group)));
            }
        }
        groups
    }

    /// If an enclosed point is all that joins some stones beside it to others, what each such
    /// chain can reach without it. Open dame get the benefit of the doubt.
    pub fn parts_hanging_on(&self, point: Point) -> Vec<Vec<Point>> {
        let Some(color) = self.enclosed_by[point] else { return Vec::new() };
        let may_connect = |next: Point| {
            let joint = self.joints[next];
            next != point
                && (self.is_own(next, color)
                    || self.is_dame(next) && (joint[color] || !joint[color.opponent()]))
        };
        let gaps = point.diagonals().into_iter().filter(|&diagonal| !may_connect(diagonal));
        if gaps.count() < 2
            || point.neighbors().iter().filter(|&&side| self.judged.is_open(side)).count() > 1
        {
            return Vec::new();
        }
        let is_stone = |point: &Point| self.judged.living(*point).is_some();
        let mut seen = PointMap::new(self.judged.size(), false);
        let mut parts: Vec<Vec<Point>> =
            point.neighbors().into_iter().map(|side| seen.flood(side, may_connect)).collect();
        parts.retain(|part| part.iter().any(is_stone));
        let are_several = parts.len() >= 2;
        parts.retain(|part| {
            are_several
                && point.neighbors().iter().any(|side| is_stone(side) && part.contains(side))
        });
        parts
    }
}
