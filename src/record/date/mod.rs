//! The day on which a game began, from the standard form or whatever else was written.

mod days;
mod loose;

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
pub(super) use days::{are_consecutive, list, read_days};
pub(super) use loose::has_full_year;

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
        let days = month.map_or(Some(0), |month| days_in(year, month))?;
        let narrow = |number: u16| number as u8;
        let date = Date { year, month: month.map(narrow), day: day.map(narrow) };
        (year > 0 && day.is_none_or(|day| (1..=days).contains(&day))).then_some(date)
    }

    /// The date of a day that is known to be in the calendar.
    pub(super) const fn on(year: u16, month: u8, day: u8) -> Date {
        Date { year, month: Some(month), day: Some(day) }
    }

    /// Whether the first day of this date is `first` or later, and before `end`.
    pub(super) fn begins_between(self, first: Date, end: Date) -> bool {
        (first.first_day()..end.first_day()).contains(&self.first_day())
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

    /// Whether the whole of this year, month or day lies between two bounds, each included. So
    /// `2018-05-02` is within `2018` and `2018`, but not the other way round.
    pub fn is_within(self, first: Option<Date>, last: Option<Date>) -> bool {
        first.is_none_or(|first| first.first_day() <= self.first_day())
            && last.is_none_or(|last| self.last_day() <= last.last_day())
    }

    fn first_day(self) -> (u16, u8, u8) {
        (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    fn last_day(self) -> (u16, u8, u8) {
        let month = self.month.unwrap_or(12);
        let days = days_in(self.year, month.into()).unwrap_or(31) as u8;
        (self.year, month, self.day.unwrap_or(days))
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

fn days_in(year: u16, month: u16) -> Option<u16> {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => Some(28 + u16::from(is_leap)),
        4 | 6 | 9 | 11 => Some(30),
        1..=12 => Some(31),
        _ => None,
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
        return loose::read(&folded(text));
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
    fn a_date_is_within_bounds_only_if_all_of_it_is() {
        let is_within = |date: &str, first: &str, last: &str| {
            date.parse::<Date>().unwrap().is_within(first.parse().ok(), last.parse().ok())
        };
        assert!(is_within("1985-03-14", "1985", "1985-03"));
        assert!(is_within("1985-02", "1985-02-01", "1985-02-28"));
        assert!(!is_within("1985", "1985-03-14", "1985-03-14"));
        assert!(!is_within("1984-02", "", "1984-02-28"));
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
            ("(嘉永3年)1850-4-7", "1850-04-07"),
            ("(1850) spring", "1850"),
        ] {
            assert_eq!(first_day(text), (date.to_owned(), true), "{text}");
        }
    }
}
