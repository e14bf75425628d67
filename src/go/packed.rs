//! A move in sixteen bits, for the loops that every move of every game goes through.

use std::num::NonZeroU16;

use super::{Color, Move, Point};

const WHITE: u16 = Point::GRID as u16;
/// A bit that is always set, so that an `Option` of a move takes no more room than a move.
const PRESENT: NonZeroU16 = NonZeroU16::new(0x8000).unwrap();

/// The same as a [`Move`], whose fields the compiler would keep packing and unpacking. It also
/// stands for a stone that is set up or taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedMove(NonZeroU16);

impl PackedMove {
    #[inline]
    pub fn new(point: Point, color: Color) -> PackedMove {
        PackedMove(PRESENT | (color as u16 * WHITE) | point.index() as u16)
    }

    /// The move's point. For a pass, a point of the wall.
    #[inline]
    pub fn point(self) -> Point {
        Point::from_index(self.0.get() % WHITE)
    }

    #[inline]
    pub fn color(self) -> Color {
        if self.0.get() & WHITE == 0 { Color::Black } else { Color::White }
    }

    pub fn is_pass(self) -> bool {
        self.point() == Point::WALL
    }

    pub fn unpack(self) -> Move {
        Move { color: self.color(), point: (!self.is_pass()).then_some(self.point()) }
    }
}

impl From<Move> for PackedMove {
    fn from(mv: Move) -> PackedMove {
        PackedMove::new(mv.point.unwrap_or(Point::WALL), mv.color)
    }
}
