//! Unless it is asked to drop something, no command that writes loses anything or leaks a name.

mod mutation;
mod proof;
mod twin;

use std::collections::BTreeSet;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{Folder, GAME, long, opening, pipe};

const FACTS: [&str; 14] = [
    "PB[Ada (3d)]",
    "PW[古力]WR[九段]",
    "KM[6,5]",
    "KM[375]AP[foxwq]",
    "RE[黑中盘胜]",
    "RE[W+1.5]RE[W+2.5]",
    "DT[2019.5.2 10:30]",
    "TM[3h]",
    "RU[Japanese]",
    "EV[Cup\\]]",
    "PC[Seoul]",
    "GC[One.\nTwo.]",
    "ZZ[a][b]",
    "C[At the start.]",
];
const NOTES: [&str; 10] = [
    "C[Good.]",
    "C[a\\:b]C[again]",
    "C[A remark that is long enough\nto be wrapped.]",
    "N[Figure]",
    "TR[aa][bb]",
    "SQ[aa:cc]",
    "LB[dd:A][ee:b\\:c]",
    "BL[12]",
    "GB[1]",
    "YY[x]",
];

/// A copy of one of a few games, with facts, notes and variations of its own.
fn random_game(random: &mut TestRng) -> String {
    let mut some = |from: &[&str], one_in: u32| {
        from.iter().filter(|_| random.random_ratio(1, one_in)).copied().collect::<String>()
    };
    let (mut sgf, mut variations) =
        (format!("(;{}{}", some(&["FF[4]"], 2), some(&FACTS, 3)), Vec::new());
    let notes: Vec<String> = (0..200).map(|_| some(&NOTES, 150)).collect();
    let (first, wrong_move) = (random.random_range(0..8) * 2, random.random_range(0..300));
    for turn in first..first + [0, 3, 70, 100, 100][random.random_range(0..5)] {
        if random.random_ratio(1, 40) {
            sgf += "(";
            variations.push(format!(
                ")(;{}[s{}]{})",
                ["B", "W"][turn % 2],
                ["a", "b"][random.random_range(0..2)],
                NOTES[turn % NOTES.len()]
            ));
        }
        sgf += &if turn == wrong_move {
            format!(";{}[ss]", ["B", "W"][turn % 2])
        } else {
            long(turn..turn + 1)
        };
        sgf += &notes[turn];
    }
    variations.reverse();
    sgf + &variations.concat() + ")\n"
}

fn random_archive() -> Folder {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[20; 32]);
    let folder = Folder::with(&[]);
    for number in 0..60 {
        let games: String = (0..1 + number % 3).map(|_| random_game(&mut random)).collect();
        ["old", "work"]
            .iter()
            .for_each(|copy| folder.write(&format!("{copy}/{number}.sgf"), &games));
    }
    let tree = "(;EV[Cup];B[ee]C[Shared.](;W[cc]PB[Ann]RE[W+R])(;W[gg]PB[Cy];B[cg](;W[gc])(;W[cc]C[Own.])))";
    ["old", "work"].iter().for_each(|copy| folder.write(&format!("{copy}/tree.sgf"), tree));
    folder
}

/// The games for the twin to judge. It reads no JSON, and does not part the games of a shared tree.
fn games_under(folder: &Folder, path: &str) -> Vec<twin::Node> {
    let names = folder.files().into_iter().filter(|name| name.starts_with(path));
    let text = |name: String| match name.ends_with(".json") {
        true => folder.run(&format!("convert {name}")).stdout,
        false => folder.read(&name),
    };
    names.filter(|name| name != "old/tree.sgf").flat_map(|name| twin::parse(&text(name))).collect()
}

