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

/// Only a number above 31 is plainly a year, and then one of the last century.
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

/// `text` is [`folded`].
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

fn read_bare(text: &str) -> Reading<Date> {
    // These calendars count their years from another start.
    const ERAS: [&str; 10] =
        ["明治", "大正", "昭和", "平成", "令和", "民国", "民國", "단기", "檀紀", "皇紀"];
    let start = text.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default().trim_end();
    if ERAS.iter().any(|era| start.ends_with(era)) || matches!(start, "s" | "h") {
        return Reading::unreadable("counts its year in an era, which is not read");
    }
    let numbers = leading_numbers(text);
    let value = |digits: &str| digits.parse::<u16>().ok();
    let is_part = |digits: &&str| digits.len() <= 2;
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() >= 3);
    let named_month =
        words.find_map(|word| (1..).zip(MONTHS).find(|(_, month)| month.starts_with(word)));
    let has_numbered_month =
        matches!(numbers[..], [year, month, ..] if year.len() == 4 && is_part(&month));
    let (year, month, day) = match (numbers.as_slice(), named_month.filter(|_| !has_numbered_month))
    {
        ([packed, ..], _) if packed.len() == 8 => {
            // Otherwise the year comes last.
            let year = value(&packed[..4]).filter(|_| value(&packed[4..6]) <= Some(12));
            (year, value(&packed[4..6]), value(&packed[6..]))
        }
        (_, Some((month, name))) => {
            // Other words before the month's part give an hour or a round.
            let has_month = |part: &&str| part.contains(&name[..3]);
            let parts = text
                .split(',')
                .skip_while(|part| !has_month(part) && part.contains(char::is_alphabetic));
            let dated = parts.flat_map(str::split_whitespace).filter(|word| !word.contains(':'));
            let numbers: Vec<&str> = dated
                .flat_map(|word| word.split(|c: char| !c.is_ascii_digit()))
                .filter(|run| !run.is_empty())
                .collect();
            let year = numbers.iter().find(|digits| digits.len() == 4);
            (
                year.and_then(|year| value(year)),
                Some(month),
                numbers.iter().copied().find(is_part).and_then(value),
            )
        }
        // With a month after it, a year of three digits has lost one.
        ([year, rest @ ..], _) if year.len() == 4 || year.len() == 3 && rest.is_empty() => {
            let mut parts = rest.iter().copied().take_while(is_part).map(value);
            (value(year), parts.next().flatten(), parts.next().flatten())
        }
        ([year, month, day], _) if short_year(year).is_some() && is_part(day) => {
            (short_year(year), value(month), value(day))
        }
        ([first, second, year], _)
            if is_part(first) && (year.len() == 4 || short_year(year).is_some()) =>
        {
            let year = short_year(year).or(value(year));
            let (first, second) = (value(first), value(second));
            if first.max(second) <= Some(12) && first != second {
                let remark = "could have the day or the month first, so only the year is read";
                return Reading {
                    value: year.and_then(|year| Date::new(year, None, None)),
                    remark: Some(remark.into()),
                };
            }
            (year, first.min(second), first.max(second))
        }
        _ => (None, None, None),
    };
    let candidates = year
        .into_iter()
        .flat_map(|year| [(year, month, day), (year, month, None), (year, None, None)]);
    match candidates
        .enumerate()
        .find_map(|(dropped, (year, month, day))| Some((dropped, Date::new(year, month, day)?)))
    {
        Some((0, date)) => Reading::odd(date, format!("is read as {date}")),
        Some((_, date)) => {
            Reading::odd(date, format!("is not in the calendar, and is read as {date}"))
        }
        None => Reading::unreadable("is no date that can be read"),
    }
}
