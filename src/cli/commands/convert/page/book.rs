//! A game as a book prints it: numbered figures, each with its comments, and then the variations.

use sgfkit::go::{Point, Rectangle, Size};
use sgfkit::record::Record;
use sgfkit::view::{Drawing, Marker, NodeChange, View};

use super::lines::{self, needs_diagram};
use crate::cli::output::html;
use crate::cli::output::report::markup_escaped;
use std::ops::Range;

/// Each figure replays the game. Any further moves are given in words alone.
const MOST_FIGURES: usize = 600;

pub fn figures(
    record: &Record,
    nodes: &[NodeChange],
    figure_moves: u32,
    drawing: &Drawing,
) -> String {
    let lines = lines::own_nodes(nodes);
    // For each node, the move after which its line leaves the game, and the number that it is drawn with.
    let (mut leaves_at, mut numbers) = (Vec::<u32>::new(), Vec::<u32>::new());
    for (index, node) in nodes.iter().enumerate() {
        let parent = node.parent.unwrap_or(0);
        let leaves = lines[0].contains(&parent) && !lines[0].contains(&index);
        let before = if leaves || index == 0 { 0 } else { numbers[parent] };
        numbers.push(
            node.mv.map_or(before, |_| node.given_number.unwrap_or(before.saturating_add(1))),
        );
        leaves_at.push(if lines[0].contains(&index) {
            node.move_number
        } else {
            leaves_at[parent]
        });
    }
    let mut book =
        Book { record, nodes, numbers: &numbers, drawing, drawn: 0, html: String::new() };

    let moves = nodes[lines[0].end - 1].move_number;
    let each = figure_moves.max(moves.div_ceil(MOST_FIGURES as u32 / 2));
    let mut first = 1;
    for (number, part) in (1..).zip(parts(nodes, lines[0].clone(), each)) {
        let last = nodes[part.end - 1].move_number;
        let title = match (first, last) {
            (_, 0) => "The position".to_owned(),
            _ if first == last => format!("Figure {number}: move {last}"),
            _ => format!("Figure {number}: moves {first} to {last}"),
        };
        book.add(&title, 0, first, part);
        first = last + 1;
    }

    let mut variations: Vec<usize> = (1..lines.len()).collect();
    variations.sort_by_key(|&variation| leaves_at[lines[variation].start]);
    for (number, variation) in (1..).zip(variations) {
        let start = lines[variation].start;
        let first = leaves_at[start] + 1;
        let name = nodes[start].name.as_ref().map(|name| format!(": {}", markup_escaped(name)));
        let mut title = format!("Variation {number}, at move {first}{}", name.unwrap_or_default());
        for part in parts(nodes, lines[variation].clone(), u32::MAX) {
            book.add(&title, variation, first, part);
            title = format!("Variation {number}, continued");
        }
    }
    book.html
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
    numbers: &'b [u32],
    drawing: &'b Drawing,
    drawn: usize,
    html: String,
}

impl Book<'_> {
    /// Adds the figure that ends with `part`, numbered from the move `first`.
    fn add(&mut self, title: &str, variation: usize, first: u32, part: Range<usize>) {
        let last = self.nodes[part.end - 1].move_number;
        self.drawn += 1;
        let view = (self.drawn <= MOST_FIGURES)
            .then(|| lines::numbered(self.record, variation, first, last));
        let (board, moves) = match view.flatten() {
            Some(view) if variation == 0 => (view.to_svg(self.drawing), String::new()),
            Some(view) => (near_numbers(view).to_svg(self.drawing), String::new()),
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

    /// Such as `12 White Q16`.
    fn move_name(&self, index: usize) -> Option<String> {
        let (mv, size): (_, Size) = (self.nodes[index].mv?, self.record.size());
        let place = mv.point.map_or("passes".to_owned(), |point| size.name_of(point));
        Some(format!("{} {} {place}", self.numbers[index], mv.color))
    }

    /// The viewer takes each comment from here, by its node.
    fn comment(&self, index: usize) -> Option<String> {
        let text = html::lines(self.nodes[index].comment.as_ref()?);
        let heading =
            self.move_name(index).map(|name| format!("<b>{name}.</b> ")).unwrap_or_default();
        Some(format!("<p>{heading}<span data-node=\"{index}\">{text}</span></p>\n"))
    }
}

fn near_numbers(mut view: View) -> View {
    const MARGIN: u8 = 3;
    let size = view.board.size();
    if view.window != Rectangle::whole(size) {
        return view;
    }
    let points = || {
        view.markers
            .iter()
            .filter(|(_, marker)| !matches!(marker, Marker::Territory(_)))
            .map(|&(point, _)| point)
    };
    let span = |line: fn(Point) -> u8, lines: u8| {
        Some((
            points().map(line).min()?.saturating_sub(MARGIN),
            (points().map(line).max()? + MARGIN).min(lines - 1),
        ))
    };
    if let Some(((left, right), (top, bottom))) =
        span(Point::column, size.width()).zip(span(Point::row, size.height()))
        && let Some((first, last)) = Point::new(left, top).zip(Point::new(right, bottom))
    {
        view.window = Rectangle::new(first, last);
    }
    view
}
