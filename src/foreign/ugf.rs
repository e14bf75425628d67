//! Pandanet's UGF and UGI: sections in the manner of an INI file.

use std::collections::{HashMap, HashSet};

use memchr::memmem;

use super::transcript::{Line, Transcript, square};
use crate::decode::Encoding;
use crate::diagnostic::Code;
use crate::document::Value;
use crate::go::{Color, Move, Point, Points, Rectangle, Size};
use crate::record::{GameResult, Victory, victory_code};
use crate::sgf::PropId;

/// The encoding that `Lang` names. `None` if the bytes are valid UTF-8, which newer programs write
/// whatever `Lang` says.
pub(super) fn encoding(bytes: &[u8]) -> Option<Encoding> {
    let label = memmem::find(bytes, b"\nLang=").map_or(&b"SJIS"[..], |at| {
        bytes[at + b"\nLang=".len()..].split(|&byte| byte == b'\n').next().unwrap_or_default()
    });
    str::from_utf8(label).ok()?.trim().parse().ok().filter(|_| str::from_utf8(bytes).is_err())
}

struct Ugf<'t> {
    text: &'t str,
    header: HashMap<&'t str, &'t str>,
    size: Size,
}

/// A diagram of a commentary.
#[derive(Default)]
struct Figure {
    /// The move of the game that the figure is shown beside.
    filed_under: usize,
    /// The part of the board that the figure shows.
    view: Option<Rectangle>,
    /// The stones that stand before the figure's first move.
    stones: HashSet<(Color, Option<Point>)>,
    moves: Vec<Move>,
}

impl Figure {
    /// How many of the game's moves come before the figure's own. It may start before the move that
    /// it is filed under, and then lacks the later stones.
    fn start(&self, game: &[Move]) -> usize {
        let played = &game[..self.filed_under.min(game.len())];
        let is_shown = |mv: &Move| self.stones.contains(&(mv.color, mv.point));
        let is_in_view =
            |mv: &Move| mv.point.zip(self.view).is_some_and(|(at, view)| view.contains(at));
        let after_shown = played.iter().rposition(is_shown).map_or(0, |last| last + 1);
        let first_lacking = played[after_shown..].iter().position(is_in_view);
        match first_lacking {
            Some(place) if !self.stones.is_empty() => after_shown + place,
            _ => self.filed_under,
        }
    }
}

fn section<'t>(text: &'t str, name: &str) -> impl Iterator<Item = Line<'t>> {
    let is_title = |line: &str| {
        let inside = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        inside.is_some_and(|word| word.bytes().all(|letter| letter.is_ascii_alphabetic()))
    };
    let title = format!("[{name}]");
    let lines = text.lines().map(str::trim).enumerate();
    lines
        .skip_while(move |(_, line)| !line.eq_ignore_ascii_case(&title))
        .skip(1)
        .take_while(move |(_, line)| !is_title(line))
}

/// The first `N` of the fields between commas; blank where there are fewer.
fn fields<const N: usize>(text: &str) -> [&str; N] {
    let mut fields = text.split(',').map(str::trim);
    std::array::from_fn(|_| fields.next().unwrap_or(""))
}

pub(super) fn read(text: &str) -> Result<Transcript, String> {
    let header: HashMap<_, _> =
        section(text, "Header").filter_map(|(_, line)| line.split_once('=')).collect();
    let size = square(header.get("Size").map_or("", |size| size.trim()))?;
    let (ugf, mut transcript) = (Ugf { text, header, size }, Transcript::new(size));
    ugf.copy_header(&mut transcript);
    ugf.copy_moves(&mut transcript);
    ugf.copy_figures(&mut transcript);
    ugf.copy_review(&mut transcript);
    ugf.check_whole(&mut transcript);
    Ok(transcript)
}

