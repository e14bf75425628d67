use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{Folder, pipe, run};

const KOMI_DECIDES: &str = include_str!("../../fixtures/scoring/komi-decides.sgf");
const DEAD_STONES: &str = include_str!("../../fixtures/scoring/dead-stones.sgf");

fn scored(flags: &str, sgf: &str) -> Value {
    pipe(&format!("score --format jsonl {flags}"), sgf).rows().remove(0)
}

#[test]
fn the_sums_and_the_board_read_like_a_referees() {
    assert_snapshot!(run("score --explain fixtures/scoring").transcript());
}

#[test]
fn black_leads_by_five_and_loses_by_the_komi() {
    let row = scored("", KOMI_DECIDES);
    assert_eq!([&row["black"]["territory"], &row["white"]["territory"]], [19, 14]);
    assert_eq!(
        json!([row["margin"], row["result"], row["agrees"], row["sure"]]),
        json!([-1.5, "W+1.5", true, true])
    );
    assert_eq!(row["ownership"][0], "BBBBWWW");
}

#[test]
fn each_ruleset_counts_in_its_own_way() {
    // Black has 9 stones and 19 points, White 7 and 14; White has passed twice and Black once.
    for (flags, margin) in [
        ("--rules chinese", 7.0),
        ("--rules aga", 7.0),
        ("--rules aga --scoring territory", 7.0),
        ("--rules chinese --scoring territory", 5.0),
        ("--rules stone-scoring", 7.0),
        ("--rules aga-button", 6.5),
    ] {
        assert_eq!(scored(&format!("--komi 0 {flags}"), KOMI_DECIDES)["margin"], margin, "{flags}");
    }
    assert_eq!(scored("--rules stone-scoring", KOMI_DECIDES)["black"]["group_tax"], 2);
    assert_eq!(scored("--rules ing --komi 7", KOMI_DECIDES)["result"], "B+");
}

#[test]
fn dead_stones_come_from_the_board_the_user_or_the_marks() {
    let facts = |flags, sgf: &str| {
        let row = scored(flags, sgf);
        json!([
            row["dead_source"],
            row["dead"],
            row["black"]["prisoners"],
            row["margin"],
            row["sure"]
        ])
    };
    assert_eq!(facts("", DEAD_STONES), json!(["auto", ["ad", "bd"], 2, -0.5, true]));
    assert_eq!(
        facts("--dead-stones A4", DEAD_STONES),
        json!(["user", ["ad", "bd"], 2, -0.5, true])
    );
    assert_eq!(facts("--dead none", DEAD_STONES), json!(["none", [], 0, -20.5, false]));
    let marked = DEAD_STONES.replace("B[])", "B[]TB[ad:bd]TW[fa])");
    assert_eq!(facts("--dead marks", &marked), json!(["marks", ["ad", "bd"], 2, -3.5, false]));
    assert_eq!(facts("", &marked), facts("", DEAD_STONES));
    assert_eq!(facts("--dead auto", &marked), facts("", DEAD_STONES));
    assert!(pipe("score --dead none", DEAD_STONES).stdout.contains("No dead stones were removed."));
}

