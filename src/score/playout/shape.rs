//! The eight points round a point, packed two bits each, and what they say about eyes.

use std::sync::LazyLock;

use crate::go::{Color, Point};
use crate::score::board::{Cell, ChainBoard};

pub(super) const EMPTY: u16 = Cell::Empty as u16;
pub(super) const OWN: u16 = Cell::Black as u16;
pub(super) const ENEMY: u16 = Cell::White as u16;
pub(super) const WALL: u16 = Cell::Wall as u16;

/// The four neighbours in the low byte and the four diagonals in the high one, each clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(pub u16);

/// The points of a shape, in its order.
pub(super) fn ring(point: Point) -> [Point; 8] {
    let ([a, b, c, d], [e, f, g, h]) = (point.neighbors(), point.diagonals());
    [a, b, c, d, e, f, g, h]
}

impl Shape {
    /// The shape round `point`, as Black sees it.
    pub fn around(board: &ChainBoard, point: Point) -> Shape {
        Shape::from_cells(ring(point).map(|next| board.cell(next) as u16))
    }

    fn from_cells(cells: [u16; 8]) -> Shape {
        Shape(cells.iter().rev().fold(0, |code, cell| code << 2 | cell))
    }

    pub fn cells(self) -> [u16; 8] {
        std::array::from_fn(|place| self.0 >> (2 * place) & 3)
    }

    /// Adds or removes a stone at the point for which this shape's centre is at `place`.
    #[inline]
    pub fn toggle_opposite(&mut self, place: usize, color: Color) {
        self.0 ^= (Cell::of(color) as u16) << (2 * (place ^ 2));
    }

    /// The same shape with `color`'s stones as [`OWN`].
    #[inline]
    pub fn seen_by(self, color: Color) -> Shape {
        match color {
            Color::Black => self,
            Color::White => Shape((self.0 & 0x5555) << 1 | (self.0 >> 1) & 0x5555),
        }
    }

    /// The least of the shape's eight reflections and rotations.
    pub fn canonical(self) -> Shape {
        let turned = |shape: Shape| {
            let [neighbors, diagonals] = shape.0.to_le_bytes().map(|half| half.rotate_left(2));
            Shape(u16::from_le_bytes([neighbors, diagonals]))
        };
        let [up, right, down, left, up_right, down_right, down_left, up_left] = self.cells();
        let mirrored =
            Shape::from_cells([up, left, down, right, up_left, down_left, down_right, up_right]);
        let turns =
            |shape| std::iter::successors(Some(shape), |&shape| Some(turned(shape))).take(4);
        turns(self).chain(turns(mirrored)).min().unwrap_or(self)
    }

    #[inline]
    pub fn space(self) -> Space {
        static SPACES: LazyLock<Box<[Space]>> =
            LazyLock::new(|| (0..=u16::MAX).map(|code| Shape(code).classify()).collect());
        SPACES[usize::from(self.0)]
    }

    fn classify(self) -> Space {
        let cells = self.cells();
        let count = |cells: &[u16], wanted| cells.iter().filter(|&&cell| cell == wanted).count();
        let (neighbors, diagonals) = cells.split_at(4);
        let is_false_for =
            |foe| count(diagonals, foe) + usize::from(count(diagonals, WALL) > 0) >= 2;
        match (count(neighbors, OWN), count(neighbors, ENEMY), count(neighbors, EMPTY)) {
            (_, 0, 0) if !is_false_for(ENEMY) => Space::OwnEye,
            (_, 0, 1) if !is_false_for(ENEMY) => Space::OwnPocket,
            (0, _, 1) if !is_false_for(OWN) => Space::EnemyPocket,
            (_, _, 0 | 1) => Space::DeadEnd,
            (1.., 0, 2) => Space::OwnCorridor,
            (0, 1.., 2) => Space::EnemyCorridor,
            (_, _, 2) => Space::Corridor,
            _ => Space::Open,
        }
    }
}

/// The worth of an empty point as an eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Space {
    /// Walled in by our stones, and not false.
    OwnEye,
    /// One more stone makes it our eye.
    OwnPocket,
    EnemyPocket,
    /// At most one way out, but no eye for anyone.
    DeadEnd,
    /// Two ways out, and only our stones beside it.
    OwnCorridor,
    EnemyCorridor,
    Corridor,
    Open,
}
