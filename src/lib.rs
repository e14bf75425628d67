//! Reads, checks, counts and rewrites Go game records.
//!
//! [`read`] turns bytes into [`Game`]s, whatever their encoding and however damaged they are;
//! [`Chunks`] does the same for a collection too large to hold. Nothing here prints or exits,
//! and a fault in a record is a [`Diagnostic`](diagnostic::Diagnostic), not an error.
//!
//! | To | Use |
//! |---|---|
//! | Check a game | [`Game::validate`], [`diagnostic`] |
//! | Know who played, when, and with what result | [`Game::info`], [`record`] |
//! | Count a game | [`Game::score`], [`score`] |
//! | See the board after each move | [`Game::replay`], [`go`] |
//! | Walk the variations, or read any property | [`Game::root`], [`Node`], [`Game::get`] |
//! | Try moves, or count a position | [`Position`] |
//! | Build a game, change one, or write it | [`Game::document`], [`document`] |
//! | Change a file and keep its layout | [`Game::revised`], [`repair`] |
//! | Draw a game | [`view`] |
//! | Find copies and patterns | [`search`] |
//! | Merge copies, or prove that one holds another | [`Game::merged`], [`Game::gaps_in`], [`merge`] |
//! | Give a game to an engine | [`Game::main_line`], [`engine`] |
//!
//! ```
//! use sgfkit::ReadOptions;
//!
//! let games = sgfkit::read(b"(;SZ[9]PB[Ada];B[ee];W[ee])", &ReadOptions::default());
//! assert_eq!(games[0].info().players.black.name.as_deref(), Some("Ada"));
//!
//! assert!(!games[0].validate().is_valid());
//! ```

// In the order in which data flows. A module uses only those above it.
mod parse_error;

pub mod go;

pub mod diagnostic;

mod limits;

mod sgf;

mod decode;

pub mod record;

mod replay;

mod check;

pub mod score;

mod position;

pub mod document;

mod foreign;

pub mod view;

pub mod search;

mod game;

pub mod engine;

mod read;

pub mod merge;

pub mod repair;

#[cfg(feature = "fit")]
pub mod fit;

pub use check::conditions::Conditions;
pub use decode::Encoding;
pub use game::{Format, Game, Node, Step, ValidateOptions, Validation};
pub use limits::Limits;
pub use parse_error::ParseError;
pub use position::{IllegalMove, Position};
pub use read::{Chunk, Chunks, ReadOptions, read};

// What nearly every program needs from the modules.
#[doc(no_inline)]
pub use {
    document::{BadName, Document, NodeMut},
    go::{Color, Move, Point, Points, Rules, Size},
    score::ScoreOptions,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Settings under which a property test tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() }
}
