//! Points, board sizes and moves, with their SGF and spoken names.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Color;
use crate::parse_error::ParseError;

const SGF_LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Boards and GTP leave out the letter I.
const COLUMN_LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection. Displays as SGF coordinates, such as `pd`; orders row by row from the top left.
// Held as an index into a 64 x 64 grid with a wall round the board, so that a point's
// neighbours are found by addition alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    pub(crate) const STRIDE: u16 = 64;
    pub(crate) const GRID: usize = 64 * 64;
    /// A point of the wall, to fill tables with.
    pub(crate) const WALL: Point = Point(0);

    /// The point in `column` and `row`, both counted from 0 at the top left, if SGF can name it.
    pub const fn new(column: u8, row: u8) -> Option<Point> {
        if column < Size::MAX && row < Size::MAX { Some(Point::at(column, row)) } else { None }
    }

    pub(crate) const fn at(column: u8, row: u8) -> Point {
        Point((row as u16 + 1) * Point::STRIDE + column as u16 + 1)
    }

    /// Reads two SGF letters, such as `pd`.
    pub fn from_sgf(letters: &str) -> Option<Point> {
        match *letters.as_bytes() {
            [column, row] => Point::from_letters(column, row),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn from_letters(column: u8, row: u8) -> Option<Point> {
        let line = |letter: u8| match letter {
            b'a'..=b'z' => Some(letter - b'a'),
            b'A'..=b'Z' => Some(letter - b'A' + 26),
            _ => None,
        };
        Some(Point::at(line(column)?, line(row)?))
    }

    /// The point's two SGF letters.
    #[inline]
    pub(crate) fn letters(self) -> [char; 2] {
        let letter = |line: u8| SGF_LETTERS.get(usize::from(line)).map_or('#', |&l| char::from(l));
        [letter(self.column()), letter(self.row())]
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> u8 {
        ((self.0 % Point::STRIDE) as u8).wrapping_sub(1)
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u8 {
        ((self.0 / Point::STRIDE) as u8).wrapping_sub(1)
    }

    /// The point's index in the grid. Taking the remainder changes no index, but lets the compiler
    /// drop bounds checks.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Point::GRID
    }

    pub(super) const fn from_index(index: u16) -> Point {
        Point(index)
    }

    /// Folds points into a sum from which any one can be recovered, given the rest.
    pub(crate) const fn xor(self, other: Point) -> Point {
        Point(self.0 ^ other.0)
    }

    const fn offset(self, by: i16) -> Point {
        Point(self.0.wrapping_add_signed(by))
    }

    /// Up, right, down and left. At the edge, some are points of the wall.
    pub(crate) const fn neighbors(self) -> [Point; 4] {
        const ROW: i16 = Point::STRIDE as i16;
        [self.offset(-ROW), self.offset(1), self.offset(ROW), self.offset(-1)]
    }

    /// The four diagonal points. Each lies clockwise of the neighbour with the same index.
    pub(crate) const fn diagonals(self) -> [Point; 4] {
        const ROW: i16 = Point::STRIDE as i16;
        [self.offset(1 - ROW), self.offset(ROW + 1), self.offset(ROW - 1), self.offset(-ROW - 1)]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().into_iter().try_for_each(|letter| fmt::Write::write_char(f, letter))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The width and height of a board, each from 1 to 52. Serializes as `[width, height]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Size(u8, u8);

fn column_letters(column: u8) -> impl Iterator<Item = char> {
    let letter = |index: u8| char::from(COLUMN_LETTERS[usize::from(index % 25)]);
    let first = (column >= 25).then(|| letter(column / 25 - 1));
    first.into_iter().chain([letter(column)])
}

impl Size {
    /// The most lines that SGF can name.
    pub const MAX: u8 = 52;
    /// 19 x 19.
    pub const STANDARD: Size = Size(19, 19);

    /// The size, if both sides are from 1 to 52.
    pub fn new(width: u8, height: u8) -> Option<Size> {
        let fits = |lines| (1..=Size::MAX).contains(&lines);
        (fits(width) && fits(height)).then_some(Size(width, height))
    }

    /// The number of columns.
    pub const fn width(self) -> u8 {
        self.0
    }

    /// The number of rows.
    pub const fn height(self) -> u8 {
        self.1
    }

    pub(crate) const fn area(self) -> usize {
        self.0 as usize * self.1 as usize
    }

    /// Whether `point` is on a board of this size.
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.0 && point.row() < self.1
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.1).flat_map(move |row| self.row(row))
    }

    /// The place of `point` among the [`points`](Size::points), from 0.
    pub fn index_of(self, point: Point) -> usize {
        usize::from(point.row()) * usize::from(self.0) + usize::from(point.column())
    }

    /// The points of one row, from the left; none if the board has no such row.
    pub fn row(self, row: u8) -> impl Iterator<Item = Point> + Clone {
        let width = if row < self.1 { self.0 } else { 0 };
        (0..width).map(move |column| Point::at(column, row))
    }

    /// The name that players use, such as `Q16`. A point off the board keeps its SGF name.
    pub fn name_of(self, point: Point) -> String {
        let mut name = String::new();
        self.write_name(point, &mut name);
        name
    }

    /// Appends the [name](Size::name_of) of `point` to `text`.
    pub fn write_name(self, point: Point, text: &mut String) {
        if self.contains(point) {
            text.extend(column_letters(point.column()));
            text.push_str(itoa::Buffer::new().format(self.1 - point.row()));
        } else {
            text.extend(point.letters());
        }
    }

    /// The letter of a column. After `Z` come `AA`, `AB` and so on.
    pub fn column_name(column: u8) -> String {
        column_letters(column).collect()
    }

    /// The point on this board with a name such as `Q16`, `q16` or `pd`.
    pub fn point_named(self, name: &str) -> Option<Point> {
        let Some(digits) = name.find(|c: char| c.is_ascii_digit()) else {
            return Point::from_sgf(name).filter(|&point| self.contains(point));
        };
        let (letters, number) = name.split_at(digits);
        let column = (0..self.0).find(|&c| Size::column_name(c).eq_ignore_ascii_case(letters))?;
        let row = self.1.checked_sub(number.parse().ok()?)?;
        Point::new(column, row).filter(|&point| self.contains(point))
    }
}

impl FromStr for Size {
    type Err = ParseError;

    /// Reads `19`, `19x19` or `9:13`.
    fn from_str(text: &str) -> Result<Size, Self::Err> {
        let (width, height) = text.split_once([':', 'x', 'X', '*']).unwrap_or((text, text));
        let lines = |text: &str| text.trim().parse().ok();
        let size =
            lines(width).zip(lines(height)).and_then(|(width, height)| Size::new(width, height));
        size.ok_or(ParseError::expected("a board size from 1 to 52, such as 19 or 9x13"))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

/// A stone played, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Who moves.
    pub color: Color,
    /// Where; `None` is a pass.
    pub point: Option<Point>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spoken_names_skip_the_letter_i_and_count_from_the_bottom() {
        let name = |letters| Size::STANDARD.name_of(Point::from_sgf(letters).unwrap());
        assert_eq!([name("pd"), name("is"), name("aa")], ["Q16", "J1", "A19"]);
    }

    #[test]
    fn every_name_on_the_largest_board_reads_back() {
        let size = Size::new(52, 52).unwrap();
        for point in size.points() {
            assert_eq!(size.point_named(&size.name_of(point)), Some(point));
            assert_eq!(size.point_named(&point.to_string()), Some(point));
        }
    }

    #[test]
    fn names_off_the_board_are_refused() {
        for name in ["I5", "A0", "A20", "U1", "tt", "", "4"] {
            assert_eq!(Size::STANDARD.point_named(name), None, "{name}");
        }
    }
}
