//! Ordinary questions that a table should answer, and the messages round it.

use serde_json::json;

use crate::{Folder, ILLEGAL, opening, pipe};

fn season() -> String {
    let games = [
        ("Bo", 2019, "W+131.5"),
        ("Cy", 2021, "W+29.5"),
        ("Cy", 2020, "W+R"),
        ("Di", 2022, "B+3.5"),
    ];
    games
        .map(|(name, year, result)| {
            opening(&format!("PB[Ann]PW[{name}]WR[3k]DT[{year}]RE[{result}]"))
        })
        .concat()
}

#[test]
fn rows_are_sorted_before_the_limit_cuts_them() {
    for command in ["find", "summarize --games"] {
        let run = pipe(
            &format!("{command} --for Ann --lost --sort date --reverse --limit 2 --format jsonl"),
            season(),
        );
        assert_eq!(run.column("date"), json!(["2021", "2020"]), "{command}");
        assert!(
            run.stderr.contains("2 games") && run.stderr.contains("1 game turned away by --limit")
        );
    }
}

#[test]
fn results_sort_by_blacks_margin() {
    let sorted = pipe("find --sort result --format jsonl", opening("") + &season());
    assert_eq!(sorted.column("result"), json!(["W+R", "W+131.5", "W+29.5", "B+3.5", null]));
}

#[test]
fn the_margin_is_blacks_or_that_of_the_player_who_is_asked_about() {
    let row = |flags: &str| pipe(&format!("find --game 1 --format tsv {flags}"), season()).stdout;
    assert!(row("--fields winner,margin").ends_with("white\t-131.5\n"));
    assert!(row("--for Bo --fields winner,margin").ends_with("white\t131.5\n"));
    assert!(row("--for Ann --fields opponent_rank").ends_with("\n3k\n"));
}

#[test]
fn groups_are_sorted_by_any_column_and_then_cut() {
    let by =
        |flags: &str| pipe(&format!("summarize --for Ann --format jsonl --by {flags}"), season());
    assert_eq!(
        by("opponent --sort losses --reverse --limit 2").column("value"),
        json!(["Cy", "Bo"])
    );
    assert_eq!(by("opponent --sort win_rate --reverse").column("value")[0], "Di");
    assert_eq!(by("result --sort result").column("value")[1], "W+131.5");
    assert!(by("opponent --sort loses").stderr.contains("did you mean `losses`?"));
}

#[test]
fn only_the_first_few_errors_stand_above_a_table() {
    let broken = ILLEGAL.repeat(30);
    let told = pipe("summarize -q", &*broken).stderr;
    assert!(told.lines().count() == 6 && told.contains("25 more findings"), "{told}");
    assert_eq!(pipe("summarize -q --ignore-errors", &*broken).stderr, "");
}

#[test]
fn a_list_of_files_is_as_quiet_as_their_directory() {
    let folder = Folder::with(&[("list", "g/a.sgf\n")]);
    folder.write("g/a.sgf", b"(;PB[\xc0\xee\xb2\xfd\xb8\xe4];B[aa])");
    assert_eq!(folder.run("convert --files-from list").stderr, folder.run("convert g").stderr);
}

#[test]
fn a_run_that_a_limit_ends_does_not_count_the_files_that_it_read_ahead() {
    assert_eq!(
        pipe("convert --limit 1", season()).stderr,
        "1 game: 0 errors, 1 warning; stopped by --limit\n"
    );
}

#[test]
fn a_format_that_is_not_written_is_refused_unless_it_names_a_directory() {
    let folder = Folder::with(&[("a.sgf", &season())]);
    let refused = folder.run("convert a.sgf -o handout.pdf");
    assert!(refused.code == 2 && refused.stderr.contains("svg, png, html"), "{}", refused.stderr);
    assert_eq!(folder.run("convert a.sgf -o handout.pdf/").code, 0);
    assert_eq!(folder.files(), ["a.sgf", "handout.pdf/a.sgf"]);
}

#[test]
fn a_guessed_command_gets_the_right_hint() {
    let folder = Folder::with(&[("a.sgf", "")]);
    for (guess, hint) in [
        ("count", "`sgfkit score`"),
        ("stats", "`sgfkit summarize`"),
        ("a.sgf", "`sgfkit validate a.sgf`"),
        ("explain a.sgf", "`sgfkit score --explain`"),
        ("find --player Ann --lost", "--for"),
    ] {
        let run = folder.run(guess);
        assert!(run.code == 2 && run.stderr.contains(hint), "{}", run.stderr);
    }
}

#[test]
fn a_percentage_is_rounded_only_once() {
    let games = "(;RE[B+R];B[aa])".repeat(14) + &"(;RE[W+R];B[aa])".repeat(3);
    for command in ["summarize", "summarize --by size"] {
        assert!(crate::pipe(command, games.as_str()).stdout.contains("82.4%"), "{command}");
        assert!(
            crate::pipe(&format!("{command} --format json"), games.as_str())
                .stdout
                .contains("0.8235,")
        );
    }
}

#[test]
fn a_result_that_contradicts_its_remark_is_unknown_and_is_not_mended() {
    for result in ["B+1.5 (White refused to resign)", "B+3.5 (W wins by forfeit)", "Jigo (W wins)"]
    {
        let game = format!("(;RE[{result}];B[aa])");
        assert_eq!(
            crate::pipe("find --format csv --fields result,moves", game.as_str()).stdout,
            "result,moves\n?,1\n"
        );
        assert!(
            crate::pipe("validate --fix", game.as_str()).stdout.contains(&format!("RE[{result}]"))
        );
    }
}

#[test]
fn under_for_results_sort_from_that_players_side() {
    let games =
        "(;PB[A]RE[B+R];B[aa])(;PW[A]RE[B+3.5];B[bb])(;PW[A]RE[W+9.5];B[cc])(;PB[A]RE[W+R];B[dd])";
    let sorted = pipe("find --for A --sort result --format jsonl", games);
    assert_eq!(sorted.column("result"), json!(["W+R", "B+3.5", "W+9.5", "B+R"]));
}

#[test]
fn a_rank_that_is_no_grade_sorts_last() {
    let games = "(;PW[A]BR[ama];B[aa])(;PW[A]BR[9p];B[bb])(;PW[A]BR[1k];B[cc])";
    for field in ["black_rank", "BR", "opponent_rank"] {
        let command = format!("find --for A --sort {field} --reverse --fields BR --format jsonl");
        assert_eq!(pipe(&command, games).column("BR"), json!(["9p", "1k", "ama"]), "{field}");
    }
}

#[test]
fn a_limit_cuts_the_merged_groups_and_never_each_shards_games() {
    let folder = Folder::with(&[("a.sgf", &season())]);
    let shard = |k, more| {
        folder.run(&format!("summarize --by white --format json --shard {k}/2 {more} a.sgf"))
    };
    assert!(shard(1, "--limit 2").stderr.contains("could not be merged"));
    for k in [1, 2] {
        folder.write(&format!("{k}.json"), shard(k, "-q").stdout);
    }
    let merged = folder.run(
        "summarize --merge-shards 1.json 2.json --sort games --reverse --limit 1 --format jsonl",
    );
    assert_eq!(merged.column("value"), json!(["Cy"]));
}
