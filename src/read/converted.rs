//! Reads the games that are not SGF, by way of SGF.

use memchr::memmem;

use super::{ReadOptions, parse};
use crate::diagnostic::{Code, Findings, Location};
use crate::document::json::{self, Envelope};
use crate::foreign::Foreign;
use crate::game::{Format, Game, Origin};

pub(super) fn read_json(piece: &[u8], start: Location, options: &ReadOptions) -> Game<'static> {
    if memmem::find(piece, format!("\"{}\"", json::FORMAT).as_bytes()).is_none() {
        return match Foreign::of_json(piece) {
            Some(foreign) => read_foreign(foreign, piece, start, options),
            None => Game {
                format: Format::Json,
                ..Game::unreadable_at(Code::NoGame, "this JSON is no game record", start)
            },
        };
    }
    let envelope = serde_json::from_slice::<Envelope>(piece).map_err(|error| error.to_string());
    match envelope.and_then(Envelope::into_document) {
        Ok(document) => {
            let origin = Origin::Converted { start, lines: Vec::new() };
            let findings = Findings::new(options.limits.findings);
            Game {
                format: Format::Json,
                ..parse(document.to_sgf().into(), origin, findings, options).0
            }
        }
        Err(cause) => Game::unreadable_at(
            Code::BadFormat,
            format!("this JSON game cannot be read: {cause}"),
            start,
        ),
    }
}

pub(super) fn read_foreign(
    foreign: Foreign,
    piece: &[u8],
    start: Location,
    options: &ReadOptions,
) -> Game<'static> {
    let mut findings = Findings::new(options.limits.findings);
    let (transcript, encoding) = match foreign.read(piece, options.encoding, &mut findings) {
        Ok(read) => read,
        Err(cause) => return Game::unreadable_at(Code::BadFormat, cause, start),
    };
    let sgf = transcript.original_sgf.unwrap_or_else(|| transcript.document.to_sgf());
    transcript.faults.into_iter().for_each(|fault| findings.push(fault));
    let origin = Origin::Converted { start, lines: transcript.lines };
    let format = match foreign {
        Foreign::Gib => Format::Gib,
        Foreign::Ngf => Format::Ngf,
        Foreign::Ugf => Format::Ugf,
        Foreign::Ogs => Format::Ogs,
    };
    Game { encoding, format, ..parse(sgf.into(), origin, findings, options).0 }
}
