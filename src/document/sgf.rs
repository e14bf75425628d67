//! Writes a document as SGF, and can note where each part goes, so that it need not be parsed.

use super::walk::{Content, Visit};
use super::{Document, Property, Value};
use crate::diagnostic::Span;
use crate::go::{PackedMove, Point};
use crate::sgf::escape::escape_into;
use crate::sgf::{Builder, PLAIN_MOVE, PropId, Tree};

/// Lines break between nodes, properties or values once they pass this many bytes.
const LINE_WIDTH: usize = 70;

struct Writer {
    text: String,
    line_start: usize,
    /// The parent of each variation that is open.
    open: Vec<Option<usize>>,
    tree: Option<Builder>,
}

impl Document<'_> {
    /// As FF\[4\] in UTF-8, with every variation, comment, unknown property and illegal move.
    pub fn to_sgf(&self) -> String {
        self.write(None).text
    }

    /// The tree that parsing [`to_sgf`](Document::to_sgf) would give.
    pub(crate) fn to_tree(&self) -> Tree<'static> {
        let Writer { text, tree, .. } = self.write(Some(Builder::with_room(2048)));
        tree.expect("the writer keeps the builder that it is given").finish(text.into())
    }

    fn write(&self, tree: Option<Builder>) -> Writer {
        let room = self.original.map_or(2048, |original| original.tree.text().len() + 128);
        let text = String::with_capacity(room.min(1 << 16));
        let mut writer = Writer { text, line_start: 0, open: Vec::new(), tree };
        self.walk(|visit| writer.node(visit));
        writer.close_variations_from(None);
        writer.text.push('\n');
        writer
    }
}

impl Writer {
    #[inline]
    fn note(&mut self, part: impl FnOnce(&mut Builder, u32)) {
        if let Some(tree) = &mut self.tree {
            part(tree, self.text.len() as u32);
        }
    }

    #[inline]
    fn break_line_past(&mut self, width: usize) {
        if self.text.len() - self.line_start > width {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    /// Closes the open variations that branch from `node` or from a later node.
    fn close_variations_from(&mut self, node: Option<usize>) {
        while self.open.pop_if(|parent| *parent >= node).is_some() {
            self.text.push(')');
            self.note(|tree, _| tree.close());
        }
    }

    fn node(&mut self, Visit { parent, opens_variation, content }: Visit) {
        if opens_variation {
            self.close_variations_from(parent);
            self.break_line_past(0);
            self.text.push('(');
            self.open.push(parent);
            self.note(|tree, _| tree.open());
        } else {
            self.break_line_past(if parent == Some(0) { 0 } else { LINE_WIDTH });
        }
        match content {
            Content::Moves(moves) => self.moves(moves),
            Content::Properties(properties) => self.properties(properties),
        }
    }

    fn moves(&mut self, mut moves: &[PackedMove]) {
        loop {
            // As many as start within the width of the line.
            let room =
                LINE_WIDTH.saturating_sub(self.text.len() - self.line_start) / PLAIN_MOVE + 1;
            let line = moves.split_off(..room.min(moves.len())).unwrap_or_default();
            let start = self.text.len();
            let mut bytes = [[0; PLAIN_MOVE]; LINE_WIDTH / PLAIN_MOVE + 1];
            for (node, mv) in bytes.iter_mut().zip(line) {
                let [column, row] = mv.point().letters().map(|letter| letter as u8);
                *node = [b';', mv.color().letter() as u8, b'[', column, row, b']'];
            }
            self.text +=
                str::from_utf8(bytes[..line.len()].as_flattened()).expect("these are ASCII");
            if let Some(tree) = &mut self.tree {
                tree.plain_moves(start, &self.text.as_bytes()[start..]);
            }
            if moves.is_empty() {
                return;
            }
            self.break_line_past(0);
        }
    }

    fn properties(&mut self, properties: &[Property]) {
        self.note(Builder::node);
        self.text.push(';');
        for (place, Property { key, values }) in properties.iter().enumerate() {
            if place > 0 {
                self.break_line_past(LINE_WIDTH);
            }
            self.note(|tree, at| tree.property(PropId::from_name(key.name().as_bytes()), at));
            self.text.push_str(key.name());
            for (place, value) in values.iter().enumerate() {
                if place > 0 {
                    self.break_line_past(LINE_WIDTH);
                }
                self.text.push('[');
                let start = self.text.len();
                self.value(value);
                // In a move that names no point, a bare `;` would be taken for the next node.
                if key.id().is_move() && self.text[start..].contains(';') {
                    let escaped = self.text.split_off(start).replace(';', "\\;");
                    self.text += &escaped;
                }
                self.note(|tree, end| tree.value(Span { start: start as u32, end }));
                self.text.push(']');
            }
        }
    }

    #[inline]
    fn point(&mut self, point: Point) {
        point.letters().into_iter().for_each(|letter| self.text.push(letter));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Point(point) => self.point(*point),
            Value::Label(point, text) => {
                self.point(*point);
                self.text.push(':');
                escape_into(&mut self.text, text, true);
            }
            Value::Parts(parts) => {
                for (place, part) in parts.iter().enumerate() {
                    if place > 0 {
                        self.text.push(':');
                    }
                    escape_into(&mut self.text, part, true);
                }
            }
            _ => escape_into(&mut self.text, &value.to_text(), false),
        }
    }
}
