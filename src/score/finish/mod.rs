//! Plays out a game that stopped before its dame were filled.

mod border;
mod choices;
mod ko;
mod locale;
mod search;
mod siege;
mod threat;

use super::playout::Ownership;
use super::reader;
use super::scene::Scene;
use crate::go::{ByColor, Color, Point};
use choices::LocalGame;
use search::Line;
use threat::{Lookout, Threat};

pub(super) use ko::with_kos_connected;

/// A locale with more points is filled like plain dame. No real game has one, and the search
/// recurses once for each move.
const LARGEST_LOCALE: usize = 120;

/// A move that finishing has added to the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AddedMove {
    /// Who plays it.
    pub color: Color,
    /// Where.
    pub point: Point,
    /// Why.
    pub purpose: Purpose,
}

/// Why a move was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Purpose {
    /// It fills a neutral point.
    Dame,
    /// It guards against a capture, inside its own territory (teire).
    Protection,
    /// It ends a ko that was left open.
    Ko,
}

/// What made the finishing less than certain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doubts {
    pub kos: u32,
    /// Locales where it mattered who played first, and by how many points in all.
    pub open_locales: u32,
    pub open_points: u32,
    /// Living chains that could be captured, and that no move would save.
    pub lost_chains: u32,
    /// Locales where one side had to be given time to protect its stones.
    pub warnings: u32,
    /// Locales too large to try every order of play in.
    pub unsolved_locales: u32,
    /// Protective moves that the search of the locales had not foreseen.
    pub surprises: u32,
    /// Dead stones had to be hemmed in or captured.
    pub sieges: u32,
}

pub(super) struct Finished {
    pub scene: Scene,
    pub moves: Vec<AddedMove>,
    pub doubts: Doubts,
}

impl Finished {
    pub fn as_is(scene: Scene) -> Finished {
        Finished { scene, moves: Vec::new(), doubts: Doubts::default() }
    }
}

pub(super) fn finish(scene: &Scene, ownership: &Ownership, to_play: Color) -> Finished {
    let game = play_out(Finished::as_is(scene.clone()), ownership, to_play);
    let precautions = siege::precautions(&game.scene);
    if precautions.is_empty() {
        return game;
    }
    let mut game = Finished::as_is(scene.clone());
    for (point, color) in precautions {
        if game.scene.may_play(point, color) {
            game.play(point, color);
        }
    }
    game.doubts.sieges += 1;
    play_out(game, ownership, to_play)
}

fn play_out(mut game: Finished, ownership: &Ownership, to_play: Color) -> Finished {
    game.scene.fence(ownership);
    game.scene.find_expendable();
    for (point, color) in ko::settle(&game.scene) {
        game.play_for(Purpose::Ko, point, color);
        game.doubts.kos += 1;
    }
    let lookout = Lookout::new(&game.scene);
    game.give_up_lost_chains(&lookout);
    let first = game.moves.last().map_or(to_play, |last| last.color.opponent());
    game.play_locales(&lookout, first);
    game.fill_plain_dame(to_play);
    game.answer_last_threats();
    game
}

impl Finished {
    fn play_for(&mut self, purpose: Purpose, point: Point, color: Color) {
        self.scene.play(point, color);
        self.moves.push(AddedMove { color, point, purpose });
    }

    fn play(&mut self, point: Point, color: Color) {
        let is_free = border::is_free_for(&self.scene, point, color);
        self.play_for(if is_free { Purpose::Dame } else { Purpose::Protection }, point, color);
    }

    /// The players have agreed that these live, whatever the reader thinks.
    fn give_up_lost_chains(&mut self, lookout: &Lookout) {
        for target in self.scene.goban.chains().collect::<Vec<_>>() {
            if let Some(victim) = self.scene.living(target)
                && lookout.is_fragile(&self.scene, target)
                && let Some(point) = reader::find_attack(&mut self.scene, target)
                && (Threat { victim, target, point }).answers(&mut self.scene).is_empty()
            {
                self.scene.give_up(target);
                self.doubts.lost_chains += 1;
            }
        }
    }

    fn play_locales(&mut self, lookout: &Lookout, mut first: Color) {
        let mut solved: Vec<ByColor<Line>> = Vec::new();
        for locale in locale::find(&self.scene, lookout) {
            if locale.points.len() > LARGEST_LOCALE {
                self.doubts.unsolved_locales += 1;
                continue;
            }
            let mut game = LocalGame::new(&mut self.scene, lookout, &locale);
            let solution = search::solve(&mut game);

            self.doubts.unsolved_locales += u32::from(!solution.is_complete);
            solved.push(solution.lines);
        }
        let stake = |lines: &ByColor<Line>| lines.black.value.abs_diff(lines.white.value);
        solved.sort_by_key(|lines| std::cmp::Reverse(stake(lines)));
        for lines in solved {
            let mut line = &lines[first];
            if stake(&lines) > 0 {
                // The players saw nothing left to gain. So a gain is more likely a flaw in our
                // reading than in theirs, and the line that leaves the fewest points is the truer.
                first = first.opponent();
                line =
                    if lines[first].moves.len() > line.moves.len() { &lines[first] } else { line };
                self.doubts.open_locales += 1;
                self.doubts.open_points += stake(&lines);
            }
            self.doubts.warnings += u32::from(line.needed_warning);
            for &(point, color) in &line.moves {
                // Locales are only nearly independent, so another may have taken the point.
                if self.scene.may_play(point, color) {
                    self.play(point, color);
                }
            }
        }
    }

    /// Shares them out so that in the end the sides have had equal turns, as area scoring needs.
    fn fill_plain_dame(&mut self, to_play: Color) {
        let neutral = self.scene.neutral_points();
        for _ in 0..neutral.len() {
            let turns = |color| self.moves.iter().filter(|mv| mv.color == color).count();
            let behind = if turns(to_play) <= turns(to_play.opponent()) {
                to_play
            } else {
                to_play.opponent()
            };
            let mut options = [behind, behind.opponent()]
                .into_iter()
                .flat_map(|color| neutral.iter().map(move |&point| (point, color)));
            let scene = &mut self.scene;
            let dame = options.find(|&(point, color)| {
                border::can_advance(scene, point, color)
                    && scene.with_stone(point, color, |scene| {
                        reader::find_attack(scene, point).is_none()
                    })
            });
            let Some((point, color)) = dame else { break };
            self.play(point, color);
        }
    }

    /// Looks at every chain once more, trusting none.
    fn answer_last_threats(&mut self) {
        let lookout = Lookout::wary(&self.scene);
        let everywhere: Vec<Point> =
            self.scene.size().points().filter(|&point| self.scene.goban.is_empty(point)).collect();
        for victim in Color::BOTH {
            for _ in 0..everywhere.len() {
                let Some(threat) = lookout.find(&mut self.scene, victim, &everywhere) else {
                    break;
                };
                self.doubts.surprises += 1;
                match threat.answers(&mut self.scene).first() {
                    Some(&point) => self.play(point, victim),
                    None => self.scene.give_up(threat.target),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
