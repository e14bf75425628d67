//! Turns values into text for people and for programs.

mod diagram;
mod finding;
mod table;

use std::borrow::Cow;

use anstyle::Style;
use indicatif::HumanCount;

pub use diagram::{Diagram, Glyph};
pub use finding::{write_concise, write_full};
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
pub fn write_json_line(out: &mut String, value: &impl serde::Serialize) {
    *out += &escape_controls(serde_json::to_string(value).expect("our rows have only string keys"));
    out.push('\n');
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

/// JSON for a person to read too.
pub fn pretty_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("our reports have only string keys");
    escape_controls(json) + "\n"
}
