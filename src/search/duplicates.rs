//! A game's fingerprint, and the test for copies that differ in a few moves.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::canonical::Stone;
use super::difference::{DivergenceKind, align, best_symmetry, turned};
use super::info_key::{InfoKey, SharedPlay};
use super::sketch::{OPENING_MOVES, Sketch, distinctive_length};
use super::stones::Stones;
use crate::go::{ByColor, Move, Point, PointMap, Size, Symmetry, zobrist};
use crate::record::{Info, Record};

/// A run of this many moves, after the opening, is seldom found in two games.
const RUN: usize = 10;
const NEAR_KEYS: usize = 6;

/// All that is needed to tell a game's copies from other games, without the game itself.
///
/// A fingerprint serializes so that it can wait on disk during a run. The serialized form may
/// change in any release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fingerprint {
    sketch: Sketch,
    size: (u8, u8),
    /// The canonical stones. A copy that is cut short has the start of the moves.
    setup: Stones,
    moves: Stones,
}

impl Fingerprint {
    /// The fingerprint of `record`. `info` is the record's, perhaps with other names for its
    /// players. `None` for a game with no moves, unless it gives its players, date, round and
    /// result, as the record of a forfeit does.
    pub fn of(record: &Record, info: &Info) -> Option<Fingerprint> {
        let form = record.canonical();
        Some(Fingerprint {
            sketch: Sketch::of(&form, InfoKey::of(record, info))?,
            size: (form.size.width(), form.size.height()),
            setup: Stones::of(&form.setup),
            moves: Stones::of(&form.moves),
        })
    }

    /// The game's sketch, and the moves that [`Sketch::is_start_of`] needs, which can wait on disk.
    /// `None` if the game is so short, and says so little of itself, that it can have no copies.
    pub fn into_sketch(self) -> Option<(Sketch, Stones)> {
        let may_have_copies = self.sketch.is_distinctive || self.sketch.info.meeting().is_some();
        may_have_copies.then_some((self.sketch, self.moves))
    }

    /// The number of stones that are played on the game's main line.
    pub fn stone_count(&self) -> usize {
        self.moves.len()
    }

    /// A hash that is equal for every copy that [`groups`](Fingerprint::groups) would find, and for
    /// few other games. The hash is the same on every machine and in every release, so it can split
    /// a training set.
    pub fn bucket(&self) -> u64 {
        if self.stone_count() == 0 {
            return self.sketch.start;
        }
        let bytes = |(point, color): Stone| [point.column(), point.row() + 64 * color as u8];
        let setup: Vec<u8> = self.setup.iter().flat_map(bytes).collect();
        let opening: Vec<u8> = self.moves.iter().take(OPENING_MOVES).flat_map(bytes).collect();
        let start = xxh3_64_with_seed(&setup, u16::from_le_bytes(self.size.into()).into());
        xxh3_64_with_seed(&opening, start)
    }

    /// The groups of two or more copies among some `games`, as their places in that list. A copy has
    /// the same moves, however turned, and may be cut short.
    pub fn groups(games: &[&Fingerprint]) -> Vec<Vec<usize>> {
        let mut records: Vec<(Sketch, usize)> =
            games.iter().map(|game| game.sketch.clone()).zip(0..).collect();
        Sketch::groups(&mut records, |shorter, &longer| shorter.is_start_of(&games[longer].moves))
            .filter(|group| group.len() > 1)
            .map(|group| group.into_iter().copied().collect())
            .collect()
    }

    /// Whether the two are one game: they have the same moves, however turned, and one may be cut short.
    pub fn is_copy(&self, other: &Fingerprint) -> bool {
        !Fingerprint::groups(&[self, other]).is_empty()
    }

    /// Whether the game information shows that the two are different games, although they are
    /// played alike.
    pub fn is_other_game(&self, other: &Fingerprint) -> bool {
        self.sketch.info.is_other_game(&other.sketch.info, self.sketch.shared_play(&other.sketch))
    }

    /// Whether a `holder` that has all of this game's moves, perhaps as a variation, can be the same
    /// game. A short game is only the opening of a longer one, unless the two have one day and one result.
    pub fn may_be_held_by(&self, holder: &Fingerprint) -> bool {
        let (ours, theirs) = (&self.sketch, &holder.sketch);
        !self.is_other_game(holder)
            && (ours.is_distinctive
                || ours.shared_play(theirs) == SharedPlay::All
                || ours.info.shares_a_day(&theirs.info)
                    && !ours.info.has_other_result(&theirs.info))
    }

    fn distinctive_length(&self) -> usize {
        distinctive_length(usize::from(self.size.0) * usize::from(self.size.1))
    }

    fn size(&self) -> Option<Size> {
        Size::new(self.size.0, self.size.1)
    }

    fn stones(&self, size: Size) -> impl Iterator<Item = Stone> {
        self.setup.on(size).chain(self.moves.on(size))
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
        let (info, their_info) = (&self.sketch.info, &other.sketch.info);
        // People who repeat a line against a program part near its end, however long it is.
        let may_be_repeat =
            changed > 0 && (info.has_other_player(their_info) || info.has_other_day(their_info));
        let is_long = shorter >= 2 * self.distinctive_length() && !may_be_repeat;
        let goes_on_alike = shorter.saturating_sub(agreeing_since) >= 2 * RUN;
        let is_one_game = info.is_same_meeting(their_info) || is_long || goes_on_alike;
        shorter >= self.distinctive_length()
            && changed <= most_changed
            && reordered <= shorter / 4
            && is_one_game
            && !self.is_other_game(other)
    }
}

