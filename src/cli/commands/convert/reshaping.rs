//! The flags that change a game as it is converted.

use clap::Args;
use sgfkit::document::Reshape;
use sgfkit::go::Symmetry;

use crate::cli::args::choice::one_of;

#[derive(Args)]
#[group(id = "reshaping")]
pub struct Arguments {
    /// Write the normal form, from which any program reads the same game
    #[arg(long)]
    normalize: bool,

    /// Drop the variations; with --variation N, that line becomes the game
    #[arg(long)]
    main_line: bool,

    /// Drop the comments and the names of nodes
    #[arg(long)]
    strip_comments: bool,

    /// Drop marks, labels and arrows
    #[arg(long)]
    strip_markup: bool,

    /// Drop the properties with these names, such as BL,WL
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = strippable)]
    strip: Vec<String>,

    /// Drop names, dates, places, comments and private properties
    #[arg(long, alias = "anonymise")]
    pub anonymize: bool,

    /// Mirror the board
    #[arg(long, value_name = "HOW", value_parser = one_of(MIRRORS))]
    mirror: Option<Symmetry>,

    /// Then turn it clockwise
    #[arg(long, value_name = "DEGREES", value_parser = one_of(QUARTER_TURNS))]
    rotate: Option<usize>,

    /// Make Black White, with the players, the result and the komi
    #[arg(long)]
    swap_colors: bool,
}

const MIRRORS: &[(&str, Symmetry)] =
    &[("left-right", Symmetry::MIRROR), ("top-bottom", Symmetry::FLIP)];
const QUARTER_TURNS: &[(&str, usize)] = &[("90", 1), ("180", 2), ("270", 3)];

impl Arguments {
    pub fn to_reshape(&self) -> Reshape {
        let turns = std::iter::repeat_n(Symmetry::QUARTER_TURN, self.rotate.unwrap_or(0));
        let mut reshape = Reshape::default();
        reshape.symmetry = turns.fold(self.mirror.unwrap_or_default(), Symmetry::then);
        reshape.normalize = self.normalize;
        reshape.main_line = self.main_line;
        reshape.strip_comments = self.strip_comments;
        reshape.strip_markup = self.strip_markup;
        reshape.strip = self.strip.clone();
        reshape.anonymize = self.anonymize;
        reshape.swap_colors = self.swap_colors;
        reshape
    }
}

fn strippable(name: &str) -> Result<String, &'static str> {
    let is_essential =
        matches!(&*name.to_uppercase(), "GM" | "FF" | "CA" | "SZ" | "B" | "W" | "AB" | "AW" | "AE");
    if is_essential {
        Err("without it, the record would be of another game")
    } else {
        Ok(name.to_owned())
    }
}
