//! What each node does to the board.

use super::point::{self, BadPoint, Rectangle};
use crate::diagnostic::{Code, Diagnostic, Findings, quoted};
use crate::go::{Color, Move, Size};
use crate::sgf::{PropId, Property, Tree};

/// The move of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    Move(Move),
    /// A move that names no point of the board.
    Lost(Color, BadPoint),
}

impl Play {
    /// A lost move is made as a pass, so that the moves after it keep their numbers.
    #[inline]
    pub fn as_move(self) -> Move {
        match self {
            Play::Move(mv) => mv,
            Play::Lost(color, _) => Move { color, point: None },
        }
    }
}

/// Points that a node fills or clears before its move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub node: u32,
    pub points: Rectangle,
    pub content: Option<Color>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub play: Option<Play>,
    pub has_setup: bool,
    /// It has more than one child.
    pub is_fork: bool,
    /// It holds anything besides one move written in the usual way.
    pub is_annotated: bool,
}

/// One step for each node of the tree, in the same order.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    steps: Vec<Step>,
    setups: Vec<Setup>,
    main_line_len: usize,
}

impl Steps {
    /// `None` if more than `setup_limit` points are set up.
    pub fn read(
        tree: &Tree,
        size: Size,
        setup_limit: usize,
        findings: &mut Findings,
    ) -> Option<Steps> {
        let mut steps: Vec<Step> = Vec::with_capacity(tree.len());
        let mut setups = Vec::new();
        let mut main_line_len = tree.len();
        for node in tree.nodes() {
            if node.starts_variation()
                && let Some(parent) = node.parent()
            {
                steps[parent].is_fork = true;
                main_line_len = main_line_len.min(node.index());
            }
            let is_annotated = node.properties().len() != 1;
            let mut step = Step { play: None, has_setup: false, is_fork: false, is_annotated };
            for property in node.properties() {
                let id = property.id();
                if id.is_move() {
                    let color = if id == PropId::B { Color::Black } else { Color::White };
                    step.play = Some(match point::move_point(property.raw_bytes(), size) {
                        Ok(point) => Play::Move(Move { color, point }),
                        Err(bad) => Play::Lost(color, bad),
                    });
                    step.is_annotated |= !property.is_short();
                } else {
                    let before = setups.len();
                    read_setup(property, node.index(), size, &mut setups, findings);
                    step.has_setup |= setups.len() > before;
                    step.is_annotated = true;
                }
            }
            steps.push(step);
        }
        if setups.iter().map(|setup| setup.points.area()).sum::<usize>() > setup_limit {
            let message = format!(
                "the game sets up more than {setup_limit} points; --max-setup-stones raises the limit"
            );
            findings.report(Code::LimitExceeded, tree.node(0).span(), message);
            return None;
        }
        Some(Steps { steps, setups, main_line_len })
    }

    pub fn all(&self) -> &[Step] {
        &self.steps
    }

    pub fn main_line(&self) -> &[Step] {
        &self.steps[..self.main_line_len]
    }

    pub fn main_moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.main_line().iter().filter_map(|step| step.play.map(Play::as_move))
    }

    /// The setup of the nodes in a range.
    pub fn setups(&self, nodes: std::ops::Range<usize>) -> &[Setup] {
        let first_of = |node| self.setups.partition_point(|setup| (setup.node as usize) < node);
        &self.setups[first_of(nodes.start)..first_of(nodes.end)]
    }
}

fn read_setup(
    property: Property,
    node: usize,
    size: Size,
    setups: &mut Vec<Setup>,
    findings: &mut Findings,
) {
    let content = match property.id() {
        PropId::AB => Some(Color::Black),
        PropId::AW => Some(Color::White),
        PropId::AE => None,
        _ => return,
    };
    for (raw, span) in property.values() {
        let name = property.name();
        match point::rectangle(raw, size) {
            Ok(points) => setups.push(Setup { node: node as u32, points, content }),
            Err(_) if raw.trim().is_empty() => {
                findings.report(Code::BadValue, property.span(), format!("{name} lists no point"))
            }
            Err(BadPoint::Unreadable) => {
                findings.report(
                    Code::BadMove,
                    span,
                    format!("{name} lists {}, which is no point", quoted(raw)),
                );
            }
            Err(BadPoint::OffBoard(point)) => {
                let message = format!("{name} lists {point}, which is outside the {size} board");
                findings.push(Diagnostic {
                    point: Some(point),
                    ..Diagnostic::new(Code::OffBoard, span, message)
                });
            }
        }
    }
}
