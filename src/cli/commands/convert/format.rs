//! The formats that `convert` writes.

use std::path::Path;

use clap::ValueEnum;

use crate::cli::input::has_extension;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// FF[4] in UTF-8
    Sgf,
    /// One game a line, with nothing lost
    #[value(alias = "jsonl")]
    Json,
    /// GTP commands that play the main line
    Gtp,
    /// One game a line, as a plain list of moves
    Moves,
    /// One query a line for KataGo's analysis engine
    Katago,
    /// A diagram
    Svg,
    /// The same, as pixels
    #[cfg(feature = "png")]
    Png,
    /// A page that steps through the game, and prints as a book's figures
    Html,
    /// NumPy arrays of each position, for training
    Npz,
}

impl Format {
    /// The format that a file's name asks for, where that cannot be a name for SGF.
    pub fn of_name(file: &Path) -> Option<Format> {
        Format::value_variants()
            .iter()
            .copied()
            .find(|format| format.is_drawn() && has_extension(file, format.extensions()))
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Format::Sgf => &["sgf", "sgfs"],
            Format::Json => &["json", "jsonl"],
            Format::Gtp => &["gtp"],
            Format::Moves => &["txt"],
            Format::Katago => &["jsonl"],
            Format::Svg => &["svg"],
            #[cfg(feature = "png")]
            Format::Png => &["png"],
            Format::Html => &["html", "htm"],
            Format::Npz => &["npz"],
        }
    }

    pub fn keeps_everything(self) -> bool {
        matches!(self, Format::Sgf | Format::Json)
    }

    /// A picture or a page.
    pub fn is_drawn(self) -> bool {
        !self.keeps_everything()
            && !matches!(self, Format::Gtp | Format::Moves | Format::Katago | Format::Npz)
    }

    pub fn is_picture(self) -> bool {
        self.is_drawn() && self != Format::Html
    }
}
