//! Figures about people count a game once, so what a game adds to them waits until its copies are known.

use serde::{Deserialize, Serialize};
use sgfkit::record::{GameResult, Info};
use sgfkit::search::Sketch;

use super::groups::Pairing;
use super::key::PLAYER;
use super::tally::{Breakdown, Tally};
use crate::cli::input::item::Item;
use crate::cli::output::report::counted;

pub fn sketch(item: &Item, info: &Info) -> Option<Sketch> {
    Sketch::of(item.game.record()?, info)
}

/// What is added to the closing line, if any copies have been left out of `figures`.
pub fn left_out(copies: u64, figures: &str) -> String {
    if copies == 0 {
        String::new()
    } else {
        format!("{} left out of {figures}\n", counted(copies, "duplicate"))
    }
}

/// The games that may have copies.
#[derive(Default, Serialize, Deserialize)]
pub struct Waiting {
    pairings: Vec<(Sketch, Pairing)>,
    /// With `--for`, or players and a second key: whether each has no winner, and its whole tally, packed as JSON.
    tallies: Vec<(Sketch, (bool, Box<str>))>,
}

impl Waiting {
    /// What need not wait goes into `tally` at once.
    pub fn add(&mut self, scope: Breakdown, item: &Item, tally: &mut Tally) {
        let info = item.info();
        if item.matched.side.is_some()
            || scope.by.is_some_and(|key| key.1.is_some() && key.has(*PLAYER))
        {
            let Some(sketch) = sketch(item, &info) else { return tally.add(scope, item, &info) };
            let mut own = Tally::default();
            own.add(scope, item, &info);
            let packed = serde_json::to_string(&own).expect("a tally has only string keys");
            return self.tallies.push((
                sketch,
                (info.result.and_then(GameResult::winner).is_none(), packed.into()),
            ));
        }
        tally.add(scope, item, &info);
        if scope.has_players() {
            let pairing = Pairing::of(item, &info);
            match sketch(item, &info).filter(|_| pairing.names != [None, None]) {
                Some(sketch) => self.pairings.push((sketch, pairing)),
                None => (0..2).for_each(|side| tally.add_player(&pairing, side)),
            }
        }
    }

    pub fn merge(&mut self, other: Waiting) {
        self.pairings.extend(other.pairings);
        self.tallies.extend(other.tallies);
    }

    /// Adds each game once, from its longest copy that has a winner. Copies that name a player
    /// differently count once for each name, as they would under `--for`.
    pub fn count_into(&mut self, tally: &mut Tally) -> serde_json::Result<()> {
        for mut copies in Sketch::groups(&mut self.pairings) {
            copies.sort_by_key(|copy| copy.has_won == [false; 2]);
            let mut counted = std::collections::BTreeSet::new();
            for (place, copy) in copies.into_iter().enumerate() {
                let is_new = copy
                    .names
                    .each_ref()
                    .map(|name| place == 0 || name.is_some() && !counted.contains(name));
                (0..2).filter(|&side| is_new[side]).for_each(|side| tally.add_player(copy, side));
                tally.left_out += u64::from(is_new != [true; 2]);
                counted.extend(&copy.names);
            }
        }
        for copies in Sketch::groups(&mut self.tallies) {
            let (_, best) =
                copies.iter().find(|(lacks_winner, _)| !lacks_winner).unwrap_or(&copies[0]);
            tally.merge(serde_json::from_str(best)?);
            tally.left_out += copies.len() as u64 - 1;
        }
        Ok(())
    }
}
