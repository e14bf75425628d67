//! Something that one record lacks of another.

use serde::Serialize;

/// Something that one record says and another does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// The kind of thing that is missing.
    pub kind: GapKind,
    /// The move at which the missing thing stands or starts, on its own line of play. 0 is before
    /// the first move.
    #[serde(rename = "move")]
    pub move_number: u32,
    /// Whether that line of play is the main line.
    pub main_line: bool,
    /// The name of the property that holds the missing thing. `None` for missing play.
    pub property: Option<String>,
    /// The values or the lines of comment that are missing, with points as the other record has them.
    pub text: String,
    /// How many moves or marks are missing, or how many nodes have the property.
    pub count: usize,
}

/// The kinds of thing that a record may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GapKind {
    /// The whole game: the other record is of another game.
    Game,
    /// The main line from some move on.
    Move,
    /// A variation, with those inside it.
    Variation,
    /// A comment, the name of a node, or some of their lines.
    Comment,
    /// Marks, labels, territory or a stored count.
    Mark,
    /// Game information, or a private property of the root.
    Fact,
    /// Any other property, such as a clock or a judgement.
    Property,
}

impl Gap {
    /// The whole game.
    pub const GAME: Gap = Gap {
        kind: GapKind::Game,
        move_number: 0,
        main_line: true,
        property: None,
        text: String::new(),
        count: 1,
    };
}
