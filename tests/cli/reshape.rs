//! What `convert` can change on the way, and its other targets.

use serde_json::json;

use crate::{Folder, GAME, converted, pipe};

const ANNOTATED: &str =
    "(;SZ[9]PB[Ada]BR[3d]DT[2019]XY[id]KM[6.5];B[aa]C[Hi]TR[aa]BL[9](;W[bb])(;W[cc]))";

#[test]
fn each_flag_drops_only_its_own() {
    let whole = converted("", ANNOTATED);
    let without =
        |parts: &[&str]| parts.iter().fold(whole.clone(), |sgf, part| sgf.replace(part, ""));
    assert_eq!(converted("--strip-comments", ANNOTATED), without(&["C[Hi]"]));
    assert_eq!(
        converted("--strip-markup --strip bl,XY", ANNOTATED),
        without(&["TR[aa]", "BL[9]", "XY[id]"])
    );
    assert_eq!(
        converted("--anonymize", ANNOTATED),
        without(&["PB[Ada]", "DT[2019]", "XY[id]", "C[Hi]"])
    );
    assert_eq!(converted("--main-line", ANNOTATED), whole.replace("(;W[bb])(;W[cc])", ";W[bb]"));
}

#[test]
fn turning_moves_every_kind_of_point() {
    let sgf = "(;SZ[5:3]AB[aa:ba];B[ec]LB[ba:a:b]AR[aa:ec];W[])";
    assert_eq!(converted("--rotate 90", sgf), r"(;SZ[3:5]AB[ca:cb];B[ae]LB[cb:a\:b]AR[ca:ae];W[])");
    assert_eq!(
        converted("--mirror left-right", sgf),
        r"(;SZ[5:3]AB[da:ea];B[ac]LB[da:a\:b]AR[ea:ac];W[])"
    );
    assert_eq!(
        converted("--mirror top-bottom --rotate 180", sgf),
        converted("--mirror left-right", sgf)
    );
    assert_eq!(converted("--rotate 90", "(;HA[2];W[jj])"), "(;SZ[19]HA[2]AB[pp][dd];W[jj])");
}

#[test]
fn swapping_colours_swaps_the_count() {
    let swapped = converted("--swap-colors", "(;PB[Ada]KM[650]RE[W+0.5];B[aa]V[3];W[bb]TW[cc])");
    assert_eq!(swapped, "(;SZ[19]PW[Ada]KM[-6.5]RE[B+0.5]PL[W];W[aa]V[-3];B[bb]TB[cc])");
    let game = converted("--swap-colors", crate::fixture("scoring/komi-decides.sgf"));
    assert_eq!(pipe("score --format jsonl", game).column("agrees"), json!([true]));
}

#[test]
fn normalizing_keeps_what_an_old_spelling_says_besides() {
    assert_eq!(
        converted(
            "--normalize",
            "(;RD[1929-12-16..31]KO[6目半]RE[B+Resign]RU[jp]BR[九段];B[aa];B[bb];W[cc])"
        ),
        "(;SZ[19]DT[1929-12-16,31]KM[6.5]RE[B+R]RU[Japanese]BR[9d]HA[2]DTX[1929-12-16..31];B[aa];B[bb];W[cc])"
    );
    assert_eq!(
        converted("--normalize", "(;DT[1929-12-16..31]DTX[adjourned twice])"),
        "(;SZ[19]DT[1929-12-16,31]DTX[adjourned twice][1929-12-16..31])"
    );
}

#[test]
fn splitting_and_merging_lose_no_game() {
    let collection = format!("{GAME}{GAME}(;PB[../Eve]PW[a:b];B[aa])");
    let folder = Folder::with(&[("in/all.sgf", &collection)]);
    folder.run("convert in --split -o numbered");
    folder.run("convert in --split --name '{year}/{black}-{white}' -o named");
    assert_eq!(
        folder.files()[1..],
        [
            "named/unknown/.._Eve-a_b.sgf",
            "named/unknown/Ada-Ben.sgf",
            "named/unknown/Ada-Ben~2.sgf",
            "numbered/all-0001.sgf",
            "numbered/all-0002.sgf",
            "numbered/all-0003.sgf"
        ]
    );
    assert_eq!(folder.run("convert numbered --merge again.sgf").code, 0);
    assert_eq!(folder.read("again.sgf"), folder.run("convert in").stdout);
    assert!(folder.run("convert numbered --merge again.sgf").stderr.contains("--force"));
    assert!(
        folder
            .run("convert in --split --name {blak} -o x")
            .stderr
            .contains("did you mean `black`?")
    );
}

