//! Dates as people write them: with dots, month names, eras, notes and times of day.

use super::Date;
use crate::record::Reading;
use crate::record::number::folded;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The first numbers of `text`, for as long as nothing but the punctuation of a date parts them.
fn leading_numbers(text: &str) -> Vec<&str> {
    let mut rest = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let mut numbers = Vec::new();
    while numbers.len() < 3 && rest.starts_with(|c: char| c.is_ascii_digit()) {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        numbers.push(&rest[..rest.len() - after.len()]);
        rest = after
            .strip_prefix(['-', '.', '/', ':', '_', '年', '月', '년', '월'])
            .unwrap_or(after)
            .trim_start();
    }
    numbers
}

/// The year that two digits stand for. Only a number above 31 is plainly a year, and it is taken to
/// be in the 1900s.
fn short_year(digits: &str) -> Option<u16> {
    digits
        .parse::<u16>()
        .ok()
        .filter(|&year| digits.len() == 2 && year > 31)
        .map(|year| 1900 + year)
}

/// Whether the first date in `text` gives its year in full.
pub(in crate::record) fn has_full_year(text: &str) -> bool {
    folded(text).split(|c: char| !c.is_ascii_digit()).any(|digits| matches!(digits.len(), 4 | 8))
}

/// Reads a date in free form. `text` must have been [`folded`].
pub(super) fn read(text: &str) -> Reading<Date> {
    // A note in brackets may name another date: an era's year before it, or its publication after.
    let has_digit = |part: &&str| part.contains(|c: char| c.is_ascii_digit());
    let first_part = |text| str::split(text, ['(', '{', '[']).find(has_digit).unwrap_or(text);
    if let Some((note, rest)) = text.split_once([')', '}', ']'])
        && note.split(['(', '{', '[']).next().is_some_and(|before| !has_digit(&before))
        && let reading @ Reading { value: Some(_), .. } = read_bare(first_part(rest))
    {
        return reading;
    }
    read_bare(first_part(text))
}

/// A year, a month and a day, any of which may be missing.
type Parts = (Option<u16>, Option<u16>, Option<u16>);

fn number(digits: &str) -> Option<u16> {
    digits.parse().ok()
}

fn is_day_or_month(digits: &str) -> bool {
    digits.len() <= 2
}

/// Reads a date that has no note in brackets.
fn read_bare(text: &str) -> Reading<Date> {
    if starts_with_era(text) {
        return Reading::unreadable("counts its year in an era, which is not read");
    }
    let numbers = leading_numbers(text);
    let parts = match numbers[..] {
        [packed, ..] if packed.len() == 8 => packed_parts(packed),
        [year, month, ..] if year.len() == 4 && is_day_or_month(month) => year_first(&numbers),
        _ if let Some(parts) = with_named_month(text) => parts,
        [year, ..] if year.len() == 4 => year_first(&numbers),
        // With a month after it, a year of three digits would have lost one.
        [year] if year.len() == 3 => year_first(&numbers),
        [year, month, day] if short_year(year).is_some() && is_day_or_month(day) => {
            (short_year(year), number(month), number(day))
        }
        [first, second, year] if is_day_or_month(first) => return year_last(first, second, year),
        _ => (None, None, None),
    };
    in_calendar(parts)
}

/// Whether the year is counted from the start of a reign or a state, as in `昭和55年` or `S55`.
fn starts_with_era(text: &str) -> bool {
    const ERAS: [&str; 10] =
        ["明治", "大正", "昭和", "平成", "令和", "民国", "民國", "단기", "檀紀", "皇紀"];
    let start = text.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default().trim_end();
    ERAS.iter().any(|era| start.ends_with(era)) || matches!(start, "s" | "h")
}

/// Reads `20180502`. If the month is impossible, the year must come last, and is not read.
fn packed_parts(digits: &str) -> Parts {
    let month = number(&digits[4..6]);
    let year = if month <= Some(12) { number(&digits[..4]) } else { None };
    (year, month, number(&digits[6..]))
}

fn year_first(numbers: &[&str]) -> Parts {
    let mut later = numbers[1..].iter().take_while(|digits| is_day_or_month(digits));
    let mut next = || number(later.next()?);
    (number(numbers[0]), next(), next())
}

/// Reads `25.02.2014` or `02/25/97`, where only a number above 12 shows which is the day.
fn year_last(first: &str, second: &str, year: &str) -> Reading<Date> {
    let year = if year.len() == 4 { number(year) } else { short_year(year) };
    let (first, second) = (number(first), number(second));
    if let Some(year) = year
        && first.max(second) <= Some(12)
        && first != second
    {
        let remark = "could have the day or the month first, so only the year is read";
        return Reading { value: Date::new(year, None, None), remark: Some(remark.into()) };
    }
    in_calendar((year, first.min(second), first.max(second)))
}

/// Reads `August 9, 1998` or `3 May 2008`. `None` if no month is named.
fn with_named_month(text: &str) -> Option<Parts> {
    let (month, name) = named_months(text).next()?;
    // Other words before the month's part give an hour or a round.
    let is_about_other =
        |part: &&str| !part.contains(&name[..3]) && part.contains(char::is_alphabetic);
    let words = text.split(',').skip_while(is_about_other).flat_map(str::split_whitespace);
    let numbers: Vec<&str> = words
        .filter(|word| !word.contains(':'))
        .flat_map(|word| word.split(|c: char| !c.is_ascii_digit()))
        .filter(|run| !run.is_empty())
        .collect();
    let first = |fits: fn(&str) -> bool| number(numbers.iter().find(|digits| fits(digits))?);
    let year = first(|digits| digits.len() == 4);
    // In `30 Dec - 2 Jan 2020`, the year is that of the last day.
    let before_year =
        year.and_then(|year| text.split_once(&year.to_string())).unwrap_or_default().0;
    let crosses_new_year = named_months(before_year).any(|(later, _)| later < month);
    Some((
        year.map(|year| year.saturating_sub(crosses_new_year.into())),
        Some(month),
        first(is_day_or_month),
    ))
}

/// The number and the full name of each month that `text` names.
fn named_months(text: &str) -> impl Iterator<Item = (u16, &'static str)> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() >= 3);
    words.filter_map(|word| (1..).zip(MONTHS).find(|(_, month)| month.starts_with(word)))
}

/// As much of the date as the calendar has.
fn in_calendar((year, month, day): Parts) -> Reading<Date> {
    let date = |month, day| Date::new(year?, month, day);
    match (date(month, day), date(month, None).or(date(None, None))) {
        (Some(date), _) => Reading::odd(date, format!("is read as {date}")),
        (None, Some(date)) => {
            Reading::odd(date, format!("is not in the calendar, and is read as {date}"))
        }
        (None, None) => Reading::unreadable("is no date that can be read"),
    }
}
