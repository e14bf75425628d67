//! Recognises a game, or a part of a position, however the board is turned.

mod canonical;
mod pattern;

pub use canonical::Canonical;
pub use pattern::{Occurrence, Pattern};
