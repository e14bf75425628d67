//! The main line alone, in the forms that engines and scripts take.

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sgfkit::{Code, Game, HandicapBonus, Ko, Move, Points, Rules, Scoring, Size, Suicide, Tax};

use crate::cli::output::report;

struct MainLine {
    size: Size,
    setup: Vec<Move>,
    moves: Vec<Move>,
}

impl MainLine {
    fn of(game: &Game) -> Result<MainLine> {
        let board = game.starting_board().context("the game cannot be replayed")?;
        let is_lost = |code| matches!(code, Code::LateSetup | Code::OffBoard | Code::BadMove);
        let lost = game
            .validate()
            .diagnostics
            .into_iter()
            .find(|found| found.main_line && is_lost(found.code));
        if let Some(lost) = lost {
            anyhow::bail!("a list of moves cannot say what happens here: {}", lost.message);
        }
        let setup =
            board.stones().map(|(point, color)| Move { color, point: Some(point) }).collect();
        Ok(MainLine { size: board.size(), setup, moves: game.moves().collect() })
    }

    /// Such as `["B", "Q16"]`.
    fn words(&self, moves: &[Move]) -> Vec<[String; 2]> {
        let place =
            |mv: &Move| mv.point.map_or("pass".to_owned(), |point| self.size.name_of(point));
        moves.iter().map(|mv| [mv.color.letter().to_string(), place(mv)]).collect()
    }
}

/// The commands that bring an engine to the end of the game.
pub fn gtp_commands(game: &Game, komi: Points) -> Result<Vec<String>> {
    let line = MainLine::of(game)?;
    let (width, height) = (line.size.width(), line.size.height());
    ensure!(width.max(height) <= 25, "GTP cannot describe a {} board", line.size);
    let board = if width == height {
        format!("boardsize {width}")
    } else {
        format!("rectangular_boardsize {width} {height}")
    };
    let plays = [&line.setup, &line.moves].into_iter().flat_map(|moves| line.words(moves));
    let plays = plays.map(|[color, place]| format!("play {color} {place}"));
    Ok([board, "clear_board".to_owned(), format!("komi {komi}")].into_iter().chain(plays).collect())
}

/// Such as `AB:D4 W:Q16 B:pass`.
pub fn list(game: &Game) -> Result<String> {
    let line = MainLine::of(game)?;
    let setup =
        line.words(&line.setup).into_iter().map(|[color, place]| format!("A{color}:{place}"));
    let moves = line.words(&line.moves).into_iter().map(|words| words.join(":"));
    Ok(setup.chain(moves).collect::<Vec<_>>().join(" ") + "\n")
}

/// Asks for an analysis of every position.
pub fn katago_query(game: &Game, id: &str) -> Result<String> {
    let (line, info) = (MainLine::of(game)?, game.info());
    let query = json!({
        "id": id,
        "boardXSize": line.size.width(),
        "boardYSize": line.size.height(),
        "rules": info.rules.map(katago_rules),
        "komi": info.komi.unwrap_or_default(),
        "initialStones": line.words(&line.setup),
        "moves": line.words(&line.moves),
        "analyzeTurns": (0..=line.moves.len()).collect::<Vec<_>>(),
    });
    Ok(report::json_line(&query))
}

fn katago_rules(rules: Rules) -> serde_json::Value {
    // With pass stones, territory gives what area does; KataGo knows only the latter.
    let is_by_area = rules.scoring == Scoring::Area || rules.pass_stones;
    json!({
        "ko": match rules.ko {
            Ko::Simple => "SIMPLE",
            Ko::Positional => "POSITIONAL",
            _ => "SITUATIONAL",
        },
        "scoring": if is_by_area { "AREA" } else { "TERRITORY" },
        "tax": match rules.tax {
            Tax::None => "NONE",
            Tax::Seki => "SEKI",
            _ => "ALL",
        },
        "suicide": rules.suicide == Suicide::Allowed,
        "hasButton": rules.button,
        "whiteHandicapBonus": match rules.handicap_bonus {
            _ if !is_by_area => "0",
            HandicapBonus::None => "0",
            HandicapBonus::EveryStone => "N",
            _ => "N-1",
        },
    })
}