/// Whether the longer game, turned some way, has all but `allowed` of the shorter's stones. This turns
/// away most games that only share a joseki, far more quickly than lining them up would.
fn share_all_but(allowed: usize, mut games: [(Size, &Fingerprint); 2]) -> bool {
    tiny_sort::stable::sort_by_key(&mut games, |(_, game)| game.setup.len() + game.moves.len());
    let [(size, shorter), (their_size, longer)] = games;
    let mut is_played = PointMap::new(their_size, ByColor::<bool>::default());
    longer.stones(their_size).for_each(|(point, color)| is_played[point][color] = true);
    Symmetry::all().filter(|symmetry| symmetry.size(size) == their_size).any(|symmetry| {
        let is_lacking = |&(point, color): &Stone| !is_played[symmetry.point(point, size)][color];
        shorter.stones(size).filter(is_lacking).nth(allowed).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first moves of one long game, which after `shared` of them goes its own way.
    fn game(header: &str, moves: usize, shared: usize) -> String {
        let node = |turn: usize| {
            let place = (turn * 2 + usize::from(turn >= shared)) % 361;
            format!(
                ";{}[{}]",
                ["B", "W"][turn % 2],
                Point::at((place % 19) as u8, (place / 19) as u8)
            )
        };
        format!("(;{header}{})", (0..moves).map(node).collect::<String>())
    }

    /// The sizes of the groups, which must be the same in either order of the games.
    fn group_sizes(games: &[String]) -> Vec<usize> {
        let records: Vec<Record> = games.iter().map(|sgf| Record::of_text(sgf)).collect();
        let info = |record: &Record| Info::read(&record.tree, Some(record));
        let prints: Vec<_> =
            records.iter().flat_map(|game| Fingerprint::of(game, &info(game))).collect();
        let sizes = |games: Vec<_>| Fingerprint::groups(&games).iter().map(Vec::len).collect();
        let forward: Vec<usize> = sizes(prints.iter().collect());
        assert_eq!(forward, sizes(prints.iter().rev().collect()));
        forward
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

    #[test]
    fn a_record_that_parts_at_its_very_last_move_is_another_game() {
        for moves in 50..230 {
            let parted = [game("", 240, 240), game("", moves, moves - 1)];
            assert_eq!(group_sizes(&parted), [0; 0], "{moves}");
        }
    }

    #[test]
    fn the_information_decides_between_a_copy_and_a_game_played_alike() {
        for (header, moves, is_copy) in [
            ("PB[c]PW[b]DT[2017-11-20]RE[B+R]", 70, false),
            ("PB[c]DT[2017-11-20]", 70, false),
            ("PB[a]PW[b]DT[2017-11-20]RE[W+R]", 70, false),
            ("PB[c]PW[d]DT[2017-11-20]RE[B+R]", 120, true),
            ("PB[c]PW[d]DT[2017-11-20]RE[W+R]", 120, false),
            ("PB[A]PW[B]DT[2017-11-20]RE[B+R]", 70, true),
            ("PB[b]PW[a]DT[2017-11-20]RE[W+R]", 70, true),
            ("PB[c]PW[d]DT[2017-11-26,27]", 70, true),
            ("PB[c]PW[d]DT[2017]", 70, true),
            ("PB[A]PW[B]DT[2017-11-27]", 20, true),
            ("PB[a]PW[b]DT[2017-11-27]RE[W+R]", 20, false),
            ("PB[a]PW[b]DT[2017-11-27]RE[B+T]", 20, false),
        ] {
            let sizes = group_sizes(&[game(FIRST, 120, 120), game(header, moves, 120)]);
            assert_eq!(!sizes.is_empty(), is_copy, "{header}, {moves} moves");
        }
    }

    #[test]
    fn the_start_of_two_games_is_a_copy_of_neither_unless_its_players_and_date_choose() {
        let (one, other) = (game(FIRST, 120, 120), game(FIRST, 120, 70));
        assert_eq!(group_sizes(&[one.clone(), other, game(FIRST, 60, 120)]), [0; 0]);
        let mut games = [one, game("", 120, 70), game(FIRST, 60, 120)];
        assert_eq!(group_sizes(&games), [2]);
        games[2] = game(FIRST, 24, 120);
        assert_eq!(group_sizes(&games), [0; 0], "a short record of a well-known line");
    }

    #[test]
    fn a_game_with_no_moves_is_a_copy_only_if_its_whole_entry_is_the_same() {
        let forfeit = "PB[a]PW[b]DT[2026-01-05]RO[1]RE[B+F]";
        let sizes = |ours: &str, theirs: &str| group_sizes(&[game(ours, 0, 0), game(theirs, 0, 0)]);
        assert_eq!(sizes(forfeit, &forfeit.replace("[a]", "[A]")), [2]);
        for (old, new) in [("RO[1]", "RO[2]"), ("B+F", "W+F"), ("PB[a]PW[b]", "PB[b]PW[a]")] {
            assert_eq!(sizes(forfeit, &forfeit.replace(old, new)), [0; 0], "{new}");
        }
        for part in ["PB[a]", "DT[2026-01-05]", "RO[1]", "RE[B+F]"] {
            let partial = forfeit.replace(part, "");
            assert_eq!(sizes(&partial, &partial), [0; 0], "without {part}");
        }
    }
}
