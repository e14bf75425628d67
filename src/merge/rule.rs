//! The rules by which something counts as held although the other record does not have it as it was.

/// A reason to pass something that the new record does not have in the same form and place. There is
/// no other: whatever no rule covers is a [`Gap`](super::Gap).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// A value is written in another way, and the two have one normal form.
    Spelling,
    /// The board is turned or mirrored.
    Turned,
    /// The main line is now a variation.
    Variation,
    /// A pass that carries nothing is missing.
    Pass,
    /// The same position is set up in another way, as a handicap may be given as moves.
    Setup,
    /// A comment is wrapped in another way, or stands as whole sentences in a longer one.
    Wrapping,
    /// A comment or a mark has gone with its move to another node.
    Moved,
    /// A value stands under its property's name plus `X`.
    Aside,
    /// A value says nothing: it is empty, a `?`, or a handicap of 0.
    Blank,
    /// A value is only about the program that wrote the file.
    Program,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Rule; 10] = {
        use Rule::*;
        [Spelling, Turned, Variation, Pass, Setup, Wrapping, Moved, Aside, Blank, Program]
    };

    /// The name under which the manual lists the rule, such as `spelling`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
