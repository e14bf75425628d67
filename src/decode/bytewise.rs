//! The fallback for writers that count in bytes: find the values first, then decode each.
//!
//! Such a writer may cut a name in mid-character, so that the half left over swallows its `]`, or
//! may escape a trail byte that looks like `\`. Decoding the whole text then loses properties.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::sgf::token::{Token, Tokens};

/// Decodes `bytes` whole, unless decoding each value finds more properties.
pub(super) fn best_reading<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let (whole, _) = encoding.decode_without_bom_handling(bytes);
    let syntax = |bytes: &[u8]| memchr::memchr2_iter(b']', b'\\', bytes).count();
    if syntax(bytes) == syntax(whole.as_bytes()) {
        return whole;
    }
    let by_value = decode_each_value(bytes, encoding);
    let names = |text: &str| {
        Tokens::new(text.as_bytes(), 0).filter(|(token, _)| matches!(token, Token::Name(_))).count()
    };
    if names(&by_value) > names(&whole) { Cow::Owned(by_value) } else { whole }
}

fn decode_each_value(bytes: &[u8], encoding: &'static Encoding) -> String {
    let decode = |bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.into_owned();
    let mut text = String::with_capacity(bytes.len());
    let mut copied = 0;
    for (token, span) in Tokens::new(bytes, 0) {
        if matches!(token, Token::Value(_)) && !bytes[span.range()].is_ascii() {
            text += &decode(&bytes[copied..span.start as usize]);
            text += &decode(&without_trail_escapes(&bytes[span.range()]));
            copied = span.end as usize;
        }
    }
    text + &decode(&bytes[copied..])
}

fn without_trail_escapes(mut raw: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(raw.len());
    loop {
        raw = match raw {
            [lead @ 0x80..=0xFF, b'\\', trail @ (b'\\' | b']'), rest @ ..]
            | [lead @ 0x80..=0xFF, trail, rest @ ..] => {
                plain.extend([lead, trail]);
                rest
            }
            [byte, rest @ ..] => {
                plain.push(*byte);
                rest
            }
            [] => return plain,
        };
    }
}
