//! The recorded result: the standard forms, and words in four languages.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::Reading;
use super::number::{find_amount, folded, mentions_stones, real};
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
        let result = read(text.trim(), Habits::default());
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

const DRAW: &[&str] = &["draw", "jigo", "和棋", "和局", "持碁", "ジゴ", "무승부", "빅"];
const VOID: &[&str] = &[
    "void",
    "unfinished",
    "suspended",
    "adjourned",
    "not played",
    "no result",
    "both lost",
    "annulled",
    "无胜负",
    "無勝負",
    "打掛",
    "打ち掛",
    "무효",
    "停止",
    "中止",
    "中断",
    "中斷",
    "封盘",
    "封盤",
    "打挂",
    "未完",
    "중단",
    "abandoned",
    "postponed",
];
const RESIGNATION: &[&str] =
    &["resign", "中盘", "中盤", "中押", "不计点", "不計點", "投了", "认输", "불계"];
const TIME: &[&str] = &["time", "时间", "時間", "超时", "超時", "시간"];
const FORFEIT: &[&str] = &[
    "forfeit", "illegal", "default", "bye", "犯规", "犯規", "弃权", "棄権", "反則", "不戦", "반칙",
    "기권", "不战", "不戰", "棄權", "强退", "弃赛", "부전", "walkover",
];
const WINS: &[&str] = &["+", "win", "won", "胜", "勝", "승"];
const LOSES: &[&str] =
    &["lose", "lost", "resigns", "resigned", "forfeits", "负", "負", "认输", "投了", "패"];
const BLACK: &[&str] = &["black", "黑", "黒", "흑"];
const WHITE: &[&str] = &["white", "白", "백"];

/// What the rest of a record shows of how its writer spells a margin.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    /// A bare number counts stones, not points.
    pub in_stones: bool,
    /// A quarter of a stone may be cut to one decimal, as Fox does.
    pub cuts_quarters: bool,
    /// `B+0` is a draw, as on OGS. Elsewhere it is a tie that Black wins by rule.
    pub zero_is_draw: bool,
}

