//! The encoding that a mended game is written in, and the `CA` that says so.

use crate::decode::{Encoding, Guessed};
use crate::diagnostic::{Code, Edit, Safety, Span};
use crate::game::Game;
use crate::sgf::{PropId, Property, Tree};

pub(super) struct Recoding {
    source: Encoding,
    pub target: Encoding,
    /// Bytes that cannot be decoded are to be written as U+FFFD.
    drops_damage: bool,
    declares_utf8: bool,
    /// The doubtful guess at the encoding, if the game is converted on one.
    guess: Option<Guessed>,
    /// A guess or damage keeps the game from being written as sound UTF-8.
    pub is_withheld: bool,
}

impl Recoding {
    /// A game keeps its encoding if its `CA` is right, or if changing it would be a guess. `None`
    /// if it would then not be written back as the same bytes.
    pub fn of(game: &Game, bytes: &[u8], is_forced: bool, allowed: Safety) -> Option<Self> {
        let source = game.encoding();
        let is_utf8 = source == Encoding::UTF_8;
        let is_damaged = game.has_undecodable_bytes();
        let is_undeclared = game.findings.has(Code::GuessedEncoding);
        let is_risky = is_damaged || is_undeclared && !is_utf8;
        let is_withheld = is_risky && allowed == Safety::Safe;
        let converts = !is_withheld && (is_risky || is_forced) && !game.text().is_ascii();
        let target = if converts { Encoding::UTF_8 } else { source };
        let plan = Recoding {
            source,
            target,
            drops_damage: converts && is_damaged,
            // Other programs refuse a record whose bytes break the encoding that it declares.
            declares_utf8: target == Encoding::UTF_8
                && !game.text().is_ascii()
                && (converts || !is_damaged),
            guess: if converts { game.doubtful_encoding() } else { None },
            is_withheld,
        };
        (converts || plan.encode(game.text(), bytes) == bytes).then_some(plan)
    }

    /// A message that describes the change of encoding, if there is one.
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

    pub fn declarations(&self, tree: &Tree) -> Vec<Edit> {
        if self.declares_utf8 { declarations(tree, self.guess.clone()) } else { Vec::new() }
    }
}

/// Makes `CA` say UTF-8, and `SKE` name any doubtful `guess` that the text was converted on.
pub(super) fn declarations(tree: &Tree, guess: Option<Guessed>) -> Vec<Edit> {
    let Some(root) = tree.root() else { return Vec::new() };
    let end =
        root.get(PropId::FF).or(root.properties().next()).map_or(root.span(), Property::span).end;
    let (new_place, declared) = (Span::at(end), root.get(PropId::CA));
    let mut edits = Vec::new();
    if declared.is_none_or(|declared| declared.text().parse() != Ok(Encoding::UTF_8)) {
        let place = declared.map_or(new_place, Property::span);
        edits.push(Edit::replace(place, "CA[UTF-8]", "declared the encoding with CA[UTF-8]"));
    }
    if let Some(guess) = guess
        && root.get(PropId::SKE).is_none()
    {
        edits.push(Edit::replace(
            new_place,
            format!("SKE[{guess}]"),
            format!("noted in SKE that {} is a guess", guess.encoding),
        ));
    }
    edits.into_iter().map(|edit| edit.mending(Code::GuessedEncoding)).collect()
}
