//! How a game ended, apart from who won.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use sgfkit::record::{GameResult, Victory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Resignation,
    Points,
    Time,
    Forfeit,
    Unspecified,
    Draw,
    Void,
    Unknown,
}

impl Ending {
    pub const NAMES: [&str; 8] =
        ["resignation", "points", "time", "forfeit", "unspecified", "draw", "void", "unknown"];

    pub fn name(self) -> &'static str {
        Ending::NAMES[self as usize]
    }

    pub fn of(result: Option<GameResult>) -> Ending {
        match result {
            Some(GameResult::Win(_, Victory::Resignation)) => Ending::Resignation,
            Some(GameResult::Win(_, Victory::Points(_))) => Ending::Points,
            Some(GameResult::Win(_, Victory::Time)) => Ending::Time,
            Some(GameResult::Win(_, Victory::Forfeit)) => Ending::Forfeit,
            Some(GameResult::Win(..)) => Ending::Unspecified,
            Some(GameResult::Draw) => Ending::Draw,
            Some(GameResult::Void) => Ending::Void,
            _ => Ending::Unknown,
        }
    }
}
