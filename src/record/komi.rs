//! Komi in every dialect: points, stones, hundredths of either, and words.

use super::number::{find_amount, folded, mentions_stones, real};
use super::{Reading, Server};
use crate::go::{Points, Scoring};

/// What a record says of its komi. [`Game::komi`](crate::Game::komi) also asks the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Komi {
    /// The record gives it, or the caller does.
    Stated(Points),
    /// The record's server writes this value for games that had another komi.
    Doubtful {
        /// What the record has.
        written: Points,
        /// What such games have on that server.
        usual: Points,
    },
    /// The record gives none that can be read.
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

    /// Fox writes 0 for about a third of its even games, which had a komi all the same.
    pub(super) fn foxs_zero(scoring: Scoring) -> Komi {
        let usual = Points::from_hundredths(if scoring == Scoring::Area { 750 } else { 650 });
        Komi::Doubtful { written: Points::ZERO, usual }
    }
}

/// The value of `KM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub points: Points,
    /// A komi in stones shows that the game was counted the Chinese way.
    pub was_in_stones: bool,
}

impl Written {
    fn in_points(points: Points) -> Written {
        Written { points, was_in_stones: false }
    }

    fn in_stones(stones: Points) -> Written {
        Written { points: stones.stones_to_points(), was_in_stones: true }
    }
}

pub(super) fn read(text: &str, server: Server) -> Reading<Written> {
    let Some(number) = real(text).and_then(Points::from_f64) else { return read_words(text) };

    // The scaled values survive saving by other programs, so their size alone must tell.
    let scaled = Points::from_hundredths(number.hundredths() / 100);
    let could_be_scaled =
        !text.contains('.') && number != Points::ZERO && scaled.hundredths() % 25 == 0;
    if could_be_scaled && (scaled.abs() >= Points::whole(2) || server == Server::Fox) {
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

fn read_words(text: &str) -> Reading<Written> {
    let text = folded(text);
    let says_none =
        ["none", "no komi", "なし", "無", "无", "없"].iter().any(|word| text.contains(word));
    let is_plain = !text.contains(['e', 'E']) || !text.ends_with(|c: char| c.is_ascii_digit());
    let found = find_amount(&text).filter(|_| is_plain).map(|(_, amount, _)| amount);
    let Some(amount) = found.or(says_none.then_some(Points::ZERO)) else {
        return Reading::unreadable("is no komi that can be read");
    };
    let is_reverse = text.starts_with(['-', '−', '–', 'ー', '白', '백'])
        || ["逆", "倒", "负", "역", "マイナス", "reverse", "minus"]
            .iter()
            .any(|word| text.contains(word));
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
        ] {
            assert_eq!(
                read(text, Server::Other).value.unwrap().points.to_string(),
                points,
                "{text}"
            );
        }
        assert_eq!(read("50", Server::Fox).value.unwrap().points, Points::HALF);
        assert_eq!(read("ask Ada", Server::Other).value, None);
    }
}
