//! The effect of each node on the board: its setup and its move.

use std::ops::Range;

use super::point::{self, BadPoint};
use crate::diagnostic::{Code, Diagnostic, Findings, Setting, quoted};
use crate::go::{Color, Move, PackedMove, Rectangle, Size};
use crate::sgf::{Node, PropId, Property, Tree};

/// Points that a node fills or clears before its move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub node: u32,
    pub points: Rectangle,
    pub content: Option<Color>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    pub packed: Option<PackedMove>,
    /// The node's move names no point of the board. It is played as a pass, so that the moves after
    /// it keep their numbers.
    pub is_lost: bool,
    pub has_setup: bool,
    /// The node has more than one child.
    pub is_fork: bool,
    /// The node is a second or later child.
    pub starts_variation: bool,
    /// The node holds anything besides one move written in the usual way.
    pub is_annotated: bool,
    /// This node and the one before it are plain moves by different sides, as nearly all nodes are.
    pub is_routine: bool,
}

impl Step {
    pub fn mv(&self) -> Option<Move> {
        self.packed.map(PackedMove::unpack)
    }
}

/// One step for each node of the tree, in the same order.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    steps: Vec<Step>,
    setups: Vec<Setup>,
    annotated: Vec<u32>,
    main_line_len: usize,
    /// The first node whose setup names no point of the board.
    lost_setup: Option<usize>,
    /// The moves from `SKF` on, each with its node. A count once added them, so they are not play.
    added: Vec<(usize, Move)>,
}

impl Steps {
    /// Reads the step of each node. `None` if more than `setup_limit` points are set up.
    pub fn read(
        tree: &Tree,
        size: Size,
        setup_limit: usize,
        findings: &mut Findings,
    ) -> Option<Steps> {
        let (mut setups, mut annotated) = (Vec::new(), Vec::new());
        let (mut main_line_len, mut lost_setup) = (tree.len(), None);
        let mut steps = Vec::with_capacity(tree.len());
        while steps.len() < tree.len() {
            annotated.push(steps.len() as u32);
            steps.push(read_step(
                tree.node(steps.len()),
                size,
                &mut setups,
                &mut lost_setup,
                findings,
            ));
            read_plain_moves(tree.plain_moves_from(steps.len()), size, &mut steps);
        }
        // A plain move always continues the node before it, and so starts no variation.
        for node in annotated.iter().map(|&index| tree.node(index as usize)) {
            if node.starts_variation() {
                steps[node.parent()?].is_fork = true;
                steps[node.index()].starts_variation = true;
                main_line_len = main_line_len.min(node.index());
            }
        }
        if setups.iter().map(|setup| setup.points.area()).sum::<usize>() > setup_limit {
            let message = format!("the game sets up more than {setup_limit} points");
            findings.report_under(
                Setting::SetupStones,
                Code::LimitExceeded,
                tree.node(0).span(),
                message,
            );
            return None;
        }
        let mut steps =
            Steps { steps, setups, annotated, main_line_len, lost_setup, added: Vec::new() };
        steps.set_added_moves_apart(tree);
        Some(steps)
    }

    fn set_added_moves_apart(&mut self, tree: &Tree) {
        let main_line_len = self.main_line_len;
        let has = |node: usize, id| node < main_line_len && tree.node(node).get(id).is_some();
        let Some(first) = self.annotated_nodes().find(|&node| has(node, PropId::SKF)) else {
            return;
        };
        let last = (first..main_line_len)
            .find(|&node| has(node, PropId::SKR))
            .unwrap_or(main_line_len - 1);

        // Someone who has played on from them has made them part of the game.
        if self.steps[last + 1..main_line_len].iter().any(|step| step.packed.is_some()) {
            return;
        }
        for node in first..=last {
            let step = &mut self.steps[node];
            self.added.extend(step.packed.take().map(|mv| (node, mv.unpack())));
            step.is_routine = false;
        }
    }

    pub fn added_moves(&self) -> &[(usize, Move)] {
        &self.added
    }

    pub fn all(&self) -> &[Step] {
        &self.steps
    }

    /// The nodes that hold anything besides one move written in the usual way.
    pub fn annotated_nodes(&self) -> impl Iterator<Item = usize> {
        self.annotated.iter().map(|&node| node as usize)
    }

    pub fn main_line(&self) -> &[Step] {
        &self.steps[..self.main_line_len]
    }

