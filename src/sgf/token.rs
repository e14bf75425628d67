//! The tokens of SGF that may be damaged, read from bytes in any ASCII-compatible encoding.
//!
//! Damage that hides where a value ends is dealt with here, so that splitting a collection and
//! recovering a game agree about it.

use memchr::{memchr, memchr2, memchr3, memmem, memrchr};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_while, take_while_m_n, take_while1};
use nom::combinator::{eof, peek, recognize, value, verify};
use nom::sequence::terminated;

use super::grammar::{self, Parsed, blank};
use super::{Form, PropId};
use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Open,
    Close,
    Semicolon,
    /// Letters that a value follows.
    Name(PropId),
    /// A value. The token's span leaves the brackets out.
    Value(ValueEnd),
    Junk,
}

/// How the end of a value was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueEnd {
    Closed,
    /// Closed, after passing over an unescaped `]` this far into the value.
    PastBracket(u32),
    /// A move whose `]` is missing.
    Unclosed,
    /// The input ended, or another game began.
    CutOff,
}

fn name(input: &[u8]) -> Parsed<'_, &[u8]> {
    let letters = take_while1(|byte: u8| byte.is_ascii_alphabetic());
    terminated(alt((wrapped_name, letters)), peek((blank, tag("[")))).parse(input)
}

/// A known name with a line break between its two capitals: mail wraps lines anywhere.
fn wrapped_name(input: &[u8]) -> Parsed<'_, &[u8]> {
    let capital = || take_while_m_n(1, 1, |byte: u8| byte.is_ascii_uppercase());
    let wrapped =
        recognize((capital(), alt((tag("\r\n"), tag("\n"), tag("\r"))), capital(), peek(tag("["))));
    verify(wrapped, |name: &[u8]| PropId::from_name(name).form() != Form::Unknown).parse(input)
}

/// A name that is unlikely to be a word of prose.
fn capital_name(input: &[u8]) -> Parsed<'_, &[u8]> {
    terminated(take_while_m_n(1, 2, |byte: u8| byte.is_ascii_uppercase()), (blank, tag("[")))
        .parse(input)
}

fn junk(input: &[u8]) -> Parsed<'_, &[u8]> {
    let is_symbol = |byte: u8| !byte.is_ascii_alphabetic() && !b"();[ \t\r\n".contains(&byte);
    // Fox writes a backslash and an `r` or `n` between properties; the letter starts no name.
    let line_break = alt((tag("\\r"), tag("\\n")));
    alt((line_break, take_while1(|byte: u8| byte.is_ascii_alphabetic()), take_while1(is_symbol)))
        .parse(input)
}

/// The start of a node, with a semicolon that is no punctuation.
fn node_start(input: &[u8]) -> Parsed<'_, &[u8]> {
    recognize((tag(";"), blank, capital_name)).parse(input)
}

/// The start of a game or a variation.
fn tree_start(input: &[u8]) -> Parsed<'_, &[u8]> {
    let empty_or_property = alt((name, tag(";"), tag("("), tag(")"), eof));
    let node = recognize((tag(";"), blank, empty_or_property));
    recognize((tag("("), blank, alt((node, capital_name)))).parse(input)
}

/// Whether SGF goes on at `input`, as it should after a value.
fn continues(input: &[u8]) -> bool {
    let closers = take_while(|byte: u8| byte == b')' || byte.is_ascii_whitespace());
    let after_semicolon = alt((name, tag(";"), tag("("), tag(")"), eof));
    let next = alt((
        recognize((tag(";"), blank, after_semicolon)),
        name,
        tag("["),
        tag("()"),
        tree_start,
        eof,
    ));
    (closers, next).parse(input).is_ok()
}

/// Where the first game in `input` starts, even if its `(` or its `;` is missing.
pub(crate) fn find_game(input: &[u8]) -> Option<usize> {
    let first = input.len() - input.trim_ascii_start().len();
    if capital_name(&input[first..]).is_ok_and(|(_, name)| PropId::from_name(name).describes_game())
    {
        return Some(first);
    }
    memchr::memchr2_iter(b'(', b';', input)
        .find(|&at| alt((tree_start, node_start)).parse(&input[at..]).is_ok())
}

/// If the game at `start` has a line to itself, after a number and a tab, where that line starts.
/// Tygem's data sets list their games so, with no brackets round them.
pub(super) fn numbered_line(input: &[u8], start: usize) -> Option<usize> {
    let number = input[..start].strip_suffix(b"\t").filter(|_| input[start] == b';')?;
    let digits = number.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let line = number.len() - digits;
    (digits > 0 && matches!(number[..line], [] | [.., b'\n' | b'\r'])).then_some(line)
}

/// Whether a game plainly starts here, in text of another kind. In mid-line, only its game
/// information tells it from a remark that quotes some moves.
pub(crate) fn starts_game(input: &[u8], starts_line: bool) -> bool {
    let first_name = (tag("("), blank, tag(";"), blank, capital_name).parse(input);
    match first_name {
        Ok((_, (.., name))) => starts_line || PropId::from_name(name).describes_game(),
        Err(_) => starts_line && tree_start(input).is_ok(),
    }
}

/// Where a value that was cut off runs into the first property of the next game, if it does.
pub(crate) fn game_start_within(raw: &[u8]) -> Option<usize> {
    let before_value = &raw[..memrchr(b'[', raw)?];
    let open = memrchr(b'(', before_value)?;
    let (rest, (.., name)) =
        (tag("("), blank, tag(";"), blank, capital_name).parse(&raw[open..]).ok()?;
    let is_last_value = memchr2(b'[', b']', rest).is_none();
    (is_last_value && PropId::from_name(name).describes_game() && !raw[..open].ends_with(b"\\"))
        .then_some(open)
}

