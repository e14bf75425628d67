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
