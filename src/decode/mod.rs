//! Bytes in, UTF-8 out. Comes before parsing, because in Shift_JIS, GBK and Big5 the second byte
//! of a character can look like `\` or `]`.

mod bytewise;
mod damaged;
mod guessed;
mod lines;
mod sniff;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{ISO_2022_JP, UTF_8};

use crate::diagnostic::{Code, Findings, Setting, Span, counted, quoted};
use crate::parse_error::ParseError;
pub(crate) use guessed::Guessed;
pub(crate) use lines::{decode_lines, with_line_feeds};
use sniff::{Declaration, Signs};

/// A character encoding. Parses from any of its usual labels, and displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Encoding = Encoding(UTF_8);

    /// The name in the WHATWG Encoding Standard, such as `GBK`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The likeliest encoding of some plain text, such as the file names in an archive.
    pub fn guess(bytes: &[u8]) -> Encoding {
        Encoding(if str::from_utf8(bytes).is_ok() { UTF_8 } else { sniff::detect(bytes) })
    }

    /// The text that `bytes` stand for, with U+FFFD for whatever is not valid.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    /// Encodes `text`, an edited copy of the decoded `original`, in the same way as `original`.
    pub(crate) fn encode_like(self, text: &str, original: &[u8]) -> Vec<u8> {
        if self == Encoding::UTF_8 {
            damaged::restore(text, original)
        } else {
            self.0.encode(text).0.into_owned()
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Encoding, Self::Err> {
        sniff::for_label(label.as_bytes()).map(Encoding).ok_or(ParseError::expected(
            "an encoding such as utf-8, utf-16, gbk, big5, shift_jis, euc-kr or windows-1252",
        ))
    }
}

/// Whether `text` has too few different characters beyond ASCII for a guess at its encoding to be
/// trusted.
pub(crate) fn is_scant(text: &str) -> bool {
    const ENOUGH: usize = 3;
    let mut seen = Vec::new();
    text.chars().filter(|character| !character.is_ascii()).all(|character| {
        if !seen.contains(&character) {
            seen.push(character);
        }
        seen.len() < ENOUGH
    })
}

/// Whether `bytes` must be decoded before they can be split into games.
pub(crate) fn is_utf16(bytes: &[u8], forced: Option<Encoding>) -> bool {
    sniff::utf16(bytes, forced.map(|forced| forced.0)).is_some()
}

/// Takes a byte order mark off a whole file, and turns UTF-16 into UTF-8. If it did either, also
/// gives the encoding that the file was in; the bytes are then UTF-8.
pub(crate) fn unmark(bytes: &[u8], forced: Option<Encoding>) -> (Cow<'_, [u8]>, Option<Encoding>) {
    if let Some(utf16) = sniff::utf16(bytes, forced.map(|forced| forced.0)) {
        let (text, _) = utf16.decode_with_bom_removal(bytes);
        return (Cow::Owned(text.into_owned().into_bytes()), Some(Encoding(utf16)));
    }
    match bytes.strip_prefix("\u{FEFF}".as_bytes()) {
        // Editors add the mark to files in other encodings too, so it must be borne out.
        Some(rest) => (
            Cow::Borrowed(rest),
            (forced.is_none() && str::from_utf8(rest).is_ok()).then_some(Encoding::UTF_8),
        ),
        None => (Cow::Borrowed(bytes), None),
    }
}

/// The text of one game, and the encoding that it was read in.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    forced: Option<Encoding>,
    findings: &mut Findings,
) -> (Cow<'a, str>, Encoding) {
    let may_shift = memchr::memchr(0x1B, bytes).is_some();
    if !may_shift
        && bytes.is_ascii()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return (Cow::Borrowed(text), forced.unwrap_or(Encoding::UTF_8));
    }
    let declaration = Declaration::find(bytes);
    // Nothing else passes for UTF-8 and says so too, and a repaired file must not be decoded twice.
    let is_declared_utf8 =
        || declaration.as_ref().is_some_and(|known| known.encoding == Some(UTF_8));
    let (encoding, evidence) = match forced {
        Some(_) if is_declared_utf8() && str::from_utf8(bytes).is_ok() => (UTF_8, Signs::Certain),
        Some(forced) => (forced.0, Signs::Certain),
        None => sniff::choose(bytes, declaration.as_ref()),
    };
    let text = if encoding == UTF_8 {
        damaged::read_utf8(bytes)
    } else if encoding.is_single_byte() || encoding == ISO_2022_JP {
        encoding.decode_without_bom_handling(bytes).0
    } else {
        bytewise::best_reading(bytes, encoding)
    };
    if evidence != Signs::Certain {
        report_guess(&text, encoding.name(), evidence, declaration.as_ref(), findings);
    }
    let cause = match text {
        Cow::Owned(_) => format!("cannot be read as {}", encoding.name()),
        Cow::Borrowed(_) => LOST_EARLIER.to_owned(),
    };
    report_damage(&text, &cause, findings);
    (text, Encoding(encoding))
}

