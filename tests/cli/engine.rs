//! The second opinion, from shell scripts that play the part of an engine, and from GNU Go.

use serde_json::json;

use crate::{Folder, Run, run};

/// Scores three games. The engine does `mischief` when it is asked about the second.
fn consult(mischief: &str) -> (Run, usize) {
    let script = format!(
        "echo >> starts
        while read -r command argument rest; do
          case $command in
            komi) komi=$argument; printf '=\\n\\n' ;;
            final_score) if [ $komi = 2 ]; then {mischief}; else printf '= W+1.5\\r\\n\\r\\n'; fi ;;
            final_status_list) printf '= B6\\nA1\\n\\n' ;;
            kata-*) printf '? unknown command\\n\\n' ;;
            *) printf '=\\n\\n' ;;
          esac
        done"
    );
    let game = include_str!("../../fixtures/scoring/komi-decides.sgf");
    let games = [game, &game.replace("KM[6.5]", "KM[2]"), game].concat();
    let folder = Folder::with(&[("engine.sh", &script), ("games.sgf", &games)]);
    let run = folder.run("score -j1 --format jsonl --engine 'sh engine.sh' --engine-for all --engine-timeout 3 games.sgf");
    (run, folder.read("starts").len())
}

#[test]
fn one_process_serves_every_game() {
    let (run, starts) = consult("printf '= 0\\n\\n'");
    assert_eq!((run.code, starts), (0, 1));
    assert_eq!(
        run.rows()[0]["engine"],
        json!({"margin": -1.5, "result": "W+1.5", "dead": ["bb", "ag"], "agrees": true, "settled": false})
    );
    assert_eq!(run.rows()[1]["engine"]["agrees"], false);
}

#[test]
fn an_engine_that_misbehaves_costs_one_game() {
    for (mischief, words, wanted_starts) in [
        ("exec sleep 60", "in time", 2),
        ("exit 3", "exited", 2),
        ("echo hello", "not GTP", 2),
        ("exec yes = ", "does not end", 2),
        ("printf '= plenty\\n\\n'", "is no score", 2),
        ("printf '? cannot score\\n\\n'", "refused", 1),
    ] {
        let (run, starts) = consult(mischief);
        let answered: Vec<bool> = run.rows().iter().map(|row| row["engine"].is_object()).collect();
        assert_eq!(
            (run.code, starts, answered),
            (2, wanted_starts, vec![true, false, true]),
            "{mischief}"
        );
        assert!(run.stderr.contains("games.sgf#2") && run.stderr.contains(words), "{}", run.stderr);
        assert_eq!(run.rows()[1]["margin"], 3);
    }
}

/// Asks an engine that says `score` about a game that counts as W+23.5, and is recorded as `result`.
fn second_opinion(result: &str, score: &str, flags: &str) -> serde_json::Value {
    let script = format!(
        "while read -r command rest; do
          case $command in
            final_score) printf '= {score}\\n\\n' ;;
            kata-*) printf '? unknown command\\n\\n' ;;
            *) printf '=\\n\\n' ;;
          esac
        done"
    );
    let game = include_str!("../../fixtures/games/19x19-dame-unfilled.sgf");
    let folder =
        Folder::with(&[("engine.sh", &script), ("a.sgf", &game.replace("W+23.5", result))]);
    folder
        .run(&format!("score --format jsonl --engine 'sh engine.sh' {flags} a.sgf"))
        .rows()
        .remove(0)
}

#[test]
fn an_engine_that_was_not_told_the_rules_clears_no_record() {
    let row = second_opinion("B+90.5", "B+90.5", "");
    assert_eq!((&row["disputed"], &row["engine"]["result"]), (&json!(true), &json!("B+90.5")));
}

#[test]
fn such_an_engine_settles_a_count_only_when_asked_and_then_by_its_dead_stones() {
    let margin = |flags| second_opinion("W+23.5", "W+22.5", flags);
    assert_eq!(margin("")["margin"], -23.5);
    let settled = margin("--engine-settles");
    let total = |side: &str| settled[side]["total"].as_f64().unwrap();
    assert_eq!((&settled["engine"]["settled"], &settled["dead"]), (&json!(true), &json!([])));
    assert_eq!(settled["margin"], total("black") - total("white"));
}

