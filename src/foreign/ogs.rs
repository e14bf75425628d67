//! The game objects of the OGS API, bare or wrapped as `gamedata`.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::transcript::Transcript;
use crate::go::{ByColor, Color, Layout, Move, Point, Points, Rules, Size, Symmetry, ThirdStone};
use crate::record::{Date, GameResult, Rank, Victory};
use crate::sgf::PropId;

#[derive(Deserialize)]
struct Game {
    width: Option<u8>,
    height: Option<u8>,
    initial_player: Option<String>,
    /// A list of moves, each a column, a row and more that is not needed, where a pass is -1, -1.
    /// Or else one string of SGF points, where a pass is `..`.
    #[serde(default)]
    moves: Value,
    /// Holds the moves of a game that was uploaded.
    original_sgf: Option<String>,
    #[serde(default)]
    time_control: Value,
    game_id: Option<u64>,
    game_name: Option<String>,
    rules: Option<String>,
    komi: Option<f64>,
    handicap: Option<usize>,
    free_handicap_placement: Option<bool>,
    /// Whether White receives points for the handicap, where the rules give any.
    score_handicap: Option<bool>,
    /// The game comes from OGS's earlier site.
    ogs_import: Option<bool>,
    /// The stones that stand before the first move, as SGF points run together. `removed` has the
    /// same form.
    initial_state: Option<Stones>,
    removed: Option<String>,
    players: Option<Players>,
    rengo_teams: Option<ByColor<Vec<Player>>>,
    /// The start of the game, in seconds since 1970.
    start_time: Option<u32>,
    /// The `id` of the player who won.
    winner: Option<Value>,
    outcome: Option<String>,
    chat_log: Option<Vec<Value>>,
}

type Stones = HashMap<String, Option<String>>;
type Players = HashMap<String, Option<Player>>;

fn key(color: Color) -> &'static str {
    if color == Color::Black { "black" } else { "white" }
}

#[derive(Deserialize)]
struct Player {
    id: Option<Value>,
    username: Option<String>,
    #[serde(alias = "ranking")]
    rank: Option<f64>,
    professional: Option<bool>,
}

impl Player {
    /// The player's rank. OGS counts up from 30 kyu, so 30 is 1 dan. For a professional, 1 dan is
    /// 37 or 1037. -1000 is unknown.
    fn rank(&self) -> Option<Rank> {
        let rank = self.rank.filter(|&rank| rank > -900.0)?;
        let is_offset = rank > 900.0;
        Some(match if is_offset { rank - 1000.0 } else { rank } as u8 {
            level @ 37.. if is_offset || self.professional == Some(true) => {
                Rank::Professional(level - 36)
            }
            level @ 30.. => Rank::Dan(level - 29),
            level => Rank::Kyu(30 - level),
        })
    }
}

pub(super) fn read(text: &str) -> Result<Transcript, String> {
    let object: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let game = Game::deserialize(object.get("gamedata").unwrap_or(&object))
        .map_err(|error| error.to_string())?;
    let size = Size::new(game.width.unwrap_or(19), game.height.unwrap_or(19))
        .ok_or("its board size is not from 1 to 52")?;
    let mut transcript = Transcript::new(size);
    game.copy_information(&mut transcript);
    game.copy_clock(&mut transcript);
    game.copy_play(size, &mut transcript)?;
    game.copy_chat(&mut transcript);
    if transcript.moves().is_empty() {
        transcript.original_sgf = game.original_sgf.filter(|sgf| !sgf.trim().is_empty());
    }
    Ok(transcript)
}

fn points(letters: &str) -> impl Iterator<Item = Point> {
    letters.as_bytes().chunks_exact(2).filter_map(|pair| Point::from_letters(pair[0], pair[1]))
}

impl Game {
    fn player(&self, color: Color) -> Option<&Player> {
        self.players.as_ref()?.get(key(color))?.as_ref()
    }

    fn copy_clock(&self, transcript: &mut Transcript) {
        let clock = &self.time_control;
        let (main, overtime) = match clock["system"].as_str().or(clock["time_control"].as_str()) {
            Some("byoyomi") => {
                ("main_time", format!("{}x{} byo-yomi", clock["periods"], clock["period_time"]))
            }
            Some("canadian") => (
                "main_time",
                format!("{}/{} Canadian", clock["stones_per_period"], clock["period_time"]),
            ),
            Some("fischer") => ("initial_time", format!("{} fischer", clock["time_increment"])),
            Some("simple") => ("main_time", format!("{} simple", clock["per_move"])),
            _ => ("total_time", String::new()),
        };
        if let Some(seconds) = clock[main].as_f64() {
            transcript.info(PropId::TM, seconds);
        }
        if !overtime.contains("null") {
            transcript.info(PropId::OT, overtime);
        }
    }

