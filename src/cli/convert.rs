//! `sgfkit convert`: records in, clean SGF or JSON out.

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::batch::{self, Command, Item, Outcome, Output};
use super::console::Console;
use super::inputs::Source;
use super::options::Shared;
use super::saving::{Destination, Piece, Saver};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit convert old.sgf > clean.sgf
  sgfkit convert games/ --to sgf -o clean/
  sgfkit convert games/ --to json > games.jsonl")]
pub struct Arguments {
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "sgf")]
    to: Format,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    shared: Shared,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// FF[4] in UTF-8
    Sgf,
    /// One game a line, with nothing lost
    Json,
}

impl Format {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Format::Sgf => &["sgf", "sgfs"],
            Format::Json => &["json", "jsonl"],
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let mut console = Console::new(&arguments.shared);
    let (mut saver, inputs) =
        Saver::new(&arguments.destination, arguments.to.extensions(), &arguments.shared)?;
    let save = |pieces, console: &mut Console| saver.save(pieces, console);
    let mut totals =
        batch::run(&Convert(arguments.to), &arguments.shared, &inputs, &mut console, save)?;
    let closing = saver.finish(&console, &mut totals);
    console.conclude(&format!("{totals}{closing}"));
    Ok(totals.outcome())
}

struct Convert(Format);

impl Command for Convert {
    type Product = Vec<Piece>;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Piece>>) {
        let text = match self.0 {
            Format::Sgf => item.game.to_sgf(),
            Format::Json => item.game.to_json(),
        };
        output.product.push(Piece::new(item, text, &mut output.stderr));
    }

    fn abandon(&self, source: &Source, pieces: &mut Vec<Piece>) {
        pieces.push(Piece::abandoned(source));
    }
}
