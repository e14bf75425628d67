//! Fits the two models of confidence to games with a recorded margin, and prints them with the
//! trade-off that each threshold gives. `docs/scoring.md` gives the command.

use super::{Evidence, Model, SIGNS};
use crate::score::{DeadStones, ScoreOptions, referee, samples};

const STEPS: usize = 3000;
const LEARNING_RATE: f32 = 0.4;

/// By gradient descent. No sign of trouble is allowed to count in a game's favour.
fn fit(games: &[(Evidence, bool)]) -> Model {
    let mut model = Model { base: 3.0, weights: [0.0; SIGNS], threshold: 0.0 };
    let mean =
        |term: &dyn Fn(usize) -> f32| (0..games.len()).map(term).sum::<f32>() / games.len() as f32;
    let scales: [f32; SIGNS] =
        std::array::from_fn(|sign| mean(&|game| games[game].0.signs[sign].powi(2)) + 0.01);
    for _ in 0..STEPS {
        let error = |(evidence, is_right): &(Evidence, bool)| {
            f32::from(*is_right) - 1.0 / (1.0 + (-evidence.log_odds(&model)).exp())
        };
        let errors: Vec<f32> = games.iter().map(error).collect();
        model.base += LEARNING_RATE * mean(&|game| errors[game]);
        for (sign, weight) in model.weights.iter_mut().enumerate() {
            let slope = mean(&|game| errors[game] * games[game].0.signs[sign]);
            *weight = (*weight + LEARNING_RATE * slope / scales[sign]).min(0.0);
        }
    }
    model
}

#[test]
#[ignore = "needs real games, and takes minutes"]
fn fit_confidence() {
    let options = ScoreOptions { dead: DeadStones::Auto, ..ScoreOptions::default() };
    let mut games = Vec::new();
    samples::for_each_game(|game| {
        let Some((record, recorded)) =
            game.record.as_ref().and_then(|record| Some((record, record.result?.margin()?)))
        else {
            return;
        };
        let ruling = referee::rule(&game.tree, record, &options).unwrap();
        games.extend(ruling.evidence.map(|evidence| (evidence, ruling.count.margin == recorded)));
    });
    let (as_is, finished): (Vec<_>, Vec<_>) =
        games.into_iter().partition(|(evidence, _)| evidence.is_as_is);
    for (name, mut games) in [("AS_IS", as_is), ("FINISHED", finished)] {
        let model = fit(&games);
        println!(
            "{name}, from {} games: base {:.2}, weights {:.2?}",
            games.len(),
            model.base,
            model.weights
        );
        games.sort_by(|a, b| b.0.log_odds(&model).total_cmp(&a.0.log_odds(&model)));
        for percent in (20..100).step_by(5).chain([92, 94, 96, 98]) {
            let sure = &games[..(games.len() * percent / 100).max(1)];
            let right = 100.0 * sure.iter().filter(|(_, is_right)| *is_right).count() as f32
                / sure.len() as f32;
            println!(
                "  threshold {:.2}: sure of {percent}%, right in {right:.1}%",
                sure[sure.len() - 1].0.log_odds(&model)
            );
        }
    }
}
