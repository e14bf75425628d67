//! Checks that the recorded result is plausible, without counting the board.

use crate::diagnostic::{Code, Findings};
use crate::go::Points;
use crate::record::{GameResult, Komi, Record};
use crate::sgf::PropId;

pub(super) fn check(record: &Record, findings: &mut Findings) {
    if let Some(result) = record.terms.result
        && let Some(why) = against_komi(result, record)
        && let Some(property) = record.tree.header().get(PropId::RE)
    {
        findings.report(Code::ImplausibleResult, property.span(), why);
    }
}

fn against_komi(result: GameResult, record: &Record) -> Option<String> {
    let (margin, komi) = (result.margin()?, record.komi.written().unwrap_or_default());
    // Ing rules share out the points in a seki, and a draw may be agreed over a cycle.
    let is_exempt = record.rules.button || record.rules.black_wins_ties || margin == Points::ZERO;
    let fits = |komi: Points| (margin + komi).is_whole();
    if is_exempt || fits(komi) || record.komi.likely().is_some_and(fits) {
        return None;
    }
    if record.komi != Komi::Unknown {
        return Some(format!(
            "no count with komi {komi} gives {result}: the two are not a whole number apart"
        ));
    }
    // A komi that cannot be read has a finding of its own.
    let lacks_komi = record.tree.header().get(PropId::KM).is_none();
    lacks_komi.then(|| format!("{result} needs a komi with a half point, and no KM gives one"))
}
