//! The flags that change a game as it is converted.

use clap::{Args, ValueEnum};
use sgfkit::document::Reshape;
use sgfkit::go::Symmetry;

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
    #[arg(long, value_name = "HOW")]
    mirror: Option<Mirror>,

    /// Then turn it clockwise
    #[arg(long, value_name = "DEGREES")]
    rotate: Option<Degrees>,

    /// Make Black White, with the players, the result and the komi
    #[arg(long)]
    swap_colors: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mirror {
    LeftRight,
    TopBottom,
}

/// Each is worth its number of quarter turns.
#[derive(Clone, Copy, ValueEnum)]
enum Degrees {
    #[value(name = "90")]
    Quarter = 1,
    #[value(name = "180")]
    Half = 2,
    #[value(name = "270")]
    ThreeQuarters = 3,
}

impl Arguments {
    pub fn to_reshape(&self) -> Reshape {
        let mirrored = match self.mirror {
            None => Symmetry::default(),
            Some(Mirror::LeftRight) => Symmetry::MIRROR,
            Some(Mirror::TopBottom) => Symmetry::FLIP,
        };
        let turns = std::iter::repeat_n(
            Symmetry::QUARTER_TURN,
            self.rotate.map_or(0, |degrees| degrees as usize),
        );
        let mut reshape = Reshape::default();
        reshape.symmetry = turns.fold(mirrored, Symmetry::then);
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
