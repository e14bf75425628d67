//! Describes a candidate move by a few numbers, each of which selects one weight of the policy.

use arrayvec::ArrayVec;

use super::shape::{Shape, Space};
use crate::go::{Color, Point, PointMap};
use crate::score::board::JudgedBoard;
use crate::score::board::{Cell, ChainBoard};

/// Why a move is considered as a reply to the last one. A move may have several reasons.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reasons(pub u8);

impl Reasons {
    pub const NONE: Reasons = Reasons(0);
    pub const ADJACENT: Reasons = Reasons(1);
    pub const DIAGONAL: Reasons = Reasons(2);
    /// Extends from the atari that the last move gave.
    pub const ESCAPES: Reasons = Reasons(4);
    /// Takes a liberty from an enemy next to a chain that the last move has weakened.
    pub const COUNTERS: Reasons = Reasons(8);
    /// A liberty of the last move's own weak chain.
    pub const PURSUES: Reasons = Reasons(16);
    /// A liberty of our chain that the last move has left with two.
    pub const REINFORCES: Reasons = Reasons(32);
    /// Where the last move has captured.
    pub const REENTERS: Reasons = Reasons(64);
}

/// One kind of feature, with its own table of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Table {
    /// The stones on the eight points round the move.
    Shape,
    /// The colour and the liberties of each of its four neighbours.
    Contact,
    /// The new chain's size and liberties, and the stones that the move captures or saves.
    Consequence,
    /// The worth of the move's empty neighbours as eyes.
    Spaces,
    /// The move's [`Reasons`], with its liberties.
    Reasons,
    /// Where the move lay in the first position, and how large and how strong the chains beside it
    /// are.
    Standing,
}

/// The state of a point in the position that the playouts start from.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    /// The only side that had stones round its empty region, if it was empty.
    pub enclosed_by: Option<Color>,
    /// 0 for a stone; else 1, 2 or 3 for a region of up to 2 points, up to 7, or more.
    pub room: u16,
}

impl Origin {
    pub fn of_every_point(board: &ChainBoard) -> PointMap<Origin> {
        let mut origins = PointMap::new(board.size(), Origin::default());
        for region in JudgedBoard::new(board.clone(), |_| false).regions() {
            let room = 1 + u16::from(region.points.len() > 2) + u16::from(region.points.len() > 7);
            region
                .points
                .iter()
                .for_each(|&point| origins[point] = Origin { enclosed_by: region.owner(), room });
        }
        origins
    }
}

pub(super) type Features = [u16; Table::ALL.len()];

impl Table {
    pub const ALL: [Table; 6] = [
        Table::Shape,
        Table::Contact,
        Table::Consequence,
        Table::Spaces,
        Table::Reasons,
        Table::Standing,
    ];

    /// The features of this table are the numbers below this.
    pub const fn len(self) -> usize {
        match self {
            Table::Shape => 1 << 16,
            Table::Contact | Table::Spaces | Table::Standing => 1 << 12,
            Table::Consequence => 1 << 10,
            Table::Reasons => 1 << 9,
        }
    }

    /// The feature that stands for all those which differ from `feature` only by symmetry.
    pub fn canonical(self, feature: u16) -> u16 {
        let sides: [u16; 4] = std::array::from_fn(|side| feature >> (3 * side) & 7);
        let arranged =
            |order: [usize; 4]| order.iter().fold(0, |code, &side| code << 3 | sides[side]);
        let turns = |turn: usize| {
            [[0, 1, 2, 3], [3, 2, 1, 0]].map(|order| arranged(order.map(|side| (side + turn) % 4)))
        };
        match self {
            Table::Shape => Shape(feature).canonical().0,
            Table::Contact | Table::Spaces => (0..4).flat_map(turns).min().unwrap_or(feature),
            Table::Consequence | Table::Reasons | Table::Standing => feature,
        }
    }
}

/// The chain that a move makes, and what the move does for the chains round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Consequence {
    /// The new chain's liberties: 0 for suicide, and 3 for three or more. Captured stones count
    /// only where they touch the move.
    pub liberties: u16,
    pub form: Form,
    /// The stones that the move captures; 2 for two or more.
    pub captures: u16,
    pub joins_atari: bool,
    /// The liberties of the strongest enemy chain beside the move, less one; 3 for four or more, or
    /// if there is no such chain.
    pub enemy_strength: u16,
}

/// The new chain, as the eye space that it would leave if it were captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    One,
    Two,
    Three,
    /// Four to six stones in a shape that gives only one eye.
    Killing,
    Four,
    FiveOrSix,
    Large,
}

