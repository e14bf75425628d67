//! A document as JSON, both ways. Nodes are a flat list, so that depth never recurses.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Document, Node};
use crate::diagnostic::quoted;

pub(crate) const FORMAT: &str = "sgfkit-game";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope<'a> {
    format: Cow<'a, str>,
    version: u32,
    nodes: Cow<'a, [Node<'a>]>,
}

impl Document<'_> {
    /// As one line of JSON, which [`read`](crate::read) accepts.
    pub fn to_json(&self) -> String {
        let envelope =
            Envelope { format: FORMAT.into(), version: VERSION, nodes: Cow::Borrowed(&self.nodes) };
        serde_json::to_string(&envelope).expect("strings, numbers and lists always serialize")
            + "\n"
    }
}

impl<'a> Envelope<'a> {
    /// Refuses whatever would not be a tree, or not be SGF once written.
    pub(crate) fn into_document(self) -> Result<Document<'a>, String> {
        if self.format != FORMAT || self.version != VERSION {
            return Err(format!(
                "it is {} version {}, not {FORMAT:?} version {VERSION}",
                quoted(&self.format),
                self.version
            ));
        }
        if self.nodes.is_empty() {
            return Err("it has no nodes".to_owned());
        }
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent.map_or(index > 0, |parent| parent >= index) {
                return Err(format!(
                    "node {index} must have an earlier node as its parent, or null if it is the first"
                ));
            }
            for (name, values) in &node.properties {
                if !super::editing::is_name(name) || values.is_empty() {
                    return Err(format!(
                        "{} in node {index} must be a name in letters, with at least one value",
                        quoted(name)
                    ));
                }
            }
        }
        Ok(Document::from_nodes(self.nodes.into_owned()))
    }
}

/// Properties are an object in JSON, and keep their order.
pub(super) mod as_object {
    use indexmap::IndexMap;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::document::Property;

    pub fn serialize<S: Serializer>(
        properties: &[Property],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_map(properties.iter().map(|(name, values)| (name, values)))
    }

    pub fn deserialize<'de, 'a, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Property<'a>>, D::Error> {
        Ok(IndexMap::<_, _>::deserialize(deserializer)?.into_iter().collect())
    }
}
