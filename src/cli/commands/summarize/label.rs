//! What games are grouped by, and the value that each group shares.

use std::borrow::Cow;
use std::fmt;

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sgfkit::Game;
use sgfkit::go::{Color, Points, Size};
use sgfkit::record::{Info, Rank, Ranking};

use crate::cli::args::property::PropertyName;
use crate::cli::args::suggestion::unknown;

/// The first moves of an even game are its opening.
pub const OPENING_MOVES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Player,
    Year,
    Event,
    Rank,
    Komi,
    Handicap,
    Rules,
    Size,
    Decade,
    Color,
    Opponent,
    Opening,
    Property(PropertyName),
}

const NAMES: [(&str, Key); 12] = [
    ("player", Key::Player),
    ("year", Key::Year),
    ("event", Key::Event),
    ("rank", Key::Rank),
    ("komi", Key::Komi),
    ("handicap", Key::Handicap),
    ("rules", Key::Rules),
    ("size", Key::Size),
    ("decade", Key::Decade),
    ("color", Key::Color),
    ("opponent", Key::Opponent),
    ("opening", Key::Opening),
];

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Key, String> {
        let known = NAMES.into_iter().find(|&(known, _)| known == name).map(|(_, key)| key);
        let key = known.or(name.parse().ok().map(Key::Property));
        key.ok_or_else(|| {
            unknown("key", name, NAMES.map(|(name, _)| name))
                + " (an SGF property is in capitals, such as PC)"
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Property(name) => name.fmt(f),
            key => {
                NAMES.iter().filter(|(_, known)| known == key).try_for_each(|(name, _)| name.fmt(f))
            }
        }
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Key {
    /// Whether it means anything only from one player's side.
    pub fn needs_player(self) -> bool {
        matches!(self, Key::Color | Key::Opponent)
    }

    /// Whether each game counts twice, once for each side.
    pub fn is_about_players(self) -> bool {
        matches!(self, Key::Player | Key::Rank)
    }

    /// Whether its values have an order of their own. If not, the largest group comes first.
    pub fn is_ordered(self) -> bool {
        matches!(
            self,
            Key::Year
                | Key::Decade
                | Key::Color
                | Key::Rank
                | Key::Komi
                | Key::Handicap
                | Key::Size
        )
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
    pub fn of(key: Key, game: &Game, info: &Info, side: Color) -> Label {
        let player = &info.players[side];
        let text = |text: &String| Label::Text(text.clone().into());
        let label = match key {
            Key::Player => player.name.as_ref().map(text),
            Key::Rank => player.rank.as_ref().map(|rank| match rank {
                Ranking::Grade(rank) => Label::Rank(*rank),
                other => Label::Text(other.to_string().into()),
            }),
            Key::Year => info.date.map(|date| Label::Number(date.year().into())),
            Key::Event => info.event.as_ref().map(text),
            Key::Komi => info.komi.likely().map(Label::Komi),
            Key::Handicap => info.size.map(|_| Label::Number(info.handicap)),
            Key::Rules => info.rules.and_then(|rules| Some(Label::Text(rules.name?.into()))),
            Key::Size => info.size.map(Label::Size),
            Key::Decade => info.date.map(|date| Label::Number(u32::from(date.year()) / 10 * 10)),
            Key::Color => {
                Some(Label::Text(if side == Color::Black { "black" } else { "white" }.into()))
            }
            Key::Opponent => info.players[side.opponent()].name.as_ref().map(text),
            Key::Opening => opening(game).map(|moves| Label::Text(moves.into())),
            Key::Property(name) => {
                game.get(name.as_str()).map(|value| Label::Text(value.into_owned().into()))
            }
        };
        label.unwrap_or(Label::Absent)
    }

    /// The label of `key` that displays as `text`.
    pub fn parsed(key: Key, text: &str) -> Label {
        let label = match key {
            Key::Year | Key::Decade | Key::Handicap => text.parse().ok().map(Label::Number),
            Key::Komi => text.parse().ok().map(Label::Komi),
            Key::Size => text.parse().ok().map(Label::Size),
            Key::Rank if !text.contains('&') => text.parse().ok().map(Label::Rank),
            _ => None,
        };
        label.unwrap_or_else(|| Label::Text(text.to_owned().into()))
    }
}

/// Such as `Q16 D4 Q4 D16`, however the board is turned.
fn opening(game: &Game) -> Option<String> {
    let form = game.record()?.canonical();
    if !form.setup.is_empty() {
        return None;
    }
    let names: Vec<String> = form
        .moves
        .get(..OPENING_MOVES)?
        .iter()
        .map(|&(point, _)| form.size.name_of(point))
        .collect();
    Some(names.join(" "))
}
