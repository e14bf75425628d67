//! A table with one value for each point of a board, and of the wall round it.

use std::ops::{Index, IndexMut};

use super::{Point, Size};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct PointMap<T>(Vec<T>);

impl<T: Clone> PointMap<T> {
    pub fn new(size: Size, value: T) -> Self {
        let rows = usize::from(size.height()) + 2;
        PointMap(vec![value; rows * usize::from(Point::STRIDE)])
    }

    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }

    /// `value` of each point on the board; the wall holds the default.
    pub fn from_fn(size: Size, mut value: impl FnMut(Point) -> T) -> Self
    where
        T: Default,
    {
        let mut map = PointMap::new(size, T::default());
        size.points().for_each(|point| map[point] = value(point));
        map
    }
}

impl PointMap<bool> {
    /// Marks and returns the unmarked points that `start` reaches through points that are
    /// `inside`. The wall must not be inside.
    pub fn flood(&mut self, start: Point, inside: impl Fn(Point) -> bool) -> Vec<Point> {
        let mut region = Vec::new();
        if self[start] || !inside(start) {
            return region;
        }
        self[start] = true;
        region.push(start);
        let mut visited = 0;
        while let Some(point) = region.get(visited) {
            for next in point.neighbors() {
                if !self[next] && inside(next) {
                    self[next] = true;
                    region.push(next);
                }
            }
            visited += 1;
        }
        region
    }
}

// Written out because the derived `clone_from` would not reuse the allocation.
impl<T: Clone> Clone for PointMap<T> {
    fn clone(&self) -> Self {
        PointMap(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}
