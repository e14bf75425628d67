//! The parts of the report that are about the player whom `--for` names.

use std::collections::BTreeMap;

use serde::Serialize;
use sgfkit::record::Rank;
use sgfkit::search::player_key;

use super::groups::{Counts, Group};
use super::key::Key;
use super::tally::Tally;
use crate::cli::columns::Value;

/// Ranks are told by the month for up to this many years, and else by the year.
const MOST_YEARS_BY_MONTH: usize = 2;

/// The figures about one player. The wins and losses of each group are the player's.
#[derive(Serialize)]
pub struct Personal {
    pub player: String,
    pub colors: Vec<Group>,
    pub opponents: Vec<Group>,
    pub openings: Vec<Group>,
    pub josekis: Vec<Group>,
    pub endings: Vec<Group>,
    #[serde(skip)]
    pub ranks: Vec<RankPeriod>,
    #[serde(skip)]
    handicap_sides: Vec<Group>,
    #[serde(skip)]
    joseki_roles: Vec<Group>,
}

/// The player's rank in one month or year.
pub struct RankPeriod {
    pub period: String,
    /// The rank in most of the period's games.
    pub usual: Rank,
    /// The lowest rank and the highest, in words, if they differ.
    pub spread: String,
    pub games: u64,
}

impl Personal {
    /// The player's figures from `tally`. `asked` is the name as it was typed. Each table keeps its
    /// `top` rows.
    pub fn of(tally: &Tally, asked: &str, top: usize) -> Personal {
        let [all, largest] =
            [None, Some(top)].map(|top| move |key| tally.groups(Key::named(key), top));
        let mut spellings = all("player").into_iter().map(|group| group.name());
        let recorded = spellings.find(|name| player_key(name) == player_key(asked));
        Personal {
            player: recorded.unwrap_or(asked.to_owned()),
            colors: largest("color"),
            opponents: largest("opponent"),
            openings: largest("opening"),
            josekis: largest("joseki"),
            endings: all("outcome,ending"),
            ranks: rank_periods(&all("date,rank")),
            handicap_sides: all("handicap,color"),
            joseki_roles: all("joseki,role"),
        }
    }

    /// The even games, then each handicap that the player took, and then each that the player gave.
    pub fn handicaps(&self) -> Vec<(String, Counts)> {
        let mut rows: BTreeMap<(bool, u64), Counts> = BTreeMap::new();
        for group in &self.handicap_sides {
            if let [Value::Number(stones), color] = &group.label {
                let gives = *stones > 0 && *color == "white".into();
                rows.entry((gives, *stones)).or_default().merge(group.counts);
            }
        }
        let name = |(gives, stones)| match stones {
            0 => "no handicap".to_owned(),
            _ if gives => format!("giving {stones} stones"),
            _ => format!("taking {stones} stones"),
        };
        rows.into_iter().map(|(side, counts)| (name(side), counts)).collect()
    }

    /// The games in which the player began `joseki`, and those in which the player answered it. An old
    /// shard's summary does not tell them apart, and then there is only `joseki` itself.
    pub fn roles<'p>(&'p self, joseki: &'p Group) -> Vec<&'p Group> {
        let is_of_joseki = |group: &&Group| group.label[0] == joseki.label[0];
        let roles: Vec<&Group> = self.joseki_roles.iter().filter(is_of_joseki).rev().collect();
        if roles.is_empty() { vec![joseki] } else { roles }
    }
}

/// The player's rank in each period. `groups` are the player's games by date and rank.
fn rank_periods(groups: &[Group]) -> Vec<RankPeriod> {
    let by_start_of_date = |length: usize| {
        let mut periods: BTreeMap<String, BTreeMap<Rank, u64>> = BTreeMap::new();
        for group in groups {
            if let [Value::Text(date), Value::Rank(rank)] = &group.label {
                let ranks = periods.entry(date.chars().take(length).collect()).or_default();
                *ranks.entry(*rank).or_default() += group.counts.games;
            }
        }
        periods
    };
    let mut periods = by_start_of_date("2024".len());
    if periods.len() <= MOST_YEARS_BY_MONTH {
        periods = by_start_of_date("2024-05".len());
    }
    let summed_up = |(period, ranks): (String, BTreeMap<Rank, u64>)| {
        let (lowest, highest) = (ranks.keys().next()?, ranks.keys().next_back()?);
        Some(RankPeriod {
            period,
            usual: *ranks.iter().max_by_key(|&(_, games)| games)?.0,
            spread: if lowest == highest {
                String::new()
            } else {
                format!("{lowest} to {highest}")
            },
            games: ranks.values().sum(),
        })
    };
    periods.into_iter().filter_map(summed_up).collect()
}
