//! The words that go with a node, as a reader should see them.

use crate::record::{Habit, Record, dialect};
use crate::sgf::{Node, PropId};

/// JSON's escapes, as they are left once SGF has taken their backslashes away.
const JSON_ESCAPES: [(&str, &str); 6] = [
    ("/u0022", "\""),
    ("u0022", "\""),
    ("u0026", "&"),
    ("u0027", "'"),
    ("u003c", "<"),
    ("u003e", ">"),
];

impl Record<'_> {
    /// One of its texts as a reader should see it, without its server's codes for characters.
    pub fn shown_text(&self, text: &str) -> String {
        let mut text = text.trim().to_owned();
        // `SKS` does not end this habit, since no rewrite changes a comment.
        if text.contains("u00")
            && dialect::habits_by_signs(&self.tree.header(), None).has(Habit::JsonEscapes)
        {
            JSON_ESCAPES.iter().for_each(|(code, character)| text = text.replace(code, character));
        }
        text
    }
}

pub(super) fn comment(record: &Record, node: Node) -> Option<String> {
    Some(record.shown_text(&node.joined_text(PropId::C)?))
}

/// `N`, or the title of one of Sina's diagrams.
pub(super) fn name(node: Node) -> Option<String> {
    let title = || node.get(PropId::from_name(b"RN")).filter(|_| node.starts_variation());
    Some(node.get(PropId::N).or_else(title)?.text().into_owned()).filter(|name| !name.is_empty())
}

/// The number that `MN` gives to its move.
pub(super) fn number(node: Node) -> Option<u32> {
    node.get(PropId::MN)?.raw().trim().parse().ok()
}