pub(super) fn read(text: &str, habits: Habits) -> Reading<GameResult> {
    match read_standard(text) {
        Some(GameResult::Win(winner, Victory::Points(margin))) => by_count(winner, margin, habits),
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

fn by_count(winner: Color, mut margin: Points, habits: Habits) -> Reading<GameResult> {
    let win = |victory| GameResult::Win(winner, victory);
    if habits.cuts_quarters {
        margin = margin
            + Points::from_hundredths(match margin.hundredths() % 100 {
                20 | 70 => 5,
                30 | 80 => -5,
                _ => 0,
            });
    }
    if margin == Points::ZERO && habits.zero_is_draw {
        Reading::odd(GameResult::Draw, "is read as a draw, which OGS writes so")
    } else if margin == Points::ZERO {
        Reading::odd(win(Victory::Unspecified), "names a winner but no margin")
    } else if margin.hundredths() < 10 {
        // Fox writes such codes for games that were not played to the end.
        Reading::odd(
            win(Victory::Unspecified),
            "is too small for a margin, and is read as a code for the ending",
        )
    } else if habits.in_stones || margin.is_quarter() {
        let result = win(Victory::Points(margin.stones_to_points()));
        Reading::odd(result, format!("is read as stones: {result} in points"))
    } else {
        Reading::standard(win(Victory::Points(margin)))
    }
}

/// `text` is in lower case.
fn read_words(text: &str) -> Option<GameResult> {
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    // With no verb, `黑弃权` says what the loser did.
    if let Some((loser, "弃权" | "棄權" | "棄権" | "기권" | " 기권")) = first_color(text)
    {
        return Some(GameResult::Win(loser.opponent(), Victory::Forfeit));
    }
    // Chinese collections put a colour before every result. But White may win a jigo by rule.
    if let Some((_, rest)) = first_color(text)
        && let Some(word) = rest.strip_prefix('+').map(str::trim)
        && word != "jigo"
    {
        if DRAW.contains(&word) {
            return Some(GameResult::Draw);
        }
        if VOID.contains(&word) {
            return Some(GameResult::Void);
        }
    }
    // The words for "no result" hold those for winning and losing.
    let has_verb = (says(WINS) || says(LOSES)) && !says(&["无胜负", "無勝負"]);
    let Some((mut named, mut rest)) = first_color(text).filter(|_| has_verb || text.len() == 1)
    else {
        let meanings = [
            (DRAW, GameResult::Draw),
            (VOID, GameResult::Void),
            (&["unknown"], GameResult::Unknown),
        ];
        return meanings.into_iter().find(|(words, _)| says(words)).map(|(_, result)| result);
    };
    // The first verb belongs to the colour named last before it: `白超时黑胜`, `W+ (but B does not lose)`.
    let first_of = |words: &[&str], rest: &str| {
        words.iter().filter_map(|word| rest.find(word)).min().unwrap_or(rest.len())
    };
    let verb = first_of(WINS, rest).min(first_of(LOSES, rest));
    let after_verb = rest.len() - verb;
    while let Some(later) = color_word(rest).filter(|(_, after)| after.len() >= after_verb) {
        (named, rest) = later;
    }
    let winner =
        if first_of(LOSES, rest) < first_of(WINS, rest) { named.opponent() } else { named };
    let how = rest.trim_start_matches([' ', '+']);
    let first_word = how.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let victory = if says(RESIGNATION) || matches!(first_word, "r" | "res") {
        Victory::Resignation
    } else if says(FORFEIT) || first_word == "f" {
        Victory::Forfeit
    } else if matches!(first_word, "t" | "time") {
        Victory::Time
    } else if (!says(TIME) || rest.starts_with('+') && first_word.is_empty())
        && let Some(margin) = margin_in(how)
    {
        Victory::Points(margin)
    } else if says(TIME) {
        Victory::Time
    } else {
        Victory::Unspecified
    };
    Some(GameResult::Win(winner, victory))
}

/// The colour named first, and the text after it. What comes before is at most a move count.
fn first_color(text: &str) -> Option<(Color, &str)> {
    let by_letter =
        [(Color::Black, 'b'), (Color::White, 'w')].into_iter().find_map(|(color, letter)| {
            let rest = text.strip_prefix(letter)?;
            (!rest.starts_with(|c: char| c.is_ascii_alphabetic())).then_some((color, rest))
        });
    by_letter.or_else(|| color_word(text))
}

fn color_word(text: &str) -> Option<(Color, &str)> {
    let sides = [(Color::Black, BLACK), (Color::White, WHITE)];
    let words =
        sides.iter().flat_map(|&(color, words)| words.iter().map(move |word| (color, word)));
    let (start, color, word) =
        words.filter_map(|(color, word)| Some((text.find(word)?, color, word))).min()?;
    Some((color, &text[start + word.len()..]))
}

/// `text` follows the colour.
fn margin_in(text: &str) -> Option<Points> {
    let (before, margin, after) = find_amount(text)?;
    // After any other word, a number is a bound, or counts moves or games: `W+>10`, `B+, died at move 9`.
    const LEADS: [&str; 14] = [
        "wins", "win", "won", "loses", "lost", "by", "with", "on", "points", "the", "game", "has",
        "score", "",
    ];
    let is_lead = |word: &str| LEADS.contains(&word);
    let mut leads =
        before.split(|c: char| c.is_whitespace() || "+:胜勝负負승方棋番先がの이".contains(c));
    let after = after.trim_start();
    let is_other = !leads.all(is_lead)
        || before.trim_end().ends_with("game")
        || ["move", "play", "手", "着", "수", "+"].iter().any(|unit| after.starts_with(unit))
        || ["以上", "余", "多", "이상", "or more"].iter().any(|words| after.contains(words));
    let in_stones = mentions_stones(text) || margin.is_quarter();
    // So many stones are the winner's total.
    if is_other || margin == Points::ZERO || in_stones && margin > Points::whole(170) {
        return None;
    }
    Some(if in_stones { margin.stones_to_points() } else { margin })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn short(text: &str) -> String {
        read(text, Habits::default()).value.unwrap().to_string()
    }

    #[test]
    fn standard_forms_need_no_remark() {
        for (text, form) in
            [("B+Resign", "B+R"), ("W+21.50", "W+21.5"), ("W+", "W+"), ("Draw", "0"), ("?", "?")]
        {
            assert_eq!(
                (short(text), read(text, Habits::default()).remark),
                (form.to_owned(), None)
            );
        }
    }

    #[test]
    fn a_servers_habits_change_what_a_margin_means() {
        let with = |text, habits| read(text, habits).value.unwrap().to_string();
        let fox = Habits { cuts_quarters: true, ..Habits::default() };
        assert_eq!(
            ["W+7.2", "W+7.7", "W+7.5"].map(|text| with(text, fox)),
            ["W+14.5", "W+15.5", "W+7.5"]
        );
        assert_eq!(with("B+0", Habits { zero_is_draw: true, ..Habits::default() }), "0");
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
            ("Jigo", "0"),
            ("Both lost", "Void"),
            ("无胜负", "Void"),
            ("X+R", "?"),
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
            assert!(read(text, Habits::default()).remark.is_some(), "{text}");
        }
    }
}
