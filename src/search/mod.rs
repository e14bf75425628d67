//! Recognises a game, or a part of a position, however the board is turned.
//!
//! ```
//! use sgfkit::search::Difference;
//!
//! let games = sgfkit::read(b"(;B[pd];W[dp];B[qq]) (;B[dd];W[pp];B[cq])", &Default::default());
//! let [game, mirrored] = [0, 1].map(|place| games[place].record().unwrap());
//! assert_eq!(game.canonical().id(), mirrored.canonical().id());
//! assert!(Difference::of(game, mirrored).is_none());
//! ```

mod canonical;
mod difference;
mod duplicates;
mod info_key;
mod joseki;
mod pattern;
mod player;
mod sketch;
mod stones;

pub use canonical::Canonical;
pub use difference::{Difference, Divergence, DivergenceKind};
pub use duplicates::Fingerprint;
pub use joseki::Joseki;
pub use pattern::{Occurrence, Pattern};
pub use player::{Spellings, are_crossed, player_hash, player_key};
pub use sketch::Sketch;
pub use stones::Stones;

pub(crate) use info_key::InfoKey;
