//! A standard way to turn a position, so that it is judged alike however its record is turned and
//! whichever colour has which stones.

use crate::go::{Board, ByColor, Color, Point, PointMap, Size, Symmetry};

/// A way to turn a position and swap its colours. In the frame, Black is to play.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    symmetry: Symmetry,
    swaps_colors: bool,
    /// The size of the board that is turned.
    size: Size,
}

impl Frame {
    /// The frame that gives the board which sorts first.
    pub fn of(board: &Board, to_play: Color) -> Frame {
        let frame = |symmetry| Frame {
            symmetry,
            swaps_colors: to_play == Color::White,
            size: board.size(),
        };
        let order = |frame: &Frame| {
            let (size, back) = (frame.turned_size(), frame.inverse());
            let stones = size
                .points()
                .map(|point| board.get(back.point(point)).map(|color| frame.color(color)));
            (size, stones.collect::<Vec<_>>())
        };
        Symmetry::all().map(frame).min_by_key(order).unwrap_or(frame(Symmetry::default()))
    }

    pub fn inverse(self) -> Frame {
        Frame { symmetry: self.symmetry.inverse(), size: self.turned_size(), ..self }
    }

    fn turned_size(self) -> Size {
        self.symmetry.size(self.size)
    }

    pub fn point(self, point: Point) -> Point {
        self.symmetry.point(point, self.size)
    }

    /// `points` as they lie in the frame, row by row, each once.
    pub fn points(self, points: &[Point]) -> Vec<Point> {
        let mut turned: Vec<Point> = points.iter().map(|&point| self.point(point)).collect();
        tiny_sort::stable::sort(&mut turned);
        turned.dedup();
        turned
    }

    pub fn color(self, color: Color) -> Color {
        if self.swaps_colors { color.opponent() } else { color }
    }

    pub fn pair<T: Copy>(self, pair: ByColor<T>) -> ByColor<T> {
        ByColor::from_fn(|color| pair[self.color(color)])
    }

    pub fn board(self, board: &Board) -> Board {
        let mut turned = Board::new(self.turned_size());
        board
            .stones()
            .for_each(|(point, color)| turned.set(self.point(point), Some(self.color(color))));
        turned
    }

    pub fn owners(self, owners: &PointMap<Option<Color>>) -> PointMap<Option<Color>> {
        let back = self.inverse();
        PointMap::from_fn(self.turned_size(), |point| {
            owners[back.point(point)].map(|color| self.color(color))
        })
    }
}
