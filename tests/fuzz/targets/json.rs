//! Fuzzes the reading of sgfkit's and OGS's JSON, and every stage behind it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    const START: &[u8] = br#"{""#;
    sgfkit_fuzz::exercise(&[START, bytes.strip_prefix(START).unwrap_or(bytes)].concat());
});
