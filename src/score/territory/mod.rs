//! Says whose each point is, once it is known which stones live.

mod eye;
mod network;

use super::board::JudgedBoard;
use crate::go::{ByColor, Color, Point, PointMap, Rules, Scoring, Size, Tax};
use eye::Eyes;
pub(crate) use network::Group;
use network::Network;

/// Which groups without two eyes are taken to live in seki.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seki {
    /// Every such group: somebody has said that they live, and there is no other way that they
    /// could.
    AnyGroup,
    /// Only a group that faces another such group. A group that survives the playouts by itself has
    /// eyes that we missed.
    FacingGroups,
}

/// Points that a server counts, although the rules do not.
#[derive(Clone, Copy, Default)]
pub(crate) struct Habits {
    /// A false eye that would have to be filled.
    pub counts_false_eyes: bool,
    /// The eyes of a group in seki.
    pub counts_sekis: bool,
}

/// Who owns what on a board that still holds its dead stones.
#[derive(Clone)]
pub(crate) struct Holdings {
    /// The owner of each point. A stone is alive if its own side owns its point.
    pub owners: PointMap<Option<Color>>,
    pub groups: ByColor<u32>,
}

/// The enclosed points of a position, sorted by what the different rules make of them.
pub(crate) struct Enclosures {
    /// The side that alone encloses each open point.
    pub enclosed_by: PointMap<Option<Color>>,
    /// The points that a group in seki encloses.
    pub in_seki: PointMap<bool>,
    /// The points that would have to be filled once the dame were.
    pub is_false_eye: PointMap<bool>,
    /// The groups that live on their own.
    pub groups: ByColor<u32>,
    /// The groups that live in seki, each with the points that it encloses.
    pub eyeless: Vec<Group>,
}

impl Enclosures {
    pub fn has_seki(&self) -> bool {
        !self.eyeless.is_empty()
    }

    /// Living stones and the territory that `rules` count.
    pub fn holdings(&self, judged: &JudgedBoard, rules: &Rules, habits: Habits) -> Holdings {
        let skips_false_eyes = rules.scoring == Scoring::Territory && !habits.counts_false_eyes;
        let skips_sekis = rules.tax != Tax::None && !habits.counts_sekis;
        let counts = |point| {
            !(skips_sekis && self.in_seki[point] || skips_false_eyes && self.is_false_eye[point])
        };
        let owner =
            |point| judged.living(point).or(self.enclosed_by[point].filter(|_| counts(point)));
        Holdings { owners: PointMap::from_fn(judged.size(), owner), groups: self.groups }
    }

    pub fn of(judged: &JudgedBoard, seki: Seki) -> Enclosures {
        let size = judged.size();
        let mut regions = judged.regions();
        regions.retain(|region| region.owner().is_some());
        let mut enclosed_by = PointMap::new(size, None);
        for region in &regions {
            region.points.iter().for_each(|&point| enclosed_by[point] = region.owner());
        }
        let network = Network::new(judged, &enclosed_by);
        let hanging = PointMap::from_fn(size, |point| network.parts_hanging_on(point));
        let is_false = PointMap::from_fn(size, |point| !hanging[point].is_empty());
        let mut eyes = Eyes::new(judged, &regions, &is_false);
        let mut has_eyes = |points: &[Point], color, wanted: u32| {
            eyes.has(points, wanted.saturating_sub(network.loose_eyes(points, color)))
        };

        // A false eye has to be filled only if the stones that hang on it have no eye of their own.
        let mut is_false_eye = PointMap::new(size, false);
        for point in size.points() {
            if enclosed_by[point]
                .is_some_and(|color| hanging[point].iter().any(|part| !has_eyes(part, color, 1)))
            {
                is_false_eye[point] = true;
                // A stone thrown in has to be captured, which fills the next point too.
                for next in point.neighbors().into_iter().filter(|_| judged.dead(point).is_some()) {
                    is_false_eye[next] = true;
                }
            }
        }

        let all_groups = network.groups();
        let mut short_of_eyes: Vec<&Group> =
            all_groups.iter().filter(|(color, points)| !has_eyes(points, *color, 2)).collect();
        if seki == Seki::FacingGroups {
            keep_facing(&mut short_of_eyes, size);
        }
        let mut in_seki = PointMap::new(size, false);
        let mut groups = ByColor::from_fn(|color| {
            all_groups.iter().filter(|(of, _)| *of == color).count() as u32
        });
        for (color, points) in &short_of_eyes {
            groups[*color] -= 1;
            points.iter().for_each(|&point| in_seki[point] = true);
        }
        Enclosures {
            enclosed_by,
            in_seki,
            is_false_eye,
            groups,
            eyeless: short_of_eyes.into_iter().cloned().collect(),
        }
    }
}

/// Keeps the groups that touch an enemy group in the same list.
fn keep_facing(groups: &mut Vec<&Group>, size: Size) {
    let mut held_by = PointMap::new(size, ByColor::<bool>::default());
    for (color, points) in groups.iter() {
        points.iter().for_each(|&point| held_by[point][*color] = true);
    }
    groups.retain(|(color, points)| {
        points
            .iter()
            .flat_map(|point| point.neighbors())
            .any(|next| held_by[next][color.opponent()])
    });
}

#[cfg(test)]
mod tests;
