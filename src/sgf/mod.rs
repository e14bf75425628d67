//! SGF syntax: text in, a flat [`Tree`] out. Knows nothing of rules or of encodings.
//!
//! A *raw value* is the text between the brackets, escapes still in place.

pub(crate) mod escape;
pub(crate) mod extra;
mod grammar;
mod parse;
mod property;
mod recovery;
pub(crate) mod split;
pub(crate) mod text;
pub(crate) mod token;
mod tree;

pub(crate) use parse::parse;
pub(crate) use property::{Form, PropId, Role, Scope};
pub(crate) use recovery::report_node_limit;
pub(crate) use tree::{Builder, Header, Node, PLAIN_MOVE, Property, Tree};
