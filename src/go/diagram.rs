//! Boards drawn as text, for tests.
//!
//! Rows are split by white space. `X` and `O` are stones, and `x` and `o` dead stones.
//! Any other character is an empty point, which a test may use as a label.

use super::{Board, Color, Point, Size};

fn cells(diagram: &str) -> impl Iterator<Item = (Point, char)> {
    (0..).zip(diagram.split_whitespace()).flat_map(|(row, text)| {
        (0..).zip(text.chars()).map(move |(column, symbol)| (Point::at(column, row), symbol))
    })
}

pub fn board(diagram: &str) -> Board {
    let (corner, _) = cells(diagram).last().expect("a diagram has points");
    let size = Size::new(corner.column() + 1, corner.row() + 1).expect("a diagram fits a board");
    assert_eq!(cells(diagram).count(), size.area(), "the rows differ in length");
    let mut board = Board::new(size);
    for (point, symbol) in cells(diagram) {
        match symbol {
            'X' | 'x' => board.set(point, Some(Color::Black)),
            'O' | 'o' => board.set(point, Some(Color::White)),
            _ => {}
        }
    }
    board
}

/// The points drawn with any of `symbols`.
pub fn labelled(diagram: &str, symbols: &str) -> Vec<Point> {
    cells(diagram).filter(|&(_, symbol)| symbols.contains(symbol)).map(|(point, _)| point).collect()
}