#[test]
#[ignore = "needs katago on the PATH, and a net named by KATAGO_NET"]
fn katago_finishes_a_game_and_the_sums_add_up() {
    let net = std::env::var("KATAGO_NET").unwrap();
    let engine = format!("katago gtp -model {net}");
    let run =
        run(&format!("score --format jsonl --engine '{engine}' --engine-for all fixtures/games"));
    assert_eq!((run.code, run.rows().len()), (0, 4), "{}", run.stderr);
    for row in run.rows() {
        let total = |side: &str| row[side]["total"].as_f64().unwrap();
        assert_eq!(row["margin"].as_f64(), Some(total("black") - total("white")));
        assert!(
            (row["engine"]["margin"].as_f64().unwrap() - total("black") + total("white")).abs()
                <= 1.0,
            "{row}"
        );
    }
}

/// The arguments and the commands that a program named `katago` gets about `game`, and the row of the count.
fn overheard(arguments: &str, game: &str) -> (String, Vec<String>, serde_json::Value) {
    let script = "echo \"$@\" > arguments
        while read -r command rest; do
          echo $command $rest >> commands
          case $command in
            final_score) printf '= B+0.5\\n\\n' ;;
            kata-*) printf '? unknown command\\n\\n' ;;
            *) printf '=\\n\\n' ;;
          esac
        done";
    let folder = Folder::with(&[("katago", script), ("a.sgf", game)]);
    let flags = format!("--format jsonl --engine 'sh katago {arguments}' --engine-for all");
    let row = folder.run(&format!("score {flags} a.sgf")).rows().remove(0);
    (folder.read("arguments"), folder.read("commands").lines().map(str::to_owned).collect(), row)
}

#[test]
fn katago_is_given_a_configuration_only_if_it_has_none() {
    let game = include_str!("../../fixtures/scoring/komi-decides.sgf");
    assert!(
        overheard("gtp -model net", game).0.starts_with("gtp -config /dev/null -override-config")
    );
    assert_eq!(
        overheard("gtp -model net -config own.cfg", game).0,
        "gtp -model net -config own.cfg\n"
    );
}

#[test]
fn on_a_position_with_no_moves_the_side_that_waits_has_the_last_turn() {
    for (position, last) in [
        ("PL[W]AB[ca:cg]AW[da:dg]", "play B C1"),
        ("PL[B]AW[ca:cg]AB[da:dg]", "play W C1"),
        ("PL[B]AB[ba:bg][da:dg][fa:fg]", "play W pass"),
    ] {
        let (_, commands, _) = overheard("gtp", &format!("(;SZ[7]KM[0.5]{position})"));
        assert_eq!(commands.iter().rfind(|line| line.starts_with("play")).unwrap(), last);
    }
}

#[test]
fn under_ing_rules_an_engine_gives_a_tie_to_black() {
    let (_, commands, row) = overheard("gtp", "(;SZ[8]RU[Ing]KM[8]AB[da:dh]AW[fa:fh];B[];W[])");
    assert!(commands.contains(&"komi 7.5".to_owned()), "{commands:?}");
    assert_eq!(
        json!([row["result"], row["engine"]["result"], row["engine"]["agrees"]]),
        json!(["B+", "B+", true])
    );
}

#[test]
fn by_default_only_doubtful_games_are_asked_about() {
    let run = run("score --format jsonl --engine false fixtures/scoring/komi-decides.sgf");
    assert_eq!((run.code, run.column("engine")), (0, json!([null])));
}

#[test]
fn a_missing_engine_stops_the_run_at_once() {
    let run = run("score --engine no-such-engine fixtures/scoring");
    assert!(
        run.code == 2 && run.stdout.is_empty() && run.stderr.contains("cannot start the engine")
    );
}

#[test]
#[ignore = "needs gnugo on the PATH"]
fn gnu_go_agrees_on_the_margin_and_the_dead_stones() {
    let files =
        "fixtures/scoring fixtures/games/9x9-japanese.sgf fixtures/games/13x13-handicap.sgf";
    let run =
        run(&format!("score --format jsonl --engine 'gnugo --mode gtp' --engine-for all {files}"));
    assert_eq!((run.code, run.rows().len()), (0, 4));
    for row in run.rows() {
        assert_eq!(
            (&row["engine"]["margin"], &row["engine"]["dead"]),
            (&row["margin"], &row["dead"]),
            "{}",
            row["path"]
        );
    }
    let flags = "--engine 'gnugo --mode gtp' --engine-for all --captures 9,2";
    let row = crate::run(&format!("score --format jsonl {flags} fixtures/scoring/dead-stones.sgf"))
        .rows()
        .remove(0);
    assert_eq!((&row["engine"]["margin"], row["margin"].as_f64()), (&row["margin"], Some(6.5)));
}
