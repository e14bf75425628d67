//! Reads the games that are not SGF, by way of SGF.

use memchr::memmem;

use super::{ReadOptions, parse};
use crate::diagnostic::{Code, Findings, Location};
use crate::export::json::{self, Envelope};
use crate::foreign::Foreign;
use crate::game::{Game, Origin};

pub(super) fn read_json(
    piece: &[u8],
    start: Location,
    options: &ReadOptions,
    games: &mut Vec<Game>,
) {
    if memmem::find(piece, format!("\"{}\"", json::FORMAT).as_bytes()).is_none() {
        return games.push(match Foreign::of_json(piece) {
            Some(foreign) => read_foreign(foreign, piece, start, options),
            None => Game::unreadable_at(Code::NoGame, "this JSON is no game record", start),
        });
    }
    for envelope in serde_json::Deserializer::from_slice(piece).into_iter::<Envelope>() {
        games.push(
            match envelope.map_err(|error| error.to_string()).and_then(Envelope::into_document) {
                Ok(document) => {
                    let origin = Origin::Converted { start, lines: Vec::new() };
                    parse(
                        document.to_sgf().into(),
                        origin,
                        Findings::new(options.limits.findings),
                        options,
                    )
                    .0
                }
                Err(cause) => Game::unreadable_at(
                    Code::BadFormat,
                    format!("this JSON game cannot be read: {cause}"),
                    start,
                ),
            },
        );
    }
}

pub(super) fn read_foreign(
    foreign: Foreign,
    piece: &[u8],
    start: Location,
    options: &ReadOptions,
) -> Game<'static> {
    let mut findings = Findings::new(options.limits.findings);
    match foreign.read(piece, options.encoding, &mut findings) {
        Ok((transcript, encoding)) => {
            transcript.faults.into_iter().for_each(|fault| findings.push(fault));
            let origin = Origin::Converted { start, lines: transcript.lines };
            Game {
                encoding,
                ..parse(transcript.document.to_sgf().into(), origin, findings, options).0
            }
        }
        Err(cause) => Game::unreadable_at(Code::BadFormat, cause, start),
    }
}
