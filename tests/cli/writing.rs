//! However a run that writes is stopped, and however its inputs are linked, each file is its old
//! self or its whole new self.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{FileTypeExt, MetadataExt, symlink};
use std::process::{Command, Stdio};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{Folder, GAME, fixture};

const WRITERS: [&str; 10] = [
    "validate --fix in in/deep",
    "validate --baseline known.json --update-baseline in",
    "convert --in-place --swap-colors in in/deep",
    "convert in -o out --force",
    "convert in --merge out/all.sgf --force",
    "convert in --split -o out --force --game ..20",
    "score --write --in-place --dead none in in/deep",
    "dedupe in -o out --force --game ..20",
    "dedupe in --into out --game ..20",
    "edit --in-place --set EV=Cup in in/deep",
];

/// Small files, a collection that is streamed, and both kinds of link.
fn archive() -> Folder {
    let game = |number: usize| {
        format!("(;SZ[2]KM[6,5]PB[Player {number}]C[{}];B[aa];W[];B[])\n", "x".repeat(600))
    };
    let folder = Folder::with(&[("out/all.sgf", GAME), ("out/0.sgf", GAME)]);
    for number in 0..12 {
        folder.write(&format!("in/{}{number}.sgf", ["", "deep/"][number % 2]), game(number));
    }
    folder.write("in/5-collection.sgf", (100..400).map(game).collect::<String>());
    let path = |name| folder.0.path().join(name);
    symlink("0.sgf", path("in/latest.sgf")).unwrap();
    fs::hard_link(path("in/2.sgf"), path("in/deep/twin.sgf")).unwrap();
    folder
}

fn contents(folder: &Folder) -> BTreeMap<String, String> {
    folder.files().into_iter().map(|name| (name.clone(), folder.read(&name))).collect()
}

fn shell(folder: &Folder, script: &str) {
    let mut command = Command::new("bash");
    command
        .args(["-c", script])
        .env("SGFKIT", env!("CARGO_BIN_EXE_sgfkit"))
        .current_dir(folder.0.path());
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
}

#[test]
fn every_writer_leaves_whole_files_however_it_is_stopped() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[19; 32]);
    let old = contents(&archive());
    for writer in WRITERS {
        let whole = archive();
        assert_eq!(whole.run(writer).code, 0, "{writer}");
        let new = contents(&whole);
        assert_ne!(new, old, "{writer}");
        assert_eq!(new["in/5-collection.sgf"].matches("Player").count(), 300, "{writer}");
        let run = format!("$SGFKIT {writer}");
        let signal = |name, milliseconds: u32| {
            format!("{run} & sleep 0.{milliseconds:03}; kill -{name} $!; wait")
        };
        let stops = [
            (format!("{run} | true"), true),
            (format!("{run} 2>&1 >/dev/null | true"), true),
            (format!("{run} >/dev/full"), false),
            (format!("trap '' XFSZ; ulimit -f {}; {run}", random.random_range(1..150)), false),
            (signal("TERM", random.random_range(0..60)), false),
            (signal("KILL", random.random_range(0..60)), false),
        ];
        for (stop, goes_on) in stops {
            let folder = archive();
            shell(&folder, &stop);
            let mut left = contents(&folder);
            // Nothing can tidy up after a kill.
            left.retain(|name, _| !(stop.contains("KILL") && name.contains(".sgfkit-")));
            assert!(old.keys().all(|name| left.contains_key(name)), "{stop}");
            for (name, text) in &left {
                assert!(
                    [&old, &new].iter().any(|files| files.get(name) == Some(text)),
                    "{name} after {stop}"
                );
            }
            assert!(!goes_on || left == new, "{stop}");
        }
    }
}

#[test]
fn a_file_reached_twice_is_rewritten_once_and_its_links_stay() {
    let folder = archive();
    let path = |name| folder.0.path().join(name);
    fs::hard_link(path("in/4.sgf"), path("elsewhere")).unwrap();
    let run = folder.run("convert --in-place --swap-colors in in/deep");
    assert!(
        contents(&folder)
            .iter()
            .all(|(name, text)| !name.starts_with("in") || !text.contains("PB["))
    );
    assert!(path("in/latest.sgf").is_symlink());
    let inode = |name| path(name).metadata().unwrap().ino();
    assert_eq!(inode("in/2.sgf"), inode("in/deep/twin.sgf"));
    assert_eq!(run.stderr.matches("another hard link").count(), 1, "{}", run.stderr);
}

