//! Plays out a game that stopped before its dame were filled.

mod area;
mod border;
mod choices;
mod ko;
mod memory;
mod needless;
mod race;
mod reader;
mod search;
mod threat;
mod working;

use super::board::{JudgedBoard, Ownership};
use crate::go::{ByColor, Color, Point};
use choices::LocalGame;
use search::Line;
use threat::{Threat, ThreatFinder};
use working::WorkingBoard;

pub(super) use ko::with_kos_connected;

/// A local area with more points is filled like plain dame. No real game has one, and the search
/// recurses once for each move.
const LARGEST_AREA: usize = 120;

/// A move that finishing has added to the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddedMove {
    /// The side that plays the move.
    pub color: Color,
    /// The point that is played.
    pub point: Point,
    /// The reason for the move.
    pub purpose: Purpose,
}

/// Why a move was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// The move fills a neutral point.
    Dame,
    /// The move guards against a capture, inside its own territory (teire).
    Protection,
    /// The move ends a ko that was left open.
    Ko,
}

/// The things that made the finishing less than certain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubts {
    /// The points that each side would have gained by playing first in the local areas.
    pub could_gain: ByColor<u32>,
    /// Living chains that could be captured, and that no move would save.
    pub lost_chains: u32,
    /// Local areas where one side had to be given time to protect its stones.
    pub warnings: u32,
    /// Local areas too large to try every order of play in.
    pub unsolved_areas: u32,
    /// Protective moves that the search of the local areas had not foreseen.
    pub surprises: u32,
    /// The game was finished again, with such stones watched from the start.
    pub second_tries: u32,
    /// Dead stones had to be hemmed in or captured.
    pub races: u32,
}

pub(crate) struct Finished {
    pub judged: JudgedBoard,
    pub moves: Vec<AddedMove>,
    pub doubts: Doubts,
    /// A stone of each living chain that could be captured, and that no move would save.
    pub lost: Vec<Point>,
}

impl Finished {
    pub fn as_is(judged: JudgedBoard) -> Finished {
        Finished { judged, moves: Vec::new(), doubts: Doubts::default(), lost: Vec::new() }
    }
}

struct Finishing {
    /// The stones that turned out to need a move although they had seemed solid. A second try searches
    /// the dame round them too.
    suspects: Vec<Point>,
    judged: WorkingBoard,
    moves: Vec<AddedMove>,
    doubts: Doubts,
    lost: Vec<Point>,
}

pub(super) fn finish(judged: &JudgedBoard, ownership: &Ownership, to_play: Color) -> Finished {
    let board = WorkingBoard::new(judged.clone());
    let start = || Finishing {
        suspects: Vec::new(),
        judged: board.clone(),
        moves: Vec::new(),
        doubts: Doubts::default(),
        lost: Vec::new(),
    };
    let mut game = play_out(start(), ownership, to_play);
    if !game.suspects.is_empty() {
        let again =
            play_out(Finishing { suspects: game.suspects.clone(), ..start() }, ownership, to_play);
        if again.doubts.surprises < game.doubts.surprises {
            game = again;
            game.doubts.second_tries += 1;
        }
    }
    let precautions = race::precautions(&game.judged);
    if !precautions.is_empty() {
        game = start();
        for (point, color) in precautions {
            if game.judged.may_play(point, color) {
                game.play(point, color);
            }
        }
        game.doubts.races += 1;
        game = play_out(game, ownership, to_play);
    }
    Finished {
        judged: JudgedBoard::clone(&game.judged),
        moves: game.moves,
        doubts: game.doubts,
        lost: game.lost,
    }
}

fn play_out(mut game: Finishing, ownership: &Ownership, to_play: Color) -> Finishing {
    game.judged.mark_sure_territory(ownership);
    game.judged.find_expendable();
    let (mut start, fixed) = (game.judged.clone(), game.moves.len());
    for (point, color) in ko::settle(&game.judged) {
        game.play_for(Purpose::Ko, point, color);
    }
    let mut finder = ThreatFinder::new(&game.judged);
    for stone in std::mem::take(&mut game.suspects) {
        finder.distrust(&game.judged, stone);
    }
    game.give_up_lost_chains(&finder);
    let first = game.moves.last().map_or(to_play, |last| last.color.opponent());
    game.play_areas(&finder, first);
    game.fill_plain_dame(to_play);
    game.answer_last_threats();
    game.lost.iter().for_each(|&chain| start.give_up(chain));
    let mut added = game.moves.split_off(fixed);
    needless::drop_protections(&start, &mut added, &mut game.judged);
    game.moves.extend(added);
    game
}

