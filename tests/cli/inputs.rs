//! What every command does with paths, pipes, threads and bad files.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Folder, GAME, ILLEGAL, pipe, run_in};

const COMMANDS: [&str; 4] =
    ["validate --format jsonl", "score --format jsonl", "convert", "summarize --games"];

#[test]
fn a_walk_is_sorted_and_counts_what_it_skips() {
    let files = [
        ("d/b.SGF", GAME),
        ("d/a/z.sgf", GAME),
        ("d/notes.txt", GAME),
        ("d/package.json", "{\"a\":1}"),
    ];
    let run = Folder::with(&files).run("validate --format jsonl d d/notes.txt");
    assert_eq!(
        run.column("path").to_string().replace("\\\\", "/"),
        r#"["d/a/z.sgf","d/b.SGF","d/notes.txt"]"#
    );
    assert_eq!(
        (run.code, &*run.stderr),
        (0, "3 files, 3 games: 0 errors, 0 warnings; 2 other files skipped\n")
    );
}

#[test]
fn exit_codes_tell_faults_from_failures_and_the_batch_goes_on() {
    let folder = Folder::with(&[
        ("good.sgf", GAME),
        ("bad.sgf", ILLEGAL),
        ("empty.sgf", ""),
        ("none/a.txt", ""),
    ]);
    for command in COMMANDS {
        let alone = folder.run(&format!("{command} good.sgf"));
        assert_eq!(alone.code, 0);
        for (first, code) in [("bad.sgf", 1), ("empty.sgf", 1), ("missing.sgf", 2)] {
            let run = folder.run(&format!("{command} {first} good.sgf"));
            assert_eq!(run.code, code, "{command} {first}");
            assert!(run.stdout.ends_with(
                alone.stdout.lines().last().map(|line| format!("{line}\n")).unwrap().as_str()
            ));
            assert!((run.stdout + &run.stderr).contains(first));
        }
        assert_eq!(folder.run(&format!("{command} none")).code, 2);
    }
}

#[test]
fn a_list_of_files_may_be_split_by_newlines_or_nuls() {
    let folder = Folder::with(&[("a.sgf", GAME), ("b c.sgf", GAME)]);
    for list in ["b c.sgf\r\na.sgf\r\n", "b c.sgf\0a.sgf"] {
        let run = run_in(folder.0.path(), "validate --format jsonl --files-from -", list);
        assert_eq!(run.column("path"), json!(["b c.sgf", "a.sgf"]));
    }
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let names: Vec<String> = (0..300).map(|number| format!("{number}.sgf")).collect();
    let large = [GAME, ILLEGAL].concat().repeat(20)
        + &format!("(;SZ[5]C[{}])", "x".repeat(9000)).repeat(30);
    let mut files: Vec<(&str, &str)> = names.iter().map(|name| (&**name, ILLEGAL)).collect();
    files[150].1 = &large;
    let folder = Folder::with(&files);
    for command in COMMANDS.into_iter().chain(["summarize --format json"]) {
        let [one, many] =
            [1, 5].map(|threads| folder.run(&format!("{command} -j {threads} .")).transcript());
        assert!(one == many && one.contains("300 files, 369 games"), "{command}");
    }
}

#[test]
fn utf16_and_a_forced_encoding_are_read() {
    let utf16: Vec<u8> =
        "\u{FEFF}(;PB[黑])(;PB[白])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = pipe("summarize --games --format jsonl", utf16);
    assert_eq!(
        (run.column("black"), run.column("encoding")),
        (json!(["黑", "白"]), json!(["UTF-16LE", "UTF-16LE"]))
    );
    let run = pipe("summarize --games --format jsonl --encoding koi8-r", *b"(;PB[\xe7\xcf])");
    assert_eq!(run.column("black"), json!(["Го"]));
}

#[test]
fn a_game_past_a_limit_is_refused_by_the_name_of_its_flag() {
    for flag in ["--max-game-size", "--max-nodes", "--max-setup-stones"] {
        let run = Folder::with(&[("a.sgf", "(;AB[aa:cc];W[dd];B[ee])")])
            .run(&format!("validate {flag} 2 a.sgf"));
        assert!(
            run.code == 1 && run.stdout.contains("limit-exceeded") && run.stdout.contains(flag),
            "{flag}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_keeps_the_verdict() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgfkit"));
    let mut child = command
        .arg("validate")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(ILLEGAL.as_bytes()).unwrap();
    let mut stderr = String::new();
    child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
    assert_eq!((child.wait().unwrap().code(), &*stderr), (Some(1), ""));
}

#[cfg(unix)]
#[test]
fn a_link_that_loops_is_reported_and_the_rest_is_read() {
    let folder = Folder::with(&[("d/z.sgf", GAME)]);
    std::os::unix::fs::symlink(".", folder.0.path().join("d/again")).unwrap();
    let run = folder.run("validate --format jsonl d");
    assert_eq!((run.code, run.column("path")), (2, json!(["d/z.sgf"])));
    assert!(run.stderr.contains("d/again"));
}

#[test]
fn a_list_in_utf16_is_never_split_at_its_zero_bytes() {
    let folder = Folder::with(&[("a.sgf", GAME), ("unlisted.sgf", GAME)]);
    for (mark, code, games) in [("\u{FEFF}", 0, 1), ("", 2, 0)] {
        let list: Vec<u8> =
            format!("{mark}a.sgf\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        folder.write("list.txt", list);
        let run = folder.run("validate --format jsonl --files-from list.txt");
        assert_eq!((run.code, run.rows().len()), (code, games));
    }
}

#[test]
fn a_glob_may_list_alternatives_and_a_broken_one_is_refused() {
    let game = "(;B[pd])";
    let folder = Folder::with(&[
        ("a.sgf", game),
        ("b/x.sgf", game),
        ("c.sgf", game),
        ("!old/x.sgf", game),
        ("sgfkit.toml", "exclude = ['!old/x.sgf']"),
    ]);
    assert_eq!(folder.run("find -l --exclude {a.sgf,b} .").stdout, "./c.sgf\n");
    let refused = folder.run("find -l --exclude {a,b .");
    assert!(
        refused.code == 2 && refused.stderr.contains("`{a,b` is no glob"),
        "{}",
        refused.stderr
    );
}

#[cfg(unix)]
#[test]
fn a_glob_does_not_match_the_folders_above_the_input() {
    let files = ["old/games/a.sgf", "old/games/old/b.sgf", "old/games/new/c.sgf", "away/x.txt"];
    let folder = Folder::with(&files.map(|name| (name, "(;B[pd])")));
    let top = folder.0.path().canonicalize().unwrap();
    let games = top.join("old/games").display().to_string();
    for (from, flags, count) in [
        ("old/games", format!("--exclude old {games}"), 2),
        ("old/games", format!("--exclude old {games}/a.sgf"), 1),
        ("away", format!("--exclude old {games}"), 2),
        ("away", format!("--exclude '**/old/**' {games}"), 2),
        ("away", format!("--include old {games}"), 1),
        ("away", format!("--exclude games/new {games}"), 2),
        ("away", format!("--exclude {games}/new {games}"), 2),
        ("away", "--exclude ../old/games/new ../old/games".to_owned(), 2),
        ("old/games/old", "--exclude old ..".to_owned(), 2),
        ("old/games", "--exclude old old new".to_owned(), 1),
    ] {
        let found = super::run_in(&top.join(from), &format!("find -l {flags}"), "");
        assert_eq!(found.stdout.lines().count(), count, "in {from}: {flags}");
    }
}
