//! A diagnostic for people: in one line, or in full with its source and board.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use sgfkit::{Diagnostic, Location, Severity};

use super::{Diagram, Glyph, Palette, printable};
use crate::cli::batch::Item;

/// A game may be one long line, so a snippet shows only this many characters on each side.
const CONTEXT: usize = 32;

/// One line for each diagnostic that is `wanted`.
pub fn write_concise(out: &mut String, item: &Item, wanted: impl Fn(&Diagnostic) -> bool) {
    for (diagnostic, Location { line, column }) in item.game.locate(&item.validation.diagnostics) {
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

/// Each diagnostic that is `wanted`, with a blank line after it.
pub fn write_full(
    out: &mut Vec<u8>,
    item: &Item,
    palette: Palette,
    wanted: impl Fn(&Diagnostic) -> bool,
) {
    for (diagnostic, location) in
        item.game.locate(&item.validation.diagnostics).filter(|(found, _)| wanted(found))
    {
        let level =
            if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let (name, message) = (item.source.name(), printable(&diagnostic.message));
        let origin = Origin::path(printable(&name))
            .line(location.line as usize)
            .char_column(location.column as usize);
        let mut group = Group::with_title(level.primary_title(message).id(diagnostic.code.name()))
            .element(origin);

        let (line, marked) = excerpt(item.game.text(), diagnostic.range());
        if !marked.is_empty() {
            let snippet = Snippet::source(&line).line_start(location.line as usize);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(marked)));
        }
        if item.number > 1 {
            group =
                group.element(Level::NOTE.message(format!("in game {} of the file", item.number)));
        }
        let renderer = if palette.is_colored { Renderer::styled() } else { Renderer::plain() };
        out.extend(renderer.term_width(8 * CONTEXT).render(&[group]).as_bytes());
        out.push(b'\n');
        if let Some((board, point)) = diagnostic.board.as_ref().zip(diagnostic.point) {
            for line in
                Diagram::around(board.size(), point).lines(|point| Glyph::of(board.get(point)))
            {
                out.extend(format!("    {line}\n").as_bytes());
            }
        }
        out.push(b'\n');
    }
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
