//! What makes two records copies of one game.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::canonical::{Canonical, Stone};
use super::difference::{DivergenceKind, align, best_symmetry, turned};
use super::occasion::{self, Occasion};
use crate::go::{ByColor, Color, Move, Point, PointMap, Size, Symmetry, zobrist};
use crate::record::{Info, Record};

/// Games are sorted into buckets by this many moves, so no shorter copy that is cut off is found.
pub(super) const BUCKET_MOVES: usize = 12;
/// A run of this many moves, after the opening, is seldom found in two games.
const RUN: usize = 10;
const NEAR_KEYS: usize = 6;

/// All that is needed to tell a game's copies from other games, without the game itself.
///
/// It serializes so that it can wait on disk during a run. That form may change in any release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    size: (u8, u8),
    /// The canonical stones, two characters each. A copy that is cut short has the start of the moves.
    setup: String,
    moves: String,
    occasion: Occasion,
    /// It starts from a composed position.
    is_problem: bool,
}

/// A stone is spelt as its column, and its row plus this if it is white. So the text is ASCII, which
/// is the quickest to store and to compare.
const WHITE: u8 = 64;

fn spelt(stones: &[Stone]) -> String {
    let letters = |&(point, color): &Stone| [point.column(), point.row() + WHITE * color as u8];
    let letters: Vec<[u8; 2]> = stones.iter().map(letters).collect();
    String::from_utf8(letters.into_flattened()).expect("a board has fewer than 64 lines")
}

/// Whatever `text` is, its stones stay on the board.
fn stones_in(text: &str, size: Size) -> impl Iterator<Item = Stone> {
    text.as_bytes().as_chunks().0.iter().map(move |&[column, row]| {
        let point = Point::at(column.min(size.width() - 1), (row % WHITE).min(size.height() - 1));
        (point, if row < WHITE { Color::Black } else { Color::White })
    })
}

pub(super) fn is_composed(setup: &[Stone]) -> bool {
    setup.iter().any(|&(_, color)| color == Color::White)
}

/// So many moves are enough that no other game would have been played the same way.
pub(super) fn distinctive_length(area: usize) -> usize {
    (area / 3).clamp(BUCKET_MOVES, 50)
}

impl Fingerprint {
    /// `info` is the record's, perhaps with other names for its players. `None` if it has no moves.
    pub fn of(record: &Record, info: &Info) -> Option<Fingerprint> {
        let Canonical { size, setup, moves } = record.canonical();
        (!moves.is_empty()).then(|| Fingerprint {
            size: (size.width(), size.height()),
            setup: spelt(&setup),
            moves: spelt(&moves),
            occasion: Occasion::of(info),
            is_problem: is_composed(&setup),
        })
    }

    /// The stones that are played on its main line.
    pub fn stone_count(&self) -> usize {
        self.moves.len() / 2
    }

    /// Equal for every copy that [`groups`](Fingerprint::groups) would find, and for few other games.
    /// It is the same on every machine and in every release, so that it can split a training set.
    pub fn bucket(&self) -> u64 {
        let opening = self.moves.len().min(2 * BUCKET_MOVES);
        let start =
            xxh3_64_with_seed(self.setup.as_bytes(), u16::from_le_bytes(self.size.into()).into());
        xxh3_64_with_seed(&self.moves.as_bytes()[..opening], start)
    }

