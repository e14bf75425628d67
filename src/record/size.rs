//! The board, if the record is of Go at all.

use crate::diagnostic::{Code, Findings, quoted};
use crate::go::Size;
use crate::sgf::{Header, PropId};

/// The size of the board. `None` unless this is Go on a board that SGF can describe; a finding then
/// says why.
pub(super) fn read(header: &Header, findings: &mut Findings) -> Option<Size> {
    if let Some((property, number)) = header.get(PropId::GM).zip(header.number(PropId::GM))
        && number != 1
    {
        let message = format!("GM[{number}] says that this is {}, not Go", game_named(number));
        findings.report(Code::NotGo, property.span(), message);
        return None;
    }
    let Some(property) = header.get(PropId::SZ) else { return Some(Size::STANDARD) };
    let text = property.text();
    let size = text.parse().ok();
    if size.is_none() {
        let message = format!(
            "SZ {} is no board size from 1 to 52, so no move can be checked",
            quoted(&text)
        );
        findings.report(Code::BadSize, property.span(), message);
    }
    size
}

fn game_named(number: i64) -> &'static str {
    match number {
        2 => "Othello",
        3 => "chess",
        4 => "Gomoku or Renju",
        5 => "nine men's morris",
        6 => "backgammon",
        7 => "Chinese chess",
        8 => "shogi",
        9 => "Lines of Action",
        10 => "Ataxx",
        11 => "Hex",
        18 => "Amazons",
        _ => "another game",
    }
}
