//! A board, or a part of one, drawn in text with its coordinates.

use std::ops::Range;

use sgfkit::go::{Color, Point, Rectangle, Size};

/// What to draw at a point: one character, perhaps with colour codes round it.
pub struct Glyph(pub String);

impl Glyph {
    pub fn of(stone: Option<Color>) -> Glyph {
        Glyph(
            match stone {
                Some(Color::Black) => "X",
                Some(Color::White) => "O",
                None => ".",
            }
            .to_owned(),
        )
    }
}

pub struct Diagram {
    size: Size,
    columns: Range<u8>,
    rows: Range<u8>,
    /// Drawn in parentheses.
    focus: Option<Point>,
}

impl Diagram {
    pub fn new(size: Size, window: Rectangle, focus: Option<Point>) -> Diagram {
        let (first, last) = (window.top_left(), window.bottom_right());
        Diagram {
            size,
            columns: first.column()..last.column() + 1,
            rows: first.row()..last.row() + 1,
            focus,
        }
    }

    /// The points within a few lines of `focus`.
    pub fn around(size: Size, focus: Point) -> Diagram {
        const REACH: u8 = 3;
        let window = |center: u8, lines: u8| {
            let start = center.saturating_sub(REACH).min(lines.saturating_sub(2 * REACH + 1));
            start..lines.min(start + 2 * REACH + 1)
        };
        Diagram {
            size,
            columns: window(focus.column(), size.width()),
            rows: window(focus.row(), size.height()),
            focus: Some(focus),
        }
    }

    pub fn lines(&self, glyph: impl Fn(Point) -> Glyph) -> Vec<String> {
        // Past Z a column has two letters, and every column gets more room.
        let padding = if self.size.width() > 25 { " " } else { "" };
        let width = 2 + padding.len();
        let letters: String = self
            .columns
            .clone()
            .map(|column| format!("{:>width$}", Size::column_name(column)))
            .collect();
        let mut lines = vec![format!("  {letters}")];
        for row in self.rows.clone() {
            let mut line = format!("{:>2}", self.size.height() - row);
            let mut follows_focus = false;
            for point in self.size.row(row).filter(|point| self.columns.contains(&point.column())) {
                let is_focus = self.focus == Some(point);
                line += &match (is_focus, follows_focus) {
                    (true, _) => format!("{padding}("),
                    (_, true) => format!("){padding}"),
                    _ => format!(" {padding}"),
                };
                line += &glyph(point).0;
                follows_focus = is_focus;
            }
            line.extend(follows_focus.then_some(')'));
            lines.push(line);
        }
        lines
    }
}
