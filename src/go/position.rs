//! A board with its history: plays moves, judges them by the rules, and takes them back.

use super::history::{History, Turn};
use super::{Board, ByColor, Color, Ko, Move, Point, Rules, Size, Suicide};

/// What is wrong with a move, or at least worth a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Irregularity {
    Occupied {
        by: Color,
    },
    Suicide {
        stones: u32,
    },
    Ko,
    /// Brings back the position after move `repeats`, which the rules forbid.
    Superko {
        repeats: u32,
    },
    /// The same under simple ko, where it is legal.
    Repetition {
        repeats: u32,
    },
}

/// A state that [`Position::rewind`] can go back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    journal: usize,
    moves: usize,
    tally: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    prisoners: ByColor<u32>,
    passes_in_a_row: u32,
    last_move: Option<Move>,
}

#[derive(Clone, Debug)]
pub(crate) struct Position {
    board: Board,
    ko: Ko,
    suicide: Suicide,
    tally: Tally,
    history: History,
    /// Each change to the board, with what the point held before.
    journal: Vec<(Point, Option<Color>)>,
    /// For each row, the points from which a stone has ever been lifted, on any line of play.
    vacated: [u64; 64],
    lifted: Vec<Point>,
}

impl Position {
    pub fn new(size: Size, rules: &Rules) -> Position {
        Position {
            board: Board::new(size),
            ko: rules.ko,
            suicide: rules.suicide,
            tally: Tally::default(),
            history: History::with_capacity(size.area()),
            journal: Vec::with_capacity(size.area()),
            vacated: [0; 64],
            lifted: Vec::with_capacity(64),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The stones that each side has taken, with those its opponent lost by suicide.
    pub fn prisoners(&self) -> ByColor<u32> {
        self.tally.prisoners
    }

    pub fn passes_in_a_row(&self) -> u32 {
        self.tally.passes_in_a_row
    }

    pub fn last_move(&self) -> Option<Move> {
        self.tally.last_move
    }

    /// The number of moves made, passes included.
    pub fn move_number(&self) -> u32 {
        self.history.len() as u32
    }

    /// Adds or removes a stone without capturing.
    pub fn set_up(&mut self, point: Point, content: Option<Color>) {
        let before = self.board.get(point);
        if before != content {
            self.journal.push((point, before));
            self.board.set(point, content);
            if before.is_some() {
                self.vacate(point);
            }
        }
    }

    /// Makes a move on the board even if it is illegal, as FF[4] tells viewers to.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Option<Irregularity> {
        let Move { color, point } = mv;
        let after_pass = self.tally.passes_in_a_row > 0;
        self.history.push(Turn { hash: self.board.hash(), to_play: color, after_pass });
        self.tally.last_move = Some(mv);
        let Some(point) = point else {
            self.lifted.clear();
            self.tally.passes_in_a_row += 1;
            return None;
        };
        self.tally.passes_in_a_row = 0;

        if !self.board.is_empty(point) {
            return self.overwrite(point, color);
        }
        let was_suicide = self.put(point, color);
        // A stone that survives on a point never used before makes a position never seen before.
        let used_before = self.vacated[point.index() / 64] >> (point.index() % 64) & 1 != 0;
        if used_before { self.judge(color, was_suicide) } else { None }
    }

    /// Says whether it was suicide.
    #[inline(always)]
    fn put(&mut self, point: Point, color: Color) -> bool {
        self.journal.push((point, None));
        self.board.play(point, color, &mut self.lifted);
        if self.lifted.is_empty() {
            return false;
        }
        let was_suicide = self.board.is_empty(point);
        let loser = if was_suicide { color } else { color.opponent() };
        for index in 0..self.lifted.len() {
            let stone = self.lifted[index];
            self.journal.push((stone, Some(loser)));
            self.vacate(stone);
            self.tally.prisoners[loser.opponent()] += 1;
        }
        was_suicide
    }

    #[cold]
    fn overwrite(&mut self, point: Point, color: Color) -> Option<Irregularity> {
        let by = self.board.get(point)?;
        self.set_up(point, None);
        self.put(point, color);
        Some(Irregularity::Occupied { by })
    }

    fn vacate(&mut self, point: Point) {
        self.vacated[point.index() / 64] |= 1 << (point.index() % 64);
    }

    fn judge(&self, mover: Color, was_suicide: bool) -> Option<Irregularity> {
        let (hash, stones) = (self.board.hash(), self.lifted.len() as u32);
        if was_suicide && self.suicide == Suicide::Forbidden {
            return Some(Irregularity::Suicide { stones });
        }
        if !was_suicide && stones == 1 && self.history.undoes_last_move(hash, mover) {
            return Some(Irregularity::Ko);
        }
        let repeats = self.history.find(hash, mover, self.ko)? as u32;
        Some(match self.ko {
            Ko::Simple => Irregularity::Repetition { repeats },
            _ => Irregularity::Superko { repeats },
        })
    }

    /// Every point that has changed, in order, with what it held before.
    pub fn journal(&self) -> &[(Point, Option<Color>)] {
        &self.journal
    }

    pub fn mark(&self) -> Mark {
        Mark { journal: self.journal.len(), moves: self.history.len(), tally: self.tally }
    }

    pub fn rewind(&mut self, mark: Mark) {
        for (point, before) in self.journal.drain(mark.journal..).rev() {
            self.board.set(point, before);
        }
        self.history.truncate(mark.moves);
        self.tally = mark.tally;
        self.lifted.clear();
    }

    /// The board as the last play left it before its captures.
    pub fn board_before_captures(&self) -> Board {
        let mut board = self.board.clone();
        for &(point, before) in self.journal.iter().rev().take(self.lifted.len()) {
            board.set(point, before);
        }
        board
    }
}

#[cfg(test)]
mod tests;
