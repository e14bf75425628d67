//! A document as JSON, both ways. Nodes are a flat list, so that depth never recurses.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

use super::editing::is_name;
use super::walk::{Content, Visit};
use super::{Document, Key, OwnNode, Property, Value};
use crate::diagnostic::quoted;

pub(crate) const FORMAT: &str = "sgfkit-game";
const VERSION: u32 = 1;

/// A node's properties, serialized as a JSON object that keeps their order.
struct Object<'o>(&'o [Property<'o>]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|Property { key, values }| (key.name(), values)))
    }
}

impl Document<'_> {
    /// As one line of JSON, which [`read`](crate::read) accepts.
    pub fn to_json(&self) -> String {
        let mut json =
            format!(r#"{{"format":"{FORMAT}","version":{VERSION},"nodes":["#).into_bytes();
        let mut count = 0;
        self.walk(|Visit { mut parent, content, .. }| match content {
            Content::Properties(properties) => {
                start_node(&mut json, parent);
                serde_json::to_writer(&mut json, &Object(properties))
                    .expect("strings and lists always serialize");
                json.push(b'}');
                count += 1;
            }
            Content::Moves(moves) => {
                for mv in moves {
                    start_node(&mut json, parent.replace(count));
                    let [column, row] = mv.point().letters().map(|letter| letter as u8);
                    let color = mv.color().letter() as u8;
                    json.extend([b'{', b'"', color, b'"', b':', b'[', b'"', column, row]);
                    json.extend(br#""]}}"#);
                    count += 1;
                }
            }
        });
        String::from_utf8(json).expect("JSON is UTF-8") + "]}\n"
    }
}

/// Writes a node up to its properties.
fn start_node(json: &mut Vec<u8>, parent: Option<usize>) {
    match parent {
        None => json.extend(br#"{"parent":null"#),
        Some(parent) => {
            json.extend(br#",{"parent":"#);
            json.extend(itoa::Buffer::new().format(parent).as_bytes());
        }
    }
    json.extend(br#","properties":"#);
}

#[derive(Deserialize)]
struct JsonNode {
    parent: Option<usize>,
    properties: IndexMap<String, Vec<JsonValue>>,
}

#[derive(Deserialize)]
struct JsonGame {
    format: String,
    version: u32,
    nodes: Vec<JsonNode>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum JsonValue {
    Text(Cow<'static, str>),
    Parts(Vec<Cow<'static, str>>),
}

/// Reads a document from JSON. Refuses, with the reason, any that would not be a tree or could not
/// be written as SGF.
pub(crate) fn read(bytes: &[u8]) -> Result<Document<'static>, String> {
    let JsonGame { format, version, nodes } =
        serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    if format != FORMAT || version != VERSION {
        let format = quoted(&format);
        return Err(format!("it is {format} version {version}, not {FORMAT:?} version {VERSION}"));
    }
    if nodes.is_empty() {
        return Err("it has no nodes".to_owned());
    }
    let mut document = Document::from_nodes(Vec::with_capacity(nodes.len()));
    for (index, JsonNode { parent, properties }) in nodes.into_iter().enumerate() {
        if parent.map_or(index > 0, |parent| parent >= index) {
            return Err(format!(
                "node {index} must have an earlier node as its parent, or null if it is the first"
            ));
        }
        let mut node = OwnNode::new(parent, Vec::with_capacity(properties.len()));
        for (name, values) in properties {
            if !is_name(&name) || values.is_empty() {
                return Err(format!(
                    "{} in node {index} must be a name in letters, with at least one value",
                    quoted(&name)
                ));
            }
            let key = Key::named(name);
            let values = values.into_iter().map(|value| match value {
                JsonValue::Text(text) => Value::read(text, key.id().form()),
                JsonValue::Parts(parts) => Value::Parts(parts),
            });
            node.properties.push(Property { values: values.collect(), key });
        }
        document.nodes.push(node);
    }
    Ok(document)
}
