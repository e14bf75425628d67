//! The main line alone, in the forms that engines take.
//!
//! ```
//! let games = sgfkit::read(b"(;SZ[9]KM[7];B[ee])", &Default::default());
//! let commands = games[0].main_line()?.to_gtp()?;
//! assert_eq!(commands, ["boardsize 9", "clear_board", "komi 7", "play B E5"]);
//! # Ok::<(), sgfkit::engine::MainLineError>(())
//! ```

use serde_json::Value;

use crate::game::Game;
use crate::go::{Color, HandicapBonus, Irregularity, Move, PlayedBoard, Points, Rules, Size};
use crate::record::Record;

const UNKNOWN_KOMI: &str = "the komi is unknown, so 0 is assumed";

/// A game as stones to set up and moves to play, which is all that an engine can be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MainLine {
    /// The board.
    pub size: Size,
    /// The stones that stand before the first move.
    pub setup: Vec<Move>,
    /// Whether the `setup` stones are a handicap.
    pub is_handicap: bool,
    /// The side that begins.
    pub first_to_play: Color,
    /// The moves.
    pub moves: Vec<Move>,
    /// The komi that [`Game::komi`] finds. If that is unknown, an engine is told 0.
    pub komi: Option<Points>,
    /// The points that White receives for the handicap, on top of the komi.
    pub handicap_points: Points,
    /// The rules.
    pub rules: Rules,
}

/// Why a game cannot be given to an engine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MainLineError {
    /// The record is no game of Go on a board that SGF can describe.
    #[error("the game cannot be replayed")]
    NoGame,
    /// Stones are set up in mid-game, or a move names no point. Says which.
    #[error("a list of moves cannot say what happens here: {0}")]
    NotOnlyMoves(String),
    /// The board has more than the 25 lines that GTP can name.
    #[error("GTP cannot describe a {0} board")]
    TooLarge(Size),
    /// The board is outside the 2 to 19 lines that KataGo takes.
    #[error("KataGo does not take a {0} board")]
    NotForKataGo(Size),
    /// The move with this number is on a stone, or is one stone's suicide.
    #[error("KataGo would refuse move {0}, which is on a stone or is one stone's suicide")]
    Unplayable(u32),
}

impl Game<'_> {
    /// The setup and the moves of the main line.
    ///
    /// # Errors
    /// If those would not say all that happens on the board.
    pub fn main_line(&self) -> Result<MainLine, MainLineError> {
        let line = MainLine::of(self.record().ok_or(MainLineError::NoGame)?)?;
        Ok(MainLine { komi: self.komi().points(), ..line })
    }
}

impl MainLine {
    /// As [`Game::main_line`], with the komi that the record is likeliest to have had. That is
    /// much quicker, since the game is never counted to find the komi that its result implies.
    ///
    /// # Errors
    /// If the setup and the moves would not say all that happens on the board.
    pub fn of(record: &Record) -> Result<MainLine, MainLineError> {
        let board = record.starting_board();
        if let Some(why) = record.steps.beyond_moves() {
            return Err(MainLineError::NotOnlyMoves(why));
        }
        let setup: Vec<Move> =
            board.stones().map(|(point, color)| Move { color, point: Some(point) }).collect();
        Ok(MainLine {
            size: record.size,
            is_handicap: record.terms.handicap.stones > 0
                && setup.len() >= 2
                && setup.iter().all(|stone| stone.color == Color::Black),
            setup,
            first_to_play: record.first_to_play(),
            moves: record.moves().collect(),
            komi: record.komi.likely(),
            // With pass stones, an engine counts by area.
            handicap_points: record.handicap_points(&if record.rules.pass_stones {
                record.rules.by_area()
            } else {
                record.rules
            }),
            rules: record.rules,
        })
    }

    /// The name of a move, such as `Q16` or `pass`.
    pub fn name_of(&self, mv: Move) -> String {
        let mut name = String::new();
        self.write_name(mv, &mut name);
        name
    }

    fn write_name(&self, mv: Move, text: &mut String) {
        match mv.point {
            Some(point) => self.size.write_name(point, text),
            None => text.push_str("pass"),
        }
    }

    /// Appends each of `moves` as its colour and its name, with these texts before, between and after.
    fn write(&self, moves: &[Move], [before, between, after]: [&str; 3], text: &mut String) {
        text.reserve(moves.len() * (before.len() + between.len() + after.len() + "BQ16".len()));
        for &mv in moves {
            text.push_str(before);
            text.push(mv.color.letter());
            text.push_str(between);
            self.write_name(mv, text);
            text.push_str(after);
        }
    }

    /// The stones and the moves on one line, such as `AB:D4 W:Q16 B:pass`.
    pub fn to_list(&self) -> String {
        let mut list = String::new();
        self.write(&self.setup, ["A", ":", " "], &mut list);
        self.write(&self.moves, ["", ":", " "], &mut list);
        list.pop();
        list
    }

    /// The komi that an engine is told. Engines take a tie for a draw, so under Ing rules the side
    /// that wins ties gets half a point: a komi of 8 becomes 7.5.
    pub fn komi_for_engine(&self) -> Points {
        match self.komi {
            Some(komi) if self.rules.black_wins_ties && komi.is_whole() => {
                if komi < Points::ZERO {
                    komi + Points::HALF
                } else {
                    komi - Points::HALF
                }
            }
            komi => komi.unwrap_or_default(),
        }
    }

