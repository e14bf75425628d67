//! Edits to the game information: its spellings, and a handicap that it only implies.

use crate::diagnostic::{Code, Edit, Safety, Span, quoted};
use crate::record::Record;
use crate::record::spelling::{self, Respelling};
use crate::sgf::PropId;

pub(super) fn edits(record: &Record, edits: &mut Vec<Edit>) {
    let header = record.tree.header();
    for Respelling { property, id, text, is_certain, says_more } in spelling::respellings(record) {
        let name = id.name().unwrap_or_default();
        let mut new = format!("{name}[{text}]");
        let mut message = format!("rewrote {name} {} as {text}", quoted(&property.text()));
        let mut safety = Safety::safe_if(is_certain);
        if says_more {
            new += &format!("{name}X[{}]", property.raw());
            message += &format!(", and kept the old text in {name}X");
        }
        if id == PropId::KM && spelling::komi_implies_rules(record) {
            new += "RU[Chinese]";
            message += ", and named the Chinese rules that a komi in stones implies";
            safety = Safety::Unsafe;
        }
        let code = match id {
            PropId::KM => Some(Code::BadKomi),
            PropId::RE => Some(Code::BadResult),
            PropId::DT => Some(Code::BadDate),
            _ => None,
        };
        edits.push(Edit { code, ..Edit::replace(property.span(), new, message).rated(safety) });
    }
    let implied = &record.handicap.implied;
    if !implied.points.is_empty()
        && let Some(count) = header.get(PropId::HA)
    {
        let stones: String = implied.points.iter().map(|point| format!("[{point}]")).collect();
        let after = Span { start: count.span().end, ..count.span() };
        let message = format!("set up the handicap at {}", implied.names(record.size));
        edits.push(
            Edit::replace(after, format!("AB{stones}"), message)
                .mending(Code::ImpliedHandicap)
                .rated(Safety::safe_if(!implied.is_guess)),
        );
    }
}
