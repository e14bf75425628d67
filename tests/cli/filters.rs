//! Choosing games, in any command, and listing them.

use serde_json::{Value, json};

use crate::{Folder, ILLEGAL, opening, run_in};

fn league() -> Folder {
    let games = [
        "PB[Ada Lee]PW[Ben]RO[Final]PC[Seoul]DT[2003-01-01]RE[B+R]",
        "PB[Ben]PW[A. Lee]RO[10]PC[Tokyo]DT[2002-01-01]RE[W+R]",
        "PB[Nevada Lee]PW[Ada Lee]RO[9]PC[Osaka]DT[1991-01-01]RE[B+R]",
    ];
    let other_opening = "(;SZ[19]PB[Ben]PW[Nevada Lee]RE[0];B[jj]C[A Ladder];W[dd])";
    Folder::with(&[
        ("c.sgf", &(games.map(opening).concat() + other_opening)),
        ("names.tsv", "Ada Lee\tA. Lee\n"),
        ("query.sgf", "(;SZ[19];B[dp];W[pd])"),
    ])
}

fn numbers(folder: &Folder, flags: &str) -> Value {
    folder.run(&format!("summarize --games --format jsonl {flags}")).column("game")
}

#[test]
fn each_filter_takes_its_games() {
    let folder = league();
    for (flags, games) in [
        ("--where RO=Final", json!([1])),
        ("--where PC~O --where RO~1", json!([2])),
        ("--where C~ladder", json!([4])),
        ("--player 'Ada Lee'", json!([1, 3])),
        ("--player lee", json!([1, 2, 3, 4])),
        ("--player '=Ada Lee'", json!([1, 3])),
        ("--player '=A. Lee' --aliases names.tsv", json!([1, 2, 3])),
        ("--position query.sgf", json!([1, 2, 3])),
        ("--player Ben --limit 2", json!([1, 2])),
        ("--sort RO", json!([3, 2, 1, 4])),
        ("--sort date --reverse", json!([1, 2, 3, 4])),
    ] {
        assert_eq!(numbers(&folder, &format!("{flags} c.sgf")), games, "{flags}");
    }
}

#[test]
fn what_find_lists_any_command_reads() {
    let folder = league();
    folder.write("s.tar.gz", crate::fixture("archives/scoring.tar.gz"));
    let names = folder.run("find -l -0 --ending points,draw c.sgf s.tar.gz").stdout;
    assert!(
        names.starts_with("c.sgf#4\0s.tar.gz!") && names.ends_with("komi-decides.sgf\0"),
        "{names}"
    );
    let listed = run_in(folder.0.path(), "find --format jsonl --files-from -", names);
    assert_eq!(listed.column("result"), json!(["0", "W+1.5"]));
    for missing in ["c.sgf#5", "s.tar.gz!none.sgf"] {
        assert_eq!(folder.run(&format!("validate '{missing}'")).code, 2, "{missing}");
    }
    folder.write("c.sgf#2", opening("PB[Whole]"));
    assert_eq!(folder.run("find --format jsonl 'c.sgf#2'").column("black"), json!(["Whole"]));
}

#[test]
fn a_sample_depends_only_on_its_seed() {
    let folder = Folder::with(&[("c.sgf", &opening("").repeat(3000))]);
    let [first, threaded, other] = ["1 -j1", "1 -j3", "2 -j1"]
        .map(|seed| numbers(&folder, &format!("c.sgf --sample 20 --seed {seed}")));
    assert_eq!(first.as_array().unwrap().len(), 20);
    assert!(first == threaded && first != other);
}

#[test]
fn any_property_is_a_column_or_a_group() {
    let folder = league();
    let sheet = folder.run("find --format csv --bom --fields game,PC --where PC~a c.sgf").stdout;
    assert_eq!(sheet.replace('\r', ""), "\u{FEFF}game,PC\n3,Osaka\n");
    let groups = folder.run("summarize --by PC --format jsonl c.sgf");
    assert_eq!(groups.column("games"), json!([1, 1, 1, 1]));
}

#[test]
fn results_are_given_from_one_players_side_and_as_standings() {
    let folder = league();
    let groups = folder
        .run("summarize --aliases names.tsv --for 'Ada Lee' --by opponent --format jsonl c.sgf");
    assert_eq!(
        (groups.column("opponent"), groups.column("wins")),
        (json!(["Ben", "Nevada Lee"]), json!([2, 0]))
    );
    let table = folder.run("summarize --aliases names.tsv --standings --format jsonl c.sgf");
    assert_eq!(table.column("player"), json!(["Ada Lee", "Nevada Lee", "Ben"]));
    assert_eq!(table.column("points"), json!([2, 1.5, 0.5]));
}

#[test]
fn an_alias_file_is_read_as_excel_and_notepad_save_it() {
    let folder = league();
    let text = "\u{FEFF}\"Ada Lee\"\tA. Lee\t\t\r\n\r\n";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        folder.write("names.tsv", bytes);
        assert_eq!(
            numbers(&folder, "--aliases names.tsv --player '=Ada Lee' c.sgf"),
            json!([1, 2, 3])
        );
    }
}

#[test]
fn a_name_matches_whether_its_accents_are_composed_or_not() {
    let folder = Folder::with(&[
        ("c.sgf", "(;PB[Zo\u{EB}])(;PB[Zoe\u{308}])(;PB[Zoe])"),
        ("names.tsv", "Ada\tZoe\u{308}\n"),
    ]);
    for flags in ["--player Zo\u{EB}", "--player Zoe\u{308}", "--aliases names.tsv --player Ada"] {
        assert_eq!(numbers(&folder, &format!("{flags} c.sgf")), json!([1, 2]), "{flags}");
    }
}

#[test]
fn a_bad_request_is_named_before_any_work() {
    let folder = league();
    folder.write("twice.tsv", "Ada\tLee\nBen\tLee\n");
    for (flags, words) in [
        ("--fields path,dat", "date"),
        ("--where RO", "RO=Final"),
        ("--where ro=1", "capitals"),
        ("--aliases twice.tsv", "line 2"),
    ] {
        let refused = folder.run(&format!("find {flags} c.sgf"));
        assert!(
            refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains(words),
            "{}",
            refused.stderr
        );
    }
}

#[test]
fn faulty_records_need_not_fail_a_script() {
    let folder = Folder::with(&[("a.sgf", ILLEGAL)]);
    let code = |flags: &str| folder.run(&format!("find {flags} a.sgf")).code;
    assert_eq!(["", "--ignore-errors", "--ignore-errors --black Z"].map(code), [1, 0, 1]);
}

#[test]
fn a_condition_on_a_value_that_cannot_occur_is_refused() {
    let game = super::opening("PB[Ada]RE[B+R]");
    for (condition, hint) in [
        ("winner!=Black", "did you mean `black`?"),
        ("outcome=loss", "did you mean `lost`?"),
        ("ending=resign", "did you mean `resignation`?"),
        ("valid=yes", "expected one of true, false"),
    ] {
        let run = super::pipe(&format!("find --for Ada --where {condition}"), game.clone());
        assert!(run.code == 2 && run.stderr.contains(hint), "{condition}: {}", run.stderr);
    }
    for condition in ["winner=black", "winner!=", "ending~resign", "result=B+Resign"] {
        assert_eq!(super::pipe(&format!("find --where {condition}"), game.clone()).code, 0);
    }
}
