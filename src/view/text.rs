//! The words that go with a node, as a reader should see them.

use crate::record::{Record, Server};
use crate::sgf::{Node, PropId};

/// Fox leaves JSON's escapes in its comments, and SGF takes their backslashes away.
const FOX_CODES: [(&str, &str); 6] = [
    ("/u0022", "\""),
    ("u0022", "\""),
    ("u0026", "&"),
    ("u0027", "'"),
    ("u003c", "<"),
    ("u003e", ">"),
];

pub(super) fn comment(record: &Record, node: Node) -> Option<String> {
    let mut text = node.joined_text(PropId::C)?.trim().to_owned();
    if record.server == Server::Fox && text.contains("u00") {
        FOX_CODES.iter().for_each(|(code, character)| text = text.replace(code, character));
    }
    Some(text)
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
