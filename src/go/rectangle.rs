//! A rectangular part of a board.

use super::{Point, Size};

/// The points between two corners, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    top_left: Point,
    bottom_right: Point,
}

impl Rectangle {
    /// The rectangle between any two opposite corners.
    pub fn new(first: Point, second: Point) -> Rectangle {
        let corner = |pick: fn(u8, u8) -> u8| {
            Point::at(pick(first.column(), second.column()), pick(first.row(), second.row()))
        };
        Rectangle { top_left: corner(u8::min), bottom_right: corner(u8::max) }
    }

    /// The whole of a board.
    pub fn whole(size: Size) -> Rectangle {
        Rectangle::new(Point::at(0, 0), Point::at(size.width() - 1, size.height() - 1))
    }

    /// The smallest rectangle that holds all of `points`.
    pub fn enclosing(points: impl Iterator<Item = Point>) -> Option<Rectangle> {
        points.map(|point| Rectangle::new(point, point)).reduce(|a, b| {
            Rectangle::new(
                Rectangle::new(a.top_left, b.top_left).top_left,
                Rectangle::new(a.bottom_right, b.bottom_right).bottom_right,
            )
        })
    }

    /// The rectangle made so many `lines` larger on each side, as far as a board of `size` has room.
    #[must_use]
    pub fn widened(self, lines: u8, size: Size) -> Rectangle {
        let Rectangle { top_left: from, bottom_right: to } = self;
        let upper = |line: u8, len: u8| line.saturating_add(lines).min(len - 1);
        Rectangle::new(
            Point::at(from.column().saturating_sub(lines), from.row().saturating_sub(lines)),
            Point::at(upper(to.column(), size.width()), upper(to.row(), size.height())),
        )
    }

    /// The rectangle made one line larger on each side, and then extended to any edge that is near.
    pub(crate) fn with_margin(self, size: Size) -> Rectangle {
        /// A stone on the fourth line still belongs to the side.
        const NEAR: u8 = 3;
        let lower = |line: u8| if line <= NEAR { 0 } else { line - 1 };
        let upper = |line: u8, lines: u8| lines - 1 - lower(lines - 1 - line);
        let Rectangle { top_left: from, bottom_right: to } = self;
        Rectangle::new(
            Point::at(lower(from.column()), lower(from.row())),
            Point::at(upper(to.column(), size.width()), upper(to.row(), size.height())),
        )
    }

    /// The corner with the lowest column and row.
    pub fn top_left(self) -> Point {
        self.top_left
    }

    /// The corner with the highest column and row.
    pub fn bottom_right(self) -> Point {
        self.bottom_right
    }

    /// The columns that the rectangle covers, from the left.
    pub fn columns(self) -> std::ops::RangeInclusive<u8> {
        self.top_left.column()..=self.bottom_right.column()
    }

    /// The rows that the rectangle covers, from the top.
    pub fn rows(self) -> std::ops::RangeInclusive<u8> {
        self.top_left.row()..=self.bottom_right.row()
    }

    /// Whether `point` is in the rectangle.
    pub fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.column()) && self.rows().contains(&point.row())
    }

    pub(crate) fn area(self) -> usize {
        self.columns().len() * self.rows().len()
    }

    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |row| self.columns().map(move |column| Point::at(column, row)))
    }
}
