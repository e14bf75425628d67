//! The territory that a record marks with `TB` and `TW`.

use super::board::JudgedBoard;
use crate::go::{Color, PointMap};
use crate::record::{Record, point};
use crate::sgf::{Node, PropId};

pub(super) type Marks = PointMap<Option<Color>>;

/// The marks of the last node that has any, if no stone is played after it; and that node.
pub(super) fn read<'r>(record: &'r Record) -> Option<(Marks, Node<'r>)> {
    for (index, step) in record.steps.main_line().iter().enumerate().rev() {
        let node = record.tree.node(index);
        // A stored count may have found no territory at all.
        let is_stored = node.get(PropId::SKR).and(node.get(PropId::TB)).is_some();
        let mut owners = is_stored.then(|| PointMap::new(record.size, None));
        for property in node.properties() {
            let owner = match property.id() {
                PropId::TB => Color::Black,
                PropId::TW => Color::White,
                _ => continue,
            };
            for rectangle in
                property.values().filter_map(|(raw, _)| point::rectangle(raw, record.size).ok())
            {
                let owners = owners.get_or_insert_with(|| PointMap::new(record.size, None));
                rectangle.points().for_each(|point| owners[point] = Some(owner));
            }
        }
        if owners.is_some() || step.has_setup || step.mv().is_some_and(|mv| mv.point.is_some()) {
            return Some((owners?, node));
        }
    }
    None
}

/// The `marks` that the board bears out: those in a region that living stones of that colour enclose.
/// An editor that saves its estimate also marks neutral points, and areas whose border is open.
pub(super) fn enclosed(marks: &Marks, marked: &JudgedBoard) -> Marks {
    let mut enclosed = marks.clone();
    for region in marked.regions() {
        for &point in region.points.iter().filter(|&&point| marks[point] != region.owner()) {
            enclosed[point] = None;
        }
    }
    enclosed
}

/// Whether `marks` are a count of the whole board, and not a remark on a part of it. `marked` has
/// the dead stones that they imply.
pub(super) fn cover(marks: &Marks, marked: &JudgedBoard, has_ended: bool) -> bool {
    /// The eyes of a seki and false eyes are enclosed, and yet go unmarked.
    const SMALL_REGION: usize = 6;
    let (mut counted, mut open, mut left_out) = (0, 0, 0);
    for region in marked.regions() {
        let marked_here = region.points.iter().filter(|&&point| marks[point].is_some()).count();
        let unmarked = region.points.len() - marked_here;
        match region.owner() {
            Some(_) if unmarked > SMALL_REGION && unmarked > marked_here => return false,
            Some(_) => (counted, left_out) = (counted + marked_here, left_out + unmarked),
            None if marked_here > 0 && unmarked > 3 * SMALL_REGION => return false,
            None => open += unmarked,
        }
    }
    let has_marks = |color| marked.size().points().any(|point| marks[point] == Some(color));
    let lacks_a_side = left_out > SMALL_REGION && !Color::BOTH.into_iter().all(has_marks);
    counted > left_out && !lacks_a_side && (has_ended || open < counted)
}
