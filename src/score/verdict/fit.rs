//! Fits the models of the range to games whose recorded margin is right.

use std::fmt::Write;

use super::range::{DISTANCES, INPUTS, Model, input_name};
use crate::go::{Color, Points, Scoring};
use crate::score::{DeadStones, FinalPosition, ScoreOptions, rule};

/// For each of the distances, the share of games in which the range may reach that far to one side:
/// for games that had to be finished, and for those counted as they stand.
const SHARES: [[f32; DISTANCES.len()]; 2] = [[0.96, 0.45, 0.105, 0.02], [0.04, 0.036, 0.032, 0.02]];
const STEPS: usize = 1500;
const LEARNING_RATE: f32 = 0.05;
/// Misses are rare, so each weight is drawn toward zero, as if by so many games.
const CAUTION: f32 = 6.0;

/// One side of one game.
pub struct Sample {
    /// The values that the models weigh.
    pub inputs: [f32; INPUTS],
    /// The game was counted as it stands.
    pub is_as_is: bool,
    /// How much better the recorded margin is for this side than the counted one.
    pub miss: f32,
}

pub(crate) fn samples(ending: &FinalPosition, recorded: Points) -> Vec<Sample> {
    let options = ScoreOptions { dead: DeadStones::Auto, ..ScoreOptions::default() };
    let Ok(ruling) = rule(ending, &options) else { return Vec::new() };
    let sample = |side: Color| {
        let evidence = Some(&ruling.evidence.as_ref()?[side])
            .filter(|evidence| evidence.unsettled.is_none())?;
        let miss = ((recorded - ruling.count.margin).hundredths() * side.sign()) as f32 / 100.0;
        let miss = if ending.rules.scoring == Scoring::Area && miss == 2.0 { 1.0 } else { miss };
        Some(Sample {
            inputs: evidence.inputs(&ruling.count, side),
            is_as_is: evidence.is_as_is,
            miss,
        })
    };
    Color::BOTH.into_iter().filter_map(sample).collect()
}

/// Logistic regression, by gradient descent with a step for each weight from its recent slopes.
fn fit(samples: &[&Sample], distance: u32, share: f32) -> Model {
    let count = samples.len().max(1) as f32;
    let mean = |term: &dyn Fn(&Sample) -> f32| {
        samples.iter().map(|sample| term(sample)).sum::<f32>() / count
    };
    let means: [f32; INPUTS] = std::array::from_fn(|index| mean(&|sample| sample.inputs[index]));
    let spreads: [f32; INPUTS] = std::array::from_fn(|index| {
        mean(&|sample| (sample.inputs[index] - means[index]).powi(2)).sqrt() + 0.1
    });
    let (mut model, mut base) = (Model { weights: [0.0; INPUTS], threshold: 0.0 }, -4.0);
    let mut mean_squares = [0.0_f32; INPUTS];
    for step in 0..STEPS {
        let offset = base - model.sum(&means);
        let (mut slopes, mut base_slope, mut curvature) = ([0.0; INPUTS], 0.0, 1.0);
        for sample in samples {
            let chance = 1.0 / (1.0 + (-offset - model.sum(&sample.inputs)).exp());
            let error = f32::from(sample.miss >= distance as f32) - chance;
            (base_slope, curvature) = (base_slope + error, curvature + chance * (1.0 - chance));
            for index in 0..INPUTS {
                slopes[index] += error * (sample.inputs[index] - means[index]) / spreads[index];
            }
        }
        base += (base_slope / curvature).clamp(-0.5, 0.5);
        let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
        for index in 0..INPUTS {
            let slope = slopes[index] - CAUTION * model.weights[index] * spreads[index];
            mean_squares[index] +=
                (slope * slope - mean_squares[index]) / (step + 1).min(50) as f32;
            model.weights[index] +=
                rate * slope / (mean_squares[index].sqrt() + 1e-3) / spreads[index];
        }
    }
    let mut sums: Vec<f32> = samples.iter().map(|sample| model.sum(&sample.inputs)).collect();
    sums.sort_by(|a, b| b.total_cmp(a));
    Model { threshold: sums.get((count * share) as usize).copied().unwrap_or_default(), ..model }
}

/// The text of `range.txt`.
pub fn weights(samples: &[Sample]) -> String {
    let mut models = Vec::new();
    for (is_as_is, shares) in [false, true].into_iter().zip(SHARES) {
        let samples: Vec<&Sample> =
            samples.iter().filter(|sample| sample.is_as_is == is_as_is).collect();
        models.extend(
            DISTANCES
                .into_iter()
                .zip(shares)
                .map(|(distance, share)| fit(&samples, distance, share)),
        );
    }
    let mut text = format!(
        "# Written by examples/fit.rs. Misses of {DISTANCES:?} points: in finished games, then as they stand.\n"
    );
    let mut row = |name: &str, value: &dyn Fn(&Model) -> f32| {
        let values: String = models.iter().map(|model| format!(" {:7.3}", value(model))).collect();
        let _ = writeln!(text, "{name:30}{values}");
    };
    (0..INPUTS).for_each(|index| row(input_name(index), &|model| model.weights[index]));
    row("threshold", &|model| model.threshold);
    text
}