/// Whether a raw value has lost its own `]`, and holds the start of the next node or game.
#[inline]
pub(super) fn runs_on(raw: &str, id: PropId) -> bool {
    let raw = raw.as_bytes();
    is_unclosed_move(raw, id) || game_start_within(raw).is_some()
}

fn is_unclosed_move(input: &[u8], id: PropId) -> bool {
    let [b'a'..=b'z', b'a'..=b'z', rest @ ..] = input else { return false };
    id.is_move() && node_start(rest.trim_ascii_start()).is_ok()
}

/// The first `]` from `start` on that is not escaped.
#[inline]
fn closing_bracket(input: &[u8], mut start: usize) -> Option<usize> {
    loop {
        let at = start + memchr2(b']', b'\\', input.get(start..)?)?;
        if input[at] == b']' {
            return Some(at);
        }
        start = at + if is_trail_byte(input, at) { 1 } else { 2 };
    }
}

/// Whether the byte `at` this offset only looks like a backslash. In text not yet decoded, the last
/// byte of a value can be half of a character.
fn is_trail_byte(input: &[u8], at: usize) -> bool {
    let before = &input[at.saturating_sub(8)..at];
    before.utf8_chunks().last().is_some_and(|chunk| !chunk.invalid().is_empty())
        && input[at + 1..].strip_prefix(b"]").is_some_and(continues)
}

/// The next `]`, if what lies between is more likely the rest of this text than new properties.
fn later_bracket(input: &[u8], close: usize, inside_brackets: bool) -> Option<usize> {
    let later = closing_bracket(input, close + 1)?;
    let between = &input[close + 1..=later];
    let has_node = memchr::memchr_iter(b';', between).any(|at| node_start(&between[at..]).is_ok());
    let opens_value = memchr(b'[', between).is_some();
    (!has_node && memmem::find(between, b"(;").is_none() && (inside_brackets || !opens_value))
        .then_some(later)
}

/// The length of the raw value at the start of `input`, which follows a `[`.
#[inline]
fn measure_value(input: &[u8], id: PropId) -> (usize, ValueEnd) {
    if is_unclosed_move(input, id) {
        return (2, ValueEnd::Unclosed);
    }
    measure_plain_value(input)
        .map_or_else(|| measure_unusual_value(input, id), |len| (len, ValueEnd::Closed))
}

/// A shortcut that gives the length of a plain value. Most values hold no `[` and no escape, and
/// have a value, a name or a node straight after them.
#[inline]
fn measure_plain_value(input: &[u8]) -> Option<usize> {
    let close = memchr3(b']', b'\\', b'[', input)?;
    let after = input[close..].strip_prefix(b"]")?.trim_ascii_start();
    // The name may have a stray bracket, as in `KM][6.5]`.
    let after_name = match after {
        [b';' | b'A'..=b'Z', b'A'..=b'Z', b']', rest @ ..]
        | [b';' | b'A'..=b'Z', b'A'..=b'Z', rest @ ..] => rest,
        _ => after,
    };
    after_name.starts_with(b"[").then_some(close)
}

fn measure_unusual_value(input: &[u8], id: PropId) -> (usize, ValueEnd) {
    let Some(mut close) = closing_bracket(input, 0) else {
        return (input.len(), ValueEnd::CutOff);
    };
    if let Some(start) = game_start_within(&input[..close]) {
        return (start, ValueEnd::CutOff);
    }
    let (mut ending, mut part_start) = (ValueEnd::Closed, 0);
    while !id.form().holds_only_points() && !continues(&input[close + 1..]) {
        let part = &input[part_start..close];
        let inside_brackets = memrchr(b'[', part) > memrchr(b']', part);
        let Some(later) = later_bracket(input, close, inside_brackets) else { break };
        if ending == ValueEnd::Closed {
            ending = ValueEnd::PastBracket(close as u32);
        }
        (part_start, close) = (close + 1, later);
    }
    (close, ending)
}

/// The tokens of a text, each with its span.
pub(crate) struct Tokens<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    /// The property that the next value would belong to. `B` may stand for `W`.
    property: PropId,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8], start: usize) -> Tokens<'a> {
        Tokens { text, rest: &text[start..], property: PropId::OTHER }
    }

    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Passes over nodes such as `;B[pd]`, and says whether there were any.
    #[inline]
    pub fn skip_plain_moves(&mut self) -> bool {
        let Ok((rest, _)) = grammar::plain_moves(self.rest) else { return false };
        (self.rest, self.property) = (rest, PropId::B);
        true
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Span);

    #[inline]
    fn next(&mut self) -> Option<(Token, Span)> {
        (self.rest, _) = blank(self.rest).ok()?;
        let start = self.offset();
        let single = |token| value(token, take(1_usize)).parse(self.rest);
        let (rest, token) = match self.rest.first()? {
            b'[' => {
                let (len, ending) = measure_value(&self.rest[1..], self.property);
                let has_bracket = matches!(ending, ValueEnd::Closed | ValueEnd::PastBracket(_));
                self.rest = &self.rest[1 + len + usize::from(has_bracket)..];
                return Some((Token::Value(ending), Span::new(start + 1, start + 1 + len)));
            }
            b'(' => single(Token::Open),
            b')' => single(Token::Close),
            b';' => single(Token::Semicolon),
            _ => alt((
                name.map(|name| Token::Name(PropId::from_name(name))),
                value(Token::Junk, junk),
            ))
            .parse(self.rest),
        }
        .ok()?;
        if let Token::Name(id) = token {
            self.property = id;
        }
        self.rest = rest;
        Some((token, Span::new(start, self.offset())))
    }
}
