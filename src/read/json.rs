//! Reads games back from sgfkit's JSON: one object after another, on one line each or indented.

use memchr::memmem;

use super::{ReadOptions, parse, unreadable};
use crate::diagnostic::{Code, Findings, Location};
use crate::export::json::{self, Envelope};
use crate::game::{Game, Origin};

pub(super) fn is_json(bytes: &[u8]) -> bool {
    bytes
        .trim_ascii_start()
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

/// Where each later object starts. A string holds no line break, and inner objects are indented.
pub(super) fn cuts(bytes: &[u8]) -> Vec<usize> {
    let first = bytes.len() - bytes.trim_ascii_start().len();
    memmem::find_iter(bytes, b"\n{").map(|at| at + 1).filter(|&at| at > first).collect()
}

pub(super) fn read(piece: &[u8], start: Location, options: &ReadOptions, games: &mut Vec<Game>) {
    if memmem::find(piece, format!("\"{}\"", json::FORMAT).as_bytes()).is_none() {
        return games.push(unreadable(
            Code::NoGame,
            "this JSON is no game record".to_owned(),
            start,
        ));
    }
    for envelope in serde_json::Deserializer::from_slice(piece).into_iter::<Envelope>() {
        games.push(
            match envelope.map_err(|error| error.to_string()).and_then(Envelope::into_document) {
                Ok(document) => {
                    let findings = Findings::new(options.limits.findings);
                    parse(document.to_sgf().into(), Origin::Converted(start), findings, options).0
                }
                Err(cause) => unreadable(
                    Code::BadFormat,
                    format!("this JSON game cannot be read: {cause}"),
                    start,
                ),
            },
        );
    }
}
