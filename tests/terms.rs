//! Seeded property tests: no rewrite, nor a chain of them, changes what a record means.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sgfkit::diagnostic::Safety;
use sgfkit::document::Reshape;
use sgfkit::go::Symmetry;
use sgfkit::score::{DeadStones, ScoreOptions};
use sgfkit::{Game, ReadOptions};

/// One choice from each list makes the root of a record.
const HEADER: [&[&str]; 9] = [
    &["", "AP[GNU Go:3.8]AP[foxwq]", "TC[3]TT[30]", "AP[Sabaki]"],
    &["", "", "PC[OGS: game 1]", "PC[(CGOS) 9x9]", "PC[KGS]", "SKS[OGS with sekis]"],
    &["", "US[GoGoD95]"],
    &["", "DT[2014-05-01]", "DT[2019.3.8-9]", "DT[2025-01-01]", "DT[spring]"],
    &["", "RU[Japanese]", "RU[chinese, pair go]", "RU[AGA]", "RU[Ing]", "RU[Uchikomi]"],
    &[
        "",
        "KM[0]",
        "KM[50]",
        "KM[0.5]",
        "KM[2.75]",
        "KM[350]",
        "KO[6目半]",
        "KM[7.5]",
        "KM[二子局]",
    ],
    &["", "RE[B+3.5]", "RE[W+7.2]", "RE[B+0]", "RE[W+3]", "RE[黑中盘胜]", "RE[X+]"],
    &["", "PB[Ada]BR[9d]", "PB[Ada (3d)]", "BR[9d, Kisei]", "BR[业余7段]", "PB[Ada (1802)]BR[?]"],
    &["", "WR[6d ama]", "WR[P9段]", "TM[1h+3x30]"],
];

/// The ways in which a game opens, with or without a handicap. Each leaves White to play.
const OPENINGS: [&str; 8] = [
    ";B[cc]",
    "HA[0];B[cc]",
    "HA[1];B[cc]",
    "HA[2]AB[cc][cg]",
    "HA[2];AB[cc];AB[cg]C[Two stones.]",
    "HA[3]",
    "HA[受先];B[cc];B[cg]",
    ";B[cc];W[];B[cg]",
];

/// Walls down the middle, with a false eye at Black's top edge for a server's way of counting to show in.
const PLAY: &str = ";W[fa];B[da];W[fb];B[eb];W[fc];B[ec];W[fd];B[ed];W[fe];B[ee];W[ff];B[ef];W[fg];B[eg]\
    ;W[fh];B[eh];W[fi];B[ei];W[ea];B[bb];W[db];B[cb];W[];B[]";

fn record() -> impl Strategy<Value = String> {
    (HEADER.map(select), select(&OPENINGS[..])).prop_map(|(header, opening)| {
        format!("(;CA[UTF-8]SZ[9]{}{opening}{PLAY})", header.concat())
    })
}

#[derive(Clone, Copy, Debug)]
enum Rewrite {
    Convert,
    Strip(&'static str),
    Normalize,
    Anonymize,
    Turn,
    Fix(Safety),
    Edit(&'static str, Option<&'static str>),
}

/// None of these is asked to change a term.
const REWRITES: [Rewrite; 19] = [
    Rewrite::Convert,
    Rewrite::Strip("AP TC TT"),
    Rewrite::Strip("PC US DT"),
    Rewrite::Strip("PB"),
    Rewrite::Normalize,
    Rewrite::Anonymize,
    Rewrite::Turn,
    Rewrite::Fix(Safety::Safe),
    Rewrite::Fix(Safety::Unsafe),
    Rewrite::Edit("AP", None),
    Rewrite::Edit("AP", Some("foxwq")),
    Rewrite::Edit("TC", None),
    Rewrite::Edit("PC", None),
    Rewrite::Edit("PC", Some("OGS")),
    Rewrite::Edit("US", Some("me")),
    Rewrite::Edit("US", Some("GoGoD")),
    Rewrite::Edit("DT", None),
    Rewrite::Edit("DT", Some("2026-01-01")),
    Rewrite::Edit("PB", Some("Eve")),
];

fn read(sgf: &str) -> Game<'_> {
    sgfkit::read(sgf.as_bytes(), &ReadOptions::default()).remove(0)
}

