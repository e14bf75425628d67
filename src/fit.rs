//! Fits the scorer's weights to real games. It is for `examples/fit.rs`, and no part of the API that
//! is kept from release to release.

use crate::game::Game;
use crate::score::{FinalPosition, fit_playouts, fit_range};

pub use crate::score::fit_range::{Sample, weights as range_weights};

/// The samples for fitting the models of the range, from a game whose recorded margin is right.
pub fn range_samples(game: &Game) -> Vec<Sample> {
    let Some(record) = game.record() else { return Vec::new() };
    let Some(recorded) = record.terms.result.and_then(|result| result.margin()) else {
        return Vec::new();
    };
    fit_range::samples(&FinalPosition::of_record(record, None), recorded)
}

/// The text of `playout/weights.txt`, after fitting on from the present weights to those `games`
/// whose territory is marked. `report` is told the step and the mean loss now and then.
pub fn playout_weights(games: &[Game], report: impl FnMut(usize, f32)) -> String {
    let endings =
        games.iter().filter_map(|game| Some(FinalPosition::of_record(game.record()?, None)));
    fit_playouts::weights(endings, report)
}