#[test]
fn options_that_do_not_fit_the_game_are_named() {
    for (flags, words) in [
        ("--dead-stones A1", "no stone stands at A1"),
        ("--dead-stones Z9", "Z9 is no point"),
        ("--dead marks", "marks no territory"),
    ] {
        let run = pipe(&format!("score {flags}"), DEAD_STONES);
        assert!(run.code == 2 && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn the_recorded_result_decides_whether_to_count_but_never_the_count() {
    let with = |result: &str| KOMI_DECIDES.replace("RE[W+1.5]", &format!("RE[{result}]"));
    for (result, status) in
        [("B+R", "resignation"), ("W+T", "time"), ("B+F", "forfeit"), ("Void", "void")]
    {
        let row = scored("", &with(result));
        assert_eq!(json!([row["status"], row["margin"]]), json!([status, null]));
        assert_eq!(scored("--all", &with(result))["margin"], -1.5);
    }
    assert_eq!(scored("", &with("B+40.5"))["margin"], -1.5);
}

#[test]
fn self_play_games_are_counted_as_gnu_go_counted_them() {
    assert_eq!(
        run("score --format jsonl fixtures/games").column("agrees"),
        json!([true, true, true, true])
    );
}

#[test]
fn half_a_game_is_unfinished_and_cannot_fail_a_check() {
    let whole = include_str!("../../fixtures/games/19x19-dame-unfilled.sgf");
    let half = whole.split(';').take(90).collect::<Vec<_>>().join(";") + ")";
    let row = scored("", &half);
    assert_eq!(
        json!([row["status"], row["sure"], row["agrees"]]),
        json!(["unfinished", false, null])
    );
    assert!(row["margin"].is_number());
    assert_eq!(pipe("score --check", half).code, 0);
}

#[test]
fn a_check_lists_the_wrong_results_with_a_likely_cause() {
    let with = |root: &str| KOMI_DECIDES.replace("RU[Japanese]KM[6.5]RE[W+1.5]", root);
    let handicap =
        include_str!("../../fixtures/cases/score-handicap-chinese.sgf").replace("B+6.5", "B+7.5");
    let folder = Folder::with(&[
        ("right.sgf", KOMI_DECIDES),
        ("swapped.sgf", &with("KM[6.5]RE[B+1.5]")),
        ("komi.sgf", &with("KM[6.5]RE[W+0.5]")),
        ("area.sgf", &with("KM[6.5]RE[B+0.5]")),
        ("stones.sgf", &with("RU[Chinese]KM[0]RE[B+3.5]")),
        ("handicap.sgf", &handicap),
        ("unexplained.sgf", &with("KM[6.5]RE[B+30.5]")),
    ]);
    assert_snapshot!(folder.run("score --check .").transcript());
    assert_eq!(folder.run("score .").code, 0);
}

#[test]
fn a_written_count_reads_back_the_same_and_keeps_a_recorded_result() {
    let wrong = KOMI_DECIDES.replace("RE[W+1.5]", "RE[B+9.5]");
    let unfilled = include_str!("../../fixtures/games/19x19-dame-unfilled.sgf");
    let folder = Folder::with(&[("a.sgf", DEAD_STONES), ("b.sgf", &wrong), ("c.sgf", unfilled)]);
    let before = folder.run("score --format jsonl --write --in-place .");
    let after = folder.run("score --format jsonl .");
    assert_eq!(after.column("dead_source"), json!(["marks", "marks", "marks"]));
    assert_eq!(after.column("margin"), before.column("margin"));
    assert!(
        folder.read("a.sgf").contains("RE[W+0.5]") && folder.read("b.sgf").contains("RE[B+9.5]")
    );
    assert_eq!(pipe("score --write", folder.read("c.sgf")).stdout, folder.read("c.sgf"));
}

/// Any change to the scorer shows here, game by game.
#[test]
fn generated_endgames_keep_their_counts() {
    let line = |row: &Value| {
        let list = |field: &str| row[field].as_array().unwrap().iter();
        let dead: Vec<&str> = list("dead").map(|point| point.as_str().unwrap()).collect();
        let costly: Vec<String> = list("added")
            .filter(|added| added["purpose"] != "dame")
            .map(|added| format!("{}{}", added["color"], added["point"]))
            .collect();
        let [game, status, result, sure] =
            ["game", "status", "result", "sure"].map(|field| &row[field]);
        format!(
            "{game} {status} {result} sure={sure} dead={} added={}\n",
            dead.join(","),
            costly.join(",")
        )
        .replace('"', "")
    };
    let rows = run("score --format jsonl fixtures/endgames").rows();
    assert_snapshot!(rows.iter().map(line).collect::<String>());
}
