//! JSON that is safe to print.

use super::escape::is_unprintable;

/// One line of JSON, in which even the control characters that JSON allows are escaped.
pub fn json_line(value: &impl serde::Serialize) -> String {
    escape_controls(serde_json::to_string(value).expect("our rows have only string keys")) + "\n"
}

/// JSON for a person to read too.
pub fn pretty_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("our reports have only string keys");
    escape_controls(json) + "\n"
}

/// JSON with the control characters escaped that the format itself lets through.
fn escape_controls(json: String) -> String {
    let slips_through = |c: char| c >= '\x7F' && is_unprintable(c);
    if !json.contains(slips_through) {
        return json;
    }
    json.chars()
        .map(|c| if slips_through(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}

/// Serializes a map whose keys are not strings as a list of pairs.
pub mod pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        map: &BTreeMap<impl Serialize, impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<'de, D, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
    where
        D: Deserializer<'de>,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
    {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}
