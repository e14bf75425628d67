//! Counts a game: which stones are dead, how it would have been finished, and whose each point is.
//!
//! The recorded result is no input to that; it can only supply a komi that the record lacks.
//! `docs/scoring.md` explains the method.
//!
//! ```
//! use sgfkit::score::ScoreOptions;
//!
//! let sgf = b"(;SZ[9]KM[6.5]AB[ea:ei]AW[fa:fi];B[];W[])";
//! let score = sgfkit::read(sgf, &Default::default())[0].score(&ScoreOptions::default())?;
//! assert_eq!(score.count.unwrap().describe(), "B+2.5");
//! # Ok::<(), sgfkit::score::ScoreError>(())
//! ```

mod board;
mod finish;
mod frame;
mod judgement;
mod life;
mod marks;
mod playout;
mod position;
mod referee;
mod stored;
mod territory;
mod verdict;

pub use finish::{AddedMove, Purpose};
pub use verdict::audit::Cause;
pub use verdict::sheet::{Count, DeadSource, KomiUsed, MarginRange, SideScore};

pub(crate) use position::FinalPosition;
pub(crate) use referee::rule;
pub(crate) use stored::Stored;
#[cfg(feature = "fit")]
pub(crate) use {playout::fit as fit_playouts, verdict::fit as fit_range};

use serde::Serialize;

use crate::go::Point;
use crate::record::{GameResult, Record, Victory};

/// How to count. Start from the default, and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// Which stones are dead.
    pub dead: DeadStones,
    /// Count the position as it stands, even if the dame are not filled.
    pub as_is: bool,
    /// Whether a false eye that would have to be filled is a point of territory. By default it
    /// is not, unless the rules have pass stones or the record is from OGS.
    pub count_false_eyes: Option<bool>,
    /// Count a game even if it was won by resignation, on time or by forfeit, or was void.
    pub all: bool,
}

/// Where the knowledge of dead stones comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum DeadStones {
    /// The record's marks if they cover the board, and otherwise [`Auto`](DeadStones::Auto).
    #[default]
    MarksOrAuto,
    /// The record's `TB` and `TW`.
    Marks,
    /// Found from the position.
    Auto,
    /// Every stone lives.
    None,
    /// The chains at these points.
    Given(Vec<Point>),
}

/// Whether a game was counted, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The game was over, and has been counted.
    Counted,
    /// It is too early to count, so the count is an estimate.
    Unfinished,
    /// Recorded as won by resignation.
    Resignation,
    /// Recorded as won on time.
    Time,
    /// Recorded as won by forfeit.
    Forfeit,
    /// Recorded as having no result.
    Void,
    /// The main line cannot be replayed, or has an error.
    Invalid,
}

/// The outcome of asking for a count.
#[derive(Clone, Debug)]
pub struct Score {
    /// Whether the game was counted.
    pub status: Status,
    /// The count, if the status is `Counted` or `Unfinished`.
    pub count: Option<Count>,
}

/// The options do not fit the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    /// [`DeadStones::Marks`] was asked for.
    #[error("the record marks no territory with TB or TW")]
    NoMarks,
    /// A point of [`DeadStones::Given`] is empty. Holds its name.
    #[error("no stone stands at {0}, so it cannot be dead")]
    NoStone(String),
}

impl Score {
    pub(crate) const INVALID: Score = Score { status: Status::Invalid, count: None };
}

pub(crate) fn score(record: &Record, options: &ScoreOptions) -> Result<Score, ScoreError> {
    let uncounted = match record.result {
        _ if options.all => None,
        Some(GameResult::Win(_, Victory::Resignation)) => Some(Status::Resignation),
        Some(GameResult::Win(_, Victory::Time)) => Some(Status::Time),
        Some(GameResult::Win(_, Victory::Forfeit)) => Some(Status::Forfeit),
        Some(GameResult::Void) => Some(Status::Void),
        _ => None,
    };
    if let Some(status) = uncounted {
        return Ok(Score { status, count: None });
    }
    let mut ruling = rule(&FinalPosition::of_record(record), options)?;
    if let Some(recorded) = record.result
        && ruling.is_over
    {
        ruling.count.imply_komi(recorded);
    }
    let status = if ruling.is_over { Status::Counted } else { Status::Unfinished };
    Ok(Score { status, count: Some(ruling.count) })
}
