//! The signs that a count may be wrong. Each is measured for one side, and speaks for a margin that
//! is better for that side.

use crate::go::{Color, Point, PointMap};
use crate::score::board::{ChainBoard, JudgedBoard, Ownership};
use crate::score::finish::{Finished, Purpose};
use crate::score::life::Life;
use crate::score::territory::Enclosures;

/// The outcome of each stage of a count.
#[derive(Clone, Copy)]
pub(crate) struct Stages<'s> {
    /// The board that life was judged on, with its last kos connected.
    pub connected: &'s ChainBoard,
    pub life: &'s Life,
    /// The end of the record, with the dead stones that were found.
    pub found: &'s JudgedBoard,
    /// The end of the record, with the dead stones that were used.
    pub start: &'s JudgedBoard,
    pub finished: &'s Finished,
    pub enclosures: &'s Enclosures,
    pub is_as_is: bool,
}

pub(crate) struct Sign {
    pub name: &'static str,
    /// The largest value of the sign, so that it cannot outweigh what it was fitted on.
    pub cap: f32,
    pub measure: fn(&Stages, Color) -> f32,
}

const fn sign(name: &'static str, cap: f32, measure: fn(&Stages, Color) -> f32) -> Sign {
    Sign { name, cap, measure }
}

#[rustfmt::skip]
pub(crate) const SIGNS: &[Sign] = &[
    sign("doubt-of-any-chain", 1.0, |stages, side| most_doubt(stages, side, 1)),
    sign("doubt-of-large-chain", 1.0, |stages, side| most_doubt(stages, side, 4)),
    sign("doubt-the-other-way", 1.0, |stages, side| most_doubt(stages, side.opponent(), 1)),
    sign("stones-in-doubt", 5.0, |stages, side| stones_in_doubt(stages, side).sqrt()),
    sign("stones-in-doubt-the-other-way", 5.0, |stages, side| stones_in_doubt(stages, side.opponent()).sqrt()),
    sign("playouts-give-more", 12.0, |stages, side| playout_surplus(stages, side).max(0.0)),
    sign("playouts-give-less", 12.0, |stages, side| (-playout_surplus(stages, side)).max(0.0)),
    sign("unsettled-points", 8.0, |stages, _| unsettled_points(stages.found, &stages.life.ownership)),
    sign("open-points", 10.0, |stages, _| open_points(stages.found)),
    sign("dead-stone-in-dame", 1.0, |stages, _| dead_in_dame(stages.end())),
    sign("dead-stone-in-open-region", 3.0, |stages, _| dead_in_dame(stages.found)),
    sign("dame-left", 4.0, |stages, _| stages.end().neutral_points().len() as f32),
    sign("dame-left-outside-seki", 1.0, |stages, _| f32::from(!stages.enclosures.has_seki() && !stages.end().neutral_points().is_empty())),
    sign("seki", 1.0, |stages, _| stages.enclosures.eyeless.len() as f32),
    sign("own-false-eyes", 2.0, false_eyes),
    sign("enemy-false-eyes", 2.0, |stages, side| false_eyes(stages, side.opponent())),
    sign("enemy-chains-in-atari", 2.0, |stages, side| short_of_liberties(stages, side.opponent(), 1)),
    sign("own-chains-in-atari", 2.0, |stages, side| short_of_liberties(stages, side, 1)),
    sign("enemy-chains-of-two-liberties", 6.0, |stages, side| short_of_liberties(stages, side.opponent(), 2)),
    sign("own-dead-at-border", 8.0, dead_at_border),
    sign("enemy-dead-at-border", 8.0, |stages, side| dead_at_border(stages, side.opponent())),
    sign("own-dead-pressing", 4.0, dead_and_pressing),
    sign("enemy-dead-pressing", 4.0, |stages, side| dead_and_pressing(stages, side.opponent())),
    sign("own-largest-dead-chain", 12.0, largest_dead_chain),
    sign("enemy-loosely-held", 5.0, |stages, side| loosely_held(stages, side.opponent()).sqrt()),
    sign("own-loosely-held", 5.0, |stages, side| loosely_held(stages, side).sqrt()),
    sign("own-protections", 6.0, |stages, side| added(stages, side, Purpose::Protection)),
    sign("enemy-protections", 6.0, |stages, side| added(stages, side.opponent(), Purpose::Protection)),
    sign("dame-filled", 30.0, |stages, side| added(stages, side, Purpose::Dame) + added(stages, side.opponent(), Purpose::Dame)),
    sign("own-kos", 2.0, |stages, side| added(stages, side, Purpose::Ko)),
    sign("enemy-kos", 2.0, |stages, side| added(stages, side.opponent(), Purpose::Ko)),
    sign("order-could-gain", 1.0, |stages, side| stages.finished.doubts.could_gain[side] as f32),
    sign("order-could-gain-points", 5.0, |stages, side| stages.finished.doubts.could_gain[side] as f32),
    sign("order-could-lose", 3.0, |stages, side| stages.finished.doubts.could_gain[side.opponent()] as f32),
    sign("lost-chains", 1.0, |stages, _| stages.finished.doubts.lost_chains as f32),
    sign("warnings", 1.0, |stages, _| stages.finished.doubts.warnings as f32),
    sign("unsolved-areas", 1.0, |stages, _| stages.finished.doubts.unsolved_areas as f32),
    sign("surprises", 2.0, |stages, _| stages.finished.doubts.surprises as f32),
    sign("second-tries", 1.0, |stages, _| stages.finished.doubts.second_tries as f32),
    sign("lopsided-playouts-set-aside", 1.0, |stages, _| f32::from(stages.life.believed.is_some())),
    sign("enemy-has-two-kos", 1.0, |stages, side| f32::from(added(stages, side.opponent(), Purpose::Ko) >= 2.0)),
    sign("own-dead-with-room", 6.0, dead_with_room),
    sign("own-protections-in-the-open", 4.0, open_protections),
    sign("enemy-protections-in-the-open", 4.0, |stages, side| open_protections(stages, side.opponent())),
    sign("enemy-chains-of-three-liberties", 8.0, |stages, side| short_of_liberties(stages, side.opponent(), 3)),
    sign("capture-races", 1.0, |stages, _| stages.finished.doubts.races as f32),
    sign("is-to-play", 1.0, |_, side| f32::from(side == Color::Black)),
];

