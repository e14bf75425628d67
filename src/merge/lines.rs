//! A key for the line of play that leads to each node, the same in every copy of a game.
//!
//! Setup is known by the position that it leaves, and so is a handicap, however it is written. From
//! there on each stone changes the key. A node that changes nothing, as a pass, has its parent's.

use xxhash_rust::xxh3::xxh3_64;

use crate::document::{Document, Property, Value};
use crate::go::{
    Board, Color, PackedMove, PlayedBoard, Point, Rectangle, Rules, Size, Symmetry, zobrist,
};
use crate::sgf::PropId;

/// A key for each of the eight symmetries, in their order.
type Keys = [u64; 8];

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub keys: Keys,
    pub step: Addition,
    pub is_main: bool,
    /// From the root, passes included.
    pub moves: u32,
    /// The stones played since the last position.
    pub stones: u32,
    /// That position has White stones, and so is no handicap.
    pub is_composed: bool,
}

/// What a node adds to its parent's line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Addition {
    Nothing,
    Pass(Color),
    Position,
    /// With no point if it names none of the board.
    Stone(Option<Point>, Color),
}

impl Line {
    pub fn key(&self) -> u64 {
        self.keys[0]
    }

    pub fn is_new(&self) -> bool {
        matches!(self.step, Addition::Position | Addition::Stone(..))
    }
}

/// The points that a value names on a board of `size`.
pub(super) fn area(value: &Value, size: Size) -> Option<Rectangle> {
    let (first, second) = match *value {
        Value::Point(point) => (point, point),
        Value::Pair(first, second) => (first, second),
        _ => return None,
    };
    (size.contains(first) && size.contains(second)).then(|| Rectangle::new(first, second))
}

/// What a property of setup puts on its points.
pub(super) fn content_of(id: PropId) -> Option<Option<Color>> {
    match id {
        PropId::AB => Some(Some(Color::Black)),
        PropId::AW => Some(Some(Color::White)),
        PropId::AE => Some(None),
        _ => None,
    }
}

/// A node of a document has setup or a move, and never both.
fn carry_out(properties: &[Property], played: &mut PlayedBoard) -> Addition {
    let (size, mut step) = (played.board().size(), Addition::Nothing);
    for property in properties {
        if let Some(content) = content_of(property.id()) {
            let before = played.mark();
            for point in property
                .values
                .iter()
                .filter_map(|value| area(value, size))
                .flat_map(Rectangle::points)
            {
                played.set_up(point, content);
            }
            if played.changes_since(Some(before)).next().is_some() {
                step = Addition::Position;
            }
        } else if property.id().is_move() {
            let color = if property.id() == PropId::B { Color::Black } else { Color::White };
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

fn with_stone(mut keys: Keys, point: Point, color: Color, size: Size) -> Keys {
    for (key, symmetry) in keys.iter_mut().zip(Symmetry::all()) {
        *key ^= zobrist::key(symmetry.point(point, size), color);
    }
    keys
}

fn position(board: &Board) -> (Keys, bool) {
    let size = board.size();
    let mut keys = Keys::default();
    for (key, turned) in keys.iter_mut().zip(Symmetry::all().map(|symmetry| symmetry.size(size))) {
        *key = xxh3_64(&[turned.width(), turned.height()]);
    }
    let keys =
        board.stones().fold(keys, |keys, (point, color)| with_stone(keys, point, color, size));
    (keys, board.stones().any(|(_, color)| color == Color::White))
}

/// One for each node. `implied` are the handicap stones that the record leaves out.
pub(super) fn of(document: &Document, size: Size, implied: &[Point]) -> Vec<Line> {
    let mut played = PlayedBoard::new(size, &Rules::JAPANESE);
    implied.iter().for_each(|&point| played.set_up(point, Some(Color::Black)));
    let (mut lines, mut marks) = (Vec::<Line>::new(), Vec::new());
    document.for_each_node(|parent, properties| {
        let root = Line {
            keys: Keys::default(),
            step: Addition::Position,
            is_main: true,
            moves: 0,
            stones: 0,
            is_composed: false,
        };
        let mut line = parent.map_or(root, |parent| lines[parent]);
        if let Some(fork) = parent.filter(|parent| parent + 1 != lines.len()) {
            played.rewind(marks[fork]);
            line.is_main = false;
        }
        let before = played.mark();
        let step = carry_out(properties, &mut played);
        let only_adds = || played.changes_since(Some(before)).count() == 1;
        line.step = if parent.is_some() { step } else { Addition::Position };
        line.moves += u32::from(matches!(line.step, Addition::Stone(..) | Addition::Pass(_)));
        match line.step {
            Addition::Nothing | Addition::Pass(_) => {}
            Addition::Position => {
                ((line.keys, line.is_composed), line.stones) = (position(played.board()), 0)
            }
            Addition::Stone(Some(point), Color::Black)
                if line.stones == 0 && !line.is_composed && only_adds() =>
            {
                line.keys = with_stone(line.keys, point, Color::Black, size)
            }
            Addition::Stone(point, color) => {
                let keys =
                    point.map_or(line.keys, |point| with_stone(line.keys, point, color, size));
                line.keys = keys.map(|mut key| zobrist::splitmix(&mut key));
                line.stones += 1;
            }
        }
        lines.push(line);
        marks.push(played.mark());
    });
    lines
}

/// The last node of the main line that sets up its first position, or places its handicap.
pub(super) fn end_of_opening(lines: &[Line]) -> usize {
    /// No handicap takes more, and each of these may have to be replayed by itself.
    const MOST_NODES: usize = 400;
    let opening = lines.iter().take(MOST_NODES).take_while(|line| line.is_main && line.stones == 0);
    opening.enumerate().filter(|(_, line)| line.is_new()).last().map_or(0, |(node, _)| node)
}

/// The board after a `node` of the main line.
pub(super) fn board_at(document: &Document, size: Size, node: usize) -> Board {
    let mut played = PlayedBoard::new(size, &Rules::JAPANESE);
    for node in &document.nodes[..=node] {
        carry_out(&node.properties, &mut played);
    }
    played.board().clone()
}
