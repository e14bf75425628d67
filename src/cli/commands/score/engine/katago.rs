//! Lets KataGo's net finish a game with no search. We do the counting, which it does less well.

use std::path::Path;

use anyhow::{Context, Result};
use sgfkit::engine::MainLine;
use sgfkit::go::{Board, Color, Move, Point, Points, Size};
use sgfkit::score::{DeadStones, ScoreOptions};

/// The most moves that KataGo may add, which is more than any game that is over can need.
const MOST_MOVES: usize = 120;

/// The settings for KataGo, which does not start without a configuration. Only its net is needed
/// here, with no search and no logs.
const SETTINGS: &str = "logAllGTPCommunication=false,logSearchInfo=false,rules=japanese,maxVisits=1,\
    numSearchThreads=1,numEigenThreadsPerModel=1,nnCacheSizePowerOfTwo=14";

/// Gives `command` an empty configuration file and our settings, if it runs `katago gtp` with no file.
pub(super) fn configure(command: &mut Vec<String>) {
    let runs_katago = |pair: &[String]| {
        let program = Path::new(&pair[0]).file_name().unwrap_or_default();
        program.to_string_lossy().to_lowercase().contains("katago") && pair[1] == "gtp"
    };
    let has_file = command.iter().any(|word| word.starts_with("-config"));
    if let Some(program) = command.windows(2).position(runs_katago).filter(|_| !has_file) {
        let empty = if cfg!(windows) { "NUL" } else { "/dev/null" };
        // They go first, so that the user's own `-override-config` wins.
        let settings = ["-config", empty, "-override-config", SETTINGS].map(str::to_owned);
        command.splice(program + 2..program + 2, settings);
    }
}

/// Arranges a position with no moves so that the right side is to play. GTP cannot say who that is,
/// and KataGo takes it to be the opponent of whoever placed the last stone or passed.
pub(super) fn set_turn(line: &mut MainLine) {
    if !line.moves.is_empty() {
        return;
    }
    let waiting = line.first_to_play.opponent();
    tiny_sort::stable::sort_by_key(&mut line.setup, |stone| stone.color == waiting);
    if line.setup.last().map_or(Color::White, |last| last.color) != waiting {
        line.setup.push(Move { color: waiting, point: None });
    }
}

/// The net's view of one position.
struct Evaluation {
    /// Black's lead, in points.
    lead: f64,
    /// The likeliest move, or `None` for a pass.
    best: Option<Point>,
    /// The owner of each point, row by row: from -1 for Black to 1 for White.
    ownership: Vec<f64>,
}

impl Evaluation {
    /// Reads the reply to `kata-raw-nn`: names, each followed by its numbers.
    fn read(reply: &str, size: Size) -> Option<Evaluation> {
        let numbers = |name: &str| -> Vec<f64> {
            let words = reply.split_whitespace().skip_while(|&word| word != name).skip(1);
            words.map_while(|word| word.parse().ok()).collect()
        };
        let pass = *numbers("policyPass").first()?;
        // An illegal move has NAN, which is not more than anything.
        let moves = size.points().zip(numbers("policy")).filter(|&(_, odds)| odds > pass);
        Some(Evaluation {
            lead: -*numbers("whiteLead").first()?,
            best: moves.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point),
            ownership: numbers("whiteOwnership"),
        })
    }
}

/// Black's lead by the net, and how to count the game its way. The engine stands at the end of `line`.
pub(super) fn finish(
    send: &mut impl FnMut(&str) -> Result<String>,
    line: &MainLine,
    options: &ScoreOptions,
    board: &Board,
) -> Result<(Points, ScoreOptions)> {
    let mut options = options.clone();
    let start = evaluate(send, line.size)?;
    let has_ended = line.moves.iter().rev().take_while(|mv| mv.point.is_none()).count() >= 2;
    if has_ended || options.as_is {
        let owners = line.size.points().zip(&start.ownership);
        let is_lost = |&(stone, &share): &(Point, &f64)| {
            board.get(stone) == Some(if share > 0.0 { Color::Black } else { Color::White })
                && share.abs() > 0.5
        };
        options.dead = DeadStones::Given(owners.filter(is_lost).map(|(stone, _)| stone).collect());
        return Ok((in_points(start.lead)?, options));
    }
    // A side that is far ahead plays safe and gives points away, so the game is made even.
    let komi = line.komi_for_engine();
    let moved = in_points((2.0 * start.lead).round() / 2.0)?;
    let even = (komi + moved).clamp(Points::whole(-150), Points::whole(150));
    send(&format!("komi {even}"))?;
    let mut color = line.moves.last().map_or(line.first_to_play, |last| last.color.opponent());
    let (mut passes, mut lead) = (0, None);
    while passes < 2 && options.finishing.len() < MOST_MOVES {
        let now = evaluate(send, line.size)?;
        lead = lead.or(Some(in_points(now.lead)? + even - komi));
        let mv = Move { color, point: now.best };
        options.finishing.push(mv);
        passes = if mv.point.is_none() { passes + 1 } else { 0 };
        send(&format!("play {} {}", color.letter(), line.name_of(mv)))?;
        color = color.opponent();
    }
    Ok((lead.unwrap_or_default(), options))
}

fn evaluate(send: &mut impl FnMut(&str) -> Result<String>, size: Size) -> Result<Evaluation> {
    Evaluation::read(&send("kata-raw-nn 0")?, size)
        .context("the engine's kata-raw-nn is not KataGo's")
}

fn in_points(lead: f64) -> Result<Points> {
    Points::from_f64((100.0 * lead).round() / 100.0).context("the engine's lead is no score")
}
