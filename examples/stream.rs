//! Checks a collection of any size: `cargo run --example stream < fixtures/faults/ko.sgf`.

use sgfkit::{Chunks, ReadOptions};

fn main() -> std::io::Result<()> {
    let options = ReadOptions::default();
    for chunk in Chunks::new(std::io::stdin(), &options) {
        for game in chunk?.games(&options) {
            for (fault, place) in game.locate(&game.validate().diagnostics) {
                println!("line {}: {} [{}]", place.line, fault.message, fault.code);
            }
        }
    }
    Ok(())
}