    /// Each move's point; `Err` with its text if it names none.
    fn points(&self) -> Result<Vec<Result<Option<Point>, String>>, String> {
        let of_list = |entry: &Value| {
            let line = |index: usize| u8::try_from(entry.get(index)?.as_i64()?).ok();
            match line(0).zip(line(1)).and_then(|(column, row)| Point::new(column, row)) {
                None if entry[0] != -1 => Err(entry.to_string()),
                point => Ok(point),
            }
        };
        let of_letters = |pair: &[u8]| match *pair {
            [b'.', b'.'] | [b'`', b'`'] => Ok(None),
            [column, row] if Point::from_letters(column, row).is_some() => {
                Ok(Point::from_letters(column, row))
            }
            _ => Err(String::from_utf8_lossy(pair).into_owned()),
        };
        match &self.moves {
            Value::Null => Ok(Vec::new()),
            Value::Array(entries) => Ok(entries.iter().map(of_list).collect()),
            Value::String(letters) => Ok(letters.as_bytes().chunks(2).map(of_letters).collect()),
            _ => Err("its moves are neither a list nor a string".to_owned()),
        }
    }

    /// The stone or the empty point that an entry of `moves` puts down, if the entry was made in
    /// the editor and is no move.
    fn edited_content(&self, place: usize) -> Option<Option<Color>> {
        let entry = &self.moves[place];
        let color = Color::BOTH.into_iter().find(|&color| entry[3] == color as u8 + 1);
        (entry[4]["edited"] == true).then_some(color)
    }

    fn copy_information(&self, transcript: &mut Transcript) {
        for color in Color::BOTH {
            let team: Vec<&Player> = match &self.rengo_teams {
                Some(teams) if !teams[color].is_empty() => teams[color].iter().collect(),
                _ => self.player(color).into_iter().collect(),
            };
            let names: Vec<&str> =
                team.iter().filter_map(|player| player.username.as_deref()).collect();
            let rank =
                if team.len() == 1 { team.first().and_then(|player| player.rank()) } else { None };
            transcript.player(
                color,
                &names.join(" & "),
                &rank.map(|rank| rank.to_string()).unwrap_or_default(),
            );
        }
        let rules = self
            .rules
            .as_deref()
            .map(|name| name.parse::<Rules>().ok().and_then(Rules::spelling).unwrap_or(name));
        let information = [
            (PropId::GN, self.game_name.clone()),
            (
                PropId::PC,
                Some(self.game_id.map_or("OGS".to_owned(), |id| format!("OGS: game {id}"))),
            ),
            (PropId::DT, self.start_time.map(|seconds| Date::from_unix_time(seconds).to_string())),
            (PropId::RU, rules.map(str::to_owned)),
            (PropId::KM, self.komi.map(|komi| komi.to_string())),
            (
                PropId::HA,
                self.handicap.filter(|&stones| stones >= 1).map(|stones| stones.to_string()),
            ),
            (PropId::RE, self.result().map(|result| result.to_string())),
        ];
        for (name, value) in information {
            transcript.info(name, value.unwrap_or_default());
        }
        let gives_points = rules
            .and_then(|name| name.parse::<Rules>().ok())
            .is_some_and(|rules| rules.black_wins_ties || rules.handicap_points(2) != Points::ZERO);
        if gives_points && self.handicap >= Some(1) && self.score_handicap == Some(false) {
            transcript.info(PropId::SKH, 0);
        }
    }

    fn result(&self) -> Option<GameResult> {
        let outcome = self.outcome.as_deref()?;
        let margin = outcome.split(' ').next()?.parse::<Points>().ok();
        let victory = match (outcome, margin) {
            (_, Some(Points::ZERO)) => return Some(GameResult::Draw),
            (_, Some(margin)) => Victory::Points(margin),
            ("Cancellation", _) => return Some(GameResult::Void),
            ("Resignation" | "r", _) => Victory::Resignation,
            ("Timeout", _) => Victory::Time,
            ("Disconnection" | "Abandonment" | "Disqualification", _) => Victory::Forfeit,
            _ => Victory::Unspecified,
        };
        let winner = self.winner.as_ref()?;
        let has_won = |&color: &Color| {
            self.player(color).is_some_and(|player| player.id.as_ref() == Some(winner))
        };
        Some(GameResult::Win(Color::BOTH.into_iter().find(has_won)?, victory))
    }

