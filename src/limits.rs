//! Bounds on one game, so that no input can exhaust time or memory.

/// Bounds on one game, all far above real use. A game past one is refused with
/// [`Code::LimitExceeded`](crate::diagnostic::Code::LimitExceeded).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of a game's text. Values above 1 GiB count as 1 GiB.
    pub game_bytes: usize,
    /// The nodes in a game, variations included.
    pub nodes: usize,
    /// The points that a game's `AB`, `AW` and `AE` cover, summed over its nodes.
    pub setup_stones: usize,
    /// The diagnostics of one code that are kept for a game. The rest are only counted.
    pub findings: usize,
}

impl Limits {
    /// The limits that apply unless they are changed.
    pub const DEFAULT: Limits =
        Limits { game_bytes: 64 << 20, nodes: 2_000_000, setup_stones: 10_000_000, findings: 20 };

    /// The limit on a game's text, capped because decoding can triple a text and spans are 32 bits
    /// wide.
    pub(crate) fn game_bytes(&self) -> usize {
        self.game_bytes.min(1 << 30)
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::DEFAULT
    }
}
