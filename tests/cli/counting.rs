//! A count that is called sure is right, a dispute is told plainly, and `--write` changes little.

use serde_json::json;

use crate::verdicts::{fields, walls};
use crate::{Folder, fixture, opening, pipe};

/// Two walls with a row of neutral points between them, so that White wins by the komi.
fn with_dame(header: &str, marks: &str) -> String {
    format!("(;SZ[9]KM[0.5]RU[Japanese]{header}AB[da:di]AW[fa:fi];B[];W[]{marks})")
}

fn line(record: impl Into<Vec<u8>>) -> String {
    pipe("score --format concise", record).stdout
}

#[test]
fn marks_on_neutral_points_are_an_estimate_and_are_neither_counted_nor_stored() {
    let estimate = "TB[aa:ci][ea:ei]TW[ga:ii]";
    assert_eq!(
        fields("result sure dead_source verdict", with_dame("RE[W+0.5]", estimate)),
        json!(["W+0.5", false, "auto", "confirmed"])
    );
    assert_eq!(
        fields("verdict cause", with_dame("RE[B+8.5]", estimate)),
        json!(["unconfirmed", "estimate"])
    );
    let stored = pipe("score --write", with_dame("", estimate)).stdout;
    assert!(!stored.contains("RE[") && stored.contains(estimate), "{stored}");
    assert_eq!(fields("result sure", stored), json!(["W+0.5", false]));
    assert_eq!(
        fields("sure dead_source", with_dame("", "TB[aa:ci]TW[ga:ii]")),
        json!([true, "marks"])
    );
}

#[test]
fn marks_behind_an_open_border_are_no_sure_territory() {
    let record = "(;SZ[9]KM[0.5]RU[Japanese]AB[ea:eh]AW[fa:fi];B[];W[]TB[aa:di]TW[ga:ii])";
    assert_eq!(fields("sure dead_source", record), json!([false, "auto"]));
}

#[test]
fn marks_that_leave_out_a_protective_move_are_not_sure() {
    let record = "(;SZ[11:3]KM[0.5]RU[Japanese]AB[ba][da][fa:ga][ab:eb][bc][dc]\
        AW[ia][ka][fb:kb][ec:fc][hc][jc]TB[aa][ca][ea][ac][cc]TW[ja][gc][ic][kc])";
    assert_eq!(fields("dead_source result range", record), json!(["marks", "B+0.5", [-0.5, 0.5]]));
}

#[test]
fn a_stone_that_a_snapback_protects_needs_no_protective_move() {
    let record = "(;SZ[9]KM[0.5]RU[Japanese]PL[W]AB[ea][db][gb][ib][dc][fc][gc][hc][ad:ed]\
        AW[ha][eb][ec][ic][fd:id][ae:fe])";
    assert_eq!(fields("result added", record), json!(["W+18.5", []]));
}

#[test]
fn stones_that_cannot_be_captured_are_not_surely_dead() {
    // Black's stone stands in the one eye of a group that lives in seki.
    let board = "
        . X O . X . X O . O
        O O O O X X X O O O
        X X X X O O O O . O
        . X . X O O O O O O";
    let passed = pipe("convert", board).stdout.replace(')', ";B[];W[])");
    assert_eq!(fields("dead sure doubtful", passed), json!([["ba"], false, ["ba"]]));
    let wide_open = "(;SZ[9]RU[Chinese]KM[5.5]AB[db][eb][bc][dc][bd][cd][ed][ee][ge][eg]\
        AW[bb][cb][cc][ec][gc][dd][cg];B[];W[])";
    assert_eq!(fields("sure", wide_open), json!([false]));
}

#[test]
fn katagos_own_rules_lift_only_the_stones_in_pass_alive_territory() {
    let rules = "RU[koSIMPLEscoreAREAtaxNONEsui1]KM[0]";
    let game = |size, more| {
        format!("(;SZ[{size}:3]{rules}AB[ba][da][ab:db][bc][dc:fc]{more}AW[ea];B[];W[])")
    };
    assert_eq!(fields("dead dead_source sure", game(6, "")), json!([["ea"], "rules", true]));
    assert_eq!(fields("dead sure", game(7, "[gc]")), json!([[], true]));
    let by_other_rules = pipe("score --format jsonl --rules chinese", game(7, "[gc]"));
    assert_eq!(by_other_rules.column("dead"), json!([["ea"]]));
}

#[test]
fn a_winner_with_no_margin_is_checked_only_on_a_finished_board() {
    assert_eq!(fields("verdict", walls("RU[Japanese]RE[B+]", "")), json!(["plausible"]));
    assert_eq!(fields("verdict", walls("RU[Japanese]RE[W+]", "")), json!(["disputed"]));
    assert_eq!(
        fields("verdict", with_dame("RE[W+]", "").replace("KM[0.5]", "")),
        json!(["unconfirmed"])
    );
    assert_eq!(fields("status verdict", opening("KM[6.5]RE[B+]")), json!(["unfinished", null]));
}

