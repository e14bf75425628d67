//! What other programs really write is read rightly, and findings are worth reading.

use serde_json::{Value, json};

use crate::{Folder, ILLEGAL, fixture, opening, pipe, run};

fn row(record: impl Into<Vec<u8>>) -> Value {
    pipe("summarize --games --format jsonl", record).rows().remove(0)
}

/// Each finding's code and severity.
fn findings(record: impl Into<Vec<u8>>) -> Vec<String> {
    let rows = pipe("validate --format jsonl", record).rows();
    let all = rows.iter().flat_map(|row| row["diagnostics"].as_array().unwrap());
    all.map(|found| format!("{} {}", found["severity"], found["code"]).replace('"', "")).collect()
}

#[test]
fn values_are_read_as_a_person_would() {
    for (header, field, value) in [
        ("KM[６。５]", "komi", json!(6.5)),
        ("KM[]KM[6.5]", "komi", json!(6.5)),
        ("DT[97-11-25]", "date", json!("1997-11-25")),
        ("DT[199-4-12]", "date", json!(null)),
        ("PB[黑方 六段]BR[]", "black_rank", json!("6d")),
        ("RE[对局停止]", "result", json!("Void")),
        ("RE[白不战胜]", "result", json!("W+F")),
        ("RE[W+0.02]AP[foxwq]", "result", json!("W+")),
    ] {
        assert_eq!(row(opening(header))[field], value, "{header}");
    }
    assert_eq!(row("(;SZ[19];B[pd];W[dp]RE[W+T])")["result"], "W+T");
}

#[test]
fn quiet_faults_have_a_finding() {
    for record in [
        opening("RE[W+4.5]"),
        opening("KM[6.5]DT[2003-11-30,13-45]"),
        "(;FF[4]SZ[19];B[pd];W[  ])".to_owned(),
    ] {
        assert_eq!(findings(record.clone()).len(), 1, "{record}");
    }
}

#[test]
fn a_cycle_that_the_players_played_on_from_is_one_warning_unless_the_rules_forbid_it() {
    let cycle = "SZ[9]AB[ba][ab]AW[bb][cb][da];B[ca];W[aa];B[ba]";
    assert_eq!(findings(format!("(;RE[B+R]{cycle};W[gg];B[cg])")), ["warning superko"]);
    assert_eq!(findings(format!("(;{cycle})")), ["error superko"]);
    assert_eq!(findings(format!("(;RE[B+R]RU[Chinese]{cycle};W[gg];B[cg])")), ["error superko"]);
}

#[test]
fn a_commentary_diagram_is_not_the_game() {
    let record = fixture("dialects/inline-diagram.sgf");
    assert_eq!(row(record.clone())["moves"], 11);
    assert_eq!(row(pipe("convert --main-line", record).stdout)["moves"], 11);
}

#[test]
fn setup_is_carried_out_in_the_order_of_the_file() {
    assert_eq!(row("(;SZ[9]AB[aa][cc]AE[aa];B[ee];W[aa])")["valid"], true);
}

#[test]
fn each_game_of_one_tree_is_listed_and_has_its_own_rules() {
    let listed = run("summarize --games --format jsonl fixtures/dialects/two-games-one-tree.sgf");
    assert_eq!((listed.code, listed.column("result")), (0, json!(["W+R", "B+R"])));
}

#[test]
fn old_and_uploaded_ogs_games_have_their_moves() {
    let moves =
        |name| pipe("convert --to moves", fixture(&format!("dialects/ogs-{name}.json"))).stdout;
    assert_eq!(moves("no-initial-state"), "AB:Q16 AB:D4 W:Q4 B:D16 W:K10\n");
    assert_eq!(moves("original-sgf"), "B:Q16 W:D4 B:Q4\n");
    assert_eq!(moves("string-moves"), "B:Q16 W:D4 B:Q4\n");
    assert!(moves("implicit-pass").ends_with("W:Q4 B:D16\n"));
    assert!(run("convert fixtures/dialects/ogs-time.json").stdout.contains("TM[600]"));
}

#[test]
fn a_gib_is_read_from_its_tag_and_a_lost_line_is_an_error() {
    let tagged = row(fixture("dialects/gib-gametag.gib"));
    assert_eq!(
        json!([tagged["komi"], tagged["result"], tagged["date"]]),
        json!([6.5, "W+R", "2016-03-09"])
    );
    let whole = String::from_utf8(fixture("formats/commentary.gib")).unwrap();
    assert_eq!(row(whole.replacen("STO 0 3", "\0\0\0\0", 1))["valid"], false);
    assert_eq!(row("[Header]\nVer=UGF3,200\nSize=19\n")["valid"], false);
}

#[test]
fn archives_are_read_as_other_tools_write_them() {
    for (name, games, code) in [
        ("bsdtar-stdout.tar.gz", 2, 0),
        ("deflate64.zip", 1, 0),
        ("split-marker.zip", 1, 0),
        ("hard-link.tar", 2, 0),
        // The first of the two has an illegal move.
        ("same-name-twice.zip", 2, 1),
    ] {
        let read = run(&format!("validate --format jsonl fixtures/archives/{name}"));
        assert_eq!((read.code, read.rows().len()), (code, games), "{name}");
    }
}

#[test]
fn over_a_directory_what_a_fix_mends_is_only_counted() {
    let folder = Folder::with(&[("g/a.sgf", &opening("KM[6,5]")), ("g/b.sgf", ILLEGAL)]);
    let brief = folder.run("validate g");
    assert!(brief.stdout.starts_with("error[occupied]") && !brief.stdout.contains("bad-komi"));
    assert!(brief.stderr.contains("not shown: 1 warning"), "{}", brief.stderr);
    for flags in ["g/a.sgf", "--all-warnings g", "--strict g", "--format jsonl g"] {
        assert!(folder.run(&format!("validate {flags}")).stdout.contains("bad-komi"), "{flags}");
    }
}

#[test]
fn engines_and_diagrams_follow_pl_and_mn() {
    assert_eq!(
        pipe("convert --to katago", "(;SZ[9]AB[cc]AW[cg]PL[W])").rows()[0]["initialPlayer"],
        "W"
    );
    let svg = pipe("convert --to svg --moves 1..200", "(;SZ[9];B[ee]MN[101];W[cc])").stdout;
    assert!(svg.contains(">101<") && svg.contains(">102<"));
}

#[test]
fn a_full_sarif_run_keeps_its_errors() {
    let games = "(;KM[6,5])\n".repeat(25_000) + ILLEGAL;
    let reported = pipe("validate --format sarif", games);
    let sarif: Value = serde_json::from_str(&reported.stdout).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.len(), 25_000);
    assert!(results.iter().any(|result| result["ruleId"] == "occupied"));
}
