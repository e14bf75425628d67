//! The first moves in each corner of a game, however the corner is turned or coloured.

use std::cmp::Reverse;
use std::fmt;

use arrayvec::ArrayVec;

use crate::go::{Color, Point, Size};
use crate::record::Record;

const MOVES: usize = 6;
/// A corner reaches up to the middle lines, which are no part of it.
const LINES: u8 = 9;

/// The first six moves in a corner of a 19x19 board. A handicap stone counts as the first.
///
/// A joseki displays in the upper right corner with Black first, such as `Q16 R17 R16 Q17 P17 P18`.
/// A `pass` stands where a side has played elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joseki {
    /// The side that began the joseki in the game.
    pub first: Color,
    /// Each stone's lines from the side and from the top, and whether it is of the side that began.
    stones: [(u8, u8, bool); MOVES],
}

impl Record<'_> {
    /// The joseki of each corner that has at least six moves. A game that starts from a composed
    /// position has none.
    pub fn josekis(&self) -> Vec<Joseki> {
        let (setup, moves) = super::canonical::split_at_opening(self);
        if self.size != Size::STANDARD || super::canonical::is_composed(&setup) {
            return Vec::new();
        }
        let mut corners: [ArrayVec<(u8, u8, Color), MOVES>; 4] = Default::default();
        for (point, color) in setup.into_iter().chain(moves) {
            let [(across, right), (down, lower)] = [point.column(), point.row()]
                .map(|line| (line.min(2 * LINES - line), line > LINES));
            if across < LINES && down < LINES {
                let _ = corners[usize::from(right) + 2 * usize::from(lower)]
                    .try_push((across, down, color));
            }
        }
        let joseki = |stones: [(u8, u8, Color); MOVES]| {
            let first = stones[0].2;
            let stones = stones.map(|(across, down, color)| (across, down, color == first));
            let mirrored = stones.map(|(across, down, is_first)| (down, across, is_first));
            // As a player would lay it out: the first stone off the diagonal is on the right side.
            Joseki {
                first,
                stones: std::cmp::min_by_key(stones, mirrored, |stones| {
                    stones.map(|(across, down, _)| (across, Reverse(down)))
                }),
            }
        };
        corners.into_iter().filter_map(|stones| stones.into_inner().ok()).map(joseki).collect()
    }
}

impl fmt::Display for Joseki {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &(across, down, side)) in self.stones.iter().enumerate() {
            let gap = match place.checked_sub(1) {
                None => "",
                Some(before) if self.stones[before].2 == side => " pass ",
                Some(_) => " ",
            };
            f.write_str(gap)?;
            f.write_str(&Size::STANDARD.name_of(Point::at(2 * LINES - across, down)))?;
        }
        Ok(())
    }
}

#[test]
fn a_joseki_is_the_same_in_any_corner_and_colour() {
    let named = |sgf: &str| {
        Record::of_text(sgf)
            .josekis()
            .iter()
            .map(|joseki| (joseki.first, joseki.to_string()))
            .collect::<Vec<_>>()
    };
    let wanted = "Q16 R17 R16 Q17 P16 O18".to_owned();
    assert_eq!(
        named("(;B[pd];W[qc];B[pc];W[qd];B[pe];W[rf];B[dd])"),
        [(Color::Black, wanted.clone())]
    );
    assert_eq!(named("(;B[jj];W[dp];B[cq];W[cp];B[dq];W[ep];B[fr])"), [(Color::White, wanted)]);
    assert_eq!(
        named("(;HA[2]AB[pd][dp];W[qf];B[jd];W[nc];B[pf];W[pg];B[of])")[0].1,
        "Q16 R14 pass O17 Q14 Q13 P14"
    );
}
