//! A position to play on: each move is judged by the rules, and can be taken back.

use crate::go::{
    Board, ByColor, Color, Irregularity, Mark, Move, PlayedBoard, Point, Points, Rules, Size,
};
use crate::score::{self, Count, FinalPosition, KomiUsed, ScoreError, ScoreOptions};

/// Why the rules forbid a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The board has no such point.
    #[error("the point is not on the board")]
    OffBoard,
    /// A stone stands there.
    #[error("a stone already stands there")]
    Occupied,
    /// The move would leave its own chain without liberties.
    #[error("the move would be suicide")]
    Suicide,
    /// The move would retake a ko at once.
    #[error("the move would retake the ko at once")]
    Ko,
    /// The move would bring back an earlier position.
    #[error("the move would bring back the position after move {repeats}")]
    Superko {
        /// The move after which that position stood; 0 is the start.
        repeats: u32,
    },
}

impl IllegalMove {
    pub(crate) fn of(irregularity: Irregularity) -> Option<IllegalMove> {
        match irregularity {
            Irregularity::Occupied { .. } => Some(IllegalMove::Occupied),
            Irregularity::Suicide { .. } => Some(IllegalMove::Suicide),
            Irregularity::Ko => Some(IllegalMove::Ko),
            Irregularity::Superko { repeats } => Some(IllegalMove::Superko { repeats }),
            Irregularity::Repetition { .. } => None,
        }
    }
}

/// A board with its rules and its history. Either side may move at any time, as in a record.
///
/// ```
/// use sgfkit::go::{Color, Move, Rules, Size};
/// use sgfkit::{IllegalMove, Position};
///
/// let mut position = Position::new(Size::STANDARD, Rules::JAPANESE);
/// let point = Size::STANDARD.point_named("Q16");
/// position.play(Move { color: Color::Black, point })?;
/// assert_eq!(position.play(Move { color: Color::White, point }), Err(IllegalMove::Occupied));
/// # Ok::<(), IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) played: PlayedBoard,
    pub(crate) rules: Rules,
    /// The state before each move.
    pub(crate) before_moves: Vec<Mark>,
    pub(crate) first_to_play: Color,
    pub(crate) handicap: u32,
}

impl Position {
    /// An empty board, with Black to play.
    pub fn new(size: Size, rules: Rules) -> Position {
        Position::from_board(&Board::new(size), Color::Black, rules)
    }

    /// A position with the stones of `board`, no history and no prisoners.
    pub fn from_board(board: &Board, to_play: Color, rules: Rules) -> Position {
        let mut played = PlayedBoard::new(board.size(), &rules);
        board.stones().for_each(|(point, color)| played.set_up(point, Some(color)));
        Position { played, rules, before_moves: Vec::new(), first_to_play: to_play, handicap: 0 }
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        self.played.board()
    }

    /// The side that did not move last.
    pub fn to_play(&self) -> Color {
        self.played.last_move().map_or(self.first_to_play, |last| last.color.opponent())
    }

    /// The stones that each side has taken.
    pub fn captures(&self) -> ByColor<u32> {
        self.played.prisoners()
    }

    /// Plays a move or a pass, and gives the stones that it takes off the board.
    ///
    /// # Errors
    /// Names the rule that forbids the move. The position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Point>, IllegalMove> {
        if mv.point.is_some_and(|point| !self.board().size().contains(point)) {
            return Err(IllegalMove::OffBoard);
        }
        let before = self.played.mark();
        if let Some(illegal) = self.played.play(mv.into()).and_then(IllegalMove::of) {
            self.played.rewind(before);
            return Err(illegal);
        }
        self.before_moves.push(before);
        Ok(self.played.last_captures().map(|(point, _)| point).collect())
    }

    /// Plays a move even if the rules forbid it, as a record's moves are played. One that is off the
    /// board is a pass.
    pub fn play_anyway(&mut self, mv: Move) -> Vec<Point> {
        let point = mv.point.filter(|&point| self.board().size().contains(point));
        self.before_moves.push(self.played.mark());
        self.played.play(Move { point, ..mv }.into());
        self.played.last_captures().map(|(point, _)| point).collect()
    }

    /// Where the side to play may not retake a ko at once.
    pub fn ko(&self) -> Option<Point> {
        self.played.ko_point()
    }

    /// Takes back the last move, and gives it. `None` if there is none.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.played.last_move();
        self.played.rewind(self.before_moves.pop()?);
        last
    }

    /// Counts the position as [`Game::score`](crate::Game::score) counts the end of a game. Unless
    /// the last two moves were passes, or the options say otherwise, the dame are filled first.
    ///
    /// # Errors
    /// If the options name dead stones that are not there, or ask for a record's marks.
    pub fn score(&self, komi: Points, options: &ScoreOptions) -> Result<Count, ScoreError> {
        let mut ending = FinalPosition::of_position(
            &self.played,
            self.rules,
            KomiUsed::Stated(komi),
            self.handicap,
            self.to_play(),
        );
        let before = options.captures.unwrap_or_default();
        ending.captures = ByColor::from_fn(|color| ending.captures[color] + before[color]);
        Ok(score::rule(&ending, options)?.count)
    }
}