#[test]
fn a_command_loses_only_what_it_is_asked_to_drop() {
    for (command, dropped) in [
        ("convert work -o out", ""),
        ("convert work --to json --rotate 90 -o out", ""),
        ("convert work --normalize --mirror top-bottom --merge out", ""),
        ("convert work --split --name {black} -o out", ""),
        ("convert work --normalize --in-place", ""),
        ("score --write --all --dead none work -o out", ""),
        ("validate --fix work", ""),
        ("edit --set RO=1 --in-place work", ""),
        ("edit --rename {black} work", ""),
        ("dedupe work -o out", ""),
        ("dedupe work --near --normalize -o out", ""),
        ("dedupe work --near --merge-info --name {date} -o out", ""),
        ("dedupe work --near --game 2.. -o out; dedupe work --near --game 1 --into out", ""),
        ("convert work --strip-comments -o out", "comment"),
        ("convert work --strip-markup -o out", "mark"),
        ("convert work --strip BL -o out", "property"),
        ("edit --unset PC work -o out", "fact"),
        ("convert work --main-line -o out", "comment mark property variation"),
    ] {
        let folder = random_archive();
        for step in command.split("; ") {
            // Renaming refuses the files of several games.
            let (run, code) = (folder.run(step), if step.contains("--rename") { 2 } else { 0 });
            assert_eq!(run.code, code, "{step}\n{}", run.stderr);
        }
        let new = if command.contains("out") { "out" } else { "work" };
        assert!(
            new == "out"
                || (0..60).any(|number| {
                    let name = format!("work/{number}.sgf");
                    !folder.files().contains(&name)
                        || folder.read(&name) != folder.read(&format!("old/{number}.sgf"))
                }),
            "{command} has done nothing"
        );
        let run = folder.run(&format!("diff --lost --format jsonl old {new}"));
        let kinds: BTreeSet<String> =
            run.rows().iter().map(|row| row["kind"].as_str().unwrap().to_owned()).collect();
        assert_eq!(Vec::from_iter(kinds).join(" "), dropped, "{command}\n{}", run.stdout);
        assert_eq!(run.code, i32::from(!dropped.is_empty()), "{command}");
        let lost = twin::lost(&games_under(&folder, "old"), &games_under(&folder, new));
        let kinds: BTreeSet<&str> = lost.iter().map(|item| item.kind).collect();
        assert_eq!(Vec::from_iter(kinds).join(" "), dropped, "{command}\n{:?}", lost.first());
    }
}

#[test]
fn replacing_keeps_other_values_and_escapes() {
    let sgf = "(;PB[Cho Ui]PW[Cho U]C[Tokio\\:a\r\nb]C[more]XX[Tokio][Osaka];B[pd])";
    let edited = pipe(
        "edit --replace C Tokio Tokyo --replace XX Tokio Tokyo --replace PB '=Cho U' X --replace PW '=Cho U' X",
        sgf,
    );
    assert_eq!(edited.stdout, sgf.replace("Tokio", "Tokyo").replace("[Cho U]", "[X]"));
}

#[test]
fn an_edit_does_only_what_it_is_asked_and_counts_only_what_it_writes() {
    let sgf = "(;FF[4];PB[ada77];B[pd])";
    let folder = Folder::with(&[
        ("a.sgf", sgf),
        ("n.tsv", "Ada\tada77\n"),
        ("sgfkit.toml", "aliases = 'n.tsv'"),
    ]);
    folder.write("b.gib", crate::fixture("formats/commentary.gib"));
    for flags in ["--set ZZ=1", "--set ZZ=2", "--unset ZZ"] {
        assert_eq!(folder.run(&format!("edit --in-place --length 1 {flags} .")).code, 0);
    }
    assert_eq!(folder.read("a.sgf"), sgf);
    assert!(folder.run("edit --in-place --set RO=1 .").stderr.contains("1 game changed"));
}

#[test]
fn a_dry_run_renames_as_the_real_one_and_no_file_is_hidden() {
    let folder = Folder::with(&[
        ("a.sgf", &opening("PB[z]")),
        ("b.sgf", &opening("PB[a]")),
        ("c.sgf", &opening("PB[._x]")),
    ]);
    let planned = folder.run("edit --rename {black} --diff .").stdout;
    assert_eq!(folder.run("edit --rename {black} .").stdout, planned);
    assert_eq!(folder.files(), ["_._x.sgf", "a.sgf", "z.sgf"]);
}