    pub fn main_moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.main_line().iter().filter_map(|step| step.mv())
    }

    /// The nodes whose setup comes before the first move.
    pub fn opening_nodes(&self) -> Range<usize> {
        0..self
            .main_line()
            .iter()
            .position(|step| step.mv().is_some())
            .map_or(self.main_line_len, |node| node + 1)
    }

    /// Whether the record sets up any point before its first move.
    pub fn has_opening_setup(&self) -> bool {
        !self.setups(self.opening_nodes()).is_empty()
    }

    /// The first thing on the main line that a list of stones and moves cannot say.
    pub fn beyond_moves(&self) -> Option<String> {
        let mut moves = 0;
        if self.lost_setup.is_some_and(|node| node < self.main_line_len) {
            return Some("a stone that is set up names no point of the board".to_owned());
        }
        for step in self.main_line() {
            if step.has_setup && moves > 0 {
                return Some(format!("setup changes the board after move {moves}"));
            }
            moves += u32::from(step.packed.is_some());
            if step.is_lost {
                return Some(format!("move {moves} names no point of the board"));
            }
        }
        None
    }

    /// The setup of the nodes in a range.
    pub fn setups(&self, nodes: Range<usize>) -> &[Setup] {
        let first_of = |node| self.setups.partition_point(|setup| (setup.node as usize) < node);
        &self.setups[first_of(nodes.start)..first_of(nodes.end)]
    }
}

/// Adds steps for as long as the moves are on the board.
#[inline(never)]
fn read_plain_moves(moves: impl Iterator<Item = PackedMove>, size: Size, steps: &mut Vec<Step>) {
    let mut moves = moves.take_while(|mv| size.contains(mv.point()));
    let Some(mut last) = moves.next() else { return };
    steps.push(Step { packed: Some(last), ..Step::default() });
    for mv in moves {
        let is_routine = std::mem::replace(&mut last, mv).color() != mv.color();
        steps.push(Step { packed: Some(mv), is_routine, ..Step::default() });
    }
}

fn read_step(
    node: Node,
    size: Size,
    setups: &mut Vec<Setup>,
    lost_setup: &mut Option<usize>,
    findings: &mut Findings,
) -> Step {
    let first_setup = setups.len();

    for property in node.properties() {
        if !read_setup(property, node.index(), size, setups, findings) {
            lost_setup.get_or_insert(node.index());
        }
    }
    // Editors clear a point and then fill it, or fill it and then clear it, so the order counts. A
    // property that is given twice stands where it first came, as it does once the two are joined.
    let mut order = Vec::new();
    setups[first_setup..].sort_by_cached_key(|setup| {
        if !order.contains(&setup.content) {
            order.push(setup.content);
        }
        order.iter().position(|&content| content == setup.content)
    });
    let read = node
        .move_property()
        .and_then(|mv| Some((mv.id().mover()?, point::move_point(mv.raw_bytes(), size))));
    Step {
        packed: read.map(|(color, point)| Move { color, point: point.unwrap_or(None) }.into()),
        is_lost: read.is_some_and(|(_, point)| point.is_err()),
        has_setup: setups.len() > first_setup,
        is_annotated: true,
        ..Step::default()
    }
}

/// Reads the points that a property sets up. Returns false if a value names no point of the board.
fn read_setup(
    property: Property,
    node: usize,
    size: Size,
    setups: &mut Vec<Setup>,
    findings: &mut Findings,
) -> bool {
    let Some(content) = property.id().setup_content() else { return true };
    let mut is_whole = true;
    for (raw, span) in property.values() {
        let name = property.name();
        match point::rectangle(raw, size) {
            Ok(points) => setups.push(Setup { node: node as u32, points, content }),
            Err(_) if raw.trim().is_empty() => {
                findings.report(Code::BadValue, property.span(), format!("{name} lists no point"))
            }
            Err(BadPoint::Unreadable) => {
                is_whole = false;
                findings.report(
                    Code::BadMove,
                    span,
                    format!("{name} lists {}, which is no point", quoted(raw)),
                );
            }
            Err(BadPoint::OffBoard(point)) => {
                is_whole = false;
                let message = format!("{name} lists {point}, which is outside the {size} board");
                findings.push(Diagnostic {
                    point: Some(point),
                    ..Diagnostic::new(Code::OffBoard, span, message)
                });
            }
        }
    }
    is_whole
}
