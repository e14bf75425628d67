use proptest::prelude::*;

use super::*;
use crate::go::diagram::board;

/// Plays moves such as `B:C3 W:pass` on a diagram, and returns the verdict on the last.
fn play(rules: Rules, diagram: &str, moves: &str) -> (PlayedBoard, Option<Irregularity>) {
    let start = board(diagram);
    let mut position = PlayedBoard::new(start.size(), &rules);
    start.stones().for_each(|(point, color)| position.set_up(point, Some(color)));
    let mut verdict = None;
    for text in moves.split(' ') {
        assert_eq!(verdict, None, "before {text}");
        let color = if text.starts_with('B') { Color::Black } else { Color::White };
        verdict = position.play(Move { color, point: start.size().point_named(&text[2..]) }.into());
    }
    (position, verdict)
}

fn verdict(ko: Ko, diagram: &str, moves: &str) -> Option<Irregularity> {
    play(Rules { ko, ..Rules::JAPANESE }, diagram, moves).1
}

const KO: &str = "
    .XO.
    XO.O
    .XO.";

/// Black gives up two stones at C3 and takes one back at B3.
const SEND_TWO: &str = "
    .X.O.
    XOOO.
    .X...";

#[test]
fn one_stone_captures_two_chains() {
    let (position, _) = play(Rules::JAPANESE, "OO.OX XXOXX ..X..", "B:C3");
    assert_eq!(position.board(), &board("..X.X XX.XX ..X.."));
    assert_eq!(position.prisoners(), ByColor { black: 4, white: 0 });
}

#[test]
fn a_ko_may_not_be_retaken_at_once_under_any_rule() {
    for ko in [Ko::Simple, Ko::Positional, Ko::Situational, Ko::Natural] {
        assert_eq!(verdict(ko, KO, "B:C2 W:B2"), Some(Irregularity::Ko));
    }
}

#[test]
fn a_ko_may_be_retaken_after_a_threat() {
    assert_eq!(verdict(Ko::Positional, ".XO... XO.O.. .XO...", "B:C2 W:F1 B:F2 W:B2"), None);
}

#[test]
fn passes_lift_a_simple_ko_but_not_a_superko() {
    let moves = "B:C2 W:pass B:pass W:B2";
    assert_eq!(verdict(Ko::Simple, KO, moves), Some(Irregularity::Repetition { repeats: 0 }));
    assert_eq!(verdict(Ko::Situational, KO, moves), Some(Irregularity::Superko { repeats: 0 }));
}

#[test]
fn the_superko_rules_differ_on_whose_turn_it_was() {
    let diagram = SEND_TWO;
    let cycle = "B:C3 W:A3 B:B3";
    assert_eq!(verdict(Ko::Positional, diagram, cycle), Some(Irregularity::Superko { repeats: 0 }));
    assert_eq!(verdict(Ko::Situational, diagram, cycle), None);
}

#[test]
fn natural_superko_ignores_a_position_left_by_a_pass() {
    let (diagram, moves) = (SEND_TWO, "B:pass W:pass B:C3 W:A3 B:B3");
    assert_eq!(
        verdict(Ko::Situational, diagram, moves),
        Some(Irregularity::Superko { repeats: 1 })
    );
    assert_eq!(verdict(Ko::Natural, diagram, moves), None);
}

#[test]
fn suicide_depends_on_the_rules_and_feeds_the_opponent() {
    let diagram = "X.O OOO ...";
    assert_eq!(play(Rules::CHINESE, diagram, "B:B3").1, Some(Irregularity::Suicide { stones: 2 }));
    let (position, verdict) = play(Rules::NEW_ZEALAND, diagram, "B:B3");
    assert_eq!((verdict, position.prisoners().white), (None, 2));
    assert_eq!(position.board(), &board("..O OOO ..."));
}

#[test]
fn a_lone_suicide_repeats_the_board() {
    let verdict = play(Rules::TROMP_TAYLOR, ".O. OO. ...", "B:A3").1;
    assert_eq!(verdict, Some(Irregularity::Superko { repeats: 0 }));
}

