//! The standard spelling of each term of a game, and of its date.

use super::number::{folded, mentions_stones, real};
use super::{GameResult, Habits, Komi, Ranking, Terms, Victory, date, dialect, rank, result};
use crate::go::{Points, Rules, Scoring};
use crate::sgf::{Header, PropId};

/// The standard text for a property, and how it compares with the text that the record has.
#[derive(Debug)]
pub(crate) struct Spelling {
    /// The standard property, such as `DT`, even if the record has a name of its own for it.
    pub id: PropId,
    pub text: String,
    /// The old text could have meant nothing else.
    pub is_certain: bool,
    /// The old text says something that the new does not, such as the time of day. It is then kept
    /// in the property's [extra](crate::sgf::extra).
    pub says_more: bool,
}

impl Spelling {
    fn plain(id: PropId, text: impl ToString) -> Spelling {
        Spelling { id, text: text.to_string(), is_certain: true, says_more: false }
    }

    /// The text as the property's values: one, or a list of points.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.text.split(|character| character == ' ' && self.id.form().is_list())
    }
}

/// The spelling of the term that the property `id` gives. `None` if `terms` have no such term.
pub(crate) fn of_term(id: PropId, terms: &Terms, header: &Header) -> Option<Spelling> {
    let old = header.text(id).unwrap_or_default();
    let mut spelling = match id {
        PropId::RU => of_rules(terms.rules, &old)?,
        PropId::KM => of_komi(terms.komi, &old)?,
        PropId::RE => of_result(terms.result?, &old),
        PropId::BR => of_rank(id, terms.ranks.black.as_ref()?, &old),
        PropId::WR => of_rank(id, terms.ranks.white.as_ref()?, &old),
        PropId::HA => of_handicap(terms, &old),
        PropId::AB => {
            let points = terms.handicap.implied.points.iter().map(ToString::to_string);
            Spelling::plain(id, points.reduce(|all, point| all + " " + &point)?)
        }
        _ => return None,
    };
    spelling.says_more &= !old.is_empty() && old != spelling.text;
    Some(spelling)
}

pub(crate) fn of_habits(habits: Habits, header: &Header) -> Spelling {
    let is_unread = header.text(PropId::SKS).is_some_and(|old| dialect::read_names(&old).is_none());
    Spelling { says_more: is_unread, ..Spelling::plain(PropId::SKS, habits) }
}

/// Rules that are assumed get the name of the usual ones for their way of counting.
pub(crate) fn of_rules(rules: Rules, old: &str) -> Option<Spelling> {
    let rules = match (rules.name, rules.scoring) {
        (Some(_), _) => rules,
        (None, Scoring::Area) => Rules::CHINESE,
        (None, Scoring::Territory) => Rules::JAPANESE,
    };
    let means_same = old.parse() == Ok(rules);
    // A string that sets each axis is as standard as such rules get.
    if means_same && rules.spelling().is_none() && old.starts_with("ko") && !old.contains(',') {
        return Some(Spelling::plain(PropId::RU, old));
    }
    let has_remark = old.contains(|c: char| c.is_ascii_digit() || c == ',' || c == '(');
    let says_more = !means_same || has_remark;
    Some(Spelling { says_more, ..Spelling::plain(PropId::RU, rules.full_name()?) })
}

