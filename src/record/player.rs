//! A player, whose name is the same whatever a server has written beside it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Habits, Rank, Ranking, rank};
use crate::go::Color;
use crate::sgf::{Header, PropId};

/// One side's player, or pair of players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The [plain name](Player::plain_name); where none is given, the team's. `PB` and `PW` as they
    /// are written come from [`Game::get`](crate::Game::get).
    pub name: Option<String>,
    /// The rank, from `BR` or `WR`, or else from beside the name.
    pub rank: Option<Ranking>,
    /// The team or country.
    pub team: Option<String>,
}

impl Player {
    pub(super) fn read(header: &Header, color: Color, rank: Option<Ranking>) -> Player {
        let name = Player::plain_name(&written_name(header, color));
        Player {
            name: if name.is_empty() { None } else { Some(name) },
            rank,
            team: header.text(PropId::BT.for_color(color)).map(Cow::into_owned),
        }
    }

    /// The rank as a grade; for a pair, the first player's. `None` for a title.
    pub fn grade(&self) -> Option<Rank> {
        self.rank.as_ref()?.grade()
    }

    /// A `written` name in Unicode's composed form (NFC), without invisible characters, and without
    /// a rank or a rating after it.
    pub fn plain_name(written: &str) -> String {
        split_name(&visible(written)).0.to_owned()
    }

    /// `written` with `name` in place of its plain name, and with its rank or rating kept.
    pub fn renamed(written: &str, name: &str) -> String {
        let visible = visible(written);
        name.to_owned() + &visible.trim_start()[split_name(&visible).0.len()..]
    }
}

fn written_name<'t>(header: &Header<'t>, color: Color) -> Cow<'t, str> {
    let text = |id: PropId| header.text(id.for_color(color));
    text(PropId::PB).or_else(|| text(PropId::BT)).unwrap_or_default()
}

/// One side's rank, from `BR` or `WR`, or else from beside the name.
pub(super) fn rank(header: &Header, color: Color, habits: Habits) -> Option<Ranking> {
    let own = header.text(PropId::BR.for_color(color)).and_then(|text| rank::read(&text, habits));
    own.or_else(|| split_name(&visible(&written_name(header, color))).1.map(Ranking::Grade))
}

fn visible(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    // Unicode's default ignorable code points: soft hyphens, fillers, joiners, marks of direction
    // and selectors of variants.
    let is_invisible = |character: char| {
        matches!(u32::from(character),
            0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F
            | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F
            | 0xFEFF | 0xFFA0 | 0xE0000..=0xE0FFF)
    };
    text.chars().filter(|&character| !is_invisible(character)).nfc().collect()
}

/// The name and the rank in a text such as `Ada (3d)`, `Ada 3d (1802)` or `古力九段`.
fn split_name(text: &str) -> (&str, Option<Rank>) {
    // Every rank and rating has a numeral, which most names do not.
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_digit()) {
        return (text.trim(), None);
    }
    // In a team's names, the last rank is only the last player's.
    let mut earlier = text.rsplit([',', '/', '+', '、']).skip(1).filter(|_| !text.ends_with('+'));
    if text.contains(" & ")
        || text.contains(" and ")
        || earlier.any(|name| split_rank(name.trim()).is_some())
    {
        return (text.trim(), None);
    }
    let text = without_rating(text.trim());
    // A team's names may also have only spaces between them.
    let has_inner_rank = |name: &str| {
        name.match_indices(char::is_whitespace).any(|(end, _)| split_rank(&name[..end]).is_some())
    };
    match split_rank(text) {
        Some((name, _)) if has_inner_rank(without_rating(name)) => (text, None),
        Some((name, rank)) => (without_rating(name), Some(rank)),
        None => (text, None),
    }
}

/// Splits a text such as `Ada (3d)` into the part before the brackets and the part in them. `None`
/// unless the text ends with brackets and has something before them.
fn split_brackets(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.strip_suffix([')', '）', ']'])?.rsplit_once(['(', '（', '['])?;
    if before.is_empty() { None } else { Some((before.trim_end(), inside.trim())) }
}

fn without_rating(text: &str) -> &str {
    let is_rating = |rating: &str| {
        let digits = rating.trim_end_matches('?');
        matches!(digits.len(), 3 | 4) && digits.bytes().all(|digit| digit.is_ascii_digit())
    };
    match split_brackets(text) {
        Some((name, rating)) if is_rating(rating) => name,
        _ => text,
    }
}

fn split_rank(text: &str) -> Option<(&str, Rank)> {
    // Servers mark a rank as settled or doubtful.
    let rank = |rank: &str| rank::exactly(rank.trim_end_matches(['*', '?', '+']));
    if let Some((name, inside)) = split_brackets(text) {
        return Some((name, rank(inside)?));
    }
    // `P2` is a rank in `BR`, but in a name it may be anything.
    if let Some((name, word)) = text.rsplit_once(char::is_whitespace)
        && !(word.is_ascii() && word.starts_with(['P', 'p']))
        && let Some(rank) = rank(word)
    {
        return Some((name.trim_end().trim_end_matches(','), rank));
    }
    // In `棋手15级` the digits could be the name's, so only a numeral may follow it directly.
    let (at, numeral) = text.char_indices().rev().nth(1)?;
    let (name, word) = text.split_at(at);
    if "初二三四五六七八九".contains(numeral) && name.chars().count() >= 2 {
        return Some((name, rank(word)?));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_stands_beside_a_name_is_no_part_of_it() {
        for (text, name, rank) in [
            ("José (1802)", "José", None),
            ("Jose\u{301}\u{3164}\u{200B}", "José", None),
            ("José 9p", "José", Some("9p")),
            ("José, 9p", "José", Some("9p")),
            ("José    8段*", "José", Some("8d")),
            ("José [5k?] (1500)", "José", Some("5k")),
            ("古力九段", "古力", Some("9d")),
            ("Gu Li九段", "Gu Li", Some("9d")),
        ] {
            let visible = visible(text);
            assert_eq!(split_name(&visible), (name, rank.map(|rank| rank.parse().unwrap())));
        }
    }

    #[test]
    fn other_endings_belong_to_the_name() {
        for name in [
            "GNU Go (Black)",
            "Bot 40b",
            "Team P2",
            "棋手15级",
            "9p",
            "(1802)",
            "Lee (2)",
            "Ada 3p & Ben 9p",
            "Ada 3d, Ben 2d",
            "Ada 3d Ben 5k",
            "Ada (3d) + Ben (2d)",
        ] {
            assert_eq!(Player::plain_name(name), name);
        }
    }

    #[test]
    fn a_new_name_keeps_the_rating() {
        assert_eq!(Player::renamed("Jose\u{301}\u{200B} (1802)", "Pepe"), "Pepe (1802)");
    }
}
