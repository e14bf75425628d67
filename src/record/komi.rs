//! Komi in every dialect: points, stones, hundredths of either, and words.

use super::number::{find_amount, folded, mentions_stones, real};
use super::{Reading, Server};
use crate::go::Points;
use crate::sgf::{Header, PropId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Komi {
    pub points: Points,
    /// A komi in stones shows that the game was counted the Chinese way.
    pub was_in_stones: bool,
}

impl Komi {
    fn in_points(points: Points) -> Komi {
        Komi { points, was_in_stones: false }
    }

    fn in_stones(stones: Points) -> Komi {
        Komi { points: stones.stones_to_points(), was_in_stones: true }
    }
}

pub(super) fn read(text: &str, header: &Header, server: Server) -> Reading<Komi> {
    let Some(number) = real(text).and_then(Points::from_f64) else { return read_words(text) };

    // The scaled values survive saving by other programs, so their size alone must tell.
    let scaled = Points::from_hundredths(number.hundredths() / 100);
    let could_be_scaled =
        !text.contains('.') && number != Points::ZERO && scaled.hundredths() % 25 == 0;
    if could_be_scaled && (scaled.abs() >= Points::whole(2) || server == Server::Fox) {
        let (komi, unit) = match scaled.hundredths() {
            275 | 325 | 350 | 375 => (Komi::in_stones(scaled), "stone"),
            _ => (Komi::in_points(scaled), "point"),
        };
        return Reading::odd(
            komi,
            format!("is read as hundredths of a {unit}: {} points", komi.points),
        );
    }
    if number.is_quarter() && number.abs() < Points::whole(5) {
        let komi = Komi::in_stones(number);
        return Reading::odd(komi, format!("is read as stones: {} points", komi.points));
    }
    let komi = Komi::in_points(number);
    if number.hundredths() % 50 != 0 {
        Reading::odd(komi, "is no multiple of half a point")
    } else if is_doubtful_zero(number, header, server) {
        Reading::odd(komi, "is kept, but Fox also writes it for even games that had a komi")
    } else {
        Reading::standard(komi)
    }
}

/// Fox writes a komi of 0 for many even games that had one.
pub(super) fn is_doubtful_zero(komi: Points, header: &Header, server: Server) -> bool {
    komi == Points::ZERO && header.number(PropId::HA) == Some(0) && server == Server::Fox
}

fn read_words(text: &str) -> Reading<Komi> {
    let text = folded(text);
    let says_none =
        ["none", "no komi", "なし", "無", "无", "없"].iter().any(|word| text.contains(word));
    let is_plain = !text.contains(['e', 'E']) || !text.ends_with(|c: char| c.is_ascii_digit());
    let Some(amount) =
        find_amount(&text).filter(|_| is_plain).or(says_none.then_some(Points::ZERO))
    else {
        return Reading::unreadable("is no komi that can be read");
    };
    let is_reverse =
        text.starts_with(['-', '−', '白']) || text.contains('逆') || text.contains("reverse");
    let amount = if is_reverse { -amount } else { amount };
    let in_stones = mentions_stones(&text) || amount.is_quarter();
    let komi = if in_stones { Komi::in_stones(amount) } else { Komi::in_points(amount) };
    Reading::odd(komi, format!("is read as {} points", komi.points))
}