impl<'t> Ugf<'t> {
    fn get(&self, key: &str) -> &'t str {
        self.header.get(key).map_or("", |value| value.trim())
    }

    fn copy_header(&self, transcript: &mut Transcript) {
        for color in Color::BOTH {
            let letter = color.letter();
            // The later fields may hold an e-mail address, and are left behind.
            let keys = if self.get(&format!("Player{letter}")).is_empty() {
                [format!("{letter}Memb1"), format!("{letter}Memb2")]
            } else {
                [format!("Player{letter}"), format!("Player{letter}2")]
            };
            let members = keys.map(|key| fields(self.get(&key)));
            match members {
                [[name, rank], ["", _]] => transcript.player(color, name, rank),
                [[first, _], [second, _]] => {
                    transcript.player(color, &format!("{first} & {second}"), "")
                }
            }
        }
        let [edition, event, round] = fields(self.get("Title"));
        transcript.info(PropId::EV, format_args!("{edition} {event}"));
        transcript.info(PropId::RO, round);
        for (name, key) in [
            (PropId::PC, "Place"),
            (PropId::US, "Writer"),
            (PropId::AN, "Commentator"),
            (PropId::CP, "Copyright"),
            (PropId::GC, "Comment"),
        ] {
            transcript.info(name, self.get(key));
        }
        let [day] = fields(self.get("Date"));
        transcript.date(day.trim_matches('/'));
        transcript.info(
            PropId::RU,
            match self.get("Rule") {
                "JPN" => "Japanese",
                "CH" => "Chinese",
                other => other,
            },
        );
        let [_, komi] = fields(self.get("Hdcp"));
        transcript.info(
            PropId::KM,
            komi.parse::<Points>().map_or(komi.to_owned(), |komi| komi.to_string()),
        );
        if let Some(result) = result(fields(self.get("Winner"))) {
            transcript.info(PropId::RE, result);
        }
    }

    /// The point in this column and row, which both count from 1.
    fn point(&self, column: u8, row: u8) -> Option<Point> {
        let from_bottom = self.get("CoordinateType") == "IGS";
        let row =
            if from_bottom { self.size.height().checked_sub(row) } else { row.checked_sub(1) };
        Point::new(column.checked_sub(1)?, row?)
    }

    fn numbered_point(&self, column: &str, row: &str) -> Option<Point> {
        self.point(column.parse().ok()?, row.parse().ok()?)
    }

    /// The move and its number, from a line of the form `XY,Cn,number,seconds`. The number is 0 for
    /// a stone that is set up.
    fn stone(&self, line: &str) -> Option<(Move, u32)> {
        let [place, player, number] = fields(line);
        let color = Color::BOTH.into_iter().find(|color| player.starts_with(color.letter()))?;
        let point = match *place.as_bytes() {
            [b'Y' | b'Z', _] => None,
            [column @ b'A'..=b'Z', row @ b'A'..=b'Z'] => {
                Some(self.point(column - b'@', row - b'@')?)
            }
            _ => return None,
        };
        Some((Move { color, point }, number.parse().ok()?))
    }

    fn copy_moves(&self, transcript: &mut Transcript) {
        let mut has_setup = false;
        let handicap = fields::<1>(self.get("Hdcp"))[0].parse::<u16>().map_or(0, u32::from);
        for (number, line) in section(self.text, "Data").filter(|(_, line)| !line.is_empty()) {
            match self.stone(line) {
                Some((Move { color, point: Some(point) }, 0)) => {
                    transcript.set_up(color, point);
                    has_setup = true;
                }
                Some((mv, own_number)) => {
                    // The handicap stones may be counted as moves.
                    transcript.check_number(own_number, 1 + handicap, number);
                    transcript.play(mv, number);
                }
                // A mark of the editor's, which is no move.
                None if fields::<2>(line)[1] == "MK" => {}
                None => transcript.unreadable((number, line)),
            }
        }
        match handicap {
            2.. if has_setup => transcript.info(PropId::HA, handicap),
            _ => transcript.place_handicap(handicap, None),
        }
    }

    /// Reports a missing end, and the text that belongs to no section's own kind of line.
    fn check_whole(&self, transcript: &mut Transcript) {
        let last_line = self.text.lines().count().saturating_sub(1);
        if !self.text.lines().any(|line| line.trim().eq_ignore_ascii_case("[Data]")) {
            transcript.fault(
                Code::CutOff,
                last_line,
                "the game is cut off: no [Data] starts its moves".to_owned(),
            );
        } else {
            transcript.check_length(self.get("Moves").parse().unwrap_or(0), last_line);
        }
        let in_header = section(self.text, "Header")
            .filter(|(_, line)| !line.contains('=') && !line.starts_with('#'));
        let in_review = section(self.text, "ReviewNode").filter(|(_, line)| {
            !line.starts_with(|c: char| c.is_ascii_uppercase()) || line.contains(' ')
        });
        for line in in_header.chain(in_review).chain(section(self.text, "End")) {
            transcript.stray(line);
        }
    }

    /// Copies the comments and diagrams. `.Text,n` is a comment on move n. `.Fig,n` is a diagram,
    /// which becomes a variation.
    fn copy_figures(&self, transcript: &mut Transcript) {
        let mut node = 0;
        let mut diagram: Option<Figure> = None;
        for (_, line) in section(self.text, "Figure") {
            let [tag, first, second, third] = fields(line);
            let number = first.parse().unwrap_or(0);
            match (tag, &mut diagram) {
                (".Fig", _) => {
                    let [_, _, left, top, right, bottom] = fields(line);
                    let corners =
                        self.numbered_point(left, top).zip(self.numbered_point(right, bottom));
                    let view = corners.map(|(first, second)| Rectangle::new(first, second));
                    diagram = Some(Figure { filed_under: number, view, ..Figure::default() });
                }
                (".Text" | ".EndFig", Some(figure)) => {
                    node =
                        transcript.add_variation(figure.start(transcript.moves()), &figure.moves);
                    diagram = None;
                }
                (".Text", None) => node = transcript.node_after(number),
                (".#", _) => {
                    if let Some(point) = self.numbered_point(first, second) {
                        transcript.document.add(
                            node,
                            PropId::LB,
                            Value::Label(point, third.to_owned().into()),
                        );
                    }
                }
                (".EndText" | ".EndFig", _) => {}
                (_, Some(figure)) => match self.stone(line) {
                    Some((stone, 0)) => _ = figure.stones.insert((stone.color, stone.point)),
                    Some((mv, _)) => figure.moves.push(mv),
                    None => {}
                },
                (_, None) => transcript.comment(node, line),
            }
        }
    }

    /// Copies a review, which lists the game again as numbered nodes, with variations between them.
    fn copy_review(&self, transcript: &mut Transcript) {
        let mut nodes: HashMap<&str, usize> = HashMap::new();
        // The last node of each variation that is open, the innermost last.
        let mut open: Vec<usize> = Vec::new();
        let mut main_nodes: usize = 0;
        for (_, line) in section(self.text, "ReviewNode") {
            let last_on_main_line = transcript.node_after(main_nodes.saturating_sub(1));
            match (fields::<5>(line), open.last_mut()) {
                (["VARIATION", ..], last) => {
                    let fork = last.map_or(last_on_main_line, |last| *last);
                    // Without a node to end on, the main line would run on into the variation.
                    if fork == transcript.node_after(usize::MAX) {
                        transcript.document.add_node(fork);
                    }
                    open.push(fork);
                }
                (["VARIATIONEND", ..], _) => drop(open.pop()),
                (["NODE", name, ..], None) => {
                    nodes.insert(name, transcript.node_after(main_nodes));
                    main_nodes += 1;
                }
                (["NODE", name, color @ ("1" | "2"), column, row], Some(last)) => {
                    let color = if color == "1" { Color::Black } else { Color::White };
                    let point = self.numbered_point(column, row);
                    *last = transcript.branch(*last, Move { color, point });
                    nodes.insert(name, *last);
                }
                _ => {}
            }
        }
        let mut node = 0;
        for (_, line) in section(self.text, "ReviewComment") {
            match fields(line) {
                [".Comment", name] => node = nodes.get(name).copied().unwrap_or(0),
                _ => transcript.comment(node, line),
            }
        }
    }
}

fn result([winner, how]: [&str; 2]) -> Option<GameResult> {
    let winner = match winner {
        "B" => Color::Black,
        "W" => Color::White,
        "D" => return Some(GameResult::Draw),
        "N" | "N1" | "O" | "A" => return Some(GameResult::Void),
        _ => return None,
    };
    // A code may have more after its letter.
    let victory = victory_code(how)
        .or_else(|| victory_code(how.get(..1).filter(|code| code.parse::<u8>().is_err())?));
    let victory = victory.unwrap_or(Victory::Unspecified);
    Some(GameResult::Win(winner, victory))
}
