//! Reads text that the grammar refuses: mends its structure, and reports each thing that it mends.

use std::borrow::Cow;

use super::token::{Token, Tokens, ValueEnd, find_game, numbered_line};
use super::{Builder, PropId, Tree, text};
use crate::diagnostic::{Code, Edit, Findings, Safety, Setting, Span, counted, quoted};

/// As [`super::parse`], for any text at all.
#[cold]
pub(super) fn parse<'a>(
    text: Cow<'a, str>,
    node_limit: usize,
    findings: &mut Findings,
) -> (Tree<'a>, Option<usize>) {
    let Some(start) = find_game(text.as_bytes()) else {
        let cause = if text.trim().is_empty() {
            "the file is empty"
        } else {
            "no SGF game starts anywhere in the file"
        };
        findings.report(Code::NoGame, Span::default(), cause);
        return (Tree::empty(text), None);
    };
    report_outside(&text, 0, start, "before", findings);
    let is_line = numbered_line(text.as_bytes(), start).is_some();
    let mut parser = Parser {
        text: &text,
        is_line,
        findings,
        tree: Builder::with_room(text.len()),
        state: State::AfterOpen,
        node_has_move: false,
        junk: None,
        diagrams: Some(Vec::new()),
        titles: Vec::new(),
    };
    let Some(end) = parser.game(start, node_limit) else {
        report_node_limit(node_limit, start, findings);
        return (Tree::empty(text), None);
    };
    let Parser { tree, titles, .. } = parser;
    let mut tree = tree.finish(text);
    tree.graft_diagrams(&titles);
    let text = tree.text();
    if text.as_bytes()[start] != b'(' && !is_line {
        report_missing_open(&tree, start, findings);
    }
    let next = find_game(&text.as_bytes()[end..]).map(|offset| end + offset);
    report_outside(text, end, next.unwrap_or(text.len()), "after", findings);
    (tree, next)
}

/// Reports that the game at the offset `start` has too many nodes.
pub(crate) fn report_node_limit(limit: usize, start: usize, findings: &mut Findings) {
    let message = format!("the game has more than {limit} nodes");
    findings.report_under(
        Setting::Nodes,
        Code::LimitExceeded,
        Span::new(start, start + 1),
        message,
    );
}

fn report_outside(text: &str, start: usize, end: usize, side: &str, findings: &mut Findings) {
    // DOS ends a text file with Ctrl-Z, and joined files keep their byte order marks.
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\0' | '\x1A' | '\u{FEFF}');
    let outside = text[start..end].trim_start_matches(is_padding);
    let (start, outside) = (end - outside.len(), outside.trim_end_matches(is_padding));
    if !outside.is_empty() {
        let message = format!("text {side} the game is skipped: {}", quoted(outside));
        let span = Span::new(start, start + outside.len());
        findings.report_with(Code::StrayText, span, message, removal(text, span));
    }
}

/// The edit that removes stray text. It is safe only for the line breaks that Fox spells out, since
/// only those are known to say nothing.
fn removal(text: &str, span: Span) -> Edit {
    let stray = &text[span.range()];
    let says_nothing = stray.replace(r"\r", "").replace(r"\n", "").trim().is_empty();
    Edit::replace(span, "", format!("removed the stray text {}", quoted(stray)))
        .rated(Safety::safe_if(says_nothing))
}

fn report_missing_open(tree: &Tree, start: usize, findings: &mut Findings) {
    let span = Span::new(start, start + 1);
    if tree.root().is_some_and(|root| root.properties().any(|p| p.id().describes_game())) {
        findings.report_with(
            Code::MissingDelimiter,
            span,
            "the game has no opening `(`",
            Edit::insert(span.start, "("),
        );
    } else {
        let message =
            "these nodes stand outside any game: its start is lost, or a `)` closed it too soon";
        findings.report_error(Code::MissingDelimiter, span, message);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    AfterOpen,
    /// In a node, where a value would have no name.
    InNode,
    InProperty,
    AfterClose,
}

struct Parser<'p> {
    text: &'p str,
    /// The game is a [numbered line](numbered_line), which has no brackets to close it.
    is_line: bool,
    findings: &'p mut Findings,
    tree: Builder,
    state: State,
    node_has_move: bool,
    /// A run of junk that is not yet reported.
    junk: Option<Span>,
    /// The commentary diagrams that have been passed over. `None` once the parser has stopped
    /// passing over them.
    diagrams: Option<Vec<Span>>,
    /// The first node of each diagram that has been read.
    titles: Vec<usize>,
}

