//! The game information, normalised, as callers see it.

use std::borrow::Cow;

use super::{Date, GameResult, Komi, Player, Record, date, dialect, player};
use crate::go::{ByColor, Rules, Size};
use crate::sgf::{PropId, Tree};

/// Who played, when, under what conditions and with what result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The two players.
    pub players: ByColor<Player>,
    /// The first day of play.
    pub date: Option<Date>,
    /// The last day of play, which is the first unless the record gives several days or a range.
    pub last_date: Option<Date>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The board. `None` if the record is no game of Go that can be replayed, and then so are the
    /// rules, komi and result.
    pub size: Option<Size>,
    /// The rules that the game is judged by, after any overrides.
    pub rules: Option<Rules>,
    /// The komi, in points.
    pub komi: Komi,
    /// The number of handicap stones: 0, or 2 and more.
    pub handicap: u32,
    /// The result as recorded, with its margin in points.
    pub result: Option<GameResult>,
}

impl Info {
    /// Whether the game is known to have been played between two bounds, from its first day to its last.
    pub fn is_within(&self, first: Option<Date>, last: Option<Date>) -> bool {
        [self.date, self.last_date]
            .iter()
            .all(|date| date.is_some_and(|date| date.is_within(first, last)))
    }

    pub(crate) fn read(tree: &Tree, record: Option<&Record>) -> Info {
        let header = tree.header();
        let dates = header.text(PropId::DT).unwrap_or_default();
        let date = if dates.is_empty() { None } else { date::read(&dates).value };
        let rank = |color| match record {
            Some(record) => record.terms.ranks[color].clone(),
            None => player::rank(&header, color, dialect::habits(&header, None)),
        };
        Info {
            players: ByColor::from_fn(|color| Player::read(&header, color, rank(color))),
            date,
            last_date: date.and_then(|first| date::read_days(&dates, first).pop()),
            event: header.text(PropId::EV).map(Cow::into_owned),
            size: record.map(|record| record.size),
            rules: record.map(|record| record.rules),
            komi: record.map_or(Komi::Unknown, |record| record.komi),
            handicap: record.map_or(0, |record| record.terms.handicap.stones),
            result: record.and_then(|record| record.terms.result),
        }
    }
}
