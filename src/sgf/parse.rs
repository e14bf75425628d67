//! Parses one game: by the grammar if it is sound, and otherwise by recovery.

use std::borrow::Cow;

use super::{Property, Tree, grammar, recovery, token};
use crate::diagnostic::Findings;

/// Parses the first game in `text`. If another follows, also gives the offset of its start.
/// The tree has no nodes if there is no game, or if it has more than `node_limit`.
pub(crate) fn parse<'a>(
    text: Cow<'a, str>,
    node_limit: usize,
    findings: &mut Findings,
) -> (Tree<'a>, Option<usize>) {
    let Some(built) = grammar::parse(text.as_bytes(), node_limit) else {
        return recovery::parse(text, node_limit, findings);
    };
    // Some damage is still grammatical: a lost `;` leaves two moves in a node, and after a lost `]` a
    // value runs on over the next `[`.
    let has_double_move = built.has_double_move();
    let has_inner_bracket =
        memchr::memchr_iter(b'[', text.as_bytes()).count() > built.value_count();
    let tree = built.finish(text);
    let runs_on =
        |property: Property| property.values().any(|(raw, _)| token::runs_on(raw, property.id()));
    if has_double_move || has_inner_bracket && tree.stored_properties().any(runs_on) {
        return recovery::parse(tree.into_text(), node_limit, findings);
    }
    (tree, None)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each node as `parent>properties`, and the codes reported.
    fn outline(text: &str) -> (String, Vec<&'static str>) {
        let mut findings = Findings::new(20);
        let (tree, _) = parse(text.into(), 1000, &mut findings);
        describe(&tree, findings)
    }

    fn describe(tree: &Tree, findings: Findings) -> (String, Vec<&'static str>) {
        let nodes = tree.nodes().map(|node| {
            let properties = node.properties().map(|property| {
                let values: Vec<_> = property.values().map(|(raw, _)| raw).collect();
                format!("{}={}", property.standard_name(), values.join("|"))
            });
            format!("{}>{}", node.parent().unwrap_or(0), properties.collect::<Vec<_>>().join(","))
        });
        let codes = findings.finish().iter().map(|found| found.code.name()).collect();
        (nodes.collect::<Vec<_>>().join(" "), codes)
    }

    #[test]
    fn sound_text_has_no_findings() {
        let (nodes, codes) =
            outline("( ;AddBlack [aa]\n[bb]C[a \\] (;x)] (;B[cc];W[]\n;B[]) (;B[dd]) )\n");
        assert_eq!(nodes, "0>AB=aa|bb,C=a \\] (;x) 0>B=cc 1>W= 2>B= 0>B=dd");
        assert!(codes.is_empty());
    }

    #[test]
    fn the_grammar_takes_what_ff4_allows_and_nothing_else() {
        let is_grammatical = |text: &str| grammar::parse(text.as_bytes(), 1000).is_some();
        for text in
            ["(;)", "(;;B[aa] [bb])", " ( ; AB [aa]\n[bb] ;B[cc]C[\\]\\\\] (;W[]) (;W[dd](;)) )\n"]
        {
            assert!(is_grammatical(text), "{text}");
        }
        for text in
            ["()", "(B[aa])", "(;B)", "(;[aa])", "(;Black[aa])", "(;C[\\])", "(;(;);)", "(;)x"]
        {
            assert!(!is_grammatical(text), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(20_000))]

        /// Recovery takes no shortcut, so it is the grammar's plain twin.
        #[test]
        fn the_grammar_and_recovery_read_alike(
            pieces in prop::collection::vec(prop::sample::select(&[
                ";B[aa]", ";W[bb]", ";B[]", ";", "W[cc]", "[dd]", "C[x]", "C[", "]", "\\", "GM[1]",
                "(;", ")", ")(;", "(;B[ee])", ";B[ff", "\n", "ABC[", "(;FF[4]",
            ][..]), 0..10),
        ) {
            let text = format!("(;{})", pieces.concat());
            let mut findings = Findings::new(20);
            let (tree, _) = recovery::parse(text.as_str().into(), 1000, &mut findings);
            prop_assert_eq!(outline(&text), describe(&tree, findings));
        }
    }

    #[test]
    fn each_kind_of_damage_is_mended_and_reported() {
        for (text, nodes, code) in [
            ("] 2017~(;B[aa])", "0>B=aa", "stray-text"),
            ("(;B[aa];)---", "0>B=aa 0>", "stray-text"),
            (r"(;PB[x]\r\nPW[y])", "0>PB=x,PW=y", "stray-text"),
            (";GM[1](;B[aa])(;B[bb]))", "0>GM=1 0>B=aa 0>B=bb", "missing-delimiter"),
            ("(TE[x];B[aa])", "0>TE=x 0>B=aa", "missing-delimiter"),
            ("(;B[aa]W[bb])", "0>B=aa 0>W=bb", "missing-delimiter"),
            ("(;B[aa;W[bb])", "0>B=aa 0>W=bb", "missing-delimiter"),
            ("(;B[aa](;W[bb]);W[cc])", "0>B=aa 0>W=bb 0>W=cc", "missing-delimiter"),
            ("(;B[aa](;W[bb])", "0>B=aa 0>W=bb", "missing-delimiter"),
            ("(;;B[aa](RN[1];B[cc]);W[bb])", "0> 0>B=aa 1>W=bb 0>RN=1,B=cc", "missing-delimiter"),
            ("(;K\nM[6.5];B[aa]W[bb])", "0>KM=6.5 0>B=aa 1>W=bb", "missing-delimiter"),
            ("(;B[aa]()(;W[bb]))", "0>B=aa 0>W=bb", "empty-variation"),
            ("(;C[a [1k]: b [2k]: c];B[aa])", "0>C=a [1k]: b [2k]: c 0>B=aa", "unescaped-bracket"),
            ("(;C[(see [1]) :] ok];B[aa])", "0>C=(see [1]) :] ok 0>B=aa", "unescaped-bracket"),
            ("(;B[aa];W[bb];", "0>B=aa 0>W=bb 1>", "cut-off"),
            ("(;B[aa];W[", "0>B=aa 0>", "cut-off"),
            ("(;B[aa]C[half", "0>B=aa,C=half", "cut-off"),
        ] {
            assert_eq!(outline(text), (nodes.to_owned(), vec![code]), "{text}");
        }
    }

    #[test]
    fn a_stray_bracket_after_a_name_does_not_spoil_the_value_before_it() {
        assert_eq!(outline("(;SZ[9]KM][6.5];B[aa])").0, "0>SZ=9 0>B=aa");
    }

    #[test]
    fn depth_does_not_recurse() {
        let text = "(;".repeat(200_000) + &")".repeat(200_000);
        let (tree, _) = parse(text.into(), usize::MAX, &mut Findings::new(1));
        assert_eq!((tree.len(), tree.is_in_variation(300_000)), (200_000, false));
    }
}
