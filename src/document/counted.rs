//! Stores a count in a document.

use super::{Document, Value};
use crate::go::{Color, Move};
use crate::score::{Count, DeadSource};

impl Document<'_> {
    /// Appends the moves that finished the game to the main line, and marks the territory at its end.
    pub(crate) fn store_count(&mut self, count: &Count, mut to_play: Color) {
        if count.dead_source == DeadSource::Marks {
            return;
        }
        let mut last = self.main_line_len() - 1;
        let first_added = self.nodes.len();
        for added in &count.added {
            if added.color != to_play {
                last = self.add_move(last, Move { color: to_play, point: None });
            }
            last = self.add_move(last, Move { color: added.color, point: Some(added.point) });
            to_play = added.color.opponent();
        }
        if !count.added.is_empty() {
            self.add(first_added, "SKF", "");
            self.add(
                first_added,
                "C",
                "From here on, the moves were added by sgfkit to finish the game.",
            );
        }
        let properties = &mut self.nodes[last].properties;
        properties.retain(|(name, _)| !["TB", "TW", "SKR"].contains(&&**name));
        for (name, color) in [("TB", Color::Black), ("TW", Color::White)] {
            let is_territory = |&point: &_| {
                count.owner(point) == Some(color) && count.board.get(point) != Some(color)
            };
            let points = count.board.size().points().filter(is_territory);
            let points: Vec<Value> = points.map(|point| Value::text(point.to_string())).collect();
            properties.push((
                name.into(),
                if points.is_empty() { vec![Value::text("")] } else { points },
            ));
        }
        let reach = count.range.map_or("?:?".to_owned(), |range| {
            let [white, black] = [count.margin - range.lowest, range.highest - count.margin]
                .map(|points| (points.hundredths() + 99) / 100);
            format!("{white}:{black}")
        });
        self.add(last, "SKR", reach);
    }
}
