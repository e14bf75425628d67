//! Komi in every dialect: points, stones, hundredths of either, and words.

use super::number::{find_amount, folded, mentions_stones, real};
use super::result_words::says;
use super::{Habit, Habits, Reading};
use crate::diagnostic::{Code, Findings};
use crate::go::{Points, Scoring};
use crate::sgf::{Header, PropId};

/// The komi as a record gives it. [`Game::komi`](crate::Game::komi) also infers one from the
/// result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Komi {
    /// The record or the caller gives the komi.
    Stated(Points),
    /// The record's server did not note the komi, and wrote 0 in its place.
    Doubtful {
        /// The value of `KM`.
        written: Points,
        /// The komi that such games have on that server.
        usual: Points,
    },
    /// The record gives no komi that can be read.
    #[default]
    Unknown,
}

impl Komi {
    /// The komi, if there is no doubt about it.
    pub fn stated(self) -> Option<Points> {
        if let Komi::Stated(komi) = self { Some(komi) } else { None }
    }

    /// The stated komi, or in place of a doubtful one the server's usual.
    pub fn likely(self) -> Option<Points> {
        if let Komi::Doubtful { usual, .. } = self { Some(usual) } else { self.stated() }
    }

    /// The value that the record has, right or not.
    pub fn written(self) -> Option<Points> {
        if let Komi::Doubtful { written, .. } = self { Some(written) } else { self.stated() }
    }

    /// The komi of a record whose `KM` gives these points.
    pub(super) fn of(
        written: Option<Points>,
        habits: Habits,
        scoring: Scoring,
        is_even_game: impl Fn() -> bool,
    ) -> Komi {
        let Some(written) = written else { return Komi::Unknown };
        let is_doubtful = written == Points::ZERO
            && (habits.has(Habit::DoubtfulKomi)
                || habits.has(Habit::ZeroForAnyKomi) && is_even_game());
        if is_doubtful {
            Komi::Doubtful { written, usual: Komi::usual(scoring) }
        } else {
            Komi::Stated(written)
        }
    }

    /// The komi of an even game today.
    pub(super) fn usual(scoring: Scoring) -> Points {
        Points::from_hundredths(if scoring == Scoring::Area { 750 } else { 650 })
    }
}

/// The value of `KM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub points: Points,
    /// A komi in stones shows that the game was counted the Chinese way.
    pub is_in_stones: bool,
}

impl Written {
    fn in_points(points: Points) -> Written {
        Written { points, is_in_stones: false }
    }

    fn in_stones(stones: Points) -> Written {
        Written { points: stones.stones_to_points(), is_in_stones: true }
    }
}

pub(super) fn of_header(
    header: &Header,
    habits: Habits,
    findings: &mut Findings,
) -> Option<Written> {
    let property = header.get(PropId::KM)?;
    read(&property.text(), habits).reported(Code::BadKomi, property, findings)
}

fn read(text: &str, habits: Habits) -> Reading<Written> {
    let Some(number) = real(text).and_then(Points::from_f64) else { return read_words(text) };

    // The scaled values survive saving by other programs, so their size alone must tell.
    let scaled = Points::from_hundredths(number.hundredths() / 100);
    let could_be_scaled =
        !text.contains('.') && number != Points::ZERO && scaled.hundredths() % 25 == 0;
    if could_be_scaled && (scaled.abs() >= Points::whole(2) || habits.has(Habit::KomiInHundredths))
    {
        let (komi, unit) = match scaled.hundredths() {
            275 | 325 | 350 | 375 => (Written::in_stones(scaled), "stone"),
            _ => (Written::in_points(scaled), "point"),
        };
        return Reading::odd(
            komi,
            format!("is read as hundredths of a {unit}: {} points", komi.points),
        );
    }
    if number.is_quarter() && number.abs() < Points::whole(5) {
        let komi = Written::in_stones(number);
        return Reading::odd(komi, format!("is read as stones: {} points", komi.points));
    }
    let komi = Written::in_points(number);
    if number.hundredths() % 50 != 0 {
        Reading::odd(komi, "is no multiple of half a point")
    } else {
        Reading::standard(komi)
    }
}

const REVERSE: [&str; 7] = ["逆", "倒", "负", "역", "マイナス", "reverse", "minus"];
const NO_KOMI: [&str; 6] = ["none", "no komi", "なし", "無", "无", "없"];

/// Whether the words round an amount are those of a komi. A handicap or a result has an amount too,
/// and writers put both in `KM`.
fn speaks_of_komi(before: &str, after: &str) -> bool {
    const WORDS: [&str; 17] = [
        "", "komi", "point", "points", "pt", "pts", "p", "moku", "zi", "stone", "stones",
        "reverse", "minus", "for", "to", "white", "or",
    ];
    const LETTERS: &str =
        "黑黒白方先番贴貼还還出し込みコミ点點目半子逆倒负マイナスー흑백덤집반공제역";
    // A remark in brackets may say anything.
    let after = after.split(['(', '{', '[']).next().unwrap_or_default();
    let is_of_komi = |text: &str| {
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        let mut letters = text.chars().filter(|c| c.is_alphabetic() && !c.is_ascii());
        words.all(|word| WORDS.contains(&word)) && letters.all(|letter| LETTERS.contains(letter))
    };
    is_of_komi(before) && is_of_komi(after)
}

fn read_words(text: &str) -> Reading<Written> {
    let text = folded(text);

    let amount = match find_amount(&text) {
        Some((before, amount, after)) if speaks_of_komi(before, after) => amount,
        _ if says(&text, &NO_KOMI) => Points::ZERO,
        Some(_) => return Reading::unreadable("has words that are not a komi's, so it is unknown"),
        None => return Reading::unreadable("is no komi that can be read"),
    };
    let is_reverse = text.starts_with(['-', '−', '–', 'ー', '白', '백']) || says(&text, &REVERSE);
    let amount = if is_reverse { -amount } else { amount };
    let in_stones = mentions_stones(&text) || amount.is_quarter();
    let komi = if in_stones { Written::in_stones(amount) } else { Written::in_points(amount) };
    Reading::odd(komi, format!("is read as {} points", komi.points))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dialect_is_read_as_points() {
        for (text, points) in [
            ("6,5", "6.5"),
            ("375", "7.5"),
            ("650", "6.5"),
            ("3又3/4子", "7.5"),
            ("逆5目", "-5"),
            ("none", "0"),
            ("三又四分之三子", "7.5"),
            ("여섯집반", "6.5"),
            ("倒贴6目半", "-6.5"),
            ("–6.5", "-6.5"),
            ("6.5 pts", "6.5"),
            ("黒6目半", "6.5"),
            ("黑贴3又3/4子", "7.5"),
        ] {
            assert_eq!(
                read(text, Habits::NONE).value.unwrap().points.to_string(),
                points,
                "{text}"
            );
        }
        let in_hundredths = Habits::of(&[Habit::KomiInHundredths]);
        assert_eq!(read("50", in_hundredths).value.unwrap().points, Points::HALF);
    }

    #[test]
    fn a_handicap_or_a_result_is_no_komi() {
        for text in ["ask Ada", "二子局", "让三子", "White won by 12.5p", "B+3.5", "白胜2目", "1e9"]
        {
            assert_eq!(read(text, Habits::NONE).value, None, "{text}");
        }
    }
}
