//! The same game with Black and White swapped.

use super::{Document, Key, Property, Value};
use crate::go::{Color, Points};
use crate::record::{GameResult, Komi, Record, Server, opening_run, point};
use crate::sgf::PropId;

impl Document<'_> {
    /// A result, a komi or a rule that is not understood cannot be swapped, and would be false if it stayed.
    pub(super) fn set_aside_words_for_a_color(&mut self, record: &Record) {
        let is_color = |word: &str| {
            record.rules.name.is_none() && matches!(word, "B" | "W" | "Black" | "White")
        };
        let is_aside = |property: &mut Property| match property.key.name() {
            "RE" => record.result == Some(GameResult::Unknown) && property.text() != Some("?"),
            "KM" => record.komi == Komi::Unknown && property.text() != Some(""),
            "RU" => property.text().is_some_and(|text| text.split(' ').any(is_color)),
            name => matches!(name, "REX" | "KMX"),
        };
        let nodes = self.nodes.iter_mut();
        let aside: Vec<Property> =
            nodes.flat_map(|node| node.properties.extract_if(.., is_aside)).collect();
        let node = self.node_of_information(PropId::GC);
        for Property { key, values } in aside {
            for value in values {
                let line =
                    format!("Before the colours were swapped: {} {}", key.name(), value.to_text());
                self.add_line(node, PropId::GC, &line);
            }
        }
    }

    pub(super) fn swap_colors(&mut self, record: &Record, komi: Option<Points>) {
        for property in self.nodes.iter_mut().flat_map(|node| &mut node.properties) {
            let (id, spare_of) = (property.id(), property.key.spare_of());
            match (id.twin(), &mut property.values[..]) {
                (Some(twin), _) => property.key = twin.into(),
                (None, _) if let Some(twin) = spare_of.and_then(PropId::twin) => {
                    property.key = Key::from(twin).spare()
                }
                (None, [Value::Color(color)]) => *color = color.opponent(),
                (None, moves) if id == PropId::SKM => {
                    for mv in moves {
                        if let Value::Label(_, label) = mv
                            && let Some((color, purpose)) = label.split_once(' ')
                            && let Some(color) = point::color(color)
                        {
                            *label = format!("{} {purpose}", color.opponent().letter()).into();
                        }
                    }
                }
                (None, [Value::Text(text)]) => {
                    if let Some(swapped) = swapped_text(id, text) {
                        *text = swapped.into();
                    }
                }
                _ => {}
            }
        }
        // The komi takes in White's points for a handicap. A run of White's moves becomes a
        // handicap, whose points it must cancel.
        let most_passes = if record.server == Server::Other { u32::MAX } else { 0 };
        let has_setup = !record.steps.setups(record.steps.opening_nodes()).is_empty();
        let run =
            if has_setup { 0 } else { opening_run(&record.steps, Color::White, most_passes).0 };
        let (points, new_points) =
            (record.handicap_points(&record.rules), record.rules.handicap_points(run));
        // SGF has no handicap for White, and expects Black to begin unless it is told otherwise.
        self.retain(|property| !matches!(property.id(), PropId::HA | PropId::SKH));
        match komi {
            Some(komi) => self.set_komi(-(komi + points + new_points)),
            None if points + new_points != Points::ZERO => {
                self.set_information(PropId::SKH, -points)
            }
            None => {}
        }
        if let Some(first) = record.moves().next()
            && self.nodes[0].get(PropId::PL).is_none()
        {
            self.add(0, PropId::PL, Value::Color(first.color.opponent()));
        }
    }
}

/// The text of a property that favours one colour, as it is for the other.
fn swapped_text(id: PropId, text: &str) -> Option<String> {
    Some(match (id, text.split_once('+')) {
        (PropId::RE, Some(("B", how))) => format!("W+{how}"),
        (PropId::RE, Some(("W", how))) => format!("B+{how}"),
        (PropId::RE, _) => match text.parse().ok()? {
            GameResult::Win(winner, how) => GameResult::Win(winner.opponent(), how).to_string(),
            _ => return None,
        },
        (PropId::SKR | PropId::SKP, _) => {
            let (white, black) = text.split_once(':')?;
            format!("{black}:{white}")
        }
        (PropId::V | PropId::KM, _) if text != "0" => match text.strip_prefix('-') {
            Some(positive) => positive.to_owned(),
            None => format!("-{}", text.trim_start_matches('+')),
        },
        _ => return None,
    })
}
