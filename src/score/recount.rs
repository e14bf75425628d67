//! Counts again to find what gives the recorded result: a variation, or other dead stones.

use std::cmp::Reverse;

use super::board::{ChainBoard, JudgedBoard, benson};
use super::referee;
use super::territory::{Enclosures, Seki};
use super::verdict::sheet::{self, Account};
use super::{Count, DeadStones, FinalPosition, ScoreOptions};
use crate::go::{ByColor, Color, Point, PointMap, Points};
use crate::record::{GameResult, Record};
use crate::sgf::Node;

/// The most guesses that are tried. Among more, one would fit by chance.
const MOST_GUESSES: usize = 60;

/// The number of a variation that is played to the end, and counts as `recorded`. Only the longest
/// few are tried.
pub(super) fn variation(
    record: &Record,
    options: &ScoreOptions,
    recorded: GameResult,
) -> Option<usize> {
    const MOST_MEASURED: usize = 200;
    const MOST_COUNTED: usize = 6;
    let margin = recorded.margin()?;
    let options = ScoreOptions { dead: DeadStones::Auto, finishing: Vec::new(), ..options.clone() };
    let fits = |&(_, leaf): &(usize, Node)| {
        let ending = FinalPosition::of_variation(record, leaf, options.captures);
        referee::rule(&ending, &options)
            .is_ok_and(|ruling| ruling.is_over && ruling.count.margin == margin)
    };
    let mut leaves: Vec<_> = record.tree.leaves().enumerate().skip(1).take(MOST_MEASURED).collect();
    leaves.sort_by_cached_key(|(_, leaf)| Reverse(leaf.ancestors().count()));
    leaves.into_iter().take(MOST_COUNTED).find(fits).map(|(number, _)| number)
}

/// The dead stones under which the game counts as `recorded`, if players could have taken them so.
pub(super) fn record_dead(
    ending: &FinalPosition,
    options: &ScoreOptions,
    count: &Count,
    recorded: Points,
) -> Option<Vec<Point>> {
    let board = ChainBoard::new(&count.board);
    let is_dead = |point| count.owner(point) != count.board.get(point);
    let account = Account::of(ending, ByColor::default(), &[]);
    let margin = |changed: &[Point]| {
        let judged =
            JudgedBoard::new(board.clone(), |point| is_dead(point) != changed.contains(&point));
        let holdings = Enclosures::of(&judged, Seki::AnyGroup).holdings(
            &judged,
            &ending.rules,
            ending.habits(options),
        );
        let sides = sheet::add_up(&count.board, &holdings, &account, &ending.rules);
        sides.black.total - sides.white.total
    };
    let mut guesses = guesses(&JudgedBoard::new(board.clone(), is_dead));
    // Those who count on a real board lift every dead stone, and misjudge only what is in doubt.
    if !ending.has_ended() {
        guesses.retain(|changed| changed.iter().any(|stone| count.doubtful.contains(stone)));
    }
    guesses.truncate(MOST_GUESSES);
    let wanted = margin(&[]) + recorded - count.margin;
    let dead_after = |changed: &Vec<Point>| -> Vec<Point> {
        let stones = ending.board.stones().map(|(stone, _)| stone);
        stones.filter(|stone| count.dead.contains(stone) != changed.contains(stone)).collect()
    };
    // Other dead stones may call for other finishing moves, so the whole count is made again.
    let is_true = |dead: &Vec<Point>| {
        let options = ScoreOptions { dead: DeadStones::Given(dead.clone()), ..options.clone() };
        referee::rule(ending, &options).is_ok_and(|ruling| ruling.count.margin == recorded)
    };
    guesses.iter().filter(|changed| margin(changed) == wanted).take(2).map(dead_after).find(is_true)
}

/// The stones that players might have judged otherwise, the likeliest first.
fn guesses(judged: &JudgedBoard) -> Vec<Vec<Point>> {
    let board = &judged.board;
    let dead_among = |points: &[Point], color| -> Vec<Point> {
        points.iter().copied().filter(|&point| judged.dead(point) == Some(color)).collect()
    };
    let regions = judged.regions();
    let mut dead_groups: Vec<Vec<Point>> = regions
        .iter()
        .flat_map(|region| Color::BOTH.map(|color| dead_among(&region.points, color)))
        .filter(|stones| !stones.is_empty())
        .collect();
    dead_groups.truncate(MOST_GUESSES);

    let mut guesses = dead_groups.clone();
    let settled = benson::settled(board);
    let mut seen = PointMap::new(board.size(), false);
    for chain in
        board.chains().filter(|&chain| judged.dead(chain).is_some() || settled[chain].is_none())
    {
        guesses.push(board.stones(chain).collect());
        let Some(color) = judged.living(chain) else { continue };
        // A living group dies with all that its eyes join to it, and the stones in those come to life.
        let is_joined = |point: Point| {
            judged.living(point) == Some(color)
                || judged.is_open(point) && !judged.touches(point, color.opponent())
        };
        guesses.push(
            seen.flood(chain, is_joined)
                .into_iter()
                .filter(|&point| !board.is_empty(point))
                .collect(),
        );
    }
    tiny_sort::stable::sort_by_key(&mut guesses, Vec::len);

    let every_point: Vec<Point> = board.size().points().collect();
    let of_sides = Color::BOTH.map(|color| dead_among(&every_point, color));
    let mut all = vec![of_sides.concat()];
    all.extend(guesses.into_iter().chain(of_sides));
    for (index, first) in dead_groups.iter().enumerate() {
        all.extend(dead_groups[..index].iter().map(|second| [&first[..], second].concat()));
    }
    let mut distinct = Vec::new();
    for mut stones in all {
        tiny_sort::stable::sort(&mut stones);
        if !stones.is_empty() && !distinct.contains(&stones) {
            distinct.push(stones);
        }
    }
    distinct
}
