//! One game as it was read: the handle through which callers reach every later stage.

mod node;
mod replay;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use node::Node;
pub use replay::Step;

use crate::check::conditions::{self, Conditions};
use crate::check::{self, MainLineEnd};
use crate::decode::{self, Encoding, Guessed};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Severity, Span};
use crate::document::Document;
use crate::go::ByColor;
use crate::record::{GameResult, Info, Record};
use crate::score::{self, KomiUsed, Score, ScoreError, ScoreOptions};
use crate::search::{Difference, Fingerprint};
use crate::sgf::{PropId, Tree};

/// One game record, or a stretch of input that should have held one.
///
/// Input with no readable game still gives a `Game`, whose [`validate`](Game::validate) says why.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    /// The record, or just the tree if this is no game of Go that can be replayed. That tree may be
    /// empty.
    pub(crate) record: Result<Record<'a>, Box<Tree<'a>>>,
    pub(crate) encoding: Encoding,
    /// The encoding is a guess from very few characters, which any copy must go on saying.
    pub(crate) is_encoding_doubtful: bool,
    pub(crate) format: Format,
    pub(crate) origin: Origin,
    pub(crate) variation: Option<usize>,
    /// The faults found while decoding, parsing and reading the record.
    pub(crate) findings: Findings,
    /// The game's bytes in the file, if its text was decoded from those alone.
    pub(crate) bytes: Option<Cow<'a, [u8]>>,
    pub(crate) info: OnceLock<Info>,
    pub(crate) checked: OnceLock<Checked>,
}

/// The outcome of the checks that always run, kept so that they run only once.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    findings: Findings,
    end: Option<MainLineEnd>,
    main_line_error: Option<Code>,
}

/// The format that a game was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SGF, of any version.
    Sgf,
    /// The JSON that [`Document::to_json`] writes.
    Json,
    /// Tygem's GIB.
    Gib,
    /// WBaduk's NGF.
    Ngf,
    /// Pandanet's UGF or UGI.
    Ugf,
    /// A game object of the OGS API.
    Ogs,
    /// A board typed as text.
    Board,
}

/// How places in a game's text relate to places in its file.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The text is the file's own, from here on.
    Sgf(Location),
    /// The text was made from a record in another format.
    Converted {
        start: Location,
        /// For each node of the main line, how many lines after the start its source is.
        lines: Vec<usize>,
    },
}

/// The checks that run only when they are asked for. Start from the default, and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ValidateOptions {
    /// The conditions that a league sets for its games.
    pub conditions: Option<Conditions>,
    /// Count the game, and report a result that the count disputes. This is slow.
    pub check_result: bool,
}

/// The outcome of checking a game.
#[derive(Clone, Debug)]
pub struct Validation {
    /// Every fault, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The first error that keeps the main line from being trusted, however many findings are kept.
    pub main_line_error: Option<Code>,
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

impl<'a> Game<'a> {
    pub(crate) fn new(
        record: Result<Record<'a>, Box<Tree<'a>>>,
        origin: Origin,
        findings: Findings,
    ) -> Game<'a> {
        let (encoding, format) = (Encoding::UTF_8, Format::Sgf);
        let (info, checked) = Default::default();
        Game {
            record,
            encoding,
            is_encoding_doubtful: false,
            format,
            origin,
            findings,
            variation: None,
            bytes: None,
            info,
            checked,
        }
    }

    /// The record to replay, draw or search. `None` if this is no game of Go that can be replayed.
    pub fn record(&self) -> Option<&Record<'a>> {
        self.record.as_ref().ok()
    }

    pub(crate) fn decoded_as(self, encoding: Encoding) -> Game<'a> {
        let is_guess = encoding != Encoding::UTF_8 && self.findings.has(Code::GuessedEncoding);
        Game { encoding, is_encoding_doubtful: is_guess && decode::is_scant(self.text()), ..self }
    }

    pub(crate) fn doubtful_encoding(&self) -> Option<Guessed> {
        self.is_encoding_doubtful.then(|| Guessed::of(self.text(), self.encoding))
    }

    pub(crate) fn tree(&self) -> &Tree<'a> {
        match &self.record {
            Ok(record) => &record.tree,
            Err(tree) => tree,
        }
    }
}

