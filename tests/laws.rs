//! Seeded property tests of the library: what must hold for any input.

#[path = "fuzz/exercise.rs"]
mod exercise;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sgfkit::diagnostic::{Code, Diagnostic, Severity};
use sgfkit::score::{DeadStones, ScoreOptions};
use sgfkit::{Chunks, ReadOptions};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn read(bytes: &[u8]) -> Vec<sgfkit::Game<'_>> {
    sgfkit::read(bytes, &ReadOptions::default())
}

/// Pieces of SGF, good and bad, in any order.
fn soup() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&[u8]] = &[
        b"(;",
        b"(",
        b")",
        b";",
        b"[",
        b"]",
        b"\\",
        b"\n",
        b":",
        b" ",
        b";B[aa]",
        b";W[ab]",
        b";B[ba]",
        b";W[aa]",
        b";B[]",
        b"W[tt]",
        b"SZ[2]",
        b"SZ[3:1]",
        b"GM[1]",
        b"FF[4]",
        b"AB[aa:bb]",
        b"AE[aa]",
        b"HA[2]",
        b"C[",
        b"KM[",
        b"RE[B+",
        b"DT[",
        b"BR[",
        b"CA[GBK]",
        b"TB[aa]",
        b"L[aa]",
        b"xY",
        b"375",
        b"1/0",
        b"\x94\\",
        b"\xe9\xbb\x91",
        b"\xe5?",
        b"\xff",
        b"\x1b",
    ];
    prop::collection::vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

/// A record in any format, with some stretches cut out and others written twice.
fn damaged_fixture() -> impl Strategy<Value = Vec<u8>> {
    const FIXTURES: &[&[u8]] = &[
        include_bytes!("../fixtures/faults/untidy.sgf"),
        include_bytes!("../fixtures/cases/sina-style.sgf"),
        include_bytes!("../fixtures/cases/damaged-utf8.sgf"),
        include_bytes!("../fixtures/cases/fox-komi-375.sgf"),
        include_bytes!("../fixtures/formats/commentary.gib"),
        include_bytes!("../fixtures/formats/three-stones.ngf"),
        include_bytes!("../fixtures/formats/review.ugi"),
        include_bytes!("../fixtures/formats/free-handicap.json"),
    ];
    let wounds =
        prop::collection::vec((any::<prop::sample::Index>(), 1..12_usize, 0..3_usize), 0..4);
    (prop::sample::select(FIXTURES), wounds).prop_map(|(fixture, wounds)| {
        let mut bytes = fixture.to_vec();
        for (place, len, copies) in wounds {
            let start = place.index(bytes.len());
            let stretch = start..bytes.len().min(start + len);
            bytes.splice(stretch.clone(), bytes[stretch].repeat(copies));
        }
        bytes
    })
}

/// A game in JSON whose texts are full of the characters that SGF gives a meaning to.
fn document() -> impl Strategy<Value = Value> {
    let text = || {
        prop::collection::vec(
            prop::sample::select(
                &["]", "[", "\\", ":", "(;", "GM[", ")", "\n", " ", "é", "能"][..],
            ),
            0..8,
        )
    };
    prop::collection::vec((any::<prop::sample::Index>(), text(), text()), 0..12).prop_map(|later| {
        let root = json!({"parent": null, "properties": {"GM": ["1"], "FF": ["4"], "CA": ["UTF-8"], "SZ": ["19"]}});
        let mut nodes = vec![root];
        // In file order, a node's parent is on the path to the node before it.
        let mut path = vec![0];
        for (depth, comment, private) in later {
            path.truncate(depth.index(path.len()) + 1);
            nodes.push(json!({"parent": path.last(), "properties": {"C": [comment.concat()], "XY": [private.concat(), ""]}}));
            path.push(nodes.len() - 1);
        }
        json!({"format": "sgfkit-game", "version": 1, "nodes": nodes})
    })
}

/// Any arrangement of stones on a small board, legal or not.
fn position() -> impl Strategy<Value = String> {
    (1..8_u8, 1..8_u8, prop::collection::vec(0..3_usize, 49)).prop_map(|(width, height, cells)| {
        let points = (0..height).flat_map(|row| {
            (0..width).map(move |column| [b'a' + column, b'a' + row].map(char::from))
        });
        let stones: String = points
            .zip(cells)
            .map(|([x, y], cell)| format!("{}[{x}{y}]", ["AB", "AW", "AE"][cell]))
            .collect();
        format!("(;SZ[{width}:{height}]{stones})")
    })
}

proptest! {
#![proptest_config(seeded(5000))]

#[test]
fn any_input_is_read_rewritten_and_repaired_without_loss(bytes in soup()) {
    exercise::exercise(&bytes);
}

#[test]
fn so_is_any_damaged_record(bytes in damaged_fixture()) {
    exercise::exercise(&bytes);
}

#[test]
fn writing_then_parsing_is_the_identity(document in document()) {
    let json = document.to_string();
    let sgf = read(json.as_bytes())[0].document().unwrap().to_sgf();
    let back = read(sgf.as_bytes())[0].document().unwrap().to_json();
    prop_assert_eq!(serde_json::from_str::<Value>(&back).unwrap(), document);
}

}

