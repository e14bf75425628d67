//! Games that share one tree: each starts its own game information in a variation.

use super::{Overrides, Server, Steps};
use crate::diagnostic::Findings;
use crate::go::Rules;
use crate::sgf::{Header, Node, PropId, Tree};

/// A game of the tree other than the one on its main line.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// The node that holds its game information.
    pub node: usize,
    pub rules: Rules,
}

fn names_game(node: Node) -> bool {
    let is_own = |id| matches!(id, PropId::PB | PropId::PW | PropId::RE);
    node.properties().any(|property| is_own(property.id()))
}

pub(super) fn find(
    tree: &Tree,
    steps: &Steps,
    server: Server,
    overrides: &Overrides,
    findings: &mut Findings,
) -> Vec<Branch> {
    let main_line = steps.main_line().len();
    if main_line == tree.len() || names_game(tree.node(0)) {
        return Vec::new();
    }
    let mut branches = Vec::new();
    let mut is_in_game: Vec<bool> = Vec::with_capacity(tree.len());
    for node in tree.nodes() {
        let follows_on = node.parent().is_some_and(|parent| is_in_game[parent]);
        let starts_game = !follows_on && names_game(node);
        is_in_game.push(follows_on || starts_game);
        if starts_game && node.index() >= main_line {
            let (rules, _) =
                super::rules_and_komi(&Header::of_branch(node), server, overrides, findings);
            branches.push(Branch { node: node.index(), rules });
        }
    }
    branches
}

impl Branch {
    /// Its own line of play from the root, as SGF.
    pub fn to_sgf(&self, tree: &Tree) -> String {
        let mut line: Vec<Node> = tree.node(self.node).ancestors().collect();
        line.reverse();
        let later = (self.node + 1..tree.len()).map(|index| tree.node(index));
        line.extend(later.take_while(|node| !node.starts_variation()));
        let mut sgf = String::from("(");
        for node in line {
            sgf.push(';');
            sgf.extend(node.properties().map(|property| &tree.text()[property.span().range()]));
        }
        sgf + ")"
    }
}
