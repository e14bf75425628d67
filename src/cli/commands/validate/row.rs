//! One JSON object for each game, or one row of a sheet for each finding.

use std::borrow::Cow;

use serde::Serialize;
use sgfkit::diagnostic::{Code, Diagnostic, Severity};
use sgfkit::go::Point;

use crate::cli::columns::Value;
use crate::cli::input::item::Item;
use crate::cli::output::report::Format;

#[derive(Serialize)]
pub struct Row<'r> {
    path: Cow<'r, str>,
    game: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    variation: Option<usize>,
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
            let values = [
                Value::text(&self.path),
                self.game.into(),
                found.line.into(),
                found.column.into(),
                Value::text(found.severity),
                found.code.name().into(),
                Value::text(found.message),
                found.move_number.into(),
                found.point.map(Value::text).into(),
                found.main_line.into(),
            ];
            format.row(&COLUMNS, &values)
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
            path: item.source.name(),
            game: item.number,
            variation: item.game.variation(),
            valid: is_valid,
            moves: item.validation.moves,
            diagnostics: diagnostics.collect(),
        }
    }
}
