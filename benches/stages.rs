//! The library's calls, each on its own.

use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};
use sgfkit::ReadOptions;
use sgfkit::document::Reshape;
use sgfkit::score::ScoreOptions;

const UNFILLED: &[u8] = include_bytes!("../fixtures/games/19x19-dame-unfilled.sgf");

fn main() {
    divan::main();
}

#[divan::bench]
fn parse(bencher: Bencher) {
    let options = ReadOptions::default();
    bencher
        .counter(BytesCount::of_slice(UNFILLED))
        .bench(|| sgfkit::read(divan::black_box(UNFILLED), &options));
}

#[divan::bench]
fn replay_and_check(bencher: Bencher) {
    // A game keeps what its checks have found, so each run needs a new one.
    let read = || sgfkit::read(UNFILLED, &ReadOptions::default()).remove(0);
    bencher
        .counter(ItemsCount::new(read().replay().count()))
        .with_inputs(read)
        .bench_refs(|game| game.validate());
}

#[divan::bench(args = ["sgf", "json"])]
fn write(bencher: Bencher, format: &str) {
    let game = sgfkit::read(UNFILLED, &ReadOptions::default()).remove(0);
    bencher.bench(|| {
        let document = divan::black_box(&game).document()?;
        Some(if format == "json" { document.to_json() } else { document.to_sgf() })
    });
}

#[divan::bench]
fn normalize(bencher: Bencher) {
    let (options, mut how) = (ReadOptions::default(), Reshape::default());
    how.normalize = true;
    let game = sgfkit::read(UNFILLED, &options).remove(0);
    bencher.bench(|| divan::black_box(&game).reshaped(&how, &options));
}

#[divan::bench]
fn fingerprint(bencher: Bencher) {
    let game = sgfkit::read(UNFILLED, &ReadOptions::default()).remove(0);
    bencher.bench(|| divan::black_box(&game).fingerprint());
}

#[divan::bench]
fn prove_that_nothing_is_lost(bencher: Bencher) {
    let read = || sgfkit::read(UNFILLED, &ReadOptions::default()).remove(0);
    let (old, new) = (read(), read());
    bencher.bench(|| divan::black_box(&old).proof_in(&new));
}

/// Two passes spare the scorer from finishing the game.
#[divan::bench(args = [true, false])]
fn score_after_passes(bencher: Bencher, has_passes: bool) {
    let text = String::from_utf8_lossy(UNFILLED);
    let text = format!(
        "{}{})",
        text.trim_end().trim_end_matches(')'),
        if has_passes { ";B[];W[]" } else { "" }
    );
    let game = sgfkit::read(text.as_bytes(), &ReadOptions::default()).remove(0);
    bencher.bench(|| divan::black_box(&game).score(&ScoreOptions::default()));
}
