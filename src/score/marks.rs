//! The territory that a record marks with `TB` and `TW`.

use crate::go::{Color, PointMap};
use crate::record::{Record, point};
use crate::sgf::{PropId, Tree};

/// The marks of the last node that has any, if no stone is played after it.
pub(super) fn read(tree: &Tree, record: &Record) -> Option<PointMap<Option<Color>>> {
    for (index, step) in record.steps.main_line().iter().enumerate().rev() {
        let mut owners = None;
        for property in tree.node(index).properties() {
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
            return owners;
        }
    }
    None
}
