//! The new form of one game, on its way to be saved.

use std::path::PathBuf;

use sgfkit::{Code, Diagnostic, Severity};

use crate::cli::input::Source;
use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::run::batch::Gap;

pub struct Piece {
    pub(super) source: Source,
    pub(super) starts_file: bool,
    pub(super) bytes: Vec<u8>,
    pub(super) fidelity: Fidelity,
    /// If it is to have a file of its own, the path below the output directory, with no extension.
    pub own_name: Option<PathBuf>,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fidelity {
    Whole,
    /// Stray or damaged bytes are left out, or a guess or a cut-off end no longer shows.
    Lossy,
    /// A game is left out.
    Partial,
    /// Reading failed, and has been reported.
    Abandoned,
}

impl Piece {
    /// `content` is the new form of `item`. Tells `stderr` of whatever it loses or guesses.
    pub fn new(item: &Item, content: Option<impl Into<Vec<u8>>>, stderr: &mut String) -> Piece {
        let loses = |found: &Diagnostic| matches!(found.code, Code::StrayText | Code::DamagedText);
        let is_guess = |found: &Diagnostic| {
            found.code == Code::GuessedEncoding && item.game.encoding().name() != "UTF-8"
        };
        report::write_concise(stderr, item, |found| {
            found.severity == Severity::Error || loses(found) || is_guess(found)
        });
        let fidelity =
            match content {
                None => Fidelity::Partial,
                Some(_)
                    if item.validation.diagnostics.iter().any(|found| {
                        loses(found) || is_guess(found) || found.code == Code::CutOff
                    }) =>
                {
                    Fidelity::Lossy
                }
                Some(_) => Fidelity::Whole,
            };
        let bytes = content.map(Into::into).unwrap_or_default();
        Piece {
            source: item.source.clone(),
            starts_file: item.number == 1,
            bytes,
            fidelity,
            own_name: None,
        }
    }

    /// Stands for a part of `source` that will not come.
    pub fn missing(source: &Source, gap: Gap) -> Piece {
        let fidelity = match gap {
            Gap::NoGame => Fidelity::Partial,
            Gap::Failure => Fidelity::Abandoned,
        };
        Piece {
            source: source.clone(),
            starts_file: false,
            bytes: Vec::new(),
            fidelity,
            own_name: None,
        }
    }
}

/// The name of a game's own file: that of its source, and its number unless it is the first.
pub fn name_after_source(item: &Item) -> PathBuf {
    let mut name = item.source.relative_stem();
    if item.number > 1 {
        name.as_mut_os_string().push(format!("-{}", item.number));
    }
    name
}
