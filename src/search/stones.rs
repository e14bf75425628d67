//! A list of stones as text, which is the quickest form to store and to compare.

use serde::{Deserialize, Serialize};

use super::canonical::Stone;
use crate::go::{Color, Point, Size};

/// Some of a game's stones, in order. The serialized form is the same in every release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stones(String);

/// Each stone has a number, which is written as two digits in this base, from `0` upward in ASCII.
const BASE: u16 = 74;
const LINES: u16 = Size::MAX as u16;

impl Stones {
    pub(super) fn of(stones: &[Stone]) -> Stones {
        let digits = |&(point, color): &Stone| {
            let number =
                (u16::from(point.column()) * LINES + u16::from(point.row())) * 2 + color as u16;
            [number / BASE, number % BASE].map(|digit| b'0' + digit as u8)
        };
        let digits: Vec<[u8; 2]> = stones.iter().map(digits).collect();
        Stones(String::from_utf8(digits.into_flattened()).expect("the digits are ASCII"))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len() / 2
    }

    /// A damaged text gives other stones, but none beyond the largest board.
    pub(super) fn iter(&self) -> impl Iterator<Item = Stone> {
        self.0.as_bytes().as_chunks().0.iter().map(|digits: &[u8; 2]| {
            let [high, low] = digits.map(|digit| u16::from(digit.wrapping_sub(b'0')));
            let (place, is_white) = ((high * BASE + low) / 2, low % 2 == 1);
            let point = Point::at((place / LINES % LINES) as u8, (place % LINES) as u8);
            (point, if is_white { Color::White } else { Color::Black })
        })
    }
}

#[test]
fn every_stone_of_the_largest_board_is_read_back() {
    let points = Size::new(Size::MAX, Size::MAX).unwrap().points();
    let stones: Vec<Stone> =
        points.flat_map(|point| Color::BOTH.map(|color| (point, color))).collect();
    assert!(Stones::of(&stones).iter().eq(stones));
}
