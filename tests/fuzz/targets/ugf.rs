//! Fuzzes the reading of UGF, and every stage behind it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const START: &[u8] = b"[Header]\n";
    sgfkit_fuzz::exercise(&[START, bytes.strip_prefix(START).unwrap_or(bytes)].concat());
});
