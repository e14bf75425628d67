//! One game as it was read: the handle through which callers reach every later stage.

use std::borrow::Cow;

use crate::decode::Encoding;
use crate::diagnostic::{Diagnostic, Findings, Location, Severity};
use crate::export::Document;
use crate::go::{Board, ByColor, Move};
use crate::record::{Header, Info, Record};
use crate::score::{self, Count, Score, ScoreError, ScoreOptions};
use crate::sgf::{PropId, Tree};
use crate::{check, replay};

/// One game record, or a stretch of input that should have held one.
///
/// Input with no readable game still gives a `Game`, whose [`validate`](Game::validate) says why.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(crate) tree: Tree<'a>,
    pub(crate) record: Option<Record>,
    pub(crate) encoding: Encoding,
    pub(crate) origin: Origin,
    /// What decoding, parsing and reading the record have found.
    pub(crate) findings: Findings,
}

/// How places in a game's text relate to places in its file.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    /// The text is the file's own, from here on.
    Sgf(Location),
    /// The text was made from a record in another format, which starts here.
    Converted(Location),
}

/// What checking a game has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Validation {
    /// Every fault, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The length of the main line, passes included. `None` if the game cannot be replayed.
    pub moves: Option<u32>,
    /// The stones that each side took on the main line, with those its opponent lost by suicide.
    pub captures: Option<ByColor<u32>>,
}

impl Validation {
    /// Whether the game has no errors. It may have warnings.
    pub fn is_valid(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error)
    }
}

impl Game<'_> {
    /// The game's SGF text in UTF-8, with whatever stood round it in the file.
    pub fn text(&self) -> &str {
        self.tree.text()
    }

    /// The encoding that the text was read in. ASCII counts as UTF-8.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether a game tree was found, even one that cannot be replayed.
    pub fn is_readable(&self) -> bool {
        self.tree.root().is_some()
    }

    /// The game information, normalised.
    pub fn info(&self) -> Info {
        Info::read(&self.tree, self.record.as_ref())
    }

    /// The moves of the main line. One that names no point of the board is given as a pass.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.record.iter().flat_map(|record| record.steps.main_moves())
    }

    /// The board before the first move, with its handicap and setup stones.
    pub fn starting_board(&self) -> Option<Board> {
        Some(replay::before_first_move(self.record.as_ref()?).board().clone())
    }

    /// The board at the end of the main line.
    pub fn final_board(&self) -> Option<Board> {
        Some(replay::main_line(self.record.as_ref()?).board().clone())
    }

    /// Checks the syntax, the values, and every move of every variation.
    pub fn validate(&self) -> Validation {
        let mut findings = self.findings.clone();
        let outcome =
            self.record.as_ref().map(|record| check::check(&self.tree, record, &mut findings));
        let mut diagnostics = findings.finish();
        if !diagnostics.is_empty()
            && let Some(variations) = self.tree.variations_span()
        {
            for diagnostic in &mut diagnostics {
                diagnostic.main_line = !variations.range().contains(&diagnostic.range().start);
            }
        }
        Validation {
            diagnostics,
            moves: outcome.map(|end| end.moves),
            captures: outcome.map(|end| end.captures),
        }
    }

    /// Counts the position at the end of the main line.
    ///
    /// The same game and options give the same count on every run and every machine.
    ///
    /// # Errors
    /// If the options name dead stones or marks that the game does not have.
    pub fn score(&self, options: &ScoreOptions) -> Result<Score, ScoreError> {
        let spoils_count =
            |found: &Diagnostic| found.severity == Severity::Error && found.main_line;
        match &self.record {
            Some(record) if !self.validate().diagnostics.iter().any(spoils_count) => {
                score::score(&self.tree, record, options)
            }
            _ => Ok(Score::INVALID),
        }
    }

    /// Where in the file each of `diagnostics` starts. Takes one pass if they are in file order.
    pub fn locate<'d>(
        &self,
        diagnostics: &'d [Diagnostic],
    ) -> impl Iterator<Item = (&'d Diagnostic, Location)> {
        let text = self.text().as_bytes();
        let mut reached: Option<(usize, Location)> = None;
        diagnostics.iter().map(move |diagnostic| match self.origin {
            Origin::Converted(start) => (diagnostic, start),
            Origin::Sgf(start) => {
                let offset = diagnostic.range().start.min(text.len());
                let (from, location) =
                    reached.filter(|&(from, _)| from <= offset).unwrap_or((0, start));
                (diagnostic, reached.insert((offset, location.after(&text[from..offset]))).1)
            }
        })
    }

    /// The game as FF\[4\] in UTF-8, with every variation, comment, unknown property and illegal
    /// move. `None` unless it [`is_readable`](Game::is_readable).
    pub fn to_sgf(&self) -> Option<String> {
        Some(self.document()?.to_sgf())
    }

    /// As [`to_sgf`](Game::to_sgf), with `count` stored in it: the moves that finished the game,
    /// the territory as `TB` and `TW`, and the result if there was none and the count is sure.
    pub fn to_counted_sgf(&self, count: &Count) -> Option<String> {
        let is_unknown = |result: Cow<str>| result == "?";
        let lacks_result = Header::of(&self.tree).text(PropId::RE).is_none_or(is_unknown);
        let mut document = self.document()?;
        document.store_count(count);
        if lacks_result && count.is_sure {
            document.store_result(count.result());
        }
        Some(document.to_sgf())
    }

    /// The same content as one line of JSON, which [`read`](crate::read) accepts.
    pub fn to_json(&self) -> Option<String> {
        Some(self.document()?.into_json())
    }

    fn document(&self) -> Option<Document<'_>> {
        Document::of(&self.tree, self.record.as_ref().map(|record| record.size))
    }

    pub(crate) fn into_owned(self) -> Game<'static> {
        let Game { tree, record, encoding, origin, findings } = self;
        Game { tree: tree.into_owned(), record, encoding, origin, findings }
    }
}
