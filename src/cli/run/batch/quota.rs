//! `--limit` and `--sample`. The workers make each game's output apart, and here some are chosen.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Output;
use crate::cli::args::filters::Filters;
use crate::cli::input::item::Item;
use crate::cli::output::saving::{Content, Piece};
use crate::cli::source::Source;

/// A game's output, with its lot: a sample is the games with the lowest.
pub type Candidate<Product> = (u64, Output<Product>);

pub struct Quota {
    games: u64,
    /// `None` for the first games.
    seed: Option<u64>,
    /// No game with a higher lot can still get into the sample.
    highest_lot: AtomicU64,
}

impl Quota {
    pub fn of(filters: &Filters) -> Option<Quota> {
        let seed = filters.sample.map(|_| filters.seed.unwrap_or(0));
        Some(Quota { games: filters.sample.or(filters.limit)?, seed, highest_lot: u64::MAX.into() })
    }

    pub fn flag(&self) -> &'static str {
        if self.seed.is_some() { "--sample" } else { "--limit" }
    }

    /// `None` if the game has no chance, after so many `earlier` ones of the same job.
    pub fn draw(&self, item: &Item, earlier: usize) -> Option<u64> {
        let Some(seed) = self.seed else { return ((earlier as u64) < self.games).then_some(0) };
        let name = format!(
            "{}#{}#{}",
            item.source.name(),
            item.number,
            item.game.variation().unwrap_or(0)
        );
        Some(xxh3_64_with_seed(name.as_bytes(), seed))
            .filter(|&lot| lot <= self.highest_lot.load(Ordering::Relaxed))
    }
}

pub struct Chooser<'c, Product> {
    quota: &'c Quota,
    offered: u64,
    /// In the order of the input, with a gap for each that a lower lot has pushed out.
    sample: Vec<Option<Box<Output<Product>>>>,
    /// The lot and the place of each that is still in it.
    lots: BinaryHeap<(u64, usize)>,
    /// The source of the last game that was chosen.
    open: Option<Source>,
}

impl<'c, Product: Default> Chooser<'c, Product> {
    pub fn new(quota: &'c Quota) -> Self {
        Chooser { quota, offered: 0, sample: Vec::new(), lots: BinaryHeap::new(), open: None }
    }

    /// Gives those that can be delivered at once.
    pub fn offer(&mut self, candidates: Vec<Candidate<Product>>) -> Vec<Output<Product>> {
        let mut chosen = Vec::new();
        for (lot, output) in candidates {
            if self.quota.seed.is_some() {
                self.lots.push((lot, self.sample.len()));
                self.sample.push(Some(Box::new(output)));
            } else if !self.is_full() {
                chosen.push(self.in_turn(output));
            }
            self.offered += 1;
            if self.lots.len() as u64 > self.quota.games
                && let Some((lot, place)) = self.lots.pop()
            {
                self.sample[place] = None;
                self.quota.highest_lot.store(lot, Ordering::Relaxed);
            }
        }
        chosen
    }

    /// No more input is needed.
    pub fn is_full(&self) -> bool {
        self.quota.seed.is_none() && self.offered >= self.quota.games
    }

    /// The rest of the output, in the order of the input.
    pub fn finish(mut self) -> Vec<Output<Product>> {
        let sample = std::mem::take(&mut self.sample).into_iter().flatten();
        let mut outputs: Vec<_> = sample.map(|output| self.in_turn(*output)).collect();
        let mut last = Output::default();
        last.pieces.extend(self.open.map(|source| Piece { source, content: Content::End }));
        if self.offered > self.quota.games {
            last.totals.turn_away(self.quota.flag(), self.offered - self.quota.games);
        }
        outputs.push(last);
        outputs
    }

    /// A file of chosen games ends where the next file's begin.
    fn in_turn(&mut self, mut output: Output<Product>) -> Output<Product> {
        if let Some(source) = output.pieces.first().map(|piece| piece.source.clone())
            && let Some(earlier) =
                self.open.replace(source.clone()).filter(|earlier| *earlier != source)
        {
            output.pieces.insert(0, Piece { source: earlier, content: Content::End });
        }
        output
    }
}
