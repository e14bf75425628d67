//! Where a table or a page goes, and in what format.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::console::Console;
use super::draft::Draft;
use super::report::Format;
use crate::cli::source::stamp::Stamp;

#[derive(Args, Default)]
pub struct Printing {
    /// Print into FILE, whose extension gives the format
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace FILE if it exists
    #[arg(long, requires = "output")]
    pub force: bool,
    /// Start CSV or TSV with the byte order mark that Excel needs, as a FILE always does
    #[arg(long)]
    pub bom: bool,
}

impl Printing {
    /// The format that was `asked` for, or else that of the file. `more` is as for [`Format::parser`].
    pub fn format(&self, asked: Option<Format>, more: &[Format]) -> Result<Format> {
        let (None, Some(file)) = (asked, &self.output) else {
            return Ok(asked.unwrap_or(Format::Text));
        };
        let named = Format::of_name(file).filter(|format| format.is_among(more));
        named.with_context(|| {
            format!(
                "the name of {} gives no format that is printed here; end it in .csv, say, or add \
                 --format",
                file.display()
            )
        })
    }

    /// Sends what `console` prints from now on to its place, until it is closed. `has_rows` says that
    /// JSON comes a line at a time.
    pub fn begin(&self, format: Format, has_rows: bool, console: &mut Console) -> Result<()> {
        ensure!(!self.bom || format.is_sheet(), "--bom needs --format csv or tsv");
        let mut draft = None;
        if let Some(file) = &self.output {
            let (old, name) = (Stamp::of(file).ok(), file.display());
            if old.is_some_and(|old| old.is_plain) {
                let start = sgfkit::Chunks::new(std::fs::File::open(file)?, &Default::default())
                    .next()
                    .transpose()?;
                let has_game =
                    start.is_some_and(|chunk| chunk.games(&Default::default())[0].is_readable());
                ensure!(!has_game, "{name} holds game records, so it is not replaced");
                ensure!(self.force, "{name} exists; --force replaces it");
            }
            draft = Some(Draft::new(file, old)?);
        }
        console.begin(format, has_rows, draft);
        // Without the mark, Excel takes the file for one in a local encoding.
        console.print(if format.is_sheet() && (self.bom || self.output.is_some()) {
            "\u{FEFF}"
        } else {
            ""
        })
    }
}
