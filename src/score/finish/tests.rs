use super::*;
use crate::go::Rules;
use crate::go::diagram::labelled;
use crate::score::life;

fn finished(diagram: &str, to_play: Color) -> Finished {
    let judged = WorkingBoard::drawn(diagram);
    let life = life::judge(&with_kos_connected(&judged.board), &Rules::JAPANESE, life::Stage::Over);
    finish(&judged, &life.ownership, to_play)
}

/// Whoever is to play, every dame is filled, and just the points drawn as `*` for other purposes.
#[track_caller]
fn assert_costly_moves(diagram: &str, purpose: Purpose) {
    for to_play in Color::BOTH {
        let game = finished(diagram, to_play);
        let costly = game
            .moves
            .iter()
            .filter(|mv| mv.purpose != Purpose::Dame)
            .map(|mv| (mv.point, mv.purpose));
        let wanted = labelled(diagram, "*").into_iter().map(|point| (point, purpose));
        assert_eq!(costly.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
        assert_eq!(game.judged.neutral_points(), []);
    }
}

#[test]
fn plain_dame_cost_nothing_and_are_shared_out_in_turn() {
    let diagram = ".X.X.O.O. XXXX.OOOO .X.X.O.O.";
    assert_costly_moves(diagram, Purpose::Protection);
    let movers: Vec<Color> =
        finished(diagram, Color::White).moves.iter().map(|mv| mv.color).collect();
    assert_eq!(movers, [Color::White, Color::Black, Color::White]);
}

#[test]
fn filling_a_dame_forces_a_connection() {
    let diagram = "
        .X.X*XX.O.O
        XXXXXOOOOOO
        .X.XOO.O.O.";
    assert_costly_moves(diagram, Purpose::Protection);
}

#[test]
fn a_ko_is_connected_by_the_side_that_holds_it() {
    let diagram = "
        .X.X*XO.O.
        XXXXXOOOOO
        .X.XOO.O.O";
    assert_costly_moves(diagram, Purpose::Ko);
}

#[test]
fn the_liberties_of_a_seki_stay_empty() {
    let game = finished(".XXX.OX.X. OOOOOOXXXX XXXXXXX.X.", Color::Black);
    assert_eq!(game.moves, []);
}

#[test]
fn dead_stones_are_captured_if_the_last_dame_would_make_them_a_seki() {
    let end = WorkingBoard::drawn(".o.XXO.O XoXXOOOO .XXOO.O. XXXO.OOO");
    let captures = race::precautions(&end);
    let names: Vec<String> = captures.iter().map(|&(point, _)| end.size().name_of(point)).collect();
    assert_eq!(names.len(), 2);
    assert!(names.contains(&"A4".into()) && names.contains(&"C4".into()), "{names:?}");
    let with_a_liberty = WorkingBoard::drawn(".o.XXX.X XoXXOOXX .XXOO.O. XXXO.OOO");
    assert_eq!(race::precautions(&with_a_liberty), []);
}

#[test]
fn a_dead_stone_is_hemmed_in_no_further_than_it_must_be() {
    let diagram = "
        .*XO.O
        *oXOOO
        ..XO.O
        XXXOOO";
    let wanted = labelled(diagram, "*").into_iter().map(|point| (point, Color::Black));
    assert_eq!(race::precautions(&WorkingBoard::drawn(diagram)), wanted.collect::<Vec<_>>());
    let with_an_eye = "..XO.O .oXOOO ..XO.O XXXOOO .XXXXO";
    assert_eq!(race::precautions(&WorkingBoard::drawn(with_an_eye)), []);
}

#[test]
fn a_protection_is_taken_back_only_if_the_finished_board_is_safe_without_it() {
    let diagram = "
        .X.X*XXOO.O
        XXXXXOOOOOO
        .X+XOO.O.O.";
    let start = WorkingBoard::drawn(&diagram.replace('+', "."));
    let protection = |label| AddedMove {
        color: Color::Black,
        point: labelled(diagram, label)[0],
        purpose: Purpose::Protection,
    };
    let mut moves = vec![protection("+"), protection("*")];
    let mut end = start.clone();
    moves.iter().for_each(|mv| end.play(mv.point, mv.color));
    needless::drop_protections(&start, &mut moves, &mut end);
    assert_eq!(moves, [protection("*")]);
    assert_eq!(end.territory_lead(), start.territory_lead() - 1);
}
