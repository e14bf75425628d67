//! The questions that a player asks, and the one table and writer that answer them.

use serde_json::{Value, json};

use crate::{Folder, GAME, ILLEGAL, converted, opening, pipe};

fn season() -> String {
    [
        "PB[A]PW[X]RE[W+T]DT[2020-01-02]",
        "PB[Y]PW[A]RE[B+T]DT[2020-02-02]",
        "PB[Z]PW[A]RE[W+R]DT[2021-02-03]",
    ]
    .map(opening)
    .concat()
}

fn cells(command: &str, input: impl Into<Vec<u8>>, fields: &[&str]) -> Value {
    let rows = pipe(&format!("{command} --format jsonl"), input).rows();
    rows.iter()
        .map(|row| fields.iter().map(|&field| row[field].clone()).collect::<Value>())
        .collect()
}

#[test]
fn a_player_finds_the_losses_and_how_they_came() {
    assert_eq!(
        cells("find --for A --lost", season(), &["color", "opponent", "outcome"]),
        json!([["black", "X", "lost"], ["white", "Y", "lost"]])
    );
    assert_eq!(pipe("convert --for A --won", season()).stdout.matches("PB").count(), 1);
    assert_eq!(
        cells("summarize --for A --by ending", season(), &["ending", "games", "wins"]),
        json!([["time", 2, 0], ["resignation", 1, 1]])
    );
    assert_eq!(
        cells("summarize --for A --by year,color", season(), &["year", "color", "losses"]),
        json!([[2020, "black", 1], [2020, "white", 1], [2021, "white", 0]])
    );
    assert_eq!(
        cells("summarize --by month", season(), &["value"]),
        json!([["2020-01"], ["2020-02"], ["2021-02"]])
    );
    assert!(pipe("summarize --for A", season()).stdout.contains("lost: time"));
}

#[test]
fn two_keys_merge_from_shards_as_one_does() {
    let shard = |number| {
        pipe(
            &format!("summarize --by player,year --format json --shard {number}/2"),
            season().repeat(2),
        )
        .stdout
    };
    let whole = pipe("summarize --by player,year", season()).stdout;
    assert_eq!(pipe("summarize --merge-shards", shard(1) + &shard(2)).stdout, whole);
}

#[test]
fn any_field_is_a_filter_that_can_be_turned_round() {
    for (condition, games) in [
        ("PB!~y", json!([[1], [3]])),
        ("PB!=A", json!([[2], [3]])),
        ("ending=time", json!([[1], [2]])),
        ("size!=19", json!([])),
    ] {
        assert_eq!(
            cells(&format!("find --where {condition}"), season(), &["game"]),
            games,
            "{condition}"
        );
    }
}

const JOSEKI: &str = "(;PB[A]PW[X]RE[B+R];B[pd];W[qc];B[pc];W[qd];B[pe];W[rf])(;PB[Y]PW[A]RE[B+R];B[jj];W[dp];B[cq];W[dq];B[cp];W[do];B[bn])";

#[test]
fn joseki_are_counted_drawn_and_can_be_typed_back() {
    let moves = "Q16 R17 R16 Q17 P16 O18";
    assert_eq!(
        cells("summarize --by joseki", JOSEKI, &["joseki", "games", "wins"]),
        json!([[moves, 2, 1]])
    );
    assert_eq!(cells("summarize --by joseki --for Y", JOSEKI, &["games", "wins"]), json!([[1, 1]]));
    let page = pipe("summarize --format html --for A", JOSEKI).stdout;
    assert!(
        page.split("Commonest joseki").nth(1).unwrap().contains("A<br>began it: won 1, lost 1<")
    );
    assert_eq!(
        cells(&format!("find --pattern '{moves}' --either-color"), JOSEKI, &["move"]),
        json!([[6], [7]])
    );
}

#[test]
fn a_typed_pattern_takes_in_the_approaches_and_shows_its_window() {
    let games = "(;PB[A];B[pd];W[qf])(;PW[A]RE[W+R];B[dp];W[fq])(;PB[A];B[dd];W[cc];B[pp])";
    assert_eq!(
        cells("find --pattern Q16 --next", games, &["point", "games"]),
        json!([["qf", 2], ["qc", 1]])
    );
    assert_eq!(
        cells("find --pattern Q16 --next --for A", games, &["point", "wins"]),
        json!([["qf", 1]])
    );
    let run = pipe("find --pattern q16 --next", games);
    assert!(
        run.stdout.contains("14 . . . . a . .") && run.stderr.contains("N19..T13"),
        "{}",
        run.transcript()
    );
    assert!(pipe("show --pattern 'Q16 R17'", games).stdout.contains("Move 2 of 3"));
}

#[test]
fn a_typed_board_is_a_query() {
    let folder = Folder::with(&[
        ("a.sgf", GAME),
        ("q.txt", "$$ | . . . .\n$$ | . . X .\n$$ | . . . .\n$$ | . . . .\n$$ +--------\n"),
        ("b.sgf", "(;B[qc])"),
    ]);
    assert_eq!(folder.run("find -l --pattern q.txt a.sgf b.sgf").stdout, "b.sgf\n");
}

