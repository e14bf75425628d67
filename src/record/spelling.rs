//! The standard spelling of game information that was written some other way.

use super::number::real;
use super::{GameResult, Header, Record, Victory, date, rank, result};
use crate::go::{Points, Scoring};
use crate::sgf::{PropId, Property};

pub(crate) struct Respelling<'t> {
    pub property: Property<'t>,
    /// Such as `DT`, even if the record has a name of its own for it.
    pub name: &'static str,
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

pub(crate) fn respellings<'t>(header: &Header<'t>, record: &Record) -> Vec<Respelling<'t>> {
    let respell = |name: &'static str| {
        let id = PropId::from_name(name.as_bytes());
        let property = header.get(id).filter(|property| property.values().len() == 1)?;
        let old = property.text();
        let Spelling { text, is_certain, says_more } = match id {
            PropId::KM => komi_spelling(&old, header),
            PropId::RE => result_spelling(&old, record),
            PropId::DT => date_spelling(&old),
            _ => rank_spelling(&old, header.is_gogod()),
        }?;
        (text != old).then_some(Respelling { property, name, text, is_certain, says_more })
    };
    ["KM", "RE", "DT", "BR", "WR"].into_iter().filter_map(respell).collect()
}

/// Whether a komi in stones is all that shows the game to have been counted by area.
pub(crate) fn komi_implies_rules(header: &Header, record: &Record) -> bool {
    let komi = header.text(PropId::KM).and_then(|text| super::komi::read(&text, header).value);
    header.get(PropId::RU).is_none()
        && record.rules.scoring == Scoring::Area
        && komi.is_some_and(|komi| komi.was_in_stones && !super::shows_area_rules(komi.points))
}

fn komi_spelling(old: &str, header: &Header) -> Option<Spelling> {
    let komi = super::komi::read(old, header).value?.points;
    (real(old).and_then(Points::from_f64) != Some(komi)).then(|| Spelling {
        text: komi.to_string(),
        is_certain: !old.contains('?'),
        says_more: old.len() > 16,
    })
}

fn result_spelling(old: &str, record: &Record) -> Option<Spelling> {
    let result = record.result.filter(|&result| result != GameResult::Unknown)?;
    let is_vague = matches!(result, GameResult::Void | GameResult::Win(_, Victory::Unspecified));
    let says_more =
        is_vague && old.len() > 5 || old.contains(['(', '{']) || old.chars().count() > 9;
    let is_certain = !old.contains('?') && result != GameResult::Void;
    (result::read_standard(old) != Some(result)).then(|| Spelling {
        text: result.to_string(),
        is_certain,
        says_more: says_more || !is_certain,
    })
}

fn date_spelling(old: &str) -> Option<Spelling> {
    let reading = date::read(old);
    let date = reading.value.filter(|_| reading.remark.is_some())?;
    let is_vague = ["?", "..", "~", " or ", "ca", ","].iter().any(|sign| old.contains(sign));
    let is_certain = date.day().is_some() && !is_vague;
    let has_more_numbers = old.chars().filter(char::is_ascii_digit).count() > 8;
    Some(Spelling {
        text: date.to_string(),
        is_certain,
        says_more: has_more_numbers || !is_certain,
    })
}

/// A rank with a title or a doubt beside it is left as it is.
fn rank_spelling(old: &str, dan_is_professional: bool) -> Option<Spelling> {
    let rank = rank::exactly(old).filter(|_| !dan_is_professional)?;
    Some(Spelling { text: rank.to_string(), is_certain: true, says_more: false })
}
