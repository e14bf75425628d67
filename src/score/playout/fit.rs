//! Fits the playout policy to games whose territory is marked.
//!
//! The method is simulation balancing. A position is played out several times; where the mean
//! ownership of a point misses its mark, the nearby decisions of the playouts that came closer
//! are made likelier, and those of the others less likely.

use std::fmt::Write;

use crate::score::FinalPosition;

use super::Playouts;
use super::features::{Features, Form, Reasons, Table};
use super::player::Observer;
use super::policy::{Decision, FITTED, Policy, STEPS_PER_UNIT};
use super::random::Random;
use crate::go::{Color, Point, PointMap};
use crate::score::board::{ChainBoard, benson};

const PLAYOUTS: usize = 12;
const DRAWS: usize = 6;
const BATCH: usize = 64;
const STEPS: usize = 5500;
const LEARNING_RATE: f32 = 0.06;
/// Each step draws a weight this far back toward its first guess, per unit of learning rate.
const DECAY: f32 = 0.001;
/// A decision answers for the points within this many lines of it.
const REACH: u8 = 4;
/// A stone's fate matters more than an empty point's.
const EMPTY_POINT_WEIGHT: f32 = 0.1;

type Weights = Vec<[f32; 2]>;

struct Example {
    board: crate::go::Board,
    /// 1 for Black, -1 for White, and 0 for a point that is nobody's.
    owners: PointMap<i8>,
    /// How badly the policy did when it last met this position.
    loss: f32,
}

#[derive(Default)]
struct Trace(Vec<(Decision, Point, Features, f32)>);

impl Observer for Trace {
    fn observe(&mut self, decision: Decision, point: Point, features: Features, surprise: f32) {
        self.0.push((decision, point, features, surprise));
    }
}

/// The weights of a beginner: capture, answer an atari, and do not give large chains away.
fn first_guess(table: Table, feature: u16) -> [f32; 2] {
    match table {
        Table::Consequence => {
            let (liberties, form, captures) = (feature & 3, feature >> 2 & 7, feature >> 5 & 3);
            let weight = match (liberties, captures) {
                (1, 0) if form > Form::Killing as u16 => -9.0,
                (1, 0) => -2.5,
                (_, 0) => 0.0,
                _ => 1.5,
            };
            [weight, weight + 1.0]
        }
        Table::Reasons => {
            let has = |reason: Reasons| f32::from((feature >> 2) as u8 & reason.0 != 0);
            let urgency =
                3.0 * has(Reasons::ESCAPES) + 2.0 * has(Reasons::COUNTERS) + has(Reasons::PURSUES);
            [urgency + 0.5 * has(Reasons::ADJACENT), 0.0]
        }
        Table::Shape | Table::Contact | Table::Spaces | Table::Standing => [0.0; 2],
    }
}

/// Adds to `gradient` the direction that lowers the squared error on `example`; gives that error.
fn learn_from(example: &Example, policy: &Policy, seed: u64, gradient: &mut Weights) -> f32 {
    let board = ChainBoard::new(&example.board);
    let size = board.size();
    let settled = benson::settled(&board);
    let mut playouts = Playouts::with_policy(&board, |point| settled[point].is_none(), policy);
    playouts.player.random = Random::new(seed);
    let runs: [(Trace, PointMap<f32>); PLAYOUTS] = std::array::from_fn(|_| {
        let mut trace = Trace::default();
        playouts.run_one(&mut trace);
        (trace, PointMap::from_fn(size, |point| playouts.state.owner(point) as f32))
    });
    let mean = PointMap::from_fn(size, |point| playouts.ownership.share(point, Color::Black));
    let importance = PointMap::from_fn(size, |point| match board.get(point) {
        _ if settled[point].is_some() || example.owners[point] == 0 => 0.0,
        // One large chain should not count for as much as all its stones.
        Some(_) => 1.0 / (board.stone_count(point) as f32).sqrt(),
        None => EMPTY_POINT_WEIGHT,
    });
    let error = |point: Point, mean: f32| f32::from(example.owners[point]) - mean;

    for (trace, owners) in &runs {
        let mut credit = PointMap::new(size, 0.0);
        for point in
            size.points().filter(|&point| importance[point] > 0.0 && owners[point] != mean[point])
        {
            // Judged by the other playouts alone, or the policy would learn to be sure rather than right.
            let others = (mean[point] * PLAYOUTS as f32 - owners[point]) / (PLAYOUTS - 1) as f32;
            let gain = importance[point] * error(point, others) * (owners[point] - others);
            let window =
                |center: u8, lines: u8| center.saturating_sub(REACH)..lines.min(center + REACH + 1);
            for row in window(point.row(), size.height()) {
                window(point.column(), size.width())
                    .for_each(|column| credit[Point::at(column, row)] += gain);
            }
        }
        for &(decision, point, features, surprise) in
            trace.0.iter().filter(|step| credit[step.1] != 0.0)
        {
            for place in policy.places(features) {
                gradient[place][decision as usize] += credit[point].clamp(-8.0, 8.0) * surprise;
            }
        }
    }
    size.points().map(|point| importance[point] * error(point, mean[point]).powi(2)).sum()
}

