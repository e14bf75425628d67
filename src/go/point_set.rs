//! Points without repeats, in the order in which they came.

use std::ops::Deref;

use super::Point;

#[derive(Clone, Debug)]
pub(crate) struct PointSet {
    bits: [u64; Point::GRID / 64],
    points: Vec<Point>,
}

impl Default for PointSet {
    fn default() -> PointSet {
        PointSet { bits: [0; _], points: Vec::with_capacity(128) }
    }
}

impl PointSet {
    #[inline]
    pub fn insert(&mut self, point: Point) {
        let (word, bit) = (&mut self.bits[point.index() / 64], 1 << (point.index() % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.points.push(point);
        }
    }

    #[inline]
    pub fn extend(&mut self, points: impl IntoIterator<Item = Point>) {
        points.into_iter().for_each(|point| self.insert(point));
    }

    pub fn into_vec(self) -> Vec<Point> {
        self.points
    }
}

impl Deref for PointSet {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.points
    }
}
