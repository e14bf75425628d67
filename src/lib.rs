//! Reads, checks, counts and rewrites Go game records.
//!
//! [`read`] turns bytes into [`Game`]s, whatever their encoding and however damaged they are;
//! [`Chunks`] does the same for a collection too large to hold. Nothing here prints or exits,
//! and a fault in a record is a [`Diagnostic`], not an error.
//!
//! | To | Use |
//! |---|---|
//! | Check a game, or count it | [`Game::validate`], [`Game::score`] |
//! | See the board after each move | [`Game::replay`] |
//! | Walk the variations, or read any property | [`Game::root`], [`Node`], [`Game::get`] |
//! | Build a game, or change one | [`Document`], [`Game::document`], [`Game::revised`] |
//! | Try moves, or count a position | [`Position`] |
//!
//! ```
//! use sgfkit::{Code, ReadOptions};
//!
//! let games = sgfkit::read(b"(;SZ[9]PB[Ada];B[ee];W[ee])", &ReadOptions::default());
//! assert_eq!(games[0].info().players.black.name.as_deref(), Some("Ada"));
//!
//! let validation = games[0].validate();
//! assert!(!validation.is_valid());
//! assert_eq!(validation.diagnostics[0].code, Code::Occupied);
//! assert_eq!(validation.diagnostics[0].move_number, Some(2));
//! ```

// In the order in which data flows. A module uses only those above it.
mod go;

mod diagnostic;

mod limits;

mod sgf;

mod decode;

mod record;

mod replay;

mod check;

mod score;

mod position;

mod document;

mod foreign;

mod view;

mod search;

mod game;

mod read;

mod repair;

#[cfg(feature = "fit")]
pub mod fit;

pub use check::conditions::Conditions;
pub use decode::Encoding;
pub use diagnostic::{Code, Diagnostic, Location, Safety, Setting, Severity};
pub use document::{BadName, Document, NodeMut, Reshape};
pub use game::{Format, Game, MainLine, MainLineError, Node, Step, ValidateOptions, Validation};
pub use go::{
    Board, ByColor, Color, HandicapBonus, Ko, Move, Point, Points, Rectangle, Rules, Scoring, Size,
    Suicide, Symmetry, Tax, UnknownRules,
};
pub use limits::Limits;
pub use position::{IllegalMove, Position};
pub use read::{Chunk, Chunks, ReadOptions, read};
pub use record::{Date, GameResult, Info, Overrides, Player, Rank, Record, UnknownResult, Victory};
pub use repair::{Change, Repair, ReviseError, Revision, repair};
pub use score::{
    AddedMove, Cause, Count, DeadSource, DeadStones, MarginRange, Purpose, Score, ScoreError,
    ScoreOptions, SideScore, Status,
};
pub use search::{
    Canonical, Difference, Divergence, DivergenceKind, Fingerprint, Occurrence, Pattern,
};
pub use view::{Drawing, Marker, Moment, NodeChange, Note, View};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Settings under which a property test tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() }
}
