//! Checks that the recorded result is plausible, without counting the board.

use crate::diagnostic::{Code, Findings};
use crate::go::Points;
use crate::record::{GameResult, Header, Record, Server, Victory};
use crate::sgf::{PropId, Tree};

pub(super) fn check(tree: &Tree, record: &Record, findings: &mut Findings) {
    // The last move of a game that is cut off says nothing about its result.
    if findings.has(Code::CutOff) {
        return;
    }
    if let Some(result) = record.result
        && let Some(why) =
            against_komi(result, tree, record).or_else(|| against_last_move(result, record))
        && let Some(property) = Header::of(tree).get(PropId::RE)
    {
        findings.report(Code::ImplausibleResult, property.span(), why);
    }
}

fn against_komi(result: GameResult, tree: &Tree, record: &Record) -> Option<String> {
    let (margin, komi) = (result.margin()?, record.komi.unwrap_or_default());
    // Ing rules share out the points in a seki, and a draw may be agreed over a cycle.
    let is_exempt = record.rules.button || record.rules.black_wins_ties || margin == Points::ZERO;
    if is_exempt || (margin + komi).is_whole() {
        return None;
    }
    if record.komi.is_some() {
        return Some(format!(
            "no count with komi {komi} gives {result}: the two are not a whole number apart"
        ));
    }
    // A komi that cannot be read has a finding of its own.
    let lacks_komi = Header::of(tree).get(PropId::KM).is_none();
    lacks_komi.then(|| format!("{result} needs a komi with a half point, and no KM gives one"))
}

fn against_last_move(result: GameResult, record: &Record) -> Option<String> {
    let GameResult::Win(winner, victory) = result else { return None };
    let loser = record.steps.main_moves().next_back().filter(|last| last.color != winner)?.color;
    match victory {
        // A server lets a player resign at any moment.
        Victory::Resignation if record.server == Server::Other => {
            Some(format!("{loser} resigned, but also made the last move"))
        }
        Victory::Time if record.server == Server::Other => {
            Some(format!("{loser} lost on time, but also made the last move"))
        }
        _ => None,
    }
}
