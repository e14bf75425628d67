//! The day on which a game began, from the standard form or whatever else was written.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::combinator::{all_consuming, opt};

use nom::sequence::preceded;
use nom::{IResult, Parser};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Reading;
use super::number::folded;
use crate::parse_error::ParseError;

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

/// A year, a month or a day. Displays, serializes and parses as `2018`, `2018-05` or `2018-05-02`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// `None` if the calendar has no such month or day.
    fn new(year: u16, month: Option<u16>, day: Option<u16>) -> Option<Date> {
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            None => 0,
            Some(2) => 28 + u16::from(is_leap),
            Some(4 | 6 | 9 | 11) => 30,
            Some(1..=12) => 31,
            Some(_) => return None,
        };
        let narrow = |number: u16| number as u8;
        (year > 0 && day.is_none_or(|day| (1..=days).contains(&day))).then_some(Date {
            year,
            month: month.map(narrow),
            day: day.map(narrow),
        })
    }

    /// The day, in UTC, that is so many seconds after the start of 1970.
    pub(crate) fn from_unix_time(seconds: u32) -> Date {
        let days_of =
            |year| (1..=12).flat_map(move |month| (1..=31).map(move |day| (year, month, day)));
        let mut calendar = (1970..)
            .flat_map(days_of)
            .filter_map(|(year, month, day)| Date::new(year, Some(month), Some(day)));
        calendar.nth((seconds / 86_400) as usize).expect("the calendar has no end")
    }

    /// Whether it lies between two bounds, each included. Dates are compared only as far as both
    /// go, so `2018-05-02` is within `2018` and `2018`.
    pub fn is_within(self, first: Option<Date>, last: Option<Date>) -> bool {
        let order = |bound: Date| {
            let compare = |own: Option<u8>, other: Option<u8>| {
                own.zip(other).map_or(Ordering::Equal, |(a, b)| a.cmp(&b))
            };
            self.year
                .cmp(&bound.year)
                .then(compare(self.month, bound.month))
                .then(compare(self.day, bound.day))
        };
        first.is_none_or(|first| order(first).is_ge())
            && last.is_none_or(|last| order(last).is_le())
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<u8> {
        self.day
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(f, "-{part:02}"))
    }
}

impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Date, Self::Err> {
        all_consuming(full_date)
            .parse(text)
            .map(|(_, date)| date)
            .map_err(|_| ParseError::expected("YYYY, YYYY-MM or YYYY-MM-DD"))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Date, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

fn digits<'a>(count: usize) -> impl Parser<&'a str, Output = u16, Error = ()> {
    take_while_m_n(count, count, |c: char| c.is_ascii_digit())
        .map_opt(|digits: &str| digits.parse().ok())
}

fn full_date(input: &str) -> IResult<&str, Date, ()> {
    let part = || opt(preceded(tag("-"), digits(2)));
    (digits(4), part(), part())
        .map_opt(|(year, month, day)| Date::new(year, month, day))
        .parse(input)
}

/// The first date in `text`.
pub(crate) fn read(text: &str) -> Reading<Date> {
    let mut items = text.split(',');
    let Some(first) = items.next().and_then(|first| first.parse::<Date>().ok()) else {
        return read_loosely(&folded(text));
    };
    match items.try_fold(first, later_date) {
        Some(_) => Reading::standard(first),
        None => Reading::odd(
            first,
            format!("goes on with something that is no date, and is read as {first}"),
        ),
    }
}

/// A later item of a list, which may leave out what it shares with the one `before` it.
fn later_date(before: Date, item: &str) -> Option<Date> {
    let short_form = all_consuming((digits(2), opt(preceded(tag("-"), digits(2))))).parse(item);
    let Ok((_, parts)) = short_form else { return item.parse().ok() };
    let month = u16::from(before.month?);
    match (parts, before.day) {
        ((month, Some(day)), _) => Date::new(before.year, Some(month), Some(day)),
        ((day, None), Some(_)) => Date::new(before.year, Some(month), Some(day)),
        ((month, None), None) => Date::new(before.year, Some(month), None),
    }
}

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
pub(super) fn has_full_year(text: &str) -> bool {
    folded(text).split(|c: char| !c.is_ascii_digit()).any(|digits| matches!(digits.len(), 4 | 8))
}

fn read_loosely(text: &str) -> Reading<Date> {
    // A note in brackets may name another date, such as that of publication.
    let text = text
        .split(['(', '{', '['])
        .find(|part| part.contains(|c: char| c.is_ascii_digit()))
        .unwrap_or(text);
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
            (value(&packed[..4]), value(&packed[4..6]), value(&packed[6..]))
        }
        (_, Some((month, _))) => {
            let dated = text.split_whitespace().filter(|word| !word.contains(':'));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn first_day(text: &str) -> (String, bool) {
        let reading = read(text);
        (reading.value.map(|date| date.to_string()).unwrap_or_default(), reading.remark.is_some())
    }

    #[test]
    fn unix_time_counts_leap_days() {
        assert_eq!(Date::from_unix_time(1_582_934_400).to_string(), "2020-02-29");
    }

    #[test]
    fn standard_lists_give_their_first_day() {
        assert_eq!(first_day("2003-11-30,12-01,02"), ("2003-11-30".into(), false));
        assert_eq!(first_day("2003-04,05"), ("2003-04".into(), false));
    }

    #[test]
    fn other_forms_are_read_as_far_as_they_are_certain() {
        for (text, date) in [
            ("2017.1.4 10:30", "2017-01-04"),
            ("2012年11月22日", "2012-11-22"),
            ("20180502", "2018-05-02"),
            ("1929-12-16..31", "1929-12-16"),
            ("25.02.2014", "2014-02-25"),
            ("02/25/2014", "2014-02-25"),
            ("03/04/2019", "2019"),
            ("August 9, 1998", "1998-08-09"),
            ("ca. 1665", "1665"),
            ("1959 or 1960", "1959"),
            ("2019-02-29", "2019-02"),
            ("last summer", ""),
            ("1950年3月(某杂志6月号登载)", "1950-03"),
            ("1950-03 (June issue)", "1950-03"),
            ("1950 market day", "1950"),
            ("199-4-12", ""),
            ("97-11-25", "1997-11-25"),
            ("25.11.97", "1997-11-25"),
            ("03-04-05", ""),
            ("２００３－１１－３０", "2003-11-30"),
            ("2003-11-30,13-45", "2003-11-30"),
        ] {
            assert_eq!(first_day(text), (date.to_owned(), true), "{text}");
        }
    }
}
