//! Plays a position out to the bitter end many times, to see who comes to own each point.

mod features;
#[cfg(feature = "fit")]
pub(crate) mod fit;
mod player;
mod policy;
mod random;
mod shape;
mod state;
mod tree;

use super::board::{ChainBoard, Ownership};
use crate::go::{Color, Point, PointMap, Size};
use features::Origin;
use player::{Observer, Player};
use policy::{FITTED, Policy};
use random::Random;
use state::PlayoutState;

/// Whether a lead by area, before any komi, is one that both players might have played on under.
pub(super) fn is_close(lead: f32, size: Size) -> bool {
    lead.abs() <= 8.0 + size.area() as f32 / 30.0
}

/// The playouts of one position. The same position always gives the same playouts.
pub(super) struct Playouts<'p> {
    player: Player<'p>,
    start: PlayoutState,
    state: PlayoutState,
    ownership: Ownership,
    /// The ownership in only those playouts that ended in a close game.
    close: Ownership,
}

impl<'p> Playouts<'p> {
    /// Prepares the playouts of `board`. An empty point that is not `in_play` stays empty.
    pub fn new(board: &ChainBoard, in_play: impl Fn(Point) -> bool) -> Playouts<'p> {
        Playouts::with_policy(board, in_play, &FITTED)
    }

    fn with_policy(
        board: &ChainBoard,
        in_play: impl Fn(Point) -> bool,
        policy: &'p Policy,
    ) -> Playouts<'p> {
        let size = board.size();
        let is_frozen = PointMap::from_fn(size, |point| board.is_empty(point) && !in_play(point));
        let vacant = size.points().filter(|&point| board.is_empty(point) && !is_frozen[point]);
        let start = PlayoutState::new(board, vacant.collect());
        let origins = Origin::of_every_point(board);
        Playouts {
            player: Player { policy, origins, is_frozen, random: Random::new(0) },
            state: start.clone(),
            start,
            ownership: Ownership::new(size),
            close: Ownership::new(size),
        }
    }

    /// Plays on until there have been `total` playouts.
    pub fn run_to(&mut self, total: i32) -> &Ownership {
        while self.ownership.playouts() < total {
            self.run_one(&mut ());
        }
        &self.ownership
    }

    /// Who owned each point in all the playouts, and in those that ended in a close game.
    pub fn into_ownership(self) -> (Ownership, Ownership) {
        (self.ownership, self.close)
    }

    fn run_one(&mut self, observer: &mut impl Observer) {
        // The sides take turns to begin: a finished game does not depend on whose move it is.
        self.state.reset_to(&self.start, Color::BOTH[self.ownership.playouts() as usize % 2]);
        self.player.play_out(&mut self.state, observer);
        let size = self.start.board.size();
        let owners = PointMap::from_fn(size, |point| self.state.owner(point));
        self.ownership.add(size.points(), |point| owners[point]);
        if is_close(size.points().map(|point| owners[point]).sum::<i32>() as f32, size) {
            self.close.add(size.points(), |point| owners[point]);
        }
    }
}
