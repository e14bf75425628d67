//! Edits to the game information: its spellings, and a handicap that it only implies.

use crate::diagnostic::{Code, Edit, Safety, Span, quoted};
use crate::record::spelling::{self, Respelling};
use crate::record::{Header, Record};
use crate::sgf::{PropId, Tree};

pub(super) fn edits(tree: &Tree, record: &Record, edits: &mut Vec<Edit>) {
    let header = Header::of(tree);
    for Respelling { property, name, text, is_certain, says_more } in
        spelling::respellings(&header, record)
    {
        let mut new = format!("{name}[{text}]");
        let mut message = format!("rewrote {name} {} as {text}", quoted(&property.text()));
        let mut safety = Safety::safe_if(is_certain);
        if says_more {
            new += &format!("{name}X[{}]", property.raw());
            message += &format!(", and kept the old text in {name}X");
        }
        if name == "KM" && spelling::komi_implies_rules(&header, record) {
            new += "RU[Chinese]";
            message += ", and named the Chinese rules that a komi in stones implies";
            safety = Safety::Unsafe;
        }
        let code = match name {
            "KM" => Some(Code::BadKomi),
            "RE" => Some(Code::BadResult),
            "DT" => Some(Code::BadDate),
            _ => None,
        };
        edits.push(Edit { code, ..Edit::replace(property.span(), new, message).rated(safety) });
    }
    let implied = &record.handicap.implied;
    if let Some(count) = header.get(PropId::HA).filter(|_| !implied.points.is_empty()) {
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
