//! What one copy of a game lacks of another, and the copy that has all of both.
//!
//! ```
//! use sgfkit::merge::Merging;
//!
//! let sgf = b"(;B[pd];W[dp];B[qq]) (;B[dd];W[pp]C[Calm.](;B[cq])(;B[cp]))";
//! let games = sgfkit::read(sgf, &Default::default());
//! assert_eq!(games[1].gaps_in(&games[0]).len(), 2);
//!
//! let merged = games[0].merged(&games[1], &Merging::default()).unwrap().document;
//! assert!(merged.to_sgf().ends_with(";W[dp]C[Calm.]\n(;B[qq])\n(;B[qp]))\n"));
//! assert!(games[1].gaps_in(&merged.to_game(&Default::default())).is_empty());
//! ```

mod comment;
mod comparison;
mod graft;
mod index;
mod inventory;
mod lines;
mod notes;
mod standard;
#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::document::Document;
use crate::game::Game;
use crate::record::GameResult;
use crate::sgf::PropId;
use comparison::Comparison;
use graft::Graft;
pub use index::Keys;
use inventory::Inventory;
use standard::Standard;

/// Something that one record says and another does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// What it is.
    pub kind: GapKind,
    /// The move at which it stands or starts, on its own line of play. 0 is before the first.
    #[serde(rename = "move")]
    pub move_number: u32,
    /// Whether that is the main line.
    pub main_line: bool,
    /// The name of the property that holds it, unless it is play.
    pub property: Option<String>,
    /// The values or the lines of comment that are missing, with points as the other record has them.
    pub text: String,
    /// How many moves or marks it is, or how many nodes have the property.
    pub count: usize,
}

/// What a record may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GapKind {
    /// All of it: the other record is of another game.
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

/// How to merge. Whatever is chosen, nothing is lost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merging {
    /// Game information and clocks that the kept game lacks become its own. Otherwise, and where the
    /// two disagree, the copy's value is kept under the property's name plus `X`.
    pub pools_information: bool,
    /// Where the copy plays on, so does the main line, unless the two name different winners. Otherwise
    /// those moves are a variation.
    pub extends_main_line: bool,
}

/// A game with all that a copy has added.
#[derive(Clone, Debug)]
pub struct Merged {
    /// The whole.
    pub document: Document<'static>,
    /// What the game lacked.
    pub gains: Vec<Gap>,
    /// The name and the text of each property that has become its own information.
    pub pooled: Vec<(String, String)>,
}

impl Game<'_> {
    /// All that it says and `other` does not, however the two are turned, spelt and wrapped. A line of
    /// play is held even as a variation. Passes are not compared.
    pub fn gaps_in(&self, other: &Game) -> Vec<Gap> {
        let sgf = |game: &Game| game.document().map(|document| document.to_sgf());
        if sgf(self) == sgf(other) {
            return Vec::new();
        }
        let compared = Standard::of(other)
            .zip(Standard::of(self))
            .and_then(|(kept, copy)| Comparison::of(&kept, &Inventory::of(&kept), &copy));
        compared.map_or(vec![Gap::GAME], |comparison| comparison.gaps())
    }

    /// This game with all that `copy` says besides, turned to match and with nothing doubled. Where
    /// their main lines part, the copy's becomes a variation, and its comments and marks go to the
    /// same moves of this one. `None` unless both can be replayed, on the same board.
    pub fn merged(&self, copy: &Game, how: &Merging) -> Option<Merged> {
        let kept = Standard::of(self)?;
        let inventory = Inventory::of(&kept);
        let comparison = Comparison::of(&kept, &inventory, &Standard::of(copy)?)?;
        let winners = [self, copy].map(|game| game.info().result.and_then(GameResult::winner));
        let extends = how.extends_main_line
            && copy.record()?.steps.added_moves().is_empty()
            && !matches!(winners, [Some(ours), Some(theirs)] if ours != theirs);
        let (ours, theirs) = (&self.info().players, &copy.info().players);
        let is_crossed = [(&ours.black, &theirs.white), (&ours.white, &theirs.black)]
            .iter()
            .any(|(our, their)| our.name.is_some() && our.name == their.name)
            && ours.black.name != theirs.black.name;
        let pools = |id: PropId| match id {
            // The stones show the handicap, in the kept game's own way.
            PropId::HA => false,
            PropId::KM => !is_crossed && !comparison.copy.has_doubtful_komi,
            _ => !(is_crossed && (id == PropId::RE || id.twin().is_some())),
        };
        let mut graft = Graft::of_lines(&kept, &inventory, &comparison, extends);
        let pooled = graft.add_notes(how, pools);
        graft.add_guess()?;
        // The kept game may end in passes, after which the copy's moves have become a variation.
        let (own_end, line) = (kept.main_line().last()?.key(), comparison.copy.main_line());
        if extends
            && line.last()?.key() != own_end
            && line.iter().any(|node| node.key() == own_end)
            && let Some(end) = graft.places[line.len() - 1]
        {
            graft.lift_information();
            graft.document.make_main_line(end);
        }
        Some(Merged { document: graft.document, gains: comparison.gaps(), pooled })
    }
}
