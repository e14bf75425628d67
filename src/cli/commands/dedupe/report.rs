//! A group of copies, for people and for programs.

use serde_json::json;

use super::copy::{GameCopy, disagreements};
use super::merger::Whole;
use crate::cli::output::report::{self, Format, counted, printable};

pub fn text(group: &[GameCopy], whole: Option<&Whole>) -> String {
    let mut lines = Vec::new();
    for (place, copy) in group.iter().enumerate() {
        let role = if place == 0 { "best" } else { "copy" };
        let faults = if copy.is_valid { "" } else { ", with errors" };
        let moves = counted(copy.moves.unwrap_or(0).into(), "move");
        lines.push(format!("{role}  {} ({moves}{faults})", copy.name));
    }
    for (field, values) in disagreements(group) {
        let values: Vec<&str> = values.into_iter().map(|value| value.unwrap_or("-")).collect();
        lines.push(format!("      {}: {}", field.replace('_', " "), values.join(" | ")));
    }
    if let Some(Whole { gains, pooled, .. }) = whole.filter(|whole| !whole.gains.is_empty()) {
        lines.push(format!("      gains {gains}"));
        lines.extend(pooled.iter().map(|(name, text)| format!("      added {name}: {text}")));
    }
    lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>() + "\n"
}

pub fn json_line(group: &[GameCopy], whole: Option<&Whole>) -> String {
    let game = |copy: &GameCopy| {
        let mut row = json!(copy.name.fields());
        (row["moves"], row["valid"]) = (copy.moves.into(), copy.is_valid.into());
        row
    };
    let games: Vec<_> = group.iter().map(game).collect();
    let mut row = json!({"games": games, "disagreements": disagreements(group), "added": {}});
    if let Some(Whole { gains, pooled, .. }) = whole {
        (row["added"], row["gains"]) = (json!(pooled), json!(gains.by_kind()));
    }
    report::json_line(&row)
}

pub const COLUMNS: [&str; 6] = ["group", "best", "path", "game", "moves", "valid"];

/// A row for each copy of the group with this `number`.
pub fn sheet(number: u64, group: &[GameCopy], format: Format) -> String {
    let row = |(place, copy): (usize, &GameCopy)| {
        format.row(
            &COLUMNS,
            &[
                number.into(),
                (place == 0).into(),
                copy.name.path.clone().into(),
                copy.name.game.into(),
                copy.moves.into(),
                copy.is_valid.into(),
            ],
        )
    };
    group.iter().enumerate().map(row).collect()
}