fn of_handicap(terms: &Terms, old: &str) -> Spelling {
    let stones = terms.handicap.stones.max(terms.handicap.is_one_stone.into());
    let says_more = !folded(old).parse().is_ok_and(|stated| [0, stones].contains(&stated));
    Spelling { says_more, ..Spelling::plain(PropId::HA, stones) }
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
fn has_other_numbers(old: &str) -> bool {
    numbers(old) > if old.contains('/') { 3 } else { 1 + usize::from(old.contains(['.', ','])) }
}

/// The text for `KM`. A large whole number gets a decimal point, or it would be read as hundredths.
pub(crate) fn komi_text(komi: Points) -> String {
    let is_large = komi.is_whole() && komi.abs() >= Points::whole(200);
    if is_large { format!("{komi}.0") } else { komi.to_string() }
}

fn of_komi(komi: Komi, old: &str) -> Option<Spelling> {
    let text = komi_text(komi.written()?);
    if real(old).is_some() {
        return Some(Spelling::plain(PropId::KM, text));
    }
    let is_certain = !is_in_doubt(old) && !has_other_numbers(old);
    let says_more = !is_certain || has_words(old, |_| false) || old.chars().count() > 8;
    Some(Spelling { id: PropId::KM, text, is_certain, says_more })
}

fn of_result(result: GameResult, old: &str) -> Spelling {
    let standard = result::read_standard(old);
    let old_margin = standard.and_then(GameResult::margin);
    let spelling = Spelling::plain(PropId::RE, result);
    if standard == Some(result) {
        return spelling;
    }
    // `W+0` is a drawn game that White wins by rule, which no other spelling says.
    if old_margin == Some(Points::ZERO)
        && standard.and_then(GameResult::winner) == result.winner()
        && result.margin().is_none()
    {
        return Spelling::plain(PropId::RE, format!("{result}0"));
    }
    let is_code = result.margin().is_none() && old_margin.is_some();
    // Only stones come in quarters, whatever the text calls them.
    let misnames_unit = old.contains("/4") && !mentions_stones(&folded(old));
    let has_no_outcome = matches!(result, GameResult::Void | GameResult::Unknown);
    let is_certain = !(is_in_doubt(old) || has_no_outcome || is_code || misnames_unit);
    let is_plain =
        |c: char| c.is_ascii_alphabetic() || "黑黒白흑백胜勝ち승中盘盤押し불계".contains(c);
    let is_terse = old.chars().count() <= 9
        && !(old.contains(' ') || has_words(old, is_plain) || has_other_numbers(old));
    let changes_unit = result.margin().is_some() && standard.is_some();
    let says_more = !is_certain || !is_terse || drops_reason(old, result) || changes_unit;
    Spelling { is_certain, says_more, ..spelling }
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

/// The spelling of each day that `old` gives. `None` if it gives none.
pub(crate) fn of_date(old: &str) -> Option<Spelling> {
    let reading = date::read(old);
    let first = reading.value?;
    if reading.remark.is_none() {
        return Some(Spelling::plain(PropId::DT, old));
    }
    let days = date::read_days(old, first);
    let text = date::list(&days);
    let has_unread_numbers = numbers(old) > numbers(&text).max(3) && days.len() == 1;
    // The days inside a range are not listed.
    let has_gap = !date::are_consecutive(&days);
    let has_more_days = has_gap || has_unread_numbers && !old.contains(':');
    let is_certain =
        first.day().is_some() && date::has_full_year(old) && !is_in_doubt(old) && !has_more_days;
    let is_bare =
        folded(old).chars().all(|c| c.is_ascii_digit() || " -/.,、・年月日년월일".contains(c));
    let says_more = !is_certain || !is_bare || numbers(old) > 3 * days.len();
    Some(Spelling { id: PropId::DT, text, is_certain, says_more })
}

/// A title or a doubt after the grade stays where it is, as in `9p, Kisei` or `5k?`.
fn of_rank(id: PropId, ranking: &Ranking, old: &str) -> Spelling {
    let spelling = Spelling::plain(id, ranking);
    if old == spelling.text || rank::exactly(old).is_some() {
        return spelling;
    }
    let with_p = old
        .split('&')
        .map(|one| if one.contains("ama") { one.to_owned() } else { one.replacen('d', "p", 1) });
    let start = ranking.grade().map(|grade| grade.to_string()).unwrap_or_default();
    let is_standard = |text: &String| {
        rank::read(text, Habits::NONE).as_ref() == Some(ranking)
            && text.strip_prefix(&start).is_some_and(|rest| {
                start.is_empty() || !rest.starts_with(|c: char| c.is_ascii_alphabetic())
            })
    };
    match [old.to_owned(), with_p.collect::<Vec<_>>().join("&")].into_iter().find(is_standard) {
        Some(text) => Spelling { text, ..spelling },
        None => Spelling { is_certain: false, says_more: true, ..spelling },
    }
}

/// The spellings that `validate --fix` may write: those of values that are not in standard form.
pub(crate) fn repairs(terms: &Terms, header: &Header) -> Vec<Spelling> {
    let repair = |id: PropId| {
        let old = header.get(id).filter(|property| property.values().len() == 1)?.text();
        let is_odd = match id {
            PropId::KM => terms
                .komi
                .stated()
                .is_some_and(|komi| real(&old).and_then(Points::from_f64) != Some(komi)),
            PropId::RE => {
                terms.result != Some(GameResult::Unknown)
                    && result::read_standard(&old) != terms.result
            }
            PropId::DT => true,
            // A rank with anything beside it is left as it is, and so is one that hangs on a dialect.
            _ => {
                rank::exactly(&old).is_some()
                    && rank::read(&old, Habits::NONE) == rank::read(&old, terms.habits)
            }
        };
        let spelling = if id == PropId::DT { of_date(&old) } else { of_term(id, terms, header) };
        spelling.filter(|spelling| is_odd && spelling.text != old)
    };
    [PropId::KM, PropId::RE, PropId::DT, PropId::BR, PropId::WR]
        .into_iter()
        .filter_map(repair)
        .collect()
}
