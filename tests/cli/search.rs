//! Filters, `find` and `dedupe`.

use serde_json::{Value, json};

use crate::{Folder, converted, fixture, pipe};

const THREE: &str = "
    (;PB[Ada Lee]BR[3d]PW[Ben]WR[5k]DT[2019-05-02]EV[Spring Cup]KM[6.5]RU[Japanese]RE[B+R];B[aa])
    (;PB[Ben]BR[1p]PW[Cy]WR[9p]DT[2020]SZ[9]KM[-3]RU[Chinese]RE[W+1];B[aa];W[aa])
    (;HA[2]AB[pd][dp];W[aa];B[bb];W[cc])";

#[test]
fn each_filter_keeps_its_games() {
    for (flags, games) in [
        ("--player ben", json!([1, 2])),
        ("--black lee --black BEN --white cy", json!([2])),
        ("--rank 5k..3d", json!([1])),
        ("--rank 1d..", json!([2])),
        ("--date ..2019-05", json!([1])),
        ("--date 2020", json!([2])),
        ("--date 2020-06-01", json!([])),
        ("--event cup", json!([1])),
        ("--size 19", json!([1, 3])),
        ("--with-komi -5..0", json!([2])),
        ("--handicap 2..", json!([3])),
        ("--with-rules cn", json!([2])),
        ("--winner white", json!([2])),
        ("--ending resignation,unknown", json!([1, 3])),
        ("--length 2..3 --valid", json!([3])),
    ] {
        for command in ["find", "validate", "score"] {
            assert_eq!(
                pipe(&format!("{command} --format jsonl {flags}"), THREE).column("game"),
                games,
                "{command} {flags}"
            );
        }
    }
}

#[test]
fn the_closing_line_counts_what_each_filter_turns_away() {
    let run = pipe("find --size 9 --valid", THREE);
    assert!(
        run.stderr.contains("2 games turned away by --size; 1 game turned away by --valid")
            && run.code == 1
    );
    assert_eq!(Folder::with(&[("a.sgf", THREE)]).run("convert --in-place --size 9 a.sgf").code, 2);
}

fn find(flags: &str, query: &str, games: &str) -> Vec<Value> {
    Folder::with(&[("q.sgf", query), ("all.sgf", games)])
        .run(&format!("find --format jsonl all.sgf {flags} q.sgf"))
        .rows()
}

fn places(rows: Vec<Value>) -> Value {
    rows.iter().map(|row| json!([row["game"], row["move"]])).collect()
}

#[test]
fn a_position_is_found_turned_or_transposed_and_a_pattern_anywhere_along_its_edge() {
    let games = "
        (;RE[B+R];B[pd];W[dc];B[pp];W[dq])
        (;RE[W+R];B[pd];W[qp];B[dd];W[cp])
        (;RE[B+R];B[jj];W[pd];B[dc];W[pp];B[cl];W[cj])";
    assert_eq!(places(find("--position", "(;B[pp];W[dc];B[pd])", games)), json!([[1, 3], [2, 3]]));
    assert_eq!(places(find("--position", "(;B[pd];W[dc])", games)), json!([[1, 2], [2, 2]]));
    assert_eq!(places(find("--pattern", "(;AW[qd])", games)), json!([[1, 2], [2, 2]]));
    assert_eq!(
        places(find("--either-color --pattern", "(;AW[qd])", games)),
        json!([[1, 2], [2, 2], [3, 3]])
    );
    assert_eq!(places(find("--pattern", "(;AB[hq]AW[jq])", games)), json!([[3, 6]]));
    assert_eq!(places(find("--pattern", "(;AB[hq]AW[jq]VW[ao:ss])", games)), json!([]));
    assert_eq!(
        find("--next --position", "(;B[pd];W[dc])", games),
        [json!({"color": "B", "point": "pp", "games": 2, "wins": 1, "losses": 1, "win_rate": 0.5})]
    );
}

#[test]
fn copies_are_grouped_with_the_best_first_and_others_are_not() {
    let whole = converted("", fixture("games/13x13-handicap.sgf"));
    let first_moves =
        |count: usize| whole.split(';').take(2 + count).collect::<Vec<_>>().join(";") + ")";
    let (root, moves) = whole[2..].split_once(';').unwrap();
    let stones =
        root.split_once("AB").unwrap().1.split(|c: char| c.is_ascii_uppercase()).next().unwrap();
    let folder = Folder::with(&[
        ("a-cut.sgf", &converted("--rotate 90", first_moves(60))),
        ("b-whole.sgf", &whole),
        ("c-as-moves.sgf", &format!("(;SZ[13]RE[W+T]{};{moves}", stones.replace('[', ";B["))),
        ("d-opening.sgf", &(first_moves(30).replace(')', "") + ";W[aa])")),
        ("e-empty.sgf", "(;PB[Ada]PW[Ben]DT[2019])(;PB[Ada]PW[Ben]DT[2019])"),
        ("f-short.sgf", "(;B[pd];W[dd])(;B[pd];W[dd])"),
    ]);
    folder.write(
        "g.json",
        folder.run("convert --to json --mirror left-right --anonymize b-whole.sgf").stdout,
    );
    let groups = folder.run("dedupe --format jsonl . -o unique").rows();
    let names: Vec<&str> = groups[0]["games"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| &game["path"].as_str().unwrap()[2..])
        .collect();
    assert_eq!(
        (groups.len(), names),
        (1, vec!["b-whole.sgf", "g.json", "c-as-moves.sgf", "a-cut.sgf"])
    );
    assert_eq!(groups[0]["disagreements"]["result"][2], "W+T");
    assert_eq!(
        folder.files()[7..].join(" ").replace("unique/", ""),
        "b-whole.sgf d-opening.sgf e-empty-2.sgf e-empty.sgf f-short-2.sgf f-short.sgf"
    );
    let ids = folder
        .run("summarize --games --format jsonl b-whole.sgf c-as-moves.sgf g.json d-opening.sgf")
        .column("id");
    assert!(ids[0] == ids[1] && ids[0] == ids[2] && ids[0] != ids[3]);
}

#[test]
fn an_id_is_the_same_in_every_release() {
    let ids = pipe("summarize --games --format jsonl", "(;B[pd];W[dc];B[])(;PB[Ada])").column("id");
    assert_eq!(ids, json!(["f0772d95db5a4c86", null]));
}

#[test]
fn positions_differ_by_who_is_to_play_and_by_their_prisoners() {
    for (first, second) in [("PL[B]", "PL[W]"), ("SKP[5:0]", ""), ("RE[W+>10]", "RE[W+>50]")] {
        let games = [first, second].map(|header| format!("(;SZ[9]AB[cc]AW[dd]{header})")).concat();
        assert_eq!(crate::pipe("diff", games).code, 1, "{first}");
    }
}
