//! The servers' own formats, and typed boards. Each is copied into a document, which is then a game like any other.

mod board;
mod gib;
mod ngf;
mod ogs;
mod start;
mod transcript;
mod ugf;

use memchr::memmem;

use crate::decode::{Encoding, decode_lines, with_line_feeds};
use crate::diagnostic::Findings;
pub(crate) use start::record_start;
pub(crate) use transcript::Transcript;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreign {
    /// Tygem.
    Gib,
    /// WBaduk and Cyberoro.
    Ngf,
    /// Pandanet; also named UGI.
    Ugf,
    /// The game objects of the OGS API.
    Ogs,
    /// A board typed as text.
    Board,
}

impl Foreign {
    /// The format of lines that `bytes` start in, if any.
    pub fn of_lines(bytes: &[u8]) -> Option<Foreign> {
        /// Each of these formats shows itself within so many bytes.
        const HEAD: usize = 2048;
        let head = &bytes[..bytes.len().min(HEAD)];
        let mut lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
        match lines.find(|line| !line.is_empty() && !line.starts_with(b"#"))? {
            line if line.starts_with(br"\HS") => Some(Foreign::Gib),
            line if line.eq_ignore_ascii_case(b"[Header]") => Some(Foreign::Ugf),
            _ => {
                let head = with_line_feeds(&String::from_utf8_lossy(head));
                // A mail may draw the board above its SGF.
                let is_board = || board::is_board(&head) && memmem::find(bytes, b"(;").is_none();
                if ngf::is_ngf(&head) {
                    Some(Foreign::Ngf)
                } else {
                    is_board().then_some(Foreign::Board)
                }
            }
        }
    }

    /// The format of a JSON object, if it is one of these.
    pub fn of_json(object: &[u8]) -> Option<Foreign> {
        let has = |key: &str| memmem::find(object, format!("\"{key}\"").as_bytes()).is_some();
        // Any one key may be absent.
        let is_game = has("initial_player")
            || has("original_sgf")
            || has("moves") && (has("game_id") || has("width") && has("height"));
        is_game.then_some(Foreign::Ogs)
    }

    /// An offset past whatever shows that `bytes` start with this format.
    pub fn body_start(self, bytes: &[u8]) -> usize {
        let first = match self {
            Foreign::Gib => memchr::memchr(b'\\', bytes),
            Foreign::Ugf => {
                bytes.windows(8).position(|title| title.eq_ignore_ascii_case(b"[Header]"))
            }
            Foreign::Ngf => memchr::memchr_iter(b'\n', bytes).nth(10),
            Foreign::Ogs | Foreign::Board => None,
        };
        first.map_or(bytes.len(), |at| at + 1)
    }

    /// Reads one game. The error says why there is none.
    pub fn read(
        self,
        bytes: &[u8],
        forced: Option<Encoding>,
        findings: &mut Findings,
    ) -> Result<(Transcript, Encoding), String> {
        let known = match self {
            Foreign::Ugf => forced.or_else(|| ugf::encoding(bytes)),
            Foreign::Ogs => forced.or(Some(Encoding::UTF_8)),
            Foreign::Gib | Foreign::Ngf | Foreign::Board => forced,
        };
        let (text, encoding) = decode_lines(bytes, known, findings);
        let (name, transcript) = match self {
            Foreign::Gib => ("GIB game", gib::read(&text)),
            Foreign::Ngf => ("NGF game", ngf::read(&text)),
            Foreign::Ugf => ("UGF game", ugf::read(&text)),
            Foreign::Ogs => ("OGS game", ogs::read(&text)),
            Foreign::Board => ("typed board", board::read(&text)),
        };
        let transcript =
            transcript.map_err(|cause| format!("this {name} cannot be read: {cause}"))?;
        Ok((transcript, encoding))
    }
}
