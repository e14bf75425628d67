//! Columns of text, lined up by their width on the screen.

use unicode_width::UnicodeWidthStr;

use super::printable;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

impl Align {
    /// `text` filled out to `width` columns of the screen.
    pub fn pad(self, text: &str, width: usize) -> String {
        let padding = " ".repeat(width.saturating_sub(text.width()));
        match self {
            Align::Left => format!("{text}{padding}"),
            Align::Right => format!("{padding}{text}"),
        }
    }

    /// The lines of a table whose `rows` are equally long.
    pub fn columns(rows: &[impl AsRef<[String]>], align: impl Fn(usize) -> Align) -> String {
        /// The widest that a column gets, so that one very long cell does not push all the other
        /// rows off the screen.
        const WIDEST: usize = 60;
        let count = rows.first().map_or(0, |row| row.as_ref().len());
        let width = |column: usize| {
            rows.iter().map(|row| printable(&row.as_ref()[column]).width().min(WIDEST)).max()
        };
        let widths: Vec<usize> = (0..count).filter_map(width).collect();
        let line = |row: &[String]| {
            let cells: Vec<String> = (0..count)
                .map(|column| align(column).pad(&printable(&row[column]), widths[column]))
                .collect();
            format!("{}\n", cells.join("  ").trim_end())
        };
        rows.iter().map(|row| line(row.as_ref())).collect()
    }
}

pub struct Table<const COLUMNS: usize> {
    aligns: [Align; COLUMNS],
    rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(aligns: [Align; COLUMNS]) -> Self {
        Table { aligns, rows: Vec::new() }
    }

    pub fn row(&mut self, cells: [impl AsRef<str>; COLUMNS]) {
        self.rows.push(cells.map(|cell| cell.as_ref().to_owned()));
    }

    /// The table as text, with `indent` at the start of each line.
    pub fn render(&self, indent: &str) -> String {
        let lines = Align::columns(&self.rows, |column| self.aligns[column]);
        lines.lines().map(|line| format!("{indent}{line}\n")).collect()
    }
}
