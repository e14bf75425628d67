//! The star points on which a fixed handicap is placed.

use super::{Point, Size};

/// The customary layouts of `stones` handicap stones, the commonest first. Servers disagree on
/// the third stone, and on which sides take the fifth and sixth.
pub(crate) fn fixed_layouts(size: Size, stones: u32) -> Vec<Vec<Point>> {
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
