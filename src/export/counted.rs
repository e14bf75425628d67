//! Stores a count in a document.

use super::{Document, Value};
use crate::go::Color;

use crate::score::{Count, DeadSource};

impl Document<'_> {
    /// Appends the moves that finished the game to the main line, and marks the territory at its end.
    pub fn store_count(&mut self, count: &Count) {
        if count.dead_source == DeadSource::Marks {
            return;
        }
        let mut last = self.main_line_len() - 1;
        for (place, added) in count.added.iter().enumerate() {
            last = self.add_node(last);
            self.add(last, added.color.letter_name(), added.point.to_string());
            if place == 0 {
                self.add(
                    last,
                    "C",
                    "From here on, the moves were added by sgfkit to finish the game.",
                );
            }
        }
        let properties = &mut self.nodes[last].properties;
        for (name, color) in [("TB", Color::Black), ("TW", Color::White)] {
            let is_territory = |&point: &_| {
                count.owner(point) == Some(color) && count.board.get(point) != Some(color)
            };
            let points: Vec<Value> = count
                .board
                .size()
                .points()
                .filter(is_territory)
                .map(|point| Value::text(point.to_string()))
                .collect();
            properties.retain(|(known, _)| known != name);
            properties.extend((!points.is_empty()).then_some((name.into(), points)));
        }
    }
}