#[test]
fn engines_and_scripts_get_the_main_line() {
    let sgf = "(;SZ[9]RU[Chinese]KM[0.5]HA[2];W[ee](;B[])(;B[aa]))";
    let to = |format: &str| pipe(&format!("convert --to {format}"), sgf);
    assert_eq!(to("moves").stdout, "AB:G7 AB:C3 W:E5 B:pass\n");
    assert_eq!(
        to("gtp").stdout,
        "boardsize 9\nclear_board\nkomi 0.5\nset_free_handicap G7 C3\nplay W E5\nplay B pass\n"
    );
    let query = &to("katago").rows()[0];
    assert_eq!(
        (&query["moves"], &query["analyzeTurns"]),
        (&json!([["W", "E5"], ["B", "pass"]]), &json!([0, 1, 2]))
    );
    assert_eq!(
        (&query["rules"]["scoring"], &query["rules"]["whiteHandicapBonus"]),
        (&json!("AREA"), &json!("N"))
    );
    let late_setup = pipe("convert --to moves", "(;B[aa];AE[aa];W[aa])");
    assert_eq!((late_setup.code, &*late_setup.stdout), (2, ""));
}

#[test]
fn no_free_text_survives_anonymizing() {
    assert_eq!(
        converted(
            "--anonymize",
            "(;RE[Ada left]BR[9p, Kisei]WR[3段]RU[Ben's rules]OT[Ada's clock]KM[650])"
        ),
        "(;SZ[19]WR[3d]KM[6.5]BR[9p])"
    );
    assert_eq!(converted("--normalize --strip DT", "(;DT[ca. 1665])"), "(;SZ[19])");
}

#[test]
fn an_input_is_replaced_only_by_all_of_itself() {
    let (two, notes) = (GAME.repeat(2), pipe("convert --to json", GAME).stdout + "{\"note\":1}\n");
    let folder = Folder::with(&[("d/x.sgf", &two), ("d/notes.jsonl", &notes), ("kept.sgf", GAME)]);
    folder.write("d/x.gib", crate::fixture("cases/gib-pass-handicap.gib"));
    for command in [
        "convert d --merge d/x.sgf --force",
        "convert d absent.sgf --merge kept.sgf --force",
        "convert d --exclude '*.jsonl' --game 1 -o d --force",
        "convert d/x.sgf --strip PB -o d --force",
        "convert d --include '*.jsonl' --to json --in-place",
    ] {
        assert_eq!(folder.run(command).code, 2, "{command}");
        assert_eq!(
            ["d/x.sgf", "d/notes.jsonl", "kept.sgf"].map(|name| folder.read(name)),
            [&two, &notes, GAME],
            "{command}"
        );
    }
}

#[test]
fn stripping_knows_the_servers_own_names_and_normalising_keeps_a_wrong_handicap() {
    let sina = "(;TE[Cup]RD[2020-01-01];B[aa]TE[1])";
    assert_eq!(converted("--strip EV,DT", sina), "(;SZ[19];B[aa]TE[1])");
    let normal = converted("--normalize", "(;HA[4]AB[dd][pd][jj][dp][pp];W[aa])");
    assert!(normal.contains("HA[5]") && normal.contains("HAX[4]"), "{normal}");
}

#[test]
fn swapping_colours_loses_no_fact_and_leaves_none_on_the_wrong_side() {
    let swapped = converted("--swap-colors", "(;BC[kr]RE[B+R]REX[W+T]KM[ask Black];B[aa])");
    let aside = "Before the colours were swapped:";
    let wanted =
        format!("(;SZ[19]WC[kr]RE[W+R]GC[{aside} REX W+T{aside} KMX ask Black]PL[W];W[aa])");
    assert_eq!(swapped, wanted);
    let swapped = converted("--swap-colors", "(;RU[W wins jigo]KM[5];B[aa]KM[5])");
    assert!(
        swapped.contains("KM[-5]") && !swapped.contains("KM[5]") && !swapped.contains("RU["),
        "{swapped}"
    );
}

#[test]
fn stripping_takes_what_was_set_aside_too() {
    let game = "(;SZ[9]GCX[old];B[aa]N[a]N[b]CX[c])";
    assert_eq!(super::converted("--strip N", game), "(;SZ[9]GCX[old];B[aa]CX[c])");
    assert_eq!(super::converted("--strip-comments", game), "(;SZ[9];B[aa])");
}

#[test]
fn a_move_may_be_turned_past_the_last_small_letter() {
    let moves = super::pipe("convert --rotate 180 --to moves", "(;SZ[52];B[aa];W[wb];B[dd])");
    assert_eq!(moves.stdout, "B:BB1 W:AE2 B:AY4\n");
}
