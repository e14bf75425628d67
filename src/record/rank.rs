//! Ranks, in the spellings of the servers and the associations.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{alpha0, digit1, one_of, u32 as integer};
use nom::combinator::{not, opt, value};
use nom::multi::many0_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::number::{chinese_numeral, folded};
use super::{Habit, Habits};
use crate::parse_error::ParseError;

/// A grade. Orders from weak to strong, and displays as `5k`, `3d` or `9p`.
///
/// Parses from those and from `5 kyu`, `18k*`, `3段`, `P9段`, `4단`, `九段` and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rank {
    /// A student's grade; 1 is the strongest.
    Kyu(u8),
    /// An amateur master's grade.
    Dan(u8),
    /// A professional's grade.
    Professional(u8),
}

/// One side's rank, as a record gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// A grade.
    Grade(Rank),
    /// A title, or anything else that is no grade, as it is written.
    Title(String),
    /// The rank of each player of a pair or a team. Displays as `1p & 9p`.
    Team(Vec<Ranking>),
}

impl Ranking {
    /// The grade; for a team, the first player's. `None` for a title.
    pub fn grade(&self) -> Option<Rank> {
        match self {
            Ranking::Grade(rank) => Some(*rank),
            Ranking::Title(_) => None,
            Ranking::Team(players) => players.first()?.grade(),
        }
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ranking::Grade(rank) => rank.fmt(f),
            Ranking::Title(title) => title.fmt(f),
            Ranking::Team(players) => {
                players.iter().map(Ranking::to_string).collect::<Vec<_>>().join(" & ").fmt(f)
            }
        }
    }
}

impl Rank {
    fn strength(self) -> (u8, i16) {
        match self {
            Rank::Kyu(grade) => (0, -i16::from(grade)),
            Rank::Dan(grade) => (1, grade.into()),
            Rank::Professional(grade) => (2, grade.into()),
        }
    }
}

impl Ord for Rank {
    fn cmp(&self, other: &Rank) -> Ordering {
        self.strength().cmp(&other.strength())
    }
}

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Rank) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rank::Kyu(grade) => write!(f, "{grade}k"),
            Rank::Dan(grade) => write!(f, "{grade}d"),
            Rank::Professional(grade) => write!(f, "{grade}p"),
        }
    }
}

/// The words that may stand before an amateur's grade.
const AMATEUR: [&str; 4] = ["业余", "業餘", "アマ", "아마"];

fn rank(input: &str) -> IResult<&str, Rank, ()> {
    // Judan is a title, and a beginner has no grade.
    not(alt((tag("十段"), tag("初级"), tag("初級"), tag("초급")))).parse(input)?;
    // Yike adds a decimal, as in `5.4D`.
    let whole = terminated(integer, opt((tag("."), digit1)));
    let grade = alt((whole, chinese_numeral, value(1, one_of("初초"))))
        .map_opt(|grade| u8::try_from(grade).ok());
    let unit = alt((value("k", one_of("级級급")), value("d", one_of("段단")), alpha0));
    let (input, _) = opt(alt(AMATEUR.map(tag))).parse(input)?;
    let is_professional = opt(alt((tag_no_case("p"), tag("职业")))).map(|prefix| prefix.is_some());
    (is_professional, grade, many0_count(one_of(" -")), unit)
        .map_opt(|(is_professional, grade, _, unit): (_, _, _, &str)| {
            let is = |words: &[&str]| words.iter().any(|word| unit.eq_ignore_ascii_case(word));
            match grade {
                1..=50 if is_professional && is(&["", "d"]) => Some(Rank::Professional(grade)),
                1..=50 if is(&["k", "kyu"]) => Some(Rank::Kyu(grade)),
                1..=50 if is(&["d", "dan", "a"]) => Some(Rank::Dan(grade)),
                1..=50 if is(&["p", "dp", "pro"]) => Some(Rank::Professional(grade)),
                _ => None,
            }
        })
        .parse(input)
}

impl FromStr for Rank {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rank, Self::Err> {
        let read = |text: &str| rank(text.trim()).map(|(_, rank)| rank);
        read(text)
            .or_else(|_| read(&folded(text)))
            .map_err(|_| ParseError::expected("a rank such as 5k, 3d or 9p"))
    }
}

/// The rank, if `text` says nothing else.
pub(super) fn exactly(text: &str) -> Option<Rank> {
    let says_more = text.ends_with('a') || text.contains('.') || says_amateur(text);
    rank(text).ok().filter(|(rest, _)| rest.is_empty() && !says_more).map(|(_, rank)| rank)
}

fn says_amateur(text: &str) -> bool {
    AMATEUR.iter().any(|word| text.starts_with(word))
}

/// Reads a rank. `None` for the ways of saying that there is no rank.
pub(super) fn read(text: &str, habits: Habits) -> Option<Ranking> {
    let is_professional_here = |text: &str| {
        habits.has(Habit::DanIsProfessional) && !text.contains('a') && !says_amateur(text)
    };
    let says_professional = |text: &str| {
        text.rsplit_once(' ')
            .is_some_and(|(_, last)| matches!(&*last.to_lowercase(), "pro" | "professional"))
    };
    let of_one_player = |text: &str| match text.parse() {
        Ok(Rank::Dan(grade)) if is_professional_here(text) || says_professional(text) => {
            Ranking::Grade(Rank::Professional(grade))
        }
        Ok(rank) => Ranking::Grade(rank),
        Err(_) => Ranking::Title(text.trim().to_owned()),
    };
    match text {
        "?" | "-" | "NR" => None,
        _ if text.contains('&') => {
            Some(Ranking::Team(text.split('&').map(of_one_player).collect()))
        }
        _ => Some(of_one_player(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dialect_has_one_short_form() {
        for (text, short) in [
            ("3段", "3d"),
            ("P9段", "9p"),
            ("P2", "2p"),
            ("15级", "15k"),
            ("4단", "4d"),
            ("九段", "9d"),
            ("初段", "1d"),
            ("18k*", "18k"),
            ("5.4D", "5d"),
            ("5 Kyu", "5k"),
            ("8d ama", "8d"),
            ("9p, Honinbo", "9p"),
            ("1p & 9p, Kisei", "1p & 9p"),
            ("25th Honinbo", "25th Honinbo"),
            ("1850", "1850"),
            ("十段,天元", "十段,天元"),
            ("９段", "9d"),
            ("9 Dan Professional", "9p"),
            ("初级", "初级"),
            ("业余7段", "7d"),
        ] {
            assert_eq!(read(text, Habits::NONE).unwrap().to_string(), short);
        }
        assert_eq!(read("?", Habits::NONE), None);
        assert_eq!(
            read("9d & 6d ama", Habits::of(&[Habit::DanIsProfessional])).unwrap().to_string(),
            "9p & 6d"
        );
    }

    #[test]
    fn ranks_order_by_strength() {
        assert!(
            [Rank::Kyu(9), Rank::Kyu(1), Rank::Dan(1), Rank::Dan(9), Rank::Professional(1)]
                .is_sorted()
        );
    }
}
