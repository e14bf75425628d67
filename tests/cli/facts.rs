//! Every command gives the same facts about a game, and none that its record does not support.

use serde_json::{Value, json};

use crate::{Folder, converted, opening, pipe};

/// A finished game that Black leads by 9 before komi.
fn walls(header: &str, last_node: &str) -> String {
    format!("(;FF[4]SZ[9]{header}AB[ea:ei]AW[fa:fi];B[];W[]{last_node})")
}

fn count(sgf: impl Into<Vec<u8>>, fields: &[&str]) -> Value {
    let row = pipe("score --format jsonl", sgf).rows().remove(0);
    fields.iter().map(|&field| row[field].clone()).collect()
}

fn row(sgf: impl Into<Vec<u8>>, field: &str) -> Value {
    pipe("summarize --games --format jsonl", sgf).column(field)
}

const FOX: &str = "KM[0]HA[0]RU[Japanese]AP[foxwq]";

#[test]
fn a_komi_is_stated_usual_implied_or_unknown() {
    for (header, wanted) in [
        ("KM[7]RE[B+2.5]".to_owned(), json!([7, "stated", 2, true])),
        (FOX.to_owned(), json!([6.5, "usual", 2.5, false])),
        (format!("{FOX}RE[B+3.5]"), json!([5.5, "implied", 3.5, false])),
        (format!("{FOX}RE[W+20.5]"), json!([6.5, "usual", 2.5, true])),
        ("KM[0]HA[1]AP[foxwq]".to_owned(), json!([0, "stated", 9, false])),
        ("RE[B+2.5]".to_owned(), json!([6.5, "implied", 2.5, false])),
        ("RE[B+9]".to_owned(), json!([0, "implied", 9, false])),
        ("RE[B+]".to_owned(), json!([null, null, 9, false])),
        (String::new(), json!([null, null, 9, false])),
    ] {
        let fields = ["komi", "komi_source", "margin", "disputed"];
        assert_eq!(count(walls(&header, ""), &fields), wanted, "{header}");
    }
}

