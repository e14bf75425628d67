//! `diff --lost` passes only what it has proved, and `dedupe` harms nothing.

use serde_json::{Value, json};

use crate::archives::zip;
use crate::{Folder, GAME, long, opening, pipe};

fn game(header: &str, moves: usize) -> String {
    format!("(;FF[4]CA[UTF-8]SZ[19]{header}{})\n", long(0..moves))
}

fn column(folder: &Folder, path: &str, field: &str) -> Value {
    folder.run(&format!("summarize --games --format jsonl {path}")).column(field)
}

#[test]
fn a_small_change_is_a_loss() {
    for (old, new) in [
        ("AB[cc]AW[dd]PL[W];W[ee]", "AB[cc]AW[dd];W[ee]"),
        (";B[cc][dd]", ";B[cc]"),
        (";B[zz]", ";B[yy]"),
        ("RO[1 1]", "RO[11]"),
        (";B[cc]C[Wins by 1 5]", ";B[cc]C[Wins by 15]"),
        (";B[cc];W[]C[Why?]", ";B[cc]C[Why?];W[]"),
        (
            ";B[cc](;C[Right];;W[dd])(;C[Wrong];;W[ce])",
            ";B[cc](;C[Wrong];;W[dd])(;C[Right];;W[ce])",
        ),
        (
            ";B[cb](;N[Right]TR[aa];W[dd]SQ[bb])(;N[Wrong];AW[ce])",
            ";B[cb](;N[Wrong]TR[aa];W[dd]SQ[bb])(;N[Right];AW[ce])",
        ),
        ("AB[cc]AW[dd];AE[cc]AB[ee];B[ff]", "AB[ee]AW[dd];B[ff]"),
        ("AB[cc]C[First.];AW[dd];B[ff]", "AB[cc]AW[dd]C[First.];B[ff]"),
        ("C[Before.];B[cc];W[dd]", ";B[cc]C[Before.];W[dd]"),
    ] {
        let [old, new] = [old, new].map(|nodes| format!("(;SZ[9]{nodes})"));
        let folder = Folder::with(&[("old.sgf", &old), ("arc/new.sgf", &new)]);
        assert_eq!(folder.run("diff --lost old.sgf arc").code, 1, "{old}");
        folder.run("dedupe old.sgf --into arc");
        assert_eq!(folder.run("diff --lost old.sgf arc").code, 0, "{old}");
    }
}

#[test]
fn the_closing_lines_name_each_rule_that_was_needed() {
    for (rule, old, new) in [
        ("spelling", "KM[6,5]", "KM[6.5]"),
        ("turned", ";B[cb]", ";B[bc]"),
        ("variation", "DT[2020];B[cb];W[ee]", "DT[2020];B[cb](;W[gg])(;W[ee])"),
        ("pass", ";B[cb];W[]", ";B[cb]"),
        ("setup", ";B[cb];B[gg];W[ee]", "AB[cb][gg];W[ee]"),
        ("wrapping", "C[One.]", "C[One. Two.]"),
        ("moved", "C[a];B[cb];B[gg];W[ee]", "AB[cb][gg]C[a];W[ee]"),
        ("aside", "PC[Seoul]", "PCX[Seoul]"),
        ("blank", "EV[?]", ""),
        ("program", "AP[Editor:1]", ""),
    ] {
        let [old, new] = [old, new].map(|nodes| format!("(;SZ[9]{nodes})"));
        let run = Folder::with(&[("a.sgf", &old), ("b.sgf", &new)]).run("diff --lost a.sgf b.sgf");
        assert!(
            run.code == 0 && run.stderr.contains(&format!("{rule} 1")),
            "{rule}: {}",
            run.stderr
        );
    }
}

