//! Areas that the players took for territory, although they passed with the border open.

use crate::go::{Color, Point, PointMap};
use crate::score::board::{JudgedBoard, Ownership};

/// The points that one side would gain by closing its borders.
#[derive(Default)]
pub(crate) struct OpenBorders {
    /// The points where the side would have to play.
    pub gaps: Vec<Point>,
    /// The most that the gaps and the points behind them are worth.
    pub worth: u32,
}

pub(crate) fn open_borders(
    judged: &JudgedBoard,
    ownership: &Ownership,
    side: Color,
) -> OpenBorders {
    const MOSTLY: f32 = 0.3;
    let is_gap = |point| judged.is_open(point) && judged.touches(point, side.opponent());
    let mut seen = PointMap::new(judged.size(), false);
    let mut borders = OpenBorders::default();
    for start in judged.neutral_points() {
        let area = seen.flood(start, |point| judged.is_open(point) && !is_gap(point));
        let mut gaps: Vec<Point> =
            area.iter().flat_map(|point| point.neighbors()).filter(|&next| is_gap(next)).collect();
        tiny_sort::stable::sort(&mut gaps);
        gaps.dedup();
        if area.len() > gaps.len() && ownership.mean_share(area.iter().copied(), side) >= MOSTLY {
            let dead = area.iter().filter(|&&point| judged.dead(point).is_some()).count();
            borders.worth += (area.len() + dead + gaps.len()) as u32;
            borders.gaps.extend(gaps);
        }
    }
    borders
}