impl Rewrite {
    fn of(self, sgf: &str) -> String {
        let (game, options, mut how) = (read(sgf), ReadOptions::default(), Reshape::default());
        match self {
            Rewrite::Convert => return game.document().unwrap().to_sgf(),
            Rewrite::Edit(name, text) => {
                return game.revised(&[(name, text)], &options).unwrap().text;
            }
            Rewrite::Fix(allowed) => {
                let mended = sgfkit::repair::repair(sgf.as_bytes(), &options, allowed);
                return String::from_utf8(mended.bytes).unwrap();
            }
            Rewrite::Strip(names) => how.strip = names.split(' ').map(str::to_owned).collect(),
            Rewrite::Normalize => how.normalize = true,
            Rewrite::Anonymize => how.anonymize = true,
            Rewrite::Turn => how.symmetry = Symmetry::QUARTER_TURN,
        }
        game.reshaped(&how, &options).unwrap().text().to_owned()
    }
}

/// All that a caller can see of a record's terms, and its count.
fn meaning(sgf: &str) -> String {
    let (game, mut options) = (read(sgf), ScoreOptions::default());
    (options.as_is, options.dead) = (true, DeadStones::None);
    let count = game.score(&options).unwrap().count.map(|count| count.margin);
    let (info, rules) = (game.info(), game.info().rules.unwrap());
    let result = info.result.map(|result| result.to_string()).filter(|result| result != "?");
    format!(
        "{:?}",
        (
            (rules.scoring, rules.removes_dead_stones, rules.handicap_bonus),
            (info.komi.likely(), info.komi.stated(), info.handicap, result),
            (info.players.black.grade(), info.players.white.grade()),
            (game.record().unwrap().canonical(), game.validate().is_valid(), count),
        )
    )
}

/// `sgf` without the properties by which a dialect is known, removed as any text editor would.
fn without_signs(sgf: &str) -> String {
    ["AP[", "APX[", "PC[", "US[", "TC[", "TT["]
        .iter()
        .zip('A'..)
        .fold(sgf.to_owned(), |sgf, (name, letter)| sgf.replace(name, &format!("Z{letter}[")))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_chain_of_rewrites_changes_the_terms_or_the_count(
        sgf in record(),
        chain in prop::collection::vec(select(&REWRITES[..]), 1..=3),
    ) {
        let rewritten = chain.iter().fold(sgf.clone(), |sgf, rewrite| rewrite.of(&sgf));
        prop_assert_eq!(meaning(&rewritten), meaning(&sgf), "{}", rewritten);
    }

    #[test]
    fn the_normal_form_is_stable_and_hangs_on_no_sign(sgf in record()) {
        let normal = Rewrite::Normalize.of(&sgf);
        prop_assert_eq!(&Rewrite::Normalize.of(&normal), &normal);
        prop_assert_eq!(&Rewrite::Convert.of(&normal), &normal);
        prop_assert_eq!(meaning(&without_signs(&normal)), meaning(&sgf), "{}", normal);
    }

    #[test]
    fn a_term_that_is_set_means_what_it_says_in_any_dialect(sgf in record()) {
        let changes = [("KM", Some("0")), ("RE", Some("B+3")), ("BR", Some("3d"))];
        let revised = read(&sgf).revised(&changes, &ReadOptions::default()).unwrap().text;
        let info = read(&revised).info().clone();
        let terms = (info.komi.stated(), info.result, info.players.black.grade());
        prop_assert_eq!(terms, ("0".parse().ok(), "B+3".parse().ok(), "3d".parse().ok()), "{}", revised);
    }
}
