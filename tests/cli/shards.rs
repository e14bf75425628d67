//! `--shard`, and the merging of the shards' summaries.

use crate::archives::zip;
use crate::{Folder, GAME, fixture};

/// Small files, a large collection and a large archive, with some that are no records.
fn archive() -> Folder {
    let folder = Folder::with(&[("in/notes.txt", ""), ("in/settings.json", "{\"a\":1}")]);
    for name in [
        "fox-komi-375.sgf",
        "gbk-no-ca.sgf",
        "ko-retake.sgf",
        "twin-a.sgf",
        "ugf-pass-resign.ugf",
        "board-30.sgf",
    ] {
        folder.write(&format!("in/{name}"), fixture(&format!("cases/{name}")));
    }
    let collection: String = (0..3000)
        .map(|game| {
            format!(
                "(;PB[P{}]BR[{}k]KM[-{}.5]DT[19{:02}]C[{:50}];B[aa])",
                game % 31,
                game % 9 + 1,
                game % 3,
                game % 40,
                ""
            )
        })
        .collect();
    folder.write("in/all.sgf", &collection);
    folder.write(
        "in/all.zip",
        zip(&[("a.sgf", GAME.as_bytes()), ("b.txt", b""), ("c.sgf", collection.as_bytes())]),
    );
    folder
}

#[test]
fn each_game_is_in_one_shard_and_the_shards_are_even() {
    let folder = archive();
    let lines = |flags: &str| {
        folder
            .run(&format!("summarize --games --format jsonl in {flags}"))
            .stdout
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (mut whole, shards) =
        (lines(""), [1, 2, 3].map(|number| lines(&format!("--shard {number}/3"))));
    assert!(shards.iter().all(|shard| shard.len().abs_diff(whole.len() / 3) < 10));
    let mut joined = shards.concat();
    joined.sort();
    whole.sort();
    assert_eq!(joined, whole);
}

#[test]
fn the_merged_summaries_are_the_summary_of_the_whole() {
    let folder = archive();
    for (flags, formats) in
        [("--length 1..", ["json", "text", "html"]), ("--by rank", ["json", "text", "csv"])]
    {
        for number in 1..=3 {
            folder.write(
                &format!("parts/{number}.json"),
                folder
                    .run(&format!("summarize --format json in {flags} --shard {number}/3"))
                    .stdout,
            );
        }
        for format in formats {
            let whole = folder.run(&format!("summarize --format {format} in {flags}"));
            let merged = folder.run(&format!("summarize --format {format} --merge-shards parts"));
            assert_eq!((&merged.stdout, merged.code), (&whole.stdout, whole.code));
            assert!(whole.stderr.ends_with(&merged.stderr));
        }
    }
    assert!(
        folder
            .run("summarize --merge-shards parts/1.json parts/3.json")
            .stderr
            .contains("shard 2/3 is missing")
    );
    assert!(
        folder
            .run("summarize --merge-shards parts parts/3.json")
            .stderr
            .contains("shard 3/3 is given more often")
    );
}

#[test]
fn shards_that_write_never_share_a_file() {
    let folder = archive();
    for number in 1..=3 {
        assert!(
            !folder
                .run(&format!("convert in -o out --shard {number}/3"))
                .stderr
                .contains("not written")
        );
    }
    assert_eq!(folder.read("out/all.sgf"), folder.run("convert in/all.sgf").stdout);
}
