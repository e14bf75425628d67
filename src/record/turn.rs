//! Whose turn `PL` says it is.

use super::point;
use crate::go::Color;
use crate::sgf::{Node, PropId};

/// FF\[4\] keeps `PL` out of a node with a move. Older records put it there, either to name the side
/// that makes the move or the side that plays next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// `PL` names the side that makes the node's move. This is also used for a node with no move.
    BeforeMove(Color),
    AfterMove(Color),
}

impl Turn {
    pub fn of(node: Node) -> Option<Turn> {
        let color = point::color(node.get(PropId::PL)?.raw())?;
        let is_played = |node: Node| node.get(PropId::of_move(color)).is_some();
        let names_next = node.move_property().is_some()
            && (!is_played(node) || node.children().next().is_some_and(is_played));
        Some(if names_next { Turn::AfterMove(color) } else { Turn::BeforeMove(color) })
    }
}
