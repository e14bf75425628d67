//! Stores a count in a record, and changes no other byte.

use super::{Changes, PropertyChange, ReviseError, Revision};
use crate::diagnostic::{Edit, Span};
use crate::game::Game;
use crate::go::{Color, Point, Points, Rules, Scoring};
use crate::read::ReadOptions;
use crate::record::Record;
use crate::score::{Count, DeadSource, KomiUsed, Stored};
use crate::sgf::PropId;

const OF_A_COUNT: [PropId; 6] =
    [PropId::TB, PropId::TW, PropId::SKR, PropId::SKM, PropId::SKD, PropId::SKC];

impl Game<'_> {
    /// The game's own bytes with its count in them. `count_of` is asked about each of the
    /// [`shared_games`](Game::shared_games), or else about this one.
    ///
    /// The territory becomes `TB` and `TW`. The result becomes `RE` if there was none, even in `REX`,
    /// the count is sure, and neither the komi nor the winner is assumed. With `stores_komi`, a komi
    /// that the recorded result implies becomes `KM`. No move is added.
    ///
    /// # Errors
    /// If the record is too damaged, or the change would reach other games of its tree.
    pub fn with_counts<'c>(
        &self,
        count_of: impl Fn(&Game) -> Option<&'c Count>,
        stores_komi: bool,
        options: &ReadOptions,
    ) -> Result<Revision, ReviseError> {
        let changes_for = |game: &Game| match (game.record(), count_of(game)) {
            (Some(record), Some(count)) => {
                information(record, count, game.has_result_aside(), stores_komi)
            }
            _ => Changes::new(),
        };
        self.revised_with(changes_for, |game| marks(game.record()?, count_of(game)?), options)
    }

    /// Whether `REX` holds a result: words that could not be read, or what another copy says.
    pub fn has_result_aside(&self) -> bool {
        self.extras_of("RE").any(|extra| !matches!(&*extra.text(), "" | "?"))
    }
}

fn information(
    record: &Record,
    count: &Count,
    has_result_aside: bool,
    stores_komi: bool,
) -> Changes<'static> {
    let (header, mut changes) = (record.tree.header(), Changes::new());
    let mut set = |name, text: String| changes.push((name, PropertyChange::Set(text)));
    let lacks_result = !has_result_aside
        && header.text(PropId::RE).is_none_or(|result| matches!(&*result, "" | "?"));
    let rules_are_assumed = record.rules.name.is_none();
    let hangs_on_rules = rules_are_assumed && count.margin.leader() != count.other_margin.leader();
    if lacks_result && count.is_sure() && record.komi.stated().is_some() && !hangs_on_rules {
        set("RE", count.result().to_string());
    }
    // A reader who assumed other rules would dispute the count, so they are named.
    let mut rules = record.default_rules;
    if let KomiUsed::Implied(komi) = count.komi
        && (stores_komi && komi != Points::ZERO)
    {
        set("KM", komi.to_string());
        if rules_are_assumed
            && Rules::assumed_for(Some(komi), false).scoring != record.rules.scoring
        {
            let is_by_area = record.rules.scoring == Scoring::Area;
            rules = Some(if is_by_area { Rules::CHINESE } else { Rules::JAPANESE });
        }
    }
    if let Some(name) = rules.and_then(Rules::full_name) {
        changes.push(("RU", PropertyChange::Rename(name)));
    }
    changes
}

/// Puts the count into the last node in place of an earlier one, or into a new node if the last has
/// the players' own marks.
fn marks(record: &Record, count: &Count) -> Option<Edit> {
    if count.dead_source == DeadSource::Marks {
        return None;
    }
    let last = record.tree.node(record.steps.main_line().len() - 1);
    let has = |id| last.get(id).is_some();
    let has_own_marks = (has(PropId::TB) || has(PropId::TW)) && !has(PropId::SKR);
    let (end, new) = (Span::at(last.end()), properties(count));
    if has_own_marks || !record.steps.added_moves().is_empty() {
        return Some(Edit::replace(end, format!(";{new}"), ""));
    }
    let earlier = last.properties().filter(|property| OF_A_COUNT.contains(&property.id()));
    let mut parts: Vec<(Span, String)> = earlier.map(|old| (old.span(), String::new())).collect();
    let old: String = parts.iter().map(|(span, _)| &record.tree.text()[span.range()]).collect();
    if old == new {
        return None;
    }
    parts.push((end, new));
    Some(Edit::of_parts(parts, ""))
}

/// The count as SGF properties. [`Stored`] describes them.
fn properties(count: &Count) -> String {
    let values = |points: &[Point]| points.iter().map(Point::to_string).collect::<Vec<_>>();
    let mut text = String::new();
    for (name, color) in [("TB", Color::Black), ("TW", Color::White)] {
        let own = count.territory().filter(|&(_, owner)| owner == color);
        let territory: Vec<Point> = own.map(|(point, _)| point).collect();
        text += &format!("{name}[{}]", values(&territory).join("]["));
    }
    let stored = Stored::of(count);
    let private = [
        ("SKR", vec![stored.range_text()]),
        ("SKM", stored.labels().map(|(point, label)| format!("{point}:{label}")).collect()),
        ("SKD", values(&stored.unmarked_dead)),
        ("SKC", values(&stored.captured_dead)),
    ];
    for (name, values) in private.iter().filter(|(_, values)| !values.is_empty()) {
        text += &format!("{name}[{}]", values.join("]["));
    }
    text
}
