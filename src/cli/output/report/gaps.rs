//! The things that a record lacks or gains, in words.

use std::collections::BTreeMap;

use sgfkit::merge::{Gap, GapKind};

use super::counted;

/// How many gaps there are of each kind.
#[derive(Default)]
pub struct GapCounts(BTreeMap<GapKind, u64>);

fn gap_noun(kind: GapKind) -> &'static str {
    match kind {
        GapKind::Game => "game",
        GapKind::Move => "move",
        GapKind::Variation => "variation",
        GapKind::Comment => "comment",
        GapKind::Mark => "mark",
        GapKind::Fact => "fact",
        GapKind::Property => "other value",
    }
}

impl GapCounts {
    pub fn add(&mut self, gaps: &[Gap]) {
        for gap in gaps {
            *self.0.entry(gap.kind).or_default() +=
                if gap.kind == GapKind::Variation { 1 } else { gap.count.max(1) as u64 };
        }
    }

    pub fn merge(&mut self, other: &GapCounts) {
        other.0.iter().for_each(|(&kind, count)| *self.0.entry(kind).or_default() += count);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn by_kind(&self) -> &BTreeMap<GapKind, u64> {
        &self.0
    }
}

/// The counts display as `2 variations, 1 comment`.
impl std::fmt::Display for GapCounts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts: Vec<String> =
            self.0.iter().map(|(&kind, &count)| counted(count, gap_noun(kind))).collect();
        f.write_str(if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }.as_str())
    }
}
