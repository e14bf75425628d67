//! The recorded result: its standard forms, and the servers' habits with them.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Reading;
use super::number::{folded, real};
use super::result_words::read_words;
use crate::go::{Color, Points};
use crate::parse_error::ParseError;

/// How a game ended. Displays and serializes in the short standard form, such as `W+1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// One side won.
    Win(Color, Victory),
    /// Jigo.
    Draw,
    /// No result, or play was suspended.
    Void,
    /// The record says that the result is not known.
    Unknown,
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Victory {
    /// By the count.
    Points(Points),
    /// The other side resigned.
    Resignation,
    /// The other side ran out of time.
    Time,
    /// The other side broke a rule or did not play.
    Forfeit,
    /// The record does not say.
    Unspecified,
}

impl GameResult {
    /// The result of a count, from Black's total less White's.
    pub fn from_margin(margin: Points) -> GameResult {
        margin.leader().map_or(GameResult::Draw, |winner| {
            GameResult::Win(winner, Victory::Points(margin.abs()))
        })
    }

    /// The result that some words give, in any of the languages that are known.
    pub(crate) fn from_words(words: &str) -> Option<GameResult> {
        read_words(&folded(words.trim()))
    }

    /// Black's total less White's, if the game was counted.
    pub fn margin(self) -> Option<Points> {
        match self {
            GameResult::Win(Color::Black, Victory::Points(points)) => Some(points),
            GameResult::Win(Color::White, Victory::Points(points)) => Some(-points),
            GameResult::Draw => Some(Points::ZERO),
            _ => None,
        }
    }

    /// Who won, if anyone.
    pub fn winner(self) -> Option<Color> {
        if let GameResult::Win(winner, _) = self { Some(winner) } else { None }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            GameResult::Draw => f.write_str("0"),
            GameResult::Void => f.write_str("Void"),
            GameResult::Unknown => f.write_str("?"),
            GameResult::Win(winner, victory) => {
                write!(f, "{}+", winner.letter())?;
                match victory {
                    Victory::Points(points) => write!(f, "{points}"),
                    Victory::Resignation => f.write_str("R"),
                    Victory::Time => f.write_str("T"),
                    Victory::Forfeit => f.write_str("F"),
                    Victory::Unspecified => Ok(()),
                }
            }
        }
    }
}

impl FromStr for GameResult {
    type Err = ParseError;

    /// Reads the standard forms, such as `W+1.5` and `B+R`, and results in words.
    fn from_str(text: &str) -> Result<GameResult, ParseError> {
        let result = read(text.trim(), Margins::default());
        let is_understood = result.remark.is_none() || result.value != Some(GameResult::Unknown);
        result
            .value
            .filter(|_| is_understood)
            .ok_or(ParseError::expected("a result such as W+1.5, B+R, 0 or Void"))
    }
}

impl Serialize for GameResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How the margin of a record is to be read, as its dialect and its komi show.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    /// A bare number counts stones, not points.
    pub are_stones: bool,
    /// A quarter of a stone may be cut to one decimal.
    pub have_cut_quarters: bool,
    /// `B+0` is a draw, and not a tie that Black wins by rule.
    pub zero_is_draw: bool,
}

pub(super) fn read(text: &str, margins: Margins) -> Reading<GameResult> {
    match read_standard(text) {
        Some(GameResult::Win(winner, Victory::Points(margin))) => by_count(winner, margin, margins),
        Some(result) => Reading::standard(result),
        None => match read_words(&folded(text)) {
            Some(result) => Reading::odd(result, format!("is read as {result}")),
            None => Reading::odd(
                GameResult::Unknown,
                "does not say which colour won, so the result is unknown",
            ),
        },
    }
}

pub(super) fn read_standard(text: &str) -> Option<GameResult> {
    let (winner, how) = match (text, text.split_once('+')) {
        ("0" | "Draw", _) => return Some(GameResult::Draw),
        ("Void", _) => return Some(GameResult::Void),
        ("?", _) => return Some(GameResult::Unknown),
        (_, Some(("B", how))) => (Color::Black, how),
        (_, Some(("W", how))) => (Color::White, how),
        _ => return None,
    };
    let victory = match how {
        "" => Victory::Unspecified,
        "R" | "Resign" => Victory::Resignation,
        "T" | "Time" => Victory::Time,
        "F" | "Forfeit" => Victory::Forfeit,
        _ => Victory::Points(Points::from_f64(real(how).filter(|&margin| margin >= 0.0)?)?),
    };
    Some(GameResult::Win(winner, victory))
}

