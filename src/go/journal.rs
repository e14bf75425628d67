//! The journal of a line of play: each change to the board, in a form that can be taken back.

use super::{Color, PackedMove, Point, zobrist};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// A move that puts its stone on an empty point.
    Play(PackedMove),
    Pass(PackedMove),
    /// A move on an occupied point. The entries after it exchange the stones.
    Intrude(PackedMove),
    Add(PackedMove),
    Remove(PackedMove),
}

impl Entry {
    pub fn as_move(self) -> Option<PackedMove> {
        match self {
            Entry::Play(mv) | Entry::Pass(mv) | Entry::Intrude(mv) => Some(mv),
            Entry::Add(_) | Entry::Remove(_) => None,
        }
    }

    /// The point that this entry changed, with its earlier content.
    pub fn change(self) -> Option<(Point, Option<Color>)> {
        match self {
            Entry::Play(stone) | Entry::Add(stone) => Some((stone.point(), None)),
            Entry::Remove(stone) => Some((stone.point(), Some(stone.color()))),
            Entry::Pass(_) | Entry::Intrude(_) => None,
        }
    }

    /// The change that this entry makes to the hash of the board.
    pub fn key(self) -> u64 {
        match self {
            Entry::Play(stone) | Entry::Add(stone) | Entry::Remove(stone) => {
                zobrist::key(stone.point(), stone.color())
            }
            Entry::Pass(_) | Entry::Intrude(_) => 0,
        }
    }
}

/// Whether the last move has captured one stone, and so undone the capture just before it.
pub(super) fn ends_in_retake(journal: &[Entry]) -> bool {
    use Entry::{Play, Remove};
    matches!(*journal, [.., Play(first), Remove(taken), Play(second), Remove(retaken)]
        if second == taken && retaken == first && first.color() != second.color())
}
