use proptest::prelude::*;

use super::*;
use crate::document::Reshape;
use crate::go::Symmetry;
use crate::read::{ReadOptions, read};

fn game(sgf: &str) -> Game<'static> {
    read(format!("(;FF[4]SZ[9]{sgf})").as_bytes(), &ReadOptions::default()).remove(0).into_owned()
}

fn merged_with(kept: &str, copy: &str, how: Merging) -> String {
    let sgf = game(kept)
        .merged(&game(copy), &how)
        .unwrap()
        .document
        .to_sgf()
        .replace("\n;", ";")
        .replace("\n(", "(");
    sgf["(;GM[1]FF[4]CA[UTF-8]SZ[9]".len()..sgf.len() - 2].replace("]\n", "]")
}

fn merged(kept: &str, copy: &str) -> String {
    merged_with(kept, copy, Merging::default())
}

const POOLING: Merging = Merging { pools_information: true, extends_main_line: true };

#[test]
fn a_comment_is_added_once_and_whole_however_it_is_wrapped() {
    for (kept, copy, whole) in [
        (
            "Slow. Black should play the corner.",
            "Black should\nplay the corner.",
            "Slow. Black should play the corner.",
        ),
        ("Slow.", "Slow. Cho agreed.", "Slow. Cho agreed."),
        (
            "An incorrect move order",
            "correct move order",
            "An incorrect move order\n\ncorrect move order",
        ),
        ("Black leads by 15", "Black leads by 1", "Black leads by 15\n\nBlack leads by 1"),
        ("这不是一步好棋", "是一步好棋", "这不是一步好棋\n\n是一步好棋"),
        (
            "B:\nalive\nW:\ndead",
            "B:\ndead\nW:\nalive",
            "B:\nalive\nW:\ndead\n\nB:\ndead\nW:\nalive",
        ),
    ] {
        let [kept, copy, whole] = [kept, copy, whole].map(|text| format!(";B[cb]C[{text}]"));
        assert_eq!(merged(&kept, &copy), whole);
    }
}

#[test]
fn a_handicap_is_the_same_as_stones_and_as_moves() {
    let (stones, moves) = ("C[a]AB[cb][gg];W[ee]", "C[b];B[gg];W[];B[cb];W[ee]C[c]");
    assert_eq!(merged(stones, moves), "C[a\n\nb]AB[cb][gg];W[ee]C[c]");
    assert_eq!(merged(moves, stones), "C[b\n\na];B[gg];W[];B[cb];W[ee]C[c]");
    assert_eq!(merged(stones, "HA[2];B[gg];B[cb];W[ee]"), stones);
    assert!(merged(stones, "HA[3];B[gg];B[cb];W[ee]").contains("HAX[3]"));
}

#[test]
fn a_near_copy_becomes_a_variation_and_its_comments_join_the_main_line() {
    assert_eq!(
        merged(";B[cb];W[gg];B[cg];W[gc]", ";B[cb];W[gg];B[dg]C[own];W[gc]C[shared]TR[gc]BL[5]"),
        ";B[cb];W[gg](;B[cg];W[gc]C[shared]TR[gc])(;B[dg]C[own];W[gc]BL[5])"
    );
}

#[test]
fn more_moves_extend_the_main_line_only_if_asked() {
    let (kept, copy) = (";B[cb];W[gg]", ";B[cb];W[gg];B[cg]");
    assert_eq!(merged(kept, copy), ";B[cb];W[gg](;)(;B[cg])");
    assert_eq!(merged_with(kept, copy, POOLING), copy);
    assert_eq!(merged_with(";B[cb];W[gg];B[]", copy, POOLING), ";B[cb];W[gg](;B[cg])(;B[])");
}

#[test]
fn a_diagram_that_plays_the_game_again_stays_a_diagram() {
    let copy = "(;B[cb];W[gg])(;B[cb]N[Figure 1];W[ff]C[Instead.])";
    assert_eq!(merged(";B[cb];W[gg]", copy), copy);
}

#[test]
fn marks_that_clash_get_a_variation_of_their_own() {
    assert_eq!(
        merged(";B[cb]LB[aa:A];W[gg]", ";B[cb]LB[bb:B];W[gg]"),
        ";B[cb]LB[aa:A][bb:B];W[gg]"
    );
    assert_eq!(
        merged(";B[cb]LB[aa:A];W[gg]", ";B[cb]LB[bb:A];W[gg]"),
        ";B[cb]LB[aa:A](;W[gg])(;LB[bb:A])"
    );
    assert_eq!(merged(";B[cb]TB[aa:ab]", ";B[cb]TB[ab][aa]"), ";B[cb]TB[aa:ab]");
    assert_eq!(merged(";B[cb]TB[aa];W[]", ";B[cb];W[]TW[aa]"), ";B[cb]TB[aa];W[](;)(;TW[aa])");
}

