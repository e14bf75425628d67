//! A game as a book prints it: numbered figures, each with its comments, and then the variations.

use std::collections::HashMap;
use std::ops::Range;

use sgfkit::go::{Rectangle, Size};
use sgfkit::record::Record;
use sgfkit::view::{Drawing, Marker, NodeChange, View};

use super::lines::{self, needs_diagram};
use crate::cli::output::html;
use crate::cli::output::report::markup_escaped;

/// The most figures that are drawn, since each replays the game. Any further moves are given in
/// words alone.
const MOST_FIGURES: usize = 600;

pub struct Layout<'l> {
    /// The most moves in one figure of the game.
    pub figure_moves: u32,
    pub drawing: &'l Drawing,
    /// For a problem, the part of the board that every figure shows.
    pub window: Option<Rectangle>,
}

/// The game's figures, its `verdict` in HTML, and then the variations.
pub fn figures(record: &Record, nodes: &[NodeChange], layout: &Layout, verdict: &str) -> String {
    let lines = lines::own_nodes(nodes);
    let (numbers, leaves_at) = numbering(nodes, &lines[0]);
    // The variations are printed, and numbered, in the order in which they leave the game.
    let mut variations: Vec<usize> = (1..lines.len()).collect();
    tiny_sort::stable::sort_by_key(&mut variations, |&variation| leaves_at[lines[variation].start]);
    let mut printed_as = vec![0; lines.len()];
    let mut alternatives: HashMap<usize, Vec<usize>> = HashMap::new();
    for (number, &variation) in (1..).zip(&variations) {
        printed_as[variation] = number;
        let first_child = nodes[lines[variation].start].parent.unwrap_or(0) + 1;
        alternatives.entry(first_child).or_default().push(number);
    }
    let mut book =
        Book { record, nodes, numbers, alternatives, layout, drawn: 0, html: String::new() };
    book.add_game(lines[0].clone());
    book.html += verdict;
    for variation in variations {
        let (number, start) = (printed_as[variation], lines[variation].start);
        let (first, fork) = (leaves_at[start] + 1, nodes[start].parent.unwrap_or(0));
        let mut title = format!("Variation {number}, at move {first}");
        let parent = printed_as[lines.partition_point(|line| line.end <= fork)];
        if parent > 0 {
            title += &format!(", leaving variation {parent} after its move {}", book.numbers[fork]);
        }
        title.extend(nodes[start].name.as_ref().map(|name| format!(": {}", markup_escaped(name))));
        for part in parts(nodes, lines[variation].clone(), u32::MAX) {
            book.add(&title, variation, first, part);
            title = format!("Variation {number}, continued");
        }
    }
    book.html
}

/// For each node, the number that its move is drawn with, and the move after which its line leaves
/// the `game`. A variation is numbered from 1.
fn numbering(nodes: &[NodeChange], game: &Range<usize>) -> (Vec<u32>, Vec<u32>) {
    let (mut numbers, mut leaves_at) = (Vec::<u32>::new(), Vec::<u32>::new());
    for (index, node) in nodes.iter().enumerate() {
        let (parent, is_in_game) = (node.parent.unwrap_or(0), game.contains(&index));
        let starts_anew = index == 0 || game.contains(&parent) && !is_in_game;
        let before = if starts_anew { 0 } else { numbers[parent] };
        let next = node.given_number.unwrap_or(before.saturating_add(1));
        numbers.push(if node.mv.is_some() { next } else { before });
        leaves_at.push(if is_in_game { node.move_number } else { leaves_at[parent] });
    }
    (numbers, leaves_at)
}

/// Cuts some nodes of one line into figures: after `each` moves, and where a comment has marks.
pub fn parts(nodes: &[NodeChange], line: Range<usize>, each: u32) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut is_due) = (Vec::new(), line.start, false);
    for index in line.clone() {
        if is_due && nodes[index].mv.is_some() {
            parts.push(start..index);
            (start, is_due) = (index, false);
        }
        let number = nodes[index].move_number;
        is_due |= needs_diagram(&nodes[index])
            || nodes[index].mv.is_some() && number.is_multiple_of(each);
    }
    parts.push(start..line.end);
    parts
}