#[test]
fn one_game_of_a_file_and_then_its_folder_is_the_whole_file() {
    let folder = Folder::with(&[("d/all.sgf", &GAME.repeat(3))]);
    for paths in ["d/all.sgf#2 d", "d d/all.sgf#2"] {
        assert_eq!(folder.run(&format!("convert {paths} --merge out.sgf --force")).code, 0);
        assert_eq!(folder.read("out.sgf").matches("Ada").count(), 3);
    }
}

#[test]
fn force_replaces_nothing_that_may_be_an_original_and_yields_to_no_cut_off_input() {
    let folder = Folder::with(&[("g/a.sgf", &opening("")), ("g/2020/a.sgf", GAME)]);
    assert_eq!(folder.run("convert g -o g/2020 --force").code, 2);
    assert_eq!(folder.read("g/2020/a.sgf"), GAME);
    for _run in 0..2 {
        assert_eq!(folder.run("convert g -o g/clean --force").code, 0);
    }
    folder.run("convert g/a.sgf -o out");
    folder.write("g/a.sgf", &opening("")[..35]);
    assert_eq!(folder.run("convert g/a.sgf -o out --force").code, 2);
    assert!(folder.read("out/a.sgf").contains("W[dd]"));
}

#[test]
fn an_excluded_folder_is_counted() {
    let folder =
        Folder::with(&[("a.sgf", GAME), ("old/a.sgf", GAME), ("sgfkit.toml", "exclude = ['old']")]);
    assert!(folder.run("validate .").stderr.contains("1 folder excluded"));
}

#[test]
fn no_anonymous_output_carries_a_name() {
    let folder = Folder::with(&[("in/Ada/Ada vs Ben.sgf", GAME)]);
    for flags in [
        "",
        "--to json",
        "--to svg",
        "--to html",
        "--to katago",
        "--name {file}-{black}",
        "--split",
    ] {
        assert_eq!(folder.run(&format!("convert --anonymize in -o out --force {flags}")).code, 0);
    }
    let written: Vec<String> = folder.files().into_iter().skip(1).collect();
    assert_eq!(written.len(), 6);
    assert!(written.iter().all(|name| !(folder.read(name) + name).contains("Ada")), "{written:?}");
}

#[test]
fn copies_fall_on_one_side_and_a_set_of_arrays_is_replaced_whole() {
    let games = |length: usize| {
        (0..30)
            .map(|first| format!("(;{})", long(2 * first..2 * first + length)))
            .collect::<String>()
    };
    let folder = Folder::with(&[("long.sgf", &games(90)), ("short.sgf", &games(60))]);
    let side = |path: &str, number: usize| {
        folder.run(&format!("convert --to npz --holdout 50 {path}#{number} -o out --force"));
        let written: Vec<String> =
            folder.files().into_iter().filter(|name| name.starts_with("out")).collect();
        assert_eq!(written.len(), 1);
        written[0].contains("test")
    };
    let [whole, cut_short] = ["long.sgf", "short.sgf"]
        .map(|path| (1..=12).map(|number| side(path, number)).collect::<Vec<_>>());
    assert!(whole == cut_short && whole.contains(&true) && whole.contains(&false));
    let files = folder.files();
    for flags in ["", "--force absent.sgf"] {
        assert_eq!(folder.run(&format!("convert --to npz long.sgf -o out {flags}")).code, 2);
        assert_eq!(folder.files(), files);
    }
}

#[test]
fn a_name_with_a_rank_is_not_lost_to_its_alias() {
    let old = "(;PB[ada77 (3d)]PW[Bo];B[aa])";
    let folder = Folder::with(&[("old.sgf", old), ("names.tsv", "Ada\tada77\n")]);
    folder.write("new.sgf", folder.run("edit --aliases names.tsv old.sgf").stdout);
    assert_eq!(folder.run("diff --lost old.sgf new.sgf").code, 0);
    folder.write("new.sgf", folder.read("new.sgf").replace("ada77", "ada78"));
    assert_eq!(folder.run("diff --lost old.sgf new.sgf").code, 1);
}
