//! Recognises a game, or a part of a position, however the board is turned.

mod canonical;
mod difference;
mod duplicates;
mod pattern;

pub use canonical::Canonical;
pub use difference::{Difference, Divergence, DivergenceKind};
pub use duplicates::Fingerprint;
pub use pattern::{Occurrence, Pattern};
