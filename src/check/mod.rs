//! Turns a tree and its record into diagnostics. Each file looks at one aspect.

pub(crate) mod conditions;
mod moves;
mod placement;
mod result;
pub(crate) mod values;

use crate::diagnostic::Findings;
use crate::go::ByColor;
use crate::record::Record;

/// The state at the end of the main line, which the check of the moves learns on its way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MainLineEnd {
    pub moves: u32,
    pub captures: ByColor<u32>,
}

pub(crate) fn check(record: &Record, findings: &mut Findings) -> MainLineEnd {
    let tree = &record.tree;
    let mut placement = placement::Placement::new(record.is_ff4);
    for node in record.steps.annotated_nodes().map(|index| tree.node(index)) {
        placement.check(tree, node, findings);
        values::check(node, record.size, record.is_ff4, findings);
    }
    result::check(record, findings);
    moves::check(record, findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(sgf: &str) -> Vec<String> {
        let mut findings = Findings::new(20);
        check(&Record::of_text(sgf), &mut findings);
        findings.finish().iter().map(|found| format!("{} {}", found.severity, found.code)).collect()
    }

    #[test]
    fn a_server_excuses_what_it_is_known_to_do() {
        let cycle = "SZ[9]RU[Chinese]AB[ba][ab]AW[bb][cb][da];B[ca];W[aa];B[ba])";
        assert_eq!(codes(&format!("(;{cycle}")), ["error superko"]);
        assert_eq!(codes(&format!("(;PC[OGS]{cycle}")), ["warning superko"]);
    }

    #[test]
    fn the_loser_may_make_the_last_move() {
        assert!(codes("(;RE[W+T];B[aa])").is_empty() && codes("(;RE[W+R];B[aa])").is_empty());
    }

    #[test]
    fn a_turn_that_is_named_beside_a_move_is_that_move_or_the_next() {
        for play in [";B[aa]PL[W];W[bb]", ";B[aa]PL[B];B[bb]", ";B[aa];B[bb]PL[B];W[cc];W[dd]PL[W]"]
        {
            assert!(codes(&format!("(;{play})")).is_empty(), "{play}");
        }
        assert_eq!(codes("(;;B[aa];W[bb];PL[W];B[cc])"), ["warning turn-order"]);
    }

    #[test]
    fn each_game_of_a_tree_is_judged_by_its_own_rules() {
        let game = |rules| format!("(;PB[x]RU[{rules}];B[aa])");
        let tree = |first, second| format!("(;SZ[9]AW[ba][ab]{}{})", game(first), game(second));
        assert_eq!(codes(&tree("Japanese", "NZ")), ["error suicide"]);
        assert_eq!(codes(&tree("Japanese", "Japanese")), ["error suicide"; 2]);
    }
}
