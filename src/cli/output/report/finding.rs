//! A diagnostic for people: in one line, or in full with its source and board.

use std::ops::Range;

use anstyle::{AnsiColor, Style};
use sgfkit::diagnostic::{Diagnostic, Location, Setting, Severity};
use unicode_width::UnicodeWidthStr;

use super::{Diagram, Palette, glyph_of, printable};
use crate::cli::input::item::Item;

/// A game may be one long line, so a snippet shows only this many characters on each side.
const CONTEXT: usize = 32;

/// Adds to each message the flag for the setting that it depends on.
pub fn name_flags(diagnostics: &mut [Diagnostic]) {
    for found in diagnostics {
        found.message += match found.setting {
            Some(Setting::Encoding) => ", which --encoding overrides",
            Some(Setting::DefaultRules) => "; --default-rules names them",
            Some(Setting::GameBytes) => "; --max-game-size raises the limit",
            Some(Setting::Nodes) => "; --max-nodes raises the limit",
            Some(Setting::SetupStones) => "; --max-setup-stones raises the limit",
            _ => continue,
        };
    }
}

/// One line for each diagnostic that is `wanted`.
pub fn write_concise(out: &mut String, item: &Item, wanted: impl Fn(&Diagnostic) -> bool) {
    for (diagnostic, Location { line, column }) in item.game.locate(item.findings) {
        if wanted(diagnostic) {
            let Diagnostic { severity, code, message, .. } = diagnostic;
            *out += &printable(&format!(
                "{}:{line}:{column}: {severity}[{code}] {message}",
                item.source.name()
            ));
            out.push('\n');
        }
    }
}

/// A diagnostic in full: with its source, its board and a blank line after it.
pub fn in_full(
    item: &Item,
    diagnostic: &Diagnostic,
    Location { line, column }: Location,
    palette: Palette,
) -> String {
    let Diagnostic { severity, code, message, .. } = diagnostic;
    let color = if *severity == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
    let accent = color.on_default().bold();
    let title = palette.paint(accent, format_args!("{severity}[{code}]"));
    let mut out = format!("{title}: {}\n", palette.paint(Style::new().bold(), printable(message)));

    let margin = " ".repeat(line.ilog10() as usize + 1);
    let game = if item.number > 1 { format!(" (game {})", item.number) } else { String::new() };
    out += &format!("{margin}--> {}:{line}:{column}{game}\n", printable(&item.source.name()));
    let (text, marked) = excerpt(item.game.text(), diagnostic.range());
    if !marked.is_empty() {
        let indent = " ".repeat(text[..marked.start].width());
        let carets = palette.paint(accent, "^".repeat(text[marked].width().max(1)));
        out += &format!("{line} | {text}\n{margin} | {indent}{carets}\n");
    }
    if let Some((board, point)) = diagnostic.board.as_ref().zip(diagnostic.point) {
        let diagram = Diagram::around(board.size(), point);
        for row in diagram.lines(|point| glyph_of(board.get(point))) {
            out += &format!("{margin} | {row}\n");
        }
    }
    out + "\n"
}

/// The stretch of one line round `range`, made printable, and where the range lies in it.
fn excerpt(text: &str, range: Range<usize>) -> (String, Range<usize>) {
    let is_break = |c: &char| matches!(c, '\n' | '\r');
    let Some((before, rest)) = text.split_at_checked(range.start) else {
        return (String::new(), 0..0);
    };
    let before: Vec<char> =
        before.chars().rev().take_while(|c| !is_break(c)).take(CONTEXT + 1).collect();
    let mut line = String::from(if before.len() > CONTEXT { "…" } else { "" });
    line += &printable(&before.iter().take(CONTEXT).rev().collect::<String>());

    let start = line.len();
    let mut end = start;
    for (count, (offset, character)) in
        rest.char_indices().take_while(|(_, c)| !is_break(c)).enumerate()
    {
        if count == CONTEXT + range.len().min(CONTEXT) {
            line.push('…');
            break;
        }
        line += &printable(character.encode_utf8(&mut [0; 4]));
        end = if offset < range.len() { line.len() } else { end };
    }
    (line, start..end)
}
