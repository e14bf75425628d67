//! Faults in a record, as values: what is wrong, how badly, and where.
//!
//! ```
//! use sgfkit::diagnostic::Code;
//!
//! let games = sgfkit::read(b"(;SZ[9]\n;B[ee];W[ee])", &Default::default());
//! let validation = games[0].validate();
//! let (fault, place) = games[0].locate(&validation.diagnostics).next().unwrap();
//! assert_eq!((fault.code, fault.move_number, place.line), (Code::Occupied, Some(2), 2));
//! ```

mod code;
mod edit;
mod location;

pub use code::{Code, Severity};
pub(crate) use edit::Edit;
pub use edit::Safety;
pub use location::Location;
pub(crate) use location::Span;

use crate::go::{Board, Point};

/// One fault in a record.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// The code's own severity, unless the record explains or worsens the fault.
    pub severity: Severity,
    /// A sentence that describes the fault. It may quote the record, control characters included.
    pub message: String,
    /// The move at fault, counting `B` and `W` nodes from 1.
    pub move_number: Option<u32>,
    /// The point at fault.
    pub point: Option<Point>,
    /// False if the fault lies in a variation.
    pub main_line: bool,
    /// For an illegal move, the board that shows why.
    pub board: Option<Board>,
    /// The option that would change the outcome, for a program to name in its own terms.
    pub setting: Option<Setting>,
    /// How many more faults of this code and severity were found, past the limit on those that are
    /// kept.
    pub omitted: usize,
    pub(crate) span: Span,
    /// In a game from another format, the line at fault, counted from 0 at the game's start.
    pub(crate) line: Option<usize>,
    /// How to mend a fault of syntax.
    pub(crate) edit: Option<Edit>,
}

/// One of the [`ReadOptions`](crate::ReadOptions) that a finding depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// `encoding`, in place of a guess.
    Encoding,
    /// `overrides.default_rules`, in place of assumed rules.
    DefaultRules,
    /// `limits.game_bytes`.
    GameBytes,
    /// `limits.nodes`.
    Nodes,
    /// `limits.setup_stones`.
    SetupStones,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code,
            severity: code.severity(),
            message: message.into(),
            move_number: None,
            point: None,
            main_line: true,
            board: None,
            setting: None,
            omitted: 0,
            span,
            line: None,
            edit: None,
        }
    }

    /// The bytes of [`Game::text`](crate::Game::text) that are at fault.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.span.range()
    }
}

/// Collects the diagnostics of one game, up to a limit for each code, so that a flood of one
/// fault can neither fill the memory nor hide another.
#[derive(Clone, Debug)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    /// How many of each code and severity have been reported.
    counts: Vec<(Code, Severity, usize)>,
    /// The offset and the code of every error, kept or not, so that the limit changes no verdict.
    errors: Vec<(u32, Code)>,
    limit: usize,
}

impl Findings {
    pub fn new(limit: usize) -> Findings {
        Findings { kept: Vec::new(), counts: Vec::new(), errors: Vec::new(), limit }
    }

    #[cold]
    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::new(code, span, message));
    }

    /// Reports a fault that another value of `setting` might remove.
    #[cold]
    pub fn report_under(
        &mut self,
        setting: Setting,
        code: Code,
        span: Span,
        message: impl Into<String>,
    ) {
        self.push(Diagnostic { setting: Some(setting), ..Diagnostic::new(code, span, message) });
    }

    /// Reports a fault with the edit that mends it.
    #[cold]
    pub fn report_with(&mut self, code: Code, span: Span, message: impl Into<String>, edit: Edit) {
        self.push(Diagnostic {
            edit: Some(edit.mending(code)),
            ..Diagnostic::new(code, span, message)
        });
    }

    /// Reports as an error a code that is usually a warning.
    #[cold]
    pub fn report_error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.push(Diagnostic { severity: Severity::Error, ..Diagnostic::new(code, span, message) });
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        let kind = (diagnostic.code, diagnostic.severity);
        let index = self.counts.iter().position(|&(c, s, _)| (c, s) == kind).unwrap_or_else(|| {
            self.counts.push((kind.0, kind.1, 0));
            self.counts.len() - 1
        });
        self.counts[index].2 += 1;
        if diagnostic.severity == Severity::Error {
            self.errors.push((diagnostic.span.start, diagnostic.code));
        }
        if self.counts[index].2 <= self.limit.max(1) {
            self.kept.push(diagnostic);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter()
    }

    pub fn errors(&self) -> impl Iterator<Item = (u32, Code)> {
        self.errors.iter().copied()
    }

    pub fn has(&self, code: Code) -> bool {
        self.counts.iter().any(|&(reported, ..)| reported == code)
    }

    /// The diagnostics in file order. The last of a kind says how many more there were.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.kept.sort_by_key(|diagnostic| diagnostic.span.start);
        for (code, severity, count) in self.counts {
            let omitted = count.saturating_sub(self.limit.max(1));
            let last = self.kept.iter_mut().rfind(|d| (d.code, d.severity) == (code, severity));
            if let Some(last) = last
                && omitted > 0
            {
                last.omitted = omitted;
                last.message += &format!(" ({omitted} more like it are not shown)");
            }
        }
        self.kept
    }
}

/// The start of `text` in quotes, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Such as `1 stone` or `3 stones`.
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
