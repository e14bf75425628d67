//! A board, or a part of one, drawn in text with its coordinates.

use std::ops::Range;

use sgfkit::go::{Color, Point, Rectangle, Size};

/// The character that stands for a stone, or for an empty point.
pub fn glyph_of(stone: Option<Color>) -> &'static str {
    match stone {
        Some(Color::Black) => "X",
        Some(Color::White) => "O",
        None => ".",
    }
}

pub struct Diagram {
    size: Size,
    columns: Range<u8>,
    rows: Range<u8>,
    /// The point that is drawn in parentheses.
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

    /// The lines of text. `glyph` gives one character for each point, perhaps with colour codes round it.
    pub fn lines<G: AsRef<str>>(&self, glyph: impl Fn(Point) -> G) -> Vec<String> {
        // Past Z a column has two letters, and every column gets more room.
        let is_wide = self.size.width() > 25;
        let [plain, before_focus, after_focus] =
            if is_wide { ["  ", " (", ") "] } else { [" ", "(", ")"] };
        let mut letters = "  ".to_owned();
        for name in self.columns.clone().map(Size::column_name) {
            letters.extend([&plain[name.len() - 1..], &name]);
        }
        let mut lines = vec![letters];
        for row in self.rows.clone() {
            let mut line = String::with_capacity(3 * self.columns.len() + 3);
            let number = self.size.height() - row;
            line.extend([if number < 10 { " " } else { "" }, itoa::Buffer::new().format(number)]);
            let mut follows_focus = false;
            for point in self.size.row(row).filter(|point| self.columns.contains(&point.column())) {
                let is_focus = self.focus == Some(point);
                line += match (is_focus, follows_focus) {
                    (true, _) => before_focus,
                    (_, true) => after_focus,
                    _ => plain,
                };
                line += glyph(point).as_ref();
                follows_focus = is_focus;
            }
            line.extend(follows_focus.then_some(')'));
            lines.push(line);
        }
        lines
    }
}
