//! Running counts for the report. Tallies of any split of the input merge into the same whole.

use std::collections::BTreeMap;

use serde::Serialize;
use sgfkit::{ByColor, Color, Date, GameResult, Info, Validation, Victory};

use super::groups::{Groups, Key};

/// The keys that the report breaks its games down by.
const KEYS: [Key; 6] = [Key::Year, Key::Size, Key::Rules, Key::Komi, Key::Handicap, Key::Player];

/// How a game ended, apart from who won.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    fn of(result: Option<GameResult>) -> Ending {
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

#[derive(Default)]
pub struct Tally {
    pub invalid: u64,
    /// The first and the last.
    pub dates: Option<(Date, Date)>,
    /// Games for each ending and winner.
    pub results: BTreeMap<(Ending, Option<Color>), u64>,
    /// Games for each length.
    pub lengths: BTreeMap<u32, u64>,
    pub captures: ByColor<u64>,
    groups: [Groups; KEYS.len()],
}

impl Tally {
    pub fn add(&mut self, info: &Info, validation: &Validation) {
        self.invalid += u64::from(!validation.is_valid());
        self.widen_dates(info.date.map(|date| (date, date)));
        *self
            .results
            .entry((Ending::of(info.result), info.result.and_then(GameResult::winner)))
            .or_default() += 1;
        if let Some((moves, captures)) = validation.moves.zip(validation.captures) {
            *self.lengths.entry(moves).or_default() += 1;
            Color::BOTH
                .into_iter()
                .for_each(|color| self.captures[color] += u64::from(captures[color]));
        }
        for (key, groups) in KEYS.into_iter().zip(&mut self.groups) {
            groups.add(key, info, validation);
        }
    }

    pub fn merge(&mut self, other: Tally) {
        self.invalid += other.invalid;
        self.widen_dates(other.dates);
        other
            .results
            .into_iter()
            .for_each(|(result, games)| *self.results.entry(result).or_default() += games);
        other
            .lengths
            .into_iter()
            .for_each(|(moves, games)| *self.lengths.entry(moves).or_default() += games);
        Color::BOTH.into_iter().for_each(|color| self.captures[color] += other.captures[color]);
        self.groups.iter_mut().zip(other.groups).for_each(|(groups, more)| groups.merge(more));
    }

    fn widen_dates(&mut self, dates: Option<(Date, Date)>) {
        self.dates =
            self.dates.into_iter().chain(dates).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    }

    /// # Panics
    /// If the report does not use `key`.
    pub fn by(&self, key: Key) -> &Groups {
        &self.groups[KEYS.iter().position(|&known| known == key).expect("a key of the report")]
    }
}