    /// The groups of two or more copies among the games of one bucket, as their places in it. A copy
    /// has the same moves, however turned, and may be cut short.
    pub fn groups(games: &[&Fingerprint]) -> Vec<Vec<usize>> {
        // In this order, the games that go on from one follow it directly.
        let mut order: Vec<usize> = (0..games.len()).collect();
        order.sort_by_key(|&index| (&games[index].moves, &games[index].occasion));
        let mut heads: Vec<usize> = (0..order.len()).collect();
        for place in (0..order.len().saturating_sub(1)).rev() {
            let (game, next) = (games[order[place]], games[order[place + 1]]);
            let longer = order[place + 1..]
                .partition_point(|&other| games[other].moves.starts_with(&game.moves));
            // The start of two different games is a copy of neither.
            if game.is_start_of(next)
                && (game.moves == next.moves || heads[place + 1] == heads[place + longer])
            {
                heads[place] = heads[place + 1];
            }
        }
        let places: Vec<(usize, usize)> = heads.into_iter().zip(order).collect();
        let mut groups = Vec::new();
        for alike in places.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let longest_first = alike.iter().rev().map(|&(_, index)| index).collect();
            groups.extend(occasion::parted(longest_first, |&index| games[index].occasion));
        }
        groups.retain(|group| group.len() > 1);
        groups
    }

    /// Whether the two have other players, other dates and other results, and so are two games
    /// however alike they are played.
    pub fn is_of_other_occasion(&self, other: &Fingerprint) -> bool {
        self.occasion.is_other(other.occasion)
    }

    fn distinctive_length(&self) -> usize {
        distinctive_length(usize::from(self.size.0) * usize::from(self.size.1))
    }

    fn is_start_of(&self, longer: &Fingerprint) -> bool {
        let is_same_problem = self.is_problem && self.moves == longer.moves;
        let is_distinctive = self.stone_count() >= self.distinctive_length();
        longer.moves.starts_with(&self.moves)
            && (is_distinctive || self.occasion.is_same(longer.occasion) || is_same_problem)
    }

    /// Whether the two are one game: they have the same moves, however turned, and one may be cut short.
    pub fn is_copy(&self, other: &Fingerprint) -> bool {
        self.bucket() == other.bucket() && !Fingerprint::groups(&[self, other]).is_empty()
    }

    fn size(&self) -> Option<Size> {
        Size::new(self.size.0, self.size.1)
    }

    fn stones(&self, size: Size) -> impl Iterator<Item = Stone> {
        stones_in(&self.setup, size).chain(stones_in(&self.moves, size))
    }

    fn play(&self, size: Size) -> Vec<Move> {
        self.stones(size).map(|(point, color)| Move { color, point: Some(point) }).collect()
    }

    /// A few keys, of which a copy that [`is_near`](Fingerprint::is_near) nearly always shares one.
    pub fn near_keys(&self) -> Vec<u64> {
        let Some(size) = self.size() else { return Vec::new() };
        // A stone's distances from the edges are the same however the board is turned.
        let key = |(point, color): Stone| {
            let across = point.column().min(size.width() - 1 - point.column());
            let down = point.row().min(size.height() - 1 - point.row());
            zobrist::key(Point::at(across.min(down), across.max(down)), color)
        };
        let stones: Vec<u64> = self.stones(size).map(key).collect();
        let stones = stones.get(self.distinctive_length() / 3..).unwrap_or_default();
        // Each run gets a hash, and the least are the keys.
        let hash = |run: &[u64; RUN]| run.iter().fold(0_u64, |sum, &key| sum.wrapping_add(key));
        let mut keys: Vec<u64> = stones.array_windows().map(hash).collect();
        if keys.len() > NEAR_KEYS {
            keys.select_nth_unstable(NEAR_KEYS);
        }
        keys[..keys.len().min(NEAR_KEYS)].to_vec()
    }

    /// Whether the two are one game, written down with a few moves different, lost or out of order.
    pub fn is_near(&self, other: &Fingerprint) -> bool {
        let Some((size, their_size)) = self.size().zip(other.size()) else { return false };
        let shorter = self.stone_count().min(other.stone_count());
        let most_changed = 2 + shorter / 25;
        if !share_all_but(most_changed, [(size, self), (their_size, other)]) {
            return false;
        }
        let (ours, theirs) = (self.play(size), other.play(their_size));
        let Some(symmetry) = best_symmetry((size, &ours), (their_size, &theirs)) else {
            return false;
        };
        let (mut changed, mut reordered, mut agreeing_since) = (0, 0, 0);
        for (kind, our_part, their_part) in align(&ours, &turned(&theirs, symmetry, their_size)) {
            let (most, least) =
                (our_part.len().max(their_part.len()), our_part.len().min(their_part.len()));
            match kind {
                DivergenceKind::MissingEnd => continue,
                DivergenceKind::Order => reordered += most,
                DivergenceKind::Moves => changed += most,
                // Copyists differ over the last few moves, where one of them stops.
                DivergenceKind::Rest if least <= 4 => changed += least,
                DivergenceKind::Rest => return false,
            }
            agreeing_since = our_part.end;
        }
        // Two games may share a long opening and part just before one ends, or reach one position by
        // two orders. In a short game, only play that goes on alike tells a copy from those.
        let is_long = shorter >= 2 * self.distinctive_length();
        let goes_on_alike = shorter.saturating_sub(agreeing_since) >= 2 * RUN;
        let is_one_game = self.occasion.is_same(other.occasion) || is_long || goes_on_alike;
        shorter >= self.distinctive_length()
            && changed <= most_changed
            && reordered <= shorter / 4
            && is_one_game
            && !self.is_of_other_occasion(other)
    }
}

