//! Problems as a sheet: each at its starting position, and the answers at the end.

use anyhow::{Context, Result};
use sgfkit::Game;
use sgfkit::go::{Color, Point, Rectangle};
use sgfkit::record::Record;
use sgfkit::view::{Drawing, Marker, Moment, NodeChange, View};

use super::answer::{self, Judged};
use super::{book, lines};
use crate::cli::output::html;

/// The most diagrams in one answer.
const MOST_FIGURES: usize = 20;

/// The parts of the sheet for one problem, which has no number yet.
pub struct Problem {
    to_play: String,
    question: String,
    answer: String,
    /// The problem shows so much of the board that it needs the width of the sheet.
    is_large: bool,
    /// A contradiction in the record, which the teacher should know of before handing it out.
    pub warning: Option<String>,
}

/// The position before the first move, cropped so that every line of play still fits.
pub fn start(record: &Record) -> Result<View> {
    let mut moment = Moment::default();
    moment.after_move = Some(0);
    let mut view = record.view(&moment).context("the game cannot be replayed")?;
    if view.window == Rectangle::whole(view.board.size()) {
        let mut with_moves = view.clone();
        with_moves
            .markers
            .extend(record.nodes().filter_map(|node| Some((node.mv()?.point?, Marker::Circle))));
        with_moves.crop();
        view.window = with_moves.window;
    }
    Ok(view)
}

/// The [`start`] of a game that is a problem: a position in part of the board or from a book, with
/// stones of both colours and no result.
pub fn start_if_problem(game: &Game) -> Result<Option<View>> {
    let Some(record) = game.record().filter(|_| game.info().result.is_none()) else {
        return Ok(None);
    };
    if record.starting_board().stones().all(|(_, color)| color == Color::Black) {
        return Ok(None);
    }
    let start = start(record)?;
    let is_problem = game.variation().is_some() || start.window != Rectangle::whole(record.size());
    Ok(is_problem.then_some(start))
}

/// The side that is to solve the problem: the one that moves first. With no moves, the problem's
/// text is likelier to be right than the default.
fn solver(record: &Record, start: &View) -> Color {
    let said = start.comment.as_deref().and_then(answer::said_to_play);
    said.filter(|_| record.nodes().all(|node| node.mv().is_none()))
        .unwrap_or(record.first_to_play())
}

pub fn to_play(record: &Record, start: &View) -> String {
    format!("{} to play", solver(record, start))
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", html::lines(text))
}

/// The best line's diagrams and comments, or why there are none.
fn answer(record: &Record, nodes: &[NodeChange], start: &View, drawing: &Drawing) -> String {
    let judged = answer::judge_lines(nodes, solver(record, start));
    let leaves = lines::own_nodes(nodes).into_iter().map(|own| own.end - 1).enumerate();
    let played: Vec<(usize, usize)> =
        leaves.filter(|&(_, leaf)| nodes[leaf].move_number > 0).collect();
    let Some(&(variation, leaf)) = played.iter().rev().max_by_key(|&&(_, leaf)| judged[leaf])
    else {
        return paragraph("The record has no answer.");
    };
    let mut html = match judged[leaf] {
        Judged::Wrong => return paragraph("The record has only lines that fail."),
        Judged::Right => String::new(),
        _ if played.len() == 1 => String::new(),
        _ => {
            "<p class=\"brief\">The record does not say which line is right. This is the first that it does not call wrong.</p>"
                .to_owned()
        }
    };
    let mut line: Vec<NodeChange> =
        std::iter::successors(Some(&nodes[leaf]), |node| Some(&nodes[node.parent?]))
            .cloned()
            .collect();
    line.reverse();
    line.retain(|node| node.move_number > 0);
    for (figure, part) in book::parts(&line, 0..line.len(), u32::MAX).into_iter().enumerate() {
        if figure < MOST_FIGURES
            && let Some(mut view) =
                lines::numbered(record, variation, 1, line[part.end - 1].move_number)
        {
            view.window = start.window;
            // The answer may speak of the problem's own letters, or of those of an earlier move.
            let earlier = line[..part.end].iter().rev().flat_map(|node| &node.markers);
            for (point, marker) in earlier.chain(&start.markers) {
                let is_new = |(at, drawn): &(Point, Marker)| at != point && drawn != marker;
                if matches!(marker, Marker::Label(_)) && view.markers.iter().all(is_new) {
                    view.markers.push((*point, marker.clone()));
                }
            }
            html += &view.to_svg(drawing);
        }
        html.extend(line[part].iter().filter_map(|node| node.comment.as_deref().map(paragraph)));
    }
    html
}

impl Problem {
    pub fn of(game: &Game, drawing: &Drawing) -> Result<Problem> {
        /// With more lines than this, the numbers on the stones are too small in one column of three.
        const MOST_LINES_IN_A_COLUMN: usize = 12;
        let record = game.record().context("it cannot be replayed")?;
        let (start, mut nodes) = (start(record)?, lines::nodes(record)?);
        lines::take_preface(game, &mut nodes);
        let opening =
            nodes[lines::own_nodes(&nodes)[0].clone()].iter().take_while(|node| node.mv.is_none());
        let text = opening.filter_map(|node| node.comment.clone()).collect::<Vec<_>>().join("\n");
        let solver = solver(record, &start);
        let said =
            start.comment.as_deref().and_then(answer::said_to_play).filter(|&said| said != solver);
        let warning =
            said.map(|said| format!("its text has {said} to play, but {solver} begins the answer"));
        let note = if warning.is_some() { ", whatever the text says" } else { "" };
        Ok(Problem {
            to_play: to_play(record, &start) + note,
            question: start.to_svg(drawing)
                + &if text.trim().is_empty() { text } else { paragraph(text.trim()) },
            answer: answer(record, &nodes, &start, drawing),
            is_large: start.window.columns().count().max(start.window.rows().count())
                > MOST_LINES_IN_A_COLUMN,
            warning,
        })
    }

    pub fn question(&self, number: usize) -> String {
        self.figure(&format!("{number}. {}", self.to_play), &self.question)
    }

    pub fn answer(&self, number: usize) -> String {
        self.figure(&format!("Answer {number}"), &self.answer)
    }

    fn figure(&self, caption: &str, content: &str) -> String {
        let class = if self.is_large && content.contains("<svg") { " class=\"large\"" } else { "" };
        format!("<figure{class}><figcaption>{caption}</figcaption>{content}</figure>\n")
    }
}

pub fn sheet_start() -> String {
    html::start("Problems") + "<h1>Problems</h1>\n<div class=\"sheet\">\n"
}

pub fn sheet_end(answers: &str) -> String {
    let answers = if answers.is_empty() {
        String::new()
    } else {
        format!("<h2 class=\"answers\">Answers</h2>\n<div class=\"sheet\">\n{answers}</div>\n")
    };
    format!("</div>\n{answers}{}", html::end(""))
}
