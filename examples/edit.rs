//! Names a game's event, comments on a move and adds a variation: `cargo run --example edit`.

use sgfkit::{Color, Move, Point, ReadOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = sgfkit::read(b"(;SZ[9]US[typist];B[ee];W[aa])", &ReadOptions::default());
    let mut document = games[0].document().ok_or("this is no game")?;
    document.root().set("EV", "Spring League")?.remove("US");
    document.at_move(2).ok_or("there is no move 2")?.set("C", "Too low [and too early].")?;

    let better = Move { color: Color::White, point: Point::from_sgf("cc") };
    document.at_move(1).ok_or("there is no move 1")?.push(better).set("C", "Better.")?;
    print!("{}", document.to_sgf());
    Ok(())
}
