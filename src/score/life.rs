//! Decides which stones are dead: by proof where there is one, by rule, and else by playouts.

use super::count::{Seki, Survey};
use super::goban::Goban;
use super::playout::{Ownership, Playouts};
use super::scene::Scene;
use super::{benson, bent_four};
use crate::go::{Point, PointMap, Rules};

/// Playouts are run in rounds, up to each total in turn, until every chain's fate is at least as
/// one-sided as the round asks.
const ROUNDS: [(u32, f32); 4] = [(6, 0.8), (14, 0.6), (32, 0.4), (80, 0.0)];

pub(super) struct Life {
    pub is_dead: PointMap<bool>,
    pub ownership: Ownership,
}

/// How far a chain tends to survive, from -1 to 1.
pub(super) fn vitality(goban: &Goban, ownership: &Ownership, chain: Point) -> f32 {
    goban.get(chain).map_or(0.0, |color| ownership.mean_share(goban.stones(chain), color))
}

pub(super) fn judge(goban: &Goban, rules: &Rules) -> Life {
    let settled = benson::settled(goban);
    let mut playouts = Playouts::new(goban, &settled);
    let unproven: Vec<Point> = goban.chains().filter(|&chain| settled[chain].is_none()).collect();
    for (total, clarity) in ROUNDS {
        let ownership = playouts.run_to(total);
        if unproven.iter().all(|&chain| vitality(goban, ownership, chain).abs() >= clarity) {
            break;
        }
    }
    let ownership = playouts.into_ownership();
    let mut is_dead = PointMap::new(goban.size(), false);
    for chain in goban.chains() {
        let dies = settled[chain]
            .map_or(vitality(goban, &ownership, chain) < 0.0, |owner| !goban.is(chain, owner));
        goban.stones(chain).for_each(|stone| is_dead[stone] = dies);
    }
    spare_unenclosed(goban, &ownership, &mut is_dead);

    rule_on_bent_fours(goban, rules, &mut is_dead);
    Life { is_dead, ownership }
}

/// Stones that could still join their friends are left on the board, unless they nearly always die.
fn spare_unenclosed(goban: &Goban, ownership: &Ownership, is_dead: &mut PointMap<bool>) {
    const HOPELESS: f32 = -0.6;
    for point in Scene::new(goban.clone(), |point| is_dead[point]).neutral_points() {
        is_dead[point] &= vitality(goban, ownership, point) < HOPELESS;
    }
}

/// Japanese and Korean rules call the group dead. Under the others the ko must be played, and the
/// attacker wins it unless a seki elsewhere holds a ko threat that cannot be removed.
fn rule_on_bent_fours(goban: &Goban, rules: &Rules, is_dead: &mut PointMap<bool>) {
    for shape in bent_four::find(goban) {
        let mut besiegers = shape.around.iter().flat_map(|stone| stone.neighbors());
        let is_attackers = |point| {
            goban.get(point) == goban.get(shape.inside[0]) && !shape.inside.contains(&point)
        };
        if besiegers.any(|point| is_attackers(point) && is_dead[point]) {
            continue;
        }
        shape.inside.iter().for_each(|&stone| is_dead[stone] = false);
        shape.around.iter().for_each(|&stone| is_dead[stone] = true);
        if !rules.kills_bent_four()
            && Survey::of(&Scene::new(goban.clone(), |point| is_dead[point]), Seki::FacingGroups)
                .has_seki()
        {
            shape.around.iter().for_each(|&stone| is_dead[stone] = false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::diagram::{board, labelled};

    /// The stones drawn in lower case, and no others, are found dead.
    #[track_caller]
    fn assert_judged(rules: Rules, diagram: &str) {
        let goban = Goban::new(&board(diagram));
        let life = judge(&goban, &rules);
        let dead: Vec<Point> = goban.size().points().filter(|&point| life.is_dead[point]).collect();
        assert_eq!(dead, labelled(diagram, "xo"));
    }

    #[test]
    fn room_for_two_eyes_lives_and_room_for_one_dies() {
        assert_judged(Rules::JAPANESE, "....OX.X.Xo.. OOOOOXXXXXooo XXXXXX.X.XXXX");
    }

    #[test]
    fn a_big_eye_with_its_vital_point_taken_is_one_eye() {
        assert_judged(Rules::JAPANESE, ".X.oX.X. ooooXXXX XXXXX.X.");
    }

    #[test]
    fn a_seki_stands() {
        assert_judged(Rules::JAPANESE, ".XXX.OX.X. OOOOOOXXXX XXXXXXX.X.");
    }

    #[test]
    fn bent_four_dies_unless_the_rules_let_a_seki_supply_ko_threats() {
        let alone = "XX.oX.X.XXXXXXX XoooXXXXXXXXXXX .oXXXXXXXXXXXXX ooX.X.XXXXXXXXX";
        let with_seki = "XX.oX.XXO.XXX.O XoooXXXXOOOOOOO .oXXXXXXXXXXXXX ooX.X.XXXXXXXXX";
        assert_judged(Rules::JAPANESE, alone);
        assert_judged(Rules::CHINESE, alone);
        assert_judged(Rules::JAPANESE, with_seki);
        assert_judged(Rules::CHINESE, &with_seki.to_uppercase());
    }
}
