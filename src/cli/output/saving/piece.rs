//! The pieces that a run hands to the saver, in the order of the input.

use std::path::PathBuf;

use sgfkit::diagnostic::{Code, Diagnostic, Severity};
use sgfkit::repair::Revision;
use sgfkit::{Format, Game, ReadOptions};

use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::source::Source;

pub struct Piece {
    pub source: Source,
    pub content: Content,
}

pub enum Content {
    /// The next part of the file that is made from the source.
    Part(Vec<u8>, Loss),
    /// The next part of the file, where the command has left it alone. A file with only such parts
    /// is not rewritten in place.
    Same(Vec<u8>, Loss),
    /// A file by itself, with its path below the output directory and no extension.
    File(PathBuf, Vec<u8>),
    /// The source has been read to its end. Only this completes its file.
    End,
}

/// How much of its source a new form lacks, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    None,
    /// The new form lacks nothing, but is in another encoding, although the user expects the same
    /// bytes.
    Encoding,
    /// Stray or damaged bytes are left out, or a guess no longer shows.
    Text,
    /// A server's own format holds more than is carried over.
    Original,
    /// The source is cut off, and that no longer shows.
    End,
    Game,
    /// Reading failed, and has been reported.
    Rest,
}

/// Text that a rewrite cannot carry over for certain.
#[derive(Clone, Copy)]
pub enum UnsureText {
    GuessedEncoding,
    Damaged,
}

impl UnsureText {
    /// The kind of unsure text that `found` reports, if any.
    pub fn of(game: &Game, found: &Diagnostic) -> Option<UnsureText> {
        match found.code {
            Code::GuessedEncoding if game.encoding().name() != "UTF-8" => {
                Some(UnsureText::GuessedEncoding)
            }
            Code::DamagedText if game.has_undecodable_bytes() => Some(UnsureText::Damaged),
            _ => None,
        }
    }
}

impl Loss {
    /// The loss when `item` is written anew. Tells `stderr` of that, and of its errors.
    pub fn of_rewriting(item: &Item, stderr: &mut String) -> Loss {
        let is_dropped = |found: &Diagnostic| matches!(found.code, Code::StrayText | Code::CutOff);
        let is_unsure = |found: &Diagnostic| UnsureText::of(item.game, found).is_some();
        // A whole archive may have guessed encodings or damage, so there the run only counts them.
        report::write_concise(stderr, item, |found| {
            found.severity == Severity::Error
                || is_dropped(found)
                || is_unsure(found) && !item.source.is_one_of_many()
        });
        if item.findings.iter().any(|found| found.code == Code::CutOff) {
            Loss::End
        } else if !matches!(item.game.format(), Format::Sgf | Format::Json) {
            Loss::Original
        } else if item.findings.iter().any(|found| is_dropped(found) || is_unsure(found)) {
            Loss::Text
        } else {
            Loss::None
        }
    }
}

impl Content {
    /// The game's own bytes with a `revision`, or its SGF if they cannot be kept.
    pub fn revised(game: &Game, revision: Revision) -> Content {
        let loss = match (revision.is_converted, game.format()) {
            (false, _) => Loss::None,
            (true, Format::Sgf) => Loss::Encoding,
            (true, _) => Loss::Original,
        };
        if revision.changed_games == 0 {
            Content::Same(revision.bytes, loss)
        } else {
            Content::Part(revision.bytes, loss)
        }
    }

    pub fn unchanged(game: &Game, options: &ReadOptions) -> Content {
        game.revised(&[], options)
            .map_or(Content::missing(Loss::Game), |same| Content::revised(game, same))
    }

    pub fn missing(loss: Loss) -> Content {
        Content::Part(Vec::new(), loss)
    }
}
