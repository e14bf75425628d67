//! Checks that each name and value has the form that the specification gives it.

use crate::decode::Guessed;
use crate::diagnostic::{Code, Findings, Setting, quoted};
use crate::go::Size;
use crate::record::number::real;
use crate::record::point::{self, BadPoint};
use crate::record::{dialect, read_date};
use crate::sgf::text::is_blank;
use crate::sgf::{Form, Node, PropId, Property};

pub(super) fn check(node: Node, size: Size, is_ff4: bool, findings: &mut Findings) {
    for property in node.properties() {
        if !property.has_plain_name() {
            check_name(property, is_ff4, findings);
        }
        let id = node.meaning(property);
        if !id.form().is_list() && property.values().len() > 1 {
            let outcome =
                if id.form() == Form::Text { "they are joined" } else { "only the first counts" };
            let message = format!("{} takes one value; {outcome}", property.name());
            let report = if id.is_move() { Findings::report_error } else { Findings::report };
            report(findings, Code::BadValue, property.span(), message);
        }
        match id {
            // These were reported as they were read.
            PropId::AB | PropId::AW | PropId::AE | PropId::KM | PropId::HA => {}
            PropId::B | PropId::W => check_pass(property, size, findings),
            // Times had no fixed form before FF[4].
            _ if id.form() == Form::Seconds && (!is_ff4 || is_blank(property.raw())) => {}
            PropId::PL if !is_ff4 && matches!(property.raw(), "1" | "2") => {}
            PropId::SKE if let Some(Guessed { encoding, .. }) = Guessed::read(property.raw()) => {
                let message = format!("the text was converted from {encoding} on a guess");
                findings.report_under(
                    Setting::Encoding,
                    Code::GuessedEncoding,
                    property.span(),
                    message,
                );
            }
            PropId::SKS if dialect::read_names(&property.text()).is_none() => {
                let message = format!(
                    "SKS {} names an unknown habit, so it is ignored",
                    quoted(property.raw())
                );
                findings.report(Code::BadValue, property.span(), message);
            }
            PropId::DT if !property.raw().is_empty() => {
                read_date(&property.text()).reported(Code::BadDate, property, findings);
            }
            _ => check_values(property, id.form(), size, findings),
        }
    }
}

fn check_name(property: Property, is_ff4: bool, findings: &mut Findings) {
    let name = property.name();
    if name.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return;
    }
    if matches!(name, "b" | "w" | "ab" | "aw" | "ae") {
        let message = format!("{name} is in lower case, so its stones are not played");
        findings.report_error(Code::BadPropertyName, property.span(), message);
    } else if name.bytes().all(|letter| letter.is_ascii_lowercase()) {
        let message =
            format!("the name {} has no capitals, so it is an unknown property", quoted(name));
        findings.report(Code::BadPropertyName, property.span(), message);
    } else if name.contains(['\r', '\n']) {
        let message = format!("the name {} is broken over two lines", property.standard_name());
        findings.report(Code::BadPropertyName, property.span(), message);
    } else if is_ff4 {
        let message = format!(
            "FF[4] allows only capitals in a name; {} is read as {}",
            quoted(name),
            quoted(&property.standard_name())
        );
        findings.report(Code::BadPropertyName, property.span(), message);
    }
}

fn check_pass(property: Property, size: Size, findings: &mut Findings) {
    let raw = property.raw_bytes();
    if !matches!(raw, b"" | b"tt") && point::move_point(raw, size) == Ok(None) {
        let message =
            format!("{} has {}, which is read as a pass", property.name(), quoted(property.raw()));
        findings.report(Code::BadValue, property.span(), message);
    }
}

fn check_values(property: Property, form: Form, size: Size, findings: &mut Findings) {
    match form {
        Form::SimpleText | Form::Text => return check_closed(property, form, findings),
        Form::Composed | Form::OldPoints | Form::Unknown => return,
        _ => {}
    }
    if let Some((raw, wanted)) =
        property.values().find_map(|(raw, _)| Some((raw, wanted_instead(raw.trim(), form, size)?)))
    {
        let message = format!("{} has {} where it needs {wanted}", property.name(), quoted(raw));
        findings.report(Code::BadValue, property.span(), message);
    }
}

/// Reports a text that lacks its `]`. Such a text runs on to the end of the next value, and so
/// swallows a property.
fn check_closed(property: Property, form: Form, findings: &mut Findings) {
    let raw = property.raw_bytes();
    let last_bracket = raw.iter().rposition(|byte| matches!(byte, b'[' | b']'));
    let Some(open) = last_bracket.filter(|&at| raw[at] == b'[') else {
        return;
    };
    let swallows = match (raw[..open].strip_suffix(b"\\").unwrap_or(&raw[..open]), &raw[open..]) {
        ([.., b';', b'B' | b'W'], [_, b'a'..=b'z', b'a'..=b'z']) => true,
        (&[.., before, first @ b'A'..=b'Z', second @ b'A'..=b'Z'], _) => {
            form == Form::SimpleText
                && !before.is_ascii_uppercase()
                && PropId::from_name(&[first, second]).describes_game()
        }
        _ => false,
    };
    if swallows {
        let message = format!(
            "{} seems to lack its `]`, and to hold the next property as text",
            property.name()
        );
        findings.report(Code::MissingDelimiter, property.span(), message);
    }
}

/// The kind of value that `raw` should have been, if it does not have its form.
pub(crate) fn wanted_instead(raw: &str, form: Form, size: Size) -> Option<&'static str> {
    let of_point = |bad| match bad {
        BadPoint::Unreadable => "a point",
        BadPoint::OffBoard(_) => "a point on the board",
    };
    let point = |raw: &str| point::point(raw.as_bytes(), size).err().map(of_point);
    match form {
        Form::Nothing => (!raw.is_empty()).then_some("an empty value"),
        Form::Number => raw.parse::<i64>().is_err().then_some("a whole number"),
        Form::Real | Form::Seconds => real(raw).is_none().then_some("a number"),
        Form::Emphasis => (!matches!(raw, "1" | "2")).then_some("1 or 2"),
        Form::Color => (!matches!(raw, "B" | "W")).then_some("B or W"),
        Form::PointsOrNone if raw.is_empty() => None,
        Form::Points | Form::PointsOrNone => point::rectangle(raw, size).err().map(of_point),
        Form::Labels => {
            raw.split_once(':').map_or(Some("a point, a colon and a label"), |(at, _)| point(at))
        }
        Form::Lines => match raw.split_once(':') {
            Some((from, to)) if from != to => point(from).or(point(to)),
            _ => Some("two different points"),
        },
        // A move that names no point is reported with its number, by the check of the moves.
        Form::Move
        | Form::SimpleText
        | Form::Text
        | Form::Composed
        | Form::OldPoints
        | Form::Unknown => None,
    }
}