#[test]
fn every_old_file_is_compared_or_named_or_fails_the_run() {
    let other = opening("PB[Cy]");
    let zipped = zip(&[("final.txt", other.as_bytes())]);
    let early_end = format!("{GAME}C[After the end.]");
    for (name, content, code, words) in [
        ("final.txt", other.as_bytes(), 1, "final.txt: the whole game"),
        ("backup.dat", &zipped, 1, "final.txt: the whole game"),
        ("drafts/b.sgf", other.as_bytes(), 1, "b.sgf: the whole game"),
        ("headless.gib", b"STO 0 2 1 15 3\n", 2, "headless.gib: it cannot be read"),
        ("cut.zip", &zipped[..40], 2, "cut.zip"),
        ("more.rar", b"Rar!", 2, "more.rar: it cannot be read"),
        ("early.sgf", early_end.as_bytes(), 2, "early.sgf"),
        ("README", b"Our games (; enjoy", 0, "README is passed over"),
        ("settings.json", b"{\"a\":1}", 0, "settings.json is passed over"),
        (".git/HEAD", b"main", 0, ".git is passed over"),
        ("empty.sgf", b"", 0, "empty.sgf: the file is empty"),
        ("notes.sgf", format!("my notes\n{GAME}").as_bytes(), 0, "notes.sgf: its text outside"),
    ] {
        let folder = Folder::with(&[
            ("old/a.sgf", GAME),
            ("new/a.sgf", GAME),
            ("sgfkit.toml", "exclude = ['drafts']"),
        ]);
        folder.write(&format!("old/{name}"), content);
        let run = folder.run("diff -q --lost old new");
        assert!(
            run.code == code && run.transcript().contains(words),
            "{name}: {}",
            run.transcript()
        );
    }
    let folder = Folder::with(&[("old/a.sgf", GAME), ("old/b.sgf", &other), ("new/a.sgf", GAME)]);
    for (flag, words) in
        [("--exclude b.sgf", "b.sgf is passed over"), ("--size 9", "1 game that the filters")]
    {
        let run = folder.run(&format!("diff -q --lost {flag} old new"));
        assert!(run.code == 0 && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn another_game_holds_nothing_and_no_game_is_a_proof_of_itself() {
    let folder = Folder::with(&[
        ("ann.sgf", &game("PB[Ann]PW[Bot]DT[2017-10-14]", 70)),
        ("short.sgf", &game("", 6)),
        ("arc/cy.sgf", &(game("PB[Cy]PW[Bot]DT[2017-10-21]PBX[Ann]DTX[2017-10-14]", 90) + GAME)),
    ]);
    for old in ["ann.sgf", "short.sgf", "arc/cy.sgf", "arc/cy.sgf#2"] {
        assert_eq!(folder.run(&format!("diff --lost {old} arc")).code, 1, "{old}");
    }
    assert_eq!(folder.run("diff --lost arc/cy.sgf#2 arc/cy.sgf").code, 2);
    assert!(folder.run("dedupe ann.sgf --into arc").stderr.contains("1 game added, 0 updated"));
}

#[test]
fn the_disagreements_that_matter_end_the_report_and_the_proof_names_them() {
    let folder = Folder::with(&[
        ("a.sgf", &game("PB[Ann]PW[Bo]KM[6.5]RE[B+R]", 90)),
        ("b.sgf", &game("PB[ann]PW[Bob]KM[5.5]RE[W+R]", 80)),
    ]);
    let report = folder.run("dedupe a.sgf b.sgf -o out").stdout;
    assert!(report.ends_with(
        "Copies disagree on the winner of 1 game:\n  B+R in a.sgf, but W+R of ann vs Bob in b.sgf\n\
         Copies disagree on the komi of 1 game:\n  6.5 in a.sgf, but 5.5 in b.sgf\n\
         Copies disagree on the players of 1 game:\n  Ann vs Bo in a.sgf, but ann vs Bob in b.sgf\n"
    ), "{report}");
    let run = folder.run("diff -q --lost b.sgf out");
    assert!(
        run.code == 0
            && run.stderr.contains("RE[W+R] only in REX")
            && run.stderr.contains("KM[5.5] only in KMX")
    );
    assert_eq!(
        ["a.sgf", "a.sgf b.sgf"].map(|paths| folder.run(&format!("dedupe --check {paths}")).code),
        [0, 1]
    );
}

#[test]
fn a_sound_game_stays_sound_whichever_copy_is_longer() {
    let broken = |header: &str| format!("(;{header}{}{})", long(0..100), long(0..1));
    for moves in [80, 100] {
        let folder = Folder::with(&[
            ("in/a.sgf", &game("", moves)),
            ("in/b.sgf", &(broken("C[One.]") + &broken("C[Two.]"))),
        ]);
        folder.run("dedupe in -o out");
        assert_eq!(column(&folder, "out", "valid"), json!([true, false]));
        assert_eq!(folder.run("diff --lost in out").code, 0);
    }
}

#[test]
fn pooling_takes_the_readable_and_the_exact_value_and_changes_no_other_term() {
    for (kept, copy, field, value) in [
        ("DT[1967]", "DT[1967-02-17]", "date", json!("1967-02-17")),
        ("DT[1967]", "DT[1968-02-17]", "date", json!("1967")),
        ("DT[spring]", "DT[1968]", "date", json!("1968")),
        ("RE[B+]", "RE[B+2.5]", "result", json!("B+2.5")),
        ("RE[B+]", "RE[W+2.5]", "result", json!("B+")),
        ("RE[not reported]", "RE[W+R]", "result", json!("W+R")),
        ("KM[some]", "KM[6.5]", "komi", json!(6.5)),
        ("AP[foxwq]KM[0]", "KM[5.5]", "komi", json!(5.5)),
        ("RU[ours]", "RU[Chinese]", "rules", json!("chinese")),
        ("BR[6d]", "BR[6d ama]US[GoGoD95]", "black_rank", json!("6d")),
        ("US[GoGoD95]", "BR[6d]", "black_rank", json!("6d")),
    ] {
        let folder = Folder::with(&[("in/a.sgf", &game(kept, 90)), ("in/b.sgf", &game(copy, 80))]);
        folder.run("dedupe --merge-info in -o out");
        assert_eq!(column(&folder, "out", field), json!([value]), "{kept} and {copy}");
        assert_eq!(folder.run("diff --lost in out").code, 0, "{kept} and {copy}");
    }
}

#[test]
fn a_near_copy_is_labelled_and_is_found_again_without_the_flag() {
    let near = |notes: &str| format!("(;{};B[ss]{notes}{})", long(0..60), long(61..110));
    let folder = Folder::with(&[("club/a.sgf", &game("", 120)), ("magazine/may.sgf", &near(""))]);
    folder.run("dedupe --near club magazine -o arc");
    assert!(folder.read("arc/a.sgf").contains("(;B[ss]N[from may.sgf]"));
    assert!(
        folder
            .run("dedupe magazine --into arc")
            .stderr
            .contains("0 games added, 0 updated, 1 already")
    );
    folder.write("magazine/may.sgf", near("C[A misprint?]"));
    assert!(folder.run("dedupe magazine --into arc").stderr.contains("0 games added, 1 updated"));
}

#[test]
fn force_keeps_what_the_earlier_form_has_gathered() {
    let folder =
        Folder::with(&[("in/a.sgf", &game("", 80)), ("out/a.sgf", &game("C[Gathered.]", 80))]);
    assert_eq!(folder.run("dedupe in -o out --force").code, 0);
    assert_eq!(folder.files(), ["in/a.sgf", "out/a.sgf"]);
    assert!(folder.read("out/a.sgf").contains("Gathered."));
}

#[test]
fn the_archive_is_read_as_it_is() {
    let folder = Folder::with(&[("sgfkit.toml", "exclude = ['arc']")]);
    let with_moves = |header: &[u8]| [header, long(0..80).as_bytes(), b")"].concat();
    folder.write("arc/a.sgf", with_moves(b"(;CA[Shift_JIS]PB[\x88\xE4\x8E\x52]"));
    folder.write("new/a.sgf", with_moves(b"(;C[\xBA\xC3\xC6\xE5]"));
    for closing in ["0 games added, 1 updated", "0 games added, 0 updated"] {
        assert!(folder.run("dedupe new --into arc --encoding gbk").stderr.contains(closing));
    }
    assert!(folder.read("arc/a.sgf").contains("PB[井山]C[好棋]"));
}

#[test]
fn a_new_copy_goes_beside_a_collection_in_utf_16() {
    let folder = Folder::with(&[("new/a.sgf", &game("C[New.]", 80))]);
    let text = format!("\u{FEFF}{GAME}(;{})", long(0..80));
    folder.write("arc/all.sgf", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for _week in 0..2 {
        assert_eq!(folder.run("dedupe new --into arc").code, 0);
        assert_eq!(folder.files(), ["arc/a.sgf", "arc/all.sgf", "new/a.sgf"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_the_archive_is_no_part_of_it() {
    let folder = Folder::with(&[("new/a.sgf", &game("", 80)), ("arc/b.sgf", GAME)]);
    std::os::unix::fs::symlink("../new", folder.0.path().join("arc/inbox")).unwrap();
    assert_eq!(folder.run("diff --lost new arc").code, 1);
    assert_eq!(folder.run("dedupe new --into arc --name inbox/b").code, 2);
    assert_eq!(folder.run("dedupe new --into arc").code, 0);
    assert_eq!(folder.files(), ["arc/a.sgf", "arc/b.sgf", "new/a.sgf"]);
}

#[test]
fn two_runs_at_once_add_each_game_once() {
    let games: String = (0..200).map(|number| opening(&format!("PB[P{number}]"))).collect();
    let folder = Folder::with(&[("new.sgf", &games)]);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(folder.run("dedupe --normalize new.sgf --into arc").code, 0));
        }
    });
    assert_eq!(folder.files().len(), 201);
}

#[test]
fn any_number_of_copies_become_one_game() {
    let copies: String = (0..250).map(|number| game(&format!("C[Remark {number}.]"), 60)).collect();
    let folder = Folder::with(&[("new.sgf", &copies), ("arc/a.sgf", &game("", 60))]);
    folder.run("dedupe new.sgf --into arc");
    assert_eq!(
        (folder.files().len(), folder.read("arc/a.sgf").matches("Remark").count()),
        (2, 250)
    );
}

#[test]
fn into_heeds_the_preferred_source_and_the_preferred_names() {
    for flags in ["--prefer new", "--aliases names.tsv"] {
        let folder = Folder::with(&[
            ("arc/a.sgf", &game("PB[cho1]EV[Cup]", 80)),
            ("new/b.sgf", &game("PB[Cho Chikun]", 80)),
            ("names.tsv", "Cho Chikun\tcho1\n"),
        ]);
        for closing in ["1 updated", "0 updated"] {
            assert!(
                folder.run(&format!("dedupe {flags} new --into arc")).stderr.contains(closing),
                "{flags}"
            );
        }
        let text = folder.read("arc/a.sgf");
        assert!(
            text.contains("PB[Cho Chikun]") && text.contains("PBX[cho1]") && text.contains("Cup"),
            "{text}"
        );
    }
}

#[test]
fn what_is_written_can_be_in_normal_form() {
    let fox = format!(
        "(;AP[foxwq]PB[古力 九段]KM[375]DT[2019/3/8]TM[1h+3x30]C[a];AB[aa][ss]C[b]{})",
        long(1..80)
    );
    for target in ["-o", "--into"] {
        let folder = Folder::with(&[("new/a.sgf", &fox)]);
        folder.run(&format!("dedupe --normalize new {target} arc"));
        assert_eq!(folder.read("arc/a.sgf"), folder.run("convert --normalize new").stdout);
        assert_eq!(folder.run("diff --lost new arc").code, 0);
    }
}

#[test]
fn aliases_are_suggested_from_spellings_but_not_from_opponents_or_a_misfiled_game() {
    let names = [
        "Łukasz Ząb",
        "Łukasz Ząb",
        "ZAB Lukasz",
        "Lee Se-dol",
        "Sedol Lee",
        "Lee Sedol (Korea)",
        "Lukas Sap",
    ];
    let mut games: String = names.map(|name| opening(&format!("PB[{name}]"))).concat();
    games += &opening("PB[Li He]PW[He Li]");
    games += &(game("PB[Ann]PW[Bo]RE[W+1.5]", 80) + &game("PB[Cy]PW[Di]RE[B+R]", 80));
    assert_eq!(
        pipe("dedupe --suggest-aliases", games).stdout,
        "Lee Sedol (Korea)\tLee Se-dol\tSedol Lee\nŁukasz Ząb\tZAB Lukasz\n"
    );
}

#[test]
fn letter_case_makes_no_new_player_in_any_table_or_filter() {
    let games = ["PB[ann]PW[Bo]", "PB[Ann]PW[BO]", "PB[Ann]PW[Bo]"]
        .map(|names| opening(&format!("{names}RE[B+R]")))
        .concat();
    for (flags, field, names) in [
        ("--by player", "player", json!(["Ann", "Bo"])),
        ("--by black,size", "black", json!(["Ann"])),
        ("--for ANN --by opponent", "opponent", json!(["Bo"])),
        ("--standings", "player", json!(["Ann", "Bo"])),
        ("--games --where black=ANN", "game", json!([1, 2, 3])),
    ] {
        assert_eq!(
            pipe(&format!("summarize --format jsonl {flags}"), &*games).column(field),
            names,
            "{flags}"
        );
    }
}

#[test]
fn dedupe_and_the_standings_count_the_same_games() {
    let header = |result: &str| format!("PB[Ann]PW[Bo]DT[2015-11-29]RO[1]RE[{result}]");
    let restart = format!("(;{}{};W[ss])", header("0"), long(0..17));
    let forfeit = format!("(;{})", header("B+F"));
    let games = [game(&header("B+R"), 16), restart, game(&header("B+3.5"), 150), forfeit.repeat(2)]
        .concat();
    assert!(pipe("dedupe", &*games).stderr.contains("4 unique games"));
    let standings = pipe("summarize --standings --format jsonl", games);
    assert_eq!(
        (standings.column("wins"), standings.column("draws")),
        (json!([3, 0]), json!([1, 1]))
    );
}

#[test]
fn a_diagram_beside_a_played_game_is_no_second_game() {
    let tree = "(;PB[Ann]PW[Bob]RE[W+R]HA[2](;AB[dp][pd];W[pp])(;AB[cc]AW[cd]C[A shape]))";
    assert_eq!(pipe("summarize --games --format jsonl", tree).rows().len(), 1);
}

#[test]
fn diff_and_its_proof_agree_on_what_a_fact_is() {
    for (first, second, code) in
        [("PB[Ada (3d)]", "PB[Ada (9k)]", 1), ("ZZ[a]", "ZZ[b]", 1), ("KM[6,5]AP[x]", "KM[6.5]", 0)]
    {
        let folder = Folder::with(&[("a.sgf", &opening(first)), ("b.sgf", &opening(second))]);
        assert_eq!(
            ["", "--lost"].map(|flag| folder.run(&format!("diff {flag} a.sgf b.sgf")).code),
            [code; 2]
        );
    }
}

#[test]
fn a_template_with_folders_lays_an_archive_out_anew() {
    let folder = Folder::with(&[
        ("arc/x/y/a.sgf", &opening("DT[2020]")),
        ("arc/old/2021/b.sgf", &opening("DT[2021]")),
    ]);
    for path in ["arc", "arc", "arc/2020", "arc/2021/b.sgf"] {
        assert_eq!(folder.run(&format!("edit --rename {{year}}/{{file}} {path}")).code, 0);
        assert_eq!(folder.files(), ["arc/2020/a.sgf", "arc/2021/b.sgf"]);
    }
    assert!(!folder.0.path().join("arc/x").exists());
}

#[test]
fn a_finding_stays_known_when_its_file_is_renamed_or_a_name_is_edited() {
    let faulty = "(;FF[4]SZ[9]PB[Ann];B[cc];W[cc])";
    let folder = Folder::with(&[("g/a.sgf", faulty)]);
    folder.run("validate --baseline known.json --update-baseline g");
    folder.run("edit --rename {black} g");
    assert_eq!(folder.run("validate --baseline known.json g").code, 0);
    folder.write("g/a.sgf", faulty);
    assert_eq!(folder.run("validate --baseline known.json g").code, 1, "a copy is a new file");

    let fingerprint = |sgf: &str| {
        let log: Value =
            serde_json::from_str(&pipe("validate --format sarif", sgf).stdout).unwrap();
        log["runs"][0]["results"][0]["partialFingerprints"].as_object().unwrap().clone()
    };
    assert_eq!(fingerprint(faulty), fingerprint(&faulty.replace("Ann", "Ann Lee")));
}

#[test]
fn a_list_of_files_may_have_lines_of_spaces() {
    let folder = Folder::with(&[("a.sgf", GAME), ("list", "a.sgf \n  \n\t\n")]);
    assert_eq!(folder.run("validate --files-from list").code, 0);
}

#[test]
fn the_first_game_of_a_collection_is_named_by_its_number_too() {
    let folder = Folder::with(&[("all.sgf", &game("", 60).repeat(2))]);
    assert!(
        folder
            .run("dedupe all.sgf")
            .stdout
            .starts_with("best  all.sgf#1 (60 moves)\ncopy  all.sgf#2 ")
    );
}

#[test]
fn each_of_many_records_with_no_moves_is_found_by_its_facts() {
    let games: String = (0..120).map(|round| format!("(;EV[Cup]RO[{round}]KM[6,5])")).collect();
    let folder = Folder::with(&[("old.sgf", &games)]);
    folder.run("convert --normalize --split old.sgf -o arc");
    folder.run("edit --in-place --set SO=Club arc");
    assert_eq!(folder.run("diff --lost old.sgf arc").code, 0);
    assert!(folder.run("dedupe old.sgf --into arc").stderr.contains("120 already there"));
}

#[test]
fn a_return_match_and_a_line_that_another_player_repeats_are_no_copies() {
    let day = |names: &str| format!("{names}DT[2017-09-14]RE[B+R]");
    let return_match = opening(&day("PB[Ann]PW[Bot]")) + &opening(&day("PB[Bot]PW[Ann]"));
    assert!(pipe("dedupe", return_match).stderr.contains("2 unique games"));
    for (player, games) in [("Ann", "1 unique game;"), ("Cy", "2 unique games")] {
        let parted = format!("(;{}{};W[ss])", day(&format!("PB[{player}]PW[Bot]")), long(0..119));
        let run = pipe("dedupe --near", game(&day("PB[Ann]PW[Bot]"), 120) + &parted);
        assert!(run.stderr.contains(games), "{player}");
    }
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_files_is_an_error_and_no_signal() {
    let folder = Folder::with(&[(
        "new.sgf",
        &game(&format!("C[{}]", "long ".repeat(200_000)), 60).repeat(4),
    )]);
    for target in ["-o", "--into"] {
        let script = format!("ulimit -f 8; exec \"$0\" dedupe -q new.sgf {target} arc");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_sgfkit")]).current_dir(folder.0.path());
        assert_eq!(shell.output().unwrap().status.code(), Some(2));
        assert_eq!(folder.files(), ["new.sgf"]);
    }
}

#[test]
fn shards_settle_a_record_that_parts_at_its_last_move() {
    let parted = format!("(;PB[Ann]PW[Bo]RE[B+R]{};W[ss])", long(0..61));
    let folder = Folder::with(&[
        ("a/1.sgf", &game("PB[Ann]PW[Bo]RE[B+R]", 90)),
        ("b/2.sgf", &parted),
        ("c/3.sgf", &game("PB[ann]PW[Bo]", 63)),
    ]);
    let shards = ["a", "b", "c"].map(|path| {
        folder.run(&format!("summarize --by player --format json --shard 1/1 {path}")).stdout
    });
    let merged = pipe("summarize --merge-shards --format jsonl", shards.concat());
    assert_eq!(merged.column("games"), json!([2, 2]));
}
