//! The same game with Black and White swapped.

use super::{Document, Key, Property, Value};
use crate::go::{Color, PackedMove, Points};
use crate::record::{
    GameResult, Habit, Handicap, Komi, Record, Terms, opening_run, point, spelling,
};
use crate::sgf::PropId;

impl Document<'_> {
    /// Swaps the colours in a document that is in normal form, and in its `terms`.
    pub(super) fn swap_colors(&mut self, record: &Record, terms: &mut Terms) {
        self.set_aside_words_for_a_color(terms);
        self.swap_properties();
        self.swap_handicap_and_komi(record, terms);
        std::mem::swap(&mut terms.ranks.black, &mut terms.ranks.white);
        if let Some(GameResult::Win(winner, _)) = &mut terms.result {
            *winner = winner.opponent();
        }
        // SGF expects Black to begin unless it is told otherwise.
        if let Some(first) = record.moves().next()
            && self.nodes[0].get(PropId::PL).is_none()
        {
            self.add(0, PropId::PL, Value::Color(first.color.opponent()));
        }
    }

    /// Moves words about the result, the komi or the rules to extras. They cannot be swapped, and
    /// would be false if they stayed.
    fn set_aside_words_for_a_color(&mut self, terms: &Terms) {
        let is_color = |word: &str| matches!(word, "B" | "W" | "Black" | "White");
        let is_aside = |property: &mut Property| match (property.id(), property.key.extra_of()) {
            (PropId::RU, _) if terms.rules.name.is_none() => {
                property.text().is_some_and(|text| text.split(' ').any(is_color))
            }
            (_, extra_of) => matches!(extra_of, Some(PropId::RE | PropId::KM)),
        };
        let nodes = self.nodes.iter_mut();
        let aside: Vec<Property> =
            nodes.flat_map(|node| node.properties.extract_if(.., is_aside)).collect();
        for Property { key, values } in aside {
            for value in values {
                let line =
                    format!("Before the colours were swapped: {} {}", key.name(), value.to_text());
                self.add_line(0, PropId::GC, &line);
            }
        }
    }

    fn swap_properties(&mut self) {
        for mv in self.nodes.iter_mut().flat_map(|node| &mut node.moves) {
            *mv = PackedMove::new(mv.point(), mv.color().opponent());
        }
        for property in self.nodes.iter_mut().flat_map(|node| &mut node.properties) {
            let (id, extra_of) = (property.id(), property.key.extra_of());
            match (id.twin(), &mut property.values[..]) {
                (Some(twin), _) => property.key = twin.into(),
                (None, _) if let Some(twin) = extra_of.and_then(PropId::twin) => {
                    property.key = Key::from(twin).extra()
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
    }

    /// SGF has no handicap for White, so the komi takes in any points that White had for Black's. A
    /// run of White's moves becomes a handicap, whose points the komi must cancel.
    fn swap_handicap_and_komi(&mut self, record: &Record, terms: &mut Terms) {
        use Habit::*;
        let has_setup = record.steps.has_opening_setup();
        let stones =
            if has_setup { 0 } else { opening_run(&record.steps, Color::White, u32::MAX).0 };
        let (points, new_points) =
            (record.handicap_points(&record.rules), record.rules.handicap_points(stones));
        terms.handicap = Handicap { stones, ..Handicap::default() };
        let of_handicaps =
            [ChineseHandicapPoints, IngHandicapPoints, AgaHandicapPoints, UnstatedOneStone];
        terms.habits = terms.habits.without(&of_handicaps);
        self.retain(|property| !matches!(property.id(), PropId::HA | PropId::SKH));
        if self.nodes[0].get(PropId::SKS).is_some() {
            self.set_information(PropId::SKS, terms.lasting_habits(terms));
        }
        if let Komi::Stated(komi) = &mut terms.komi {
            *komi = -(*komi + points + new_points);
            self.set_information(PropId::KM, spelling::komi_text(*komi));
        } else if points + new_points != Points::ZERO {
            self.set_information(PropId::SKH, -points);
        }
    }
}

/// The text of a property that favours one colour, as it is for the other.
fn swapped_text(id: PropId, text: &str) -> Option<String> {
    Some(match (id, text.split_once('+')) {
        (PropId::RE, Some(("B", how))) => format!("W+{how}"),
        (PropId::RE, Some(("W", how))) => format!("B+{how}"),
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