struct Book<'b> {
    record: &'b Record<'b>,
    nodes: &'b [NodeChange],
    /// The number that each node's move is drawn with.
    numbers: Vec<u32>,
    /// The numbers of the variations that are played in place of a node.
    alternatives: HashMap<usize, Vec<usize>>,
    layout: &'b Layout<'b>,
    drawn: usize,
    html: String,
}

impl Book<'_> {
    fn add_game(&mut self, line: Range<usize>) {
        let moves = self.nodes[line.end - 1].move_number;
        let each = self.layout.figure_moves.max(moves.div_ceil(MOST_FIGURES as u32 / 2));
        let mut first = 1;
        for (number, part) in (1..).zip(parts(self.nodes, line, each)) {
            let last = self.nodes[part.end - 1].move_number;
            let title = match last {
                0 => "The position".to_owned(),
                _ if first == last => format!("Figure {number}: move {last}"),
                _ => format!("Figure {number}: moves {first} to {last}"),
            };
            self.add(&title, 0, first, part);
            first = last + 1;
        }
    }

    /// Adds the figure that ends with `part`, numbered from the move `first`.
    fn add(&mut self, title: &str, variation: usize, first: u32, part: Range<usize>) {
        let last = self.nodes[part.end - 1].move_number;
        self.drawn += 1;
        let view = (self.drawn <= MOST_FIGURES)
            .then(|| lines::numbered(self.record, variation, first, last));
        let (board, moves) = match view.flatten() {
            Some(mut view) => {
                match self.layout.window {
                    Some(window) => view.window = window,
                    None if variation > 0 => view = near_numbers(view),
                    None => {}
                }
                (view.to_svg(self.layout.drawing), String::new())
            }
            None => {
                let moves: Vec<String> =
                    part.clone().filter_map(|index| self.move_name(index)).collect();
                (String::new(), format!("<p>{}</p>", moves.join(", ")))
            }
        };
        let comments: String = part.filter_map(|index| self.comment(index)).collect();
        self.html += &format!(
            "<figure><figcaption>{title}</figcaption><div class=\"beside\">{board}<div>{moves}{comments}</div></div></figure>\n"
        );
    }

    /// The name of a node's move, such as `12 White Q16`.
    fn move_name(&self, index: usize) -> Option<String> {
        let (mv, size): (_, Size) = (self.nodes[index].mv?, self.record.size());
        let place = mv.point.map_or("passes".to_owned(), |point| size.name_of(point));
        Some(format!("{} {} {place}", self.numbers[index], mv.color))
    }

    /// A node's comment, and the variations that replace it. The viewer takes each comment from here.
    fn comment(&self, index: usize) -> Option<String> {
        let (comment, alternatives) = (&self.nodes[index].comment, self.alternatives.get(&index));
        if comment.is_none() && alternatives.is_none() {
            return None;
        }
        let mut words: Vec<String> =
            self.move_name(index).map(|name| format!("<b>{name}.</b>")).into_iter().collect();
        if let Some(text) = comment {
            words.push(format!("<span data-node=\"{index}\">{}</span>", html::lines(text)));
        }
        if let Some(numbers) = alternatives {
            let list = numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            let noun = if numbers.len() == 1 { "variation" } else { "variations" };
            words.push(format!("<em>See {noun} {list}.</em>"));
        }
        Some(format!("<p>{}</p>\n", words.join(" ")))
    }
}

fn near_numbers(mut view: View) -> View {
    const MARGIN: u8 = 3;
    let size = view.board.size();
    if view.window != Rectangle::whole(size) {
        return view;
    }
    let drawn = view.markers.iter().filter(|(_, marker)| !matches!(marker, Marker::Territory(_)));
    if let Some(used) = Rectangle::enclosing(drawn.map(|&(point, _)| point)) {
        view.window = used.widened(MARGIN, size);
    }
    view
}
