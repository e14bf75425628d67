//! One JSON object for each game, or one row of a sheet for each finding.

use serde::Serialize;
use serde_json::json;
use sgfkit::diagnostic::{Code, Diagnostic, Severity};
use sgfkit::go::Point;

use crate::cli::input::item::Item;
use crate::cli::output::report::{Format, NameFields};

#[derive(Serialize)]
pub struct Row<'r> {
    #[serde(flatten)]
    name: NameFields<'r>,
    valid: bool,
    moves: Option<u32>,
    diagnostics: Vec<Finding<'r>>,
}

#[derive(Serialize)]
struct Finding<'r> {
    code: Code,
    severity: Severity,
    message: &'r str,
    line: u64,
    column: u64,
    #[serde(rename = "move")]
    move_number: Option<u32>,
    point: Option<Point>,
    main_line: bool,
}

pub const COLUMNS: [&str; 10] =
    ["path", "game", "line", "column", "severity", "code", "message", "move", "point", "main_line"];

impl<'r> Row<'r> {
    pub fn to_sheet(&self, format: Format) -> String {
        let row = |found: &Finding| {
            let (mut row, name) = (json!(found), json!(self.name));
            (row["path"], row["game"]) = (name["path"].clone(), name["game"].clone());
            format.row_from(&COLUMNS, &row)
        };
        self.diagnostics.iter().map(row).collect()
    }

    pub fn of(item: &Item<'r>, is_valid: bool, is_shown: impl Fn(&Diagnostic) -> bool) -> Row<'r> {
        let all = &item.validation.diagnostics;
        let diagnostics =
            item.game.locate(all).filter(|(found, _)| is_shown(found)).map(|(found, location)| {
                Finding {
                    code: found.code,
                    severity: found.severity,
                    message: &found.message,
                    line: location.line,
                    column: location.column,
                    move_number: found.move_number,
                    point: found.point,
                    main_line: found.main_line,
                }
            });
        Row {
            name: NameFields::of(item),
            valid: is_valid,
            moves: item.validation.moves,
            diagnostics: diagnostics.collect(),
        }
    }
}
