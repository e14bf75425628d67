//! Levels, the configuration and the baseline.

use serde_json::json;

use crate::{Folder, GAME, ILLEGAL, Run, pipe, run, run_in};

fn codes(run: &Run) -> Vec<String> {
    run.stdout.lines().map(|line| line.split(' ').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn flags_win_over_the_configuration() {
    let config = "\u{FEFF}exclude = ['games/drafts']\r\n[checks]\r\noccupied = 'warn'\r\nbad-komi = 'deny'\r\n";
    let folder = Folder::with(&[
        ("sgfkit.toml", config),
        ("games/a.sgf", "(;KM[6,5];B[aa];W[aa])"),
        ("games/drafts/b.sgf", ILLEGAL),
    ]);
    let below = |flags: &str| {
        run_in(&folder.0.path().join("games"), &format!("validate --format concise {flags}"), "")
    };
    assert_eq!(codes(&below(".")), ["error[bad-komi]", "warning[occupied]"]);
    assert_eq!(below("--allow bad-komi .").code, 0);
    assert_eq!(below("drafts/b.sgf").code, 0);
    assert_eq!(
        codes(&below("--no-config .")),
        ["warning[bad-komi]", "error[occupied]", "error[occupied]"]
    );
}

#[test]
fn a_mistake_in_the_configuration_is_named_with_its_remedy() {
    for (config, message) in [
        (
            "exclud = []",
            "line 1: unknown field `exclud`, expected one of `default-rules`, `exclude`",
        ),
        ("[league]\nkomy = 6.5", "line 2: unknown field `komy`, expected one of `size`, `komi`"),
        ("[checks]\nsuper-ko = 'warn'", "did you mean `superko`?"),
        ("[checks]\nko = 'warning'", "expected one of `allow`, `warn`, `deny`"),
        ("[league]\nsize = 99", "line 2: \"99\": expected a board size"),
        ("\nstrict = yes", "sgfkit.toml: line 2"),
    ] {
        let run = Folder::with(&[("sgfkit.toml", config), ("a.sgf", GAME)]).run("validate a.sgf");
        assert!(run.code == 2 && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_league_finding_names_the_condition_and_the_value() {
    let config = "[league]\nsize = 19\nkomi = [6.5, 7]\nrules = 'japanese'\nrequire = ['PB', 'RE']\nfrom = 2026-01-01\nuntil = '2026-06'";
    let good = "(;KM[7]RU[JP]PB[Ada]RE[0]DT[2026-06-30])";
    let folder = Folder::with(&[
        ("sgfkit.toml", config),
        ("good.sgf", good),
        ("bad.sgf", "(;SZ[9]KM[0.5]PB[Ada]DT[2026-07-01])"),
    ]);
    assert_eq!(
        folder
            .run("validate --format concise good.sgf bad.sgf")
            .stdout
            .replace(" error[league-condition] the league", ""),
        "bad.sgf:1:2:'s rules must be japanese, and this game's is not given\n\
         bad.sgf:1:2: requires RE, and this game has none\n\
         bad.sgf:1:3:'s size must be 19x19, and this game's is 9x9\n\
         bad.sgf:1:8:'s komi must be 6.5 or 7, and this game's is 0.5\n\
         bad.sgf:1:22: runs until 2026-06, and this game's date is 2026-07-01\n"
    );
}

#[test]
fn a_wrong_result_is_reported_only_when_asked_for() {
    let file = "--format concise fixtures/cases/score-wrong-re.sgf";
    assert_eq!(run(&format!("validate {file}")).stdout, "");
    assert_eq!(
        codes(&run(&format!("validate --deny result-mismatch {file}"))),
        ["error[result-mismatch]"]
    );
}

#[test]
fn a_baseline_survives_edits_elsewhere_and_fails_a_new_fault() {
    let folder = Folder::with(&[("games/a.sgf", ILLEGAL), ("games/b.sgf", ILLEGAL)]);
    let check = || folder.run("validate --format jsonl --baseline known.json games");
    assert_eq!(check().code, 2);
    assert_eq!(folder.run("validate --baseline known.json --update-baseline games").code, 0);
    assert_eq!(folder.run("validate --baseline known.json --update-baseline games/a.sgf").code, 0);

    let longer = "(;SZ[9]C[More\r\nlines];B[aa];W[bb];B[cc];W[cc])";
    for (edited, code) in [
        (format!("{ILLEGAL}{longer}"), 1),
        (longer.to_owned(), 0),
        (ILLEGAL.replace("SZ", "EV[Cup]SZ"), 0),
        (format!("{GAME}{ILLEGAL}"), 0),
    ] {
        folder.write("games/a.sgf", &edited);
        assert_eq!(check().code, code, "{edited}");
    }
    assert_eq!(
        run_in(&folder.0.path().join("games"), "validate --baseline ../known.json a.sgf", "").code,
        0
    );
    folder.write("games/b.sgf", ILLEGAL.replace(")", ";B[dd];W[dd])"));
    let rows = check().rows();
    assert_eq!(
        (&rows[2]["diagnostics"][0]["move"], &rows[2]["diagnostics"][1]),
        (&json!(4), &json!(null))
    );
}

#[test]
fn a_baseline_of_version_1_is_read_and_a_later_one_is_refused() {
    let stored =
        r#"{"format":"sgfkit-baseline","version":1,"files":{"a.sgf":{"occupied":{"W[cc]":1}}}}"#;
    let folder = Folder::with(&[
        ("a.sgf", ILLEGAL),
        ("1.json", stored),
        ("3.json", &stored.replace("n\":1", "n\":3")),
        ("b.sgf", ILLEGAL),
    ]);
    assert_eq!(folder.run("validate --baseline 1.json a.sgf").code, 0);
    folder.run("validate --baseline 1.json --update-baseline b.sgf");
    assert_eq!(folder.run("validate --baseline 1.json a.sgf b.sgf").code, 0);
    assert!(folder.run("validate --baseline 3.json a.sgf").stderr.contains("version 3"));
}

#[test]
fn files_are_listed_by_all_their_games() {
    let folder = Folder::with(&[("a b.sgf", GAME), ("c.sgf", &format!("{GAME}{ILLEGAL}{GAME}"))]);
    assert_eq!(folder.run("validate --list valid 'a b.sgf' c.sgf").stdout, "a b.sgf\n");
    assert_eq!(folder.run("validate --list invalid -0 'a b.sgf' c.sgf").stdout, "c.sgf\0");
}

#[test]
fn every_command_has_help_with_examples_a_man_page_and_completions() {
    let folder = Folder::with(&[]);
    folder.run("man pages");
    let completions = pipe("completions bash", "").stdout;
    for command in [
        "validate",
        "score",
        "convert",
        "summarize",
        "show",
        "find",
        "dedupe",
        "diff",
        "edit",
        "explain",
    ] {
        let short = run(&format!("{command} -h")).stdout;
        assert!(short.lines().count() <= 50 && !short.contains("--max-nodes"), "{short}");
        assert!(
            run(&format!("{command} --help"))
                .stdout
                .contains(&format!("Examples:\n  sgfkit {command}"))
        );
        assert!(folder.read(&format!("pages/sgfkit-{command}.1")).contains(".SH OPTIONS"));
        assert!(completions.contains(command));
    }
}

#[test]
fn the_shared_options_are_a_topic() {
    for command in ["help options", "options"] {
        let topic = run(command).stdout;
        assert!(["--player", "--komi", "--max-nodes"].iter().all(|flag| topic.contains(flag)));
    }
}

#[test]
fn the_manual_lists_the_catalogue() {
    assert_eq!(
        run("explain --markdown").stdout,
        include_str!("../../docs/checks.md").replace("\r\n", "\n")
    );
}
