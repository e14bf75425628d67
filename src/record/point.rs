//! Points, passes, rectangles and colours as SGF writes them.

use crate::go::{Color, Point, Rectangle, Size};
use crate::sgf::text::simple_text;

/// Why a value names no point of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadPoint {
    Unreadable,
    OffBoard(Point),
}

/// Whether a character inside a point is ignored. White space and escapes are, since some writers
/// wrap lines anywhere.
pub(crate) fn is_forgiven(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\\'
}

#[inline]
pub(crate) fn point(raw: &[u8], size: Size) -> Result<Point, BadPoint> {
    let point = match *raw {
        [column, row] => Point::from_letters(column, row),
        _ => spaced_point(raw),
    };
    let point = point.ok_or(BadPoint::Unreadable)?;
    if size.contains(point) { Ok(point) } else { Err(BadPoint::OffBoard(point)) }
}

#[cold]
fn spaced_point(raw: &[u8]) -> Option<Point> {
    let mut letters = raw.iter().copied().filter(|&byte| !is_forgiven(byte.into()));
    Point::from_letters(letters.next()?, letters.next()?).filter(|_| letters.next().is_none())
}

/// The point of a move. `None` is a pass: an empty value, or `tt` on a board that has no such
/// point.
#[inline]
pub(crate) fn move_point(raw: &[u8], size: Size) -> Result<Option<Point>, BadPoint> {
    const OLD_PASS: Point = Point::at(19, 19);
    match point(raw, size) {
        Ok(point) => Ok(Some(point)),
        Err(BadPoint::OffBoard(OLD_PASS)) => Ok(None),
        Err(_) if raw.is_empty() || is_spelt_pass(raw) => Ok(None),
        Err(bad) => Err(bad),
    }
}

#[cold]
fn is_spelt_pass(raw: &[u8]) -> bool {
    let raw = String::from_utf8_lossy(raw);
    let text = simple_text(&raw);
    text.is_empty() || text.eq_ignore_ascii_case("pass")
}

/// A compressed list of points, or a single point.
pub(crate) fn rectangle(raw: &str, size: Size) -> Result<Rectangle, BadPoint> {
    // Splitting bytes is quicker than `str::split_once`, and a single point is read only once.
    let mut corners = raw.as_bytes().splitn(2, |&byte| byte == b':').map(|raw| point(raw, size));
    let first = corners.next().unwrap_or(Err(BadPoint::Unreadable))?;
    Ok(Rectangle::new(first, corners.next().unwrap_or(Ok(first))?))
}

/// The value of `PL`. The oldest files number the colours.
pub(crate) fn color(raw: &str) -> Option<Color> {
    match simple_text(raw).to_ascii_lowercase().as_str() {
        "b" | "1" | "black" => Some(Color::Black),
        "w" | "2" | "white" => Some(Color::White),
        _ => None,
    }
}
