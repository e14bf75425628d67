//! The games that the fitting programs learn from.

use crate::{Game, ReadOptions};

/// Visits each game of the collection that `SGFKIT_FIT` names.
pub(super) fn for_each_game(mut visit: impl FnMut(&Game)) {
    let path = std::env::var("SGFKIT_FIT").expect("SGFKIT_FIT should name an SGF collection");
    let options = ReadOptions::default();
    for chunk in crate::Chunks::new(std::fs::File::open(path).unwrap(), &options) {
        chunk.unwrap().games(&options).iter().for_each(&mut visit);
    }
}
