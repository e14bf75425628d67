//! Fixed random keys, whose exclusive or identifies a position.

use super::{Color, Point};

/// The next number of the SplitMix64 sequence: the same on every machine.
pub(crate) const fn splitmix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

#[inline]
pub(crate) fn key(point: Point, color: Color) -> u64 {
    splitmix(&mut (2 * point.index() as u64 + color as u64))
}
