use insta::assert_snapshot;
use serde_json::json;

use crate::{GAME, pipe, run};

fn codes(arguments: &str, sgf: &str) -> Vec<String> {
    let rows = pipe(&format!("validate --format jsonl {arguments}"), sgf).rows();
    let found = rows[0]["diagnostics"].as_array().unwrap().iter();
    found.map(|found| format!("{} {}", found["severity"], found["code"]).replace('"', "")).collect()
}

#[test]
fn findings_show_their_source_and_their_board() {
    assert_snapshot!(run("validate fixtures/faults").transcript());
}

#[test]
fn json_has_the_place_the_move_and_the_point() {
    let expected = json!({"path": "fixtures/faults/ko.sgf", "game": 1, "valid": false, "moves": 9, "diagnostics": [{
        "code": "ko", "severity": "error", "message": "move 9: Black retakes the ko at E5 at once",
        "line": 3, "column": 14, "move": 9, "point": "ee", "main_line": true,
    }]});
    assert_eq!(run("validate --format jsonl fixtures/faults/ko.sgf").rows(), [expected]);
}

#[test]
fn warnings_fail_only_when_strict() {
    let codes = ["", "--strict"]
        .map(|flag| run(&format!("validate {flag} fixtures/faults/untidy.sgf")).code);
    assert_eq!(codes, [0, 1]);
    assert_eq!(run("validate --strict fixtures/games fixtures/scoring").code, 0);
    assert_eq!(run("validate --errors-only fixtures/faults/untidy.sgf").stdout, "");
}

#[test]
fn flags_override_the_rules_or_one_axis_of_them() {
    let cycle = include_str!("../../fixtures/faults/superko.sgf");
    assert_eq!(codes("", cycle), ["error superko"]);
    assert_eq!(codes("--default-rules japanese", cycle), ["error superko"]);
    assert_eq!(codes("--rules japanese", cycle), ["warning repetition"]);
    assert!(codes("--ko situational", cycle).is_empty());
    assert!(
        codes("--suicide allow", include_str!("../../fixtures/faults/suicide-in-variation.sgf"))
            .is_empty()
    );
}

#[test]
fn an_illegal_move_that_the_record_explains_is_a_warning() {
    let ko = |root: &str, end: &str| {
        format!("(;SZ[9]{root}AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb]{end})")
    };
    assert_eq!(codes("", &ko("", "KO[]")), ["warning ko"]);
    assert_eq!(codes("", &ko("RE[B+F]", "")), ["warning ko"]);
    assert_eq!(codes("", &ko("RE[B+F]", ";B[ee];W[ff];B[gg]")), ["error ko"]);
    assert_eq!(
        codes("", "(;SZ[9]RE[Void]AB[ba][ab]AW[bb][cb][da];B[ca];W[aa];B[ba])"),
        ["warning superko"]
    );
}

#[test]
fn a_lost_move_starts_no_cascade_but_hides_no_other_fault() {
    // Black's capture at A8 is mistyped, so the white stone is still there when Black plays on its point.
    let start = "(;SZ[9];B[ba];W[aa];B[zz];W[ee];B[aa]";
    assert_eq!(codes("", &format!("{start})")), ["error off-board"]);
    assert_eq!(codes("", &format!("{start};W[ee])")), ["error off-board", "error occupied"]);
}

#[test]
fn each_variation_has_its_own_history() {
    assert!(codes("", "(;SZ[9];B[aa](;W[bb];B[cc])(;W[cc](;B[bb])(;B[bb]))(;W[bb]))").is_empty());
}

#[test]
fn a_flood_of_one_fault_is_counted_and_hides_no_other() {
    let sgf = format!("(;SZ[9]{};B[zz])", ";W[]".repeat(30));
    let output = pipe("validate --format concise --max-findings 2", sgf).stdout;
    assert_eq!(output.lines().count(), 3);
    assert!(output.contains("(28 more like it are not shown)") && output.contains("off-board"));
}

#[test]
fn places_count_from_the_start_of_a_streamed_collection() {
    let rows = pipe("validate --format jsonl", GAME.repeat(9000) + "(;C[黑白];B[aa];W[aa])").rows();
    let (last, found) = (&rows[9000], &rows[9000]["diagnostics"][1]);
    assert_eq!([&last["game"], &found["line"], &found["column"]], [9001, 9001, 15]);
}

#[test]
fn colour_is_only_for_those_who_ask() {
    let has_color =
        |flag| run(&format!("validate {flag} fixtures/faults/ko.sgf")).stdout.contains('\x1B');
    assert_eq!([has_color(""), has_color("--color always")], [false, true]);
    assert!(!pipe("validate", "(;RE[\x1B[2J\u{9B}])").stdout.contains(['\x1B', '\u{9B}']));
}

#[test]
fn a_flood_of_one_warning_does_not_bury_the_rest() {
    let games = "(;KM[6,5])".repeat(30_000) + "(;RE[Jigo];B[aa];W[aa])";
    let count = |flags: &str| {
        let run = crate::pipe(&format!("validate -j 3 {flags}"), games.clone());
        (
            ["warning[bad-komi]", "warning[bad-result]", "error["]
                .map(|title| run.stdout.matches(title).count()),
            run.stderr.contains("--all-warnings"),
        )
    };
    assert_eq!(count(""), ([20, 1, 1], true));
    assert_eq!(count("--all-warnings"), ([30_000, 1, 1], false));
}

#[test]
fn a_text_that_swallows_the_next_property_is_reported() {
    for (sgf, is_reported) in [
        ("(;B[ee];W[aa]C[hello;B[cc];W[dd])", true),
        ("(;PB[Ada PW[Ben])", true),
        (r"(;PB[ADA[3d\]]C[I would play ;B[cc\]])", false),
    ] {
        assert_eq!(
            crate::pipe("validate", sgf).stdout.contains("seems to lack its `]`"),
            is_reported,
            "{sgf}"
        );
    }
}

#[test]
fn what_works_on_whole_files_refuses_a_part() {
    let folder = crate::Folder::with(&[("a.sgf", &crate::ILLEGAL.repeat(2))]);
    for flags in ["--baseline b.json --update-baseline a.sgf#1", "--select ko --fix a.sgf"] {
        assert_eq!(folder.run(&format!("validate {flags}")).code, 2, "{flags}");
    }
    assert_eq!(folder.files(), ["a.sgf"]);
}

#[test]
fn junit_is_not_green_if_a_path_is_missing() {
    let run = crate::run("validate --format junit fixtures/games missing.sgf");
    assert!(run.stdout.contains(r#"errors="1""#), "{}", run.stdout);
}
