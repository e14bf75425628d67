use crate::{Folder, GAME, pipe, run};

fn converted(sgf: &str) -> String {
    crate::converted("", sgf).strip_prefix("(;SZ[19]").unwrap().to_owned()
}

#[test]
fn old_and_untidy_forms_become_ff4() {
    assert_eq!(
        converted("(;AddBlack[aa]AB[b b];W[tt]L[cc][dd]M[ee])"),
        "AB[aa][bb];W[]LB[cc:A][dd:B]MA[ee])"
    );
    assert_eq!(converted("(;B[dp]AB[pd]PB[Ada]C[first])"), "AB[pd]PB[Ada];B[dp]C[first])");
    assert_eq!(converted("(;KM[6.5]KM[0]KM[6.5](;B[aa](;W[bb])))"), "KM[6.5]KMX[0];B[aa];W[bb])");
}

#[test]
fn a_soft_line_break_is_no_part_of_a_point_or_a_pass() {
    assert_eq!(converted("(;AB[d\\\ng];W[\\\n];B[pa\\\nss])"), "AB[dg];W[];B[])");
}

#[test]
fn unknown_properties_escapes_and_illegal_moves_are_kept() {
    let body = r"AP[a\:b:1]XYZ[p\]q][\\];B[aa](;W[aa])(;W[zz]))";
    assert_eq!(converted(&format!("(;{body}")), body);
}

#[test]
fn every_case_is_stable_and_survives_json() {
    let sgf = run("convert fixtures").stdout;
    assert!(sgf.contains("PB[青木能]PW[深江望]") && sgf.contains(r"C[cy [2k\]: nice one]"));
    assert_eq!(pipe("convert", &*sgf).stdout, sgf);
    assert_eq!(pipe("convert", run("convert --to json fixtures").stdout).stdout, sgf);
}

#[test]
fn json_of_version_1_reads_on_one_line_or_indented() {
    let json = r#"{"format":"sgfkit-game","version":1,"nodes":[{"parent":null,"properties":{"GM":["1"],"FF":["4"],"CA":["UTF-8"],"SZ":["19"],"AP":[["a:b","1"]]}},{"parent":0,"properties":{"B":["pd"]}}]}"#;
    assert_eq!(pipe("convert --to json", r"(;AP[a\:b:1];B[pd])").stdout.trim_end(), json);
    assert_eq!(converted(&json.replace(',', ",\n  ")), r"AP[a\:b:1];B[pd])");
    for bad in [
        json.replace("\"version\":1", "\"version\":2"),
        json.replace("\"parent\":0", "\"parent\":1"),
        json.replace("\"B\"", "\"B];\""),
    ] {
        let run = pipe("convert", format!("{bad}\n{json}"));
        assert!(
            run.code == 1
                && run.stderr.contains("bad-format")
                && run.stdout.matches("B[pd]").count() == 1
        );
    }
}

#[test]
fn an_output_directory_mirrors_the_input_and_is_not_walked() {
    let folder = Folder::with(&[("in/a.SGF", GAME), ("in/deep/b.sgf", GAME)]);
    assert_eq!(folder.run("convert in --to json -o in/out").code, 0);
    assert_eq!(folder.run("convert in --to json -o in/out --force").code, 0);
    assert_eq!(
        folder.files(),
        ["in/a.SGF", "in/deep/b.sgf", "in/out/a.json", "in/out/deep/b.json"]
    );
}

#[test]
fn nothing_is_overwritten_unasked_and_two_inputs_never_share_an_output() {
    let folder =
        Folder::with(&[("x/a.sgf", GAME), ("y/a.sgf", "(;PB[Other])"), ("out/a.sgf", "precious")]);
    let run = folder.run("convert x -o out");
    assert!(
        run.code == 2 && run.stderr.contains("--force") && folder.read("out/a.sgf") == "precious"
    );
    let run = folder.run("convert x y -o out --force");
    assert!(
        run.code == 2
            && run.stderr.contains("just been written")
            && folder.read("out/a.sgf").contains("Ada")
    );
    assert_eq!(folder.files(), ["out/a.sgf", "x/a.sgf", "y/a.sgf"]);
}

#[test]
fn rewriting_in_place_never_drops_text_unasked() {
    let (stray, long) = (format!("Keep me\n{GAME}"), format!("{GAME}(;;;;;;)"));
    let folder = Folder::with(&[("clean.sgf", GAME), ("stray.sgf", &stray), ("long.sgf", &long)]);
    assert_eq!(folder.run("convert --in-place --max-nodes 4 .").code, 2);
    assert!(folder.read("clean.sgf").contains("CA[UTF-8]") && folder.read("stray.sgf") == stray);
    folder.run("convert --in-place --max-nodes 4 --force .");
    assert!(!folder.read("stray.sgf").contains("Keep") && folder.read("long.sgf") == long);
    assert_eq!(folder.files(), ["clean.sgf", "long.sgf", "stray.sgf"]);
}

#[test]
fn a_streamed_collection_is_written_whole() {
    let folder = Folder::with(&[("all.sgf", &GAME.repeat(9000))]);
    assert_eq!(folder.run("convert --in-place all.sgf").code, 0);
    assert_eq!(folder.read("all.sgf").matches("CA[UTF-8]").count(), 9000);
}

#[cfg(unix)]
#[test]
fn a_rewritten_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&[("a.sgf", GAME)]);
    let path = folder.0.path().join("a.sgf");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!(folder.run("convert --in-place a.sgf").code, 0);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_old_file_does_not_pass_for_the_merge_of_no_games() {
    let folder = super::Folder::with(&[("a.sgf", super::GAME), ("found.sgf", "(;C[stale])")]);
    let run = folder.run("convert a.sgf --size 5 --merge found.sgf --force");
    assert!(run.code == 2 && run.stderr.contains("left as it was"), "{}", run.stderr);
    assert_eq!(folder.read("found.sgf"), "(;C[stale])");
}
