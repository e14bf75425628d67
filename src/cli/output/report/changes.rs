//! The lines in which two texts differ.

use imara_diff::{Algorithm, Diff, InternedInput};

use sgfkit::{Chunks, Game, ReadOptions};

use super::printable;

/// The changes to a file of records, for a person to read: both forms are decoded first.
pub fn record_diff(name: &str, old: &[u8], new: &[u8], options: &ReadOptions) -> String {
    let text = |bytes, options| {
        let chunks = Chunks::new(bytes, options).flatten();
        chunks
            .map(|chunk| chunk.games(options).iter().map(Game::text).collect::<String>())
            .collect::<String>()
    };
    text_diff(name, &text(old, options), &text(new, &ReadOptions::default()))
}

/// The lines that differ, in the unified format, with no lines of context.
pub fn text_diff(name: &str, old: &str, new: &str) -> String {
    // A change of encoding alone shows in no line.
    if old == new {
        return String::new();
    }
    let input = InternedInput::new(old, new);
    let mut out = format!("--- {0}\n+++ {0}\n", printable(name));
    // An empty range is named by the line before it.
    let place = |lines: &std::ops::Range<u32>| match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    };
    for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
        out += &format!("@@ -{} +{} @@\n", place(&hunk.before), place(&hunk.after));
        for (sign, tokens, lines) in
            [('-', &input.before, hunk.before), ('+', &input.after, hunk.after)]
        {
            for &token in &tokens[lines.start as usize..lines.end as usize] {
                let line = input.interner[token];
                out += &format!("{sign}{}\n", printable(line.trim_end_matches(['\r', '\n'])));
                if !line.ends_with('\n') {
                    out += "\\ No newline at end of file\n";
                }
            }
        }
    }
    out
}
