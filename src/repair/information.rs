//! Edits to the game information: its spellings, and a handicap that it only implies.

use crate::diagnostic::{Code, Edit, Safety, Span};
use crate::game::Game;
use crate::go::Rules;
use crate::record::{Record, spelling};
use crate::sgf::PropId;

pub(super) fn edits(game: &Game, record: &Record, edits: &mut Vec<Edit>) {
    let (header, terms) = (record.tree.header(), &record.terms);
    // Once a komi in stones is in points, the rules that it implied have to be named.
    let komi_implies_rules = terms.rules.name.is_none()
        && terms.rules.scoring != Rules::assumed_for(terms.komi.written(), false).scoring;
    for spelling in spelling::repairs(terms, &header) {
        let code = match spelling.id {
            PropId::KM => Some(Code::BadKomi),
            PropId::RE => Some(Code::BadResult),
            PropId::DT => Some(Code::BadDate),
            _ => None,
        };
        let is_safe = spelling.is_certain && !(spelling.id == PropId::KM && komi_implies_rules);
        let edit = game.edit_for_spelling(&spelling);
        edits.extend(edit.map(|edit| Edit { code, ..edit.rated(Safety::safe_if(is_safe)) }));
    }
    let implied = &terms.handicap.implied;
    if !implied.points.is_empty()
        && let Some(count) = header.get(PropId::HA)
    {
        let stones: String = implied.points.iter().map(|point| format!("[{point}]")).collect();
        let after = Span::at(count.span().end);
        let message = format!("set up the handicap at {}", implied.names(record.size));
        edits.push(
            Edit::replace(after, format!("AB{stones}"), message)
                .mending(Code::ImpliedHandicap)
                .rated(Safety::safe_if(!implied.is_guess)),
        );
    }
}
