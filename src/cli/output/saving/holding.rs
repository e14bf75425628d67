//! Whether a new file of records may take the place of an old one.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use sgfkit::diagnostic::Code;
use sgfkit::{Chunks, Game, ReadOptions};

use crate::cli::args::aliases::Aliases;

fn games(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Game<'static>>>> {
    let options = ReadOptions::default();
    Ok(Chunks::new(File::open(path)?, &options).flat_map(move |chunk| match chunk {
        Ok(chunk) => chunk
            .games(&options)
            .iter()
            .flat_map(|game| game.map_games(&options, |game| game.clone().into_owned()))
            .map(Ok)
            .collect(),
        Err(error) => vec![Err(error)],
    }))
}

fn holds(old: &Game, new: &Game) -> bool {
    Aliases::default().proof(old, new).gaps.is_empty()
}

/// Whether each game of the `old` file is held whole by one of the `new`, in the same order.
pub fn holds_all(old: &Path, new: &Path) -> io::Result<bool> {
    let mut new_games = games(new)?;
    for game in games(old)? {
        let game = game?;
        if game.validate().diagnostics.iter().any(|found| found.code == Code::NoGame) {
            continue;
        }
        let holds = |new: io::Result<Game>| new.is_ok_and(|new| holds(&game, &new));
        if !game.is_readable() || !new_games.any(holds) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The one game of a file that is named after it.
pub struct StoredGame(Game<'static>);

impl StoredGame {
    /// The game in `bytes`. `None` if `bytes` hold no game, or several.
    pub fn of(bytes: &[u8]) -> Option<StoredGame> {
        let [game] = <[Game; 1]>::try_from(sgfkit::read(bytes, &ReadOptions::default())).ok()?;
        (game.is_readable() && !game.is_shared()).then(|| StoredGame(game.into_owned()))
    }

    pub fn of_file(path: &Path) -> Option<StoredGame> {
        StoredGame::of(&fs::read(path).ok()?)
    }

    /// A key that is equal for any two games that [`is_replaced_by`](StoredGame::is_replaced_by)
    /// could find to be one.
    pub fn key(&self) -> u64 {
        let fingerprint = self.0.fingerprint().filter(|own| own.stone_count() > 0);
        fingerprint.map_or(0, |fingerprint| fingerprint.bucket())
    }

    /// Whether `new` is another form of the same game, and no shorter.
    pub fn is_replaced_by(&self, StoredGame(new): &StoredGame) -> bool {
        let old = &self.0;
        let is_copy = old
            .fingerprint()
            .zip(new.fingerprint())
            .is_some_and(|(old, new)| old.is_copy(&new) && old.stone_count() <= new.stone_count());
        let stones = |game: &Game| game.record().map(|record| record.canonical());
        is_copy || stones(old) == stones(new) && (holds(old, new) || holds(new, old))
    }
}
