//! Writes text as a raw value that reads back the same.

use super::text::unescape;

/// Appends `text` as a raw value, or as one part of a composed value.
pub(crate) fn escape_into(raw: &mut String, text: &str, is_part: bool) {
    if !text.bytes().any(|byte| matches!(byte, b']' | b'\\' | b':' | b'[')) {
        return raw.push_str(text);
    }
    // Left bare, this parenthesis would be taken for the start of the next game.
    let game_start = super::token::game_start_within(text.as_bytes());
    for (at, character) in text.char_indices() {
        let needs_escape = match character {
            ']' | '\\' => true,
            ':' => is_part,
            _ => game_start == Some(at),
        };
        raw.extend(needs_escape.then_some('\\'));
        raw.push(character);
    }
}

/// `text` as a raw value.
pub(crate) fn escaped(text: &str) -> String {
    let mut raw = String::new();
    escape_into(&mut raw, text, false);
    raw
}

/// `raw` with `new` wherever its text holds `old`. The rest keeps its escapes and line ends.
pub(crate) fn replaced(raw: &str, old: &str, new: &str) -> String {
    // For each byte of the text, the place in `raw` of the character that it belongs to.
    let (mut text, mut sources) = (String::new(), Vec::new());
    let mut start = 0;
    while start < raw.len() {
        let mut characters = raw[start..].chars();
        let last = characters.next().filter(|&first| first != '\\').or_else(|| characters.next());
        let rest = characters.as_str();
        let is_pair = matches!(
            (last, rest.chars().next()),
            (Some('\r'), Some('\n')) | (Some('\n'), Some('\r'))
        );
        let end = raw.len() - rest.len() + usize::from(is_pair);
        text += &unescape(&raw[start..end]);
        sources.resize(text.len(), start..end);
        start = end;
    }
    let (mut result, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices(old).filter(|_| !old.is_empty()) {
        result += &raw[copied..sources[at].start];
        escape_into(&mut result, new, false);
        copied = sources[at + old.len() - 1].end;
    }
    result + &raw[copied..]
}

#[test]
fn replacing_leaves_the_rest_of_a_value_as_it_was() {
    assert_eq!(
        replaced("a\\:b\r\nTo\\\r\nkio\\] Tokio", "Tokio", "[x]"),
        "a\\:b\r\n[x\\]\\] [x\\]"
    );
}
