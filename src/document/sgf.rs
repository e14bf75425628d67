//! Writes a document as SGF.

use super::{Document, Property, Value, id_of};
use crate::sgf::text::escape_into;

/// Lines break between nodes, properties or values once they pass this many bytes.
const LINE_WIDTH: usize = 70;

enum Task {
    Node { index: usize, opens_variation: bool },
    Close,
}

#[derive(Default)]
struct Writer {
    text: String,
    line_start: usize,
}

impl Document<'_> {
    /// As FF\[4\] in UTF-8.
    pub fn to_sgf(&self) -> String {
        // Each node's children, as a list linked from the last to the first.
        let mut last_child = vec![None; self.nodes.len()];
        let mut elder_sibling = vec![None; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            elder_sibling[index] = node.parent.and_then(|parent| last_child[parent].replace(index));
        }

        let mut writer = Writer::default();
        let mut tasks = vec![Task::Node { index: 0, opens_variation: true }];
        while let Some(task) = tasks.pop() {
            let Task::Node { index, opens_variation } = task else {
                writer.text.push(')');
                continue;
            };
            if opens_variation || self.nodes[index].parent == Some(0) {
                writer.break_line_past(0);
            }
            if opens_variation {
                writer.text.push('(');
                tasks.push(Task::Close);
            }
            writer.node(&self.nodes[index].properties);
            let is_fork = last_child[index].is_some_and(|last| elder_sibling[last].is_some());
            let children = std::iter::successors(last_child[index], |&child| elder_sibling[child]);
            tasks.extend(children.map(|index| Task::Node { index, opens_variation: is_fork }));
        }
        writer.text + "\n"
    }
}

impl Writer {
    fn break_line_past(&mut self, width: usize) {
        if self.text.len() - self.line_start > width {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    fn node(&mut self, properties: &[Property]) {
        self.break_line_past(LINE_WIDTH);
        self.text.push(';');
        for (place, (name, values)) in properties.iter().enumerate() {
            if place > 0 {
                self.break_line_past(LINE_WIDTH);
            }
            self.text.push_str(name);
            for (place, value) in values.iter().enumerate() {
                if place > 0 {
                    self.break_line_past(LINE_WIDTH);
                }
                let start = self.text.len();
                self.value(value);
                // In a move that names no point, a bare `;` would be taken for the next node.
                if self.text[start..].contains(';') && id_of(name).is_move() {
                    let escaped = self.text.split_off(start).replace(';', "\\;");
                    self.text += &escaped;
                }
            }
        }
    }

    fn value(&mut self, value: &Value) {
        self.text.push('[');
        match value {
            Value::Text(text) => escape_into(&mut self.text, text, false),
            Value::Parts(parts) => {
                for (place, part) in parts.iter().enumerate() {
                    self.text.extend((place > 0).then_some(':'));
                    escape_into(&mut self.text, part, true);
                }
            }
        }
        self.text.push(']');
    }
}
