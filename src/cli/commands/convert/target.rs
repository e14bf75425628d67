//! The formats that `convert` writes.

use std::path::Path;

use clap::ValueEnum;

use crate::cli::source::has_extension;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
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

impl Target {
    /// The format that a file's name asks for, where that cannot be a name for SGF.
    pub fn of_name(file: &Path) -> Option<Target> {
        Target::value_variants().iter().copied().find(|format| {
            (format.is_drawn() || matches!(format, Target::Json | Target::Gtp))
                && has_extension(file, format.extensions())
        })
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Target::Sgf => &["sgf", "sgfs"],
            Target::Json => &["json", "jsonl"],
            Target::Gtp => &["gtp"],
            Target::Moves => &["txt"],
            Target::Katago => &["jsonl"],
            Target::Svg => &["svg"],
            #[cfg(feature = "png")]
            Target::Png => &["png"],
            Target::Html => &["html", "htm"],
            Target::Npz => &["npz"],
        }
    }

    pub fn keeps_everything(self) -> bool {
        matches!(self, Target::Sgf | Target::Json)
    }

    /// Whether the format is a picture or a page.
    pub fn is_drawn(self) -> bool {
        !self.keeps_everything()
            && !matches!(self, Target::Gtp | Target::Moves | Target::Katago | Target::Npz)
    }

    pub fn is_picture(self) -> bool {
        self.is_drawn() && self != Target::Html
    }
}
