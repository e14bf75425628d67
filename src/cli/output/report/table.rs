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
        self.rows.push(cells.map(|cell| printable(cell.as_ref()).into_owned()));
    }

    /// Each line starts with `indent`.
    pub fn render(&self, indent: &str) -> String {
        /// One very long cell should not push all the other rows off the screen.
        const WIDEST: usize = 60;
        let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].width().min(WIDEST)).max().unwrap_or(0)
        });
        let line = |row: &[String; COLUMNS]| {
            let cells: Vec<String> = (0..COLUMNS)
                .map(|column| self.aligns[column].pad(&row[column], widths[column]))
                .collect();
            format!("{indent}{}\n", cells.join("  ").trim_end())
        };
        self.rows.iter().map(line).collect()
    }
}
