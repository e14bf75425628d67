//! Keeps text from a record as text, in a terminal and in markup.

use std::borrow::Cow;

/// Whether a character would move the cursor, restyle the terminal or reorder the line.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text from a record or a path, with its control characters spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let spelt =
        |c: char| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(spelt).collect())
}

/// Text that stays text in XML and HTML, inside an element or a quoted attribute.
pub fn markup_escaped(text: &str) -> String {
    sgfkit::view::escaped(&printable(text))
}
