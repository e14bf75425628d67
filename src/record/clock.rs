//! Times as they were written before FF\[4\] made them a number of seconds.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{digit0, digit1, space0, u32 as integer};
use nom::combinator::{eof, opt, recognize};
use nom::multi::fold_many1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::number::folded;

pub(crate) struct Time {
    pub seconds: f64,
    /// The text says more than the number of seconds, or may mean something else.
    pub says_more: bool,
}

/// Reads a time. `is_main_time` says that this is a game's allowance, and not what a clock has
/// left.
pub(crate) fn read(text: &str, is_main_time: bool) -> Option<Time> {
    let text = folded(text);
    // SGF writes a game with no limit as 0.
    if is_main_time && matches!(text.trim(), "-" | "none" | "unlimited") {
        return Some(Time { seconds: 0.0, says_more: true });
    }
    if let Ok((rest, (first, second, third))) = with_colons(text.trim()) {
        let (seconds, is_sure) = match (third, unit(rest.trim_start())) {
            (Some(third), _) => (3600.0 * first + 60.0 * second + third, rest.is_empty()),
            (None, Ok((rest, unit))) => (unit * (first + second / 60.0), rest.is_empty()),
            // An allowance of `1:30` may be in hours or in minutes.
            (None, _) if is_main_time && first < 10.0 => return None,
            (None, _) => (60.0 * first + second, false),
        };
        return Some(Time { seconds: seconds.round(), says_more: !is_sure });
    }
    let (rest, seconds) =
        fold_many1(amount, || 0.0, |sum, part| sum + part).parse(text.trim()).ok()?;
    // In `30s/move` and in a bare `30秒` there is no main time, only time for each move.
    if is_main_time
        && (rest.trim_start().starts_with("/m")
            || seconds < 60.0
            || seconds == 60.0 && text.contains(['s', '秒', '초']))
    {
        return Some(Time { seconds: 0.0, says_more: true });
    }
    Some(Time { seconds, says_more: !matches!(rest.trim(), "" | "each") })
}

/// `30:00` or `1:30:00`.
fn with_colons(input: &str) -> IResult<&str, (f64, f64, Option<f64>), ()> {
    let part = || preceded(tag(":"), integer).map(f64::from);
    (integer.map(f64::from), part(), opt(part())).parse(input)
}

/// A number and its unit, in seconds, as in `3h`, `1h30` or `2時間半`.
fn amount(input: &str) -> IResult<&str, f64, ()> {
    let number = recognize((digit1, opt((tag("."), digit0))))
        .map_opt(|digits: &str| digits.parse::<f64>().ok());
    let sixtieths = terminated(integer, eof).map(|number| f64::from(number) / 60.0);
    let fraction = opt(alt((tag("半").map(|_| 0.5), sixtieths)));
    (space0, number, space0, unit, fraction)
        .map(|(_, number, _, unit, more)| ((number + more.unwrap_or(0.0)) * unit).min(1e9).round())
        .parse(input)
}

fn unit(input: &str) -> IResult<&str, f64, ()> {
    let asian = ["時間", "时间", "小时", "小時", "시간", "分钟", "分", "분", "秒", "초"].map(tag);
    let word = alt((take_while1(|c: char| c.is_ascii_alphabetic()), alt(asian)));
    word.map_opt(|word| match word {
        "h" | "hr" | "hrs" | "hour" | "hours" | "時間" | "时间" | "小时" | "小時" | "시간" => {
            Some(3600.0)
        }
        "m" | "min" | "mins" | "minute" | "minutes" | "分钟" | "分" | "분" => Some(60.0),
        "s" | "sec" | "secs" | "second" | "seconds" | "秒" | "초" => Some(1.0),
        _ => None,
    })
    .parse(input)
}

#[test]
fn times_are_read_as_seconds() {
    for (text, seconds, says_more) in [
        ("3h", 10_800.0, false),
        ("1h30m each", 5400.0, false),
        ("2.5時間", 9000.0, false),
        ("0:07:42", 462.0, false),
        ("5:00h", 18_000.0, false),
        ("1:30 hours", 5400.0, false),
        ("1h30", 5400.0, false),
        ("2時間半", 9000.0, false),
        ("30:00(5x1:00)", 1800.0, true),
        ("10 min + 30 sec/move", 600.0, true),
        ("30s/mv", 0.0, true),
        ("30sec,10x1min", 0.0, true),
    ] {
        let time = read(text, true).unwrap();
        assert_eq!((time.seconds, time.says_more), (seconds, says_more), "{text}");
    }
    assert_eq!(read("30s", false).unwrap().seconds, 30.0);
    assert!(read("Quickplay", true).is_none() && read("1:30", true).is_none());
}
