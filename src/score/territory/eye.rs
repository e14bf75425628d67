//! How many eyes an enclosed region is worth, by playing it out.
//!
//! The stones round the region are taken to be safe, and its owner moves first: the stones are
//! known to live, and the question is only whether they do so by themselves or in seki.

use std::collections::HashMap;

use crate::go::{Point, PointMap};
use crate::score::board::{JudgedBoard, Region};

/// A region with more points than this always has room for two eyes.
const LARGEST_DOUBTFUL: usize = 10;

/// The owner's moves in one line. Only a cycle of sacrifices needs more.
const LONGEST_LINE: usize = 3 * LARGEST_DOUBTFUL;

/// A set of the region's points, one bit each.
type Set = u16;

/// The worth of each enclosed region, worked out only when it matters.
pub(super) struct Eyes<'e> {
    judged: &'e JudgedBoard,
    regions: &'e [Region],
    is_false: &'e PointMap<bool>,
    region_at: PointMap<Option<u16>>,
    worth: Vec<Option<u32>>,
}

impl<'e> Eyes<'e> {
    pub fn new(
        judged: &'e JudgedBoard,
        regions: &'e [Region],
        is_false: &'e PointMap<bool>,
    ) -> Eyes<'e> {
        let mut region_at = PointMap::new(judged.size(), None);
        for (index, region) in (0..).zip(regions) {
            region
                .points
                .iter()
                .filter(|&&point| !is_false[point])
                .for_each(|&point| region_at[point] = Some(index));
        }
        Eyes { judged, regions, is_false, region_at, worth: vec![None; regions.len()] }
    }

    /// Whether the regions that `points` reach into are worth `wanted` eyes together.
    pub fn has(&mut self, points: &[Point], wanted: u32) -> bool {
        let mut reached: Vec<usize> =
            points.iter().filter_map(|&point| self.region_at[point].map(usize::from)).collect();
        // The cheapest first: those too large to doubt, then the smallest.
        let effort = |size: usize| if size > LARGEST_DOUBTFUL { 0 } else { size };
        reached.sort_unstable_by_key(|&index| (effort(self.regions[index].points.len()), index));
        reached.dedup();
        let mut found = 0;
        for index in reached {
            if found < wanted {
                found += *self.worth[index].get_or_insert_with(|| {
                    worth(self.judged, &self.regions[index].points, self.is_false)
                });
            }
        }
        found >= wanted
    }
}

/// The eyes that `region` is worth: 0, 1, or 2 for two and more.
fn worth(judged: &JudgedBoard, region: &[Point], is_false: &PointMap<bool>) -> u32 {
    if region.len() > LARGEST_DOUBTFUL {
        return 2;
    }
    let set_of = |wanted: &dyn Fn(Point) -> bool| {
        region
            .iter()
            .enumerate()
            .fold(0, |set, (place, &point)| set | Set::from(wanted(point)) << place)
    };
    let mut space = EyeSpace {
        all: set_of(&|_| true),
        by_wall: set_of(&|point| {
            point.neighbors().iter().any(|&next| judged.living(next).is_some())
        }),
        false_points: set_of(&|point| is_false[point]),
        neighbors: region
            .iter()
            .map(|point| set_of(&|other| point.neighbors().contains(&other)))
            .collect(),
        known: HashMap::default(),
        depth: 0,
    };
    let start = Stones { own: 0, enemy: set_of(&|point| judged.dead(point).is_some()) };
    (1..=2).take_while(|&eyes| space.owner_succeeds(start, eyes)).last().unwrap_or(0)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stones {
    own: Set,
    enemy: Set,
}

struct EyeSpace {
    all: Set,
    by_wall: Set,
    /// A part of the region that has one of these in it is no eye.
    false_points: Set,
    neighbors: Vec<Set>,
    known: HashMap<(Stones, u32), bool, foldhash::fast::FixedState>,
    depth: usize,
}

fn members(set: Set) -> impl Iterator<Item = Set> {
    (0..LARGEST_DOUBTFUL).map(|place| 1 << place).filter(move |member| set & member != 0)
}

impl EyeSpace {
    fn beside(&self, set: Set) -> Set {
        members(set)
            .fold(0, |beside, member| beside | self.neighbors[member.trailing_zeros() as usize])
    }

    /// The connected parts of `set`.
    fn parts(&self, mut set: Set) -> impl Iterator<Item = Set> {
        std::iter::from_fn(move || {
            let mut part = members(set).next()?;
            while self.beside(part) & set & !part != 0 {
                part |= self.beside(part) & set;
            }
            set &= !part;
            Some(part)
        })
    }

    fn empty(&self, stones: Stones) -> Set {
        self.all & !stones.own & !stones.enemy
    }

    /// The chains of `set` that have no liberty, and are not joined to anything `safe`.
    fn smothered(&self, set: Set, stones: Stones, safe: Set) -> Set {
        self.parts(set)
            .filter(|&chain| chain & safe == 0 && self.beside(chain) & self.empty(stones) == 0)
            .sum()
    }

    fn after_own(&self, mut stones: Stones, point: Set) -> Option<Stones> {
        stones.own |= point;
        stones.enemy &= !self.smothered(stones.enemy, stones, 0);
        (self.smothered(stones.own, stones, self.by_wall) == 0).then_some(stones)
    }

    fn after_enemy(&self, mut stones: Stones, point: Set) -> Option<Stones> {
        stones.enemy |= point;
        let taken = self.smothered(stones.own, stones, self.by_wall);
        stones.own &= !taken;
        // The owner is given every ko, so the enemy never takes a single stone.
        (taken.count_ones() != 1 && self.smothered(stones.enemy, stones, 0) == 0).then_some(stones)
    }

    fn has_eyes(&self, stones: Stones, eyes: u32) -> bool {
        let is_joined_up = || self.parts(stones.own).all(|chain| chain & self.by_wall != 0);
        self.parts(self.all & !stones.own).filter(|part| part & self.false_points == 0).count()
            as u32
            >= eyes
            && is_joined_up()
    }

    /// Whether the owner, moving first, can make so many `eyes`. A cycle makes no progress, and so
    /// fails.
    fn owner_succeeds(&mut self, stones: Stones, eyes: u32) -> bool {
        if self.has_eyes(stones, eyes) {
            return true;
        }
        if let Some(&known) = self.known.get(&(stones, eyes)) {
            return known;
        }
        if self.depth == LONGEST_LINE {
            return false;
        }
        self.depth += 1;
        self.known.insert((stones, eyes), false);
        let options: Vec<Stones> =
            members(self.empty(stones)).filter_map(|point| self.after_own(stones, point)).collect();
        let succeeds = options.iter().any(|&option| self.has_eyes(option, eyes))
            || options.into_iter().any(|option| self.enemy_fails(option, eyes));
        self.known.insert((stones, eyes), succeeds);
        self.depth -= 1;
        succeeds
    }

    fn enemy_fails(&mut self, stones: Stones, eyes: u32) -> bool {
        let mut moves = members(self.empty(stones));
        moves.all(|point| {
            self.after_enemy(stones, point).is_none_or(|after| self.owner_succeeds(after, eyes))
        }) && self.owner_succeeds(stones, eyes)
    }
}
