//! A game as it is copied out of another format, with the line that each move came from.

use std::fmt::Display;

use crate::diagnostic::{Code, Diagnostic, Span, counted, quoted};
use crate::document::Document;
use crate::go::{Color, Layout, Move, Point, Size, ThirdStone};
use crate::record::{self, GameResult, Rank};
use crate::sgf::PropId;

/// A line of the source with its number, from 0.
pub(super) type Line<'t> = (usize, &'t str);

pub(crate) struct Transcript {
    pub document: Document<'static>,
    /// For the root and each move of the main line, its line in the source, from 0.
    pub lines: Vec<usize>,
    pub faults: Vec<Diagnostic>,
    /// The SGF that an uploaded game was made from. It is read in place of the document.
    pub original_sgf: Option<String>,
    /// The number that the source gave to its last move.
    last_number: Option<u32>,
    size: Size,
    /// The root and the node of each move.
    nodes: Vec<usize>,
    moves: Vec<Move>,
}

/// The size that `text` gives, where 19 is the default.
pub(super) fn square(text: &str) -> Result<Size, String> {
    let size = if text.is_empty() { Some(Size::STANDARD) } else { text.parse().ok() };
    size.ok_or_else(|| format!("its board size, {}, is not from 1 to 52", quoted(text)))
}

impl Transcript {
    pub(super) fn new(size: Size) -> Transcript {
        Transcript {
            document: Document::new(size),
            lines: vec![0],
            faults: Vec::new(),
            original_sgf: None,
            last_number: None,
            size,
            nodes: vec![0],
            moves: Vec::new(),
        }
    }

    /// Adds game information. A blank value is left out, and a second value is added as a new line.
    pub(super) fn info(&mut self, id: PropId, value: impl Display) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.document.add_line(0, id, value.trim());
        }
    }

    pub(super) fn player(&mut self, color: Color, name: &str, rank: &str) {
        let [name_id, rank_id] = [PropId::PB, PropId::BR].map(|id| id.for_color(color));
        self.info(name_id, name);
        self.info(rank_id, rank.parse::<Rank>().map_or(rank.to_owned(), |rank| rank.to_string()));
    }

    pub(super) fn date(&mut self, text: &str) {
        self.info(
            PropId::DT,
            record::read_date(text).value.map_or(text.to_owned(), |date| date.to_string()),
        );
    }

    /// Sets the result that `words` give. Words that name no result, such as those of a game in
    /// progress, go into the comment.
    pub(super) fn result_in_words(&mut self, words: &str) {
        match GameResult::from_words(words) {
            Some(result) => self.info(PropId::RE, result),
            None => self.info(PropId::GC, words),
        }
    }

    pub(super) fn set_up(&mut self, color: Color, point: Point) {
        self.document.add(0, PropId::AB.for_color(color), point);
    }

    /// Puts down a handicap of which the source gives only the number of stones. Call this after
    /// the moves have been added.
    pub(super) fn place_handicap(&mut self, stones: u32, custom: Option<ThirdStone>) {
        if stones < 2 {
            return;
        }
        self.info(PropId::HA, stones);
        let third = custom.unwrap_or(ThirdStone::UpperLeft);
        let Some(layout) = Layout::fitting(self.size, stones, third, &self.moves) else { return };
        layout.points.iter().for_each(|&point| self.set_up(Color::Black, point));
        if layout.is_guess && custom.is_none() {
            let names = layout.names(self.size);
            let message =
                format!("two handicap layouts fit the game; the stones are taken to be at {names}");
            self.faults.push(Diagnostic::new(Code::ImpliedHandicap, Span::default(), message));
        }
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Adds a move to the main line.
    pub(super) fn play(&mut self, mv: Move, line: usize) {
        let node = self.branch(self.node_after(usize::MAX), mv);
        self.nodes.push(node);
        self.lines.push(line);
        self.moves.push(mv);
    }

    /// Fills or clears a point after the moves so far, in a node of its own.
    pub(super) fn edit_board(&mut self, point: Point, content: Option<Color>) {
        let id = content.map_or(PropId::AE, |color| PropId::AB.for_color(color));
        let last = self.nodes.len() - 1;
        self.nodes[last] = self.document.add_node(self.nodes[last]);
        self.document.add(self.nodes[last], id, point);
        self.lines.push(self.lines[self.lines.len() - 1]);
    }

    /// Takes back the last move, which must be the last node that was added.
    pub(super) fn take_back(&mut self) {
        if self.moves.pop().is_some() {
            self.nodes.pop();
            self.lines.pop();
            self.document.remove_last_node();
        }
    }

    /// The node of a move of the main line: the root for 0, and the last for one past the end.
    pub(super) fn node_after(&self, moves: usize) -> usize {
        self.nodes[moves.min(self.moves.len())]
    }

    /// Adds a move below `parent`, and gives its node.
    pub(super) fn branch(&mut self, parent: usize, mv: Move) -> usize {
        self.document.add_move(parent, mv)
    }

    /// Adds a line of play that starts after so many `moves` of the main line.
    pub(super) fn add_variation(&mut self, moves: usize, variation: &[Move]) -> usize {
        let mut node = self.node_after(moves);
        // As the only child of the last move it would lengthen the game, so it repeats that move.
        if let (Some(&last), false) =
            (self.moves.last(), moves < self.moves.len() || variation.is_empty())
        {
            node = self.branch(self.node_after(self.moves.len() - 1), last);
        } else if self.moves.is_empty() {
            self.document.add_node(node);
        }
        variation.iter().fold(node, |node, &mv| self.branch(node, mv))
    }

    pub(super) fn comment(&mut self, node: usize, text: &str) {
        if !text.trim().is_empty() {
            self.document.add_line(node, PropId::C, text.trim());
        }
    }

    pub(super) fn unreadable(&mut self, (line, text): Line) {
        self.fault(Code::BadFormat, line, format!("this move cannot be read: {}", quoted(text)));
    }

    /// Reports text that is no part of the game.
    pub(super) fn stray(&mut self, (line, text): Line) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\x1A'));
        if !text.is_empty() {
            self.fault(
                Code::StrayText,
                line,
                format!("text outside the game is skipped: {}", quoted(text)),
            );
        }
    }

    /// Reports lost moves if the source's `number` for a move is higher than expected: one more
    /// than the last, or `first` for the first move.
    pub(super) fn check_number(&mut self, number: u32, first: u32, line: usize) {
        let expected =
            self.last_number.replace(number).map_or(first, |last| last.saturating_add(1));
        if number > expected {
            let message = format!("{} lost before this line", counted(number - expected, "move"));
            self.fault(Code::BadFormat, line, format!("the numbers show {message}"));
        }
    }

    /// Reports a game that has fewer moves than its source says. Such counts may be one too many.
    pub(super) fn check_length(&mut self, promised: usize, line: usize) {
        let found = self.moves.len();
        if found + 1 < promised {
            self.fault(
                Code::CutOff,
                line,
                format!("the game is cut off: it has {found} of its {promised} moves"),
            );
        }
    }

    pub(super) fn fault(&mut self, code: Code, line: usize, message: String) {
        self.faults.push(Diagnostic {
            line: Some(line),
            ..Diagnostic::new(code, Span::default(), message)
        });
    }
}
