//! Stores a count in a document.

use super::{Document, Node, Value};
use crate::go::Color;
use crate::record::GameResult;
use crate::score::{Count, DeadSource};

impl Document<'_> {
    /// Replaces the first result, wherever it stands, or else adds one to the root.
    pub fn store_result(&mut self, result: GameResult) {
        let known = self
            .nodes
            .iter_mut()
            .flat_map(|node| &mut node.properties)
            .find(|(name, _)| name == "RE");
        let values = vec![Value::text(result.to_string())];
        match known {
            Some((_, known)) => *known = values,
            None => self.nodes[0].properties.push(("RE".into(), values)),
        }
    }

    /// Appends the moves that finished the game to the main line, and marks the territory at its end.
    pub fn store_count(&mut self, count: &Count) {
        if count.dead_source == DeadSource::Marks {
            return;
        }
        let main_line =
            (1..self.nodes.len()).take_while(|&index| self.nodes[index].parent == Some(index - 1));
        let mut last = main_line.last().unwrap_or(0);
        for (place, added) in count.added.iter().enumerate() {
            let mut properties = vec![(
                added.color.letter().to_string().into(),
                vec![Value::text(added.point.to_string())],
            )];
            if place == 0 {
                properties.push((
                    "C".into(),
                    vec![Value::text(
                        "From here on, the moves were added by sgfkit to finish the game.",
                    )],
                ));
            }
            self.nodes.push(Node { parent: Some(last), properties });
            last = self.nodes.len() - 1;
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
