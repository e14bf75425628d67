//! Fuzzes the reading of SGF in any encoding, and every stage behind it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sgfkit_fuzz::exercise(bytes));