proptest! {
#![proptest_config(seeded(40))]

#[test]
fn any_position_is_counted_the_same_way_twice_and_adds_up(sgf in position(), as_is: bool, finds_dead: bool) {
        let mut options = ScoreOptions::default();
        (options.as_is, options.dead) = (as_is, if finds_dead { DeadStones::Auto } else { DeadStones::None });
        let [count, again] = [(); 2].map(|()| read(sgf.as_bytes())[0].score(&options).unwrap().count.unwrap());
        prop_assert_eq!((count.sides, &count.added), (again.sides, &again.added));
        if let Some(range) = count.range {
            prop_assert!((range.lowest..=range.highest).contains(&count.margin));
            prop_assert_eq!(count.is_sure(), range.lowest == range.highest);
        }
        let stones = count.board.stones().filter(|&(point, color)| count.owner(point) == Some(color)).count();
        let owned = count.board.size().points().filter_map(|point| count.owner(point)).count();
        prop_assert_eq!(owned - stones, (count.sides.black.territory + count.sides.white.territory) as usize);
    }
}

/// One game in each format, with its number of moves.
const RECORDS: [(&[u8], usize); 6] = [
    (b"(;GM[1]SZ[9];B[aa](;W[bb])(;W[cc]))\n", 2),
    (br#"{"format":"sgfkit-game","version":1,"nodes":[{"parent":null,"properties":{"B":["pd"]}}]}"#, 1),
    (include_bytes!("../fixtures/formats/commentary.gib"), 4),
    (include_bytes!("../fixtures/formats/three-stones.ngf"), 3),
    (include_bytes!("../fixtures/formats/review.ugi"), 3),
    (include_bytes!("../fixtures/formats/free-handicap.json"), 5),
];

proptest! {
    #![proptest_config(seeded(3000))]

    /// A record may lack its last line break, and may have a byte order mark.
    #[test]
    fn joined_records_give_all_their_games_or_a_finding(
        parts in prop::collection::vec((prop::sample::select(&RECORDS[..]), 0..4_u8), 1..6),
    ) {
        let joined = parts.iter().flat_map(|&((record, _), joint)| match joint {
            0 => record.trim_ascii_end().to_vec(),
            1 => ["\u{FEFF}".as_bytes(), record].concat(),
            _ => [record.trim_ascii_end(), b"\n"].concat(),
        });
        let joined: Vec<u8> = joined.collect();
        let games = read(&joined);
        let lengths: Vec<usize> = games.iter().map(|game| game.replay().count()).collect();
        let is_whole = lengths.iter().eq(parts.iter().map(|((_, moves), _)| moves));
        let tells_of_loss = |found: &Diagnostic| found.code == Code::StrayText || found.severity == Severity::Error;
        let has_finding = games.iter().any(|game| game.validate().diagnostics.iter().any(tells_of_loss));
        let is_tidy = parts.iter().all(|&(_, joint)| joint > 0);
        prop_assert!(is_whole || has_finding && !is_tidy, "{lengths:?} {}", String::from_utf8_lossy(&joined));
    }
}

#[test]
fn many_unclosed_games_come_a_few_at_a_time() {
    let (bytes, options) = ("(;GM[1];B[aa]\n".repeat(5000), ReadOptions::default());
    let chunks = Chunks::new(bytes.as_bytes(), &options);
    let sizes: Vec<usize> = chunks.map(|chunk| chunk.unwrap().games(&options).len()).collect();
    assert_eq!((sizes.iter().sum(), sizes.iter().max()), (5000, Some(&128)));
}

#[test]
fn a_streamed_collection_gives_the_games_of_the_whole() {
    let games: [&[u8]; 5] = [
        b"(;GM[1]C[)(;x\\]];B[aa](;W[bb])(;W[cc]))\n",
        b"(;GM[1];B[aa];W[b",
        b"(;GM[1]CA[Shift_JIS]PB[\x94\\]) -- ",
        b"(;GM[1];B[aa]\n",
        b"(;GM[1]PB[\xe9\xbb\x91])",
    ];
    let (bytes, options) = (games.concat().repeat(2000), ReadOptions::default());
    let describe = |game: &sgfkit::Game| {
        (game.document().map(|document| document.to_sgf()), game.validate().diagnostics.len())
    };
    let chunks = Chunks::new(&bytes[..], &options).map(Result::unwrap);
    let streamed: Vec<_> = chunks
        .flat_map(|chunk| chunk.games(&options).iter().map(describe).collect::<Vec<_>>())
        .collect();
    assert_eq!(streamed.len(), 10_000);
    assert!(streamed.into_iter().eq(read(&bytes).iter().map(describe)));
}

#[test]
fn what_fuzzing_has_found_stays_mended() {
    let found = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/fuzzed")).unwrap();
    for entry in found {
        exercise::exercise(&std::fs::read(entry.unwrap().path()).unwrap());
    }
}