    /// The GTP commands that bring an engine to the end of the game.
    ///
    /// # Errors
    /// If the board has more than 25 lines.
    pub fn to_gtp(&self) -> Result<Vec<String>, MainLineError> {
        Ok(self.to_gtp_script()?.lines().map(str::to_owned).collect())
    }

    /// The same commands as one text, each on a line.
    ///
    /// # Errors
    /// If the board has more than 25 lines.
    pub fn to_gtp_script(&self) -> Result<String, MainLineError> {
        let board = match (self.size.width(), self.size.height()) {
            (26.., _) | (_, 26..) => return Err(MainLineError::TooLarge(self.size)),
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) => format!("rectangular_boardsize {width} {height}"),
        };
        let remark = if self.komi.is_none() { format!(" # {UNKNOWN_KOMI}") } else { String::new() };
        let mut script = format!("{board}\nclear_board\nkomi {}{remark}\n", self.komi_for_engine());
        let play = ["play ", " ", "\n"];
        if self.is_handicap {
            let points: Vec<String> = self.setup.iter().map(|&stone| self.name_of(stone)).collect();
            script += &format!("set_free_handicap {}\n", points.join(" "));
        } else {
            self.write(&self.setup, play, &mut script);
        }
        self.write(&self.moves, play, &mut script);
        Ok(script)
    }

    /// A query that asks KataGo's analysis engine about every position, as one line of JSON.
    ///
    /// # Errors
    /// If KataGo would refuse the board or a move.
    pub fn to_katago_query(&self, id: &str) -> Result<String, MainLineError> {
        self.check_for_katago()?;
        let (rules, komi) = self.katago_terms();
        let pairs = |moves: &[Move]| {
            let mut pairs = String::new();
            self.write(moves, ["[\"", "\",\"", "\"],"], &mut pairs);
            pairs.pop();
            pairs
        };
        let mut turns = "0".to_owned();
        for turn in 1..=self.moves.len() {
            turns.extend([",", itoa::Buffer::new().format(turn)]);
        }
        // The lists hold nothing that needs escaping, and are most of the work.
        Ok(format!(
            "{{\"id\":{},\"boardXSize\":{},\"boardYSize\":{},\"rules\":{},\"komi\":{komi},\
             \"initialStones\":[{}],\"initialPlayer\":\"{}\",\"moves\":[{}],\"analyzeTurns\":[{turns}]}}",
            Value::from(id),
            self.size.width(),
            self.size.height(),
            rules.to_katago(),
            pairs(&self.setup),
            self.first_to_play.letter(),
            pairs(&self.moves),
        ))
    }

    /// A warning, if an engine is told a komi that the record does not give.
    pub fn assumption(&self, is_for_katago: bool) -> Option<String> {
        let Some(komi) = self.komi else { return Some(UNKNOWN_KOMI.to_owned()) };
        let told = in_half_points(komi);
        (is_for_katago && told != komi)
            .then(|| format!("KataGo takes no komi of {komi}, so {told} is assumed"))
    }

    /// The rules and the komi to tell KataGo, which takes any black stones at the start for a
    /// handicap. Where the points that it would give for them are not the ones that we count, ours
    /// go into the komi.
    fn katago_terms(&self) -> (Rules, Points) {
        let komi = in_half_points(self.komi_for_engine());
        let white_answers =
            self.moves.get(1).is_none_or(|mv| mv.color == Color::White && mv.point.is_some());
        let is_plain = self.is_handicap || self.setup.is_empty() && white_answers;
        if is_plain
            && self.rules.by_area().handicap_points(self.setup.len() as u32) == self.handicap_points
        {
            return (self.rules, komi);
        }
        (Rules { handicap_bonus: HandicapBonus::None, ..self.rules }, komi + self.handicap_points)
    }

    fn check_for_katago(&self) -> Result<(), MainLineError> {
        if ![self.size.width(), self.size.height()].iter().all(|lines| (2..=19).contains(lines)) {
            return Err(MainLineError::NotForKataGo(self.size));
        }
        let mut played = PlayedBoard::new(self.size, &Rules::JAPANESE);
        for stone in &self.setup {
            stone.point.into_iter().for_each(|point| played.set_up(point, Some(stone.color)));
        }
        for &mv in &self.moves {
            let irregularity = played.play(mv.into());
            if let Some(Irregularity::Occupied { .. } | Irregularity::Suicide { stones: 1 }) =
                irregularity
            {
                return Err(MainLineError::Unplayable(played.move_number()));
            }
        }
        Ok(())
    }

    /// The GTP command, KataGo's own, that sets these rules.
    pub fn katago_rules_command(&self) -> String {
        format!("kata-set-rules {}", self.rules.to_katago())
    }
}

/// Rounds a komi with an odd fraction to the half point between its whole numbers, which decides
/// every game in the same way.
fn in_half_points(komi: Points) -> Points {
    if komi.is_whole() {
        komi
    } else {
        Points::whole(komi.hundredths().div_euclid(100)) + Points::HALF
    }
}
