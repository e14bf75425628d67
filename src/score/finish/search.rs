//! Best play in one local area, by alpha-beta search on the territory count.

use super::choices::{Choice, LocalGame, Map, Turn};
use crate::go::{ByColor, Color, Point};

/// The search is repeated with more choices tried in each position, until it has tried them all.
const WIDTHS: [usize; 5] = [1, 2, 3, 5, usize::MAX];

/// The work that one local area may take, in positions read for threats. Time is no measure, because
/// the answer must be the same on every machine.
const EFFORT: u32 = 2500;
/// Once this much is spent, a wider search would nearly always run out.
const LAST_START: u32 = 1000;
/// Visiting a position whose threats are known costs this much less than reading one.
const NODES_PER_READING: u32 = 8;

/// The least and the greatest value of interest.
type Window = (i32, i32);
const UNBOUNDED: Window = (i32::MIN, i32::MAX);

/// The outcome of best play.
pub(super) struct Line {
    /// Black's territory and prisoners less White's, over the whole board.
    pub value: i32,
    pub moves: Vec<(Point, Color)>,
    /// One side had to be given time to protect stones that were otherwise doomed.
    pub needed_warning: bool,
}

pub(super) struct Solution {
    /// The line of best play with each side going first.
    pub lines: ByColor<Line>,
    /// Every choice was tried.
    pub is_complete: bool,
}

pub(super) fn solve(game: &mut LocalGame) -> Solution {
    let mut search =
        Search { width: WIDTHS[0], known: Map::default(), nodes: 0, has_skipped: false };
    let mut solution = search.run(game);

    for &width in &WIDTHS[1..] {
        if solution.is_complete || search.effort(game) > LAST_START {
            break;
        }
        search = Search { width, known: Map::default(), has_skipped: false, ..search };
        let wider = search.run(game);
        if search.is_spent(game) {
            break;
        }
        solution = wider;
    }
    solution
}

/// The value that a search of one position has shown, or a bound on it.
#[derive(Clone, Copy)]
enum Known {
    Exactly(i32, Option<Choice>),
    AtLeast(i32),
    AtMost(i32),
}

struct Search {
    width: usize,
    known: Map<(u64, Turn), Known>,
    nodes: u32,
    has_skipped: bool,
}

impl Search {
    fn run(&mut self, game: &mut LocalGame) -> Solution {
        let lines = ByColor::from_fn(|color| {
            let turn = Turn { color, waits: 0 };
            let mut line = Line {
                value: self.value(game, turn, UNBOUNDED),
                moves: Vec::new(),
                needed_warning: false,
            };
            self.follow(game, turn, &mut line);
            line
        });
        Solution { lines, is_complete: !self.has_skipped }
    }

    /// Whether the search has used up its effort. The narrowest search is always seen through. A
    /// wider one that runs out is thrown away.
    fn is_spent(&self, game: &LocalGame) -> bool {
        self.width > 1 && self.effort(game) > EFFORT
    }

    fn effort(&self, game: &LocalGame) -> u32 {
        game.readings + self.nodes / NODES_PER_READING
    }

    /// Adds the moves of best play from here on to `line`.
    fn follow(&mut self, game: &mut LocalGame, turn: Turn, line: &mut Line) {
        self.value(game, turn, UNBOUNDED);
        let Some(&Known::Exactly(_, mut choice)) = self.known.get(&(game.hash(), turn)) else {
            return;
        };
        if let Some(Choice::Warn(point)) = choice {
            line.needed_warning = true;
            choice = self.best_prevention(game, turn, point, UNBOUNDED).map(|(_, choice)| choice);
        }
        match choice {
            Some(Choice::Play(point, color)) => {
                line.moves.push((point, color));
                game.after(point, color, |game| self.follow(game, turn_after(color), line));
            }
            Some(Choice::Wait) => self.follow(game, waited(turn), line),
            Some(Choice::Warn(_)) | None => {}
        }
    }

    fn value(&mut self, game: &mut LocalGame, turn: Turn, window: Window) -> i32 {
        let key = (game.hash(), turn);
        match self.known.get(&key) {
            Some(&Known::Exactly(value, _)) => return value,
            Some(&Known::AtLeast(value)) if value >= window.1 => return value,
            Some(&Known::AtMost(value)) if value <= window.0 => return value,
            _ if self.is_spent(game) => return 0,
            _ => self.nodes += 1,
        }
        let (chooser, choices) = game.choices(turn);
        let best = self.best_of(game, turn, chooser, &choices, window);
        let value = best.map_or_else(|| game.judged.territory_lead(), |(value, _)| value);
        let known = match best {
            Some(_) if value >= window.1 => Known::AtLeast(value),
            Some(_) if value <= window.0 => Known::AtMost(value),
            _ => Known::Exactly(value, best.map(|(_, choice)| choice)),
        };
        self.known.insert(key, known);
        value
    }

    fn best_of(
        &mut self,
        game: &mut LocalGame,
        turn: Turn,
        chooser: Color,
        choices: &[Choice],
        mut window: Window,
    ) -> Option<(i32, Choice)> {
        let mut best: Option<(i32, Choice)> = None;
        for (tried, &choice) in choices.iter().enumerate() {
            if best.is_some() && tried >= self.width {
                self.has_skipped = true;
                break;
            }
            let value = match choice {
                Choice::Play(point, color) => {
                    game.after(point, color, |game| self.value(game, turn_after(color), window))
                }
                Choice::Wait => self.value(game, waited(turn), window),
                Choice::Warn(point) => match self.best_prevention(game, turn, point, window) {
                    Some((value, _)) => value,
                    None => continue,
                },
            };
            if best.is_none_or(|(known, _)| (value - known) * chooser.sign() > 0) {
                best = Some((value, choice));
            }
            window = match chooser {
                Color::Black => (window.0.max(value), window.1),
                Color::White => (window.0, window.1.min(value)),
            };
            if window.0 >= window.1 {
                break;
            }
        }
        best
    }

    fn best_prevention(
        &mut self,
        game: &mut LocalGame,
        turn: Turn,
        point: Point,
        window: Window,
    ) -> Option<(i32, Choice)> {
        let preventions = game.preventions(point, turn.color);
        self.best_of(game, turn, turn.color.opponent(), &preventions, window)
    }
}

fn turn_after(mover: Color) -> Turn {
    Turn { color: mover.opponent(), waits: 0 }
}

fn waited(turn: Turn) -> Turn {
    Turn { color: turn.color.opponent(), waits: turn.waits + 1 }
}
