//! Escapes and line breaks: between raw values and the text that they mean.

use std::borrow::Cow;

/// The text of a raw value: escapes resolved, soft breaks gone, each line break a `\n`.
pub(crate) fn unescape(raw: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'\\', b'\r', raw.as_bytes()).is_none() {
        return Cow::Borrowed(raw);
    }
    let mut text = String::with_capacity(raw.len());
    let mut characters = raw.chars().peekable();
    while let Some(first) = characters.next() {
        let escaped = if first == '\\' { characters.next() } else { None };
        let character = escaped.unwrap_or(first);
        if let '\n' | '\r' = character {
            characters.next_if_eq(if character == '\n' { &'\r' } else { &'\n' });
            text.extend(escaped.is_none().then_some('\n'));
        } else {
            text.push(character);
        }
    }
    Cow::Owned(text)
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

/// The same as [`unescape`] on one line: all ASCII white space becomes spaces, and the ends are trimmed.
pub(crate) fn simple_text(raw: &str) -> Cow<'_, str> {
    if raw.bytes().all(|byte| byte >= b' ' && byte != b'\\') {
        return Cow::Borrowed(raw.trim());
    }
    Cow::Owned(unescape(raw).trim().replace(['\n', '\t', '\x0B', '\x0C'], " "))
}

/// Whether a raw value says nothing.
pub(crate) fn is_blank(raw: &str) -> bool {
    !raw.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) && simple_text(raw).is_empty()
}

/// The raw parts of a composed value, split at each colon that is not escaped.
pub(crate) fn parts(raw: &str) -> impl Iterator<Item = &str> {
    let mut escaped = false;
    raw.split(move |character| {
        let splits = character == ':' && !escaped;
        escaped = character == '\\' && !escaped;
        splits
    })
}

/// A raw value with a backslash before each `]` that lacks one.
pub(crate) fn escape_brackets(raw: &str) -> String {
    let mut escaped = String::with_capacity(raw.len() + 1);
    let mut is_escaped = false;
    for character in raw.chars() {
        escaped.extend((character == ']' && !is_escaped).then_some('\\'));
        escaped.push(character);
        is_escaped = character == '\\' && !is_escaped;
    }
    escaped
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_breaks_follow_the_specification() {
        assert_eq!(unescape("a\\]b\\\\c\\nd"), "a]b\\cnd");
        assert_eq!(unescape("soft\\\r\nbreak\r\nhard\n\rone\rtwo"), "softbreak\nhard\none\ntwo");
        assert_eq!(simple_text(" two\nlines\t"), "two lines");
    }

    #[test]
    fn only_bare_colons_split_a_value() {
        assert_eq!(parts(r"a\:b:c\\:d").collect::<Vec<_>>(), [r"a\:b", r"c\\", "d"]);
    }
}

#[test]
fn replacing_leaves_the_rest_of_a_value_as_it_was() {
    assert_eq!(
        replaced("a\\:b\r\nTo\\\r\nkio\\] Tokio", "Tokio", "[x]"),
        "a\\:b\r\n[x\\]\\] [x\\]"
    );
}
