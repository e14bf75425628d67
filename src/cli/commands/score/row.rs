//! A count as JSON.

use std::borrow::Cow;

use serde::Serialize;
use sgfkit::{
    Color, Count, DeadSource, GameResult, Point, Points, Purpose, Scoring, SideScore, Status,
};

use super::Finding;
use super::engine::Opinion;
use crate::cli::input::item::Item;

#[derive(Serialize)]
pub struct Row<'r> {
    path: Cow<'r, str>,
    game: u64,
    status: Status,
    rules: Option<&'static str>,
    rules_assumed: Option<bool>,
    scoring: Option<&'static str>,
    komi: Option<Points>,
    margin: Option<Points>,
    result: Option<GameResult>,
    recorded: Option<GameResult>,
    agrees: Option<bool>,
    cause: Option<&'static str>,
    sure: bool,
    dead: Option<&'r [Point]>,
    dead_source: Option<DeadSource>,
    black: Option<SideScore>,
    white: Option<SideScore>,
    added: Option<Vec<Added>>,
    ownership: Option<Vec<String>>,
    engine: Option<&'r Opinion>,
    message: Option<&'r str>,
}

#[derive(Serialize)]
struct Added {
    color: char,
    point: Point,
    purpose: Purpose,
}

pub fn method_name(scoring: Scoring) -> &'static str {
    match scoring {
        Scoring::Territory => "territory",
        Scoring::Area => "area",
    }
}

impl<'r> Row<'r> {
    pub(super) fn of(item: &Item<'r>, finding: &'r Finding) -> Row<'r> {
        let (info, count) = (&finding.info, finding.count.as_ref());
        let added = |count: &Count| {
            count
                .added
                .iter()
                .map(|mv| Added { color: mv.color.letter(), point: mv.point, purpose: mv.purpose })
                .collect()
        };
        Row {
            path: item.source.name(),
            game: item.number,
            status: finding.status,
            rules: info.rules.and_then(|rules| rules.name),
            rules_assumed: info.rules.map(|rules| rules.name.is_none()),
            scoring: info.rules.map(|rules| method_name(rules.scoring)),
            komi: info.komi,
            margin: count.map(|count| count.margin),
            result: count.map(Count::result),
            recorded: info.result,
            agrees: finding.agrees(),
            cause: finding
                .against_record()
                .and_then(|(count, recorded)| Some(count.likely_cause(recorded)?.name())),
            sure: finding.is_sure(),
            dead: count.map(|count| &count.dead[..]),
            dead_source: count.map(|count| count.dead_source),
            black: count.map(|count| count.sides.black),
            white: count.map(|count| count.sides.white),
            added: count.map(added),
            ownership: count.map(ownership),
            engine: finding.opinion.as_ref(),
            message: finding.trouble.as_deref(),
        }
    }
}

fn ownership(count: &Count) -> Vec<String> {
    let size = count.board.size();
    let line =
        |row| size.row(row).map(|point| count.owner(point).map_or('.', Color::letter)).collect();
    (0..size.height()).map(line).collect()
}
