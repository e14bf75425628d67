//! The eight ways to turn or mirror a board.

use super::{Point, Size};

/// A turn or a mirroring of the board. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    reverses_columns: bool,
    reverses_rows: bool,
    /// Columns then become rows.
    transposes: bool,
}

impl Symmetry {
    /// A quarter turn clockwise.
    pub const QUARTER_TURN: Symmetry = Symmetry::numbered(0b110);
    /// Left becomes right.
    pub const MIRROR: Symmetry = Symmetry::numbered(0b001);
    /// Top becomes bottom.
    pub const FLIP: Symmetry = Symmetry::numbered(0b010);

    const fn numbered(bits: u8) -> Symmetry {
        Symmetry {
            reverses_columns: bits & 1 != 0,
            reverses_rows: bits & 2 != 0,
            transposes: bits & 4 != 0,
        }
    }

    /// All eight symmetries. The default comes first.
    pub(crate) fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..8).map(Symmetry::numbered)
    }

    /// The symmetry that applies this one and then `next`.
    #[must_use]
    pub fn then(self, next: Symmetry) -> Symmetry {
        let (columns, rows) = self.exchanged(next.reverses_columns, next.reverses_rows);
        Symmetry {
            reverses_columns: self.reverses_columns != columns,
            reverses_rows: self.reverses_rows != rows,
            transposes: self.transposes != next.transposes,
        }
    }

    pub(crate) fn inverse(self) -> Symmetry {
        let (reverses_columns, reverses_rows) =
            self.exchanged(self.reverses_columns, self.reverses_rows);
        Symmetry { reverses_columns, reverses_rows, ..self }
    }

    fn exchanged<T>(self, across: T, down: T) -> (T, T) {
        if self.transposes { (down, across) } else { (across, down) }
    }

    /// The size of a board after it is turned.
    pub(crate) fn size(self, size: Size) -> Size {
        let (width, height) = self.exchanged(size.width(), size.height());
        Size::new(width, height).unwrap_or(size)
    }

    /// The place of `point` after the board is turned. The point must be on a board of `size`.
    #[inline]
    pub(crate) fn point(self, point: Point, size: Size) -> Point {
        let line = |reverses, at, lines| if reverses { lines - 1 - at } else { at };
        let (column, row) = self.exchanged(
            line(self.reverses_columns, point.column(), size.width()),
            line(self.reverses_rows, point.row(), size.height()),
        );
        Point::at(column, row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_takes_the_top_left_to_the_top_right() {
        let size = Size::new(5, 3).unwrap();
        assert_eq!(Symmetry::QUARTER_TURN.point(Point::at(1, 0), size), Point::at(2, 1));
    }

    #[test]
    fn composing_and_inverting_agree_with_moving_a_point() {
        let (size, point) = (Size::new(7, 4).unwrap(), Point::at(2, 0));
        for first in Symmetry::all() {
            assert_eq!(first.then(first.inverse()), Symmetry::default());
            for second in Symmetry::all() {
                let in_two_steps = second.point(first.point(point, size), first.size(size));
                assert_eq!(first.then(second).point(point, size), in_two_steps);
            }
        }
    }
}