impl Parser<'_> {
    /// The offset at which the game ends, or `None` if it has too many nodes.
    fn game(&mut self, start: usize, node_limit: usize) -> Option<usize> {
        let end = self.run(start, node_limit)?;
        for diagram in self.diagrams.take().unwrap_or_default() {
            self.titles.push(self.tree.len());
            self.tree.open_diagram(diagram);
            self.tree.node(diagram.start);
            (self.state, self.node_has_move) = (State::InNode, false);
            self.read(Tokens::new(self.text.as_bytes(), diagram.start as usize + 1), node_limit)?;
        }
        Some(end)
    }

    /// Passes over a commentary diagram, `(RN[title]…)`, which Sina and Cyberoro put in mid-game.
    /// The diagram replays from the first move and the game goes on after it, so it is read last.
    fn pass_over_diagram(&mut self, open: Span, tokens: &mut Tokens) -> bool {
        let inside = self.text[open.end as usize..].trim_ascii_start();
        let is_diagram = inside.starts_with("RN[") && self.tree.len() > 1;
        let Some(diagrams) = self.diagrams.as_mut().filter(|_| is_diagram) else { return false };
        let mut depth = 1;
        let close = tokens.find(|(token, _)| {
            depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
            depth == 0
        });
        if diagrams.is_empty() {
            let name = self.text.len() - inside.len();
            let message = "a commentary diagram stands in mid-game; each is read as a variation";
            self.findings.report(
                Code::MissingDelimiter,
                Span::new(name, name + "RN".len()),
                message,
            );
        }
        diagrams.push(Span {
            start: open.start,
            end: close.map_or(self.text.len() as u32, |(_, span)| span.end),
        });
        true
    }

    fn run(&mut self, start: usize, node_limit: usize) -> Option<usize> {
        if self.text.as_bytes()[start] != b'(' {
            self.tree.open();
        }
        self.read(Tokens::new(self.text.as_bytes(), start), node_limit)
    }

    /// Reads until all that is open has been closed.
    fn read(&mut self, mut tokens: Tokens, node_limit: usize) -> Option<usize> {
        loop {
            if self.tree.len() > node_limit {
                return None;
            }
            let Some((token, span)) = tokens.next() else { break };
            if self.junk.is_some() && token != Token::Junk {
                self.report_junk();
            }
            match token {
                Token::Open if self.pass_over_diagram(span, &mut tokens) => {
                    // A value that came next would have no name.
                    self.state =
                        if self.state == State::InProperty { State::InNode } else { self.state };
                }
                Token::Open => self.open(span),
                Token::Close => self.close(span),
                Token::Semicolon => self.node(span),
                Token::Name(id) => self.property(id, span),
                Token::Value(ending) => self.value(span, ending),
                Token::Junk => self.junk(span),
            }
            if self.tree.depth() == 0 || token == Token::Value(ValueEnd::CutOff) {
                return Some(tokens.offset());
            }
        }
        self.report_early_end();
        Some(self.text.len())
    }

    fn open(&mut self, span: Span) {
        if self.state == State::AfterOpen && self.tree.depth() > 0 {
            let message = "a variation starts with another, and no node between";
            self.findings.report_with(
                Code::MissingDelimiter,
                span,
                message,
                Edit::insert(span.start, ";"),
            );
        }
        self.tree.open();
        self.state = State::AfterOpen;
    }

    fn close(&mut self, span: Span) {
        if self.state == State::AfterOpen {
            let open = self.text[..span.start as usize].rfind('(').unwrap_or(0) as u32;
            let edit =
                Edit::replace(Span { start: open, ..span }, "", "removed an empty variation");
            let holds_nothing = self.text[open as usize + 1..span.start as usize].trim().is_empty();
            let edit = edit.rated(Safety::safe_if(holds_nothing));
            self.findings.report_with(Code::EmptyVariation, span, "this variation is empty", edit);
        }
        self.tree.close();
        self.state = State::AfterClose;
    }

    fn node(&mut self, span: Span) {
        if self.state == State::AfterClose {
            let message = "a node follows a variation; it is read as one more variation";
            self.findings.report(Code::MissingDelimiter, span, message);
        }
        self.tree.node(span.start);
        (self.state, self.node_has_move) = (State::InNode, false);
    }

    fn property(&mut self, id: PropId, span: Span) {
        let outside_node = matches!(self.state, State::AfterOpen | State::AfterClose);
        if outside_node || (id.is_move() && self.node_has_move) {
            let message = format!("no `;` starts a node before {}", &self.text[span.range()]);
            self.findings.report_with(
                Code::MissingDelimiter,
                span,
                message,
                Edit::insert(span.start, ";"),
            );
            self.state = State::InNode;
            self.node(span);
        }
        // A move that is cut off before its point is no pass.
        if id.is_move() && self.text[span.end as usize..].trim() == "[" {
            self.state = State::InNode;
            return;
        }
        self.tree.property(id, span.start);
        self.node_has_move |= id.is_move();
        self.state = State::InProperty;
    }

    fn value(&mut self, span: Span, ending: ValueEnd) {
        let opening = Span { start: span.start - 1, end: span.start };
        if self.state == State::InProperty {
            self.tree.value(span);
        } else if ending != ValueEnd::CutOff || !self.text[span.range()].trim().is_empty() {
            let message =
                format!("a value with no name is skipped: {}", quoted(&self.text[span.range()]));
            self.findings.report_error(Code::StrayText, Span { end: span.end, ..opening }, message);
        }
        match ending {
            ValueEnd::Closed => {}
            ValueEnd::PastBracket(offset) => {
                let bracket = Span { start: span.start + offset, end: span.start + offset + 1 };
                let escaped = text::escape_brackets(&self.text[span.range()]);
                let edit = Edit::replace(span, escaped, "escaped a `]` in a text");
                let message = "this `]` is read as part of the text";
                self.findings.report_with(Code::UnescapedBracket, bracket, message, edit);
            }
            ValueEnd::Unclosed => {
                let edit = Edit::insert(span.end, "]");
                self.findings.report_with(
                    Code::MissingDelimiter,
                    span,
                    "no `]` closes this move",
                    edit,
                );
            }
            ValueEnd::CutOff => {
                self.findings.report(Code::CutOff, opening, "the game is cut off inside this value")
            }
        }
    }

    fn junk(&mut self, span: Span) {
        self.junk.get_or_insert(span).end = span.end;
        if self.state == State::InProperty {
            self.state = State::InNode;
        }
    }

    fn report_junk(&mut self) {
        if let Some(span) = self.junk.take() {
            let message = format!(
                "text outside any property is skipped: {}",
                quoted(&self.text[span.range()])
            );
            self.findings.report_with(Code::StrayText, span, message, removal(self.text, span));
        }
    }

    fn report_early_end(&mut self) {
        self.report_junk();
        let end = self.text.trim_end().len();
        let last = Span::new(self.text.floor_char_boundary(end - 1), end);
        let closing = Edit::insert(last.end, &")".repeat(self.tree.depth()));
        if self.is_line && self.tree.depth() == 1 {
            let start = self.text.find(';').unwrap_or(0) as u32;
            let mut edit = Edit::insert(start, "(");
            edit.parts.extend(closing.parts);
            let message = "the game is a line of moves, with no `(` and `)` round it";
            self.findings.report_with(Code::MissingDelimiter, last, message, edit);
        } else if self.state == State::AfterClose {
            let message = format!(
                "the game ends with {} still open",
                counted(self.tree.depth() as u64, "variation")
            );
            self.findings.report_with(Code::MissingDelimiter, last, message, closing);
        } else {
            // Closing it would hide that moves may be missing.
            let edit = closing.rated(Safety::Unsafe);
            self.findings.report_with(
                Code::CutOff,
                last,
                "the game is cut off: no `)` closes it",
                edit,
            );
        }
    }
}