#[test]
fn a_bad_key_field_or_move_is_named_before_any_work() {
    for (command, named) in [
        ("summarize --by yaer", "`year`"),
        ("summarize --by year,color", "`color` needs --for"),
        ("find --where reslut=0", "`result`"),
        ("find --pattern 'Q16 I14'", "`I14`"),
        ("find --pattern 'Q16 Q16'", "Q16"),
        ("find --lost", "--for"),
        ("convert --split -o out --name {EV|path}", "`path`"),
        ("find -o games.xlsx", "games.xlsx"),
    ] {
        let run = Folder::with(&[]).run(&format!("{command} absent"));
        assert!(
            run.code == 2 && run.stderr.contains(named) && !run.stderr.contains("absent"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn the_mess_is_found_by_folder_and_by_code() {
    let folder = Folder::with(&[
        ("g/good/a.sgf", GAME),
        ("g/messy/a.sgf", ILLEGAL),
        ("g/messy/b.sgf", "<html>"),
        ("g/messy/c.sgf", &opening("DT[someday]KM[6,5]")),
    ]);
    let rows = folder.run("summarize --by folder --format csv g").stdout;
    assert!(rows.ends_with("g/messy,2,0,0,,3,2,2\ng/good,1,0,0,,2,0,0\n"), "{rows}");
    let run = folder.run("validate --select bad-date --format csv g");
    assert!(
        run.code == 0 && run.stdout.lines().count() == 2 && run.stdout.contains("warning,bad-date")
    );
}

#[test]
fn every_table_goes_to_a_file_in_the_format_of_its_name() {
    let folder = Folder::with(&[
        ("g/a.sgf", &opening("PB[古力]PW[B]DT[2020-01-01]RE[B+R]KM[6,5]").repeat(2)),
        ("b.sgf", GAME),
    ]);
    for command in [
        "summarize --games g",
        "summarize --standings g",
        "find g",
        "find --pattern Q16 --next g",
        "score g",
        "validate g",
        "dedupe g",
        "diff --lost g b.sgf",
    ] {
        for format in ["csv", "tsv", "json", "jsonl"] {
            folder.run(&format!("{command} -o t.{format} --force"));
            let (mark, piped) = (
                if format.ends_with("sv") { "\u{FEFF}" } else { "" },
                folder.run(&format!("{command} --format {format}")).stdout,
            );
            assert_eq!(folder.read(&format!("t.{format}")), mark.to_owned() + &piped, "{command}");
        }
        let lines: Value =
            folder.read("t.jsonl").lines().map(|line| line.parse::<Value>().unwrap()).collect();
        assert!(
            lines != json!([]) && lines == folder.read("t.json").parse::<Value>().unwrap(),
            "{command}"
        );
    }
    assert_eq!(folder.run("find g -o t.csv").code, 2);
    folder.run("convert b.sgf -o b.json");
    assert!(folder.run("find g -o b.json --force").stderr.contains("holds game records"));
}

#[test]
fn a_cell_is_the_same_however_it_was_asked_for() {
    let game = opening("PB[+1]KM[-5]");
    assert_eq!(
        pipe("find --format csv --fields black,PB,KM,komi,captures", &*game).stdout.lines().last(),
        Some("'+1,'+1,-5,-5,B0 W0")
    );
    for command in ["find", "score", "summarize --by player"] {
        assert!(
            pipe(&format!("{command} --format csv"), &*game).stdout.contains("'+1,"),
            "{command}"
        );
    }
}

#[test]
fn no_line_for_people_is_a_command_to_a_runner() {
    for command in ["show", "find --fields black", "summarize --by player"] {
        let printed = pipe(command, opening("PB[::error::x]")).stdout;
        assert!(printed.contains("\n\\::error::x"), "{printed}");
    }
}

#[test]
fn a_template_falls_back_and_an_empty_list_is_no_mistake() {
    let folder = Folder::with(&[("a.sgf", &opening("GN[Cup]"))]);
    folder.run("convert a.sgf --split --name {EV|GN}-{month|ending} -o out");
    assert_eq!(folder.files()[1], "out/Cup-unknown.sgf");
    assert_eq!(folder.run("validate --files-from -").code, 0);
}

#[test]
fn a_variation_can_become_the_game() {
    assert_eq!(
        converted("--variation 2 --main-line", "(;B[aa](;W[bb])(;W[cc](;B[dd])(;B[ee]C[x])))"),
        "(;SZ[19];B[aa];W[cc];B[ee]C[x])"
    );
    assert_eq!(
        converted("--variation 1 --main-line", "(;KM[6];B[aa](;W[bb]PB[A])(;W[cc]PB[B]KM[7]))"),
        "(;SZ[19];B[aa];W[cc]PB[B]KM[7])"
    );
    assert_eq!(pipe("convert --variation 1 --main-line", GAME).code, 2);
}
