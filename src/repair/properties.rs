//! Edits to the properties of a node: old names, repeats, and odd moves.

use std::borrow::Cow;

use crate::diagnostic::{Code, Edit, Safety, Span};
use crate::go::{Point, Size};
use crate::record::Record;
use crate::record::point::{self, BadPoint};
use crate::record::repeats::{self, Repeats};
use crate::sgf::{Form, Node, Property, extra};

pub(super) fn edits(record: &Record, edits: &mut Vec<Edit>) {
    let tree = &record.tree;
    for node in record.steps.annotated_nodes().map(|index| tree.node(index)) {
        edits.extend(node.properties().filter_map(|property| rename(node, property)));
        edits.extend(node.properties().filter_map(drop_equal_values));
        edits.extend(
            node.move_property().and_then(|mv| respell_move(mv, record.size, record.is_ff4)),
        );
        for repeats in node.repeated_properties() {
            edits.push(merge(tree.text(), &repeats).mending(Code::RepeatedProperty));
        }
    }
}

fn rename(node: Node, property: Property) -> Option<Edit> {
    let meaning = node.meaning(property);
    let alias =
        if meaning != property.id() && node.get(meaning).is_none() { meaning.name() } else { None };
    let (old, new) =
        (property.name(), alias.map_or_else(|| property.standard_name(), Cow::Borrowed));
    let code = alias.is_none().then_some(Code::BadPropertyName);
    (old != new).then(|| Edit {
        code,
        ..Edit::replace(property.name_span(), &*new, format!("renamed {old} to {new}"))
    })
}

/// The edit that drops a doubled value, as in the `CA[UTF-8][UTF-8]` of some servers. A doubled
/// move may be a lost move, and stays.
fn drop_equal_values(property: Property) -> Option<Edit> {
    if property.id().form().is_list() || property.id().is_move() {
        return None;
    }
    let (first, kept) = property.values().next()?;
    let (_, last) = property.values().skip(1).last()?;
    property.values().all(|(raw, _)| raw == first).then(|| {
        let message = format!("removed a repeat of the value of {}", property.name());
        Edit::replace(Span { start: kept.end, end: last.end }, "", message).mending(Code::BadValue)
    })
}

fn respell_move(property: Property, size: Size, is_ff4: bool) -> Option<Edit> {
    let (raw, span) = property.values().next()?;
    // Before FF[4] a pass had no other spelling.
    let pass = if is_ff4 || size.contains(Point::at(19, 19)) { "" } else { "tt" };
    let (new, safety) = match point::move_point(raw.as_bytes(), size) {
        Ok(Some(point)) => (point.to_string(), Safety::Safe),
        Ok(None) if raw.is_empty() => return None,
        Ok(None) => (pass.to_owned(), Safety::Safe),
        // Some writers take `tt` to mean one past the edge, whatever the size.
        Err(BadPoint::OffBoard(point))
            if (point.column(), point.row()) == (size.width(), size.height()) =>
        {
            (pass.to_owned(), Safety::Unsafe)
        }
        // The character before `a` is what a writer makes of the coordinate -1.
        Err(_) if raw == "``" => (pass.to_owned(), Safety::Unsafe),
        Err(_) => return None,
    };
    let name = property.name();
    (new != raw).then(|| {
        let message = format!("rewrote {name}[{raw}] as {name}[{new}]");
        let code = match safety {
            Safety::Safe => (raw != "tt" && new.len() != 2).then_some(Code::BadValue),
            Safety::Unsafe => Some(Code::BadMove),
        };
        Edit { code, ..Edit::replace(span, new, message).rated(safety) }
    })
}

/// Leaves one of `repeats`, which share a name, and loses nothing that the others say.
fn merge(text: &str, repeats: &[Property]) -> Edit {
    let texts: Vec<_> = repeats.iter().map(|property| property.text()).collect();
    let (kept, news) = match repeats::resolve(repeats[0].id().form(), &texts) {
        Repeats::One { kept, others } => (kept, others),
        Repeats::Joined => {
            let mut filled = (0..texts.len()).filter(|&place| !texts[place].is_empty());
            (filled.next().unwrap_or(0), filled.collect())
        }
    };
    let (first, name) = (repeats[kept], repeats[kept].standard_name());
    let others =
        || repeats.iter().enumerate().filter(|&(index, _)| index != kept).map(|(_, &other)| other);
    let values =
        |property: Property| &text[property.name_span().range().end..property.span().range().end];
    let news = news.into_iter().map(|place| repeats[place]);
    let news = news.filter(|&other| values(other) != values(first));

    let end = first.span().end;
    let (at, addition, message) = match first.id().form() {
        form if form.is_list() => {
            (end, news.map(values).collect(), format!("joined the values of {name}"))
        }
        Form::Text => {
            let lines = news.flat_map(Property::values).map(|(raw, _)| format!("\n{raw}"));
            (
                first.values().last().map_or(end, |(_, span)| span.end),
                lines.collect(),
                format!("joined the texts of {name}"),
            )
        }
        _ => match news.map(values).collect::<String>() {
            others if others.is_empty() => (end, others, format!("removed a repeat of {name}")),
            others => {
                let extra = extra::name_for(&name);
                let message = format!("kept the first {name}, and moved the rest to {extra}");
                (end, extra + &others, message)
            }
        },
    };
    let mut edit = Edit::replace(Span::at(at), addition, message);
    edit.parts.extend(others().map(|other| (other.span(), String::new())));
    edit
}
