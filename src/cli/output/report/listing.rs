//! A row for each game, with the fields and in the order that the user asks for.

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Map, Value};

use super::fields::{Field, SortKey};
use super::row::Row;
use super::sheet::{self, Layout};
use super::{Align, json_line};
use crate::cli::input::item::Item;

#[derive(Args)]
#[group(id = "rows")]
pub struct RowArguments {
    /// The columns, such as path,date,PC: a row's own in lower case, SGF properties in capitals
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub fields: Vec<Field>,
    /// Order the rows by this field
    #[arg(long, value_name = "FIELD")]
    pub sort: Option<Field>,
    /// Put the highest first
    #[arg(long, requires = "sort")]
    reverse: bool,
    /// Start CSV or TSV with a byte order mark, which Excel needs
    #[arg(long)]
    pub bom: bool,
}

/// A row that waits to be sorted.
pub type Line = (SortKey, Vec<u8>);

pub struct Listing<'l> {
    arguments: &'l RowArguments,
    layout: Layout,
}

impl<'l> Listing<'l> {
    pub fn new(arguments: &'l RowArguments, layout: Layout) -> Result<Listing<'l>> {
        ensure!(!arguments.bom || layout.is_sheet(), "--bom needs --format csv or tsv");
        Ok(Listing { arguments, layout })
    }

    /// `has_moves` says that each game has been found at some move.
    pub fn heading(&self, has_moves: bool) -> String {
        let names: Vec<&str> = self.arguments.fields.iter().map(Field::name).collect();
        let mut out = sheet::start(self.arguments.bom);
        match self.layout {
            _ if names.is_empty() => out += &Row::heading(self.layout, has_moves),
            Layout::Text => out += &self.text_line(names.into_iter().map(str::to_owned)),
            Layout::Csv | Layout::Tsv => sheet::write_heading(&mut out, self.layout, &names),
            Layout::Jsonl => {}
        }
        out
    }

    pub fn row(&self, item: &Item) -> String {
        let (fields, mut out) = (&self.arguments.fields, String::new());
        if fields.is_empty() {
            Row::of(item).write(self.layout, &mut out);
            return out;
        }
        let values = Field::values(fields, item);
        match self.layout {
            Layout::Text => {
                out =
                    self.text_line(values.iter().map(|value| Field::cell(value).into_text_or("-")))
            }
            Layout::Csv | Layout::Tsv => {
                sheet::write_row(&mut out, self.layout, values.iter().map(Field::cell))
            }
            Layout::Jsonl => {
                out = json_line(
                    &fields.iter().map(|field| field.name().to_owned()).zip(values).collect::<Map<
                        String,
                        Value,
                    >>(
                    ),
                )
            }
        }
        out
    }

    pub fn line(&self, item: &Item, text: impl Into<Vec<u8>>) -> Line {
        (self.arguments.sort.map_or(SortKey::Absent, |field| field.sort_key(item)), text.into())
    }

    /// Gives the text that can be printed now. With `--sort`, all of it waits in `held`.
    pub fn release(&self, lines: Vec<Line>, held: &mut Vec<Line>) -> Vec<u8> {
        if self.arguments.sort.is_some() {
            held.extend(lines);
            return Vec::new();
        }
        lines.into_iter().flat_map(|(_, text)| text).collect()
    }

    /// Rows with equal keys stay in the order of the input.
    pub fn sorted(&self, mut held: Vec<Line>) -> Vec<u8> {
        held.sort_by(|(a, _), (b, _)| a.compare(b, self.arguments.reverse));
        held.into_iter().flat_map(|(_, text)| text).collect()
    }

    /// Rows are printed as they come, so the columns have fixed widths.
    fn text_line(&self, cells: impl Iterator<Item = String>) -> String {
        let width = |field: &Field| match field.name() {
            "path" | "event" | "EV" | "GN" => 32,
            "black" | "white" | "PB" | "PW" | "PC" | "id" => 20,
            _ => 10,
        };
        let padded: Vec<String> = cells
            .zip(&self.arguments.fields)
            .map(|(cell, field)| Align::Left.pad(&cell, width(field)))
            .collect();
        padded.join("  ").trim_end().to_owned() + "\n"
    }
}
