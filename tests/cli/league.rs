//! A league's wall list and page, and one player's report. `tests/peers` opens the pages in a browser.

use serde_json::json;

use crate::verdicts::walls;
use crate::{Folder, opening, pipe};

fn game(black: &str, white: &str, more: &str) -> String {
    opening(&format!("PB[{black}]PW[{white}]{more}"))
}

/// The lines of the wall list, with single spaces.
fn wall_list(games: &[String]) -> Vec<String> {
    let text = pipe("summarize --standings", games.concat()).stdout;
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_wall_list_has_a_column_for_each_round() {
    let games = [
        game("Ada", "Cy", "RO[10]DT[2026-01-01]RE[0]"),
        game("Ada", "Ben", "RO[9]DT[2026-01-02]RE[B+R]"),
        game("Cy", "Ben", "GN[Round 11 - Board 1]RE[W+R]"),
    ];
    assert_eq!(
        wall_list(&games),
        [
            "no player place points sos R9 R10 R11",
            "1 Ada 1 1.5 1.5 2+ 3= --",
            "2 Ben 2 1 2 1- -- 3+",
            "3 Cy 3 0.5 2.5 -- 1= 2-"
        ]
    );
}

#[test]
fn dates_order_the_games_if_the_rounds_repeat_and_a_long_line_goes_on_below() {
    let season = |year| {
        game(
            "Ada",
            "Ben",
            &format!("RO[1]DT[{year}]RE[{}+R]", if year == 1990 { "W" } else { "B" }),
        )
    };
    let games: Vec<String> = (1990..2030).rev().map(season).collect();
    let lines = wall_list(&games);
    assert!(lines[1].starts_with("1 Ada 1 39 40 2- 2+ 2+"), "{lines:?}");
    assert_eq!(lines.concat().matches("2+").count(), 39);
    let text = pipe("summarize --standings", games.concat()).stdout;
    assert!(text.lines().all(|line| line.len() <= 80), "{text}");
}

#[test]
fn each_game_that_is_left_out_has_its_own_reason_in_the_terminal_and_on_the_page() {
    let games = game("Ada", "Ben", "RE[Void]") + &game("Cy", "Di", "") + &opening("PB[Ed]RE[B+R]");
    let run = pipe("summarize --standings --format html", games);
    for why in
        ["the game is void", "no result is recorded", "the record does not name both players"]
    {
        assert!(run.stderr.contains(why) && run.stdout.contains(why), "{why}");
    }
}

#[test]
fn the_page_tells_each_game_in_sentences_and_names_no_file() {
    let folder = Folder::with(&[
        ("uploads/one.sgf", &walls("EV[Cup]PB[Ada]PW[Ben]KM[6.5]RE[W+9.5]", "")),
        ("uploads/two.sgf", "(;SZ[9]KM[6.5]RE[B+20.5]AB[ca:ci]AW[da:di];B[];W[])"),
        ("uploads/junk.sgf", "junk"),
    ]);
    let page = folder.run("score --format html uploads").stdout;
    let story = "The record says W+9.5, but the board counts B+2.5. They differ by 12 points; no cause was \
        found. By the board's count, Ada would win. Ben is credited with the win, as recorded.";
    assert!(page.contains("<title>Cup</title>") && page.contains(story), "{page}");
    assert!(page.contains("2 games: 0 confirmed, 0 plausible, 0 unconfirmed, 2 disputed."));
    assert!(!page.contains("uploads") && !page.contains(".sgf"));
}

#[test]
fn a_players_report_accounts_for_every_game_and_says_whose_wins_they_are() {
    let games = [
        game("ada_lee", "Ben", "DT[2026-01-05]BR[3k]RE[B+R]"),
        game("Ben", "ada_lee", "DT[2026-02-05]WR[2k]RE[0]"),
        game("ada_lee", "Cy", "DT[2026-02-06]BR[2k]"),
        "(;PB[ada_lee]PW[Di]DT[2026-02-07]BR[1k]RE[W+R]HA[2]AB[pd][dp];W[pp])".to_owned(),
        "(;PB[Ed]PW[ada_lee]RE[W+R]HA[2]AB[pd][dp];W[dd])".to_owned(),
    ];
    let report = pipe("summarize --for ADA_LEE", games.concat()).stdout;
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "ada_lee won 2 (66.7%), drew 1 and lost 1; 1 game has no result",
        "Rank 2026-01 3k 1 game 2026-02 2k 3 games 2k to 1k",
        "opponent games ada_lee won ada_lee lost",
        "taking 2 stones 1 20.0%",
        "giving 2 stones 1 20.0%",
    ] {
        assert!(report.contains(part), "{part}: {report}");
    }
}

