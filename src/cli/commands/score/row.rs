//! A count as JSON, and as a row of a sheet.

use serde::Serialize;
use serde_json::json;
use sgfkit::go::{Color, Point, Points, Scoring};
use sgfkit::record::GameResult;
use sgfkit::score::{Count, DeadSource, KomiUsed, Purpose, SideScore, Status, Verdict};

use super::engine::Opinion;
use super::verdict::Finding;
use crate::cli::input::item::Item;
use crate::cli::output::report::{Format, NameFields};

#[derive(Serialize)]
pub struct Row<'r> {
    #[serde(flatten)]
    name: NameFields<'r>,
    status: Status,
    rules: Option<&'static str>,
    rules_assumed: Option<bool>,
    scoring: Option<&'static str>,
    komi: Option<Points>,
    komi_source: Option<&'static str>,
    margin: Option<Points>,
    result: Option<GameResult>,
    recorded: Option<GameResult>,
    agrees: Option<bool>,
    verdict: Option<&'static str>,
    cause: Option<&'static str>,
    sure: bool,
    range: Option<[Points; 2]>,
    disputed: bool,
    implied_komi: Option<Points>,
    marks_differ: &'r [Point],
    dead: Option<&'r [Point]>,
    record_dead: Option<&'r [Point]>,
    doubtful: &'r [Point],
    open_borders: &'r [Point],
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
        let (info, count) = (&finding.info, finding.score.count.as_ref());
        let komi = count.map_or(KomiUsed::of(info.komi), |count| count.komi);
        let added = |count: &Count| {
            count
                .added
                .iter()
                .map(|mv| Added { color: mv.color.letter(), point: mv.point, purpose: mv.purpose })
                .collect()
        };
        Row {
            name: NameFields::of(item),
            status: finding.score.status,
            rules: info.rules.and_then(|rules| rules.name),
            rules_assumed: info.rules.map(|rules| rules.name.is_none()),
            scoring: info.rules.map(|rules| method_name(rules.scoring)),
            komi: komi.points(),
            komi_source: match komi {
                KomiUsed::Stated(_) => Some("stated"),
                KomiUsed::Usual(_) => Some("usual"),
                KomiUsed::Implied(_) => Some("implied"),
                KomiUsed::Unknown => None,
            },
            margin: count.map(|count| count.margin),
            result: count.map(Count::result),
            recorded: info.result,
            agrees: finding.agrees(),
            verdict: finding.verdict().map(Verdict::name),
            cause: count.and_then(|count| count.cause).map(|cause| cause.name()),
            record_dead: count.and_then(|count| count.record_dead.as_deref()),
            doubtful: count.map_or(&[], |count| &count.doubtful),
            open_borders: count.map_or(&[], |count| &count.open_borders),
            sure: finding.is_sure(),
            range: count.and_then(|count| count.range).map(|range| [range.lowest, range.highest]),
            disputed: finding.is_disputed(),
            implied_komi: finding.implied_komi(),
            marks_differ: count.map_or(&[], |count| &count.marks_differ),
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

pub const COLUMNS: [&str; 19] = [
    "path",
    "game",
    "black",
    "white",
    "status",
    "rules",
    "komi",
    "margin",
    "result",
    "lowest",
    "highest",
    "sure",
    "recorded",
    "agrees",
    "disputed",
    "cause",
    "implied_komi",
    "marks_differ",
    "verdict",
];

pub(super) fn to_sheet(item: &Item, finding: &Finding, format: Format) -> String {
    let (mut row, players) = (json!(Row::of(item, finding)), &finding.info.players);
    // In JSON, these two fields hold each side's sums.
    (row["black"], row["white"]) = (json!(players.black.name), json!(players.white.name));
    (row["lowest"], row["highest"]) = (row["range"][0].clone(), row["range"][1].clone());
    format.row_from(&COLUMNS, &row)
}

fn ownership(count: &Count) -> Vec<String> {
    let size = count.board.size();
    let line =
        |row| size.row(row).map(|point| count.owner(point).map_or('.', Color::letter)).collect();
    (0..size.height()).map(line).collect()
}
