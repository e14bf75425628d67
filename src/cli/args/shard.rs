//! `--shard K/N`: one of N shares of the input, the same on every machine.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::paths::portable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    /// The shard's number, from 1.
    pub number: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    /// Whether a game belongs to this shard. That depends on its file's name below the directory
    /// that was given, so the directory may be mounted anywhere.
    pub fn owns(self, name: impl FnOnce() -> PathBuf, game: u64) -> bool {
        self.of == 1 || {
            let name = xxh3_64(portable(&name()).as_bytes());
            name.wrapping_add(game) % self.of + 1 == self.number
        }
    }

    /// Whether this is the first shard. It alone counts the things that every shard meets, such as
    /// a file that is no record.
    pub fn is_first(self) -> bool {
        self.number == 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            Some(Shard { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
