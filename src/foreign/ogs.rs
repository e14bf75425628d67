//! The game objects of the OGS API, bare or wrapped as `gamedata`.

use serde::Deserialize;
use serde_json::Value;

use super::transcript::Transcript;
use crate::go::{ByColor, Color, Move, Point, Points, Rules, Size};
use crate::record::{Date, GameResult, Rank, Victory};

#[derive(Deserialize)]
struct Game {
    width: u8,
    height: u8,
    initial_player: String,
    /// Each is a column, a row, and more that is not needed. A pass is -1, -1.
    moves: Vec<Vec<Value>>,
    game_id: Option<u64>,
    game_name: Option<String>,
    rules: Option<String>,
    komi: Option<f64>,
    handicap: Option<usize>,
    free_handicap_placement: Option<bool>,
    /// SGF points run together, as is `removed`.
    initial_state: Option<ByColor<String>>,
    removed: Option<String>,
    players: Option<ByColor<Player>>,
    rengo_teams: Option<ByColor<Vec<Player>>>,
    /// In seconds since 1970.
    start_time: Option<u32>,
    /// A player's `id`.
    winner: Option<Value>,
    outcome: Option<String>,
    #[serde(default)]
    chat_log: Vec<Value>,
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
    /// OGS counts up from 30 kyu. 30 is 1 dan, and for a professional 37 is.
    fn rank(&self) -> Option<Rank> {
        Some(match self.rank? as u8 {
            level @ 37.. if self.professional == Some(true) => Rank::Professional(level - 36),
            level @ 30.. => Rank::Dan(level - 29),
            level => Rank::Kyu(30 - level),
        })
    }
}

pub(super) fn read(text: &str) -> Result<Transcript, String> {
    let object: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let game = Game::deserialize(object.get("gamedata").unwrap_or(&object))
        .map_err(|error| error.to_string())?;
    let size = Size::new(game.width, game.height).ok_or("its board size is not from 1 to 52")?;
    let mut transcript = Transcript::new(size);
    game.copy_information(&mut transcript);
    game.copy_play(&mut transcript);
    game.copy_chat(&mut transcript);
    Ok(transcript)
}

fn points(letters: &str) -> impl Iterator<Item = Point> {
    letters.as_bytes().chunks_exact(2).filter_map(|pair| Point::from_letters(pair[0], pair[1]))
}

impl Game {
    fn copy_information(&self, transcript: &mut Transcript) {
        for color in Color::BOTH {
            let team: Vec<&Player> = match &self.rengo_teams {
                Some(teams) if !teams[color].is_empty() => teams[color].iter().collect(),
                _ => self.players.iter().map(|players| &players[color]).collect(),
            };
            let names: Vec<&str> =
                team.iter().filter_map(|player| player.username.as_deref()).collect();
            let rank = team.first().and_then(|player| player.rank()).filter(|_| team.len() == 1);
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
            ("GN", self.game_name.clone()),
            ("PC", Some(self.game_id.map_or("OGS".to_owned(), |id| format!("OGS: game {id}")))),
            ("DT", self.start_time.map(|seconds| Date::from_unix_time(seconds).to_string())),
            ("RU", rules.map(str::to_owned)),
            ("KM", self.komi.map(|komi| komi.to_string())),
            ("HA", self.handicap.filter(|&stones| stones >= 2).map(|stones| stones.to_string())),
            ("RE", self.result().map(|result| result.to_string())),
        ];
        for (name, value) in information {
            transcript.info(name, value.unwrap_or_default());
        }
    }

    fn result(&self) -> Option<GameResult> {
        let outcome = self.outcome.as_deref()?;
        let margin = outcome.split(' ').next()?.parse::<Points>().ok();
        let victory = match (outcome, margin) {
            (_, Some(Points::ZERO)) => return Some(GameResult::Draw),
            (_, Some(margin)) => Victory::Points(margin),
            ("Cancellation", _) => return Some(GameResult::Void),
            ("Resignation", _) => Victory::Resignation,
            ("Timeout", _) => Victory::Time,
            ("Disconnection" | "Abandonment" | "Disqualification", _) => Victory::Forfeit,
            _ => Victory::Unspecified,
        };
        let (players, winner) = self.players.as_ref().zip(self.winner.as_ref())?;
        let has_won = |&color: &Color| players[color].id.as_ref() == Some(winner);
        Some(GameResult::Win(Color::BOTH.into_iter().find(has_won)?, victory))
    }

    fn copy_play(&self, transcript: &mut Transcript) {
        for (color, state) in Color::BOTH.into_iter().zip(self.initial_state.iter().cycle()) {
            points(&state[color]).for_each(|point| transcript.set_up(color, point));
        }
        let placed =
            self.handicap.filter(|_| self.free_handicap_placement == Some(true)).unwrap_or(0);
        let mut color = if self.initial_player == "white" { Color::White } else { Color::Black };
        for (number, entry) in (1..).zip(&self.moves) {
            let line = |index: usize| u8::try_from(entry.get(index)?.as_i64()?).ok();
            let point = line(0).zip(line(1)).and_then(|(column, row)| Point::new(column, row));
            if point.is_none() && entry.first().is_none_or(|column| *column != -1) {
                transcript.unreadable((0, &Value::from(entry.clone()).to_string()));
            }
            transcript.play(Move { color, point }, 0);
            if number >= placed {
                color = color.opponent();
            }
        }
        // These are both dead stones and dame, so they say too little to mark the territory by.
        for point in points(self.removed.as_deref().unwrap_or("")) {
            transcript.document.add(transcript.node_after(usize::MAX), "MA", point.to_string());
        }
    }

    fn copy_chat(&self, transcript: &mut Transcript) {
        for line in &self.chat_log {
            if let Some((name, body)) = line["username"].as_str().zip(line["body"].as_str()) {
                let node =
                    transcript.node_after(line["move_number"].as_u64().unwrap_or(0) as usize);
                transcript.comment(node, &format!("{name}: {body}"));
            }
        }
    }
}
