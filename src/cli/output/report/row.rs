//! The usual fields of a game, as `summarize --games` and `find` print them.

use std::borrow::Cow;

use serde::Serialize;
use sgfkit::go::{ByColor, Points, Size};
use sgfkit::record::{Date, GameResult, Info, Komi};

use super::sheet::{self, Cell, Layout};
use super::{Align, printable};
use crate::cli::input::item::Item;

pub(super) const COLUMNS: [&str; 21] = [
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
    "id",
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
    komi_doubtful: bool,
    handicap: Option<u32>,
    result: Option<GameResult>,
    moves: Option<u32>,
    captures: Option<ByColor<u32>>,
    encoding: Option<&'static str>,
    black_team: Option<String>,
    white_team: Option<String>,
    valid: bool,
    id: Option<String>,
    /// The line of play of a game that shares its tree with others.
    #[serde(skip_serializing_if = "Option::is_none")]
    variation: Option<usize>,
    /// The move after which the position stands.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    found_at: Option<u32>,
}

impl<'r> Row<'r> {
    pub fn of(item: &Item<'r>) -> Row<'r> {
        let info = item.info().into_owned();
        let (komi, komi_doubtful) =
            (listed_komi(&info), matches!(info.komi, Komi::Doubtful { .. }));
        let ByColor { black, white } = info.players;
        Row {
            path: item.source.name(),
            game: item.number,
            black: black.name,
            white: white.name,
            black_rank: black.rank.map(|rank| rank.to_string()),
            white_rank: white.rank.map(|rank| rank.to_string()),
            date: info.date,
            event: info.event,
            size: info.size,
            rules: info.rules.and_then(|rules| rules.name),
            komi,
            komi_doubtful,
            handicap: info.size.map(|_| info.handicap),
            result: info.result,
            moves: item.validation.moves,
            captures: item.validation.captures,
            encoding: item.game.is_readable().then(|| item.game.encoding().name()),
            black_team: black.team,
            white_team: white.team,
            valid: item.validation.is_valid(),
            id: super::game_id(item.game),
            variation: item.game.variation(),
            found_at: item.matched.occurrence.map(|found| found.move_number),
        }
    }

    /// `has_moves` says that the rows will have a `found_at`.
    pub fn heading(layout: Layout, has_moves: bool) -> String {
        let mut out = String::new();
        let columns: Vec<&str> = COLUMNS.into_iter().chain(has_moves.then_some("move")).collect();
        match layout {
            Layout::Text => out = text_line(["Date", "Black", "White", "Result", "Moves", "File"]),
            Layout::Csv | Layout::Tsv => sheet::write_heading(&mut out, layout, &columns),
            Layout::Jsonl => {}
        }
        out
    }

    pub fn write(&self, layout: Layout, out: &mut String) {
        let found_at = self.found_at.map(|number| Cell::value(Some(number)));
        match layout {
            Layout::Text => *out += &self.text(),
            Layout::Csv | Layout::Tsv => {
                sheet::write_row(out, layout, self.cells().into_iter().chain(found_at))
            }
            Layout::Jsonl => *out += &super::json_line(self),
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
            Cell::value(self.id.as_ref()),
        ]
    }

    fn text(&self) -> String {
        fn or_dash(value: Option<impl ToString>) -> String {
            value.map_or("-".to_owned(), |value| value.to_string())
        }
        let player = |name: &Option<String>, rank: &Option<String>| {
            format!("{} {}", or_dash(name.as_ref()), rank.as_deref().unwrap_or(""))
        };
        let found_at = self.found_at.map(|number| format!(", move {number}")).unwrap_or_default();
        text_line([
            &or_dash(self.date),
            &player(&self.black, &self.black_rank),
            &player(&self.white, &self.white_rank),
            &or_dash(self.result),
            &or_dash(self.moves),
            &format!(
                "{}{found_at}",
                super::GameName {
                    path: self.path.to_string(),
                    game: self.game,
                    variation: self.variation
                }
            ),
        ])
    }
}

/// A row has the record's own komi, unless that is doubtful and the result rules it out.
fn listed_komi(info: &Info) -> Option<Points> {
    let written = info.komi.written()?;
    match info.result.and_then(GameResult::margin) {
        Some(margin) if !(margin + written).is_whole() => info.komi.likely(),
        _ => Some(written),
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
