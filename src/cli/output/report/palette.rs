//! Colour, where it is wanted.

use anstyle::Style;

/// Styles text, or leaves it plain.
#[derive(Clone, Copy)]
pub struct Palette {
    pub is_colored: bool,
}

impl Palette {
    pub fn paint(self, style: Style, text: impl std::fmt::Display) -> String {
        if self.is_colored { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}