impl Consequence {
    pub fn code(self) -> u16 {
        self.liberties
            | (self.form as u16) << 2
            | self.captures << 5
            | u16::from(self.joins_atari) << 7
            | self.enemy_strength << 8
    }
}

/// The features of a move. `None` if the move is illegal or fills an eye of its own.
#[inline]
pub(super) fn describe(
    board: &ChainBoard,
    shapes: &PointMap<Shape>,
    origin: Origin,
    point: Point,
    color: Color,
    reasons: Reasons,
) -> Option<Features> {
    let shape = shapes[point].seen_by(color);
    let (mut contact, mut spaces) = (0, 0);
    // Enough to tell one liberty from two, and two from more.
    let mut liberties = ArrayVec::<Point, 4>::new();
    let (mut roomiest_friend, mut strongest_enemy, mut captures, mut joins_atari) =
        (0, 0, 0, false);
    let (mut largest_friend, mut largest_enemy) = (0, 0);
    for next in point.neighbors() {
        let (cell, count) = (board.cell(next), board.liberty_count(next));
        let (mut kind, mut space) = (0, 0);
        let mut liberty = None;
        if cell == Cell::Empty {
            (kind, space, liberty) = (1, shapes[next].seen_by(color).space() as u16, Some(next));
        } else if cell == Cell::of(color) {
            kind = 1 + count.min(3) as u16;
            roomiest_friend = roomiest_friend.max(count);
            joins_atari |= count == 1;
            largest_friend = board.stone_count(next).max(largest_friend);
            liberty = (count == 2).then(|| board.other_liberty(next, point));
        } else if cell != Cell::Wall {
            kind = 4 + count.min(3) as u16;
            strongest_enemy = strongest_enemy.max(count);
            largest_enemy = board.stone_count(next).max(largest_enemy);
            captures += if count == 1 { board.stone_count(next) } else { 0 };
            liberty = (count == 1).then_some(next);
        }
        liberties.extend(liberty.filter(|liberty| !liberties.contains(liberty)));
        (contact, spaces) = (contact << 3 | kind, spaces << 3 | space);
    }
    let liberties = liberties.len().max(roomiest_friend.saturating_sub(1)).min(3) as u16;
    if liberties == 0
        || board.is_ko(point, color)
        || (!joins_atari && shape.space() == Space::OwnEye)
    {
        return None;
    }
    let outcome = Consequence {
        liberties,
        form: if liberties < 3 { form_of(board, point, color, liberties == 1) } else { Form::One },
        captures: captures.min(2) as u16,
        joins_atari,
        enemy_strength: strongest_enemy.wrapping_sub(1).min(3) as u16,
    };
    let bulk =
        |stones: usize| u16::from(stones > 0) + u16::from(stones > 3) + u16::from(stones > 11);
    let side = origin.enclosed_by.map_or(0, |owner| 1 + u16::from(owner != color));
    let standing = [
        side,
        origin.room,
        bulk(largest_friend),
        bulk(largest_enemy),
        outcome.enemy_strength,
        liberties,
    ];
    let standing = standing.iter().fold(0, |code, part| code << 2 | part);
    Some([
        shape.0,
        contact,
        outcome.code(),
        spaces,
        u16::from(reasons.0) << 2 | liberties,
        standing,
    ])
}

fn form_of(board: &ChainBoard, point: Point, color: Color, is_sacrifice: bool) -> Form {
    let friends = board.chains_beside(point, color);
    match 1 + friends.iter().map(|&head| board.stone_count(head)).sum::<usize>() {
        1 => Form::One,
        2 => Form::Two,
        3 => Form::Three,
        4..=6
            if is_sacrifice
                && is_killing_shape(
                    &friends.iter().flat_map(|&head| board.stones(head)).chain([point]).collect(),
                ) =>
        {
            Form::Killing
        }
        4 => Form::Four,
        5 | 6 => Form::FiveOrSix,
        _ => Form::Large,
    }
}

/// Whether `stones` make a shape that gives only one eye: the square, the pyramid, the bulky or
/// crossed five, or the rabbity six.
fn is_killing_shape(stones: &ArrayVec<Point, 6>) -> bool {
    let degrees = stones
        .iter()
        .map(|stone| stone.neighbors().iter().filter(|next| stones.contains(next)).count());
    let (links, most) =
        degrees.fold((0, 0), |(sum, most), degree| (sum + degree, degree.max(most)));
    matches!(
        (stones.len(), links / 2, most),
        (4, 4, _) | (4, _, 3) | (5, 5, _) | (5, _, 4) | (6, 6, 4)
    )
}
