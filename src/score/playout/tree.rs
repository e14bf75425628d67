//! Monte Carlo tree search: playouts whose first moves improve as their results come in.

use std::ops::Range;

use super::Playouts;
use crate::go::{Color, Point};
use crate::score::board::Ownership;

/// The playouts along the best line that its ownership is taken from.
const CLOSING_PLAYOUTS: u32 = 8;
/// The best line ends where its next move has been tried less often than this.
const TRUSTED_VISITS: u32 = 4;
/// How much a move is favoured for having been tried little.
const EXPLORATION: f32 = 2.0;

struct Branching {
    point: Option<Point>,
    /// The move's share of its parent's exploration.
    prior: f32,
    visits: u32,
    /// The sum of the move's results for Black, each from -1 to 1.
    total: f32,
    children: Range<usize>,
}

impl Branching {
    fn new(point: Option<Point>, prior: f32) -> Branching {
        Branching { point, prior, visits: 0, total: 0.0, children: 0..0 }
    }

    fn mean(&self, color: Color) -> Option<f32> {
        (self.visits > 0).then(|| self.total * color.sign() as f32 / self.visits as f32)
    }
}

impl Playouts<'_> {
    /// Both sides try to own as many of the `stakes` as they can. Gives what they come to own.
    pub fn search(&mut self, first: Color, stakes: &[Point], playouts: u32) -> Ownership {
        let mut nodes = vec![Branching::new(None, 1.0)];
        let mut path = Vec::new();
        for _ in 0..playouts {
            self.descend(first, &mut nodes, &mut path);
            self.player.play_out(&mut self.state, &mut ());
            let lead: i32 = stakes.iter().map(|&point| self.state.owner(point)).sum();
            for &node in &path {
                nodes[node].visits += 1;
                nodes[node].total += lead as f32 / stakes.len() as f32;
            }
        }
        let best_child = |node: &&Branching| {
            let children = nodes[node.children.clone()].iter();
            children.max_by_key(|child| child.visits).filter(|child| child.visits >= TRUSTED_VISITS)
        };
        let line: Vec<Option<Point>> = std::iter::successors(Some(&nodes[0]), best_child)
            .skip(1)
            .map(|node| node.point)
            .collect();
        let mut ownership = Ownership::new(self.start.board.size());
        for _ in 0..CLOSING_PLAYOUTS {
            self.state.reset_to(&self.start, first);
            line.iter().for_each(|&point| self.state.play(point));
            self.player.play_out(&mut self.state, &mut ());
            ownership.add(stakes.iter().copied(), |point| self.state.owner(point));
        }
        ownership
    }

    /// Plays the most promising line down to a node that has not been visited.
    fn descend(&mut self, first: Color, nodes: &mut Vec<Branching>, path: &mut Vec<usize>) {
        self.state.reset_to(&self.start, first);
        let mut at = 0;
        *path = vec![at];
        while nodes[at].visits > 0 && !self.state.is_over() {
            if nodes[at].children.is_empty() {
                nodes[at].children = self.add_children(nodes);
            }
            at = most_promising(nodes, at, self.state.to_play);
            self.state.play(nodes[at].point);
            path.push(at);
        }
    }

    fn add_children(&self, nodes: &mut Vec<Branching>) -> Range<usize> {
        let first = nodes.len();
        // The root of the odds, so that even a move that playouts never make is looked at.
        let prior = |odds: f32| odds.sqrt().clamp(0.6, 3.0);
        let options = self.player.options(&self.state);
        nodes.extend(options.map(|(point, odds)| Branching::new(Some(point), prior(odds))));
        nodes.push(Branching::new(None, prior(0.0)));
        let sum: f32 = nodes[first..].iter().map(|node| node.prior).sum();
        nodes[first..].iter_mut().for_each(|node| node.prior /= sum);
        first..nodes.len()
    }
}

/// The child of `parent` to try next. The choice uses only arithmetic that is exact to the last bit
/// on every CPU.
fn most_promising(nodes: &[Branching], parent: usize, color: Color) -> usize {
    let parent = &nodes[parent];
    let exploration = EXPLORATION * (parent.visits as f32).sqrt();
    let rating = |child: usize| {
        let child = &nodes[child];
        let mean = child.mean(color).or(parent.mean(color)).unwrap_or(0.0);
        mean + exploration * child.prior / (child.visits + 1) as f32
    };
    let best = parent.children.clone().max_by(|&a, &b| rating(a).total_cmp(&rating(b)));
    best.expect("a side can always pass")
}