#[test]
fn a_result_that_belongs_to_a_variation_is_named_as_such() {
    let record = "(;SZ[9]KM[6.5]RU[Japanese]RE[B+1.5]AB[ea:ei]AW[fa:fi](;B[];W[])(;B[aa];W[];B[]))";
    assert_eq!(fields("verdict cause", record), json!(["disputed", "variation"]));
    assert!(line(record).contains("that of variation 1"));
}

#[test]
fn the_hint_for_other_dead_stones_gives_the_recorded_result() {
    let record = "(;SZ[9]RU[Japanese]KM[6.5]RE[W+34.5]AB[ea:ei][he]AW[fa:fi][ae];B[];W[])";
    let said = line(record);
    let (_, option) = said.split_once("give ").unwrap();
    assert_eq!(option, "--dead-stones H5\n");
    assert_eq!(
        pipe(&format!("score --format jsonl {option}"), record).column("agrees"),
        json!([true])
    );
}

#[test]
fn a_dispute_on_an_unfinished_board_names_the_leader_and_the_recorded_winner() {
    let game = String::from_utf8(fixture("games/19x19-dame-unfilled.sgf")).unwrap();
    let middle_game = game.split(';').take(120).collect::<Vec<_>>().join(";");
    let said = line(middle_game.replace("W+23.5", "B+150.5") + ")");
    assert!(said.contains("unfinished; W+"), "{said}");
    let wanted = "GNU Go (White) leads on the board, and GNU Go (Black) wins by the record\n";
    assert!(said.ends_with(wanted), "{said}");
}

#[test]
fn a_dispute_names_its_cause_or_the_lack_of_one_and_both_winners() {
    let said = line(walls("PB[Ada]PW[Ben]KM[6.5]RE[W+9.5]", ""));
    let wanted = "B+2.5, but the record says W+9.5; no cause was found; \
        Ada wins on the board, and Ben by the record\n";
    assert!(said.ends_with(wanted), "{said}");
    let said = line(with_dame("", "TB[aa:ci]TW[ea:ei][ga:ii]"));
    assert!(said.contains("W+0.5 (from W+0.5 to W+9.5)"), "{said}");
}

#[test]
fn a_count_is_stored_without_changing_another_byte() {
    let start = b"notes\r\n(;SZ[5]CA[latin1]  PB[Ren\xE9]\r\nKM[0.50]RU[Japanese]".as_slice();
    let moves = b"\r\n;AB[ca:ce]AW[da:de] ;B[tt];W[tt]".as_slice();
    let resigned = opening("  RE[W+Resign]");
    let folder = Folder::with(&[("resigned.sgf", &resigned), ("junk.sgf", "junk")]);
    folder.write("a.sgf", [start, moves, b"\r\n)"].concat());
    folder.run("score --write --in-place .");
    let marks = b"TB[aa][ba][ab][bb][ac][bc][ad][bd][ae][be]TW[ea][eb][ec][ed][ee]SKR[0:0]";
    assert_eq!(
        std::fs::read(folder.0.path().join("a.sgf")).unwrap(),
        [start, b"RE[B+4.5]", moves, marks, b"\r\n)"].concat()
    );
    assert_eq!([folder.read("resigned.sgf"), folder.read("junk.sgf")], [resigned, "junk".into()]);
}

#[test]
fn counts_are_stored_in_the_games_that_a_filter_picks_even_in_a_shared_tree() {
    let game = |name| walls(&format!("PB[{name}]KM[6.5]RU[Japanese]"), "");
    let tree = "(;SZ[9]KM[6.5]RU[Japanese]AB[ea:ei]AW[fa:fi](;PB[Ada];B[];W[])(;PB[Ben];B[];W[]))";
    let folder = Folder::with(&[("a.sgf", &(game("Ada") + &game("Ben"))), ("b.sgf", tree)]);
    assert_eq!(folder.run("score --write --in-place --player Ben .").code, 0);
    let rows = folder.run("summarize --games --format jsonl .");
    assert_eq!(rows.column("result"), json!([null, "B+2.5", null, "B+2.5"]));
    assert!(folder.read("a.sgf").starts_with(&game("Ada")));
}

#[test]
fn a_stored_komi_or_default_rules_leave_the_count_as_it_was() {
    let stored = pipe("score --write --write-komi", walls("RE[B+1.5]", "")).stdout;
    assert_eq!(fields("komi scoring agrees", stored), json!([7.5, "territory", true]));
    let stored =
        pipe("score --write --default-rules chinese", walls("KM[6.5]RU[House]", "")).stdout;
    assert!(stored.contains("RU[Chinese]") && stored.contains("RUX[House]"), "{stored}");
}
