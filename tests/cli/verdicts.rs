//! What `score` holds against a record, and what it does not.

use serde_json::{Value, json};

use crate::{Folder, fixture, pipe};

/// A finished game that Black leads by 9 on the board. `last` goes into its last node.
pub fn walls(header: &str, last: &str) -> String {
    let moves: String = ('a'..='i').map(|row| format!(";B[e{row}];W[f{row}]")).collect();
    format!("(;FF[4]SZ[9]{header}{moves};B[];W[]{last})\n")
}

pub fn fields(names: &str, record: impl Into<Vec<u8>>) -> Value {
    let row = pipe("score --format jsonl", record).rows().remove(0);
    names.split(' ').map(|name| row[name].clone()).collect()
}

#[test]
fn only_a_result_outside_the_range_is_disputed() {
    for (result, disputed, cause) in [
        ("B+2.5", false, None),
        ("B+", false, None),
        ("W+", true, None),
        ("W+2.5", true, Some("colors-swapped")),
        ("B+3", true, Some("rounded")),
        ("B+1.5", true, None),
    ] {
        let record = walls(&format!("RU[Japanese]KM[6.5]RE[{result}]"), "");
        assert_eq!(
            fields("range disputed cause", record.clone()),
            json!([[2.5, 2.5], disputed, cause]),
            "{result}"
        );
        assert_eq!(pipe("score --check", record).code, i32::from(disputed));
    }
}

#[test]
fn on_ogs_a_stone_left_in_an_open_ko_may_have_been_taken_for_dead() {
    let board = "SZ[7]RU[Japanese]KM[0.5]AB[ca][cb:db][dc:dg][ea]AW[fa][eb:eg][fb];B[];W[]";
    assert_eq!(fields("range", format!("(;PC[OGS]{board})")), json!([[5.5, 7.5]]));
}

#[test]
fn a_missing_or_doubtful_komi_is_worked_out_and_stored_when_asked() {
    for header in ["RE[B+2.5]", "KM[0]RU[Japanese]RE[B+2.5]AP[foxwq]"] {
        assert_eq!(fields("disputed implied_komi", walls(header, "")), json!([false, 6.5]));
        assert!(!pipe("score --write", walls(header, "")).stdout.contains("KM[6.5]"));
        let stored = pipe("score --write --write-komi", walls(header, "")).stdout;
        assert_eq!(fields("komi agrees", stored), json!([6.5, true]));
    }
}

#[test]
fn marks_count_only_where_they_cover_the_board_and_are_held_against_it() {
    let marked = |marks| walls("KM[6.5]RE[B+2.5]", marks);
    assert_eq!(fields("dead_source result", marked("TW[ga]")), json!(["auto", "B+2.5"]));
    assert_eq!(fields("dead_source sure", marked("TB[aa:di]TW[ga:ii]")), json!(["marks", true]));
    let killing = fields("sure disputed marks_differ", marked("TB[aa:di][fa:ii]"));
    assert_eq!(
        json!([killing[0], killing[1], killing[2].as_array().unwrap().len()]),
        json!([false, false, 9])
    );
}

#[test]
fn katagos_cleanup_and_button_and_the_handicap_points_of_ogs_are_counted() {
    for (name, result) in [
        ("katago-encore.sgf", "B+9.5"),
        ("ogs-handicap-1.json", "B+7.5"),
        ("ogs-ing-handicap.json", "B+6.5"),
    ] {
        assert_eq!(fields("result", fixture(&format!("dialects/{name}"))), json!([result]));
    }
    let button = "(;SZ[9]RU[koSITUATIONALscoreAREAtaxNONEsui0button1];B[];W[];B[cc];W[];B[])";
    for record in [
        fixture("dialects/katago-encore.sgf"),
        fixture("dialects/katago-encore-ko.sgf"),
        button.into(),
    ] {
        assert_eq!(pipe("validate --strict", record).code, 0);
    }
}

#[test]
fn turning_a_game_or_storing_its_count_changes_no_verdict() {
    let games = pipe("convert --game 1..16 fixtures/endgames", "").stdout;
    let verdicts = |games: &str| {
        let scored = pipe("score --format jsonl", games);
        (scored.column("margin"), scored.column("range"))
    };
    let plain = verdicts(&games);
    for command in ["convert --rotate 90", "convert --mirror top-bottom", "score --write"] {
        let changed = pipe(command, games.clone()).stdout;
        assert_eq!(verdicts(&changed), plain, "{command}");
        assert_eq!(pipe("validate --strict", changed).code, 0, "{command}");
    }
}

