//! Each game of a tree that holds several, as a game of its own.

use super::{ReadOptions, resolve};
use crate::diagnostic::{Code, Findings};
use crate::game::Game;
use crate::record::branches;

impl Game<'_> {
    /// Whether the game's tree holds several games. SGF lets games share their opening, each giving
    /// its own players and result where it branches off.
    pub fn is_shared(&self) -> bool {
        self.record().is_some_and(|record| !record.branches.is_empty())
    }

    /// The game among the [`shared_games`](Game::shared_games) that a line of play of the tree
    /// belongs to.
    pub fn shared_game_at(&self, variation: usize, options: &ReadOptions) -> Option<Game<'_>> {
        let end = self.tree().leaves().nth(variation)?.index();
        let branch = self.record()?.branches.iter().position(|game| game.nodes.contains(&end));
        self.shared_games(options).nth(branch.map_or(0, |place| place + 1))
    }

    /// The result of `each` for each of the [`shared_games`](Game::shared_games), or else for this one.
    pub fn map_games<T>(&self, options: &ReadOptions, mut each: impl FnMut(&Game) -> T) -> Vec<T> {
        if self.is_shared() {
            self.shared_games(options).map(|game| each(&game)).collect()
        } else {
            vec![each(self)]
        }
    }

    /// If the tree [`is_shared`](Game::is_shared), each of its games with its opening and its own
    /// variations. The game on the main line comes first, and also has the variations that belong
    /// to no other game.
    pub fn shared_games(&self, options: &ReadOptions) -> impl Iterator<Item = Game<'_>> {
        let (tree, others) =
            (self.tree(), self.record().map_or(&[][..], |record| &record.branches));
        let first = self.is_shared().then(|| (0, branches::nodes_of_first(tree, others)));
        let later = others.iter().map(move |branch| (branch.variation, branch.all_nodes(tree)));
        // Each game finds its other faults again, but is not parsed again.
        let is_of_syntax = |code| {
            matches!(
                code,
                Code::CutOff | Code::StrayText | Code::MissingDelimiter | Code::BadFormat
            )
        };
        let mut damage = vec![None; if self.is_shared() { tree.len() } else { 0 }];
        for (at, code) in
            self.findings.errors().filter(|&(_, code)| self.is_shared() && is_of_syntax(code))
        {
            damage[tree.node_at(at)] = Some(code);
        }
        first.into_iter().chain(later).map(move |(variation, nodes)| {
            let mut findings = Findings::new(options.limits.findings);
            for &node in &nodes {
                if let Some(code) = damage[node] {
                    findings.report_error(
                        code,
                        tree.node(node).span(),
                        "the text of this node is damaged",
                    );
                }
            }
            let game =
                resolve(branches::tree_of(tree, &nodes), self.origin.clone(), findings, options);
            Game {
                encoding: self.encoding,
                is_encoding_doubtful: self.is_encoding_doubtful,
                format: self.format,
                variation: Some(variation),
                ..game
            }
        })
    }
}
