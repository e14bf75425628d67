//! `--limit` and `--sample`. The workers make each game's output apart, and here some are chosen.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::output::{AnyOutput, Candidate, Output};
use crate::cli::args::filters::Filters;
use crate::cli::columns::{Order, SortKey, Value};
use crate::cli::input::item::Item;
use crate::cli::output::saving::{Content, Piece};
use crate::cli::source::Source;

/// Which games `--limit` keeps.
#[derive(Clone, Copy)]
pub enum Limiting {
    FirstGames,
    /// The games that come first in this order.
    BestGames(Order),
    /// Every game, since the command cuts a table of groups instead.
    Groups,
}

impl From<Option<Order>> for Limiting {
    fn from(order: Option<Order>) -> Limiting {
        order.map_or(Limiting::FirstGames, Limiting::BestGames)
    }
}

pub struct Quota {
    games: u64,
    choice: Choice,
    /// No game with a higher lot can still get into a sample.
    highest_lot: AtomicU64,
}

enum Choice {
    First,
    Best(Order),
    Random { seed: u64 },
}

impl Quota {
    pub fn of(filters: &Filters, limiting: Limiting) -> Option<Quota> {
        let choice = match limiting {
            _ if filters.sample.is_some() => Choice::Random { seed: filters.seed.unwrap_or(0) },
            Limiting::FirstGames => Choice::First,
            Limiting::BestGames(order) => Choice::Best(order),
            Limiting::Groups => return None,
        };
        Some(Quota {
            games: filters.sample.or(filters.limit)?,
            choice,
            highest_lot: u64::MAX.into(),
        })
    }

    pub fn flag(&self) -> &'static str {
        if matches!(self.choice, Choice::Random { .. }) { "--sample" } else { "--limit" }
    }

    /// A game's lot. `None` if it has no chance, after so many `earlier` games of the same job.
    pub fn draw(&self, item: &Item, earlier: usize) -> Option<SortKey> {
        match self.choice {
            Choice::First => ((earlier as u64) < self.games).then_some(SortKey::Absent),
            Choice::Best(order) => Some(order.key(&item.subject(&item.info()))),
            Choice::Random { seed } => {
                let variation = item.game.variation().unwrap_or(0);
                let name = format!("{}#{}#{variation}", item.source.name(), item.number);
                let lot = xxh3_64_with_seed(name.as_bytes(), seed);
                (lot <= self.highest_lot.load(Ordering::Relaxed))
                    .then_some(SortKey::Ascending(lot.into()))
            }
        }
    }

    fn takes_first(&self) -> bool {
        matches!(self.choice, Choice::First)
    }
}

pub struct Chooser<'c> {
    quota: &'c Quota,
    offered: u64,
    /// The outputs of the chosen games, in the order of the input, with a gap for each that a lower
    /// lot has pushed out.
    sample: Vec<Option<Box<dyn AnyOutput>>>,
    /// The lot and the index of each game that is still in the sample.
    lots: BinaryHeap<(SortKey, usize)>,
    /// The source of the last game that was chosen.
    open: Option<Source>,
}

impl<'c> Chooser<'c> {
    pub fn new(quota: &'c Quota) -> Self {
        Chooser { quota, offered: 0, sample: Vec::new(), lots: BinaryHeap::new(), open: None }
    }

    /// Takes in some candidates, and returns the outputs that can be delivered at once.
    pub fn offer(&mut self, candidates: Vec<Candidate>) -> Vec<Box<dyn AnyOutput>> {
        let mut chosen = Vec::new();
        for (lot, output) in candidates {
            if !self.quota.takes_first() {
                self.lots.push((lot, self.sample.len()));
                self.sample.push(Some(output));
            } else if !self.is_full() {
                chosen.push(self.in_turn(output));
            }
            self.offered += 1;
            if self.lots.len() as u64 > self.quota.games
                && let Some((lot, place)) = self.lots.pop()
            {
                self.sample[place] = None;
                if let SortKey::Ascending(Value::Number(lot)) = lot {
                    self.quota.highest_lot.store(lot, Ordering::Relaxed);
                }
            }
        }
        chosen
    }

    /// Whether the quota is met, so that no more input is needed.
    pub fn is_full(&self) -> bool {
        self.quota.takes_first() && self.offered >= self.quota.games
    }

    /// The rest of the output, in the order of the input.
    pub fn finish(mut self) -> Vec<Box<dyn AnyOutput>> {
        let sample = std::mem::take(&mut self.sample).into_iter().flatten();
        let mut outputs: Vec<_> = sample.map(|output| self.in_turn(output)).collect();
        let mut last = Output::<()>::default();
        last.pieces.extend(self.open.map(|source| Piece { source, content: Content::End }));
        if self.offered > self.quota.games {
            last.totals.turn_away(self.quota.flag(), self.offered - self.quota.games);
        }
        outputs.push(Box::new(last));
        outputs
    }

    /// `output`, preceded by the end of the previous file if its game comes from another file.
    fn in_turn(&mut self, mut output: Box<dyn AnyOutput>) -> Box<dyn AnyOutput> {
        if let Some(source) = output.pieces.first().map(|piece| piece.source.clone())
            && let Some(earlier) =
                self.open.replace(source.clone()).filter(|earlier| *earlier != source)
        {
            output.pieces.insert(0, Piece { source: earlier, content: Content::End });
        }
        output
    }
}
