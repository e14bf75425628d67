//! Sorts the games into groups of copies, comparing only those that share a key.

use std::collections::HashMap;

use anyhow::Result;
use sgfkit::search::Fingerprint;

use super::copy::GameCopy;
use crate::cli::run::pool;
use crate::cli::run::spool::Spool;

/// A key, and the place of a game that has it.
pub type Keyed = (u64, usize);

/// If more games than this share a run of moves, each is compared only with the best few of them.
const MOST_SHARING: usize = 40;
const LEADERS: usize = 8;

/// The places of the games of each group, the best first. Groups are in the order of the input.
pub fn find(
    buckets: Vec<Keyed>,
    near_keys: Vec<Keyed>,
    spool: &Spool,
    threads: usize,
) -> Result<Vec<Vec<usize>>> {
    let mut groups = exact_groups(buckets, spool, threads)?;
    if !near_keys.is_empty() {
        groups = joined_by_nearness(groups, near_keys, spool, threads)?;
    }
    for group in &mut groups {
        let copies = read(spool, group)?;
        let original = copies.iter().position(|copy| copy.is_original_of(&copies[0]));
        group[..=original.unwrap_or(0)].rotate_right(1);
    }
    groups.sort_by_cached_key(|group| group.iter().copied().min());
    Ok(groups)
}

pub fn read(spool: &Spool, places: &[usize]) -> Result<Vec<GameCopy>> {
    places.iter().map(|&place| spool.get(place)).collect()
}

fn exact_groups(mut buckets: Vec<Keyed>, spool: &Spool, threads: usize) -> Result<Vec<Vec<usize>>> {
    buckets.sort_unstable();
    let shared: Vec<&[Keyed]> =
        buckets.chunk_by(|a, b| a.0 == b.0).filter(|bucket| bucket.len() > 1).collect();
    pool::flat_map(threads, &shared, |buckets| {
        let mut groups = Vec::new();
        for bucket in buckets {
            let places: Vec<usize> = bucket.iter().map(|&(_, place)| place).collect();
            let copies = read(spool, &places)?;
            let fingerprints: Vec<&Fingerprint> =
                copies.iter().flat_map(|copy| &copy.fingerprint).collect();
            for mut group in Fingerprint::groups(&fingerprints) {
                group.sort_by_cached_key(|&index| (copies[index].rank(), index));
                groups.push(group.into_iter().map(|index| places[index]).collect());
            }
        }
        Ok(groups)
    })
}

/// Joins the groups that are near each other. A game joins a group only by being near its best
/// copy, so no chain of small steps joins two games.
fn joined_by_nearness(
    exact: Vec<Vec<usize>>,
    mut keys: Vec<Keyed>,
    spool: &Spool,
    threads: usize,
) -> Result<Vec<Vec<usize>>> {
    let best_of: HashMap<usize, usize> =
        exact.iter().flat_map(|group| group.iter().map(|&place| (place, group[0]))).collect();
    for (_, place) in &mut keys {
        *place = best_of.get(place).copied().unwrap_or(*place);
    }
    keys.sort_unstable();
    keys.dedup();
    let mut pairs = Vec::new();
    for sharing in keys.chunk_by(|a, b| a.0 == b.0).filter(|sharing| sharing.len() > 1) {
        let mut places: Vec<usize> = sharing.iter().map(|&(_, place)| place).collect();
        let mut leaders = places.len();
        if places.len() > MOST_SHARING {
            let mut ranked = Vec::new();
            for place in places {
                ranked.push((spool.get::<GameCopy>(place)?.rank(), place));
            }
            tiny_sort::stable::sort(&mut ranked);
            (places, leaders) = (ranked.into_iter().map(|(_, place)| place).collect(), LEADERS);
        }
        for (index, &first) in places[..leaders].iter().enumerate() {
            pairs.extend(
                places[index + 1..].iter().map(|&second| (first.min(second), first.max(second))),
            );
        }
    }
    tiny_sort::stable::sort(&mut pairs);
    pairs.dedup();
    let mut near = pool::flat_map(threads, &pairs, |pairs| {
        let mut near = Vec::new();
        for with_one in pairs.chunk_by(|a, b| a.0 == b.0) {
            let ours: GameCopy = spool.get(with_one[0].0)?;
            for &(first, second) in with_one {
                let theirs: GameCopy = spool.get(second)?;
                let both = ours.fingerprint.as_ref().zip(theirs.fingerprint.as_ref());
                if both.is_some_and(|(ours, theirs)| ours.is_near(theirs)) {
                    let [first, second] = [(ours.rank(), first), (theirs.rank(), second)];
                    near.push(if first < second { (first, second) } else { (second, first) });
                }
            }
        }
        Ok(near)
    })?;
    tiny_sort::stable::sort(&mut near);
    let mut groups: HashMap<usize, Vec<usize>> =
        exact.into_iter().map(|group| (group[0], group)).collect();
    let mut has_joined = vec![false; spool.len()];
    for ((_, better), (_, worse)) in near {
        if !has_joined[better]
            && !has_joined[worse]
            && !are_other_games([better, worse], &groups, spool)?
        {
            has_joined[worse] = true;
            let members = groups.remove(&worse).unwrap_or(vec![worse]);
            groups.entry(better).or_insert(vec![better]).extend(members);
        }
    }
    Ok(groups.into_values().collect())
}

/// Whether any two of the first few copies that these two lead are known to be different games.
fn are_other_games(
    leaders: [usize; 2],
    groups: &HashMap<usize, Vec<usize>>,
    spool: &Spool,
) -> Result<bool> {
    let [ours, theirs] = leaders.map(|leader| {
        let members = groups
            .get(&leader)
            .map_or(std::slice::from_ref(&leader), |group| &group[..group.len().min(LEADERS)]);
        read(spool, members)
            .map(|copies| copies.into_iter().flat_map(|copy| copy.fingerprint).collect::<Vec<_>>())
    });
    let theirs = theirs?;
    Ok(ours?.iter().any(|our| theirs.iter().any(|their| our.is_other_game(their))))
}
