//! Counts a game: which stones are dead, how it would have been finished, and whose each point is.
//!
//! The recorded result is no input to that; it can only supply a komi that the record lacks.
//! `docs/counting.md` explains the method.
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
mod recount;
mod referee;
mod stored;
mod territory;
mod verdict;

pub use finish::{AddedMove, Purpose};
pub use verdict::audit::{Cause, Verdict};
pub use verdict::sheet::{Count, DeadSource, KomiUsed, MarginRange, SideScore};

pub(crate) use position::FinalPosition;
pub(crate) use referee::rule;
pub(crate) use stored::Stored;
#[cfg(feature = "fit")]
pub(crate) use {playout::fit as fit_playouts, verdict::fit as fit_range};

use serde::Serialize;

use crate::go::{ByColor, Move, Point, Points};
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
    /// is not, unless the rules have pass stones or the record's server counted them.
    pub count_false_eyes: Option<bool>,
    /// Count a game even if it was won by resignation, on time or by forfeit, or was void.
    pub all: bool,
    /// The prisoners that each side took before the record begins, in place of any that it gives.
    pub captures: Option<ByColor<u32>>,
    /// Moves to finish the game with, such as an engine's. Whatever they leave is finished as usual.
    pub finishing: Vec<Move>,
}

/// Where the knowledge of dead stones comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum DeadStones {
    /// The record's marks if they cover the board, and otherwise [`Auto`](DeadStones::Auto).
    #[default]
    MarksOrAuto,
    /// The record's `TB` and `TW`.
    Marks,
    /// The dead stones are found from the position.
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
    /// The game stops too early to count, so the count is an estimate.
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
    /// The count, if the status is `Counted`, or `Unfinished` and play has begun.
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
    /// A move of [`ScoreOptions::finishing`] is on a stone, or off the board.
    #[error("a finishing move is not on an empty point")]
    NoRoom,
}

impl Score {
    pub(crate) const INVALID: Score = Score { status: Status::Invalid, count: None };

    /// How `recorded` stands to the count. `None` unless both were reached by counting.
    pub fn verdict(&self, recorded: GameResult) -> Option<Verdict> {
        match &self.count {
            Some(count) => count.verdict(recorded, self.status == Status::Counted),
            None => recorded
                .margin()
                .filter(|_| self.status == Status::Unfinished && recorded != GameResult::Draw)
                .map(|_| Verdict::Unconfirmed),
        }
    }
}

pub(crate) fn score(record: &Record, options: &ScoreOptions) -> Result<Score, ScoreError> {
    let uncounted = match record.terms.result {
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
    let ending = FinalPosition::of_record(record, options.captures);
    let mut ruling = rule(&ending, options)?;
    let has_no_play = record.moves().next().is_none()
        && ending.board.stones().count() <= record.terms.handicap.stones as usize;
    if !ruling.is_over && has_no_play {
        return Ok(Score { status: Status::Unfinished, count: None });
    }
    if let Some(recorded) = record.terms.result {
        let count = &mut ruling.count;
        if ruling.is_over {
            count.imply_komi(recorded);
            count.cause = count.slip(recorded);
        }
        if count.cause.is_none()
            && count.verdict(recorded, ruling.is_over) > Some(Verdict::Plausible)
        {
            count.cause = recount::variation(record, options, recorded).map(Cause::Variation);
        }
        if count.cause.is_none() && ruling.is_over {
            find_cause_on_board(count, recorded, &ending, options);
        }
    }
    if ending.stored.is_some() && ruling.count.dead_source == DeadSource::Marks {
        explain_stored(&mut ruling.count, record, options)?;
    }
    let status = if ruling.is_over { Status::Counted } else { Status::Unfinished };
    Ok(Score { status, count: Some(ruling.count) })
}

/// Adds the reasons to a stored count, which does not hold them. They are taken from a new count
/// that comes out the same.
fn explain_stored(
    count: &mut Count,
    record: &Record,
    options: &ScoreOptions,
) -> Result<(), ScoreError> {
    let verdict = record.terms.result.and_then(|recorded| count.verdict(recorded, true));
    if count.is_sure() && verdict <= Some(Verdict::Plausible) {
        return Ok(());
    }
    let anew = score(record, &ScoreOptions { dead: DeadStones::Auto, ..options.clone() })?.count;
    if let Some(anew) = anew.filter(|anew| (anew.margin, &anew.dead) == (count.margin, &count.dead))
    {
        (count.cause, count.record_dead) = (anew.cause, anew.record_dead);
        (count.doubtful, count.open_borders) = (anew.doubtful, anew.open_borders);
    }
    Ok(())
}

/// Looks for dead stones or open borders that explain why `recorded` differs.
fn find_cause_on_board(
    count: &mut Count,
    recorded: GameResult,
    ending: &FinalPosition,
    options: &ScoreOptions,
) {
    let Some(margin) = recorded.margin() else { return };
    // One point is lost or gained in counting far more often than in any other way.
    let is_slight = (margin - count.margin).abs() <= Points::whole(1);
    if is_slight || !matches!(count.komi, KomiUsed::Stated(_)) {
        return;
    }
    if count.dead_source == DeadSource::Auto
        && count.verdict(recorded, true) > Some(Verdict::Plausible)
    {
        count.record_dead = recount::record_dead(ending, options, count, margin);
    }
    if count.record_dead.is_some() {
        count.cause = Some(Cause::DeadStones);
    } else if count.fits_closed_borders(margin) {
        count.cause = Some(Cause::OpenBorder);
    }
}
