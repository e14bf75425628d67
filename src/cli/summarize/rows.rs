//! One row for each game: `summarize --games`.

use std::borrow::Cow;

use serde::Serialize;
use sgfkit::{ByColor, Date, GameResult, Points, Size};

use super::Format;
use super::sheet::{self, Cell};
use crate::cli::batch::Item;
use crate::cli::report::{self, Align, printable};

const COLUMNS: [&str; 20] = [
    "path",
    "game",
    "black",
    "white",
    "black_rank",
    "white_rank",
    "date",
    "event",
    "size",
    "rules",
    "komi",
    "handicap",
    "result",
    "moves",
    "black_captures",
    "white_captures",
    "encoding",
    "black_team",
    "white_team",
    "valid",
];

#[derive(Serialize)]
pub struct Row<'r> {
    path: Cow<'r, str>,
    game: u64,
    black: Option<String>,
    white: Option<String>,
    black_rank: Option<String>,
    white_rank: Option<String>,
    date: Option<Date>,
    event: Option<String>,
    size: Option<Size>,
    rules: Option<&'static str>,
    komi: Option<Points>,
    handicap: Option<u32>,
    result: Option<GameResult>,
    moves: Option<u32>,
    captures: Option<ByColor<u32>>,
    encoding: Option<&'static str>,
    black_team: Option<String>,
    white_team: Option<String>,
    valid: bool,
}

impl<'r> Row<'r> {
    pub fn of(item: &Item<'r>) -> Row<'r> {
        let info = item.game.info();
        let ByColor { black, white } = info.players;
        Row {
            path: item.source.name(),
            game: item.number,
            black: black.name,
            white: white.name,
            black_rank: black.rank,
            white_rank: white.rank,
            date: info.date,
            event: info.event,
            size: info.size,
            rules: info.rules.and_then(|rules| rules.name),
            komi: info.komi,
            handicap: info.size.map(|_| info.handicap),
            result: info.result,
            moves: item.validation.moves,
            captures: item.validation.captures,
            encoding: item.game.is_readable().then(|| item.game.encoding().name()),
            black_team: black.team,
            white_team: white.team,
            valid: item.validation.is_valid(),
        }
    }

    pub fn heading(format: Format) -> String {
        let mut out = String::new();
        match format {
            Format::Text => out = text_line(["Date", "Black", "White", "Result", "Moves", "File"]),
            Format::Csv | Format::Tsv => sheet::write_heading(&mut out, format, &COLUMNS),
            Format::Json | Format::Jsonl => {}
        }
        out
    }

    pub fn write(&self, format: Format, out: &mut String) {
        match format {
            Format::Text => *out += &self.text(),
            Format::Csv | Format::Tsv => sheet::write_row(out, format, self.cells()),
            Format::Json | Format::Jsonl => report::write_json_line(out, self),
        }
    }

    fn cells(&self) -> [Cell; COLUMNS.len()] {
        [
            Cell::text(Some(&self.path)),
            Cell::value(Some(self.game)),
            Cell::text(self.black.as_ref()),
            Cell::text(self.white.as_ref()),
            Cell::text(self.black_rank.as_ref()),
            Cell::text(self.white_rank.as_ref()),
            Cell::value(self.date),
            Cell::text(self.event.as_ref()),
            Cell::value(self.size),
            Cell::value(self.rules),
            Cell::value(self.komi),
            Cell::value(self.handicap),
            Cell::value(self.result),
            Cell::value(self.moves),
            Cell::value(self.captures.map(|captures| captures.black)),
            Cell::value(self.captures.map(|captures| captures.white)),
            Cell::value(self.encoding),
            Cell::text(self.black_team.as_ref()),
            Cell::text(self.white_team.as_ref()),
            Cell::value(Some(self.valid)),
        ]
    }

    fn text(&self) -> String {
        fn or_dash(value: Option<impl ToString>) -> String {
            value.map_or("-".to_owned(), |value| value.to_string())
        }
        let player = |name: &Option<String>, rank: &Option<String>| {
            format!("{} {}", or_dash(name.as_ref()), rank.as_deref().unwrap_or(""))
        };
        text_line([
            &or_dash(self.date),
            &player(&self.black, &self.black_rank),
            &player(&self.white, &self.white_rank),
            &or_dash(self.result),
            &or_dash(self.moves),
            &report::game_name(&self.path, self.game),
        ])
    }
}

/// Rows are printed as they come, so the columns have fixed widths.
fn text_line(cells: [&str; 6]) -> String {
    const LAYOUT: [(Align, usize); 6] = [
        (Align::Left, 10),
        (Align::Left, 22),
        (Align::Left, 22),
        (Align::Left, 7),
        (Align::Right, 5),
        (Align::Left, 0),
    ];
    let padded =
        cells.iter().zip(LAYOUT).map(|(cell, (align, width))| align.pad(&printable(cell), width));
    padded.collect::<Vec<_>>().join("  ") + "\n"
}
