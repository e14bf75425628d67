//! A game as a book prints it: numbered figures, each with its comments, and then the variations.

use std::ops::Range;

use sgfkit::go::{Point, Rectangle, Size};
use sgfkit::record::Record;
use sgfkit::view::{Drawing, Marker, Moment, NodeChange, View};

use crate::cli::output::framing::figure_ranges;
use crate::cli::output::html;

/// Any further variations are given in words alone, to keep the page small.
const DRAWN_VARIATIONS: usize = 100;
/// Each figure replays the game, so those of a longer one take more moves.
const MOST_FIGURES: u32 = 1000;

pub fn figures(
    record: &Record,
    nodes: &[NodeChange],
    figure_moves: u32,
    drawing: &Drawing,
) -> String {
    let size = record.size();
    let main_line = &nodes[..super::main_line_len(nodes)];
    let mut out = String::new();
    let (mut next, moves) = (0, main_line[main_line.len() - 1].move_number);
    for (number, (first, last)) in
        (1..).zip(figure_ranges(moves, figure_moves.max(moves.div_ceil(MOST_FIGURES))))
    {
        let end = main_line.partition_point(|node| node.move_number <= last);
        let title = if last == 0 {
            "The position".to_owned()
        } else {
            format!("Figure {number}: moves {first} to {last}")
        };
        let board = numbered(record, 0, first, Some(last)).map(|view| view.to_svg(drawing));
        out += &figure(&title, board, &comments(nodes, next..end, size));
        next = end;
    }
    // A variation's own nodes follow each other in the list, until the next one starts.
    let starts: Vec<usize> = (main_line.len()..nodes.len())
        .filter(|&index| nodes[index].parent != Some(index - 1))
        .chain([nodes.len()])
        .collect();
    for (variation, own) in (1..).zip(starts.windows(2)) {
        let first = nodes[own[0]].parent.map_or(0, |parent| nodes[parent].move_number) + 1;
        let view = (variation <= DRAWN_VARIATIONS)
            .then(|| numbered(record, variation, first, None))
            .flatten();
        let mut text = comments(nodes, own[0]..own[1], size);
        if view.is_none() {
            let moves: Vec<String> =
                nodes[own[0]..own[1]].iter().filter_map(|node| move_name(node, size)).collect();
            text.insert_str(0, &format!("<p>{}</p>", moves.join(", ")));
        }
        out += &figure(
            &format!("Variation {variation}, at move {first}"),
            view.map(|view| near_numbers(view).to_svg(drawing)),
            &text,
        );
    }
    out
}

fn figure(title: &str, board: Option<String>, text: &str) -> String {
    format!(
        "<figure><figcaption>{title}</figcaption><div class=\"beside\">{}<div>{text}</div></div></figure>\n",
        board.unwrap_or_default()
    )
}

/// A kifu of one line of play.
pub fn numbered(record: &Record, variation: usize, first: u32, last: Option<u32>) -> Option<View> {
    let mut moment = Moment::default();
    (moment.variation, moment.numbered_from, moment.after_move) = (variation, Some(first), last);
    record.view(&moment)
}

fn near_numbers(mut view: View) -> View {
    const MARGIN: u8 = 3;
    let size = view.board.size();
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

/// Such as `12 White Q16`.
fn move_name(node: &NodeChange, size: Size) -> Option<String> {
    let mv = node.mv?;
    Some(format!(
        "{} {} {}",
        node.move_number,
        mv.color,
        mv.point.map_or("passes".to_owned(), |point| size.name_of(point))
    ))
}

/// The viewer takes each comment from here, by its node.
fn comments(nodes: &[NodeChange], range: Range<usize>, size: Size) -> String {
    let comment = |index: usize| {
        let text = html::lines(nodes[index].comment.as_ref()?);
        let heading = move_name(&nodes[index], size)
            .map(|name| format!("<b>{name}.</b> "))
            .unwrap_or_default();
        Some(format!("<p>{heading}<span data-node=\"{index}\">{text}</span></p>\n"))
    };
    range.filter_map(comment).collect()
}