impl Example {
    fn of(FinalPosition { board, marks, .. }: FinalPosition) -> Option<Example> {
        let marks = marks?;
        let owners = PointMap::from_fn(board.size(), |point| {
            marks[point].or(board.get(point)).map_or(0, Color::sign) as i8
        });
        Some(Example { board, owners, loss: f32::MAX })
    }
}

/// The text of `weights.txt`.
pub(crate) fn weights(
    endings: impl Iterator<Item = FinalPosition>,
    mut report: impl FnMut(usize, f32),
) -> String {
    let mut examples: Vec<Example> = endings.filter_map(Example::of).collect();
    let mut policy = Policy { weights: FITTED.weights.clone(), ..Policy::indifferent() };
    let entries: Vec<_> = policy.entries().collect();
    let guess: Weights =
        entries.iter().map(|&(table, feature, _)| first_guess(table, feature)).collect();
    // Fitting goes on from the present weights, if there are any.
    let is_new = FITTED.weights.iter().all(|&pair| pair == [0, 0]);
    let present =
        FITTED.weights.iter().map(|pair| pair.map(|weight| f32::from(weight) / STEPS_PER_UNIT));
    let mut weights: Weights = if is_new { guess.clone() } else { present.collect() };
    let mut mean_squares = vec![[0.0_f32; 2]; weights.len()];
    let mut random = Random::new(1);
    let mut losses = Vec::new();

    for step in 0..if examples.is_empty() { 0 } else { STEPS } {
        policy.weights = weights
            .iter()
            .map(|pair| pair.map(|weight| (weight * STEPS_PER_UNIT).round() as i16))
            .collect();
        let mut gradient = vec![[0.0; 2]; weights.len()];
        for draw in 0..BATCH {
            // Most positions are easy and teach nothing, so the hardest of a few is taken. One
            // in each batch is drawn fairly, to measure by.
            let drawn =
                (0..if draw == 0 { 1 } else { DRAWS }).map(|_| random.below(examples.len()));
            let index =
                drawn.max_by(|&a, &b| examples[a].loss.total_cmp(&examples[b].loss)).unwrap();
            examples[index].loss =
                learn_from(&examples[index], &policy, (step * BATCH + draw) as u64, &mut gradient);
            losses.extend((draw == 0).then_some(examples[index].loss));
        }
        let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
        for place in 0..weights.len() {
            for side in 0..2 {
                let (slope, mean_square) = (gradient[place][side], &mut mean_squares[place][side]);
                *mean_square += (slope * slope - *mean_square) / (step + 1).min(200) as f32;
                let pull = DECAY * (guess[place][side] - weights[place][side]);
                weights[place][side] += rate * (slope / (mean_square.sqrt() + 0.1) + pull);
            }
        }
        if losses.len() == 500 {
            report(step + 1, losses.drain(..).sum::<f32>() / 500.0);
        }
    }

    let mut text = String::from(
        "# Written by examples/fit.rs: table, feature, weight as a reply, weight elsewhere.\n",
    );
    for (table, feature, place) in entries {
        if let [reply, elsewhere] = policy.weights[place]
            && (reply, elsewhere) != (0, 0)
        {
            writeln!(text, "{} {feature} {reply} {elsewhere}", table as usize).unwrap();
        }
    }
    text
}
