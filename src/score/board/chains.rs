//! The scorer's board. Unlike the replayer's, it knows every chain's liberties at all times,
//! since reading and playouts ask for them far more often than they move.

use arrayvec::ArrayVec;

use crate::go::{Board, ByColor, Color, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    Black,
    White,
    Wall,
}

impl Cell {
    pub const fn of(color: Color) -> Cell {
        match color {
            Color::Black => Cell::Black,
            Color::White => Cell::White,
        }
    }
}

#[derive(Clone, Copy)]
struct Spot {
    cell: Cell,
    /// The stone that stands for this one's chain; [`Point::WALL`] where there is no stone.
    head: Point,
    /// A chain's stones form a ring.
    next: Point,
    // The rest is kept up only at the head.
    stones: u16,
    liberties: u16,
    /// The exclusive or of the liberties, which names the last one without a search.
    liberty_sum: Point,
}

impl Spot {
    const fn vacant(cell: Cell) -> Spot {
        Spot {
            cell,
            head: Point::WALL,
            next: Point::WALL,
            stones: 0,
            liberties: 0,
            liberty_sum: Point::WALL,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The point where this side may not retake a ko.
    ko: Option<(Point, Color)>,
    prisoners: ByColor<u32>,
}

#[derive(Clone)]
pub(crate) struct ChainBoard {
    size: Size,
    spots: Box<[Spot; Point::GRID]>,
    state: State,
    captured: Vec<Point>,
    /// The content of each spot before a change, kept only while a trial is open.
    journal: Vec<(Point, Spot)>,
    trials: u32,
}

/// The state to go back to when a trial ends.
#[must_use]
pub(crate) struct Trial {
    journal: usize,
    state: State,
}

impl ChainBoard {
    pub fn new(plain: &Board) -> ChainBoard {
        let size = plain.size();
        let spots = Box::new([Spot::vacant(Cell::Wall); Point::GRID]);
        let mut board = ChainBoard {
            size,
            spots,
            state: State::default(),
            captured: Vec::new(),
            journal: Vec::new(),
            trials: 0,
        };
        size.points().for_each(|point| *board.edit(point) = Spot::vacant(Cell::Empty));
        plain.stones().for_each(|(point, color)| board.put(point, color));
        board
    }

    /// Becomes a copy of `other`, which has the same size.
    pub fn reset_to(&mut self, other: &ChainBoard) {
        for row in 0..self.size.height() {
            let first = Point::at(0, row).index();
            let row = first..first + usize::from(self.size.width());
            self.spots[row.clone()].copy_from_slice(&other.spots[row]);
        }
        self.state = other.state;
    }

    /// From here on, moves can be taken back.
    #[inline]
    pub fn begin_trial(&mut self) -> Trial {
        self.trials += 1;
        Trial { journal: self.journal.len(), state: self.state }
    }

    /// Takes back every move since `trial` began.
    #[inline]
    pub fn end_trial(&mut self, trial: Trial) {
        for (point, spot) in self.journal.drain(trial.journal..).rev() {
            self.spots[point.index()] = spot;
        }
        (self.state, self.trials) = (trial.state, self.trials - 1);
    }

    pub fn to_board(&self) -> Board {
        let mut plain = Board::new(self.size);
        self.size.points().for_each(|point| plain.set(point, self.get(point)));
        plain
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn spot(&self, point: Point) -> &Spot {
        &self.spots[point.index()]
    }

    #[inline]
    fn edit(&mut self, point: Point) -> &mut Spot {
        if self.trials > 0 {
            self.journal.push((point, *self.spot(point)));
        }
        &mut self.spots[point.index()]
    }

    #[inline]
    pub fn cell(&self, point: Point) -> Cell {
        self.spot(point).cell
    }

    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        match self.cell(point) {
            Cell::Black => Some(Color::Black),
            Cell::White => Some(Color::White),
            Cell::Empty | Cell::Wall => None,
        }
    }

    #[inline]
    pub fn is(&self, point: Point, color: Color) -> bool {
        self.cell(point) == Cell::of(color)
    }

    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.cell(point) == Cell::Empty
    }

    /// The stone that stands for the chain of `stone`. It is the same for every stone of a chain.
    #[inline]
    pub fn head(&self, stone: Point) -> Point {
        self.spot(stone).head
    }

    /// The head of every chain.
    pub fn chains(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.head(point) == point)
    }

