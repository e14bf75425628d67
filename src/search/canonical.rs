//! A canonical form, equal for turned copies of a game.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64;

use crate::go::{Color, Point, Size, Symmetry};
use crate::record::Record;
use crate::replay;

pub(super) type Stone = (Point, Color);

/// A game's stones in a standard orientation, which opens in the upper right corner.
///
/// Turned and mirrored copies have the same form, and so do copies that write a handicap as stones
/// and as moves. The form of a copy that is cut short is the start of the form of the whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canonical {
    /// The board, no wider than it is high.
    pub size: Size,
    /// The handicap, or whatever else stands on the board before play, in a standard order.
    pub setup: Vec<(Point, Color)>,
    /// The stones played on the main line. Passes are left out.
    pub moves: Vec<(Point, Color)>,
}

/// Whether these starting stones are a composed position, and so no handicap.
pub(super) fn is_composed(setup: &[Stone]) -> bool {
    setup.iter().any(|&(_, color)| color == Color::White)
}

fn order((point, color): Stone) -> (Reverse<u8>, u8, Color) {
    (Reverse(point.column()), point.row(), color)
}

impl Record<'_> {
    /// The game's stones in a standard orientation, equal for turned copies of a game.
    pub fn canonical(&self) -> Canonical {
        Canonical::of(self)
    }
}

impl Canonical {
    fn of(record: &Record) -> Canonical {
        let size = record.size;
        let (setup, mut moves) = split_at_opening(record);
        let turned =
            |symmetry: Symmetry, (point, color): Stone| (symmetry.point(point, size), color);
        let turned_setup = |symmetry| {
            let mut stones: Vec<Stone> =
                setup.iter().map(|&stone| turned(symmetry, stone)).collect();
            stones.sort_unstable_by_key(|&stone| order(stone));
            stones
        };
        // The least sequence of stones, found by dropping the symmetries that fall behind.
        let mut best: Vec<Symmetry> = Symmetry::all().collect();
        keep_least(&mut best, |symmetry| symmetry.size(size));
        if !setup.is_empty() {
            keep_least(&mut best, |symmetry| {
                turned_setup(symmetry).into_iter().map(order).collect::<Vec<_>>()
            });
        }
        for &stone in &moves {
            if best.len() == 1 {
                break;
            }
            keep_least(&mut best, |symmetry| order(turned(symmetry, stone)));
        }
        let symmetry = best[0];
        if symmetry != Symmetry::default() {
            moves.iter_mut().for_each(|stone| *stone = turned(symmetry, *stone));
        }
        Canonical { size: symmetry.size(size), setup: turned_setup(symmetry), moves }
    }

    /// The first `moves` stones of an even game, in an order and an orientation that depend only on
    /// the position that they make. `None` if the game is shorter, or has stones set up.
    pub fn opening(&self, moves: usize) -> Option<Vec<(Point, Color)>> {
        let stones = self.moves.get(..moves).filter(|_| self.setup.is_empty())?;
        let turned = |symmetry: Symmetry| {
            let turn = |&(point, color): &Stone| (symmetry.point(point, self.size), color);
            let mut turned: Vec<Stone> = stones.iter().map(turn).collect();
            turned.sort_unstable_by_key(|&stone| (stone.1, order(stone)));
            turned
        };
        let symmetries = Symmetry::all().filter(|symmetry| symmetry.size(self.size) == self.size);
        let least = symmetries
            .map(turned)
            .min_by_key(|stones| stones.iter().copied().map(order).collect::<Vec<_>>())?;
        // Black's stones are dealt from the upper right, and White's from the far corner.
        let mut left = least.into_iter();
        let deal = |&(_, color): &Stone| {
            if color == Color::Black { left.next() } else { left.next_back() }
        };
        stones.iter().map(deal).collect()
    }

    /// A hash of the form, which stays the same in every release. `None` if it has no stones.
    pub fn id(&self) -> Option<u64> {
        let mut bytes = vec![self.size.width(), self.size.height()];
        for (stones, offset) in [(&self.setup, 128), (&self.moves, 0)] {
            for &(point, color) in stones {
                bytes.extend([
                    point.column() + offset,
                    point.row() + 64 * u8::from(color == Color::White),
                ]);
            }
        }
        (bytes.len() > 2).then(|| xxh3_64(&bytes))
    }
}

/// The stones that stand before play, and the stones that are played. Black's stones before White's
/// first are a handicap, however they were written, but a single one is a move.
pub(super) fn split_at_opening(record: &Record) -> (Vec<Stone>, Vec<Stone>) {
    let has_setup = record.steps.has_opening_setup() || record.terms.handicap.stones > 0;
    let mut stones: Vec<Stone> = Vec::with_capacity(record.steps.main_line().len());
    if has_setup {
        stones.extend(replay::before_first_move(record).board().stones());
    }
    let set_up = stones.len();
    stones.extend(record.steps.main_moves().filter_map(|mv| Some((mv.point?, mv.color))));
    let black_run = stones.iter().take_while(|(_, color)| *color == Color::Black).count();
    let opening = match black_run {
        run if run < set_up => set_up,
        1 => 0,
        run => run,
    };
    (stones.drain(..opening).collect(), stones)
}

fn keep_least<K: Ord>(symmetries: &mut Vec<Symmetry>, key: impl Fn(Symmetry) -> K) {
    let least = symmetries.iter().map(|&symmetry| key(symmetry)).min();
    symmetries.retain(|&symmetry| Some(key(symmetry)) == least);
}