impl Stages<'_> {
    fn end(&self) -> &JudgedBoard {
        &self.finished.judged
    }

    fn count_points(&self, wanted: impl Fn(Point) -> bool) -> f32 {
        self.found.size().points().filter(|&point| wanted(point)).count() as f32
    }

    /// Each chain that `side` would gain by being judged the other way, with how often the playouts
    /// say so, from 0 to 1.
    fn chains_against(&self, side: Color) -> impl Iterator<Item = (Point, f32)> {
        let (board, life) = (self.connected, self.life);
        let against =
            board.chains().filter(move |&chain| board.is(chain, side) == life.is_dead[chain]);
        against.map(move |chain| {
            (chain, (1.0 + life.ownership.mean_share(board.stones(chain), side)) / 2.0)
        })
    }
}

/// Roughly how many points nobody has yet secured. Dame between the two sides do not count.
pub(crate) fn unsettled_points(judged: &JudgedBoard, ownership: &Ownership) -> f32 {
    // Small enclosed regions are shared only in seki, which is settled.
    const SURELY_SETTLED: usize = 20;
    const SECURE_SHARE: f32 = 0.6;
    let mut regions = judged.regions();
    regions.retain(|region| {
        region.owner().is_none_or(|owner| {
            region.points.len() > SURELY_SETTLED
                && ownership.mean_share(region.points.iter().copied(), owner) < SECURE_SHARE
        })
    });
    let points = regions
        .iter()
        .flat_map(|region| &region.points)
        .filter(|&&point| !judged.touches_both(point));
    points.map(|&point| 1.0 - ownership.share(point, Color::Black).abs()).sum()
}

/// Whether little but dame is left to play.
pub(crate) fn is_over(judged: &JudgedBoard, ownership: &Ownership) -> bool {
    unsettled_points(judged, ownership) < (judged.size().area() as f32 / 36.0).max(4.0)
}

const SOMETIMES: f32 = 0.02;

/// The stones whose other fate would favour `side`, of the chains that are most in doubt.
pub(crate) fn doubtful_stones(stages: &Stages, side: Color) -> Vec<Point> {
    let most = stages.chains_against(side).map(|(_, share)| share).fold(0.0, f32::max);
    let chains =
        stages.chains_against(side).filter(|&(_, share)| share > SOMETIMES.max(most / 2.0));
    let undecided = stages.life.undecided.iter().filter(|group| group.gainer == side);
    chains
        .flat_map(|(chain, _)| stages.connected.stones(chain))
        .chain(undecided.flat_map(|group| group.stones.iter().copied()))
        .filter(|&stone| !stages.found.board.is_empty(stone))
        .collect()
}

/// Twice the stones and the empty points of the groups that the playouts sometimes give to `side`,
/// and the count does not.
pub(crate) fn at_stake(stages: &Stages, side: Color) -> u32 {
    let Stages { connected, life, .. } = *stages;
    let is_in_reach = |point| {
        connected.size().contains(point)
            && life.ownership.share(point, side) > 2.0 * SOMETIMES - 1.0
    };
    let is_own = |point| stages.found.living(point) == Some(side);
    let mut seen = PointMap::new(connected.size(), false);
    let doubtful = stages.chains_against(side).filter(|&(_, share)| share > SOMETIMES);
    2 * doubtful
        .map(|(chain, _)| {
            seen.flood(chain, |point| is_in_reach(point) && !is_own(point)).len() as u32
        })
        .sum::<u32>()
}

