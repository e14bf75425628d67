//! Archives and compressed files, sound and hostile.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::{Folder, GAME, ILLEGAL, fixture, pipe, run};

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The names are written as they are, however unsafe.
fn tar(members: &[(&[u8], &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name);
        header.set_size(text.len() as u64);
        header.set_cksum();
        archive.append(&header, text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn every_kind_gives_what_its_files_give_from_a_file_or_a_pipe() {
    let unpacked = run("convert fixtures/scoring").stdout;
    for kind in ["zip", "7z", "tar.gz", "tar.bz2", "tar.xz", "tar.zst"] {
        let name = format!("archives/scoring.{kind}");
        assert_eq!(run(&format!("convert fixtures/{name}")).stdout, unpacked, "{kind}");
        assert_eq!(pipe("convert", fixture(&name)).stdout, unpacked, "{kind} in a pipe");
        let mut cut_off = fixture(&name);
        cut_off.truncate(cut_off.len() - 30);
        let damaged = pipe("validate", cut_off);
        assert!(
            damaged.code == 1 && damaged.stdout.contains("bad-format"),
            "{kind}: {}",
            damaged.transcript()
        );
    }
}

#[test]
fn members_are_named_through_each_archive_and_chosen_by_globs() {
    let inner =
        zip(&[("b.sgf.gz", &gzip(ILLEGAL)), ("notes.txt", b"x"), ("__MACOSX/._b.sgf", b"x")]);
    let folder = Folder::with(&[("in/drafts/d.sgf", GAME)]);
    folder.write("in/all.zip", zip(&[("2019/a.sgf", GAME.as_bytes()), ("inner.zip", &inner)]));
    folder.write("in/c.SGF.gz", gzip(GAME));
    let paths = |flags: &str| {
        folder
            .run(&format!("validate --format jsonl in {flags}"))
            .column("path")
            .to_string()
            .replace("\\\\", "/")
    };
    assert_eq!(
        paths(""),
        r#"["in/all.zip!2019/a.sgf","in/all.zip!inner.zip!b.sgf.gz","in/c.SGF.gz","in/drafts/d.sgf"]"#
    );
    assert_eq!(paths("--include 2019"), r#"["in/all.zip!2019/a.sgf"]"#);
    assert_eq!(paths("--exclude '*.gz' --exclude drafts/"), r#"["in/all.zip!2019/a.sgf"]"#);
    folder.run("convert in -o out");
    assert_eq!(
        folder.files()[3..],
        ["out/all/2019/a.sgf", "out/all/inner/b.sgf", "out/c.sgf", "out/drafts/d.sgf"]
    );
}

#[test]
fn no_member_is_written_outside_the_output() {
    let folder = Folder::with(&[]);
    folder.write(
        "a.tar",
        tar(&[(b"../up.sgf", GAME), (b"/root.sgf", GAME), (br"..\..\back.sgf", GAME)]),
    );
    assert_eq!(folder.run("convert a.tar -o deep/out").code, 0);
    assert_eq!(
        folder.files(),
        ["a.tar", "deep/out/_/_/back.sgf", "deep/out/_/up.sgf", "deep/out/root.sgf"]
    );
    assert!(folder.run("convert a.tar --in-place").stderr.contains("only a plain file"));
}

#[test]
fn names_in_a_legacy_encoding_are_read() {
    let name = "第三届围棋赛/黑方中盘胜.sgf";
    let encoded = encoding_rs::GBK.encode(name).0;
    let placeholder = "#".repeat(encoded.len());
    let mut zipped = zip(&[(&placeholder, GAME.as_bytes())]);
    while let Some(at) = memchr::memmem::find(&zipped, placeholder.as_bytes()) {
        zipped[at..at + encoded.len()].copy_from_slice(&encoded);
    }
    for archive in [zipped, tar(&[(&encoded, GAME)])] {
        assert_eq!(
            pipe("validate --format jsonl", archive).column("path"),
            json!([format!("-!{name}")])
        );
    }
}

#[test]
fn a_damaged_member_costs_only_itself() {
    let archive = zip(&[("a.sgf.gz", &gzip(GAME)[..12]), ("b.sgf", GAME.as_bytes())]);
    assert_eq!(pipe("validate --format jsonl", archive).column("valid"), json!([false, true]));
}

#[test]
fn the_games_of_a_large_member_are_numbered_through() {
    let archive = zip(&[
        ("a.sgf", GAME.as_bytes()),
        ("b.sgf", GAME.repeat(5000).as_bytes()),
        ("c.sgf", GAME.as_bytes()),
    ]);
    let numbers: Vec<u64> = [1].into_iter().chain(1..=5000).chain([1]).collect();
    assert_eq!(pipe("validate --format jsonl -j 3", archive).column("game"), json!(numbers));
}

#[test]
fn each_limit_refuses_by_the_name_of_its_flag() {
    let nested = (0..9).fold(GAME.into(), |packed: Vec<u8>, _| gzip(packed));
    let zipped = zip(&[("a.sgf", GAME.repeat(100).as_bytes())]);
    for (input, refusing, enough) in [
        (nested, "--max-nesting 8", "--max-nesting 9"),
        (gzip(GAME.repeat(100)), "--max-expanded-size 1K", "--max-expanded-size 1M"),
        (zipped, "--max-held-size 1K", "--max-held-size 1M"),
    ] {
        let refused = pipe(&format!("validate {refusing}"), input.clone());
        assert!(
            refused.code == 1 && refused.stdout.contains(refusing.split(' ').next().unwrap()),
            "{refusing}"
        );
        assert_eq!(pipe(&format!("validate {enough}"), input).code, 0, "{enough}");
    }
}

#[test]
fn a_tar_with_no_signature_is_read() {
    let mut header = tar::Header::new_old();
    header.set_size(GAME.len() as u64);
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_data(&mut header, "a.sgf", GAME.as_bytes()).unwrap();
    let run = crate::pipe("validate", builder.into_inner().unwrap());
    assert_eq!(run.stderr, "1 file, 1 game: 0 errors, 0 warnings\n");
}

#[test]
fn a_split_zip_is_refused_with_the_way_to_join_it() {
    let folder = Folder::with(&[("a.z01", "PK\x07\x08PK"), ("a.zip", ";W[dd])")]);
    let run = folder.run("validate --format concise a.zip");
    assert!(run.code == 1 && run.stdout.contains("zip -s 0"), "{}", run.transcript());
}
