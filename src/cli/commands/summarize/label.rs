//! What games are grouped by, and the value that each group shares.

use std::borrow::Cow;
use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize, Serializer};
use sgfkit::{Color, Info, Points, Rank, Size};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    Player,
    Year,
    Event,
    Rank,
    Komi,
    Handicap,
    Rules,
    Size,
}

impl Key {
    /// Whether each game counts twice, once for each side.
    pub fn is_about_players(self) -> bool {
        matches!(self, Key::Player | Key::Rank)
    }

    /// Whether its values have an order of their own. If not, the largest group comes first.
    pub fn is_ordered(self) -> bool {
        matches!(self, Key::Year | Key::Rank | Key::Komi | Key::Handicap | Key::Size)
    }
}

/// The value that a group's games share.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    Number(u32),
    Komi(Points),
    Size(Size),
    Rank(Rank),
    Text(Cow<'static, str>),
    Absent,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Number(number) => number.fmt(f),
            Label::Komi(komi) => komi.fmt(f),
            Label::Size(size) => size.fmt(f),
            Label::Rank(rank) => rank.fmt(f),
            Label::Text(text) => text.fmt(f),
            Label::Absent => "not given".fmt(f),
        }
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Label::Number(number) => number.serialize(serializer),
            Label::Komi(komi) => komi.serialize(serializer),
            Label::Size(size) => size.serialize(serializer),
            Label::Absent => serializer.serialize_none(),
            text => serializer.collect_str(text),
        }
    }
}

impl Label {
    pub fn of(key: Key, info: &Info, side: Color) -> Label {
        let player = &info.players[side];
        let text = |text: &String| Label::Text(text.clone().into());
        let label = match key {
            Key::Player => player.name.as_ref().map(text),
            Key::Rank => player.rank.as_ref().map(|rank| Label::parsed(key, rank)),
            Key::Year => info.date.map(|date| Label::Number(date.year().into())),
            Key::Event => info.event.as_ref().map(text),
            Key::Komi => info.komi.map(Label::Komi),
            Key::Handicap => info.size.map(|_| Label::Number(info.handicap)),
            Key::Rules => info.rules.and_then(|rules| Some(Label::Text(rules.name?.into()))),
            Key::Size => info.size.map(Label::Size),
        };
        label.unwrap_or(Label::Absent)
    }

    /// The label of `key` that displays as `text`.
    pub fn parsed(key: Key, text: &str) -> Label {
        let label = match key {
            Key::Year | Key::Handicap => text.parse().ok().map(Label::Number),
            Key::Komi => text.parse().ok().map(Label::Komi),
            Key::Size => text.parse().ok().map(Label::Size),
            Key::Rank if !text.contains('&') => text.parse().ok().map(Label::Rank),
            _ => None,
        };
        label.unwrap_or_else(|| Label::Text(text.to_owned().into()))
    }
}
