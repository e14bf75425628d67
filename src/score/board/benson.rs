//! Benson's proof of life: chains that cannot be captured even if their owner always passes.

use super::{Cell, ChainBoard};
use crate::go::{Color, Point, PointMap};

/// A connected area that holds no stone of the side being tested.
struct Region {
    points: Vec<Point>,
    /// The heads of the chains round the region.
    borders: Vec<Point>,
    /// The chains that have every empty point of the region as a liberty.
    vital_to: Vec<Point>,
}

/// The owner of each point that no sequence of enemy moves can take: the proven chains, and the
/// eyes that prove them, with any enemy stones inside.
pub(crate) fn settled(board: &ChainBoard) -> PointMap<Option<Color>> {
    let mut owners = PointMap::new(board.size(), None);
    for color in Color::BOTH {
        let mut regions = regions(board, color);
        let mut eyes = PointMap::new(board.size(), 0_u16);
        loop {
            eyes.fill(0);
            regions.iter().flat_map(|region| &region.vital_to).for_each(|&chain| eyes[chain] += 1);
            let before = regions.len();
            regions.retain(|region| region.borders.iter().all(|&chain| eyes[chain] >= 2));
            if regions.len() == before {
                break;
            }
        }
        let stones = board
            .size()
            .points()
            .filter(|&point| board.is(point, color) && eyes[board.head(point)] >= 2);
        for point in stones.chain(regions.into_iter().flat_map(|region| region.points)) {
            owners[point] = Some(color);
        }
    }
    owners
}

/// The stones inside pass-alive territory: a region that only proven chains enclose, and that has no
/// room for two eyes, because at most one of its points is out of touch with those chains.
pub(crate) fn in_pass_alive_territory(board: &ChainBoard) -> Vec<Point> {
    let (owners, mut stones) = (settled(board), Vec::new());
    for color in Color::BOTH {
        let mut seen = PointMap::new(board.size(), false);
        let walls =
            |point: Point| point.neighbors().into_iter().filter(move |&next| board.is(next, color));
        for start in board.size().points() {
            let region = seen
                .flood(start, |point| board.cell(point) != Cell::Wall && !board.is(point, color));
            let mut round = region.iter().flat_map(|&point| walls(point)).peekable();
            let is_enclosed =
                round.peek().is_some() && round.all(|wall| owners[wall] == Some(color));
            let inner = region.iter().filter(|&&point| walls(point).next().is_none()).count();
            if is_enclosed && inner <= 1 {
                stones.extend(region.into_iter().filter(|&point| !board.is_empty(point)));
            }
        }
    }
    stones
}

/// The regions that are vital to at least one chain.
fn regions(board: &ChainBoard, color: Color) -> Vec<Region> {
    let mut seen = PointMap::new(board.size(), false);
    let is_inside = |point| board.cell(point) != Cell::Wall && !board.is(point, color);
    let region = |points: Vec<Point>| {
        let mut empty = points.iter().filter(|&&point| board.is_empty(point));
        let mut vital_to = board.chains_beside(*empty.next()?, color);
        for &point in empty {
            vital_to.retain(|&mut chain| {
                point.neighbors().iter().any(|&next| board.head(next) == chain)
            });
            vital_to.first()?;
        }
        vital_to.first()?;
        let borders = points.iter().flat_map(|&point| board.chains_beside(point, color)).collect();
        Some(Region { points, borders, vital_to: vital_to.to_vec() })
    };
    board.size().points().map(|point| seen.flood(point, is_inside)).filter_map(region).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::board;

    fn proven(diagram: &str) -> usize {
        let board = ChainBoard::new(&board(diagram));
        let owners = settled(&board);
        board.size().points().filter(|&point| owners[point] == Some(Color::Black)).count()
    }

    #[test]
    fn two_eyes_prove_the_chain_and_what_is_inside_them() {
        assert_eq!(proven(".X.OX.. XXXXX.. ....... ......."), 10);
    }

    #[test]
    fn a_stone_is_in_pass_alive_territory_only_where_two_eyes_have_no_room() {
        let lifted = |diagram| in_pass_alive_territory(&ChainBoard::new(&board(diagram))).len();
        assert_eq!(lifted(".X.XO. XXXX.. .X.XXX"), 1);
        assert_eq!(lifted(".X.XO.. XXXX... .X.XXXX"), 0);
    }

    #[test]
    fn one_eye_and_a_false_one_prove_nothing() {
        assert_eq!(proven(".X.XO.. XXXOO.. ....... ......."), 0);
    }
}