#[test]
fn every_output_uses_the_komi_that_was_found() {
    let sgf = walls(&format!("{FOX}RE[B+3.5]"), "");
    for (command, wanted) in [
        ("score", "B+3.5, with the komi of 5.5 that the result implies"),
        ("show --score", "B+3.5, with the komi of 5.5"),
        ("convert --to html", "Counted as B+3.5"),
        ("convert --to gtp", "komi 5.5\n"),
        ("convert --to katago", r#""komi":5.5"#),
        ("convert --swap-colors", "KM[-5.5]"),
        ("convert --anonymize", "SKS[doubtful-komi]"),
        ("score --write --write-komi", "KM[5.5]"),
        ("convert --normalize", "KM[0]"),
    ] {
        assert!(pipe(command, sgf.clone()).stdout.contains(wanted), "{command}");
    }
    assert_eq!(pipe("summarize --by komi --format jsonl", sgf).column("value"), json!([6.5]));
}

#[test]
fn an_unknown_komi_is_never_passed_off_as_none() {
    let sgf = walls("", "");
    assert!(pipe("score", sgf.clone()).stdout.contains("B+9 before komi"));
    assert!(!pipe("score --write", sgf.clone()).stdout.contains("RE["));
    assert!(pipe("convert --to gtp", sgf.clone()).stdout.contains("komi 0 # the komi is unknown"));
    assert!(pipe("convert -q --to katago", sgf).stderr.contains("0 is assumed"));
}

#[test]
fn swapping_colours_keeps_an_ing_tie() {
    let swapped = converted("--swap-colors", walls("RU[GOE]KM[9]RE[B+]", ""));
    assert_eq!(count(swapped, &["result", "agrees"]), json!(["W+", true]));
}

#[test]
fn a_stored_count_is_the_same_game_and_the_same_count() {
    // Three dame are open between the walls.
    let game = b"(;SZ[9]KM[6.5]RU[Chinese]AB[da:di][ea:ef]AW[fa:fi];B[cc];W[gg])".to_vec();
    let stored = pipe("score --write", game.clone()).stdout;
    assert_eq!(
        pipe("convert --to moves", &*stored).stdout,
        pipe("convert --to moves", &*game).stdout
    );
    let fields = ["margin", "range", "added", "ownership"];
    let first = count(game, &fields);
    assert_ne!(first[2], json!([]));
    assert_eq!(count(&*stored, &fields), first);
    assert_eq!(count(converted("--anonymize", &*stored), &fields), first);
    let negated = |points: &Value| -points.as_f64().unwrap();
    let swapped = count(converted("--swap-colors --rotate 90", stored), &["range"]);
    assert_eq!(swapped[0], json!([negated(&first[1][1]), negated(&first[1][0])]));
}

#[test]
fn the_moves_that_0_1_added_are_counted_but_are_not_play() {
    let sgf = "(;SZ[5]RU[Chinese]KM[0]AB[ba:be]AW[da:de][ca:cc];W[cd];B[ce]SKF[]TB[aa:ae]TW[ea:ee]SKR[1:2])";
    assert_eq!(row(sgf, "moves"), json!([1]));
    assert_eq!(count(sgf, &["margin", "range"]), json!([-3, [-4, -1]]));
}

#[test]
fn storing_a_count_keeps_the_players_marks_and_names_its_rules() {
    let stored = pipe("score --write --default-rules chinese", walls("KM[6.5]", "TW[ga]")).stdout;
    assert!(stored.contains("W[]TW[ga];TB["), "{stored}");
    assert_eq!(count(stored, &["rules", "agrees"]), json!(["chinese", true]));
}

#[test]
fn the_cap_on_findings_changes_no_result() {
    let sgf = format!("(;SZ[9](;B[zz];W[];B[])(;AB{}))", "[zz]".repeat(30));
    assert_eq!(count(&*sgf, &["status"]), json!(["invalid"]));
    assert_eq!(pipe("convert --to moves", &*sgf).stdout, "");
    assert!(pipe("validate --max-findings 2", sgf).stderr.contains("31 errors"));
}

#[test]
fn every_comment_of_a_node_is_shown() {
    let shown = pipe("show", "(;SZ[9];B[ee]C[one]C[two][three])").stdout;
    assert!(shown.contains("> one\n> two\n> three\n"), "{shown}");
}

const SHARED: &str = "(;FF[4]SZ[9]EV[Cup];B[ee]\
    (;W[cc]PB[Ann]PW[Bob]RE[W+R])(;W[gg]PB[Cy]PW[Di]RE[B+R];B[cg](;W[gc])(;W[cc])))";

#[test]
fn a_game_in_a_shared_tree_has_a_name_that_every_command_reads() {
    let folder = Folder::with(&[("t.sgf", SHARED)]);
    assert_eq!(folder.run("find -l t.sgf").stdout, "t.sgf#1.0\nt.sgf#1.1\n");
    assert_eq!(folder.run("convert --to moves t.sgf#1.1").stdout, "B:E5 W:G3 B:C3 W:G7\n");
    assert_eq!(row(folder.run("convert --black Cy t.sgf").stdout, "black"), json!(["Cy"]));
    assert!(folder.run("diff t.sgf#1.0 t.sgf#1.1").stdout.contains("A stops after move 2"));
    assert_eq!(folder.run("show t.sgf#1.7").code, 2);
    for command in ["validate", "convert", "score", "dedupe", "show"] {
        assert!(folder.run(&format!("{command} t.sgf")).stderr.contains("2 games"), "{command}");
    }
}

#[test]
fn no_rewriting_drops_a_game_of_a_shared_tree() {
    assert_eq!(converted("", SHARED), SHARED.replace("FF[4]", ""));
    for command in ["convert --main-line", "convert --normalize", "score --write"] {
        assert_eq!(row(pipe(command, SHARED).stdout, "black"), json!(["Ann", "Cy"]), "{command}");
    }
    let run = pipe("summarize --max-nodes 8", SHARED);
    assert!(run.code == 1 && run.stderr.contains("limit-exceeded"), "{}", run.stderr);
}

#[test]
fn an_edit_reaches_only_the_chosen_games_of_a_tree() {
    let edited = pipe("edit --black Cy --set RO=2 --replace PB Cy Cyrus", SHARED).stdout;
    assert_eq!(edited.trim(), SHARED.replace("PB[Cy]PW[Di]RE[B+R]", "PB[Cyrus]PW[Di]RE[B+R]RO[2]"));
    assert_eq!(pipe("edit --set EV=Final", SHARED).stdout.trim(), SHARED.replace("Cup", "Final"));
    assert_eq!(pipe("edit --black Cy --set EV=Final", SHARED).code, 2);
}

#[test]
fn an_alias_finds_a_player_with_or_without_a_rating() {
    let folder = Folder::with(&[
        ("a.sgf", &["PB[ada (1802)]", "PB[ada (1750)]", "PB[ada 3d]"].map(opening).concat()),
        ("names.tsv", "Ada Lee\tada (1802)\nAda Byron\tada 3d\n"),
    ]);
    let rows = folder.run("summarize --games --format jsonl --aliases names.tsv a.sgf");
    assert_eq!(rows.column("black"), json!(["Ada Lee", "Ada Lee", "Ada Byron"]));
}

#[test]
fn converting_an_old_record_adds_no_finding() {
    let old = "(;FF[3]TM[30s/mv]PL[2];W[pd]WL[1h30m];B[dp]BL[soon])";
    assert_eq!(pipe("validate --strict", old).code, 0);
    let new = converted("", old);
    assert_eq!(new, "(;SZ[19]TM[0]PL[W]TMX[30s/mv];W[pd]WL[5400];B[dp]BLX[soon])");
    assert_eq!(pipe("validate --strict", pipe("convert", old).stdout).code, 0);
}

#[test]
fn a_doubtful_guess_stays_visible_in_a_copy_and_can_be_undone() {
    let original = b"(;B[aa]C[\xC0\xE4\xBE\xB2])";
    let copy = pipe("convert", *original).stdout;
    assert!(!copy.contains("冷静"), "the guess is right, so this tests nothing");
    assert!(pipe("validate", &*copy).stdout.contains("guessed-encoding"));
    assert_eq!(converted("--encoding gbk", copy), "(;SZ[19];B[aa]C[冷静])");
}

#[test]
fn a_handicap_may_have_passes_between_its_stones() {
    let moves = ";B[pd];W[];B[dp];W[];B[pp];W[dd]";
    assert_eq!(
        row(format!("(;HA[3]{moves})(;{moves})(;HA[0]{moves})"), "handicap"),
        json!([3, 3, 0])
    );
    assert_eq!(pipe("validate --strict", format!("(;HA[3]{moves})")).code, 0);
}

#[test]
fn the_turn_is_checked_however_pl_is_spelt() {
    assert!(pipe("validate", "(;AB[aa]AW[bb]PL[ W];B[cc])").stdout.contains("turn-order"));
}

#[test]
fn an_engine_is_asked_only_what_it_takes() {
    for refused in ["(;SZ[21]KM[7];B[aa])", "(;SZ[9]RU[NZ]KM[7]AW[ba][ab];B[aa])"] {
        let run = pipe("convert --to katago", refused);
        assert_eq!((run.code, &*run.stdout), (2, ""), "{refused}");
    }
    for (header, komi, bonus) in [
        ("KM[6.3]", 6.5, "N"),
        ("KM[0.5]HA[2]AB[cc][gg]", 0.5, "N"),
        ("KM[0.5]AB[cc][gg]", 0.5, "0"),
        ("KM[0.5]HA[1]PC[OGS]", 1.5, "0"),
    ] {
        let query =
            pipe("convert --to katago", format!("(;SZ[9]RU[Chinese]{header})")).rows().remove(0);
        assert_eq!(
            json!([query["komi"], query["rules"]["whiteHandicapBonus"]]),
            json!([komi, bonus]),
            "{header}"
        );
    }
}

#[test]
fn diff_sees_later_setup_and_mentions_comments() {
    let folder = Folder::with(&[
        ("plain.sgf", "(;B[pd];W[dp])"),
        ("setup.sgf", "(;B[pd];AB[aa];W[dp])"),
        ("noted.sgf", "(;B[pd]C[Good.];W[dp])"),
    ]);
    assert_eq!(folder.run("diff plain.sgf setup.sgf").code, 1);
    let run = folder.run("diff plain.sgf noted.sgf");
    assert!(run.code == 0 && run.stdout.contains("comments differ"), "{}", run.stdout);
}

#[test]
fn reshaping_says_when_comments_are_left_as_they_were() {
    let told = |flags, comment| {
        pipe(&format!("convert -q {flags}"), format!("(;B[pd]C[{comment}])")).stderr
    };
    assert!(told("--rotate 90", "Q16 is usual.").contains("comments of 1 game"));
    assert!(told("--swap-colors", "Black is ahead.").contains("comments of 1 game"));
    assert_eq!(
        told("--rotate 90", "Black is ahead.") + &told("--rotate 90 --strip-comments", "Q16"),
        ""
    );
}

#[test]
fn a_filter_hides_no_broken_file_from_validate() {
    let folder = Folder::with(&[("a.sgf", &opening("")), ("b.sgf", "<html>404</html>")]);
    assert_eq!(folder.run("validate --size 19 .").code, 1);
}

#[test]
fn a_guessed_komi_is_never_written_as_a_fact() {
    assert!(!pipe("score --write", walls(FOX, "")).stdout.contains("RE["));
    let handicap = "(;FF[4]SZ[9]RU[Chinese]HA[2]AB[ea:ei]AW[fa:fi];W[];B[])";
    let [before, after] = [handicap.to_owned(), converted("--swap-colors", handicap)]
        .map(|sgf| count(sgf, &["komi", "margin"]));
    assert_eq!(after, json!([null, -before[1].as_i64().unwrap()]));
}

#[test]
fn a_game_of_a_shared_tree_has_its_own_caption_and_its_own_faults() {
    for command in ["show", "convert --to svg"] {
        assert!(pipe(&format!("{command} --variation 2"), SHARED).stdout.contains("Cy (B)"));
    }
    let faulty = SHARED.replace("W[cc]PB[Ann]", "W[ee]PB[Ann]");
    assert_eq!(pipe("convert --black Cy", &*faulty).code, 0);
    let run = pipe("validate --format jsonl --black Cy", faulty);
    assert_eq!(
        (run.code, run.column("moves"), run.column("variation")),
        (0, json!([4]), json!([1]))
    );
}

#[test]
fn no_change_blurs_the_games_of_a_tree() {
    assert_eq!(row(converted("--strip PB,PW,RE", SHARED), "moves"), json!([2, 4]));
    assert!(pipe("edit --unset PB --unset PW --unset RE", SHARED).stderr.contains("told apart"));
    let unnamed = "(;FF[4]SZ[9];B[ee](;W[cc])(;W[gg]PB[Cy]))";
    let run = pipe("edit --set PC=X", unnamed);
    assert!(run.stderr.contains("2 games changed"), "{}", run.stderr);
    assert_eq!(pipe("validate --strict", run.stdout).code, 0);
}

#[test]
fn a_repair_takes_no_other_number_for_the_margin() {
    for (old, new) in [
        ("W+R, 212 moves", "RE[W+R]REX[W+R, 212 moves]"),
        ("W+>10", "RE[W+]REX[W+>10]"),
        ("黑胜1又3/4目", "RE[黑胜1又3/4目]"),
    ] {
        let mended = pipe("validate --fix -", opening(&format!("RE[{old}]"))).stdout;
        assert!(mended.contains(new), "{mended}");
    }
}

#[test]
fn other_rules_or_another_komi_leave_the_recorded_result_as_it_is() {
    for (rules, result) in [("Japanese", "W+12.5"), ("Chinese", "W+25")] {
        let sgf = opening(&format!("AP[foxwq]KM[0]RU[{rules}]RE[W+12.5]"));
        for flags in ["", "--rules chinese", "--scoring territory", "--komi 7.5"] {
            let run = pipe(&format!("summarize --games --format jsonl {flags}"), &*sgf);
            assert_eq!(run.column("result"), json!([result]), "{rules} {flags}");
        }
    }
}

#[test]
fn an_anonymous_game_is_counted_in_its_servers_way() {
    let sgf = walls("PC[(CGOS) 9x9]RU[Chinese]KM[7]AW[bb]", "");
    let anonymous = pipe("convert --anonymize", &*sgf).stdout;
    assert!(!anonymous.contains("PC["));
    for sgf in [sgf, anonymous] {
        assert_eq!(count(sgf, &["dead"]), json!([[]]));
    }
}

#[test]
fn a_condition_finds_the_games_of_each_group() {
    let sgf = format!(
        "(;{FOX};B[pd];W[qf];B[nc];W[rd];B[qc];W[qi];B[dp];W[cn];B[fq];W[bp];B[cq];W[ck];B[dd];W[cc];B[cd];W[dc];B[ec];W[eb])"
    );
    for key in ["komi", "joseki"] {
        let groups = pipe(&format!("summarize --by {key} --format jsonl"), &*sgf).rows();
        assert!(!groups.is_empty());
        for group in groups {
            let value = group[key].to_string().replace('"', "");
            assert_eq!(pipe(&format!("find --where '{key}={value}'"), &*sgf).code, 0, "{value}");
        }
    }
}

#[test]
fn no_winner_is_stored_that_hangs_on_assumed_rules() {
    let sgf = String::from_utf8(crate::fixture("scoring/dead-stones.sgf")).unwrap();
    assert!(pipe("score --write", &*sgf).stdout.contains("RE[W+0.5]"));
    assert!(!pipe("score --write", sgf.replace("RU[Japanese]", "")).stdout.contains("RE["));
}

#[test]
fn a_record_of_only_a_result_gets_no_count() {
    for header in ["", "HA[2]AB[pd][dp]"] {
        let sgf = format!("(;KM[0.5]{header}RE[B+3.5])");
        assert_eq!(pipe("score", &*sgf).stdout, "-: no moves to count; the record says B+3.5\n");
        assert!(pipe("show --score", &*sgf).stdout.contains("no moves to count"));
        assert_eq!(count(sgf, &["margin", "verdict"]), json!([null, "unconfirmed"]));
    }
}

#[test]
fn a_stored_count_still_gives_the_cause_of_a_dispute() {
    let sgf = walls("KM[6.5]RU[Japanese]RE[W+33.5]AW[bb]", "");
    let fields = ["verdict", "cause", "record_dead"];
    let before = count(&*sgf, &fields);
    assert_eq!(before, json!(["disputed", "dead-stones", []]));
    assert_eq!(count(pipe("score --write", sgf).stdout, &fields), before);
}

#[test]
fn a_finished_game_that_the_leader_resigned_is_listed() {
    let listed =
        |result| pipe("score --all --check", walls(&format!("KM[0.5]RE[{result}]"), "")).stdout;
    assert!(listed("W+R").contains("the side that resigned is ahead"));
    assert_eq!(listed("B+R"), "");
}

#[test]
fn no_date_is_made_of_an_era_an_hour_or_a_round() {
    for (text, date) in [
        ("昭和55年1月2日", json!(null)),
        ("12252008", json!(null)),
        ("10 am, 3 May 2008", json!("2008-05-03")),
        ("Round 3, 5 May 2008", json!("2008-05-05")),
    ] {
        assert_eq!(row(opening(&format!("DT[{text}]")), "date"), json!([date]), "{text}");
    }
}

#[test]
fn gogods_professionals_stay_professional_without_its_name() {
    for flags in ["--anonymize", "--strip US"] {
        let copy = converted(flags, opening("US[GoGoD95]BR[9d]"));
        assert_eq!(row(copy, "black_rank"), json!(["9p"]), "{flags}");
    }
}

#[test]
fn a_part_of_a_board_that_is_shown_reads_back_in_its_place() {
    for sgf in ["(;SZ[13]AW[ak]AB[al][bl])", "(;SZ[19]AW[aq]AB[ar])", "(;SZ[9]AB[ha]AW[ib])"] {
        assert_eq!(converted("", pipe("show --crop auto", sgf).stdout), sgf);
    }
}