#[test]
fn beginning_a_joseki_and_answering_it_are_counted_apart() {
    let corner = ";B[pd];W[qf];B[nc];W[rd];B[qc];W[qi])";
    let games = format!("(;PB[Ada]PW[Ben]RE[B+R]{corner}(;PB[Cy]PW[Ada]RE[B+R]{corner}");
    let rows = pipe("summarize --for Ada --by joseki,role --format jsonl", &*games);
    assert_eq!(
        (rows.column("role"), rows.column("wins")),
        (json!(["answered", "began"]), json!([0, 1]))
    );
    let page = pipe("summarize --for Ada --format html", games).stdout;
    assert!(page.contains("began it: won 1, lost 0<br>answered it: won 0, lost 1"), "{page}");
}

#[test]
fn an_opening_is_a_position_on_a_board_of_some_size() {
    let games = opening("")
        + "(;B[pp];W[dd];B[pd];W[dp])(;B[dd];W[dp];B[pd];W[pp])(;SZ[9];B[gc];W[cg];B[gg];W[cc])";
    let rows = pipe("summarize --by opening --format jsonl", games);
    assert_eq!(rows.column("opening"), json!(["Q16 D4 Q4 D16", "9x9: G7 C3 G3 C7"]));
    assert_eq!(rows.column("games"), json!([3, 1]));
}

#[test]
fn a_copy_that_names_another_opponent_is_pointed_out() {
    let played = include_str!("../../fixtures/games/9x9-japanese.sgf");
    let against = |white: &str| played.replace("GNU Go (White)", white);
    let folder = Folder::with(&[
        ("a.sgf", &against("Bob")),
        ("b.sgf", &against("Cy")),
        ("c.sgf", &against("BOB")),
    ]);
    let doubt = "b.sgf has the moves of a.sgf but names another player";
    let told = folder.run("summarize -q --standings a.sgf b.sgf c.sgf").stderr;
    assert!(told.contains(doubt) && !told.contains("c.sgf"), "{told}");
    let page = folder.run("score --format html a.sgf b.sgf").stdout;
    assert!(page.contains("Bob (White) has a second record") && page.contains("Cy (White). Only"));
    assert!(!page.contains(".sgf"), "a page that is sent to the players names no file");
}

#[test]
fn a_count_never_takes_the_place_of_a_result_that_has_been_set_aside() {
    let game = include_str!("../../fixtures/league/2-ben-cy.sgf");
    assert!(super::pipe("score --write", game).stdout.contains("RE[B+4.5]"));
    let in_words = game.replace("SZ[9]", "SZ[9]RE[Cy wins on time]");
    let normal = super::pipe("convert --normalize", in_words).stdout;
    for record in [normal, game.replace("SZ[9]", "SZ[9]REX[W+T]")] {
        let written = super::pipe("score --write", record);
        assert!(written.stdout.contains("TB[") && !written.stdout.contains("RE[B"));
        assert!(written.stderr.contains("REX holds one"), "{}", written.stderr);
    }
}

#[test]
fn a_condition_knows_a_player_by_any_alias() {
    let found = |condition: &str| {
        let flags = format!("--aliases fixtures/league/names.tsv --where '{condition}'");
        super::run(&format!("find -l {flags} fixtures/league")).stdout
    };
    assert_eq!(found("black=A. Lee").lines().count(), 2);
    assert_eq!(found("black=A. Lee"), found("black=Ada Lee"));
    assert_eq!(found("black!=A. Lee").lines().count(), 4);
}

#[test]
fn a_void_copy_annuls_a_game_unless_it_is_shorter() {
    let record =
        |result: &str, moves| format!("(;PB[Ada]PW[Ben]RE[{result}]{})", super::long(0..moves));
    let folder = Folder::with(&[
        ("won.sgf", &record("B+R", 90)),
        ("void.sgf", &record("Void", 90)),
        ("adjourned.sgf", &record("Void", 60)),
    ]);
    let annulled = folder.run("summarize --standings won.sgf void.sgf");
    assert!(
        annulled.stderr.contains("void.sgf is not in the standings")
            && !annulled.stdout.contains("Ada")
    );
    assert!(folder.run("summarize --standings won.sgf adjourned.sgf").stdout.contains("Ada"));
    assert!(folder.run("dedupe won.sgf void.sgf -o out").stdout.contains("but Void in void.sgf"));
}

#[test]
fn a_question_mark_is_no_player() {
    let run = super::pipe("summarize --standings", "(;PB[?]PW[Di]RE[B+R];B[dd])");
    assert!(run.stderr.contains("does not name both players"), "{}", run.stderr);
}

#[test]
fn nobody_wins_a_point_from_a_game_against_themselves() {
    let games = game("Ada", "ada", "RE[B+R]") + &game("Cy", "Di", "RE[B+R]");
    let run = pipe("summarize --standings", games);
    assert!(run.stderr.contains("names one player for both sides"), "{}", run.stderr);
    assert!(run.stdout.contains("Cy") && !run.stdout.contains("Ada"), "{}", run.stdout);
}
