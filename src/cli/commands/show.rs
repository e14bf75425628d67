//! `sgfkit show`: a position in the terminal.

use std::borrow::Cow;

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use clap::Args;
use sgfkit::go::{Color, Point, Rectangle};
use sgfkit::record::Record;
use sgfkit::view::{Marker, View};

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::framing::{Framed, Framing};
use crate::cli::output::report::{self, Diagram, Palette, glyph_of, printable};
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Trees};

const WOOD: Ansi256Color = Ansi256Color(179);

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit show game.sgf
  sgfkit show --move 50 game.sgf
  sgfkit show --variation 2 --crop auto problem.sgf
  sgfkit show --score game.sgf")]
pub struct Arguments {
    #[command(flatten)]
    framing: Framing,

    #[command(flatten)]
    shared: Shared,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut batch = Batch::new(&arguments.shared)?;
    if arguments.framing.names_variation() {
        batch.trees = Trees::Whole;
    }
    let totals = batch.run(&Show { arguments, palette: batch.console.palette }, |()| Ok(()))?;
    batch.console.conclude(&totals.unless_lone());
    Ok(totals.outcome())
}

struct Show<'s> {
    arguments: &'s Arguments,
    palette: Palette,
}

impl Command for Show<'_> {
    type Product = ();
    const FILES_PER_JOB: usize = 8;

    fn handle(&self, item: &Item, output: &mut Output<()>) {
        output.tell_errors(item);
        if let Some(record) = item.game.record() {
            match self.arguments.framing.frame(item, None) {
                Ok(framed) => output.stdout += &self.page(item, record, &framed),
                Err(error) => output.refuse(item, error),
            }
        }
    }
}

impl Show<'_> {
    fn page(&self, item: &Item, record: &Record, Framed { view, count }: &Framed) -> String {
        let name = report::item_name(item);
        let mut lines = vec![self.palette.paint(Style::new().bold(), printable(&name))];
        lines
            .extend(self.arguments.framing.title(item).map(|title| printable(&title).into_owned()));
        lines.extend(self.board(view));
        lines.push(status(view, record.variation_count()));
        if view.markers.iter().any(|(_, marker)| matches!(marker, Marker::Territory(_))) {
            lines.push(
                "b and w are Black's and White's territory; x and o are dead stones.".to_owned(),
            );
        }
        lines.extend(count.iter().map(|count| format!("The game is {count}.")));
        lines.extend(marks_on_stones(view));
        lines.extend(
            view.comment
                .iter()
                .flat_map(|comment| comment.lines())
                .map(|line| format!("> {}", printable(line))),
        );
        lines.join("\n") + "\n\n"
    }

    fn board(&self, view: &View) -> Vec<String> {
        let size = view.board.size();

        let mut markers = vec![None; usize::from(size.width()) * usize::from(size.height())];
        view.markers
            .iter()
            .for_each(|(point, marker)| markers[size.index_of(*point)] = Some(marker));
        let glyph = |point| self.glyph(view.board.get(point), markers[size.index_of(point)]);
        let last_move = view.last_move.and_then(|mv| mv.point);
        let lines = Diagram::new(view.board.size(), view.window, last_move).lines(glyph);
        if !self.palette.is_colored {
            return lines;
        }
        // A closing parenthesis on the last column takes the place of the padding.
        let padded =
            |line: &String| format!("{line}{}", if line.ends_with(')') { "" } else { " " });
        lines.iter().map(|line| self.palette.paint(ink(Color::Black), padded(line))).collect()
    }

    fn glyph(&self, stone: Option<Color>, marker: Option<&Marker>) -> Cow<'static, str> {
        let owner = if let Some(&Marker::Territory(owner)) = marker { Some(owner) } else { None };
        let is_dead = owner.is_some() && stone.is_some() && owner != stone;
        let plain: Cow<str> = match (stone, marker) {
            (Some(_), _) if is_dead => glyph_of(stone).to_lowercase().into(),
            (None, Some(marker)) => symbol(marker).to_string().into(),
            _ => glyph_of(stone).into(),
        };
        if !self.palette.is_colored {
            return plain;
        }
        let text = if stone.is_some() && !is_dead { "●" } else { &plain };
        format!("{}{text}{}", ink(stone.or(owner).unwrap_or(Color::Black)), ink(Color::Black))
            .into()
    }
}

fn ink(color: Color) -> Style {
    Ansi256Color(if color == Color::Black { 16 } else { 231 }).on(WOOD)
}

/// The character for a marker, which is one column wide.
fn symbol(marker: &Marker) -> char {
    match marker {
        Marker::Territory(color) => color.letter().to_ascii_lowercase(),
        Marker::Label(label) => label.chars().next().filter(char::is_ascii_graphic).unwrap_or('*'),
        Marker::Circle => '@',
        Marker::Square => '#',
        Marker::Triangle => '^',
        Marker::Cross => '+',
        _ => '.',
    }
}

/// A list of the markers on stones, since a stone leaves no room to draw one.
fn marks_on_stones(view: &View) -> Option<String> {
    let is_hidden = |(point, marker): &&(Point, Marker)| {
        view.board.get(*point).is_some()
            && !matches!(marker, Marker::Territory(_))
            && symbol(marker) != '.'
    };
    let name = |(point, marker): &(Point, Marker)| {
        format!("{} {}", symbol(marker), view.board.size().name_of(*point))
    };
    let marks: Vec<String> = view.markers.iter().filter(is_hidden).map(name).collect();
    (!marks.is_empty()).then(|| format!("Marked stones: {}", marks.join(", ")))
}

fn status(view: &View, variations: usize) -> String {
    let mut status = format!("Move {} of {}", view.move_number, view.move_count);
    if let Some(mv) = view.last_move {
        let place = mv.point.map_or("passes".to_owned(), |point| view.board.size().name_of(point));
        status += &format!(": {} {place}", mv.color);
    }
    status +=
        &format!(". Black has captured {}, White {}.", view.captures.black, view.captures.white);
    if view.window != Rectangle::whole(view.board.size()) {
        status += &format!(" Part of {}.", view.board.size());
    }
    if variations > 1 {
        status += &format!(" --variation goes up to {}.", variations - 1);
    }
    status
}
