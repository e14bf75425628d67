//! Steps through a game, and shows the board after each capture: `cargo run --example replay`.

use sgfkit::ReadOptions;

fn main() {
    let games =
        sgfkit::read(include_bytes!("../fixtures/games/9x9-japanese.sgf"), &ReadOptions::default());
    for step in games[0].replay().filter(|step| !step.captured.is_empty()) {
        let (number, color, stones) = (step.number, step.mv.color, step.captured.len());
        println!("Move {number}: {color} captures {stones}.\n{}", step.board);
    }
}
