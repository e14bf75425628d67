//! Tries moves on a board, takes one back and counts: `cargo run --example position`.

use sgfkit::{Color, Move, Points, Position, Rules, ScoreOptions, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size = Size::new(7, 7).ok_or("there is no such board")?;
    let at = |color, name: &str| Move { color, point: size.point_named(name) };
    let mut position = Position::new(size, Rules::JAPANESE);
    for row in 1..=7 {
        position.play(at(Color::Black, &format!("D{row}")))?;
        position.play(at(Color::White, &format!("E{row}")))?;
    }
    if let Err(why) = position.play(at(Color::Black, "E4")) {
        println!("Black cannot play E4: {why}.");
    }
    position.play(at(Color::Black, "B4"))?;
    position.undo();

    let count = position.score(Points::whole(6), &ScoreOptions::default())?;
    println!("{}{}", position.board(), count.describe());
    Ok(())
}