/// Whether the longer game, turned some way, has all but `spare` of the shorter's stones. This turns
/// away most games that only share a joseki, far more quickly than lining them up would.
fn share_all_but(spare: usize, mut games: [(Size, &Fingerprint); 2]) -> bool {
    games.sort_by_key(|(_, game)| game.setup.len() + game.moves.len());
    let [(size, shorter), (their_size, longer)] = games;
    let mut is_played = PointMap::new(their_size, ByColor::<bool>::default());
    longer.stones(their_size).for_each(|(point, color)| is_played[point][color] = true);
    Symmetry::all().filter(|symmetry| symmetry.size(size) == their_size).any(|symmetry| {
        let is_lacking = |&(point, color): &Stone| !is_played[symmetry.point(point, size)][color];
        shorter.stones(size).filter(is_lacking).nth(spare).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Sketch;

    /// The first moves of one long game, which after `shared` of them goes its own way.
    fn game(header: &str, moves: usize, shared: usize) -> String {
        let node = |turn: usize| {
            let place = (turn * 2 + usize::from(turn >= shared)) as u8;
            format!(";{}[{}]", ["B", "W"][turn % 2], Point::at(place % 19, place / 19))
        };
        format!("(;{header}{})", (0..moves).map(node).collect::<String>())
    }

    /// The sizes of the groups, on which fingerprints and sketches must agree.
    fn group_sizes(games: &[String]) -> Vec<usize> {
        let records: Vec<Record> = games.iter().map(|sgf| Record::of_text(sgf)).collect();
        let info = |record: &Record| Info::read(&record.tree, Some(record));
        let prints: Vec<_> =
            records.iter().flat_map(|game| Fingerprint::of(game, &info(game))).collect();
        let sizes: Vec<usize> =
            Fingerprint::groups(&prints.iter().collect::<Vec<_>>()).iter().map(Vec::len).collect();
        let mut sketches: Vec<_> =
            records.iter().flat_map(|game| Some((Sketch::of(game, &info(game))?, ()))).collect();
        let sketched: Vec<usize> =
            Sketch::groups(&mut sketches).map(|group| group.len()).filter(|&len| len > 1).collect();
        assert_eq!(sizes, sketched);
        sizes
    }

    #[test]
    fn every_point_of_the_largest_board_is_spelt_and_read_back() {
        let size = Size::new(Size::MAX, Size::MAX).unwrap();
        for (point, color) in size.points().zip(Color::BOTH.into_iter().cycle()) {
            assert!(stones_in(&spelt(&[(point, color)]), size).eq([(point, color)]));
        }
    }

    #[test]
    fn a_bucket_never_changes() {
        let sgf = game("", 20, 20);
        let record = Record::of_text(&sgf);
        assert_eq!(
            Fingerprint::of(&record, &Info::default()).unwrap().bucket(),
            12550271665774416032
        );
    }

    const FIRST: &str = "PB[a]PW[b]DT[2017-11-27]RE[B+R]";

    #[test]
    fn a_copy_may_be_cut_short_but_may_not_go_its_own_way() {
        assert_eq!(group_sizes(&[game("", 120, 120), game("", 61, 120), game("", 20, 120)]), [2]);
        assert_eq!(group_sizes(&[game("", 120, 120), game("", 100, 70)]), [0; 0]);
        assert_eq!(group_sizes(&[game(FIRST, 120, 120), game(FIRST, 20, 120)]), [2]);
        assert_eq!(group_sizes(&[game(FIRST, 8, 120), game(FIRST, 8, 120)]), [2]);
    }

    #[test]
    fn no_record_joins_two_games_of_other_players_dates_and_results() {
        let second = "PB[c]PW[d]DT[2017-11-20]RE[W+R]";
        assert_eq!(
            group_sizes(&[game(FIRST, 120, 120), game("", 100, 120), game(second, 70, 120)]),
            [2]
        );
        assert_eq!(
            group_sizes(&[game(FIRST, 120, 120), game(&second.replace("-20", ""), 70, 120)]),
            [2]
        );
    }
}