/// The lone stones of `color` that are in atari from living stones.
pub(crate) fn open_kos(judged: &JudgedBoard, color: Color) -> u32 {
    let board = &judged.board;
    let is_in_ko = |&stone: &Point| {
        judged.living(stone) == Some(color)
            && (board.stone_count(stone), board.liberty_count(stone)) == (1, 1)
            && judged.touches(stone, color.opponent())
    };
    board.chains().filter(is_in_ko).count() as u32
}

fn most_doubt(stages: &Stages, side: Color, stones: usize) -> f32 {
    let large = stages
        .chains_against(side)
        .filter(|&(chain, _)| stages.connected.stone_count(chain) >= stones);
    large.map(|(_, share)| share.sqrt()).fold(0.0, f32::max)
}

fn stones_in_doubt(stages: &Stages, side: Color) -> f32 {
    stages
        .chains_against(side)
        .map(|(chain, share)| share * stages.connected.stone_count(chain) as f32)
        .sum()
}

/// How many more points `side` leads by in the playouts than on the finished board, by area.
fn playout_surplus(stages: &Stages, side: Color) -> f32 {
    let surplus = |point| {
        let owner = stages.end().living(point).or(stages.enclosures.enclosed_by[point]);
        stages.life.ownership.share(point, side)
            - owner.map_or(0, |owner| owner.sign() * side.sign()) as f32
    };
    stages.found.size().points().map(surplus).sum()
}

fn open_points(judged: &JudgedBoard) -> f32 {
    judged.neutral_points().iter().filter(|&&point| !judged.touches_both(point)).count() as f32
}

fn dead_in_dame(judged: &JudgedBoard) -> f32 {
    judged.neutral_points().iter().filter(|&&point| judged.dead(point).is_some()).count() as f32
}

pub(crate) fn false_eyes(stages: &Stages, owner: Color) -> f32 {
    stages.count_points(|point| {
        stages.enclosures.is_false_eye[point] && stages.enclosures.enclosed_by[point] == Some(owner)
    })
}

fn short_of_liberties(stages: &Stages, color: Color, liberties: usize) -> f32 {
    let end = stages.end();
    end.board
        .chains()
        .filter(|&chain| {
            end.living(chain) == Some(color) && end.board.liberty_count(chain) == liberties
        })
        .count() as f32
}

fn dead_at_border(stages: &Stages, color: Color) -> f32 {
    let end = stages.end();
    stages.count_points(|point| {
        end.dead(point) == Some(color)
            && point.diagonals().iter().any(|&next| end.living(next) == Some(color))
    })
}

fn dead_and_pressing(stages: &Stages, color: Color) -> f32 {
    let end = stages.end();
    let is_pressing = |chain| !end.board.weak_enemies::<1>(chain, 3).is_empty();
    end.board.chains().filter(|&chain| end.dead(chain) == Some(color) && is_pressing(chain)).count()
        as f32
}

fn largest_dead_chain(stages: &Stages, color: Color) -> f32 {
    let dead = stages.found.board.chains().filter(|&chain| stages.found.dead(chain) == Some(color));
    dead.map(|chain| stages.found.board.stone_count(chain)).max().unwrap_or(0) as f32
}

fn loosely_held(stages: &Stages, owner: Color) -> f32 {
    stages.count_points(|point| {
        stages.enclosures.enclosed_by[point] == Some(owner)
            && stages.life.ownership.share(point, owner) < 0.8
    })
}

fn added(stages: &Stages, color: Color, purpose: Purpose) -> f32 {
    stages.finished.moves.iter().filter(|mv| (mv.color, mv.purpose) == (color, purpose)).count()
        as f32
}

/// The dead chains of `color` that have liberties to spare, beside a chain that has few.
fn dead_with_room(stages: &Stages, color: Color) -> f32 {
    let end = stages.end();
    let has_room = |chain| {
        end.board.liberty_count(chain) >= 2
            && !end
                .board
                .weak_enemies::<1>(chain, end.board.liberty_count(chain).min(4) + 1)
                .is_empty()
    };
    end.board.chains().filter(|&chain| end.dead(chain) == Some(color) && has_room(chain)).count()
        as f32
}

/// The protective moves of `color` on points that the playouts do not surely give it.
fn open_protections(stages: &Stages, color: Color) -> f32 {
    let own = stages
        .finished
        .moves
        .iter()
        .filter(|mv| (mv.color, mv.purpose) == (color, Purpose::Protection));
    own.filter(|mv| stages.life.ownership.share(mv.point, color) < 0.9).count() as f32
}
