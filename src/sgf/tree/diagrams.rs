//! Hangs each commentary diagram on the node where it starts, or else where it leaves the game.
//!
//! A diagram is read as a variation from the root: a node with its title, the moves of the game so
//! far, and then its own.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Node, Tree};
use crate::sgf::{Builder, PropId};

struct Diagram {
    /// The node with its title.
    title: usize,
    /// The diagram's nodes, without the moves of the game that it replays. The first of them also
    /// takes the title's properties.
    own: Range<usize>,
    parent: usize,
}

impl Tree<'_> {
    /// Attaches each diagram to the game. `titles` are the first nodes of the diagrams, which
    /// follow all of the game's own.
    pub fn graft_diagrams(&mut self, titles: &[usize]) {
        let Some(&game_len) = titles.first() else { return };
        // A node may only follow the last one, or one of its ancestors.
        let mut game: Vec<Node> = self.node(game_len - 1).ancestors().collect();
        game.reverse();
        game.retain(|node| node.move_property().is_some());
        let ends = titles[1..].iter().copied().chain([self.len()]);
        let mut diagrams: Vec<Diagram> =
            titles.iter().zip(ends).map(|(&title, end)| self.diagram(title..end, &game)).collect();
        tiny_sort::stable::sort_by_key(&mut diagrams, |diagram| Reverse(diagram.parent));

        let mut builder = Builder::with_room(self.text.len());
        for node in self.nodes().take(game_len) {
            builder.node_below(node.parent().unwrap_or(0) as u32, node.span().start);
            node.properties().for_each(|property| builder.copy(property));
        }
        for Diagram { title, own, parent } in diagrams {
            let first = builder.len();
            for node in own.clone().map(|index| self.node(index)) {
                let within = node.parent().and_then(|parent| parent.checked_sub(own.start));
                builder.node_below(
                    within.map_or(parent, |place| first + place) as u32,
                    node.span().start,
                );
                if node.index() == own.start && own.start != title {
                    self.node(title).properties().for_each(|property| builder.copy(property));
                }
                node.properties().for_each(|property| builder.copy(property));
            }
        }
        let Tree { nodes, properties, values, first_variation, .. } =
            builder.finish(self.text().into());
        (self.nodes, self.properties, self.values) = (nodes, properties, values);
        self.first_variation = first_variation;
        self.next_siblings.take();
    }

    /// Works out where the diagram with these `nodes` leaves the game. `game` are the nodes of the
    /// game's moves.
    fn diagram(&self, nodes: Range<usize>, game: &[Node]) -> Diagram {
        let title = self.node(nodes.start);
        let changes_board = |id: PropId| id.is_move() || id.setup_content().is_some();
        let goes_on = |node: Node| node.children().count() == 1;
        if title.properties().any(|property| changes_board(property.id())) || !goes_on(title) {
            return Diagram { title: nodes.start, own: nodes, parent: 0 };
        }
        let mv = |node: Node<'_>| node.move_property().map(|mv| (mv.id(), mv.raw().to_owned()));
        // A move with a comment is the diagram's own, so that nothing is lost.
        let is_replayed = |&(index, &played): &(usize, &Node)| {
            let node = self.node(index);
            node.properties().len() == 1 && goes_on(node) && mv(node) == mv(played)
        };
        let replayed = (nodes.start + 1..nodes.end).zip(game).take_while(is_replayed).count();
        // On the last node it would go on with the game, as if it had been played.
        let replayed = replayed.min(game.len().saturating_sub(1));
        // The diagram's comment counts from the move that `PT` names, even if the game has that too.
        let first =
            title.get(PropId::from_name(b"PT")).and_then(|first| first.raw().parse::<usize>().ok());
        let replayed = first.map_or(replayed, |first| replayed.min(first.saturating_sub(1)));
        let parent = replayed.checked_sub(1).map_or(0, |last| game[last].index());
        Diagram { title: nodes.start, own: nodes.start + 1 + replayed..nodes.end, parent }
    }
}

#[test]
fn diagrams_branch_where_they_leave_the_game_and_keep_their_titles() {
    let sgf = "(;SZ[9];B[aa](RN[x];B[aa];W[ee]);W[bb];B[cc](RN[y];B[aa];W[bb];B[ff];W[gg]);W[dd])";
    let (tree, _) = crate::sgf::parse(sgf.into(), 99, &mut crate::diagnostic::Findings::new(9));
    let values = |node: Node| node.properties().map(|property| property.raw()).collect::<String>();
    let nodes: Vec<_> =
        tree.nodes().skip(5).map(|node| (node.parent().unwrap(), values(node))).collect();
    assert_eq!(nodes, [(2, "yff".into()), (5, "gg".into()), (1, "xee".into())]);
}
