//! The margins that a right record of a game could have.
//!
//! For each side, and for each of a few distances, a logistic model gives the odds that the true
//! margin is better for that side by at least so much. The range reaches as far as those odds are
//! not negligible, and past the last distance as far as the doubtful groups on the board are worth.

use std::sync::LazyLock;

use super::sheet::Count;
use super::signs::{self, SIGNS, Stages};
use crate::go::{Color, Scoring};

/// The signs in a position that speak for a margin that is better for one side than the one counted.
#[derive(Clone, Copy)]
pub(crate) struct Evidence {
    pub signs: [f32; SIGNS.len()],
    pub is_as_is: bool,
    /// If the game is not over, roughly how many points nobody has secured.
    pub unsettled: Option<u32>,
    /// The points that the side would gain if the doubtful groups went its way.
    pub at_stake: u32,
    /// The points that the side would gain by closing its open borders.
    pub behind_borders: u32,
    /// The points that the side would gain from the groups whose life turns on who plays first.
    pub undecided: u32,
    /// Moves were added to a board that has a seki, where one too many or too few is easily played.
    pub finishes_seki: bool,
    /// The enemy's stones that stand in an open ko, which OGS's players may take for dead.
    pub open_kos: u32,
    /// The enemy's false eyes.
    pub false_eyes: u32,
    /// The dead stones that were named are not those that the position suggests.
    pub is_overruled: bool,
}

impl Evidence {
    pub fn gather(stages: &Stages, side: Color, behind_borders: u32) -> Evidence {
        let Stages { life, found, start, is_as_is, .. } = *stages;
        let is_over = signs::is_over(found, life.basis());
        Evidence {
            signs: std::array::from_fn(|index| {
                (SIGNS[index].measure)(stages, side).min(SIGNS[index].cap)
            }),
            is_as_is,
            unsettled: (!is_over).then(|| signs::unsettled_points(found, &life.ownership) as u32),
            at_stake: signs::at_stake(stages, side),
            behind_borders,
            finishes_seki: stages.enclosures.has_seki() && !stages.finished.moves.is_empty(),
            open_kos: if is_as_is { signs::open_kos(found, side.opponent()) } else { 0 },
            false_eyes: signs::false_eyes(stages, side.opponent()) as u32,
            undecided: life
                .undecided
                .iter()
                .filter(|group| group.gainer == side)
                .map(|group| 2 * group.points as u32)
                .sum(),
            is_overruled: found
                .board
                .chains()
                .any(|chain| start.living(chain) != found.living(chain)),
        }
    }

    /// The signs, and then one that needs the sums: players resign a lopsided game, so a large
    /// deficit in a record that stops for counting suggests a misjudged group.
    pub fn inputs(&self, count: &Count, side: Color) -> [f32; INPUTS] {
        let deficit = -(count.margin.hundredths() * side.sign()) as f32 / 100.0;
        std::array::from_fn(|index| {
            self.signs.get(index).copied().unwrap_or((deficit - 10.0).clamp(0.0, 20.0))
        })
    }
}

pub(super) const INPUTS: usize = SIGNS.len() + 1;
/// Each model is about a miss of at least so many points.
pub(super) const DISTANCES: [u32; 4] = [1, 2, 3, 9];

/// The log odds of such a miss are the sum of each input times its weight, and are negligible below
/// the threshold.
#[derive(Clone, Copy)]
pub(super) struct Model {
    pub weights: [f32; INPUTS],
    pub threshold: f32,
}

impl Model {
    pub fn sum(&self, inputs: &[f32; INPUTS]) -> f32 {
        self.weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
    }
}

pub(super) fn input_name(index: usize) -> &'static str {
    SIGNS.get(index).map_or("deficit", |sign| sign.name)
}

/// The models for games that had to be finished, and then for those counted as they stand.
static MODELS: LazyLock<[Model; 2 * DISTANCES.len()]> = LazyLock::new(|| {
    let row = |name: &str, column: usize| -> f32 {
        let mut lines = include_str!("range.txt").lines().map(str::split_whitespace);
        let numbers = lines.find_map(|mut words| (words.next() == Some(name)).then_some(words));
        numbers.and_then(|mut numbers| numbers.nth(column)?.parse().ok()).unwrap_or(0.0)
    };
    std::array::from_fn(|column| Model {
        weights: std::array::from_fn(|index| row(input_name(index), column)),
        threshold: row("threshold", column),
    })
});

/// How much better the margin of `count` could be for `side`. `None` if there is no telling.
pub(crate) fn reach(evidence: &Evidence, count: &Count, side: Color) -> Option<u32> {
    /// With more of the board open, an estimate says nothing.
    const MOST_UNSETTLED: u32 = 60;
    /// An estimate that may be off by more points than this says nothing.
    const FARTHEST_ESTIMATE: u32 = 100;
    /// Room for what the estimate and the list of doubtful groups may have missed.
    const SLACK: u32 = 15;
    if evidence.is_overruled {
        return None;
    }
    if let Some(unsettled) = evidence.unsettled {
        let reach = SLACK + unsettled + evidence.at_stake;
        return (unsettled <= MOST_UNSETTLED && reach <= FARTHEST_ESTIMATE).then_some(reach);
    }
    let inputs = evidence.inputs(count, side);
    let models = &MODELS[usize::from(evidence.is_as_is) * DISTANCES.len()..][..DISTANCES.len()];
    let reach = match models.iter().rposition(|model| model.sum(&inputs) >= model.threshold) {
        None => 0,
        Some(farthest) => {
            DISTANCES.get(farthest + 1).map_or(SLACK + evidence.at_stake, |next| next - 1)
        }
    };
    let reach =
        reach.max(evidence.behind_borders + evidence.undecided).max(evidence.finishes_seki.into());
    // By area, a point that changes hands is worth two, and even who fills the last dame matters.
    let is_by_area = count.rules.scoring == Scoring::Area;
    Some(if is_by_area && (reach == 1 || !count.added.is_empty()) { reach.max(2) } else { reach })
}

#[test]
fn every_input_has_fitted_weights() {
    for name in (0..INPUTS).map(input_name) {
        assert!(
            include_str!("range.txt").lines().any(|line| line.split(' ').next() == Some(name)),
            "{name}"
        );
    }
}
