//! Games that share one tree: each starts its own game information in a variation, or sets up its
//! own problem there.

use std::ops::Range;

use super::{Habits, Overrides, Step, Steps, komi, terms};
use crate::diagnostic::Findings;
use crate::go::Rules;
use crate::sgf::{Header, Node, PropId, Property, Scope, Tree};

/// A game of the tree other than the one on its main line.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// The node that holds this game's information, and all the nodes below it.
    pub nodes: Range<usize>,
    /// The number of this game's line of play among those of the tree.
    pub variation: usize,
    pub rules: Rules,
}

pub(crate) fn names_game(node: Node) -> bool {
    node.properties().any(|property| property.id().names_game())
}

/// If the tree is a book of problems, the node that sets up each. Those are the first stones of
/// their lines, and the main line has one too.
fn problems(tree: &Tree, steps: &Steps) -> Vec<usize> {
    let changes_board = |step: &Step| step.has_setup || step.mv().is_some();
    let first = steps.main_line().iter().position(changes_board);
    if first.is_none_or(|first| first == 0 || !steps.all()[first].has_setup) {
        return Vec::new();
    }
    // A book has no result and no handicap. Beside a played game, other positions are diagrams.
    let root = tree.node(0);
    let is_played = |property: Property| match property.id() {
        PropId::RE => !matches!(&*property.text(), "" | "?"),
        PropId::HA => property.text().parse().is_ok_and(|stones: u32| stones >= 2),
        _ => false,
    };
    if names_game(root) && root.properties().any(is_played) {
        return Vec::new();
    }
    let (mut problems, mut has_stones) = (Vec::new(), Vec::with_capacity(tree.len()));
    for (node, step) in tree.nodes().zip(steps.all()) {
        let had_stones = node.parent().is_some_and(|parent| has_stones[parent]);
        problems.extend((step.has_setup && !had_stones).then_some(node.index()));
        has_stones.push(had_stones || changes_board(step));
    }
    if problems.len() > 1 { problems } else { Vec::new() }
}

pub(super) fn find(
    tree: &Tree,
    steps: &Steps,
    habits: Habits,
    overrides: &Overrides,
    findings: &mut Findings,
) -> Vec<Branch> {
    let main_line = steps.main_line().len();
    if main_line == tree.len() {
        return Vec::new();
    }
    let problems = problems(tree, steps);
    if problems.is_empty() && names_game(tree.node(0)) {
        return Vec::new();
    }
    let starts_game = |node: Node| {
        if problems.is_empty() {
            names_game(node)
        } else {
            problems.binary_search(&node.index()).is_ok()
        }
    };
    let mut branches: Vec<Branch> = Vec::new();
    // For each node, the one at which its game is named.
    let mut named_at: Vec<Option<usize>> = Vec::with_capacity(tree.len());
    let mut variation = 0;
    for node in tree.nodes() {
        variation += usize::from(node.starts_variation());
        let (index, earlier) = (node.index(), node.parent().and_then(|parent| named_at[parent]));
        let start = earlier.or(starts_game(node).then_some(index));
        named_at.push(start);
        match branches.last_mut() {
            Some(branch) if start == Some(branch.nodes.start) => branch.nodes.end = index + 1,
            _ if start == Some(index) && index >= main_line => {
                let rules = rules_of(&Header::of_branch(node), habits, overrides, findings);
                branches.push(Branch { nodes: index..index + 1, variation, rules });
            }
            _ => {}
        }
    }
    branches
}

/// The rules that one game of a tree is judged by.
fn rules_of(
    header: &Header,
    habits: Habits,
    overrides: &Overrides,
    findings: &mut Findings,
) -> Rules {
    let named = terms::named_rules(header);
    if named.is_none() {
        overrides.report_unknown_rules(header, findings);
    }
    let komi = komi::of_header(header, habits, findings);
    let is_in_stones = komi.is_some_and(|komi| komi.is_in_stones);
    overrides.rules(named, (komi.map(|komi| komi.points), is_in_stones), habits)
}

/// About how many nodes the games would have in all, each with its own copy of its opening. A long
/// node counts as several.
pub(super) fn total_nodes(tree: &Tree, branches: &[Branch]) -> usize {
    const BYTES_OF_A_NODE: usize = 32;
    let mut from_root: Vec<usize> = Vec::with_capacity(tree.len());
    for node in tree.nodes() {
        let bytes: usize = node.properties().map(|property| property.span().range().len()).sum();
        let before = node.parent().map_or(0, |parent| from_root[parent]);
        from_root.push(before + 1 + bytes / BYTES_OF_A_NODE);
    }
    let opening = |branch: &Branch| {
        tree.node(branch.nodes.start).parent().map_or(0, |parent| from_root[parent])
    };
    tree.len() + branches.iter().map(opening).sum::<usize>()
}

/// The nodes of the game on the main line: all that belong to no other game.
pub(crate) fn nodes_of_first(tree: &Tree, branches: &[Branch]) -> Vec<usize> {
    let mut is_kept = vec![true; tree.len()];
    let mut has_kept_child = vec![false; tree.len()];
    for branch in branches {
        is_kept[branch.nodes.clone()].fill(false);
    }
    // A node that leads only to other games is theirs.
    for node in tree.nodes().rev() {
        let index = node.index();
        is_kept[index] &= has_kept_child[index] || node.children().next().is_none();
        has_kept_child[node.parent().unwrap_or(0)] |= is_kept[index];
    }
    (0..tree.len()).filter(|&index| is_kept[index]).collect()
}

impl Branch {
    /// The nodes of this game: the opening that it shares, and then its own.
    pub fn all_nodes(&self, tree: &Tree) -> Vec<usize> {
        let mut nodes: Vec<usize> =
            tree.node(self.nodes.start).ancestors().skip(1).map(Node::index).collect();
        nodes.reverse();
        nodes.extend(self.nodes.clone());
        nodes
    }
}

/// The tree of the game that has these `nodes`. The game's own information replaces that of its
/// opening.
pub(crate) fn tree_of<'t>(tree: &'t Tree, nodes: &[usize]) -> Tree<'t> {
    let own = nodes.iter().map(|&index| tree.node(index)).find(|&node| names_game(node));
    let mut replaced: Vec<PropId> = Vec::new();
    for id in own.into_iter().flat_map(Node::properties).map(Property::id) {
        if id.scope() == Scope::GameInfo && !replaced.contains(&id) {
            replaced.push(id);
        }
    }
    let start = own.map_or(0, Node::index);
    tree.part(nodes, |node, property| node.index() >= start || !replaced.contains(&property.id()))
}

#[test]
fn each_game_has_its_opening_and_its_own_variations() {
    let sgf = "(;KM[6];B[aa](;PB[a]W[bb])(;W[cc](;PB[b]KM[7](;B[dd])(;B[ee]))(;RE[0]))(;W[ff]))";
    let super::Record { tree, branches, .. } = super::Record::of_text(sgf);
    assert_eq!(nodes_of_first(&tree, &branches), [0, 1, 2, 8]);
    let games: Vec<_> =
        branches.iter().map(|game| (game.variation, game.all_nodes(&tree))).collect();
    assert_eq!(games, [(1, vec![0, 1, 3, 4, 5, 6]), (3, vec![0, 1, 3, 7])]);
    let komi = |nodes| tree_of(&tree, nodes).header().number(PropId::KM);
    assert_eq!([komi(&games[0].1), komi(&games[1].1)], [Some(7), Some(6)]);
}
