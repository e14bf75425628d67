//! Reads the games that are not SGF, by way of a document.

use memchr::memmem;

use super::{ReadOptions, parse};
use crate::decode;
use crate::diagnostic::{Code, Findings, Location};
use crate::document::json;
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
    match json::read(piece) {
        Ok(document) => {
            let origin = Origin::Converted { start, lines: Vec::new() };
            let mut findings = Findings::new(options.limits.findings);
            decode::report_damage(&document.to_sgf(), decode::LOST_EARLIER, &mut findings);
            Game { format: Format::Json, ..document.to_game_from(origin, findings, options) }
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
    transcript.faults.into_iter().for_each(|fault| findings.push(fault));
    let origin = Origin::Converted { start, lines: transcript.lines };
    let format = match foreign {
        Foreign::Gib => Format::Gib,
        Foreign::Ngf => Format::Ngf,
        Foreign::Ugf => Format::Ugf,
        Foreign::Ogs => Format::Ogs,
        Foreign::Board => Format::Board,
    };
    let game = match transcript.original_sgf {
        Some(sgf) => parse(sgf.into(), origin, findings, options).0,
        None => transcript.document.to_game_from(origin, findings, options),
    };
    Game { format, ..game }.decoded_as(encoding)
}
