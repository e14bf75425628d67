//! The star points on which a fixed handicap is placed.

use super::{Move, Point, Size};

/// Where a server's custom puts the third stone, and with it the fifth and sixth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThirdStone {
    LowerRight,
    UpperLeft,
}

/// The points of a handicap for which a record gives only the number of stones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub points: Vec<Point>,
    /// Another layout would fit the game as well.
    pub is_guess: bool,
}

impl Layout {
    /// The layout that `moves` stay clear of for longest. The `custom` breaks a tie.
    pub fn fitting(size: Size, stones: u32, custom: ThirdStone, moves: &[Move]) -> Option<Layout> {
        let mut layouts = fixed_layouts(size, stones);
        if custom == ThirdStone::LowerRight {
            layouts.reverse();
        }
        let clear_moves = |layout: &&Vec<Point>| {
            moves
                .iter()
                .take_while(|mv| mv.point.is_none_or(|point| !layout.contains(&point)))
                .count()
        };
        let best = layouts.iter().max_by_key(clear_moves)?;
        let as_good = layouts.iter().filter(|other| clear_moves(other) == clear_moves(&best));
        Some(Layout { is_guess: as_good.count() > 1, points: best.clone() })
    }

    /// The names of the points, such as `Q16, D4`.
    pub fn names(&self, size: Size) -> String {
        self.points.iter().map(|&point| size.name_of(point)).collect::<Vec<_>>().join(", ")
    }
}

/// The points that are marked on a board of this size.
pub(crate) fn star_points(size: Size) -> Vec<Point> {
    let counts: &[u32] = if size.width() >= 15 { &[9, 4] } else { &[5, 4] };
    counts.iter().find_map(|&stones| fixed_layouts(size, stones).pop()).unwrap_or_default()
}

/// The customary layouts of `stones` handicap stones, the commonest first. Servers disagree on
/// the third stone, and on which sides take the fifth and sixth.
fn fixed_layouts(size: Size, stones: u32) -> Vec<Vec<Point>> {
    let lines = size.width();
    let has_center = lines % 2 == 1 && lines >= 9;
    let most = if has_center { 9 } else { 4 };
    if size.height() != lines || lines < 7 || !(2..=most).contains(&stones) {
        return Vec::new();
    }
    let near = if lines >= 12 { 3 } else { 2 };
    let (middle, far) = (lines / 2, lines - 1 - near);
    let corners = [(far, near), (near, far), (far, far), (near, near)];
    let sides = [(near, middle), (far, middle), (middle, near), (middle, far)];

    let with_center = stones >= 5 && stones % 2 == 1;
    let round_the_edge = stones as usize - usize::from(with_center);
    let layout = |order: [(u8, u8); 8]| -> Vec<Point> {
        let center = with_center.then_some((middle, middle));
        let points = order.into_iter().take(round_the_edge).chain(center);
        points.map(|(column, row)| Point::at(column, row)).collect()
    };
    let ([a, b, c, d], [e, f, g, h]) = (corners, sides);
    let mut layouts = vec![layout([a, b, c, d, e, f, g, h])];
    if matches!(stones, 3 | 6 | 7) {
        layouts.push(layout([a, b, d, c, g, h, e, f]));
    }
    layouts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_follow_the_star_points() {
        let layouts = |lines, stones| {
            format!("{:?}", fixed_layouts(Size::new(lines, lines).unwrap(), stones))
        };
        assert_eq!(layouts(19, 3), "[[pd, dp, pp], [pd, dp, dd]]");
        assert_eq!(layouts(9, 5), "[[gc, cg, gg, cc, ee]]");
        assert_eq!(layouts(19, 10), "[]");
        assert_eq!(layouts(8, 5), "[]");
    }
}