#[test]
fn no_output_lands_on_an_input_or_on_a_pipe() {
    let folder = Folder::with(&[("in/a.sgf", GAME), ("out/a.sgf", "(;C[precious])")]);
    symlink("../out/a.sgf", folder.0.path().join("in/z.sgf")).unwrap();
    assert!(folder.run("convert in -o out --force").stderr.contains("one of the inputs"));
    shell(&folder, "$SGFKIT convert --merge out/a.sgf --force --strip C <out/a.sgf; mkfifo pipe");
    assert!(folder.read("out/a.sgf").contains("precious"));
    assert!(folder.run("convert in --merge pipe --force").stderr.contains("no plain file"));
    assert!(folder.0.path().join("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn nobody_is_advised_to_redirect_the_output_onto_a_record() {
    let folder = Folder::with(&[("a.sgf", GAME), ("b.sgf", GAME)]);
    for command in ["convert a.sgf b.sgf -o a.sgf", "convert --to svg a.sgf -o a.sgf"] {
        let run = folder.run(command);
        assert!(run.code == 2 && run.stderr.contains("a.sgf is a file"), "{}", run.stderr);
    }
}

#[test]
fn a_servers_original_is_replaced_only_by_force_and_then_with_every_game() {
    let folder = Folder::with(&[]);
    let joined =
        [fixture("formats/commentary.gib"), GAME.into(), fixture("formats/review.ugi")].concat();
    folder.write("a.sgf", &joined);
    assert!(folder.run("convert --in-place a.sgf").stderr.contains("server's own format"));
    assert_eq!(fs::read(folder.0.path().join("a.sgf")).unwrap(), joined);
    assert_eq!(folder.run("convert --in-place --force a.sgf").code, 0);
    assert_eq!(folder.read("a.sgf").matches("FF[4]").count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_keeps_its_bytes() {
    let folder = Folder::with(&[("in/other.sgf", "(;B[aa];W[aa])")]);
    let script = r#"cp in/other.sgf in/$'\xe9'.sgf; $SGFKIT convert in --split -o split; $SGFKIT dedupe in -o unique
        for path in in in/other.sgf; do $SGFKIT validate --baseline k.json --update-baseline $path; done
        ls split/$'\xe9'-0001.sgf unique/$'\xe9'.sgf && touch found"#;
    shell(&folder, script);
    assert!(folder.0.path().join("found").exists());
    assert_eq!(folder.run("validate --baseline k.json in").code, 0);
}

#[test]
fn dedupe_says_what_it_drops() {
    let folder = Folder::with(&[("a.sgf", &format!("my notes\n{GAME}"))]);
    assert!(folder.run("dedupe a.sgf -o out").stderr.contains("my notes"));
}

#[test]
fn a_read_only_file_is_kept_and_a_rewritten_one_keeps_its_attributes() {
    let folder = Folder::with(&[("a.sgf", GAME), ("b.sgf", GAME)]);
    let path = folder.0.path().join("b.sgf");
    // Not every file system has them.
    let has_attributes = xattr::set(&path, "user.source", b"club").is_ok();
    shell(&folder, "chmod 444 a.sgf");
    assert_eq!(folder.run("edit --in-place --set EV=Cup .").code, 2);
    assert!(folder.read("a.sgf") == GAME && folder.read("b.sgf").contains("Cup"));
    assert!(!has_attributes || xattr::get(&path, "user.source").unwrap().is_some());
}

#[test]
fn nohup_is_heeded_and_a_limit_on_size_leaves_no_draft() {
    let folder = Folder::with(&[("a.sgf", &GAME.repeat(500))]);
    // The pipe opens only once the run has made its draft, and so has its handlers.
    shell(
        &folder,
        "mkfifo p; nohup $SGFKIT convert p --merge out.sgf & { kill -HUP $!; sleep 0.2; cat a.sgf; } > p; wait; rm p",
    );
    shell(&folder, "ulimit -f 1; $SGFKIT convert a.sgf --merge large.sgf");
    assert_eq!(folder.files(), ["a.sgf", "out.sgf"]);
}

#[test]
fn no_renaming_leaves_a_link_dangling() {
    let folder = Folder::with(&[("a.sgf", GAME)]);
    symlink("a.sgf", folder.0.path().join("latest.sgf")).unwrap();
    assert_eq!(folder.run("edit --rename {black} .").code, 2);
    assert_eq!(folder.read("latest.sgf"), GAME);
}
