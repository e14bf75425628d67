//! The day on which a game began, from the standard form or whatever else was written.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser, branch::alt};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Reading;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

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
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Date, Self::Err> {
        all_consuming(full_date)
            .parse(text)
            .map(|(_, date)| date)
            .map_err(|_| "expected YYYY, YYYY-MM or YYYY-MM-DD")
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
    let short_form = (digits(2), opt((tag("-"), digits(2))));
    let later_dates = many0_count((tag(","), alt((full_date.map(drop), short_form.map(drop)))));
    match all_consuming((full_date, later_dates)).parse(text) {
        Ok((_, (first, _))) => Reading::standard(first),
        Err(_) => read_loosely(&text.to_ascii_lowercase()),
    }
}

fn read_loosely(text: &str) -> Reading<Date> {
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).take(8).collect();
    let value = |digits: &str| digits.parse::<u16>().ok();
    let is_part = |digits: &&str| digits.len() <= 2;
    let words = text.split(|c: char| !c.is_ascii_alphabetic());
    let named_month = words
        .filter_map(|word| (1..).zip(MONTHS).find(|(_, month)| word.starts_with(month)))
        .next();

    let (year, month, day) = match (numbers.as_slice(), named_month) {
        ([packed, ..], _) if packed.len() == 8 => {
            (value(&packed[..4]), value(&packed[4..6]), value(&packed[6..]))
        }
        (_, Some((month, _))) => {
            let year = numbers.iter().find(|digits| digits.len() == 4);
            (
                year.and_then(|year| value(year)),
                Some(month),
                numbers.iter().copied().find(is_part).and_then(value),
            )
        }
        ([year, rest @ ..], _) if matches!(year.len(), 3 | 4) => {
            let mut parts = rest.iter().copied().take_while(is_part).map(value);
            (value(year), parts.next().flatten(), parts.next().flatten())
        }
        ([first, second, year, ..], _) if year.len() == 4 => {
            let (first, second) = (value(first), value(second));
            if first.max(second) <= Some(12) && first != second {
                let remark = "could have the day or the month first, so only the year is read";
                return Reading {
                    value: value(year).and_then(|year| Date::new(year, None, None)),
                    remark: Some(remark.into()),
                };
            }
            (value(year), first.min(second), first.max(second))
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
        ] {
            assert_eq!(first_day(text), (date.to_owned(), true), "{text}");
        }
    }
}
