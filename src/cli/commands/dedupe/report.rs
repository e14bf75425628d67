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

/// The disagreements that a keeper should settle, gathered for the end of the report.
#[derive(Default)]
pub struct Conflicts {
    winner: Vec<String>,
    komi: Vec<String>,
    players: Vec<String>,
}

impl Conflicts {
    pub fn add(&mut self, group: &[GameCopy]) {
        let players = |copy: &GameCopy| copy.names().map(|name| name.unwrap_or("?")).join(" vs ");
        let has_other_player = |ours: &GameCopy, theirs: &GameCopy| {
            ours.player_keys()
                .into_iter()
                .zip(theirs.player_keys())
                .any(|names| matches!(names, (Some(a), Some(b)) if a != b))
        };
        let first = |gives: fn(&GameCopy) -> bool| group.iter().find(|copy| gives(copy));
        if let Some(ours) = first(GameCopy::is_decided) {
            let shown = |copy: &GameCopy| match (
                copy.result().unwrap_or("?"),
                has_other_player(ours, copy),
            ) {
                (result, true) => format!("{result} of {}", players(copy)),
                (result, false) => result.to_owned(),
            };
            let annuls =
                |copy: &GameCopy| copy.result() == Some("Void") && copy.moves >= ours.moves;
            self.winner.extend(conflict(
                ours,
                group,
                |copy| copy.contradicts(ours) || annuls(copy),
                shown,
            ));
        }
        if let Some(ours) = first(|copy| copy.komi().is_some()) {
            let differs = |copy: &GameCopy| copy.komi().is_some() && copy.komi() != ours.komi();
            self.komi.extend(conflict(ours, group, differs, |copy| {
                copy.komi().unwrap_or("?").to_owned()
            }));
        }
        let has_both = first(|copy| !copy.names().contains(&None));
        if let Some(ours) = has_both.or(first(|copy| copy.names() != [None, None])) {
            self.players.extend(conflict(
                ours,
                group,
                |copy| has_other_player(ours, copy),
                players,
            ));
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (subject, lines) in
            [("winner", &self.winner), ("komi", &self.komi), ("players", &self.players)]
        {
            if !lines.is_empty() {
                let games = counted(lines.len() as u64, "game");
                text +=
                    &format!("Copies disagree on the {subject} of {games}:\n{}", lines.concat());
            }
        }
        text
    }
}

/// A line with the value of `ours` and of each copy that `differs` from it, if any does.
fn conflict(
    ours: &GameCopy,
    group: &[GameCopy],
    differs: impl Fn(&GameCopy) -> bool,
    value: impl Fn(&GameCopy) -> String,
) -> Option<String> {
    let shown = |copy: &GameCopy| format!("{} in {}", value(copy), copy.name);
    let others: Vec<String> = group.iter().filter(|copy| differs(copy)).map(shown).collect();
    if others.is_empty() {
        return None;
    }
    Some(format!("  {}\n", printable(&format!("{}, but {}", shown(ours), others.join(" and ")))))
}

fn json_of(copy: &GameCopy) -> serde_json::Value {
    let mut row = json!(copy.name.fields());
    (row["moves"], row["valid"]) = (copy.moves.into(), copy.is_valid.into());
    row
}

pub fn json_line(group: &[GameCopy], whole: Option<&Whole>) -> String {
    let games: Vec<_> = group.iter().map(json_of).collect();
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
        let mut row = json_of(copy);
        (row["group"], row["best"]) = (number.into(), (place == 0).into());
        format.row_from(&COLUMNS, &row)
    };
    group.iter().enumerate().map(row).collect()
}
