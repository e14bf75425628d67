//! Chooses the encoding of a game from its bytes and its `CA`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};
use memchr::memmem;

use super::damaged;

/// The most bytes that the detector is shown. It is slow, and decides well before this many.
const SAMPLE_BYTES: usize = 4096;

/// Common words of Go records, for each encoding. They settle short texts, where the detector has
/// little to go on.
const GO_WORDS: [(&Encoding, &[&str]); 4] = [
    (GBK, &["黑", "白", "段", "级", "胜", "棋", "图", "题", "死", "活", "劫", "妙", "形"]),
    (EUC_KR, &["바둑", "흑", "불계", "대국", "기원"]),
    (SHIFT_JIS, &["黒", "白", "段", "級", "勝", "棋", "碁"]),
    (BIG5, &["黑", "白", "段", "級", "勝", "棋"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signs {
    /// The user or the record says so, and the bytes agree.
    Certain,
    /// The bytes have the structure of UTF-8.
    WellFormed,
    /// The detector has guessed the encoding from the frequencies of the bytes.
    Detected,
}

/// The encoding that a game's `CA` property declares.
pub(super) struct Declaration {
    pub label: String,
    pub encoding: Option<&'static Encoding>,
}

impl Declaration {
    /// Finds `CA` by searching the bytes, since they cannot be parsed until their encoding is
    /// known.
    pub fn find(bytes: &[u8]) -> Option<Declaration> {
        let starts_name = |&at: &usize| at == 0 || !bytes[at - 1].is_ascii_alphabetic();
        let value = &bytes[memmem::find_iter(bytes, b"CA[").find(starts_name)? + "CA[".len()..];
        let label = value[..memchr::memchr(b']', value)?].trim_ascii();
        let declaration = Declaration {
            label: String::from_utf8_lossy(label).into(),
            encoding: for_label(label),
        };
        (!label.is_empty()).then_some(declaration)
    }
}

/// The encoding that a label names. Knows the labels of the web, of Windows and of Java.
pub(super) fn for_label(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label).or_else(|| {
        let label = String::from_utf8_lossy(label).to_ascii_lowercase().replace('_', "-");
        match label.as_str() {
            "cp932" | "shiftjis" => Some(SHIFT_JIS),
            "cp936" | "ms936" | "euc-cn" | "gb-2312" => Some(GBK),
            "cp949" | "ms949" | "uhc" | "euckr" => Some(EUC_KR),
            "cp950" | "ms950" | "big-5" => Some(BIG5),
            "latin-1" => Some(WINDOWS_1252),
            label => Encoding::for_label_no_replacement(label.as_bytes()),
        }
    })
}

/// The kind of UTF-16 that `bytes` are in, if any. It shows in a byte order mark, or in the zero
/// half of the first ASCII characters.
pub(super) fn utf16(bytes: &[u8], forced: Option<&'static Encoding>) -> Option<&'static Encoding> {
    match (forced, bytes) {
        (Some(forced), _) if forced != UTF_16LE && forced != UTF_16BE => None,
        (_, [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..]) => Some(UTF_16LE),
        (_, [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..]) => Some(UTF_16BE),
        _ => forced,
    }
}

pub(super) fn choose(
    bytes: &[u8],
    declaration: Option<&Declaration>,
) -> (&'static Encoding, Signs) {
    let declared = declaration.and_then(|declaration| declaration.encoding);
    let as_utf8 = (UTF_8, if declared == Some(UTF_8) { Signs::Certain } else { Signs::WellFormed });
    if bytes.is_ascii() {
        return (
            declared.filter(|&declared| declared == ISO_2022_JP).unwrap_or(UTF_8),
            Signs::Certain,
        );
    }
    if str::from_utf8(bytes).is_ok() {
        return as_utf8;
    }
    // Damaged UTF-8 often decodes as GBK without an error, so it is ruled out first.
    let legacy = declared.filter(|&declared| declared != UTF_8 && declared.is_ascii_compatible());
    if legacy.is_none() && damaged::is_mostly_utf8(bytes) {
        return as_utf8;
    }
    if let Some(declared) = legacy.filter(|&declared| fits(declared, bytes)) {
        return (declared, Signs::Certain);
    }
    let detected = detect(&sample(bytes));
    (detected, if declared == Some(detected) { Signs::Certain } else { Signs::Detected })
}

fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    if encoding == WINDOWS_1252 {
        // Programs write this label whatever the text, and any bytes decode as it. But Western
        // words do not have four accented letters in a row.
        return !bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    }
    // A value cut in mid-character leaves one bad byte, which is no reason to doubt the label.
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let damaged = text.matches(char::REPLACEMENT_CHARACTER).count();
    damaged * 20 <= text.chars().filter(|character| !character.is_ascii()).count()
}

/// The bytes to show the detector: only the values that are not ASCII, which the moves would
/// otherwise outnumber.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    let mut rest = bytes;
    while sample.len() < SAMPLE_BYTES
        && let Some(first) = rest.iter().position(|byte| !byte.is_ascii())
    {
        let start = memchr::memrchr(b'[', &rest[..first]).map_or(0, |open| open + 1);
        let mut end = first;
        // Stepping over the byte after each high one keeps a trail byte from ending the value.
        while end < rest.len() && rest[end] != b']' && (end < first + SAMPLE_BYTES) {
            end += if rest[end].is_ascii() { 1 } else { 2 };
        }
        let (value, after) = rest.split_at(end.min(rest.len()));
        sample.extend_from_slice(&value[start.max(first.saturating_sub(SAMPLE_BYTES))..]);
        sample.push(b'\n');
        rest = after;
    }
    sample
}

pub(super) fn detect(text: &[u8]) -> &'static Encoding {
    let sample = &text[..text.len().min(2 * SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let go_words_in = |&(encoding, words): &(&'static Encoding, &[&str])| {
        let text = encoding
            .decode_without_bom_handling_and_without_replacement(sample)
            .unwrap_or_default();
        (words.iter().filter(|&&word| text.contains(word)).count(), encoding == detected, encoding)
    };
    let is_short = sample.iter().filter(|byte| !byte.is_ascii()).count() < 64;
    let likeliest = GO_WORDS
        .iter()
        .filter(|_| is_short)
        .map(go_words_in)
        .max_by_key(|&(words, agrees, _)| (words, agrees));
    likeliest.filter(|&(words, ..)| words > 0).map_or(detected, |(.., encoding)| encoding)
}
