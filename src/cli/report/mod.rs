//! Turns values into text for people and for programs.

mod diagram;
mod finding;
mod listing;
pub mod sheet;
mod table;

use std::borrow::Cow;

use anstyle::Style;
use indicatif::HumanCount;

pub use diagram::{Diagram, Glyph};
pub use finding::{in_full, write_concise};
pub use listing::Row;
pub use sheet::Layout;
pub use table::{Align, Table};

/// Styles text, or leaves it plain.
#[derive(Clone, Copy)]
pub struct Palette {
    pub is_colored: bool,
}

impl Palette {
    pub fn paint(self, style: Style, text: impl std::fmt::Display) -> String {
        if self.is_colored { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// Would move the cursor, restyle the terminal or reorder the line.
fn is_unprintable(character: char) -> bool {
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

/// Such as `12,345`.
pub fn number(count: u64) -> String {
    HumanCount(count).to_string()
}

/// Such as `1 game` or `12,345 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// One line of JSON, in which even the control characters that JSON allows are escaped.
pub fn json_line(value: &impl serde::Serialize) -> String {
    escape_controls(serde_json::to_string(value).expect("our rows have only string keys")) + "\n"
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

/// The path, and the game's number unless it is the first.
pub fn game_name(path: &str, number: u64) -> String {
    if number == 1 { path.to_owned() } else { format!("{path} #{number}") }
}

/// The same for every copy of a game, however it is turned.
pub fn game_id(game: &sgfkit::Game) -> Option<String> {
    Some(format!("{:016x}", game.canonical()?.id()?))
}

/// JSON for a person to read too.
pub fn pretty_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("our reports have only string keys");
    escape_controls(json) + "\n"
}

/// A line for standard error.
pub fn complaint(message: impl std::fmt::Display) -> String {
    format!("sgfkit: {}\n", printable(&message.to_string()))
}

/// Says that `name` is no known `kind` of thing, and suggests the nearest that is.
pub fn unknown<'k>(kind: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    const ALIKE: f64 = 0.75;
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) >= ALIKE => {
            format!("unknown {kind} `{name}`; did you mean `{nearest}`?")
        }
        _ => format!("unknown {kind} `{name}`; expected one of {}", known.join(", ")),
    }
}

/// Text that stays text in XML and HTML, inside an element or a quoted attribute.
pub fn markup_escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `part / whole` to four decimals, or `None` of nothing.
pub fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| (part as f64 / whole as f64 * 1e4).round() / 1e4)
}

pub fn percent(ratio: Option<f64>) -> String {
    ratio.map_or("-".to_owned(), |ratio| format!("{:.1}%", 100.0 * ratio))
}

/// For a map whose keys are not strings, and so is a list of pairs in JSON.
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
