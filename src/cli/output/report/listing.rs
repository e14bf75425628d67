//! A row for each game, with the fields and in the order that the user asks for.

use anyhow::{Error, Result};
use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::{Align, Format, item_name, printable, text_cell};
use crate::cli::args::filters::Filters;
use crate::cli::columns::{Field, Order, SortKey};
use crate::cli::input::item::Item;

const IN_SHEETS: &str = "path game black white black_rank white_rank date event size rules komi handicap result \
    moves black_captures white_captures encoding black_team white_team valid id";
const IN_JSON: &str = "path game black white black_rank white_rank date event size rules komi komi_doubtful \
    handicap result moves captures encoding black_team white_team valid id";
const IN_TEXT: &str = "date black black_rank white white_rank result moves outcome move";

#[derive(Args)]
#[group(id = "rows")]
pub struct RowArguments {
    /// The columns, such as path,date,PC: a game's own in lower case, SGF properties in capitals
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub fields: Vec<Field>,
    /// Order the rows by this field or column, before --limit cuts them
    #[arg(long, value_name = "FIELD")]
    pub sort: Option<String>,
    /// Put the highest first
    #[arg(long, requires = "sort")]
    pub reverse: bool,
}

/// A row with the key that it is sorted by.
pub type SortedRow = (SortKey, Vec<u8>);

pub struct GameRows<'l> {
    arguments: &'l RowArguments,
    format: Format,
    fields: Vec<Field>,
    has_player: bool,
    /// The columns of the terminal, if the rows are printed to one.
    line_width: Option<usize>,
    pub order: Option<Order>,
}

impl<'l> GameRows<'l> {
    pub fn new(
        arguments: &'l RowArguments,
        format: Format,
        filters: &Filters,
        line_width: Option<usize>,
    ) -> Result<GameRows<'l>> {
        let has_player = filters.for_player.is_some();
        let sort: Option<Field> =
            arguments.sort.as_deref().map(str::parse).transpose().map_err(Error::msg)?;
        arguments.fields.iter().chain(&sort).try_for_each(|field| field.check(has_player))?;
        let order = sort.map(|field| Order { field, is_reversed: arguments.reverse });
        let mut usual = if format.is_json() { IN_JSON } else { IN_SHEETS }.to_owned();
        usual += if filters.has_query() { " move" } else { "" };
        usual += if has_player { " color opponent outcome" } else { "" };
        let usual = if format == Format::Text { IN_TEXT } else { &usual };
        let fields = if arguments.fields.is_empty() {
            usual.split_whitespace().map(Field::named).collect()
        } else {
            arguments.fields.clone()
        };
        Ok(GameRows { arguments, format, fields, has_player, line_width, order })
    }

    fn names(&self) -> Vec<&str> {
        self.fields.iter().map(Field::name).collect()
    }

    pub fn heading(&self) -> String {
        match self.format {
            Format::Text if self.arguments.fields.is_empty() => self.usual_line(
                ["Date", "Black", "White", "Result", "Moves", "File"].map(str::to_owned),
            ),
            Format::Text => self.chosen_line(self.names().into_iter().map(str::to_owned)),
            format => format.heading(&self.names()),
        }
    }

    pub fn row(&self, item: &Item) -> String {
        let (mut names, mut values, is_usual) =
            (self.names(), item.values(&self.fields), self.arguments.fields.is_empty());
        match (self.format, &values[..]) {
            (
                Format::Text,
                [date, black, black_rank, white, white_rank, result, moves, outcome, found_at],
            ) if is_usual => {
                let found_at =
                    found_at.given().map(|number| format!(", move {number}")).unwrap_or_default();
                let [date, black, white, result, moves] =
                    [date, black, white, result, moves].map(text_cell);
                let result = format!("{outcome} {result}").trim_start().to_owned();
                self.usual_line([
                    date,
                    format!("{black} {black_rank}"),
                    format!("{white} {white_rank}"),
                    result,
                    moves,
                    item_name(item) + &found_at,
                ])
            }
            (Format::Text, _) => self.chosen_line(values.iter().map(text_cell)),
            (format, _) => {
                if let Some(variation) = item.game.variation()
                    && is_usual
                    && format.is_json()
                {
                    names.push("variation");
                    values.push(variation.into());
                }
                format.row(&names, &values)
            }
        }
    }

    pub fn sortable(&self, item: &Item, text: impl Into<Vec<u8>>) -> SortedRow {
        let key = self.order.map(|order| order.key(&item.subject(&item.info())));
        (key.unwrap_or(SortKey::Absent), text.into())
    }

    /// Gives the text that can be printed now. With `--sort`, all of it waits in `held`.
    pub fn release(&self, rows: Vec<SortedRow>, held: &mut Vec<SortedRow>) -> Vec<u8> {
        if self.order.is_some() {
            held.extend(rows);
            return Vec::new();
        }
        rows.into_iter().flat_map(|(_, text)| text).collect()
    }

    /// The text of the `held` rows, sorted. Rows with equal keys stay in the order of the input.
    pub fn sorted(&self, mut held: Vec<SortedRow>) -> Vec<u8> {
        held.sort_by(|(a, _), (b, _)| a.cmp(b));
        held.into_iter().flat_map(|(_, text)| text).collect()
    }

    /// One line of the usual listing. Rows are printed as they come, so the columns have fixed
    /// widths. A file's name that would wrap gets a line of its own, so that it can be copied.
    fn usual_line(&self, [cells @ .., file]: [String; 6]) -> String {
        let widths = [10, 22, 22, if self.has_player { 12 } else { 7 }, 5];
        let pad = |(column, cell): (usize, &String)| {
            if column == 4 { Align::Right } else { Align::Left }
                .pad(&printable(cell), widths[column])
        };
        let start = cells.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
        let file = format!("  {}", printable(&file));
        let wraps = self.line_width.is_some_and(|width| start.width() + file.width() > width);
        format!("{start}{}{file}\n", if wraps { "\n" } else { "" })
    }

    fn chosen_line(&self, cells: impl Iterator<Item = String>) -> String {
        let width = |field: &Field| match field.name() {
            "path" | "folder" | "event" | "EV" | "GN" => 32,
            "black" | "white" | "player" | "opponent" | "PB" | "PW" | "PC" | "id" | "opening" => 20,
            _ => 10,
        };
        let padded: Vec<String> = cells
            .zip(&self.fields)
            .map(|(cell, field)| Align::Left.pad(&cell, width(field)))
            .collect();
        padded.join("  ").trim_end().to_owned() + "\n"
    }
}

#[test]
fn a_name_that_would_wrap_gets_a_line_of_its_own() {
    let arguments = RowArguments { fields: Vec::new(), sort: None, reverse: false };
    let line = |width| {
        let rows = GameRows::new(&arguments, Format::Text, &Filters::default(), width).unwrap();
        rows.usual_line(["2020", "Ada", "Ben", "B+R", "99", "games/a.sgf"].map(str::to_owned))
    };
    assert!(line(Some(80)).ends_with("99\n  games/a.sgf\n"));
    assert!(line(Some(87)).ends_with("99  games/a.sgf\n"));
    assert_eq!(line(None), line(Some(87)));
}
