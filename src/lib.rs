//! Reads, checks, counts and rewrites Go game records.
//!
//! [`read`] turns bytes into [`Game`]s, whatever their encoding and however damaged they are;
//! [`Chunks`] does the same for a collection too large to hold. Nothing here prints or exits,
//! and a fault in a record is a [`Diagnostic`], not an error.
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

mod export;

mod foreign;

mod view;

mod search;

mod game;

mod read;

mod repair;

pub use check::conditions::Conditions;
pub use decode::Encoding;
pub use diagnostic::{Code, Diagnostic, Location, Safety, Setting, Severity};
pub use export::Reshape;
pub use game::{Format, Game, ValidateOptions, Validation};
pub use go::{
    Board, ByColor, Color, HandicapBonus, Ko, Move, Point, Points, Rectangle, Rules, Scoring, Size,
    Suicide, Symmetry, Tax, UnknownRules,
};
pub use limits::Limits;
pub use read::{Chunk, Chunks, ReadOptions, read};
pub use record::{Date, GameResult, Info, Overrides, Player, Rank, UnknownResult, Victory};
pub use repair::{Change, Repair, repair};
pub use score::{
    AddedMove, Cause, Count, DeadSource, DeadStones, Purpose, Score, ScoreError, ScoreOptions,
    SideScore, Status,
};
pub use search::{Canonical, Occurrence, Pattern};
pub use view::{Drawing, Marker, Moment, Note, View};
