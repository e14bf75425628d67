//! A list of stones as text, which is the quickest form to store and to compare.

use serde::{Deserialize, Serialize};

use super::canonical::Stone;
use crate::go::{Color, Point, Size};

/// Some of a game's stones, in order. The serialized form is the same in every release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stones(String);

/// A stone is two characters of ASCII, which count up from the space so that JSON need not escape
/// them. The first is its column. The second is its row, plus [`WHITE`] if it is white.
const FIRST: u8 = b' ';
const WHITE: u8 = Size::MAX;
/// A mask that makes the last rows of the very largest boards wrap round to the start of ASCII.
const ASCII: u8 = 0x7F;

impl Stones {
    pub(super) fn of(stones: &[Stone]) -> Stones {
        let letters = |&(point, color): &Stone| {
            [FIRST + point.column(), (FIRST + point.row() + WHITE * color as u8) & ASCII]
        };
        let letters: Vec<[u8; 2]> = stones.iter().map(letters).collect();
        Stones(String::from_utf8(letters.into_flattened()).expect("the letters are ASCII"))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len() / 2
    }

    /// The stones. Even if the text is damaged, they are all on a board of this `size`.
    pub(super) fn on(&self, size: Size) -> impl Iterator<Item = Stone> {
        self.0.as_bytes().as_chunks().0.iter().map(move |letters: &[u8; 2]| {
            let [column, row] = letters.map(|letter| letter.wrapping_sub(FIRST) & ASCII);
            let (row, color) =
                if row < WHITE { (row, Color::Black) } else { (row - WHITE, Color::White) };
            (Point::at(column.min(size.width() - 1), row.min(size.height() - 1)), color)
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Stone> {
        self.on(Size::new(Size::MAX, Size::MAX).expect("this is the largest board"))
    }
}

#[test]
fn every_stone_of_the_largest_board_is_read_back() {
    let points = Size::new(Size::MAX, Size::MAX).unwrap().points();
    let stones: Vec<Stone> =
        points.flat_map(|point| Color::BOTH.map(|color| (point, color))).collect();
    assert!(Stones::of(&stones).iter().eq(stones));
}
