//! The terms of a game, as its record gives them.

use super::{
    GameResult, Habit, Habits, Handicap, Komi, Ranking, Steps, handicap, komi, player, result,
};
use crate::diagnostic::{Code, Findings};
use crate::go::{ByColor, Rules, Scoring, Size};
use crate::sgf::{Header, PropId};

/// All that a record says of how its game was played and how it ended, read once. A caller's
/// [`Overrides`](super::Overrides) are no part of the terms.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// Rules that have no name are assumed from the komi.
    pub rules: Rules,
    pub komi: Komi,
    /// The komi is written in stones, which shows that the game was counted the Chinese way.
    pub is_komi_in_stones: bool,
    pub handicap: Handicap,
    pub result: Option<GameResult>,
    pub ranks: ByColor<Option<Ranking>>,
    pub habits: Habits,
}

impl Terms {
    /// Reads the terms. `named_rules` are the rules that `RU` gives.
    pub(super) fn read(
        header: &Header,
        steps: &Steps,
        size: Size,
        (named_rules, habits): (Option<Rules>, Habits),
        findings: &mut Findings,
    ) -> Terms {
        let written = komi::of_header(header, habits, findings);
        let is_komi_in_stones = written.is_some_and(|komi| komi.is_in_stones);
        let points = written.map(|komi| komi.points);
        let rules = named_rules.unwrap_or(Rules::assumed_for(points, is_komi_in_stones));
        let handicap = handicap::read(header, habits, steps, size, points, findings);
        let komi = Komi::of(points, habits, rules.scoring, || handicap.is_even(header, steps));

        let has_stones = is_komi_in_stones || habits.has(Habit::MarginInStones);
        let is_by_area = is_komi_in_stones || rules.scoring == Scoring::Area;
        let margins = result::Margins {
            // Beside a komi with a half point, the fraction of a margin shows its unit.
            are_stones: has_stones && is_by_area && points.is_none_or(|komi| komi.is_whole()),
            have_cut_quarters: has_stones,
            zero_is_draw: habits.has(Habit::ZeroMarginIsDraw),
        };
        let result = header.get(PropId::RE).and_then(|property| {
            result::read(&property.text(), margins).reported(Code::BadResult, property, findings)
        });
        let ranks = ByColor::from_fn(|color| player::rank(header, color, habits));
        Terms { rules, komi, is_komi_in_stones, handicap, result, ranks, habits }
    }
}

/// The rules that `RU` gives, if it names any that are known.
pub(super) fn named_rules(header: &Header) -> Option<Rules> {
    header.text(PropId::RU)?.parse().ok()
}