impl Game<'_> {
    /// Stands for input that could not be read as far as a game, such as a damaged archive.
    pub fn unreadable(code: Code, message: impl Into<String>) -> Game<'static> {
        Game::unreadable_at(code, message, Location::START)
    }

    pub(crate) fn unreadable_at(
        code: Code,
        message: impl Into<String>,
        start: Location,
    ) -> Game<'static> {
        let mut findings = Findings::new(1);
        findings.report(code, Span::default(), message);
        let (tree, origin) =
            (Tree::empty(Cow::Borrowed("")), Origin::Converted { start, lines: Vec::new() });
        Game::new(Err(tree.into()), origin, findings)
    }

    /// The game's SGF text in UTF-8, with whatever stood round it in the file. For a game in
    /// another format, the SGF that was made from it.
    pub fn text(&self) -> &str {
        self.tree().text()
    }

    /// The encoding that the text was read in. ASCII counts as UTF-8.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The game's own bytes in its file, with whatever stood round it. `None` unless it is SGF whose
    /// text was decoded from those bytes alone.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_deref()
    }

    /// Whether the file has bytes that are not valid in its encoding, which the [`text`](Game::text)
    /// has lost. A U+FFFD that stands in the file itself is no such loss.
    pub fn has_undecodable_bytes(&self) -> bool {
        self.findings.has(Code::DamagedText)
            && self.format != Format::Json
            && self.bytes().is_none_or(|bytes| !bytes.ends_with(self.text().as_bytes()))
    }

    /// The format that the game was read from. A server's own format says more than SGF can hold.
    pub fn format(&self) -> Format {
        self.format
    }

    /// For one of the [`shared_games`](Game::shared_games) of a tree, the number of its line of play
    /// there, as a [`Moment`](crate::view::Moment) counts variations.
    pub fn variation(&self) -> Option<usize> {
        self.variation
    }

    /// Whether a game tree was found, even one that cannot be replayed.
    pub fn is_readable(&self) -> bool {
        self.tree().root().is_some()
    }

    /// The game information, normalised.
    pub fn info(&self) -> &Info {
        self.info.get_or_init(|| Info::read(self.tree(), self.record()))
    }

    /// Checks the syntax, the values, and every move of every variation.
    pub fn validate(&self) -> Validation {
        self.validate_with(&ValidateOptions::default())
    }

    fn checked(&self) -> &Checked {
        self.checked.get_or_init(|| {
            let mut findings = self.findings.clone();
            let end = self.record().map(|record| check::check(record, &mut findings));
            let on_main_line =
                findings.errors().filter(|&(at, _)| !self.tree().is_in_variation(at));
            let main_line_error = on_main_line.min().map(|(_, code)| code);
            Checked { findings, end, main_line_error }
        })
    }

    /// As [`validate`](Game::validate), with more checks.
    pub fn validate_with(&self, options: &ValidateOptions) -> Validation {
        let Checked { mut findings, end: outcome, main_line_error } = self.checked().clone();
        if let Some((record, conditions)) = self.record().zip(options.conditions.as_ref()) {
            conditions::check(record, self.info(), conditions, &mut findings);
        }
        if options.check_result {
            self.check_result(&mut findings);
        }
        let mut diagnostics = findings.finish();
        for diagnostic in &mut diagnostics {
            diagnostic.main_line = !self.tree().is_in_variation(diagnostic.span.start);
        }
        Validation {
            diagnostics,
            main_line_error,
            moves: outcome.map(|end| end.moves),
            captures: outcome.map(|end| end.captures),
        }
    }

    fn check_result(&self, findings: &mut Findings) -> Option<()> {
        let recorded = self.record()?.terms.result?;
        let score = self.score(&ScoreOptions::default()).ok()?;
        let count = score.count?;
        if let Some(message) = count.objection_to(recorded) {
            findings.report(
                Code::ResultMismatch,
                self.tree().header().get(PropId::RE)?.span(),
                message,
            );
        }
        Some(())
    }

    /// Where two copies of a game part, however they are turned. `None` unless both can be replayed.
    pub fn difference(&self, other: &Game) -> Option<Difference> {
        Some(Difference::of(self.record()?, other.record()?))
    }

    /// The data that tells this game's copies from other games. See [`Fingerprint::of`].
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        Fingerprint::of(self.record()?, self.info())
    }

    /// Counts the position at the end of the main line.
    ///
    /// The same game and options give the same count on every run and every machine.
    ///
    /// # Errors
    /// If the options name dead stones or marks that the game does not have.
    pub fn score(&self, options: &ScoreOptions) -> Result<Score, ScoreError> {
        match self.record() {
            Some(record) if self.checked().main_line_error.is_none() => {
                score::score(record, options)
            }
            _ => Ok(Score::INVALID),
        }
    }

    /// The komi that [`score`](Game::score) would use. If the record has a margin but states no komi,
    /// this counts the game, which is slow; [`Info::komi`] is what the record itself says.
    pub fn komi(&self) -> KomiUsed {
        let Some(record) = self.record() else { return KomiUsed::Unknown };
        if record.komi.stated().is_none()
            && record.terms.result.and_then(GameResult::margin).is_some()
            && let Ok(Score { count: Some(count), .. }) = self.score(&ScoreOptions::default())
        {
            return count.komi;
        }
        KomiUsed::of(record.komi)
    }

    /// Where in the file each of `diagnostics` starts. Takes one pass if they are in file order.
    pub fn locate<'d>(
        &self,
        diagnostics: &'d [Diagnostic],
    ) -> impl Iterator<Item = (&'d Diagnostic, Location)> {
        let text = self.text().as_bytes();
        let mut reached: Option<(usize, Location)> = None;
        diagnostics.iter().map(move |diagnostic| match self.origin {
            Origin::Converted { start, ref lines } => {
                let of_node = || lines.get(self.tree().node_at(diagnostic.span.start)).copied();
                (diagnostic, start.below(diagnostic.line.or_else(of_node).unwrap_or(0)))
            }
            Origin::Sgf(start) => {
                let offset = diagnostic.range().start.min(text.len());
                let (from, location) =
                    reached.filter(|&(from, _)| from <= offset).unwrap_or((0, start));
                (diagnostic, reached.insert((offset, location.after(&text[from..offset]))).1)
            }
        })
    }

    /// The game as a document, to change or to write. `None` unless the game
    /// [`is_readable`](Game::is_readable).
    pub fn document(&self) -> Option<Document<'_>> {
        self.tree().root().map(|_| {
            Document::of(
                self.tree(),
                self.record(),
                self.is_encoding_doubtful.then_some(self.encoding),
            )
        })
    }

    /// The same game, borrowing nothing from the bytes that it was read from.
    pub fn into_owned(self) -> Game<'static> {
        let Game {
            record,
            encoding,
            is_encoding_doubtful,
            format,
            origin,
            variation,
            findings,
            bytes,
            info,
            checked,
        } = self;
        let record = record.map(Record::into_owned).map_err(|tree| tree.into_owned().into());
        let bytes = bytes.map(|bytes| Cow::Owned(bytes.into_owned()));
        Game {
            record,
            encoding,
            is_encoding_doubtful,
            format,
            origin,
            variation,
            findings,
            bytes,
            info,
            checked,
        }
    }
}
