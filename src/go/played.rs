//! A board with its history: plays moves, judges them by the rules, and takes them back.

use super::history::History;
use super::journal::{self, Entry};
use super::{Board, ByColor, Color, Ko, Move, PackedMove, Point, Rules, Size, Suicide};

/// A way in which a move breaks the rules, or is legal but worth a remark.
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
    /// Brings back an earlier position under simple ko, where that is legal.
    Repetition {
        repeats: u32,
    },
}

/// A state that [`PlayedBoard::rewind`] can go back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    journal: usize,
    tally: Tally,
    ko: Ko,
    suicide: Suicide,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    prisoners: ByColor<u32>,
    moves: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct PlayedBoard {
    board: Board,
    ko: Ko,
    suicide: Suicide,
    tally: Tally,
    journal: Vec<Entry>,
    history: History,
    vacated: Vacated,
    /// Room for the stones that a move lifts. Empty between moves.
    lifted: Vec<Point>,
}

/// The points from which a stone has ever been lifted, on any line of play. A stone that stands on
/// any other point is the first there, so no board before it can come back.
#[derive(Clone, Debug)]
struct Vacated([u64; Point::GRID / 64]);

impl Vacated {
    fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] & 1 << (point.index() % 64) != 0
    }
}

impl PlayedBoard {
    pub fn new(size: Size, rules: &Rules) -> PlayedBoard {
        PlayedBoard {
            board: Board::new(size),
            ko: rules.ko,
            suicide: rules.suicide,
            tally: Tally::default(),
            journal: Vec::with_capacity(size.area()),
            history: History::default(),
            vacated: Vacated([0; _]),
            lifted: Vec::with_capacity(64),
        }
    }

    /// Judges the moves from here on by other rules.
    pub fn set_rules(&mut self, rules: &Rules) {
        (self.ko, self.suicide) = (rules.ko, rules.suicide);
    }

    pub fn set_prisoners(&mut self, prisoners: ByColor<u32>) {
        self.tally.prisoners = prisoners;
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The stones that each side has taken, with those its opponent lost by suicide.
    pub fn prisoners(&self) -> ByColor<u32> {
        self.tally.prisoners
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.journal.iter().filter_map(|entry| Some(entry.as_move()?.unpack()))
    }

    pub fn passes_in_a_row(&self) -> u32 {
        self.moves().rev().take_while(|mv| mv.point.is_none()).count() as u32
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves().next_back()
    }

    /// The number of moves made, passes included.
    pub fn move_number(&self) -> u32 {
        self.tally.moves
    }

    /// Adds or removes a stone without capturing.
    pub fn set_up(&mut self, point: Point, content: Option<Color>) {
        let before = self.board.get(point);
        if before != content {
            self.board.set(point, content);
            if let Some(color) = before {
                self.note_removal(point, color);
            }
            self.journal.extend(content.map(|color| Entry::Add(PackedMove::new(point, color))));
        }
    }

    /// Makes a move on the board even if it is illegal, as FF[4] tells viewers to.
    #[inline(always)]
    pub fn play(&mut self, mv: PackedMove) -> Option<Irregularity> {
        self.tally.moves += 1;
        if !self.board.is_empty(mv.point()) {
            return self.pass_or_intrude(mv);
        }
        self.journal.push(Entry::Play(mv));
        self.board.play(mv.point(), mv.color(), &mut self.lifted);
        if self.lifted.is_empty() && !self.vacated.contains(mv.point()) {
            return None;
        }
        self.judge(mv.point(), mv.color())
    }

    #[cold]
    fn pass_or_intrude(&mut self, mv: PackedMove) -> Option<Irregularity> {
        let (point, color) = (mv.point(), mv.color());
        let Some(by) = self.board.get(point) else {
            self.journal.push(Entry::Pass(mv));
            return None;
        };
        self.journal.push(Entry::Intrude(mv));
        self.set_up(point, None);
        self.journal.push(Entry::Add(mv));
        self.board.play(point, color, &mut self.lifted);
        self.take_prisoners(point, color);
        Some(Irregularity::Occupied { by })
    }

    fn note_removal(&mut self, point: Point, color: Color) {
        self.journal.push(Entry::Remove(PackedMove::new(point, color)));
        self.vacated.insert(point);
    }

    /// Counts as prisoners the stones that the move at `point` has lifted.
    fn take_prisoners(&mut self, point: Point, mover: Color) {
        let loser = if self.board.is_empty(point) { mover } else { mover.opponent() };
        self.tally.prisoners[loser.opponent()] += self.lifted.len() as u32;
        while let Some(stone) = self.lifted.pop() {
            self.note_removal(stone, loser);
        }
    }

    #[inline(never)]
    fn judge(&mut self, point: Point, mover: Color) -> Option<Irregularity> {
        let stones = self.lifted.len() as u32;
        self.take_prisoners(point, mover);
        if !self.vacated.contains(point) {
            return None;
        }
        if self.board.is_empty(point) && self.suicide == Suicide::Forbidden {
            return Some(Irregularity::Suicide { stones });
        }
        if journal::ends_in_retake(&self.journal) {
            return Some(Irregularity::Ko);
        }
        let is_lasting =
            |entry: &Entry| matches!(entry, Entry::Play(mv) if !self.vacated.contains(mv.point()));
        let moves_ago = self.history.find(&self.journal, is_lasting, mover, self.ko)?;
        let repeats = self.tally.moves - moves_ago as u32;
        Some(match self.ko {
            Ko::Simple => Irregularity::Repetition { repeats },
            _ => Irregularity::Superko { repeats },
        })
    }

    pub fn mark(&self) -> Mark {
        Mark { journal: self.journal.len(), tally: self.tally, ko: self.ko, suicide: self.suicide }
    }

    /// The points that have changed since `mark`, or since the board was empty. Some may repeat.
    pub fn changes_since(&self, mark: Option<Mark>) -> impl Iterator<Item = Point> {
        let entries = &self.journal[mark.map_or(0, |mark| mark.journal)..];
        entries.iter().filter_map(|entry| Some(entry.change()?.0))
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.history.truncate(&self.journal, mark.journal);
        for (point, before) in self.journal.drain(mark.journal..).rev().filter_map(Entry::change) {
            self.board.set(point, before);
        }
        (self.tally, self.ko, self.suicide) = (mark.tally, mark.ko, mark.suicide);
    }

    /// The stones that the last move lifted. Nothing may have been set up since that move.
    pub fn last_captures(&self) -> impl Iterator<Item = (Point, Color)> {
        self.journal.iter().rev().map_while(|entry| match entry {
            Entry::Remove(stone) => Some((stone.point(), stone.color())),
            _ => None,
        })
    }

    /// The point where the last move's single capture cannot be retaken at once.
    pub fn ko_point(&self) -> Option<Point> {
        let [.., Entry::Play(stone), Entry::Remove(taken)] = self.journal[..] else { return None };
        let is_hemmed_in = |next: &Point| {
            *next == taken.point()
                || !self.board.is_empty(*next) && self.board.get(*next) != Some(stone.color())
        };
        (stone.color() != taken.color() && stone.point().neighbors().iter().all(is_hemmed_in))
            .then_some(taken.point())
    }

    /// The board with the stones that the last move lifted put back. Nothing may have been set up
    /// since that move.
    pub fn board_before_captures(&self) -> Board {
        let mut board = self.board.clone();
        self.last_captures().for_each(|(point, color)| board.set(point, Some(color)));
        board
    }
}

#[cfg(test)]
mod tests;
