//! The game information, normalised, as callers see it.

use std::borrow::Cow;

use super::{Date, GameResult, Rank, Ranking, Record, date, rank, server};
use crate::go::{ByColor, Points, Rules, Size};
use crate::sgf::{PropId, Tree};

/// Who played, when, under what conditions and with what result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The two players.
    pub players: ByColor<Player>,
    /// The first day of play.
    pub date: Option<Date>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The board. `None` if the record is no game of Go that can be replayed, and then so are the
    /// rules, komi and result.
    pub size: Option<Size>,
    /// The rules that the game is judged by, after any overrides.
    pub rules: Option<Rules>,
    /// In points.
    pub komi: Option<Points>,
    /// The number of handicap stones: 0, or 2 and more.
    pub handicap: u32,
    /// The result as recorded, with its margin in points.
    pub result: Option<GameResult>,
}

/// One side's player, or pair of players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The name; where none is given, the team's.
    pub name: Option<String>,
    /// From `BR` or `WR`, or else from beside the name.
    pub rank: Option<Ranking>,
    /// The team or country.
    pub team: Option<String>,
}

impl Player {
    /// The rank as a grade; for a pair, the first player's. `None` for a title.
    pub fn grade(&self) -> Option<Rank> {
        self.rank.as_ref()?.grade()
    }
}

impl Info {
    pub(crate) fn read(tree: &Tree, record: Option<&Record>) -> Info {
        let header = tree.header();
        let owned = |id| header.text(id).map(Cow::into_owned);
        let is_gogod = server::is_gogod(&header);
        let players = ByColor::from_fn(|color| {
            let [name, rank, team] =
                [PropId::PB, PropId::BR, PropId::BT].map(|id| id.for_color(color));
            let mut player = Player {
                name: owned(name).or_else(|| owned(team)),
                rank: header.text(rank).and_then(|rank| rank::read(&rank, is_gogod)),
                team: owned(team),
            };
            if player.rank.is_none()
                && let Some((name, rank)) = player.name.as_deref().and_then(rank::split_name)
            {
                (player.name, player.rank) = (Some(name.to_owned()), Some(Ranking::Grade(rank)));
            }
            player
        });
        Info {
            players,
            date: header.text(PropId::DT).and_then(|text| date::read(&text).value),
            event: owned(PropId::EV),
            size: record.map(|record| record.size),
            rules: record.map(|record| record.rules),
            komi: record.and_then(|record| record.komi),
            handicap: record.map_or(0, |record| record.handicap.stones),
            result: record.and_then(|record| record.result),
        }
    }
}
