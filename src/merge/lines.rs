//! A key for the line of play that leads to each node, the same in every copy of a game.
//!
//! Setup is known by the position that it leaves, and so is a handicap, however it is written. From
//! there on each stone changes the key. A pass changes only the node's place, and a node with no
//! play changes neither.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::document::{Document, Property, Value};
use crate::go::{Board, Color, PackedMove, PlayedBoard, Point, Rules, Size, Symmetry, zobrist};

/// The line of play up to one node.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub key: u64,
    /// The key, with the passes since the last stone mixed in. A node's properties stand at its place.
    pub place: u64,
    /// The node's parent. The root is its own parent.
    pub parent: u32,
    pub step: Addition,
    pub is_main: bool,
    /// The node has more than one child.
    pub is_fork: bool,
    /// The number of moves from the root, passes included.
    pub moves: u32,
    /// The stones played since the last position was set up. Black's moves before White's first
    /// count as part of that position.
    pub stones: u32,
    pub position: Position,
}

/// The play that a node adds to its parent's line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Addition {
    Nothing,
    Pass(Color),
    /// Setup that changes the board. The root counts as this.
    Setup,
    /// A stone that is played. It has no point if the move names none of the board.
    Stone(Option<Point>, Color),
}

/// The kind of position that was last set up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Empty,
    /// Only Black has stones.
    Handicap,
    Composed,
}

impl Line {
    const ROOT: Line = Line {
        key: 0,
        place: 0,
        parent: 0,
        step: Addition::Setup,
        is_main: true,
        is_fork: false,
        moves: 0,
        stones: 0,
        position: Position::Empty,
    };

    pub fn changes_board(&self) -> bool {
        matches!(self.step, Addition::Setup | Addition::Stone(..))
    }
}

/// The line of each node of a game, in the order of the file. So the main line comes first.
pub(super) struct Lines {
    pub size: Size,
    pub all: Vec<Line>,
    /// For each node that sets up a position, its key in each of the eight symmetries.
    setups: Vec<[u64; 8]>,
    /// The nodes of the main line that only lead up to its first position, or place its handicap.
    /// The last of them completes it.
    pub opening: RangeInclusive<usize>,
}

/// Applies a node's properties to the board. A node of a document has setup or a move, and never
/// both.
fn carry_out(properties: &[Property], played: &mut PlayedBoard) -> Addition {
    let (size, mut step) = (played.board().size(), Addition::Nothing);
    for property in properties {
        if let Some(content) = property.id().setup_content() {
            let before = played.mark();
            property.points(size).for_each(|point| played.set_up(point, content));
            if played.changes_since(Some(before)).next().is_some() {
                step = Addition::Setup;
            }
        } else if let Some(color) = property.id().mover() {
            step = match property.values[0] {
                Value::Point(point) if size.contains(point) => {
                    played.play(PackedMove::new(point, color));
                    Addition::Stone(Some(point), color)
                }
                ref value if *value == Value::EMPTY => Addition::Pass(color),
                _ => Addition::Stone(None, color),
            };
        }
    }
    step
}

fn keys_of(board: &Board) -> [u64; 8] {
    let (size, mut keys) = (board.size(), [0; 8]);
    for (key, symmetry) in keys.iter_mut().zip(Symmetry::all()) {
        let turned = symmetry.size(size);
        *key = xxh3_64(&[turned.width(), turned.height()]);
        for (point, color) in board.stones() {
            *key ^= zobrist::key(symmetry.point(point, size), color);
        }
    }
    keys
}

fn position_of(board: &Board) -> Position {
    match board.stones().map(|(_, color)| color).max() {
        None => Position::Empty,
        Some(Color::Black) => Position::Handicap,
        Some(Color::White) => Position::Composed,
    }
}

fn mixed(mut key: u64) -> u64 {
    zobrist::splitmix(&mut key)
}

