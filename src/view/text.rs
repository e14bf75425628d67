//! The words that go with a node, as a reader should see them.

use crate::record::{Habit, Record, dialect};
use crate::sgf::{Node, PropId};

/// JSON's escapes, as they are left once SGF has taken their backslashes away.
const JSON_ESCAPES: [(&str, &str); 5] =
    [("u0022", "\""), ("u0026", "&"), ("u0027", "'"), ("u003c", "<"), ("u003e", ">")];
/// In the same texts, this starts the name of an emoticon, such as `/"jueyi`.
const EMOTICON: &str = "/u0022";

impl Record<'_> {
    /// A text of this record as a reader should see it, without the server's codes.
    pub fn shown_text(&self, text: &str) -> String {
        // `SKS` does not end this habit, since no rewrite changes a comment.
        let has_codes = text.contains("u00")
            && dialect::habits_by_signs(&self.tree.header(), None).has(Habit::JsonEscapes);
        if !has_codes {
            return text.trim().to_owned();
        }
        let replace =
            |text: String, (code, character): &(&str, &str)| text.replace(code, character);
        let mut parts =
            text.split(EMOTICON).map(|part| JSON_ESCAPES.iter().fold(part.to_owned(), replace));
        let mut shown = parts.next().unwrap_or_default();
        for part in parts {
            shown.extend([" ", part.trim_start_matches(|c: char| c.is_ascii_lowercase())]);
        }
        shown.trim().to_owned()
    }
}

pub(super) fn comment(record: &Record, node: Node) -> Option<String> {
    let text = node.joined_text(PropId::C)?;
    // Sina starts the comment of a diagram with `\!`.
    let has_sign = node.get(PropId::C).is_some_and(|comment| comment.raw().starts_with(r"\!"));
    Some(record.shown_text(if has_sign {
        text.trim_start().trim_start_matches('!')
    } else {
        &text
    }))
}

pub(super) fn name(node: Node) -> Option<String> {
    Some(node.get(PropId::N)?.text().into_owned()).filter(|name| !name.is_empty())
}

/// The number that `MN` gives to the move of `node`.
pub(super) fn number(node: Node) -> Option<u32> {
    node.get(PropId::MN)?.text().parse().ok()
}
