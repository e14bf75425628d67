//! The encoding that a mended game is written in, and the `CA` that says so.

use crate::decode::Encoding;
use crate::diagnostic::{Code, Edit, Safety, Span};
use crate::game::Game;
use crate::sgf::{PropId, Tree};

pub(super) struct Plan {
    source: Encoding,
    pub target: Encoding,
    /// Bytes that cannot be decoded are to be written as U+FFFD.
    drops_damage: bool,
    declares_utf8: bool,
    /// A guess or damage keeps the game from being written as sound UTF-8.
    pub is_withheld: bool,
}

impl Plan {
    /// A game keeps its encoding if its `CA` is right, or if changing it would be a guess. `None`
    /// if it would then not be written back as the same bytes.
    pub fn of(game: &Game, bytes: &[u8], is_forced: bool, allowed: Safety) -> Option<Plan> {
        let source = game.encoding();
        let is_utf8 = source == Encoding::UTF_8;
        let is_damaged = game.findings.has(Code::DamagedText);
        let is_undeclared = game.findings.has(Code::GuessedEncoding);
        let is_risky = is_damaged || is_undeclared && !is_utf8;
        let is_withheld = is_risky && allowed == Safety::Safe;
        let converts = !is_withheld && (is_risky || is_forced) && !game.text().is_ascii();
        let target = if converts { Encoding::UTF_8 } else { source };
        let plan = Plan {
            source,
            target,
            drops_damage: converts && is_damaged,
            declares_utf8: target == Encoding::UTF_8 && !game.text().is_ascii(),
            is_withheld,
        };
        (converts || plan.encode(game.text(), bytes) == bytes).then_some(plan)
    }

    /// What the change of encoding does, if there is one.
    pub fn conversion(&self) -> Option<String> {
        match (self.source == self.target, self.drops_damage) {
            (true, false) => None,
            (true, true) => Some("wrote U+FFFD for the damaged characters".to_owned()),
            (false, _) => Some(format!("converted from {} to UTF-8", self.source)),
        }
    }

    pub fn encode(&self, text: &str, original: &[u8]) -> Vec<u8> {
        if self.conversion().is_some() {
            text.into()
        } else {
            self.source.encode_like(text, original)
        }
    }

    pub fn declaration(&self, tree: &Tree) -> Option<Edit> {
        declaration(tree).filter(|_| self.declares_utf8)
    }
}

/// Makes `CA` say UTF-8, unless it does.
pub(super) fn declaration(tree: &Tree) -> Option<Edit> {
    let root = tree.root()?;
    let place = match (root.get(PropId::CA), root.get(PropId::FF).or(root.properties().next())) {
        (Some(known), _) if known.text().parse() == Ok(Encoding::UTF_8) => return None,
        (Some(known), _) => known.span(),
        (None, Some(before)) => Span { start: before.span().end, ..before.span() },
        (None, None) => Span { start: root.span().end, ..root.span() },
    };
    Some(
        Edit::replace(place, "CA[UTF-8]", "declared the encoding with CA[UTF-8]")
            .mending(Code::GuessedEncoding),
    )
}
