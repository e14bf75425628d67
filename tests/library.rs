//! The library, as a program would use it.

use sgfkit::document::Document;
use sgfkit::go::{Color, Move, Point, Points, Rules, Size};
use sgfkit::record::{GameResult, Rank};
use sgfkit::score::ScoreOptions;
use sgfkit::{Game, IllegalMove, Position, ReadOptions};

const KO: &str = "(;SZ[9]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb]C[Takes.](;W[bb])(;W[gg];B[]))";

fn game(sgf: &str) -> Game<'static> {
    sgfkit::read(sgf.as_bytes(), &ReadOptions::default()).remove(0).into_owned()
}

fn at(color: Color, letters: &str) -> Move {
    Move { color, point: Point::from_sgf(letters) }
}

#[test]
fn a_replay_tells_of_captures_kos_and_illegal_moves() {
    let game = game(KO);
    let steps: Vec<_> = game.replay().collect();
    let ko = Point::from_sgf("bb");
    assert_eq!((steps[0].number, steps[0].captured.first().copied(), steps[0].ko), (1, ko, ko));
    assert_eq!(steps[0].node.get("C").as_deref(), Some("Takes."));
    assert_eq!([steps[0].illegal, steps[1].illegal], [None, Some(IllegalMove::Ko)]);
    assert_eq!(&steps[1].board, game.record().unwrap().final_position().board());
}

#[test]
fn any_node_of_the_tree_gives_its_position() {
    let game = game(KO);
    let root = game.root().unwrap();
    assert_eq!(root.names().collect::<Vec<_>>(), ["SZ", "AB", "AW"]);
    assert_eq!(root.points("AW").count(), 4);
    let second = root.children().next().unwrap().children().nth(1).unwrap();
    assert_eq!(second.mv(), Some(at(Color::White, "gg")));
    let position = second.position().unwrap();
    assert_eq!((position.to_play(), position.captures().black), (Color::Black, 1));
    assert_eq!(second.replay().count(), 2);
}

#[test]
fn a_refused_move_changes_nothing_and_an_undo_brings_back_the_ko() {
    let game = game(KO);
    let mut position = game.root().unwrap().position().unwrap();
    let start = position.board().clone();
    assert_eq!(position.play(at(Color::Black, "cb")).map(|taken| taken.len()), Ok(1));
    let after = position.board().clone();
    for (letters, why) in [
        ("bb", IllegalMove::Ko),
        ("cb", IllegalMove::Occupied),
        ("aa", IllegalMove::Suicide),
        ("kk", IllegalMove::OffBoard),
    ] {
        assert_eq!(position.play(at(Color::White, letters)), Err(why));
        assert_eq!(position.board(), &after);
    }
    position.play(at(Color::White, "gg")).unwrap();
    assert_eq!(position.undo(), Some(at(Color::White, "gg")));
    assert_eq!(position.play(at(Color::White, "bb")), Err(IllegalMove::Ko));
    position.undo();
    assert_eq!((position.board(), position.captures().black), (&start, 0));
    assert_eq!(position.undo(), None);
}

#[test]
fn a_position_counts_as_its_record_does() {
    let game = game(include_str!("../fixtures/games/9x9-japanese.sgf"));
    let mut position = Position::new(Size::new(9, 9).unwrap(), Rules::JAPANESE);
    for mv in game.record().unwrap().moves() {
        position.play(mv).unwrap();
    }
    let count = position.score(Points::from_hundredths(650), &ScoreOptions::default()).unwrap();
    assert_eq!(Ok(count.result()), "B+4.5".parse());
}

#[test]
fn a_document_keeps_text_as_text_and_refuses_a_bad_name() {
    let mut document = Document::new(Size::new(9, 13).unwrap());
    document.push(at(Color::Black, "cc")).set("C", "a]b\\:(;").unwrap();
    document.push(Move { color: Color::White, point: None });
    document.at_move(1).unwrap().push(at(Color::White, "gg"));
    assert!(document.root().set("B[aa]C", "x").is_err());
    let game = document.to_game(&ReadOptions::default());
    assert!(game.validate().diagnostics.is_empty());
    assert_eq!(
        (game.record().unwrap().moves().count(), game.record().unwrap().variation_count()),
        (2, 2)
    );
    assert_eq!(game.replay().next().unwrap().node.get("C").as_deref(), Some("a]b\\:(;"));
}

#[test]
fn ranks_and_results_are_values() {
    let game = game("(;BR[3k]WR[2d]RE[White wins by resignation])");
    let info = game.info();
    assert_eq!(info.players.black.grade(), "3k".parse::<Rank>().ok());
    assert!(info.players.black.grade() < info.players.white.grade());
    assert_eq!(info.result, "W+R".parse::<GameResult>().ok());
    assert!("nobody knows".parse::<GameResult>().is_err());
}

#[test]
fn a_number_is_read_through_an_escape_as_its_converted_copy_is() {
    let wrapped = game("(;GM[1]FF[4]SZ[1\\\n3]HA[\\2]AB[dd][jj];W[gg])");
    let converted = game(&wrapped.document().unwrap().to_sgf());
    for copy in [&wrapped, &converted] {
        assert_eq!(copy.info().size, Size::new(13, 13));
        assert_eq!(copy.info().handicap, 2);
    }
    assert!(game("(;GM[\\2])").record().is_none());
}

#[test]
fn an_input_that_is_no_game_gives_nothing_and_no_panic() {
    let game = game("no game at all");
    assert!(game.root().is_none() && game.document().is_none() && game.record().is_none());
    assert_eq!((game.replay().count(), game.get("PB"), game.information().len()), (0, None, 0));
}