    fn copy_play(&self, size: Size, transcript: &mut Transcript) -> Result<(), String> {
        for color in Color::BOTH {
            let stones =
                self.initial_state.as_ref().and_then(|state| state.get(key(color))?.as_deref());
            points(stones.unwrap_or("")).for_each(|point| transcript.set_up(color, point));
        }
        let handicap = self.handicap.unwrap_or(0);
        let has_star_points = size.width() == size.height() && matches!(size.width(), 9 | 13 | 19);
        let rules = self.rules.as_deref().and_then(|name| name.parse().ok());
        let has_stones = self
            .initial_state
            .iter()
            .flatten()
            .any(|(_, stones)| stones.as_ref().is_some_and(|stones| !stones.is_empty()));
        let is_import = self.ogs_import == Some(true);
        let is_free_by_default = match rules {
            Some(Rules::CHINESE) => !has_stones && !is_import,
            Some(Rules::ING | Rules::NEW_ZEALAND) => !has_stones,
            _ => false,
        };
        let is_free = self.free_handicap_placement.unwrap_or(is_free_by_default)
            || !has_star_points && self.initial_state.is_none();
        let is_implied = handicap >= 2 && !is_free && self.initial_state.is_none();
        if is_implied {
            let layout = Layout::fitting(size, handicap as u32, ThirdStone::LowerRight, &[]);
            let layout =
                layout.ok_or_else(|| format!("a handicap of {handicap} has no fixed points"))?;
            // The earlier site put the first two stones in the other pair of corners.
            let symmetry =
                if is_import && handicap <= 3 { Symmetry::FLIP } else { Symmetry::default() };
            for point in layout.points {
                transcript.set_up(Color::Black, symmetry.point(point, size));
            }
        }
        let white_begins = is_implied || self.initial_player.as_deref() == Some("white");
        let mut color = if white_begins { Color::White } else { Color::Black };
        let mut to_place = if is_free && handicap >= 2 { handicap } else { 0 };
        for (place, point) in self.points()?.into_iter().enumerate() {
            if let Err(text) = &point {
                transcript.unreadable((0, text));
            }
            if let Some(content) = self.edited_content(place) {
                point.into_iter().flatten().for_each(|point| transcript.edit_board(point, content));
                continue;
            }
            // A pass places no handicap stone, and uses none up.
            if to_place > 0 && point == Ok(None) {
                continue;
            }
            transcript.play(Move { color, point: point.unwrap_or(None) }, 0);
            to_place = to_place.saturating_sub(1);
            if to_place == 0 {
                color = color.opponent();
            }
        }
        // These are both dead stones and dame, so they say too little to mark the territory by.
        for point in points(self.removed.as_deref().unwrap_or("")) {
            transcript.document.add(transcript.node_after(usize::MAX), PropId::MA, point);
        }
        Ok(())
    }

    fn copy_chat(&self, transcript: &mut Transcript) {
        for line in self.chat_log.iter().flatten() {
            if let Some((name, body)) = line["username"].as_str().zip(line["body"].as_str()) {
                let node =
                    transcript.node_after(line["move_number"].as_u64().unwrap_or(0) as usize);
                transcript.comment(node, &format!("{name}: {body}"));
            }
        }
    }
}

#[test]
fn a_handicap_follows_the_rules_the_flags_and_the_age_of_the_game() {
    for (keys, wanted) in [
        (r#""rules":"japanese""#, "AB[pd][dp];W[aa];B[bb]"),
        (r#""rules":"japanese","ogs_import":true"#, "AB[pp][dd];W[aa];B[bb]"),
        (r#""rules":"chinese","ogs_import":true"#, "AB[pp][dd];W[aa];B[bb]"),
        (r#""rules":"chinese""#, "HA[2];B[aa];B[bb]"),
        (r#""rules":"chinese","score_handicap":false"#, "SKH[0];B[aa];B[bb]"),
        (r#""players":{"black":{"rank":1037},"white":{"rank":-1000}}"#, "SZ[19]BR[1p]PC"),
    ] {
        let transcript = read(&format!(r#"{{"handicap":2,"moves":"aabb",{keys}}}"#)).unwrap();
        let sgf = transcript.document.to_sgf().replace('\n', "");
        assert!(sgf.contains(wanted), "{sgf}");
    }
}

#[test]
fn an_imported_game_has_its_three_stones_where_the_earlier_site_put_them() {
    let transcript = read(r#"{"handicap":3,"ogs_import":true,"moves":"aa"}"#).unwrap();
    assert!(transcript.document.to_sgf().replace('\n', "").contains("AB[pp][dd][pd];W[aa]"));
}
