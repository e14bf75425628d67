//! The standard spelling of game information that was written some other way.

use super::number::{folded, mentions_stones, real};
use super::{GameResult, Record, Victory, date, komi, rank, result, server};
use crate::go::{Points, Rules, Scoring};
use crate::sgf::{PropId, Property};

pub(crate) struct Respelling<'t> {
    pub property: Property<'t>,
    /// Such as `DT`, even if the record has a name of its own for it.
    pub id: PropId,
    pub text: String,
    /// Nothing else could have been meant.
    pub is_certain: bool,
    /// The old spelling says something that the new does not, such as the time of day.
    pub says_more: bool,
}

struct Spelling {
    text: String,
    is_certain: bool,
    says_more: bool,
}

pub(crate) fn respellings<'t>(record: &'t Record) -> Vec<Respelling<'t>> {
    let header = record.tree.header();
    let respell = |id: PropId| {
        let property = header.get(id).filter(|property| property.values().len() == 1)?;
        let old = property.text();
        let Spelling { text, is_certain, says_more } = match id {
            PropId::KM => komi_spelling(&old, record),
            PropId::RE => result_spelling(&old, record),
            PropId::DT => date_spelling(&old),
            _ => rank_spelling(&old, server::is_gogod(&header)),
        }?;
        (text != old).then_some(Respelling { property, id, text, is_certain, says_more })
    };
    [PropId::KM, PropId::RE, PropId::DT, PropId::BR, PropId::WR]
        .into_iter()
        .filter_map(respell)
        .collect()
}

/// Each rank of a record of GoGoD's that would be read otherwise in any other record.
pub(crate) fn gogods_ranks(record: &Record) -> Vec<(PropId, String)> {
    let header = record.tree.header();
    let respell = |id| {
        let old = header.text(id).filter(|_| server::is_gogod(&header))?;
        let (meant, plain) = (rank::read(&old, true)?, rank::read(&old, false)?);
        // Any title after the grade stays.
        let with_p = old.split('&').map(|one| {
            if one.contains("ama") { one.to_owned() } else { one.replacen('d', "p", 1) }
        });
        (meant != plain).then(|| (id, with_p.collect::<Vec<_>>().join("&")))
    };
    [PropId::BR, PropId::WR].into_iter().filter_map(respell).collect()
}

/// Whether a komi in stones is all that shows the game to have been counted by area.
pub(crate) fn komi_implies_rules(record: &Record) -> bool {
    let header = record.tree.header();
    let komi = header.text(PropId::KM).and_then(|text| komi::read(&text, record.server).value);
    header.get(PropId::RU).is_none()
        && record.rules.scoring == Scoring::Area
        && komi.is_some_and(|komi| {
            komi.was_in_stones && Rules::assumed_for(Some(komi.points)).scoring != Scoring::Area
        })
}

fn is_in_doubt(old: &str) -> bool {
    ["?", "？", "..", "~", " or "].iter().any(|sign| old.contains(sign))
}

/// Whether `old` has anything but an amount and the `plain` signs, all of which the new spelling says.
fn has_words(old: &str, plain: impl Fn(char) -> bool) -> bool {
    folded(old)
        .contains(|c: char| !(c.is_ascii_digit() || " +-.,/半반又目子집".contains(c) || plain(c)))
}

/// The runs of digits in a text.
fn numbers(old: &str) -> usize {
    folded(old).split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count()
}

/// Whether the numbers in a text are more than one amount needs, as in `6,5` or `3 3/4`.
fn has_spare_numbers(old: &str) -> bool {
    numbers(old) > if old.contains('/') { 3 } else { 1 + usize::from(old.contains(['.', ','])) }
}

fn komi_spelling(old: &str, record: &Record) -> Option<Spelling> {
    let komi = super::read_komi(old, record)?;
    let is_certain = !is_in_doubt(old) && !has_spare_numbers(old);
    let spelling = Spelling {
        text: komi.to_string(),
        is_certain,
        says_more: !is_certain || has_words(old, |_| false) || old.chars().count() > 8,
    };
    (real(old).and_then(Points::from_f64) != Some(komi)).then_some(spelling)
}

/// `W+0` is a drawn game that White wins by rule, which no other spelling says.
pub(crate) fn is_win_by_rule(old: &str, result: GameResult) -> bool {
    result.winner().is_some()
        && result::read_standard(old).and_then(GameResult::margin) == Some(Points::ZERO)
}

fn result_spelling(old: &str, record: &Record) -> Option<Spelling> {
    let result = record.result.filter(|&result| result != GameResult::Unknown)?;
    if is_win_by_rule(old, result) {
        return None;
    }
    let is_code = result.margin().is_none()
        && result::read_standard(old).and_then(GameResult::margin).is_some();
    // Only stones come in quarters, whatever the text calls them.
    let misnames_unit = old.contains("/4") && !mentions_stones(&folded(old));
    let is_certain = !is_in_doubt(old) && result != GameResult::Void && !is_code && !misnames_unit;
    let is_plain =
        |c: char| c.is_ascii_alphabetic() || "黑黒白흑백胜勝ち승中盘盤押し불계".contains(c);
    let is_terse = old.chars().count() <= 9
        && !(old.contains(' ') || has_words(old, is_plain) || has_spare_numbers(old));
    let changes_unit = result.margin().is_some() && result::read_standard(old).is_some();
    let spelling = Spelling {
        text: result.to_string(),
        is_certain,
        says_more: !is_certain || !is_terse || drops_reason(old, result) || changes_unit,
    };
    (result::read_standard(old) != Some(result)).then_some(spelling)
}

/// Whether `old` gives a cause that the standard form has no word for, as `B+Illegal` does.
fn drops_reason(old: &str, result: GameResult) -> bool {
    let implied = match result {
        GameResult::Win(_, Victory::Unspecified) => "bw",
        GameResult::Win(_, Victory::Forfeit) => "bwforfeit",
        GameResult::Draw => return old.contains('+'),
        _ => return false,
    };
    old.to_lowercase().contains(|c: char| c.is_alphanumeric() && !implied.contains(c))
}

fn date_spelling(old: &str) -> Option<Spelling> {
    let reading = date::read(old);
    let date = reading.value.filter(|_| reading.remark.is_some())?;
    let has_more_days = numbers(old) > 3 && !old.contains(':');
    let is_certain =
        date.day().is_some() && date::has_full_year(old) && !is_in_doubt(old) && !has_more_days;
    let is_bare = folded(old).chars().all(|c| c.is_ascii_digit() || " -/.年月日년월일".contains(c));
    let says_more = !is_certain || numbers(old) > 3 || !is_bare;
    Some(Spelling { text: date.to_string(), is_certain, says_more })
}

/// A rank with a title or a doubt beside it is left as it is.
fn rank_spelling(old: &str, dan_is_professional: bool) -> Option<Spelling> {
    let rank = rank::exactly(old).filter(|_| !dan_is_professional)?;
    Some(Spelling { text: rank.to_string(), is_certain: true, says_more: false })
}
