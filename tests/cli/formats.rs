//! The servers' own formats, read by their content.

use serde_json::json;

use crate::{converted, fixture, pipe};

fn read(name: &str) -> String {
    converted("", fixture(&format!("formats/{name}")))
}

#[test]
fn gib_commentary_becomes_comments_and_variations_and_never_moves() {
    assert_eq!(
        read("commentary.gib"),
        "(;SZ[9]PB[Ada]BR[1k]PW[Ben]WR[2p]GN[Club night]PC[Tygem]DT[2021-03-04]KM[6.5]RE[W+R]TM[600]OT[3x30 byo-yomi]\
         ;B[ee](;W[cc]C[Too [low\\].](;B[];W[aa])(;B[gg]))(;W[ec];B[eg]))"
    );
}

#[test]
fn ngf_takes_the_handicap_layout_under_which_the_game_is_legal() {
    assert_eq!(
        read("three-stones.ngf"),
        "(;SZ[19]PB[Ada Lee]BR[3d]PW[Ben]WR[9p]GN[Practice]PC[example]DT[2021-03-04]KM[0]TM[300]RE[W+2]HA[3]\
         AB[pd][dp][pp];W[dd];B[];W[jj])"
    );
    let text = String::from_utf8(fixture("formats/three-stones.ngf")).unwrap();
    assert!(converted("", text.replace("WEEEE", "WQQQQ")).contains("AB[pd][dp][dd];W[pp]"));
    assert!(
        pipe("validate", text.replace("WEEEE", "WFFFF"))
            .stdout
            .contains("two handicap layouts fit")
    );
}

#[test]
fn ugf_keeps_its_figures_and_review_and_leaves_addresses_behind() {
    assert_eq!(
        read("review.ugi"),
        "(;SZ[9]PB[Ada]BR[3k]PW[Ben]WR[1k]EV[2021 Spring Cup]RO[Final]DT[2021-03-04]RU[Japanese]KM[0.5]RE[W+1.5]\
         AB[gc][cg]HA[2];W[ee]C[The centre.]LB[cc:A](;B[cc](;W[])(;W[];B[gg]))(;B[gg]C[Better, I think.]))"
    );
}

#[test]
fn ogs_gives_a_free_handicap_to_black() {
    assert_eq!(
        read("free-handicap.json"),
        "(;SZ[9]PB[Ada]BR[5k]PW[Ben]WR[2d]GN[Friendly]PC[OGS: game 7]DT[2021-03-04]RU[Chinese]KM[0.5]HA[2]RE[B+78.5]\
         ;B[cc];B[gg];W[ee]C[Ben: Hello];B[];W[]MA[ee])"
    );
}

#[test]
fn a_fault_is_placed_on_its_own_line_even_in_joined_files() {
    let gib = String::from_utf8(fixture("cases/gib-pass-handicap.gib")).unwrap();
    let faulty =
        gib.replace("STO 0 3 1 0 9", "STO 0 3 1 15 15").replace("STO 0 5 1 9 9", "STO 0 5 x");
    let rows = pipe("validate --format jsonl", gib.clone() + &faulty.replace("\\GE", "")).rows();
    let found = rows[1]["diagnostics"].as_array().unwrap().iter();
    let mut found: Vec<_> = found
        .map(|found| (found["line"].as_u64().unwrap(), found["code"].as_str().unwrap()))
        .collect();
    found.sort_unstable();
    assert_eq!(rows[0]["valid"], json!(true));
    let faults =
        [(15, "implausible-result"), (25, "occupied"), (27, "bad-format"), (28, "cut-off")];
    assert_eq!(found, faults);
}

#[test]
fn a_legacy_encoding_is_guessed_or_taken_from_lang() {
    let gib = String::from_utf8(fixture("cases/gib-pass-handicap.gib"))
        .unwrap()
        .replace("Ada (5K)", "한빛바둑 (5급)");
    assert!(converted("", encoding_rs::EUC_KR.encode(&gib).0).contains("PB[한빛바둑]BR[5k]"));
    let ugf =
        String::from_utf8(fixture("cases/ugf-pass-resign.ugf")).unwrap().replace("Ada", "入江");
    assert!(converted("", encoding_rs::SHIFT_JIS.encode(&ugf).0).contains("PB[入江]"));
}

#[test]
fn any_kind_of_line_end_will_do() {
    for name in ["commentary.gib", "three-stones.ngf", "review.ugi"] {
        let text = String::from_utf8(fixture(&format!("formats/{name}"))).unwrap();
        for end in ["\r\n", "\r"] {
            assert_eq!(converted("", text.replace('\n', end)), read(name), "{name}");
        }
    }
}
