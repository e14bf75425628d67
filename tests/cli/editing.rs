//! `edit`, `diff`, and the near copies of `dedupe`.

use serde_json::json;

use crate::{Folder, opening, pipe};

#[test]
fn an_edit_changes_what_is_asked_and_no_other_byte() {
    let old = "notes\r\n(;FF[4]SZ[19]\r\nPB[Old]  PW[B]PC[Tokio]\r\n;B[pd] ;W[dp])\r\n(;PB[Other])";
    let folder = Folder::with(&[("a.sgf", old)]);
    let flags = "--black Old --set 'PB=a]b\\' --unset PW --replace PC io yo a.sgf";
    assert!(folder.run(&format!("edit --diff {flags}")).stdout.contains("+PB[a"));
    assert_eq!(folder.read("a.sgf"), old);
    assert_eq!(folder.run(&format!("edit --in-place {flags}")).code, 0);
    assert_eq!(folder.read("a.sgf"), old.replace("[Old]  PW[B]PC[Tokio", "[a\\]b\\\\]  PC[Tokyo"));
}

#[test]
fn the_play_cannot_be_edited() {
    for name in ["SZ", "B", "CA", "pb"] {
        assert_eq!(pipe(&format!("edit --set {name}=9"), opening("")).code, 2, "{name}");
    }
}

#[test]
fn new_text_is_written_in_the_files_encoding_or_never_garbled() {
    let folder = Folder::with(&[]);
    let old = b"(;CA[ISO-8859-1]PB[Andr\xE9];B[aa])";
    folder.write("a.sgf", old);
    folder.run("edit --in-place --set PW=Zoë a.sgf");
    let bytes = std::fs::read(folder.0.path().join("a.sgf")).unwrap();
    assert_eq!(bytes, b"(;CA[ISO-8859-1]PB[Andr\xE9]PW[Zo\xEB];B[aa])");
    let converted = folder.run("edit --set PW=白 a.sgf");
    assert!(converted.stderr.contains("UTF-8"), "{}", converted.stderr);
    let row = pipe("find --format jsonl", converted.stdout).rows().remove(0);
    assert_eq!([&row["black"], &row["white"]], ["André", "白"]);
}

#[test]
fn aliases_are_written_into_the_records() {
    let folder =
        Folder::with(&[("a.sgf", "(;PB[A. Lee]PW[Ben])"), ("names.tsv", "Ada Lee\tA. Lee\n")]);
    assert_eq!(
        folder.run("edit --aliases names.tsv a.sgf").stdout,
        "(;PB[Ada Lee]PBX[A. Lee]PW[Ben])"
    );
}

#[test]
fn a_rename_never_lands_on_another_file() {
    let game = opening("PB[../A]RO[3]");
    let folder =
        Folder::with(&[("g/x.sgf", &game), ("g/y.sgf", &game), ("g/3.sgf", &opening("RO[3]"))]);
    folder.run("edit --diff --rename '{RO}' g");
    assert_eq!(folder.files(), ["g/3.sgf", "g/x.sgf", "g/y.sgf"]);
    for _ in 0..2 {
        assert_eq!(folder.run("edit --rename '{RO}' g").code, 0);
        assert_eq!(folder.files(), ["g/3.sgf", "g/3~2.sgf", "g/3~3.sgf"]);
    }
    assert_eq!(folder.read("g/3~3.sgf"), game);
    folder.run("edit --rename '{black}' g");
    assert!(folder.files().iter().all(|name| name.starts_with("g/")));
}

/// The first 120 moves of a game, with `change` made to them.
fn copy(header: &str, change: impl Fn(&mut Vec<&str>)) -> String {
    let whole = include_str!("../../fixtures/games/19x19-dame-unfilled.sgf");
    let mut moves: Vec<&str> = whole.split(';').skip(2).take(120).map(str::trim).collect();
    change(&mut moves);
    format!("(;SZ[19]{header};{})", moves.join(";"))
}

#[test]
fn two_copies_are_compared_however_they_are_turned() {
    let compare = |other: String| {
        let turned = pipe("convert --rotate 90", other).stdout;
        Folder::with(&[("a.sgf", &copy("KM[6.5]", |_| {})), ("b.sgf", &turned)])
            .run("diff a.sgf b.sgf")
    };
    assert_eq!(compare(copy("KM[650]AP[foxwq]", |_| {})).code, 0);
    let changed = compare(copy("KM[5.5]PC[Seoul]", |moves| {
        moves.swap(4, 6);
        moves[53] = "W[aa]";
        moves.truncate(110);
    }));
    insta::assert_snapshot!(changed.transcript());
    assert_eq!(crate::run("diff fixtures/games fixtures/scoring").code, 2);
}

#[test]
fn near_copies_are_pooled_and_other_games_stay_apart() {
    let folder = Folder::with(&[
        ("g/a.sgf", &copy("PB[Ada Lee]PW[Ben]RO[Final]RE[B+R]", |_| {})),
        ("h/b.sgf", &copy("PB[A. Lee]PW[Ben]PC[Seoul]RE[B+R]", |moves| moves.swap(4, 6))),
        (
            "h/c.sgf",
            &copy("PB[Cy]PW[Ben]", |moves| {
                moves.truncate(100);
                moves[60..].rotate_left(2);
                moves.extend(
                    ["B[aa]", "W[as]", "B[sa]", "W[ss]", "B[ja]", "W[js]", "B[aj]", "W[sj]"]
                        .repeat(2),
                );
            }),
        ),
    ]);
    assert_eq!(folder.run("dedupe --format jsonl g h").stdout, "");
    let groups =
        folder.run("dedupe --near --merge-info --prefer h --format jsonl g h -o out").rows();
    let paths: Vec<_> = groups[0]["games"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["path"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!((groups.len(), paths), (1, vec!["h/b.sgf".to_owned(), "g/a.sgf".to_owned()]));
    let kept = folder.run("find --format jsonl --fields black,RO,PC --where PC=Seoul out").rows();
    assert_eq!(kept, [json!({"black": "A. Lee", "RO": "Final", "PC": "Seoul"})]);
    let suggested = folder.run("dedupe --near --suggest-aliases g h").stdout;
    assert!(
        suggested.contains("Ada Lee") && suggested.contains("A. Lee") && !suggested.contains("Cy"),
        "{suggested}"
    );
}
