//! UTF-8 with bytes lost: Fox overwrites some with `?`, and others cut names at a byte count.

use std::borrow::Cow;

/// The length of the damaged character at the start of `bytes`, if it is damaged in a known way.
fn damaged_len(bytes: &[u8]) -> Option<usize> {
    let width = match bytes.first()? {
        0xC2..=0xDF => 2,
        0xE0..=0xEF => 3,
        0xF0..=0xF4 => 4,
        _ => return None,
    };
    let is_tail = |byte: &&u8| matches!(byte, 0x80..=0xBF | b'?');
    let len = 1 + bytes[1..].iter().take(width - 1).take_while(is_tail).count();
    (len == width || bytes.get(len) == Some(&b']')).then_some(len)
}

/// Calls `visit` with each stretch of sound text, and the bad bytes after it. The flag says
/// whether those are one character damaged in a known way.
fn for_each_stretch(mut bytes: &[u8], mut visit: impl FnMut(&str, &[u8], bool)) {
    while let Some(chunk) = bytes.utf8_chunks().next() {
        let rest = &bytes[chunk.valid().len()..];
        let known = damaged_len(rest);
        let (bad, rest) = rest.split_at(known.unwrap_or(chunk.invalid().len()));
        visit(chunk.valid(), bad, known.is_some());
        bytes = rest;
    }
}

/// Whether invalid UTF-8 is better explained by damage than by another encoding.
pub(super) fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut telling, mut unexplained) = (0, 0);
    for_each_stretch(bytes, |text, bad, is_known| {
        // Two-byte sequences turn up by chance in other encodings; longer ones seldom do.
        telling += text.bytes().filter(|&byte| byte >= 0xE0).count();
        telling += usize::from(is_known && bad.len() >= 3 && !bad[1..].is_ascii());
        unexplained += if is_known { 0 } else { bad.len() };
    });
    telling > 3 * unexplained
}

/// The text, with one U+FFFD for each damaged character.
pub(super) fn read_utf8(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let mut whole = String::with_capacity(bytes.len());
        for_each_stretch(bytes, |text, bad, _| {
            whole.push_str(text);
            whole.extend((!bad.is_empty()).then_some(char::REPLACEMENT_CHARACTER));
        });
        Cow::Owned(whole)
    })
}

/// `text` with the damaged bytes of `original` put back, in order, for each U+FFFD.
pub(super) fn restore(text: &str, original: &[u8]) -> Vec<u8> {
    const MARK: &str = "\u{FFFD}";
    if memchr::memmem::find(text.as_bytes(), MARK.as_bytes()).is_none() {
        return text.into();
    }
    let mut damage: Vec<Vec<u8>> = Vec::new();
    for_each_stretch(original, |text, bad, _| {
        damage.extend(text.matches(MARK).map(Vec::from));
        damage.extend((!bad.is_empty()).then(|| bad.to_vec()));
    });
    let mut damage = damage.into_iter();
    let mut stretches = text.split(MARK);
    let mut bytes = Vec::from(stretches.next().unwrap_or_default());
    for stretch in stretches {
        bytes.extend(damage.next().unwrap_or_else(|| MARK.into()));
        bytes.extend(stretch.bytes());
    }
    bytes
}
