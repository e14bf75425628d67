//! What a run hands to the saver, in the order of the input.

use std::path::PathBuf;

use sgfkit::Format;
use sgfkit::diagnostic::{Code, Diagnostic, Severity};

use crate::cli::input::Source;
use crate::cli::input::item::Item;
use crate::cli::output::report;

pub struct Piece {
    pub source: Source,
    pub content: Content,
}

pub enum Content {
    /// The next part of the file that is made from the source.
    Part(Vec<u8>, Loss),
    /// The same, for a part that is the very bytes that were read. A file of nothing else is not
    /// rewritten in place.
    Same(Vec<u8>),
    /// A file by itself, with its path below the output directory and no extension.
    File(PathBuf, Vec<u8>),
    /// The source has been read to its end. Only this completes its file.
    End,
}

/// What a new form lacks that its source has, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    None,
    /// Nothing that it says, but it is in another encoding, although the user expects the same bytes.
    Encoding,
    /// Stray or damaged bytes are left out, or a guess or a cut-off end no longer shows.
    Text,
    /// A server's own format holds more than is carried over.
    Original,
    Game,
    /// Reading failed, and has been reported.
    Rest,
}

impl Loss {
    /// What is lost when `item` is written anew. Tells `stderr` of that, and of its errors.
    pub fn of_rewriting(item: &Item, stderr: &mut String) -> Loss {
        let loses = |found: &Diagnostic| match found.code {
            Code::StrayText | Code::DamagedText | Code::CutOff => true,
            Code::GuessedEncoding => item.game.encoding().name() != "UTF-8",
            _ => false,
        };
        report::write_concise(stderr, item, |found| {
            found.severity == Severity::Error || loses(found)
        });
        if !matches!(item.game.format(), Format::Sgf | Format::Json) {
            Loss::Original
        } else if item.findings.iter().any(loses) {
            Loss::Text
        } else {
            Loss::None
        }
    }
}

impl Content {
    /// `new` is the new form of `item`, if it has one.
    pub fn rewritten(item: &Item, new: Option<impl Into<Vec<u8>>>, stderr: &mut String) -> Content {
        let loss = Loss::of_rewriting(item, stderr);
        new.map_or(Content::missing(Loss::Game), |new| Content::Part(new.into(), loss))
    }

    pub fn missing(loss: Loss) -> Content {
        Content::Part(Vec::new(), loss)
    }
}

/// The name of a game's own file: that of its source, and its number unless it is the first.
pub fn name_after_source(item: &Item) -> PathBuf {
    let mut name = item.source.relative_stem();
    if item.number > 1 {
        name.as_mut_os_string().push(format!("-{}", item.number));
    }
    if let Some(variation) = item.later_variation() {
        name.as_mut_os_string().push(format!("-v{variation}"));
    }
    name
}
