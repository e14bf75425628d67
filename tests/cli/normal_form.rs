//! `convert --normalize`, its `--check`, and what a rewrite spells out.

use serde_json::json;

use crate::{Folder, ILLEGAL, converted, opening, pipe};

fn normal(sgf: &str) -> String {
    converted("--normalize", sgf).replace("SZ[19]", "")
}

fn edited(flags: &str, sgf: &str) -> String {
    pipe(&format!("edit {flags}"), sgf).stdout
}

#[test]
fn setup_and_information_go_to_the_root_with_their_comments() {
    assert_eq!(
        normal("(;HA[2]C[Lesson];AB[pd];AB[dp]C[Two stones];W[dd];B[pp]RE[B+R])"),
        "(;HA[2]C[LessonTwo stones]RE[B+R]AB[pd][dp];W[dd];B[pp])"
    );
    assert_eq!(normal("(;AB[aa:ba][cc]AW[cc]AE[aa];B[dd])"), "(;AB[ba]AW[cc];B[dd])");
}

#[test]
fn a_series_of_diagrams_stays_a_series() {
    for sgf in [
        "(;;AB[aa]C[One];AB[bb]C[Two])",
        "(;AB[aa];AE[aa]AW[bb])",
        "(;RE[0]PB[a](;AB[aa])(;B[bb]))",
    ] {
        assert_eq!(normal(sgf), sgf);
    }
}

#[test]
fn words_that_have_no_type_move_to_the_extra() {
    for (old, new) in [
        ("HA[受先]", "HAX[受先]"),
        ("FF[4]TM[1h+3x30]", "TM[3600]TMX[1h+3x30]"),
        ("GM[5.5]", "GMX[5.5]"),
        ("KM[二子局]DT[spring]", "DTX[spring]KMX[二子局]"),
        ("RE[X+]", "RE[?]REX[X+]"),
        ("PL[who]LB[aa:A][B]", "LB[aa:A]XPL[who]LBX[B]"),
        ("HA[ ]KM[]GN[]AP[foxwq]", "AP[foxwq:]"),
        ("RU[Chinese, pair go]", "RU[Chinese]RUX[Chinese, pair go]"),
        ("KO[6.5]KM[5.5]", "KM[6.5]KMX[5.5]"),
    ] {
        assert_eq!(normal(&format!("(;{old})")), format!("(;{new})"));
    }
}

#[test]
fn a_name_stands_alone_and_a_date_keeps_its_days() {
    for (old, new) in [
        ("PB[古力 九段]", "PB[古力]BR[9d]PBX[古力 九段]"),
        ("PW[Ada (1802)]", "PW[Ada]PWX[Ada (1802)]"),
        ("US[GoGoD95]BR[9d, Kisei]WR[6d ama]", "US[GoGoD95]BR[9p, Kisei]WR[6d ama]"),
        ("DT[1940.10.30-31]", "DT[1940-10-30,31]"),
    ] {
        assert_eq!(normal(&format!("(;{old})")), format!("(;{new})"));
    }
}

#[test]
fn a_doubtful_komi_stays_doubtful_until_it_is_set() {
    let sgf = pipe("convert --normalize", opening("AP[foxwq]KM[0]HA[0]RU[Japanese]")).stdout;
    assert!(sgf.replace('\n', "").contains("KM[0]HA[0]RU[Japanese]SKS[doubtful-komi]"), "{sgf}");
    let row = &pipe("summarize --games --format jsonl", &*sgf).rows()[0];
    assert_eq!([&row["komi"], &row["komi_doubtful"]], [&json!(6.5), &json!(true)]);
    let confirmed = pipe("summarize --games --format jsonl", edited("--set KM=0", &sgf));
    assert_eq!(confirmed.column("komi_doubtful"), json!([false]));
}

#[test]
fn an_edit_spells_out_only_what_hung_on_the_text_that_it_changes() {
    for (flags, old, new) in [
        ("--unset AP", "AP[foxwq]KM[50]", "KM[0.5]"),
        ("--set US=me", "US[GoGoD95]BR[9d]WR[5d ama]", "US[me]BR[9p]WR[5d ama]"),
        ("--set PC=Hall", "PC[CGOS]", "PC[Hall]SKS[no-dead-stones]"),
        ("--set PC=CGOS", "PC[Hall]", "PC[CGOS]SKS[none]"),
        ("--set PC=Hall", "PC[KGS]KM[6.50]", "PC[Hall]KM[6.50]"),
        ("--set PB=Bo", "PB[Ada (3d)]", "PB[Bo]BR[3d]"),
        ("--unset PB", "PB[Ada]PBX[ada77]EV[Cup]", "EV[Cup]"),
    ] {
        assert_eq!(edited(flags, &format!("(;{old};B[aa])")), format!("(;{new};B[aa])"));
    }
}