impl Finishing {
    fn play_for(&mut self, purpose: Purpose, point: Point, color: Color) {
        self.judged.play(point, color);
        self.moves.push(AddedMove { color, point, purpose });
    }

    fn play(&mut self, point: Point, color: Color) {
        let is_free = border::is_free_for(&self.judged, point, color);
        self.play_for(if is_free { Purpose::Dame } else { Purpose::Protection }, point, color);
    }

    /// Stops reading the living chains that no move would save. The players have agreed that they
    /// live, whatever the reader thinks.
    fn give_up_lost_chains(&mut self, finder: &ThreatFinder) {
        for target in self.judged.board.chains().collect::<Vec<_>>() {
            if let Some(victim) = self.judged.living(target)
                && finder.is_fragile(&self.judged, target)
                && let Some(point) = reader::find_attack(&mut self.judged, target)
                && (Threat { victim, target, point }).answers(&mut self.judged).is_empty()
            {
                self.judged.give_up(target);
                self.doubts.lost_chains += 1;
                self.lost.push(target);
            }
        }
    }

    fn play_areas(&mut self, finder: &ThreatFinder, mut first: Color) {
        let mut solved: Vec<ByColor<Line>> = Vec::new();
        for area in area::find(&self.judged, finder) {
            if area.points.len() > LARGEST_AREA {
                self.doubts.unsolved_areas += 1;
                continue;
            }
            let mut game = LocalGame::new(&mut self.judged, finder, &area);
            let solution = search::solve(&mut game);
            self.doubts.unsolved_areas += u32::from(!solution.is_complete);
            solved.push(solution.lines);
        }
        let stake = |lines: &ByColor<Line>| lines.black.value.abs_diff(lines.white.value);
        tiny_sort::stable::sort_by_key(&mut solved, |lines| std::cmp::Reverse(stake(lines)));
        for lines in solved {
            let mut line = &lines[first];
            if stake(&lines) > 0 {
                // The players saw nothing left to gain. So a gain is more likely a flaw in our
                // reading than in theirs, and the line that leaves the fewest points is the truer.
                first = first.opponent();
                line =
                    if lines[first].moves.len() > line.moves.len() { &lines[first] } else { line };
                let other = lines.black.value + lines.white.value - line.value;
                self.doubts.could_gain
                    [if other > line.value { Color::Black } else { Color::White }] += stake(&lines);
            }
            self.doubts.warnings += u32::from(line.needed_warning);
            for &(point, color) in &line.moves {
                // Local areas are only nearly independent, so another may have taken the point.
                if self.judged.may_play(point, color) {
                    self.play(point, color);
                }
            }
        }
    }

    /// Shares out the plain dame so that in the end the sides have had equal turns, as area scoring
    /// needs.
    fn fill_plain_dame(&mut self, to_play: Color) {
        let neutral = self.judged.neutral_points();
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
            let judged = &mut self.judged;
            let dame = options.find(|&(point, color)| {
                border::can_advance(judged, point, color)
                    && judged.with_stone(point, color, |judged| {
                        reader::find_attack(judged, point).is_none()
                    })
            });
            let Some((point, color)) = dame else { break };
            self.play(point, color);
        }
    }

    /// Looks at every chain once more, trusting none.
    fn answer_last_threats(&mut self) {
        let finder = ThreatFinder::wary(&self.judged);
        for victim in Color::BOTH {
            for _ in 0..self.judged.size().area() {
                let Some(threat) = finder.find_anywhere(&mut self.judged, victim) else {
                    break;
                };
                self.doubts.surprises += 1;
                self.suspects.extend(self.judged.board.stones(threat.target));

                match threat.answers(&mut self.judged).first() {
                    Some(&point) => self.play(point, victim),
                    None => self.judged.give_up(threat.target),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
