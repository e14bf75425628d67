//! What is kept of each game until all have been read, and what makes two of them one game.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

use serde::{Deserialize, Serialize};
use sgfkit::{Canonical, Color, Info, Point};

use crate::cli::input::item::Item;

/// The game information that copies may disagree on.
pub const COMPARED: [&str; 9] =
    ["black", "white", "date", "black_rank", "white_rank", "event", "rules", "komi", "result"];

/// Games are sorted into buckets by this many moves, so no shorter copy that is cut off is found.
const BUCKET_MOVES: usize = 12;

#[derive(Serialize, Deserialize)]
pub struct GameCopy {
    pub path: String,
    pub game: u64,
    /// The value of each of the [`COMPARED`].
    pub fields: [Option<String>; COMPARED.len()],
    pub moves: Option<u32>,
    pub is_valid: bool,
    warnings: usize,
    text_len: usize,
    /// Its canonical stones, a character each. A copy that is cut short has the start of them.
    pub stones: String,
    /// It has gone on for so long that no other game would have been played the same way.
    is_distinctive: bool,
    /// If it starts from a composed position, how many lines its solution has.
    problem_lines: Option<usize>,
}

fn character((point, color): &(Point, Color)) -> char {
    let code = 0x100
        + 128 * u32::from(point.column())
        + 2 * u32::from(point.row())
        + u32::from(*color == Color::White);
    char::from_u32(code).expect("the codes end far below the surrogates")
}

fn fields(info: Info) -> [Option<String>; COMPARED.len()] {
    let (black, white) = (info.players.black, info.players.white);
    [
        black.name,
        white.name,
        info.date.map(|date| date.to_string()),
        black.rank,
        white.rank,
        info.event,
        info.rules.and_then(|rules| rules.name).map(str::to_owned),
        info.komi.map(|komi| komi.to_string()),
        info.result.map(|result| result.to_string()),
    ]
}

impl GameCopy {
    /// Also gives the bucket in which any other copy will be. A game with no moves has none.
    pub fn of(item: &Item) -> (GameCopy, Option<u64>) {
        let canonical = item.game.canonical().filter(|canonical| !canonical.moves.is_empty());
        let is_distinctive = |Canonical { size, moves, .. }: &Canonical| {
            let area = usize::from(size.width()) * usize::from(size.height());
            moves.len() >= (area / 3).clamp(BUCKET_MOVES, 50)
        };
        let copy = GameCopy {
            path: item.source.name().into_owned(),
            game: item.number,
            fields: fields(item.game.info()),
            moves: item.validation.moves,
            is_valid: item.validation.is_valid(),
            warnings: item.validation.diagnostics.len(),
            text_len: item.game.text().len(),
            stones: canonical
                .iter()
                .flat_map(|canonical| &canonical.moves)
                .map(character)
                .collect(),
            is_distinctive: canonical.as_ref().is_some_and(is_distinctive),
            problem_lines: canonical
                .iter()
                .flat_map(|canonical| &canonical.setup)
                .any(|&(_, color)| color == Color::White)
                .then(|| item.game.variation_count()),
        };
        let bucket = |Canonical { size, setup, moves, .. }| {
            hash((size, setup, &moves[..BUCKET_MOVES.min(Vec::len(&moves))]))
        };
        (copy, canonical.map(bucket))
    }

    /// The two players and the date, if they are all given.
    pub fn occasion(&self) -> Option<&[Option<String>]> {
        Some(&self.fields[..3]).filter(|fields| fields.iter().all(Option::is_some))
    }

    /// Whether it is the same game as `longer`, which is in the same bucket, whole or cut short.
    pub fn is_start_of(&self, longer: &GameCopy) -> bool {
        let is_same_occasion = self.occasion().is_some() && self.occasion() == longer.occasion();
        let is_same_problem = self.problem_lines.is_some()
            && self.problem_lines == longer.problem_lines
            && self.stones == longer.stones;
        longer.stones.starts_with(&self.stones)
            && (self.is_distinctive || is_same_occasion || is_same_problem)
    }

    /// The best copy has the least.
    pub fn rank(&self) -> impl Ord + use<> {
        let known = self.fields.iter().flatten().count();
        (
            !self.is_valid,
            Reverse(self.stones.chars().count()),
            Reverse(known),
            self.warnings,
            Reverse(self.text_len),
        )
    }
}

fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// The groups of two or more among the `copies` of one bucket, as their places in it.
pub fn groups(copies: &[GameCopy]) -> Vec<Vec<usize>> {
    // In this order, the games that go on from one follow it directly.
    let mut order: Vec<usize> = (0..copies.len()).collect();
    order.sort_by_key(|&index| (&copies[index].stones, copies[index].occasion()));
    let mut heads: Vec<usize> = (0..order.len()).collect();
    for place in (0..order.len().saturating_sub(1)).rev() {
        let (copy, next) = (&copies[order[place]], &copies[order[place + 1]]);
        let longer = order[place + 1..]
            .partition_point(|&other| copies[other].stones.starts_with(&copy.stones));
        // The start of two different games is a copy of neither.
        if copy.is_start_of(next)
            && (copy.stones == next.stones || heads[place + 1] == heads[place + longer])
        {
            heads[place] = heads[place + 1];
        }
    }
    let places: Vec<(usize, usize)> = heads.into_iter().zip(order).collect();
    let groups = places.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|&(_, index)| index).collect()).collect()
}
