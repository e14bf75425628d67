//! The passes that end a game, or under KataGo's territory rules a phase of it.

use crate::go::{Move, Rules};
use crate::sgf::{Node, PropId};

/// How far a line of play has come toward its end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Phase {
    /// The phases of cleanup that have begun, up to two.
    pub cleanups: u8,
    passes_in_a_row: u32,
    is_button_taken: bool,
}

impl Phase {
    pub fn has_ended(self) -> bool {
        self.passes_in_a_row >= 2
    }

    /// Goes past `mv`, which is the move of `node`.
    pub fn advance(&mut self, mv: Move, node: Node, rules: &Rules) {
        // In cleanup, a pass that carries a triangle only lifts the ban on a ko.
        let is_pass = mv.point.is_none() && (self.cleanups == 0 || node.get(PropId::TR).is_none());
        // The pass that takes the button is not one of a pair either.
        let takes_button = is_pass && rules.button && !self.is_button_taken;
        self.is_button_taken |= takes_button;
        self.passes_in_a_row = if is_pass && !takes_button { self.passes_in_a_row + 1 } else { 0 };
        if self.has_ended() && rules.cleanup_phases && self.cleanups < 2 {
            *self = Phase { cleanups: self.cleanups + 1, passes_in_a_row: 0, ..*self };
        }
    }

    /// Goes past a move that names no point of the board, and so is no pass either.
    pub fn interrupt(&mut self) {
        self.passes_in_a_row = 0;
    }
}