#[test]
fn an_occupied_point_is_overwritten() {
    let (position, verdict) = play(Rules::JAPANESE, "O. ..", "B:A2");
    assert_eq!(verdict, Some(Irregularity::Occupied { by: Color::White }));
    assert_eq!(position.board(), &board("X. .."));
}

/// The rule of capture, with no shortcuts.
fn play_plainly(board: &mut Board, point: Point, color: Color) {
    board.set(point, Some(color));
    for side in [color.opponent(), color] {
        let smothered: Vec<Point> = board
            .stones()
            .filter(|&(stone, of)| of == side && board.liberties(&board.chain(stone)).is_empty())
            .map(|(stone, _)| stone)
            .collect();
        smothered.into_iter().for_each(|stone| board.set(stone, None));
    }
}

fn games() -> impl Strategy<Value = (Size, Vec<(Point, Color)>)> {
    (1..6_u8, 1..6_u8).prop_flat_map(|(width, height)| {
        let stone = (0..width, 0..height, 0..2_usize)
            .prop_map(|(column, row, side)| (Point::at(column, row), Color::BOTH[side]));
        (Just(Size::new(width, height).unwrap()), prop::collection::vec(stone, 0..120))
    })
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn the_fast_board_agrees_with_a_plain_one((size, stones) in games()) {
        let mut position = PlayedBoard::new(size, &Rules::TROMP_TAYLOR);
        let mut seen = vec![Board::new(size)];
        for (point, color) in stones {
            let mut plain = seen[seen.len() - 1].clone();
            let was_empty = plain.is_empty(point);
            play_plainly(&mut plain, point, color);
            let verdict = position.play(Move { color, point: Some(point) }.into());
            prop_assert_eq!(position.board(), &plain);
            prop_assert_eq!(verdict.is_some(), !was_empty || seen.contains(&plain));
            seen.push(plain);
        }
    }

    #[test]
    fn a_repetition_is_traced_to_its_first_move_on_any_line(
        (size, stones) in games(),
        ko in prop::sample::select(vec![Ko::Positional, Ko::Situational, Ko::Natural]),
        whims in prop::collection::vec(0..16_usize, 120),
    ) {
        let mut position = PlayedBoard::new(size, &Rules { ko, ..Rules::TROMP_TAYLOR });
        // Each move, with what stood before it.
        let mut turns: Vec<(Mark, Board, Move)> = Vec::new();
        for ((point, color), whim) in stones.into_iter().zip(whims) {
            if whim == 0 && let Some((mark, ..)) = turns.drain(turns.len() * 2 / 3..).next() {
                position.rewind(mark);
            }
            let mv = Move { color, point: Some(point).filter(|_| whim > 2) };
            let is_judged = mv.point.is_some_and(|point| position.board().is_empty(point));
            turns.push((position.mark(), position.board().clone(), mv));
            let verdict = position.play(mv.into());
            let binds = |number: usize| {
                let after_pass = number > 0 && turns[number - 1].2.point.is_none();
                let is_same_turn = turns[number].2.color != color;
                ko == Ko::Positional || is_same_turn && (ko == Ko::Situational || !after_pass)
            };
            let first = (0..turns.len()).find(|&n| turns[n].1 == *position.board() && binds(n));
            if is_judged && verdict != Some(Irregularity::Ko) {
                prop_assert_eq!(verdict, first.map(|n| Irregularity::Superko { repeats: n as u32 }));
            }
        }
    }

    #[test]
    fn playing_then_rewinding_changes_nothing((size, stones) in games()) {
        let mut position = PlayedBoard::new(size, &Rules::CHINESE);
        let mut trail = Vec::new();
        for (point, color) in stones {
            trail.push((position.mark(), position.board().clone(), position.prisoners()));
            position.play(Move { color, point: Some(point) }.into());
        }
        while let Some((mark, board, prisoners)) = trail.pop() {
            position.rewind(mark);
            prop_assert_eq!((position.board(), position.prisoners()), (&board, prisoners));
            prop_assert_eq!(position.move_number() as usize, trail.len());
        }
    }
}
