//! Fuzzes the reading of NGF, and every stage behind it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Most headers are not taken for NGF, so the body also gets one that is.
    const HEADER: &[u8] = b"t\n19\nw 1D\nb 1D\ns\n3\n0\n6\n20210304\n5\n\n2\n";
    sgfkit_fuzz::exercise(bytes);
    sgfkit_fuzz::exercise(&[HEADER, bytes].concat());
});
