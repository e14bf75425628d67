//! A game's content in standard form, and the formats that it is written in.

mod counted;
pub(crate) mod json;
mod sgf;
mod standardize;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Everything that a game says, free of how its file happened to spell it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Document<'a> {
    /// The root is first, and each other node comes after its parent.
    nodes: Vec<Node<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Node<'a> {
    parent: Option<usize>,
    #[serde(with = "json::as_object")]
    properties: Vec<Property<'a>>,
}

/// A name, and one or more values.
type Property<'a> = (Cow<'a, str>, Vec<Value<'a>>);

/// A value with its escapes resolved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Value<'a> {
    Text(Cow<'a, str>),
    /// A composed value with a colon inside one of its parts.
    Parts(Vec<Cow<'a, str>>),
}

impl<'a> Value<'a> {
    fn text(text: impl Into<Cow<'a, str>>) -> Value<'a> {
        Value::Text(text.into())
    }
}