fn by_count(winner: Color, mut margin: Points, margins: Margins) -> Reading<GameResult> {
    let win = |victory| GameResult::Win(winner, victory);
    if margins.have_cut_quarters {
        margin = margin
            + Points::from_hundredths(match margin.hundredths() % 100 {
                20 | 70 => 5,
                30 | 80 => -5,
                _ => 0,
            });
    }
    if margin == Points::ZERO && margins.zero_is_draw {
        Reading::odd(GameResult::Draw, "is read as a draw, which its server writes so")
    } else if margin == Points::ZERO {
        Reading::odd(win(Victory::Unspecified), "names a winner but no margin")
    } else if margin.hundredths() < 10 {
        // Fox writes such codes for games that were not played to the end.
        Reading::odd(
            win(Victory::Unspecified),
            "is too small for a margin, and is read as a code for the ending",
        )
    } else if margins.are_stones || margin.is_quarter() {
        let result = win(Victory::Points(margin.stones_to_points()));
        Reading::odd(result, format!("is read as stones: {result} in points"))
    } else {
        Reading::standard(win(Victory::Points(margin)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short(text: &str) -> String {
        read(text, Margins::default()).value.unwrap().to_string()
    }

    #[test]
    fn standard_forms_need_no_remark() {
        for (text, form) in
            [("B+Resign", "B+R"), ("W+21.50", "W+21.5"), ("W+", "W+"), ("Draw", "0"), ("?", "?")]
        {
            assert_eq!(
                (short(text), read(text, Margins::default()).remark),
                (form.to_owned(), None)
            );
        }
    }

    #[test]
    fn a_servers_habits_change_what_a_margin_means() {
        let with = |text, margins| read(text, margins).value.unwrap().to_string();
        let fox = Margins { have_cut_quarters: true, ..Margins::default() };
        assert_eq!(
            ["W+7.2", "W+7.7", "W+7.5"].map(|text| with(text, fox)),
            ["W+14.5", "W+15.5", "W+7.5"]
        );
        assert_eq!(with("B+0", Margins { zero_is_draw: true, ..Margins::default() }), "0");
    }

    #[test]
    fn other_forms_are_read_with_a_remark() {
        for (text, form) in [
            ("黑中盘胜", "B+R"),
            ("白胜1又1/4子", "W+2.5"),
            ("黑胜3/4子", "B+1.5"),
            ("197手完 白2目半勝ち", "W+2.5"),
            ("黒半目勝ち", "B+0.5"),
            ("黒十二目勝ち", "B+12"),
            ("白時間切れ勝ち", "W+T"),
            ("黑超时负", "W+T"),
            ("294수 흑0.5집승", "B+0.5"),
            ("백 6집반 승", "W+6.5"),
            ("180수 백불계승", "W+R"),
            ("White resigns. W 9.5 B 3.0", "B+R"),
            ("White loses on time", "B+T"),
            ("Black wins by 3,5", "B+3.5"),
            ("W+ (but B does not lose)", "W+"),
            ("B+0.75", "B+1.5"),
            ("B+2.5 (zi)", "B+5"),
            ("W+.5", "W+0.5"),
            ("W+1半", "W+1.5"),
            ("W+11.5?", "W+11.5"),
            ("W+0", "W+"),
            ("b+r", "B+R"),
            ("B+Illegal", "B+F"),
            ("W", "W+"),
            ("W,C", "W+R"),
            ("B,10.5", "B+10.5"),
            ("Jigo", "0"),
            ("Both lost", "Void"),
            ("无胜负", "Void"),
            ("X+R", "?"),
            ("B+1.5 ? W+timeout", "?"),
            ("B+3.5 (White wins on time)", "?"),
            ("B+3.5 (Black lost on time)", "?"),
            ("B+3.5 (W+R)", "?"),
            ("B+3.5 (Black disqualified)", "?"),
            ("B+1.5 or W+0.5", "?"),
            ("Black wins (White resigned)", "B+R"),
            ("Black wins 45 to 38.5", "B+"),
            ("B+45-38.5", "B+"),
            ("백홍석 불계승", "?"),
            ("白洪淅中盘胜", "?"),
            ("李白胜", "?"),
            ("W. Smith resigned", "?"),
            ("Jack White wins", "?"),
            ("Black did not win", "?"),
            ("Lost by White", "B+"),
            ("Game over, Black (Ada) wins", "B+"),
            ("共245手 黑棋中盘胜", "B+R"),
            ("对局停止", "Void"),
            ("白不战胜", "W+F"),
            ("黑弃权", "W+F"),
            ("Ｂ＋３．５", "B+3.5"),
            ("W+0.02", "W+"),
            ("B+nan", "B+"),
            ("B+和棋", "0"),
            ("W+打挂", "Void"),
            ("W+jigo", "W+"),
            ("W+R, 212 moves", "W+R"),
            ("B+R (W disconnected)", "B+R"),
            ("B+T at move 88", "B+T"),
            ("W+Time (B had 2 periods)", "W+T"),
            ("W+3.5 (time penalty)", "W+3.5"),
            ("Black wins in 150 moves", "B+"),
            ("黑胜 共230手", "B+"),
            ("W+>10", "W+"),
            ("白10目以上勝ち", "W+"),
            ("黒投了", "W+R"),
            ("白超时黑胜", "B+T"),
            ("Black forfeit, White wins", "W+F"),
            ("黒番白勝ち", "W+"),
            ("白方无胜负", "Void"),
            ("黑胜四分之三子", "B+1.5"),
            ("黑胜1又四分之一子", "B+2.5"),
            ("黑胜两目半", "B+2.5"),
            ("흑 두집반승", "B+2.5"),
            ("B+ca.10", "B+"),
            ("B+10+", "B+"),
            ("黑胜约10目", "B+"),
            ("黑185子胜", "B+"),
            ("Black wins game 2", "B+"),
            ("Black wins by twenty-one points", "B+"),
        ] {
            assert_eq!(short(text), form, "{text}");
            assert!(read(text, Margins::default()).remark.is_some(), "{text}");
        }
    }
}
