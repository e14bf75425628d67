//! Fuzzes the reading of typed boards, and every stage behind it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Few bytes are taken for a board, so they are also turned into the characters of one.
    const CHARACTERS: &[u8] = b"XO..  \n$|-+19A(),";
    let typed = bytes.iter().map(|&byte| CHARACTERS[usize::from(byte) % CHARACTERS.len()]);
    sgfkit_fuzz::exercise(bytes);
    sgfkit_fuzz::exercise(&typed.collect::<Vec<u8>>());
});
