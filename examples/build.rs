//! Writes a new record from a list of moves, and checks it: `cargo run --example build`.

use sgfkit::{Color, Document, Move, ReadOptions, Size};

fn main() -> Result<(), sgfkit::BadName> {
    let size = Size::STANDARD;
    let mut document = Document::new(size);
    document.root().set("EV", "Club night")?.set("KM", 6.5)?;
    let mut color = Color::Black;
    for name in ["Q16", "D4", "Q4", "D16"] {
        document.push(Move { color, point: size.point_named(name) });
        color = color.opponent();
    }
    assert!(document.to_game(&ReadOptions::default()).validate().is_valid());
    print!("{}", document.to_sgf());
    Ok(())
}
