//! Counts each game of a file: `cargo run --example count fixtures/games/9x9-japanese.sgf`.

use sgfkit::{ReadOptions, ScoreOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("name a record")?)?;
    for game in sgfkit::read(&bytes, &ReadOptions::default()) {
        let score = game.score(&ScoreOptions::default())?;
        match score.count {
            Some(count) => {
                println!("{}{}, with {} dead stones", count.board, count.result(), count.dead.len())
            }
            None => println!("not counted: {:?}", score.status),
        }
    }
    Ok(())
}
