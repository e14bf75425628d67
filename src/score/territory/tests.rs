use super::*;
use crate::go::diagram::labelled;

/// The empty points drawn as `+`, and no others, are territory.
#[track_caller]
fn assert_territory(rules: Rules, counts_false_eyes: bool, diagram: &str) {
    let judged = JudgedBoard::drawn(diagram);
    let owners = Enclosures::of(&judged, Seki::AnyGroup)
        .holdings(&judged, &rules, Habits { counts_false_eyes, counts_sekis: false })
        .owners;
    let counted = judged
        .size()
        .points()
        .filter(|&point| judged.board.is_empty(point) && owners[point].is_some());
    assert_eq!(counted.collect::<Vec<_>>(), labelled(diagram, "+"));
}

#[test]
fn the_eyes_of_a_seki_count_only_where_the_rules_say_so() {
    let diagram = "
        +O+OXeX.OeOX+X+
        OOOOXXXXOOOXXXX
        +O+OOOOOXXXX+X+";
    assert_territory(Rules::JAPANESE, false, diagram);
    assert_territory(Rules::CHINESE, false, &diagram.replace('e', "+"));
}

#[test]
fn a_false_eye_that_must_be_filled_is_no_point_unless_asked_for() {
    let diagram = "
        +X+XfXO+O+
        XXXXXOOOOO
        OOOOOOO+O+";
    assert_territory(Rules::JAPANESE, false, diagram);
    assert_territory(Rules::JAPANESE, true, &diagram.replace('f', "+"));
    assert_territory(Rules::CHINESE, false, &diagram.replace('f', "+"));
}

#[test]
fn a_false_eye_between_two_real_ones_need_not_be_filled() {
    assert_territory(Rules::JAPANESE, false, "+XX+XX+ XXXXOXX OOOOOOO +O+O+O+");
}

#[test]
fn a_stone_thrown_in_spoils_the_point_that_captures_it() {
    assert_territory(Rules::JAPANESE, false, "+X+X.oXO+O XXXXXXOOOO OOOOOOOO+O");
}

#[test]
fn an_eye_space_is_two_eyes_only_if_it_can_be_divided() {
    assert_territory(Rules::JAPANESE, false, "++++XO+O XXXXXOOO OOOOOO+O");
    assert_territory(Rules::JAPANESE, false, "..XO+O ..XOOO XXXO+O");
}