    /// The number of liberties of the chain at `stone`; 0 where there is no stone.
    #[inline]
    pub fn liberty_count(&self, stone: Point) -> usize {
        self.spot(self.head(stone)).liberties.into()
    }

    #[inline]
    pub fn stone_count(&self, stone: Point) -> usize {
        self.spot(self.head(stone)).stones.into()
    }

    /// The liberty of a chain in atari.
    #[inline]
    pub fn last_liberty(&self, stone: Point) -> Point {
        self.spot(self.head(stone)).liberty_sum
    }

    /// The liberty of a chain with two that is not `known`.
    #[inline]
    pub fn other_liberty(&self, stone: Point, known: Point) -> Point {
        self.last_liberty(stone).xor(known)
    }

    /// The stones of a chain, starting with `stone`; none if the point is empty.
    #[inline]
    pub fn stones(&self, stone: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(stone), |&at| Some(self.spot(at).next))
            .take(self.stone_count(stone))
    }

    /// Up to `MOST` liberties of a chain.
    pub fn liberties<const MOST: usize>(&self, stone: Point) -> ArrayVec<Point, MOST> {
        let (count, mut sum) = (self.liberty_count(stone), self.last_liberty(stone));
        let mut found = ArrayVec::new();
        let wanted = count.min(MOST);
        for own in self.stones(stone) {
            for next in own.neighbors() {
                // The last one needs no search.
                if found.len() + 1 == count && !found.is_full() {
                    found.push(sum);
                }
                if found.len() == wanted {
                    return found;
                }
                if self.is_empty(next) && !found.contains(&next) {
                    found.push(next);
                    sum = sum.xor(next);
                }
            }
        }
        found
    }

    /// The heads of the chains of `color` next to `point`.
    #[inline]
    pub fn chains_beside(&self, point: Point, color: Color) -> ArrayVec<Point, 4> {
        let mut heads = ArrayVec::new();
        for next in point.neighbors() {
            if self.is(next, color) && !heads.contains(&self.head(next)) {
                heads.push(self.head(next));
            }
        }
        heads
    }

    /// The heads of up to `MOST` enemy chains that touch this one and have at most `liberties`.
    pub fn weak_enemies<const MOST: usize>(
        &self,
        stone: Point,
        liberties: usize,
    ) -> ArrayVec<Point, MOST> {
        let enemy = if self.cell(stone) == Cell::Black { Cell::White } else { Cell::Black };
        let mut heads = ArrayVec::new();
        for own in self.stones(stone) {
            for next in own.neighbors() {
                let Spot { cell, head, .. } = *self.spot(next);
                if cell == enemy
                    && (1..=liberties).contains(&self.spot(head).liberties.into())
                    && !heads.contains(&head)
                {
                    heads.push(head);
                    if heads.is_full() {
                        return heads;
                    }
                }
            }
        }
        heads
    }

    /// The stones that each side has taken on this board.
    pub fn prisoners(&self) -> ByColor<u32> {
        self.state.prisoners
    }

    /// The stones that the last move took.
    pub fn captured(&self) -> &[Point] {
        &self.captured
    }

    #[inline]
    pub fn is_ko(&self, point: Point, color: Color) -> bool {
        self.state.ko == Some((point, color))
    }

    /// Whether the point is empty and a stone there is no suicide. Leaves ko aside.
    #[inline]
    pub fn has_room(&self, point: Point, color: Color) -> bool {
        let gives_room = |next: Point| match self.cell(next) {
            Cell::Empty => true,
            Cell::Wall => false,
            cell => (cell == Cell::of(color)) == (self.liberty_count(next) > 1),
        };
        self.is_empty(point) && point.neighbors().into_iter().any(gives_room)
    }

    #[inline]
    pub fn is_legal(&self, point: Point, color: Color) -> bool {
        self.has_room(point, color) && !self.is_ko(point, color)
    }

    pub fn pass(&mut self) {
        self.state.ko = None;
        self.captured.clear();
    }

    /// Plays a stone and lifts what it captures. The point must have room for the stone.
    pub fn play(&mut self, point: Point, color: Color) {
        self.pass();
        self.put(point, color);
        for next in point.neighbors() {
            if self.is(next, color.opponent()) && self.liberty_count(next) == 0 {
                self.capture(next, color);
            }
        }
        if let [taken] = self.captured[..]
            && self.stone_count(point) == 1
            && self.liberty_count(point) == 1
        {
            self.state.ko = Some((taken, color.opponent()));
        }
    }

    /// Credits a chain with more liberties than any reading will take away.
    pub fn fortify(&mut self, stone: Point) {
        let chain = self.edit(self.head(stone));
        chain.liberties = chain.liberties.max(100);
    }

    /// Adds a stone and captures nothing.
    pub fn put(&mut self, point: Point, color: Color) {
        let mut spot =
            Spot { head: point, next: point, stones: 1, ..Spot::vacant(Cell::of(color)) };
        for next in point.neighbors() {
            let is_liberty = self.is_empty(next);
            spot.liberties += u16::from(is_liberty);
            spot.liberty_sum = spot.liberty_sum.xor(if is_liberty { next } else { Point::WALL });
        }
        *self.edit(point) = spot;
        let heads = point.neighbors().map(|next| self.head(next));
        for (index, &head) in heads.iter().enumerate() {
            if head != Point::WALL && !heads[..index].contains(&head) {
                let chain = self.edit(head);
                chain.liberties -= 1;
                chain.liberty_sum = chain.liberty_sum.xor(point);
            }
        }
        for next in point.neighbors() {
            if self.is(next, color) && self.head(next) != self.head(point) {
                self.join(self.head(next), self.head(point));
            }
        }
    }

    fn join(&mut self, first: Point, second: Point) {
        let (large, small) = if self.stone_count(first) >= self.stone_count(second) {
            (first, second)
        } else {
            (second, first)
        };
        let mut joined = *self.spot(large);
        joined.stones += self.spot(small).stones;
        joined.next = self.spot(small).next;
        let mut stone = small;
        loop {
            for next in stone.neighbors() {
                if self.is_empty(next)
                    && !next
                        .neighbors()
                        .iter()
                        .fold(false, |seen, &beside| seen | (self.head(beside) == large))
                {
                    joined.liberties += 1;
                    joined.liberty_sum = joined.liberty_sum.xor(next);
                }
            }
            self.edit(stone).head = large;
            stone = self.spot(stone).next;
            if stone == small {
                break;
            }
        }
        self.edit(small).next = self.spot(large).next;
        *self.edit(large) = joined;
    }

    fn capture(&mut self, first: Point, captor: Color) {
        self.state.prisoners[captor] += self.stone_count(first) as u32;
        let mut stone = first;
        loop {
            let next = self.spot(stone).next;
            *self.edit(stone) = Spot::vacant(Cell::Empty);
            self.captured.push(stone);
            for head in self.chains_beside(stone, captor) {
                let chain = self.edit(head);
                chain.liberties += 1;
                chain.liberty_sum = chain.liberty_sum.xor(stone);
            }
            if next == first {
                break;
            }
            stone = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn assert_agrees(board: &ChainBoard, plain: &Board) {
        assert_eq!(&board.to_board(), plain);
        for (stone, _) in plain.stones() {
            let chain = plain.chain(stone);
            let mut liberties = board.liberties::<25>(stone).to_vec();
            liberties.sort();
            assert_eq!(
                (board.stone_count(stone), liberties),
                (chain.len(), plain.liberties(&chain))
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn chains_agree_with_the_plain_board_and_trials_leave_no_trace(
            moves in prop::collection::vec((0..5_u8, 0..5_u8, 0..2_usize), 0..100),
        ) {
            let mut plain = Board::new(Size::new(5, 5).unwrap());
            let mut board = ChainBoard::new(&plain);
            for (column, row, side) in moves {
                let (point, color) = (Point::at(column, row), Color::BOTH[side]);
                let mut after = plain.clone();
                if plain.is_empty(point) {
                    after.play(point, color, &mut Vec::new());
                }
                let has_room = plain.is_empty(point) && !after.is_empty(point);
                prop_assert_eq!(board.has_room(point, color), has_room);
                if has_room {
                    let trial = board.begin_trial(); board.play(point, color); board.end_trial(trial);
                    assert_agrees(&board, &plain);
                    board.play(point, color);
                    plain = after;
                    assert_agrees(&board, &plain);
                }
            }
        }
    }
}
