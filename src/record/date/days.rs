//! The days of a game that took more than one: a list, the ends of a range, or those of a decade.

use nom::Parser;
use nom::character::complete::one_of;
use nom::combinator::all_consuming;

use super::{Date, digits, later_date, read};
use crate::record::number::folded;

/// Each date in `text`, in order. `first` is the one that [`read`] gives.
pub(in crate::record) fn read_days(text: &str, first: Date) -> Vec<Date> {
    let mut days = vec![first];
    if first.month.is_none() {
        days.extend(last_year(text, first.year).map(|year| Date { year, ..first }));
    }
    let is_one_date = text.len() <= "2018-05-02".len()
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    if is_one_date || days.len() > 1 {
        return days;
    }
    for item in as_list(text).split(',').skip(1) {
        let before = days[days.len() - 1];
        // In `August 9, 1998` the comma parts no two dates.
        let is_as_exact = |date: &Date| date.day.is_some() || before.day.is_none();
        let date = later_date(before, &short_form(item)).or_else(|| read(item.trim()).value);
        days.extend(date.filter(|date| is_as_exact(date) && *date > before));
    }
    days
}

/// The last year of `2019-2020`, `2019/20` or `1690s`.
fn last_year(text: &str, first: u16) -> Option<u16> {
    if text.trim() == format!("{first}s") {
        return Some(first + if first.is_multiple_of(100) { 99 } else { 9 });
    }
    let in_century = digits(2).map(|year| first / 100 * 100 + year);
    let mut years = all_consuming((digits(4), one_of("-/–"), digits(4).or(in_century)));
    let (_, (_, _, last)) = years.parse(text.trim()).ok()?;
    (last > first).then_some(last)
}

/// `text` up to any note in brackets, with a comma for each sign that joins two dates.
fn as_list(text: &str) -> String {
    let text = folded(text);
    let mut list = text.split(['(', '{', '[']).next().unwrap_or_default().trim().to_owned();
    for joint in ["..", "~", "–", " - ", "・", "、", " or ", " to "] {
        list = list.replace(joint, ",");
    }
    // In `1931.11.11-12`, a hyphen is no part of a date.
    match list.split_once('-') {
        Some((first, last)) if first.matches(['.', '/', '年', '月']).count() == 2 => {
            if last.contains(['-', ':']) { list } else { format!("{first},{last}") }
        }
        _ => list,
    }
}

/// A later item such as `6`, `8.14` or `31日`, as the standard writes it: `06`, `08-14` or `31`.
fn short_form(item: &str) -> String {
    let parts = item.trim().trim_end_matches(['日', '일']).split(['-', '.', '/', '月', '월']);
    parts.map(|part| format!("{:0>2}", part.trim())).collect::<Vec<_>>().join("-")
}

/// Whether each of `days` comes straight after the one before it.
pub(in crate::record) fn are_consecutive(days: &[Date]) -> bool {
    let next = |Date { year, month, day }: Date| {
        let (month, day) = (u16::from(month?), u16::from(day?));
        let candidates = [(year, month, day + 1), (year, month + 1, 1), (year + 1, 1, 1)];
        candidates
            .into_iter()
            .find_map(|(year, month, day)| Date::new(year, Some(month), Some(day)))
    };
    days.windows(2).all(|pair| next(pair[0]) == Some(pair[1]))
}

/// The standard form of `days`, in which each leaves out what it shares with the one before.
pub(in crate::record) fn list(days: &[Date]) -> String {
    let mut text = days[0].to_string();
    for pair in days.windows(2) {
        let full = pair[1].to_string();
        let mut forms =
            ["YYYY-MM-".len(), "YYYY-".len()].into_iter().filter_map(|at| full.get(at..));
        let shortest = forms.find(|form| later_date(pair[0], form) == Some(pair[1]));
        text.extend([",", shortest.unwrap_or(&full)]);
    }
    text
}

#[test]
fn a_game_keeps_all_of_its_days() {
    for (text, standard) in [
        ("2003-11-30,12-01,02", "2003-11-30,12-01,02"),
        ("1929-12-16..31", "1929-12-16,31"),
        ("2014-09-05・6", "2014-09-05,06"),
        ("1940.10.30-31", "1940-10-30,31"),
        ("1929.08.04,08.14", "1929-08-04,14"),
        ("1940年10月31日、11月1日", "1940-10-31,11-01"),
        ("1959 or 1960", "1959,1960"),
        ("1690s", "1690,1699"),
        ("2019-2020", "2019,2020"),
        ("2019/20", "2019,2020"),
        ("2019-12-31 - 2020-01-01", "2019-12-31,2020-01-01"),
        ("2018.05.02-10:30", "2018-05-02"),
        ("August 9, 1998", "1998-08-09"),
        ("30 Dec - 2 Jan 2020", "2019-12-30,2020-01-02"),
        ("30 Dec 2019 - 2 Jan 2020", "2019-12-30,2020-01-02"),
        ("30 April - 2 May 2019", "2019-04-30,05-02"),
        ("1950-03 (printed in 1951, 1952)", "1950-03"),
    ] {
        assert_eq!(list(&read_days(text, read(text).value.unwrap())), standard, "{text}");
    }
}
