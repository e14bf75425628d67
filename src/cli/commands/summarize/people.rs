//! Figures about people count a game once, so a game's share of them waits until its copies are known.

use std::collections::HashSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sgfkit::search::player_key;

use super::groups::Pairing;
use super::key::PLAYER;
use super::tally::{Breakdown, Tally};
use crate::cli::commands::copies::{Copies, Decided};
use crate::cli::input::item::Item;

/// The games that may have copies.
#[derive(Default, Serialize, Deserialize)]
pub struct Waiting {
    pairings: Copies<Pairing>,
    /// With `--for`, or players and a second key, the whole tally of each game. A tally is many small
    /// maps, which take far less memory as one text of JSON, and a shard's state holds them so.
    tallies: Copies<Box<str>>,
}

impl Waiting {
    /// Counts the game in `tally` now. If it may have copies, the figures about people wait.
    pub fn add(&mut self, scope: Breakdown, item: &Item, tally: &mut Tally) {
        let info = item.info();
        if item.matched.side.is_some()
            || scope.by.is_some_and(|key| key.1.is_some() && key.has(*PLAYER))
        {
            let mut own = Tally::default();
            own.add(scope, item, &info);
            let packed = serde_json::to_string(&own).expect("a tally has only string keys");
            if self.tallies.add_unless_lone(item, &info, packed.into()).is_some() {
                tally.merge(own);
            }
            return;
        }
        tally.add(scope, item, &info);
        if scope.has_players() {
            let pairing = Pairing::of(item, &info);
            let lone = match pairing.names {
                [None, None] => Some(pairing),
                _ => self.pairings.add_unless_lone(item, &info, pairing),
            };
            if let Some(pairing) = lone {
                (0..2).for_each(|side| tally.add_player(&pairing, side));
            }
        }
    }

    pub fn merge(&mut self, other: Waiting) -> Result<()> {
        self.pairings.merge(other.pairings)?;
        self.tallies.merge(other.tallies)
    }

    /// Adds each game once, from its longest copy that has a winner.
    pub fn count_into(&mut self, tally: &mut Tally) -> Result<()> {
        self.pairings.for_each_game(|copies| count_players(copies, tally))?;
        let mut outcome = Ok(());
        self.tallies.for_each_game(|copies| {
            match tally.left_out.choose(&copies).map(|packed| serde_json::from_str(packed)) {
                Some(Ok(own)) => tally.merge(own),
                Some(Err(error)) => outcome = Err(error.into()),
                None => {}
            }
        })?;
        outcome
    }
}

/// Counts one game for each of its players. If its copies give a player different names, the game
/// counts once under each name, as it would under `--for` with that name.
fn count_players(mut copies: Vec<&Decided<Pairing>>, tally: &mut Tally) {
    let Some(chosen) = tally.left_out.choose(&copies) else { return };
    (0..2).for_each(|side| tally.add_player(chosen, side));
    if copies.len() == 1 {
        return;
    }
    let keys = |copy: &Pairing| copy.names.each_ref().map(|name| name.as_deref().map(player_key));
    let mut counted: HashSet<String> = keys(chosen).into_iter().flatten().collect();
    // A copy that says who won goes first, so that a new name is counted with the result.
    tiny_sort::stable::sort_by_key(&mut copies, |(decision, _)| decision.is_none());
    for (_, copy) in copies {
        let is_new = keys(copy).map(|key| key.is_some_and(|key| counted.insert(key)));
        (0..2).filter(|&side| is_new[side]).for_each(|side| tally.add_player(copy, side));
        // A copy that counts for both of its players has not been left out.
        if is_new == [true, true] {
            tally.left_out.duplicates -= 1;
        }
    }
}
