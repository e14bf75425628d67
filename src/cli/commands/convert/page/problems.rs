//! Problems as a sheet: each at its starting position, and the answers at the end.

use anyhow::{Context, Result};
use sgfkit::go::Rectangle;
use sgfkit::record::Record;
use sgfkit::view::{Drawing, Marker, Moment, NodeChange, View};

use super::book::numbered;
use crate::cli::output::html;

/// What a problem's comment says at the end of a line that solves it, and of one that does not.
const RIGHT: [&str; 7] = ["right", "correct", "solved", "正解", "正确", "成功", "정해"];
const WRONG: [&str; 6] = ["wrong", "incorrect", "not right", "失败", "失敗", "不正"];

/// The parts of the sheet for one problem, which has no number yet.
pub struct Problem {
    to_play: String,
    question: String,
    answer: Option<String>,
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

pub fn to_play(record: &Record) -> String {
    format!("{} to play", record.first_to_play())
}

impl Problem {
    pub fn of(record: &Record, drawing: &Drawing) -> Result<Problem> {
        let (start, nodes) = (start(record)?, record.changes());
        let paragraph = |text: &String| format!("<p>{}</p>", html::lines(text));
        let (variation, leaf) = solution(&nodes);
        let answer = numbered(record, variation, 1, None).filter(|view| view.move_count > 0).map(
            |mut view| {
                view.window = start.window;
                let line =
                    std::iter::successors(Some(&nodes[leaf]), |node| Some(&nodes[node.parent?]));
                let mut comments: Vec<String> = line
                    .take_while(|node| node.move_number > 0)
                    .filter_map(|node| node.comment.as_ref().map(paragraph))
                    .collect();
                comments.reverse();
                view.to_svg(drawing) + &comments.concat()
            },
        );
        let question =
            start.to_svg(drawing) + &start.comment.as_ref().map(paragraph).unwrap_or_default();
        Ok(Problem { to_play: to_play(record), question, answer })
    }

    pub fn question(&self, number: usize) -> String {
        format!(
            "<figure><figcaption>{number}. {}</figcaption>{}</figure>\n",
            self.to_play, self.question
        )
    }

    pub fn answer(&self, number: usize) -> String {
        let figure =
            |answer| format!("<figure><figcaption>Answer {number}</figcaption>{answer}</figure>\n");
        self.answer.as_ref().map(figure).unwrap_or_default()
    }
}

/// The first line that ends in a comment which calls it right, or else the main line: its number
/// and its last node.
fn solution(nodes: &[NodeChange]) -> (usize, usize) {
    let mut leaves = (0..nodes.len())
        .filter(|&index| nodes.get(index + 1).is_none_or(|next| next.parent != Some(index)))
        .enumerate();
    let is_right = |&(_, leaf): &(usize, usize)| {
        let comment = nodes[leaf].comment.as_deref().unwrap_or("").to_lowercase();
        RIGHT.iter().any(|word| comment.contains(word))
            && !WRONG.iter().any(|word| comment.contains(word))
    };
    leaves.find(is_right).unwrap_or((0, super::main_line_len(nodes) - 1))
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
