//! Stones on a board, and the captures that a new stone makes. Knows nothing of turns or ko.

use std::fmt;

use super::{Color, Point, PointMap, Size};

// The low bits of a cell say what is on it.
const CONTENT: u8 = 0x0F;
const WALL: u8 = 0;
const EMPTY: u8 = 1;
const BLACK: u8 = 2;
const WHITE: u8 = 4;
/// Set on stones only while a flood fill runs.
const VISITED: u8 = 8;
/// One liberty in a cell. The high bits of a cell count its empty neighbours, so that one look
/// shows whether a stone has a liberty. The count of a wall means nothing, and may wrap.
const LIBERTY: u8 = 0x10;

const fn cell(content: Option<Color>) -> u8 {
    match content {
        None => EMPTY,
        Some(Color::Black) => BLACK,
        Some(Color::White) => WHITE,
    }
}

/// The liberties that a cell of an empty board has in one direction, at this `place` on a line of
/// `len` points.
fn liberties_along(place: u8, len: u8) -> u8 {
    LIBERTY * (u8::from(place > 0) + u8::from(place + 1 < len))
}

/// The stones on a board. Displays as rows of `X` (Black), `O` (White) and `.`.
#[derive(Clone)]
pub struct Board {
    size: Size,
    cells: Box<[u8; Point::GRID]>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        let mut cells = Box::new([WALL; Point::GRID]);
        let mut line = [WALL; Point::STRIDE as usize];
        for (column, cell) in (0..size.width()).zip(&mut line[1..]) {
            *cell = EMPTY + liberties_along(column, size.width());
        }
        // Whole lines, walls and all, are the quickest to write.
        let (lines, _) = cells.as_chunks_mut();
        for (row, cells) in (0..size.height()).zip(&mut lines[1..]) {
            *cells = line;
            cells.iter_mut().for_each(|cell| *cell += liberties_along(row, size.height()));
        }
        Board { size, cells }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone at `point`, if there is one.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        match self.cells[point.index()] & CONTENT {
            BLACK => Some(Color::Black),
            WHITE => Some(Color::White),
            _ => None,
        }
    }

    /// Every stone, row by row from the top left.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// Puts a stone on a point or clears it, capturing nothing, as `AB`, `AW` and `AE` do. False, with
    /// nothing changed, if the board has no such point.
    #[must_use]
    pub fn place(&mut self, point: Point, stone: Option<Color>) -> bool {
        let is_on_board = self.size.contains(point);
        if is_on_board {
            self.set(point, stone);
        }
        is_on_board
    }

    /// Whether `point` is on the board and has no stone.
    #[inline]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.cells[point.index()] & EMPTY != 0
    }

    /// Overwrites a point on the board, capturing nothing.
    #[inline]
    pub(crate) fn set(&mut self, point: Point, content: Option<Color>) {
        if self.is_empty(point) != content.is_none() {
            let change = if content.is_none() { LIBERTY } else { LIBERTY.wrapping_neg() };
            for next in point.neighbors() {
                self.cells[next.index()] = self.cells[next.index()].wrapping_add(change);
            }
        }
        self.cells[point.index()] = self.cells[point.index()] & !CONTENT | cell(content);
    }

    /// The stones joined to the one at `point`.
    pub(crate) fn chain(&self, point: Point) -> Vec<Point> {
        let color = self.get(point);
        let mut seen = PointMap::new(self.size, false);
        seen.flood(point, |next| color.is_some() && self.get(next) == color)
    }

    /// The empty points next to any of `stones`.
    pub(crate) fn liberties(&self, stones: &[Point]) -> Vec<Point> {
        let mut liberties: Vec<Point> = stones.iter().flat_map(|s| s.neighbors()).collect();
        liberties.retain(|&point| self.is_empty(point));
        liberties.sort_unstable();
        liberties.dedup();
        liberties
    }

    #[inline]
    fn touches_empty(&self, point: Point) -> bool {
        self.cells[point.index()] >= LIBERTY
    }

    /// Whether a neighbour of the same colour touches an empty point. This finds most liberties
    /// that [`Board::touches_empty`] misses, more cheaply than a flood fill does.
    #[inline(always)]
    fn friend_touches_empty(&self, stone: Point, color: Color) -> bool {
        // The four neighbours are tested at once, since branches on them would be mispredicted.
        let cells = u32::from_le_bytes(stone.neighbors().map(|next| self.cells[next.index()]));
        let friends = cells >> cell(Some(color)).trailing_zeros() & 0x0101_0101;
        cells & (friends * u32::from(!CONTENT)) != 0
    }

    /// Puts a stone on an empty point and lifts what it captures, or else its own chain if that
    /// has no liberty. Adds the stones that left to `lifted`.
    #[inline(always)]
    pub(crate) fn play(&mut self, point: Point, color: Color, lifted: &mut Vec<Point>) {
        const ROW: usize = Point::STRIDE as usize;
        let (at, own) = (point.index(), cell(Some(color)));
        // One check of bounds, in place of one for each neighbour.
        assert!((ROW..Point::GRID - ROW).contains(&at));
        self.cells[at] ^= EMPTY | own;
        let around = [at - ROW, at + 1, at + ROW, at - 1];
        around.iter().for_each(|&next| self.cells[next] = self.cells[next].wrapping_sub(LIBERTY));
        for next in around {
            // A cell that equals a colour is a stone that touches no empty point. Flipping the
            // bits gives the enemy's colour without a branch.
            if self.cells[next] == own ^ (BLACK | WHITE) {
                self.lift_if_smothered(Point::from_index(next as u16), color.opponent(), lifted);
            }
        }
        if self.cells[at] == own {
            self.lift_if_smothered(point, color, lifted);
        }
    }

    /// Lifts the chain of `stone` if it has no liberty. The stone itself must touch no empty point.
    #[inline(always)]
    fn lift_if_smothered(&mut self, stone: Point, color: Color, lifted: &mut Vec<Point>) {
        if !self.friend_touches_empty(stone, color) {
            self.flood_and_lift(stone, lifted);
        }
    }

    /// Flood fills the chain of `start`, and lifts it unless one of its stones has a liberty.
    /// `start` itself has none.
    #[inline(never)]
    fn flood_and_lift(&mut self, start: Point, lifted: &mut Vec<Point>) {
        let own = self.cells[start.index()];
        let first = lifted.len();
        lifted.push(start);
        self.cells[start.index()] = VISITED;
        let (mut visited, mut breathes) = (first, false);
        while !breathes && visited < lifted.len() {
            for next in lifted[visited].neighbors() {
                breathes |= (self.cells[next.index()] & own != 0) & self.touches_empty(next);
                if self.cells[next.index()] == own {
                    self.cells[next.index()] = VISITED;
                    lifted.push(next);
                }
            }
            visited += 1;
        }
        for &stone in &lifted[first..] {
            self.cells[stone.index()] = own;
        }
        if breathes {
            lifted.truncate(first);
        }
        for &stone in &lifted[first..] {
            self.set(stone, None);
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Board {}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size.height() {
            for point in self.size.row(row) {
                f.write_str(match self.get(point) {
                    Some(Color::Black) => "X",
                    Some(Color::White) => "O",
                    None => ".",
                })?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