impl Lines {
    /// The lines of play of `document`. `implied` are the handicap stones that the record leaves
    /// out.
    pub fn of(document: &Document, size: Size, implied: &[Point]) -> Lines {
        let mut played = PlayedBoard::new(size, &Rules::JAPANESE);
        implied.iter().for_each(|&point| played.set_up(point, Some(Color::Black)));
        let (mut all, mut setups, mut marks) = (Vec::<Line>::new(), Vec::new(), Vec::new());
        document.for_each_node(|parent, properties| {
            let mut line = parent.map_or(Line::ROOT, |parent| all[parent]);
            (line.parent, line.is_fork) = (parent.unwrap_or(0) as u32, false);
            if let Some(fork) = parent.filter(|parent| parent + 1 != all.len()) {
                played.rewind(marks[fork]);
                (all[fork].is_fork, line.is_main) = (true, false);
            }
            let before = played.mark();
            let step = carry_out(properties, &mut played);
            line.step = if parent.is_some() { step } else { Addition::Setup };
            line.moves += u32::from(matches!(line.step, Addition::Stone(..) | Addition::Pass(_)));
            match line.step {
                Addition::Nothing | Addition::Pass(_) => {}
                Addition::Setup => {
                    setups.push(keys_of(played.board()));
                    (line.position, line.stones) = (position_of(played.board()), 0);
                }
                Addition::Stone(Some(_), Color::Black)
                    if line.stones == 0
                        && line.position != Position::Composed
                        && played.changes_since(Some(before)).count() == 1 =>
                {
                    line.position = Position::Handicap
                }
                Addition::Stone(..) => line.stones += 1,
            }
            all.push(line);
            marks.push(played.mark());
        });
        let mut lines = Lines { size, opening: opening(&all), all, setups };
        for (node, key) in lines.keys_in(0).into_iter().enumerate() {
            let before = lines.all[lines.all[node].parent as usize].place;
            let line = &mut lines.all[node];
            line.key = key;
            line.place = match line.step {
                Addition::Nothing => before,
                Addition::Pass(color) => mixed(!before ^ color as u64),
                Addition::Setup | Addition::Stone(..) => key,
            };
        }
        lines
    }

    /// The key of each node, if the game were turned by the symmetry with this `number`.
    pub fn keys_in(&self, number: usize) -> Vec<u64> {
        let symmetry = Symmetry::all().nth(number).unwrap_or_default();
        let (mut keys, mut setups) =
            (Vec::<u64>::with_capacity(self.all.len()), self.setups.iter());
        for line in &self.all {
            let before = keys.get(line.parent as usize).copied().unwrap_or(0);
            keys.push(match line.step {
                Addition::Nothing | Addition::Pass(_) => before,
                Addition::Setup => setups.next().map_or(0, |keys| keys[number]),
                Addition::Stone(point, color) => {
                    let stone = point.map_or(color as u64, |point| {
                        zobrist::key(symmetry.point(point, self.size), color)
                    });
                    // The order of the stones of a handicap makes no difference.
                    if line.stones == 0 {
                        before ^ stone
                    } else {
                        mixed(before.rotate_left(1) ^ stone)
                    }
                }
            });
        }
        keys
    }

    pub fn main_line(&self) -> &[Line] {
        &self.all[..self.all.partition_point(|line| line.is_main)]
    }

    pub fn parent(&self, node: usize) -> usize {
        self.all[node].parent as usize
    }

    pub fn starts_variation(&self, node: usize) -> bool {
        node > 0 && self.parent(node) + 1 != node
    }

    /// Whether `node` is a step on the way to the first position. Such a step need not be held.
    pub fn leads_to_opening(&self, node: usize) -> bool {
        self.opening.contains(&node) && node < *self.opening.end()
    }

    /// For each node with no play, the first node after it that has some, if there is one.
    pub fn next_plays(&self) -> HashMap<usize, usize> {
        let mut next = HashMap::default();
        for (node, line) in self.all.iter().enumerate().skip(1).rev() {
            if !self.starts_variation(node) && self.all[node - 1].step == Addition::Nothing {
                let play = if line.step == Addition::Nothing {
                    next.get(&node).copied()
                } else {
                    Some(node)
                };
                next.extend(play.map(|play| (node - 1, play)));
            }
        }
        next
    }
}

fn opening(lines: &[Line]) -> RangeInclusive<usize> {
    let before_play = lines.iter().take_while(|line| line.is_main && line.stones == 0).count();
    let changes: Vec<usize> =
        (0..before_play).filter(|&node| lines[node].changes_board()).collect();
    let is_setup = |&node: &usize| lines[node].step == Addition::Setup;
    let last_setup = changes.iter().copied().rfind(is_setup).unwrap_or(0);
    let end = match changes[..] {
        // One stone on an empty board is a move, and no handicap.
        [.., setup, _] if setup == last_setup && lines[setup].position == Position::Empty => setup,
        _ => changes.last().copied().unwrap_or(0),
    };
    // An earlier position that has stones is a diagram of its own.
    let diagram = lines[..last_setup].iter().rposition(|line| line.position != Position::Empty);
    diagram.map_or(0, |node| node + 1)..=end
}

/// The board that the `properties` of a root set up.
pub(super) fn board_of(properties: &[Property], size: Size) -> Board {
    let mut played = PlayedBoard::new(size, &Rules::JAPANESE);
    carry_out(properties, &mut played);
    played.board().clone()
}
