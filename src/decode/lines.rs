//! Decodes the formats that are lines of text and name no encoding.

use super::Encoding;
use crate::diagnostic::{Code, Findings, Setting, Span};

/// Whether a line is plainly UTF-8. Tygem writes some lines in UTF-8 and the others in its region's
/// encoding.
fn is_clearly_utf8(line: &[u8]) -> bool {
    // Two-byte sequences turn up by chance in other encodings; longer ones seldom do.
    str::from_utf8(line).is_ok_and(|text| text.chars().all(|c| c.len_utf8() != 2))
}

/// The text, and the encoding that it was read in.
pub(crate) fn decode_lines(
    bytes: &[u8],
    known: Option<Encoding>,
    findings: &mut Findings,
) -> (String, Encoding) {
    let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let encoding = known.unwrap_or_else(|| {
        let doubtful: Vec<&[u8]> = lines().filter(|line| !is_clearly_utf8(line)).collect();
        Encoding::guess(&doubtful.concat())
    });
    if known.is_none() && encoding != Encoding::UTF_8 {
        let message = format!("the file names no encoding; {encoding} is a guess");
        findings.report_under(Setting::Encoding, Code::GuessedEncoding, Span::default(), message);
    }
    let of_line =
        |line| if known.is_none() && is_clearly_utf8(line) { Encoding::UTF_8 } else { encoding };
    let text: String = lines().map(|line| of_line(line).decode(line)).collect();
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let message = format!("some characters cannot be read as {encoding}");
        findings.report(Code::DamagedText, Span::default(), message);
    }
    (with_line_feeds(&text), encoding)
}

/// Every kind of line end becomes LF.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
