//! The komi that a count uses where the record gives none, or a doubtful one.

use super::sheet::{Count, KomiUsed, MarginRange};
use crate::go::Points;
use crate::record::GameResult;

/// In hundredths: the komis of even games that have been usual somewhere, the commonest first.
pub(super) const USUAL_KOMIS: [i32; 8] = [650, 550, 750, 450, 500, 700, 800, 50];

/// If the count and the result are further apart under a komi, the result does not imply that one.
const LARGEST_MISS: Points = Points::whole(2);

impl Count {
    /// The komis that the game may have had, each as its difference from the komi that is counted.
    /// The counted one comes first.
    pub(super) fn possible_komi_changes(&self) -> Vec<Points> {
        let others: &[i32] = match self.komi {
            KomiUsed::Stated(_) | KomiUsed::Implied(_) => return vec![Points::ZERO],
            _ if self.handicap >= 2 => &[50],
            _ => &USUAL_KOMIS,
        };
        let counted = self.sides.white.komi;
        let others = others.iter().map(|&komi| Points::from_hundredths(komi));
        [counted, Points::ZERO].into_iter().chain(others).map(|komi| komi - counted).collect()
    }

    /// Moves to the komi that `recorded` implies, if the record states none and one is implied.
    pub(crate) fn imply_komi(&mut self, recorded: GameResult) {
        let (Some(margin), Some(range)) = (recorded.margin(), self.range) else { return };
        if let KomiUsed::Stated(_) = self.komi {
            return;
        }
        let miss = |change: &Points| (self.margin - *change - margin).abs();
        let mut fitting = self.possible_komi_changes();
        fitting.retain(|change| miss(change).is_whole() && range.contains(margin + *change));
        // A slip of a point is likelier than an unusual komi.
        let best = match fitting.first() {
            Some(&Points::ZERO) => Some(Points::ZERO),
            _ => fitting.into_iter().min_by_key(miss),
        };
        let Some(change) = best.filter(|change| miss(change) <= LARGEST_MISS) else { return };
        let white = &mut self.sides.white;
        (white.komi, white.total) = (white.komi + change, white.total + change);
        self.komi = KomiUsed::Implied(white.komi);
        (self.margin, self.other_margin) = (self.margin - change, self.other_margin - change);
        self.marked_estimate = self.marked_estimate.map(|estimate| estimate - change);
        self.range =
            Some(MarginRange { lowest: range.lowest - change, highest: range.highest - change });
    }
}
