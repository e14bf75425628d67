//! Diagrams as SVG and PNG.

use anyhow::{Context, Result, ensure};
use clap::Args;
use sgfkit::view::{Drawing, View};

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
    pub fn svgs(&self, item: &Item) -> Result<Vec<String>> {
        /// Each figure replays the game, and is held until the game is done.
        const MOST_FIGURES: u32 = 1000;
        let record = item.game.record().context("it cannot be replayed")?;
        if self.problems {
            let start = problems::start(record)?;
            return Ok(vec![self.draw(&start, vec![problems::to_play(record, &start)])]);
        }
        let Some(each) = self.figures else { return Ok(vec![self.svg(item, self.moves)?]) };
        let moves = record.moves().count() as u32;
        ensure!(
            moves.div_ceil(each) <= MOST_FIGURES,
            "it would take more than {MOST_FIGURES} figures"
        );
        let range = |(first, last)| Range { first: Some(first), last: Some(last) };
        figure_ranges(moves, each).map(|figure| self.svg(item, Some(range(figure)))).collect()
    }

    fn svg(&self, item: &Item, numbered: Option<Range<u32>>) -> Result<String> {
        let Framed { view, count } = self.framing.frame(item, numbered)?;
        let moves = numbered
            .map(|range| format!("moves {} to {}", range.first.unwrap_or(1), view.move_number));
        Ok(self
            .draw(&view, [self.framing.title(item), moves, count].into_iter().flatten().collect()))
    }

    fn draw(&self, view: &View, caption: Vec<String>) -> String {
        let mut drawing = self.drawing();
        if !self.no_caption {
            drawing.caption = caption;
        }
        view.to_svg(&drawing)
    }
}

#[cfg(feature = "png")]
pub fn png(svg: &str) -> Result<Vec<u8>> {
    use std::sync::LazyLock;

    use resvg::{tiny_skia, usvg};

    /// A 19x19 board is then 14 cm wide at 300 dots to the inch.
    const SCALE: f32 = 2.0;
    fn fonts(with_the_systems: bool) -> usvg::FontdbResolver {
        usvg::FontdbResolver::new(move || {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_font_data(dejavu::sans::regular().to_vec());
            if with_the_systems {
                fonts.load_system_fonts();
            }
            fonts
        })
    }
    static OWN_FONT: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| fonts(false));
    static ALL_FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| fonts(true));

    // Our own font has no Thai, Chinese, Japanese or Korean.
    let needs_more = svg.contains(|c| matches!(c, '\u{0900}'..='\u{1DFF}' | '\u{2E80}'..));
    let font: &usvg::FontdbResolver = if needs_more { &ALL_FONTS } else { &OWN_FONT };
    let resolvers = usvg::Resolvers { font, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let size = tree.size().to_int_size().scale_by(SCALE).filter(|size| size.height() <= 16_384);
    let pixmap = size.and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()));
    let mut pixmap = pixmap.context("the diagram has too many notes to draw")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}