#[test]
fn each_game_of_a_tree_keeps_its_terms_or_the_change_is_refused() {
    let tree = "(;AP[foxwq];B[aa](;PB[a]KM[50];W[bb])(;PB[b]KM[50];W[cc]))";
    assert_eq!(edited("--unset AP", tree), tree.replace("AP[foxwq]", "").replace("[50]", "[0.5]"));
    let stripped = pipe("convert --strip AP", tree);
    assert_eq!((stripped.code, &*stripped.stdout), (2, ""));
}

#[test]
fn an_alias_keeps_the_old_name() {
    let folder = Folder::with(&[
        ("a.sgf", "(;PB[ada77]PW[bo]PWX[b];B[aa])"),
        ("names.tsv", "Ada\tada77\nBob\tbo\n"),
    ]);
    assert_eq!(
        folder.run("edit --aliases names.tsv a.sgf").stdout,
        "(;PB[Ada]PBX[ada77]PW[Bob]PWX[b][bo];B[aa])"
    );
}

#[test]
fn check_lists_each_file_that_would_change_and_writes_nothing() {
    let two = opening("KM[6,5]").repeat(2);
    let illegal = pipe("convert --normalize", ILLEGAL).stdout;
    let folder = Folder::with(&[("g/a.sgf", &two), ("g/b.sgf", &illegal)]);
    let check = folder.run("convert --normalize --check g");
    assert_eq!((check.code, check.stdout.replace('\\', "/")), (1, "g/a.sgf\n".to_owned()));
    assert_eq!(folder.read("g/a.sgf"), two);
    assert!(folder.run("convert --normalize --in-place g").stderr.contains("1 file written"));
    let check = folder.run("convert --normalize --check g");
    assert_eq!((check.code, &*check.stdout), (0, ""));
}

#[test]
fn damaged_text_stays_reported_and_is_never_declared_sound() {
    let damaged = b"(;FF[4]PB[\xe6\x9e\x97\xe5\xb0?\xe6\x9e\x97];B[pd])";
    let folder = Folder::with(&[]);
    folder.write("a.sgf", damaged);
    assert!(folder.run("validate --fix a.sgf").stderr.contains("0 repairs"));
    folder.run("convert a.sgf --split --name {black} -o out");
    assert_eq!(folder.files(), ["a.sgf", "out/林_林.sgf"]);
    assert_eq!(folder.run("validate --deny damaged-text out").code, 1);
    // A replacement character that is already written loses nothing more.
    assert_eq!(folder.run("convert --rotate 90 --in-place out").code, 0);
}

#[test]
fn a_turn_that_is_named_after_a_move_is_written_after_it() {
    let sgf = converted("", "(;FF[3];B[pd]PL[2];W[dd])");
    assert_eq!(sgf, "(;SZ[19];B[pd];PL[W];W[dd])");
}

#[test]
fn the_servers_rarer_spellings_are_read() {
    let ugf = |header: &str, rest: &str| {
        format!("[Header]\n{header}\n[Data]\nQD,B1,1,0\nDD,W1,2,0\nPQ,B1,3,0\n{rest}")
    };
    let ngf = |result: &str| {
        format!("t\n19\nBen 7D\nAda 7D\nx\n0\n0\n6\n20190308\n5\n{result}\n1\nPMABBQEEQ\n")
    };
    let ogs = |keys: &str| {
        format!(
            r#"{{"initial_player":"black","players":{{"white":{{"id":2}}}},"winner":2,{keys}}}"#
        )
    };
    for (record, wanted) in [
        (ugf("BMemb1=Ada,3d\nWMemb1=Ben,4d", ""), "PB[Ada]BR[3d]PW[Ben]WR[4d]"),
        (
            ugf("", "[Figure]\n.Fig,3,1,1,19,19,Dia,1,0\nQD,B1,0,0\nPQ,W1,1,0\n.EndFig\n"),
            ";B[qd](;W[dd];B[pq])(;W[pq])",
        ),
        (ngf("白棋12子 >> 白方(94):黑方(82)"), "RE[W+12]"),
        ("\\HS\n\\[GAMEINFOMAIN=GRLT:6\\]\n\\HE\n\\GS\n\\GE\n".to_owned(), "RE[W+F]"),
        (ogs(r#""outcome":"r""#), "RE[W+R]"),
        (ogs(r#""moves":[[2,2],[3,3,0,2,{"edited":true}],[4,4]]"#), ";B[cc];AW[dd];W[ee]"),
        ("101\t;B[pd];W[dd]\n102\t;B[pd]\n".to_owned(), ";B[pd];W[dd])(;SZ[19];B[pd])"),
    ] {
        let sgf = converted("", &*record);
        assert!(sgf.contains(wanted), "{sgf}");
        assert_eq!(pipe("validate", record).code, 0, "{sgf}");
    }
}
