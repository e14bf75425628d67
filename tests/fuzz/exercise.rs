//! What must hold for any bytes at all. The fuzz targets and the property tests both run this.

use sgfkit::diagnostic::Safety;
use sgfkit::document::Reshape;
use sgfkit::go::{Move, Symmetry};
use sgfkit::record::Record;
use sgfkit::score::ScoreOptions;
use sgfkit::search::Pattern;
use sgfkit::view::{Drawing, Moment};
use sgfkit::{Game, ReadOptions};

/// Puts `bytes` through every stage, and panics if one breaks a promise.
pub fn exercise(bytes: &[u8]) {
    let options = ReadOptions::default();
    let games = sgfkit::read(bytes, &options);
    assert!(!games.is_empty());
    for game in &games {
        let validation = game.validate();
        let last_line = 1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        for (found, place) in game.locate(&validation.diagnostics) {
            let is_in_file = (1..=last_line).contains(&(place.line as usize)) && place.column > 0;
            assert!(is_in_file, "{found:?} is placed at {place:?}");
        }
        game.info();
        conversion_is_stable(game);
        turning_keeps_the_game(game);
        // This one is slow, so it gets a share of the inputs.
        if bytes.len().is_multiple_of(8) {
            a_game_reaches_its_own_end(game);
        }
        // Counting a large board is slow, and meets no new kind of input.
        if game.info().size.is_some_and(|size| size.width().max(size.height()) <= 5) {
            assert!(game.score(&ScoreOptions::default()).is_ok());
        }
    }
    for allowed in [Safety::Safe, Safety::Unsafe] {
        let repair = sgfkit::repair::repair(bytes, &options, allowed);
        assert_eq!(repair.changes.is_empty(), repair.bytes == bytes);
        assert_eq!(
            moves(&sgfkit::read(&repair.bytes, &options)),
            moves(&games),
            "a repair changed a game"
        );
        assert_eq!(
            sgfkit::repair::repair(&repair.bytes, &options, allowed).changes,
            [],
            "a second repair found more"
        );
    }
}

fn moves(games: &[Game]) -> Vec<Vec<Move>> {
    games.iter().map(|game| game.record().into_iter().flat_map(Record::moves).collect()).collect()
}

fn conversion_is_stable(game: &Game) {
    let Some(document) = game.document() else { return };
    let sgf = document.to_sgf();
    let again = sgfkit::read(sgf.as_bytes(), &ReadOptions::default());
    assert_eq!(moves(&again), moves(std::slice::from_ref(game)), "{sgf}");
    assert_eq!(again[0].document().unwrap().to_sgf(), sgf);

    // A copy that is open to changes, and the game that is built without parsing, are the same.
    let copy = document.into_owned();
    assert_eq!(copy.to_sgf(), sgf);
    let built = copy.to_game(&ReadOptions::default());
    assert_eq!(
        format!("{:?}", built.nodes().collect::<Vec<_>>()),
        format!("{:?}", again[0].nodes().collect::<Vec<_>>())
    );
}

fn turning_keeps_the_game(game: &Game) {
    let mut how = Reshape::default();
    (how.symmetry, how.normalize) = (Symmetry::QUARTER_TURN, true);
    if let Some(turned) = game.reshaped(&how, &ReadOptions::default())
        && game.validate().is_valid()
    {
        let turned = turned.text();
        assert_eq!(
            sgfkit::read(turned.as_bytes(), &ReadOptions::default())[0]
                .record()
                .map(Record::canonical),
            game.record().map(Record::canonical),
            "{turned}"
        );
    }
}

fn a_game_reaches_its_own_end(game: &Game) {
    let Some(record) = game.record() else { return };
    let mut view = record.view(&Moment::default()).unwrap();
    let whole = sgfkit::go::Rectangle::whole(record.size());
    assert!(Pattern::in_either_color(&view.board, whole).find(record).is_some());
    view.crop();
    assert!(view.to_svg(&Drawing::default()).ends_with("</svg>\n"));
}
