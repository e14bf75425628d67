//! The one writer of tables: as text or JSON, or as CSV and TSV that are safe in a spreadsheet.

use std::path::Path;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde_json::Value as Json;

use super::{Align, json_line, number, percent, printable};
use crate::cli::columns::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For people, a line for each
    Concise,
    /// One JSON value
    Json,
    /// One JSON object a line
    Jsonl,
    /// For a spreadsheet, with commas
    Csv,
    /// The same, with tabs
    Tsv,
    /// One self-contained page
    Html,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, with a test case for each game
    Junit,
}

impl Format {
    /// The formats in which every table can be printed.
    const OF_TABLES: [Format; 5] =
        [Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Tsv];

    pub fn is_among(self, more: &[Format]) -> bool {
        Format::OF_TABLES.contains(&self) || more.contains(&self)
    }

    /// The parser of `--format` for a command that prints a table, or one of the `more` formats.
    pub fn parser(more: &'static [Format]) -> impl TypedValueParser<Value = Format> {
        let offered = Format::value_variants().iter().filter(|format| format.is_among(more));
        PossibleValuesParser::new(offered.filter_map(Format::to_possible_value))
            .try_map(|name| Format::from_str(&name, false))
    }

    pub fn of_name(file: &Path) -> Option<Format> {
        match &*file.extension()?.to_string_lossy().to_lowercase() {
            "txt" => Some(Format::Text),
            "htm" => Some(Format::Html),
            "ndjson" => Some(Format::Jsonl),
            "xml" => Some(Format::Junit),
            extension => Format::from_str(extension, false).ok(),
        }
    }

    pub fn is_sheet(self) -> bool {
        matches!(self, Format::Csv | Format::Tsv)
    }

    /// Whether the format is either kind of JSON. Rows are written as lines in both, and for `json`
    /// the console makes an array of them.
    pub fn is_json(self) -> bool {
        matches!(self, Format::Json | Format::Jsonl)
    }

    /// The first line of a sheet, and nothing in any other format.
    pub fn heading(self, names: &[impl AsRef<str>]) -> String {
        if self.is_sheet() {
            self.sheet_line(names.iter().map(|name| name.as_ref().to_owned()))
        } else {
            String::new()
        }
    }

    /// One row of a sheet, or else of JSON.
    pub fn row(self, names: &[impl AsRef<str>], values: &[Value]) -> String {
        struct Object<'o, Name>(&'o [Name], &'o [Value]);
        impl<Name: AsRef<str>> Serialize for Object<'_, Name> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(Name::as_ref).zip(self.1))
            }
        }
        if self.is_sheet() {
            self.sheet_line(values.iter().map(sheet_cell))
        } else {
            json_line(&Object(names, values))
        }
    }

    /// One row of a sheet, with the fields of a JSON `object` that have these `names`. So a column always
    /// holds what the field of its name does.
    pub fn row_from(self, names: &[&str], object: &Json) -> String {
        self.sheet_line(names.iter().map(|&name| sheet_cell(&json_cell(&object[name]))))
    }

    /// A whole table. As text, its numbers are on the right of their columns.
    pub fn table(self, names: &[impl AsRef<str>], rows: &[Vec<Value>]) -> String {
        if self.is_sheet() || self.is_json() {
            return self.heading(names)
                + &rows.iter().map(|row| self.row(names, row)).collect::<String>();
        }
        let is_text = |column: usize| {
            rows.is_empty()
                || rows.iter().any(|row| {
                    matches!(row[column], Value::Text(_) | Value::Size(_) | Value::Rank(_))
                })
        };
        let aligns: Vec<Align> = (0..names.len())
            .map(|column| if is_text(column) { Align::Left } else { Align::Right })
            .collect();
        // A heading with a space is in words already, and may hold a player's name.
        let in_words =
            |name: &str| if name.contains(' ') { name.to_owned() } else { name.replace('_', " ") };
        let mut lines = vec![names.iter().map(|name| in_words(name.as_ref())).collect::<Vec<_>>()];
        lines.extend(rows.iter().map(|row| row.iter().map(text_cell).collect()));
        Align::columns(&lines, |column| aligns[column])
    }

    /// One line of a sheet. The cells are taken as they are.
    pub fn sheet_line(self, cells: impl IntoIterator<Item = String>) -> String {
        let delimiter = if self == Format::Tsv { b'\t' } else { b',' };
        let mut line = Vec::new();
        csv::WriterBuilder::new()
            .delimiter(delimiter)
            .buffer_capacity(512)
            .from_writer(&mut line)
            .write_record(cells)
            .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&line).into_owned()
    }
}

fn json_cell(field: &Json) -> Value {
    match field {
        Json::Null => Value::Absent,
        Json::String(text) => Value::text(text),
        Json::Array(parts) => parts
            .iter()
            .map(|part| json_cell(part).to_string())
            .collect::<Vec<_>>()
            .join(" ")
            .into(),
        other => Value::text(other),
    }
}

pub fn text_cell(value: &Value) -> String {
    match value {
        Value::Count(count) => number(*count),
        Value::Rate(_) => percent(value.fraction()),
        Value::Mean(_) => format!("{:.0}", value.fraction().unwrap_or_default()),
        Value::Absent => "-".to_owned(),
        other => printable(&other.to_string()).into_owned(),
    }
}

/// A value as a cell of a sheet. An apostrophe keeps a spreadsheet from taking a record's text for
/// a formula. A negative number needs none.
fn sheet_cell(value: &Value) -> String {
    let Value::Text(text) = value else { return value.to_string() };
    let text = printable(text);
    let is_negative = text.starts_with('-') && text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.len() > 1
        && text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && !is_negative { format!("'{text}") } else { text.into_owned() }
}