#[test]
fn disputes_come_as_a_sheet_and_as_a_page() {
    let wrong = walls("PB[<i>A]PW[=1+1]KM[6.5]RE[W+2.5]", "");
    let folder = Folder::with(&[("a.sgf", &wrong), ("b.sgf", &walls("KM[6.5]RE[B+2.5]", ""))]);
    let sheet = folder.run("score --check --format csv .").stdout;
    assert!(sheet.lines().count() == 2 && !sheet.contains(",=1+1"), "{sheet}");
    let page = folder.run("score --check --format html .").stdout;
    assert_eq!(page.matches("<svg").count(), 1);
    assert!(page.contains("&lt;i&gt;A") && !page.contains("<i>A"));
}

#[test]
fn a_dispute_names_the_stones_that_give_the_recorded_result() {
    let record = "(;SZ[9]RU[Japanese]KM[6.5]RE[W+33.5]AB[ea:ei]AW[fa:fi][ae];B[];W[])";
    assert_eq!(
        fields("verdict cause dead record_dead", record),
        json!(["disputed", "dead-stones", ["ae"], []])
    );
    let explained = pipe("score --explain", record).stdout;
    assert!(explained.contains("White's stone at A5 was left on the board"), "{explained}");
    assert!(explained.contains("5 @ b b b X"), "{explained}");
    assert_eq!(pipe("score --format jsonl --dead none", record).column("agrees"), json!([true]));
}

#[test]
fn an_open_border_is_named_and_neither_confirms_nor_disputes() {
    let record =
        "(;SZ[9]RU[Chinese]KM[5.5]RE[B+3.5]AB[ea:ed][ef:ei][cc][cg]AW[fa:fi][hc][hg];B[];W[])";
    assert_eq!(
        fields("sure verdict cause open_borders", record),
        json!([false, "unconfirmed", "open-border", ["ee"]])
    );
    assert_eq!(
        ["--check", "--check --strict"].map(|flags| pipe(&format!("score {flags}"), record).code),
        [0, 1]
    );
    let listed = pipe("score --check", record.to_owned() + &walls("KM[6.5]RE[W+9.5]", "")).stdout;
    assert_eq!(listed.lines().nth(1), Some("Unconfirmed:"), "{listed}");
}

#[test]
fn a_group_with_one_eye_is_dead_even_if_the_attacker_must_first_fill_an_eye_of_its_own() {
    let board = "
        O.OOX.X.X
        OOOOXXXXX
        O.OOOOOOX
        .OOOOOOOX
        OXXXXXXOX
        .X.XOOOOX
        XXXXO.O.O";
    let record = pipe("convert", board).stdout.replace(')', ";B[];W[])");
    assert_eq!(fields("dead", record)[0].as_array().unwrap().len(), 12);
}

#[test]
fn each_server_counts_in_its_own_way() {
    let seki = "SZ[7:3]RU[Japanese]KM[0]AB[ba][ab:cb][ac:cc][ca]AW[ea][fa][eb:gb][ec:gc][db][dc]";
    let points = |header: &str| {
        fields("black", format!("(;{seki}{header};B[];W[])"))[0]["territory"].clone()
    };
    assert_eq!(
        [points(""), points("PC[OGS: x]DT[2019-05-01]"), points("PC[OGS: x]DT[2012-05-01]")],
        [0, 1, 0]
    );

    assert_eq!(fields("result", walls("RU[Chinese]KM[3.5]PC[OGS: x]", "")), json!(["B+4.5"]));
    assert_eq!(fields("result", walls("RU[Chinese]KM[3.5]", "")), json!(["B+5.5"]));
    assert_eq!(fields("dead", walls("RU[Chinese]KM[7]AW[ae]PC[(CGOS) 9x9]", "")), json!([[]]));
}

#[test]
fn a_typed_board_is_counted_with_its_prisoners_and_the_winner_is_named() {
    let board = ". . X O . . .\n".repeat(7);
    let result = |flags: &str, text: &str| {
        pipe(&format!("score --format jsonl --komi 0.5 {flags}"), text).column("result")
    };
    assert_eq!(result("--captures 10,1", &board), json!(["B+1.5"]));
    let shown = pipe("show", "(;SZ[7]AB[ca:cg]AW[da:dg]SKP[10:1])").stdout;
    assert_eq!(
        [result("", &shown), result("--captures 0,0", &shown)],
        [json!(["B+1.5"]), json!(["W+7.5"])]
    );
    assert!(pipe("score", walls("PB[Ada]PW[Ben]KM[6.5]", "")).stdout.contains("B+2.5; Ada wins"));
}

#[test]
fn a_draw_on_an_unfinished_board_has_no_margin_to_check() {
    let listed = |record: &str| super::pipe("score --check", record).stdout;
    assert_eq!(listed(&super::opening("KM[6.5]RE[Draw]")), "");
    assert_eq!(listed("(;KM[6.5]RE[0])"), "");
    assert!(listed(&super::opening("KM[6.5]RE[B+2.5]")).contains("cannot be confirmed"));
}
