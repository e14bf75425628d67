//! Turns a tree and its record into diagnostics. Each file looks at one aspect.

pub(crate) mod conditions;
mod moves;
mod placement;
mod result;
mod values;

use crate::diagnostic::Findings;
use crate::go::ByColor;
use crate::record::Record;

/// The state at the end of the main line, which the check of the moves learns on its way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MainLineEnd {
    pub moves: u32,
    pub captures: ByColor<u32>,
}

pub(crate) fn check(record: &Record, findings: &mut Findings) -> MainLineEnd {
    let tree = &record.tree;
    let mut placement = placement::Placement::new(record.is_ff4);
    for node in record.steps.annotated_nodes().map(|index| tree.node(index)) {
        placement.check(tree, node, findings);
        values::check(node, record.size, record.is_ff4, findings);
    }
    result::check(record, findings);
    moves::check(record, findings)
}
