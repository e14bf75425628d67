//! CSV and TSV in which text stays text when a spreadsheet opens it.

use std::borrow::Cow;
use std::fmt::Display;

use clap::ValueEnum;

use super::printable;

/// How to print rows.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Layout {
    Text,
    Jsonl,
    Csv,
    Tsv,
}

impl Layout {
    pub fn is_sheet(self) -> bool {
        matches!(self, Layout::Csv | Layout::Tsv)
    }
}

/// What a sheet starts with. Without a byte order mark, Excel takes it for a local encoding.
pub fn start(has_mark: bool) -> String {
    if has_mark { "\u{FEFF}".to_owned() } else { String::new() }
}

pub struct Cell(String);

impl Cell {
    pub fn into_text_or(self, blank: &str) -> String {
        if self.0.is_empty() { blank.to_owned() } else { self.0 }
    }
    /// Text from a record. An apostrophe keeps a spreadsheet from taking it for a formula.
    pub fn text(text: Option<impl AsRef<str>>) -> Cell {
        let text = text.as_ref().map_or(Cow::Borrowed(""), |text| printable(text.as_ref()));
        let is_formula = text.len() > 1
            && text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        Cell(if is_formula { format!("'{text}") } else { text.into_owned() })
    }

    /// A value that we have spelt ourselves, such as a negative komi.
    pub fn value(value: Option<impl Display>) -> Cell {
        Cell(value.map(|value| value.to_string()).unwrap_or_default())
    }
}

pub fn write_row(out: &mut String, layout: Layout, cells: impl IntoIterator<Item = Cell>) {
    let delimiter = if layout == Layout::Tsv { b'\t' } else { b',' };
    let mut line = Vec::new();
    csv::WriterBuilder::new()
        .delimiter(delimiter)
        .buffer_capacity(512)
        .from_writer(&mut line)
        .write_record(cells.into_iter().map(|cell| cell.0))
        .expect("writing to memory cannot fail");
    *out += &String::from_utf8_lossy(&line);
}

pub fn write_heading(out: &mut String, layout: Layout, names: &[&str]) {
    write_row(out, layout, names.iter().map(|name| Cell::value(Some(name))));
}
