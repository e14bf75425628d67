//! Stores a count in a document.

use super::{Document, Value};
use crate::go::Color;
use crate::record::Record;
use crate::score::{Count, DeadSource, Stored};
use crate::sgf::PropId;

const OF_A_COUNT: [PropId; 6] =
    [PropId::TB, PropId::TW, PropId::SKR, PropId::SKM, PropId::SKD, PropId::SKC];

impl Document<'_> {
    /// Stores the count of the game that this was made from: the territory as `TB` and `TW`, and the
    /// result if there was none, the count is sure, and neither the komi nor the winner is assumed.
    /// No move is added.
    pub fn store_count(&mut self, count: &Count) {
        let Some(record) = self.record() else { return };
        self.copy_nodes();
        let lacks_result = record.tree.header().text(PropId::RE).is_none_or(|result| result == "?");
        let hangs_on_rules =
            record.rules.name.is_none() && count.margin.leader() != count.other_margin.leader();
        if lacks_result && count.is_sure() && record.komi.stated().is_some() && !hangs_on_rules {
            self.set_information(PropId::RE, count.result());
        }
        // A reader who assumed other rules would dispute the count.
        if let Some(rules) = record.default_rules {
            self.name_rules(rules);
        }
        if count.dead_source == DeadSource::Marks {
            return;
        }
        let node = self.node_for_count(record);
        for color in Color::BOTH {
            let is_territory = |&point: &_| {
                count.owner(point) == Some(color) && count.board.get(point) != Some(color)
            };
            let values = self.nodes[node].values_mut(PropId::TB.for_color(color));
            values.extend(count.board.size().points().filter(is_territory).map(Value::Point));
            if values.is_empty() {
                values.push(Value::EMPTY);
            }
        }
        let stored = Stored::of(count);
        self.add(node, PropId::SKR, stored.range_text());
        for (point, label) in stored.labels() {
            self.add(node, PropId::SKM, Value::Label(point, label.into()));
        }
        for stone in stored.unmarked_dead {
            self.add(node, PropId::SKD, stone);
        }
        for stone in stored.captured_dead {
            self.add(node, PropId::SKC, stone);
        }
    }

    /// The last node, cleared of an earlier count; or a new one, so that the players' marks stay.
    fn node_for_count(&mut self, record: &Record) -> usize {
        let last = self.main_line_len() - 1;
        let has = |id| self.nodes[last].get(id).is_some();
        let has_own_marks = (has(PropId::TB) || has(PropId::TW)) && !has(PropId::SKR);
        if has_own_marks || !record.steps.added_moves().is_empty() {
            return self.add_node(last);
        }
        self.nodes[last].properties.retain(|property| !OF_A_COUNT.contains(&property.id()));
        last
    }
}