#[test]
fn a_fact_is_kept_beside_the_record_or_pooled_into_it() {
    let (kept, copy) = ("PB[Ada]KM[6.5];B[cb]", "PB[ada77]KM[6,5]PC[Seoul];B[cb]");
    assert_eq!(merged(kept, copy), "PB[Ada]KM[6.5]PBX[ada77]PCX[Seoul];B[cb]");
    assert_eq!(merged_with(kept, copy, POOLING), "PB[Ada]KM[6.5]PBX[ada77]PC[Seoul];B[cb]");
    assert_eq!(
        merged_with("PB[Ada];B[cb]", "PW[Ada]RE[B+R];B[cb]", POOLING),
        "PB[Ada]PWX[Ada]REX[B+R];B[cb]"
    );
    assert_eq!(merged_with(";B[cb]", "AP[foxwq]KM[0];B[cb]", POOLING), "KMX[0];B[cb]");
}

#[test]
fn each_kind_of_loss_is_named() {
    let whole =
        game("PB[Ada];B[cb]C[a]TR[aa]BL[1](;W[gg]WL[2];B[cg]BL[3])(;W[ff](;B[aa])(;B[bb]))");
    let gaps: Vec<_> = whole
        .gaps_in(&game(";B[cb];W[gg]"))
        .iter()
        .map(|gap| (gap.kind, gap.move_number, gap.count))
        .collect();
    use GapKind::*;
    assert_eq!(
        gaps,
        [
            (Fact, 0, 1),
            (Comment, 1, 1),
            (Mark, 1, 1),
            (Move, 3, 1),
            (Variation, 2, 3),
            (Property, 1, 2),
            (Property, 2, 1)
        ]
    );
    assert_eq!(whole.gaps_in(&read(b"(;B[cb])", &Default::default())[0]), [Gap::GAME]);
}

/// A random tree on so few points that two such trees share many lines, and differ in every way.
fn crowded_tree() -> impl Strategy<Value = String> {
    let notes = [
        "",
        "",
        "",
        "",
        "C[a]",
        "C[b\nc]",
        "N[d]",
        "TR[ab]",
        "SQ[aa:ab]",
        "LB[ab:A]",
        "LB[ba:A]",
        "TB[ab]",
        "TW[ab]",
        "BL[1]",
        "BL[2]",
        "GB[1]",
        "GW[1]",
        "ZZ[e]",
        "GC[f]",
        "PC[g]",
        "PL[B]",
        "PL[W]",
    ];
    let node = (0..16_u8, "[ab][abc]", prop::sample::select(notes.to_vec()));
    (
        prop::sample::select(vec!["", "", "AB[aa][bb]", "AB[aa]AW[bb]", "EV[h]C[i]"]),
        prop::collection::vec(node, 0..14),
    )
        .prop_map(|(root, nodes)| {
            let (mut sgf, mut depth) = (root.to_owned(), 0);
            for (turn, (kind, point, note)) in nodes.into_iter().enumerate() {
                let color = ["B", "W"][turn % 2];
                if kind % 4 == 3 {
                    sgf += if depth > 0 && kind > 4 {
                        ")("
                    } else {
                        depth += 1;
                        "("
                    };
                }
                sgf += &match kind {
                    0 | 7 => format!(";{color}[]{note}"),
                    1 => format!(";AE[{point}]{note}"),
                    2 | 11 => format!(";{note}"),
                    4 => format!(";B[{point}]{note}"),
                    _ => format!(";{color}[{point}]{note}"),
                };
            }
            sgf + &")".repeat(depth)
        })
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn a_merge_holds_both_copies_and_keeps_the_game(kept in crowded_tree(), copy in crowded_tree(), turns in 0..8_usize, pools_information: bool) {
        let (kept, options) = (game(&kept), ReadOptions::default());
        let turning = Reshape { symmetry: Symmetry::all().nth(turns).unwrap(), ..Reshape::default() };
        let copy = game(&copy).reshaped(&turning, &options).unwrap();
        let merged = kept.merged(&copy, &Merging { pools_information, extends_main_line: false }).unwrap();
        let whole = merged.document.to_game(&options);
        prop_assert_eq!(kept.gaps_in(&whole), [], "{}", whole.text());
        prop_assert_eq!(copy.gaps_in(&whole), [], "{}", whole.text());
        prop_assert!(whole.record().unwrap().moves().eq(kept.record().unwrap().moves()));
        prop_assert_eq!(merged.gains, copy.gaps_in(&kept));
        let (holder, sought) = (Keys::of(&whole).offered, Keys::of(&copy).sought);
        prop_assert!(sought.iter().any(|key| holder.contains(key)), "{}", whole.text());
    }
}
