//! Figures about people count a game once, so what a game adds to them waits until its copies are known.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sgfkit::search::Sketch;

use super::groups::Pairing;
use super::key::PLAYER;
use super::tally::{Breakdown, Tally};
use crate::cli::commands::copies::{Decided, Decision, sketch};
use crate::cli::input::item::Item;

/// The games that may have copies.
#[derive(Default, Serialize, Deserialize)]
pub struct Waiting {
    pairings: Vec<(Sketch, Decided<Pairing>)>,
    /// With `--for`, or players and a second key, the whole tally of each, packed as JSON.
    tallies: Vec<(Sketch, Decided<Box<str>>)>,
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
            return self.tallies.push((sketch, (Decision::of(&info), packed.into())));
        }
        tally.add(scope, item, &info);
        if scope.has_players() {
            let pairing = Pairing::of(item, &info);
            match sketch(item, &info).filter(|_| pairing.names != [None, None]) {
                Some(sketch) => self.pairings.push((sketch, (Decision::of(&info), pairing))),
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
        for copies in Sketch::groups(&mut self.pairings) {
            let Some(chosen) = tally.left_out.choose(&copies) else { continue };
            (0..2).for_each(|side| tally.add_player(chosen, side));
            if copies.len() == 1 {
                continue;
            }
            let mut counted: BTreeSet<_> = chosen.names.iter().collect();
            let (decided, others): (Vec<_>, Vec<_>) =
                copies.into_iter().partition(|(decision, _)| decision.is_some());
            for (_, copy) in decided.into_iter().chain(others) {
                let is_new =
                    copy.names.each_ref().map(|name| name.is_some() && !counted.contains(name));
                (0..2).filter(|&side| is_new[side]).for_each(|side| tally.add_player(copy, side));
                tally.left_out.duplicates -= u64::from(is_new == [true; 2]);
                counted.extend(&copy.names);
            }
        }
        for copies in Sketch::groups(&mut self.tallies) {
            if let Some(packed) = tally.left_out.choose(&copies) {
                tally.merge(serde_json::from_str(packed)?);
            }
        }
        Ok(())
    }
}
