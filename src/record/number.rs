//! Amounts as people write them: `6,5`, `5 1/2`, `2目半`, `3又3/4子`, `six and a half`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::{digit0, digit1, one_of, space0, u32 as integer};
use nom::combinator::{all_consuming, opt, recognize, value};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::go::Points;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

const ENGLISH: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// `text` in lower case, with the full-width forms of East Asian keyboards as ASCII.
pub(super) fn folded(text: &str) -> String {
    let narrow = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '。' => '.',
        '\u{3000}' => ' ',
        _ => character,
    };
    text.chars().map(narrow).flat_map(char::to_lowercase).collect()
}

/// A real number in the specification's own form, and nothing else.
pub(crate) fn real(text: &str) -> Option<f64> {
    let form = (opt(one_of::<_, _, ()>("+-")), digit1, opt((tag("."), digit1)));
    all_consuming(form).parse(text).ok().and_then(|_| text.parse().ok())
}

/// Reads a Chinese numeral from 一 to 九十九.
pub(super) fn chinese_numeral(input: &str) -> Parsed<'_, u32> {
    const DIGITS: &str = "一二三四五六七八九";
    let digit = || {
        one_of(DIGITS).map(|found| DIGITS.chars().take_while(|&c| c != found).count() as u32 + 1)
    };
    let with_tens = (opt(digit()), tag("十"), opt(digit()))
        .map(|(tens, _, units)| 10 * tens.unwrap_or(1) + units.unwrap_or(0));
    alt((with_tens, digit(), value(2, one_of("两兩")))).parse(input)
}

/// Reads a Korean numeral from 한 to 열, in the form that stands before 집.
fn korean_numeral(input: &str) -> Parsed<'_, u32> {
    const WORDS: [&str; 10] =
        ["한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"];
    take_while_m_n(1, 2, |c| c != '집')
        .map_opt(|word: &str| WORDS.iter().position(|&known| known == word.trim_end()))
        .map(|place| place as u32 + 1)
        .parse(input)
}

fn english_numeral(input: &str) -> Parsed<'_, u32> {
    take_while(|c: char| c.is_ascii_alphabetic())
        .map_opt(|word| ENGLISH.iter().position(|&known| known == word).map(|number| number as u32))
        .parse(input)
}

fn fraction(input: &str) -> Parsed<'_, f64> {
    let written_out = separated_pair(integer, tag("/"), integer)
        .map(|(over, under)| f64::from(over) / f64::from(under));
    let in_chinese = separated_pair(chinese_numeral, tag("分之"), chinese_numeral)
        .map(|(under, over)| f64::from(over) / f64::from(under));
    let half = alt((tag("半"), tag("반"), tag("½"), tag("half")));
    alt((written_out, in_chinese, value(0.5, half), value(0.25, tag("¼")), value(0.75, tag("¾"))))
        .parse(input)
}

fn decimal(input: &str) -> Parsed<'_, f64> {
    alt((recognize((digit0, one_of(".,"), digit1)), digit1))
        .map_opt(|digits: &str| digits.replace(',', ".").parse().ok())
        .parse(input)
}

fn amount(input: &str) -> Parsed<'_, f64> {
    let whole =
        alt((decimal, alt((chinese_numeral, korean_numeral, english_numeral)).map(f64::from)));
    let joint = (
        space0,
        opt(alt((tag("又"), tag("目"), tag("집"), tag("子"), tag("and a"), tag("-")))),
        space0,
    );
    let mixed =
        (whole, opt(preceded(joint, fraction))).map(|(whole, part)| whole + part.unwrap_or(0.0));
    alt((fraction, mixed)).parse(input)
}

/// The first amount in `text`, which is in lower case, between what comes before it and after it.
pub(super) fn find_amount(text: &str) -> Option<(&str, Points, &str)> {
    let mut previous = ' ';
    let mut starts = text.char_indices().filter(|&(_, character)| {
        let inside_word = previous.is_ascii_alphabetic() && character.is_ascii_alphabetic();
        previous = character;
        !inside_word
    });
    let (start, (after, amount)) =
        starts.find_map(|(start, _)| Some((start, amount(&text[start..]).ok()?)))?;
    let before = &text[..start];
    // It is only a part of a number that is not understood.
    if before.ends_with(['目', '子', '집', '百', '열']) && amount < 10.0
        || after.starts_with(['百', '分'])
    {
        return None;
    }
    Some((before, Points::from_f64(amount)?, after))
}

/// Whether `text`, which is in lower case, names the stone as its unit.
pub(super) fn mentions_stones(text: &str) -> bool {
    text.contains('子') || text.contains("zi") || text.contains("stone")
}
