//! Stores a count in a document.

use super::{Document, Property, Value};
use crate::go::{Color, Move};
use crate::score::{Count, DeadSource};
use crate::sgf::PropId;

impl Document<'_> {
    /// Stores the count of the game that this was made from: the moves that finished it, the territory
    /// as `TB` and `TW`, and the result if there was none and the count is sure.
    pub fn store_count(&mut self, count: &Count) {
        let Some(record) = self.record() else { return };
        self.copy_nodes();
        let lacks_result = record.tree.header().text(PropId::RE).is_none_or(|result| result == "?");
        if lacks_result && count.is_sure() && count.komi.points().is_some() {
            self.set_information(PropId::RE, count.result());
        }
        // The count would be disputed by a reader who assumed other rules.
        if let Some(rules) = record.default_rules {
            self.name_rules(rules);
        }
        if count.dead_source == DeadSource::Marks {
            return;
        }
        let mut to_play = record.final_position().to_play();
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
            self.add(first_added, PropId::SKF, "");
            self.add(
                first_added,
                PropId::C,
                "From here on, the moves were added by sgfkit to finish the game.",
            );
        }
        let properties = &mut self.nodes[last].properties;
        properties.retain(|known| ![PropId::TB, PropId::TW, PropId::SKR].contains(&known.id()));
        for (name, color) in [(PropId::TB, Color::Black), (PropId::TW, Color::White)] {
            let is_territory = |&point: &_| {
                count.owner(point) == Some(color) && count.board.get(point) != Some(color)
            };
            let points = count.board.size().points().filter(is_territory);
            let points: Vec<Value> = points.map(Value::Point).collect();
            properties.push(Property {
                key: name.into(),
                values: if points.is_empty() { vec![Value::EMPTY] } else { points },
            });
        }
        let reach = count.range.map_or("?:?".to_owned(), |range| {
            let [white, black] = [count.margin - range.lowest, range.highest - count.margin]
                .map(|points| (points.hundredths() + 99) / 100);
            format!("{white}:{black}")
        });
        self.add(last, PropId::SKR, reach);
    }
}
