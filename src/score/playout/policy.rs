//! The weights that make one move likelier than another in a playout.

use std::sync::LazyLock;

use super::features::{Features, Table};

/// The steps in one unit of a natural logarithm.
#[cfg(feature = "fit")]
pub(super) const STEPS_PER_UNIT: f32 = 16.0;
/// Sums beyond this many steps either way are treated alike.
const RANGE: i32 = 200;

/// The two decisions of a playout, each with weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    /// Which reply to the last move to make, if any.
    Reply,
    /// Whether to play at a point drawn at random.
    Elsewhere,
}

impl Decision {
    pub const BOTH: [Decision; 2] = [Decision::Reply, Decision::Elsewhere];
}

pub(super) struct Policy {
    /// Each feature's place in `weights`. Features that differ only by symmetry share one.
    pub places: [Vec<u16>; Table::ALL.len()],
    /// Logarithms of odds, in whole steps so that every CPU agrees on their sums.
    pub weights: Vec<[i16; Decision::BOTH.len()]>,
    pub odds: Vec<f32>,
}

/// Fitted by the program in `fit.rs`.
pub(super) static FITTED: LazyLock<Policy> = LazyLock::new(|| {
    let mut policy = Policy::indifferent();
    for line in include_str!("weights.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut numbers =
            line.split(' ').map(|number| number.parse::<i32>().expect("the weights are numbers"));
        let [table, feature, reply, elsewhere] =
            std::array::from_fn(|_| numbers.next().expect("four to a line"));
        let place = policy.places[table as usize][feature as usize];
        policy.weights[usize::from(place)] = [reply as i16, elsewhere as i16];
    }
    policy
});

impl Policy {
    /// A policy in which every weight is zero.
    pub fn indifferent() -> Policy {
        let mut count = 0;
        let places = Table::ALL.map(|table| {
            let mut places: Vec<u16> = Vec::with_capacity(table.len());
            for feature in 0..table.len() {
                // The canonical feature is the least of its kind, so it has been placed already.
                let known = places.get(usize::from(table.canonical(feature as u16))).copied();
                places.push(known.unwrap_or(count));
                count += u16::from(known.is_none());
            }
            places
        });
        // Multiplying is exact to the last bit everywhere, which `exp` is not.
        // A step is the sixteenth root of e.
        const STEP: f64 = 1.064_494_458_917_859_4;
        let least = (0..RANGE).fold(1.0, |odds, _| odds / STEP);
        let odds = std::iter::successors(Some(least), |odds| Some(odds * STEP))
            .take(2 * RANGE as usize + 1);
        Policy {
            places,
            weights: vec![[0; 2]; count.into()],
            odds: odds.map(|odds| odds as f32).collect(),
        }
    }

    #[inline]
    pub fn places(&self, features: Features) -> [usize; Table::ALL.len()] {
        std::array::from_fn(|table| self.places[table][usize::from(features[table])].into())
    }

    /// The odds of making the move, against declining it.
    #[inline]
    pub fn odds(&self, decision: Decision, features: Features) -> f32 {
        let sum: i32 = self
            .places(features)
            .iter()
            .map(|&place| i32::from(self.weights[place][decision as usize]))
            .sum();
        self.odds[(sum.clamp(-RANGE, RANGE) + RANGE) as usize]
    }

    /// Each table and canonical feature, with its place.
    #[cfg(feature = "fit")]
    pub fn entries(&self) -> impl Iterator<Item = (Table, u16, usize)> {
        Table::ALL.into_iter().zip(&self.places).flat_map(|(table, places)| {
            let features = (0..=u16::MAX)
                .zip(places)
                .filter(move |&(feature, _)| table.canonical(feature) == feature);
            features.map(move |(feature, &place)| (table, feature, place.into()))
        })
    }
}