fn span_of_first(text: &str, wanted: impl Fn(char) -> bool) -> Option<Span> {
    let (start, character) = text.char_indices().find(|&(_, character)| wanted(character))?;
    Some(Span::new(start, start + character.len_utf8()))
}

fn report_guess(
    text: &str,
    name: &str,
    evidence: Signs,
    declaration: Option<&Declaration>,
    findings: &mut Findings,
) {
    let cause = match declaration {
        None => "no CA names the encoding".to_owned(),
        Some(Declaration { label, encoding: None }) => {
            format!("CA names an unknown encoding, {}", quoted(label))
        }
        Some(Declaration { label, .. }) => {
            format!("CA says {}, which the text does not fit", quoted(label))
        }
    };
    let span = span_of_first(text, |character| !character.is_ascii()).unwrap_or_default();
    if evidence == Signs::Detected {
        let message = format!("{cause}; {name} is a guess");
        findings.report_under(Setting::Encoding, Code::GuessedEncoding, span, message);
    } else {
        let message = format!("{cause}; the text looks like {name}, and is read so");
        findings.report(Code::GuessedEncoding, span, message);
    }
}

/// The cause of a U+FFFD that is written in the file itself.
pub(crate) const LOST_EARLIER: &str = "lost in an earlier conversion, and written as U+FFFD";

/// Reports the characters of `text` that are U+FFFD, if it has any.
pub(crate) fn report_damage(text: &str, cause: &str, findings: &mut Findings) {
    const MARK: &str = "\u{FFFD}";
    if let Some(start) = memchr::memmem::find(text.as_bytes(), MARK.as_bytes()) {
        let damaged = counted(text.matches(MARK).count() as u64, "character");
        let span = Span::new(start, start + MARK.len());
        findings.report(Code::DamagedText, span, format!("{damaged} {cause}"));
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250};

    use super::*;

    fn read(bytes: &[u8]) -> (String, &'static str, Vec<Code>) {
        let mut findings = Findings::new(20);
        let (text, encoding) = decode(bytes, None, &mut findings);
        (
            text.into_owned(),
            encoding.name(),
            findings.finish().iter().map(|found| found.code).collect(),
        )
    }

    #[test]
    fn an_undeclared_encoding_is_guessed_and_reported() {
        for (text, encoding) in [
            ("(;PB[林小川]PW[周明远]RE[黑中盘胜])", GBK),
            ("(;PW[白])", GBK),
            ("(;PB[許成功]PW[陳詩淵]C[黑棋先佔角])", BIG5),
            ("(;PB[入江ソラ]BR[九段]PW[十河])", SHIFT_JIS),
            ("(;PC[한빛바둑])", EUC_KR),
            ("(;C[Białe giną, czarne mają przeżyć.])", WINDOWS_1250),
            ("(;PB[Zoë])", UTF_8),
        ] {
            let expected = (text.to_owned(), encoding.name(), vec![Code::GuessedEncoding]);
            assert_eq!(read(&encoding.encode(text).0), expected);
        }
    }

    #[test]
    fn a_declaration_that_fits_is_believed() {
        for (text, encoding) in
            [("(;PB[十]CA[cp932])", SHIFT_JIS), ("(;CA[ISO-2022-JP]PB[囲碁])", ISO_2022_JP)]
        {
            assert_eq!(read(&encoding.encode(text).0), (text.to_owned(), encoding.name(), vec![]));
        }
    }

    #[test]
    fn a_stale_declaration_is_overruled() {
        for label in ["UTF-8", "ISO-8859-1", "nonsense"] {
            let text = format!("(;CA[{label}]PB[林小川]PW[周明远])");
            assert_eq!(read(&GBK.encode(&text).0), (text, "GBK", vec![Code::GuessedEncoding]));
        }
    }

    #[test]
    fn damaged_utf8_loses_only_the_damaged_characters() {
        let (text, name, codes) =
            read(b"(;CA[UTF-8]PB[\xe6\x9e\x97\xe5?\x8f]PW[\xe5\x91\xa8\xe6\x98])");
        assert_eq!((&*text, name), ("(;CA[UTF-8]PB[林\u{FFFD}]PW[周\u{FFFD}])", "UTF-8"));
        assert_eq!(codes, [Code::DamagedText]);
    }

    #[test]
    fn a_name_cut_in_mid_character_keeps_its_bracket() {
        let (text, ..) = read(b"(;CA[GBK]PB[\xc1\xd6\xc1]PW[\xd6\xdc])");
        assert_eq!(text, "(;CA[GBK]PB[林\u{FFFD}]PW[周])");
    }

    #[test]
    fn an_escaped_trail_byte_is_understood() {
        assert_eq!(read(b"(;CA[Shift_JIS]PB[\x8f\\\\]PW[x])").0, "(;CA[Shift_JIS]PB[十]PW[x])");
    }
}
