//! The grammar of FF\[4\] (section 2.1 of the specification), with a function for each rule.
//!
//! ```text
//! Collection = GameTree { GameTree }
//! GameTree   = "(" Sequence { GameTree } ")"
//! Sequence   = Node { Node }
//! Node       = ";" { Property }
//! Property   = PropIdent PropValue { PropValue }
//! PropIdent  = UcLetter { UcLetter }
//! PropValue  = "[" CValueType "]"
//! ```
//!
//! White space may stand between any two of these. A collection is cut into its game trees before
//! they are decoded (`split.rs`), and text that breaks a rule is read by `recovery.rs`.

use memchr::memchr2;
use nom::combinator::{cut, eof, verify};
use nom::multi::{fold_many1, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Offset, Parser};

use super::tree::PLAIN_MOVE;
use super::{Builder, PropId};
use crate::diagnostic::Span;

pub(super) type Parsed<'t, T> = IResult<&'t [u8], T, ()>;

/// The tree of `text`, if that is one `GameTree` of at most `node_limit` nodes, and nothing else.
pub(super) fn parse(text: &[u8], node_limit: usize) -> Option<Builder> {
    let mut grammar = Grammar { text, tree: Builder::with_room(text.len()), node_limit };
    (|input| grammar.game_tree(input), blank, eof).parse(text).ok()?;
    Some(grammar.tree)
}

/// The rules that add to the tree what they have read.
struct Grammar<'t> {
    text: &'t [u8],
    tree: Builder,
    node_limit: usize,
}

impl<'t> Grammar<'t> {
    /// `GameTree = "(" Sequence { GameTree } ")"`, as a loop, so that no depth overflows the stack.
    fn game_tree(&mut self, mut input: &'t [u8]) -> Parsed<'t, ()> {
        loop {
            (input, _) = symbol(b'(').parse(input)?;
            self.tree.open();
            (input, _) = self.sequence(input)?;
            while let Ok((rest, _)) = symbol(b')').parse(input) {
                self.tree.close();
                if self.tree.depth() == 0 {
                    return Ok((rest, ()));
                }
                input = rest;
            }
        }
    }

    /// `Sequence = Node { Node }`
    fn sequence(&mut self, input: &'t [u8]) -> Parsed<'t, usize> {
        let (input, _) = self.node(input)?;
        many0_count(|input| self.move_nodes(input).or_else(|_| self.node(input))).parse(input)
    }

    /// `Node = ";" { Property }`
    fn node(&mut self, input: &'t [u8]) -> Parsed<'t, usize> {
        let (input, semicolon) = symbol(b';').parse(input)?;
        self.tree.node(self.span(semicolon).start);
        self.properties(input)
    }

    /// A shortcut for `Node { Node }` where each is a plain move. The last may have more properties.
    fn move_nodes(&mut self, input: &'t [u8]) -> Parsed<'t, usize> {
        let add = |(), moves| self.tree.plain_moves(self.text.offset(moves), moves);
        let (input, ()) = fold_many1(plain_moves, || (), add).parse(input)?;
        self.properties(input)
    }

    /// `{ Property }`, which ends every node.
    fn properties(&mut self, input: &'t [u8]) -> Parsed<'t, usize> {
        if self.tree.len() > self.node_limit {
            return Err(nom::Err::Failure(()));
        }
        many0_count(|input| self.property(input)).parse(input)
    }

    /// `Property = PropIdent PropValue { PropValue }`
    fn property(&mut self, input: &'t [u8]) -> Parsed<'t, ()> {
        let (input, name) = prop_ident(input)?;
        self.tree.property(PropId::from_capitals(name), self.span(name).start);
        let add = |(), raw| self.tree.value(self.span(raw));
        cut(fold_many1(prop_value, || (), add)).parse(input)
    }

    fn span(&self, part: &[u8]) -> Span {
        let start = self.text.offset(part);
        Span::new(start, start + part.len())
    }
}

/// `PropIdent = UcLetter { UcLetter }`
#[inline]
fn prop_ident(input: &[u8]) -> Parsed<'_, &[u8]> {
    preceded(blank, verify(run_of(u8::is_ascii_uppercase), |name: &[u8]| !name.is_empty()))
        .parse(input)
}

/// `PropValue = "[" CValueType "]"`
#[inline]
fn prop_value(input: &[u8]) -> Parsed<'_, &[u8]> {
    delimited(symbol(b'['), c_value_type, symbol(b']')).parse(input)
}

/// `CValueType`: all up to the first `]` that no `\` escapes. Its type depends on the property, and
/// is checked later.
#[inline]
fn c_value_type(input: &[u8]) -> Parsed<'_, &[u8]> {
    let mut end = 0;
    while let Some(found) = input.get(end..).and_then(|rest| memchr2(b']', b'\\', rest)) {
        end += found;
        if input[end] == b']' {
            return Ok((&input[end..], &input[..end]));
        }
        end += r"\]".len();
    }
    Err(nom::Err::Error(()))
}

/// One or more nodes such as `;B[pd]` with nothing between them, which are most of any real file.
#[inline]
pub(super) fn plain_moves(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (input, _) = blank(input)?;
    let is_plain = |node: &&[u8; PLAIN_MOVE]| {
        matches!(node, [b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']'])
    };
    let mut len = PLAIN_MOVE * input.as_chunks().0.iter().take_while(is_plain).count();
    // A move with a second value is not plain.
    if input[len..].trim_ascii_start().starts_with(b"[") {
        len = len.saturating_sub(PLAIN_MOVE);
    }
    match input.split_at(len) {
        ([], _) => Err(nom::Err::Error(())),
        (moves, rest) => Ok((rest, moves)),
    }
}

/// One character of punctuation, after any white space.
#[inline]
fn symbol(symbol: u8) -> impl Fn(&[u8]) -> Parsed<'_, &[u8]> {
    move |input| match blank(input)?.0.split_at_checked(1) {
        Some((found, rest)) if found == [symbol] => Ok((rest, found)),
        _ => Err(nom::Err::Error(())),
    }
}

#[inline]
pub(super) fn blank(input: &[u8]) -> Parsed<'_, &[u8]> {
    run_of(|byte| byte.is_ascii_whitespace() || *byte == 0x0B)(input)
}

/// Like nom's `take_while`, which on bytes costs a call that is not inlined.
#[inline]
fn run_of(is_wanted: impl Fn(&u8) -> bool) -> impl Fn(&[u8]) -> Parsed<'_, &[u8]> {
    move |input| {
        let (run, rest) = input.split_at(input.iter().take_while(|byte| is_wanted(byte)).count());
        Ok((rest, run))
    }
}
