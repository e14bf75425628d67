//! Fits the scorer's weights to a collection of games, and writes them into the source.
//! `docs/counting.md` gives the commands.

use std::error::Error;
use std::fs;
use std::path::Path;

use sgfkit::{ReadOptions, fit};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, collection] = &arguments[..] else {
        return Err("usage: fit range|playouts COLLECTION.sgf".into());
    };
    let bytes = fs::read(collection)?;
    let games = sgfkit::read(&bytes, &ReadOptions::default());
    let (file, weights) = match model.as_str() {
        "range" => {
            let samples: Vec<_> = games.iter().flat_map(fit::range_samples).collect();
            ("verdict/range.txt", fit::range_weights(&samples))
        }
        "playouts" => {
            let report = |step, loss| println!("step {step}: mean loss {loss:.3}");
            ("playout/weights.txt", fit::playout_weights(&games, report))
        }
        _ => return Err("the models are `range` and `playouts`".into()),
    };
    Ok(fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/score").join(file), weights)?)
}
