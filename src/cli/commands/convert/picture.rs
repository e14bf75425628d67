//! The flags for diagrams, and the pictures that they ask for.

use anyhow::{Context, Result, ensure};
use clap::Args;
use sgfkit::view::{Drawing, Picture, View};

use super::page::problems;

use crate::cli::args::range::Range;
use crate::cli::input::item::Item;
use crate::cli::output::framing::{Framed, Framing, figure_ranges};

#[derive(Args, Default, PartialEq)]
#[group(id = "picture")]
pub struct Arguments {
    /// A kifu with these moves numbered, such as 1..100 or 101..
    #[arg(long, value_name = "RANGE", conflicts_with_all = ["after_move", "score"])]
    moves: Option<Range<u32>>,

    /// Cut the game into numbered figures of N moves [default for html: 50]
    #[arg(long, value_name = "N", conflicts_with_all = ["moves", "after_move", "score"], value_parser = clap::value_parser!(u32).range(1..))]
    pub figures: Option<u32>,
    /// Draw each record as a problem; html makes a sheet, with the answers
    #[arg(long, conflicts_with_all = ["moves", "figures", "after_move", "score", "variation", "crop"])]
    pub problems: bool,
    #[command(flatten)]
    pub framing: Framing,

    /// Black on white, for print
    #[arg(long)]
    monochrome: bool,

    /// Leave out the coordinates
    #[arg(long)]
    no_coordinates: bool,

    /// Leave out the players, the date and the result
    #[arg(long)]
    no_caption: bool,
}

impl Arguments {
    /// Whether the flags choose one moment or one part of the board.
    pub fn is_framed(&self) -> bool {
        self.moves.is_some() || !self.framing.is_default()
    }

    pub fn names_variation(&self) -> bool {
        self.framing.names_variation()
    }

    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        (drawing.monochrome, drawing.hide_coordinates) = (self.monochrome, self.no_coordinates);
        drawing
    }

    /// One diagram, or one for each figure.
    pub fn pictures(&self, item: &Item) -> Result<Vec<Picture>> {
        /// The most figures of one game. Each figure replays the game, and is held until the game
        /// is done.
        const MOST_FIGURES: u32 = 1000;
        let record = item.game.record().context("it cannot be replayed")?;
        if self.problems {
            let start = problems::start(record)?;
            return Ok(vec![self.draw(&start, vec![problems::to_play(record, &start)])]);
        }
        let Some(each) = self.figures else { return Ok(vec![self.picture(item, self.moves)?]) };
        let moves = record.moves().count() as u32;
        ensure!(
            moves.div_ceil(each) <= MOST_FIGURES,
            "it would take more than {MOST_FIGURES} figures"
        );
        let range = |(first, last)| Range { first: Some(first), last: Some(last) };
        figure_ranges(moves, each).map(|figure| self.picture(item, Some(range(figure)))).collect()
    }

    fn picture(&self, item: &Item, numbered: Option<Range<u32>>) -> Result<Picture> {
        let Framed { view, count } = self.framing.frame(item, numbered)?;
        let moves = numbered
            .map(|range| format!("moves {} to {}", range.first.unwrap_or(1), view.move_number));
        Ok(self
            .draw(&view, [self.framing.title(item), moves, count].into_iter().flatten().collect()))
    }

    fn draw(&self, view: &View, caption: Vec<String>) -> Picture {
        let mut drawing = self.drawing();
        if !self.no_caption {
            drawing.caption = caption;
        }
        view.to_picture(&drawing)
    }
}
