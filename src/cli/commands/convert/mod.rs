//! `sgfkit convert`: records in; clean SGF, JSON, input for engines or diagrams out.

mod moves;
mod naming;
mod picture;
mod reshaping;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use sgfkit::{Game, ReadOptions, Reshape};

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::output::saving::{Content, Destination, Place, name_after_source};
use crate::cli::run::batch::{Batch, Command, Outcome, Output};
pub use moves::gtp_commands;
use naming::Template;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit convert game.gib > game.sgf
  sgfkit convert downloads.zip --normalize -o clean/
  sgfkit convert collection.sgf --split --name '{year}/{black}-{white}' -o games/
  sgfkit convert games/ --main-line --strip-comments --merge all.sgf
  sgfkit convert game.sgf --to svg --moves 1..100 > kifu.svg")]
pub struct Arguments {
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "sgf")]
    to: Format,

    #[command(flatten)]
    destination: Destination,

    /// Write each game to a file of its own under DIR
    #[arg(long, requires = "output", conflicts_with = "in_place")]
    split: bool,

    /// The name of each such file [default: {file}-{game}]
    ///
    /// The fields are file, game, black, white, date, year, event, result, size and id. A `/` makes
    /// a directory. A name that is taken gets ~2, ~3 and so on.
    #[arg(long, value_name = "TEMPLATE", requires = "split")]
    name: Option<Template>,

    /// Write all the games into this one file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "in_place"])]
    merge: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Reshaping")]
    reshaping: reshaping::Arguments,

    #[command(flatten, next_help_heading = "Diagrams")]
    picture: picture::Arguments,

    #[command(flatten, next_help_heading = None)]
    shared: Shared,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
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
}

impl Format {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Format::Sgf => &["sgf", "sgfs"],
            Format::Json => &["json", "jsonl"],
            Format::Gtp => &["gtp"],
            Format::Moves => &["txt"],
            Format::Katago => &["jsonl"],
            Format::Svg => &["svg"],
            #[cfg(feature = "png")]
            Format::Png => &["png"],
        }
    }

    fn keeps_everything(self) -> bool {
        matches!(self, Format::Sgf | Format::Json)
    }

    fn is_picture(self) -> bool {
        !self.keeps_everything() && !matches!(self, Format::Gtp | Format::Moves | Format::Katago)
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { to, destination, .. } = arguments;
    ensure!(
        to.keeps_everything() || !destination.in_place,
        "only sgf and json can be written in place"
    );
    ensure!(
        to.is_picture() || arguments.picture == picture::Arguments::default(),
        "the flags for diagrams need --to svg or --to png"
    );
    ensure!(
        !to.is_picture() || arguments.merge.is_none(),
        "diagrams cannot be merged into one file; use -o DIR"
    );
    ensure!(
        !(arguments.shared.shard.is_some() && arguments.name.is_some() && destination.force),
        "with --name, two shards may choose the same name, so --force could lose games"
    );
    let mut plan = destination.plan(to.extensions());
    match (&arguments.merge, &destination.output) {
        (Some(file), _) if file.as_os_str() != "-" => plan.place = Place::File(file.clone()),
        (_, Some(directory)) if arguments.split => plan.place = Place::Directory(directory.clone()),
        _ => {}
    }
    let batch = Batch::saving(&arguments.shared, plan)?;
    let command =
        Convert { arguments, reshape: arguments.reshaping.to_reshape(), options: &batch.options };

    let mut pictures = 0;
    let totals = batch.run(&command, |drawn: Vec<Vec<u8>>| {
        pictures += drawn.len();
        ensure!(pictures <= 1, "standard output holds one diagram; for more games, use -o DIR");
        batch.console.print(drawn.concat())
    })?;
    batch.console.conclude(&format!("{totals}{}", totals.written));
    Ok(totals.outcome())
}

struct Convert<'c> {
    arguments: &'c Arguments,
    reshape: Reshape,
    options: &'c ReadOptions,
}

impl Convert<'_> {
    fn convert(&self, item: &Item) -> Result<Vec<u8>> {
        let name = report::game_name(&item.source.name(), item.number);
        if self.reshape == Reshape::default() {
            return self.write(item.game, &name);
        }
        let sgf =
            item.game.to_reshaped_sgf(&self.reshape).context("its moves cannot be understood")?;
        if self.arguments.to == Format::Sgf {
            return Ok(sgf.into());
        }
        let mut options = self.options.clone();
        options.encoding = None;
        // The new komi is in the record by now, with its sign changed if the colours are.
        options.overrides.komi = options.overrides.komi.filter(|_| !self.reshape.swap_colors);
        self.write(&sgfkit::read(sgf.as_bytes(), &options)[0], &name)
    }

    fn write(&self, game: &Game, name: &str) -> Result<Vec<u8>> {
        let text = match self.arguments.to {
            Format::Sgf => game.to_sgf().unwrap_or_default(),
            Format::Json => game.to_json().unwrap_or_default(),
            Format::Gtp => {
                gtp_commands(game, game.info().komi.unwrap_or_default())?.join("\n") + "\n"
            }
            Format::Moves => moves::list(game)?,
            Format::Katago => moves::katago_query(game, name)?,
            Format::Svg => self.arguments.picture.svg(game)?,
            #[cfg(feature = "png")]
            Format::Png => return picture::png(&self.arguments.picture.svg(game)?),
        };
        Ok(text.into())
    }
}

impl Command for Convert<'_> {
    /// The diagrams for standard output.
    type Product = Vec<Vec<u8>>;
    const FILES_PER_JOB: usize = 32;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        let Arguments { to, split, name, destination, .. } = self.arguments;
        let needs_moves = !to.keeps_everything();
        // If it cannot be read at all, its errors say why.
        let is_readable =
            item.game.is_readable() && (!needs_moves || item.validation.moves.is_some());
        let content = is_readable
            .then(|| self.convert(item).map_err(|error| output.refuse(item, error)).ok());
        let content = match Content::rewritten(item, content.flatten(), &mut output.stderr) {
            Content::Part(bytes, _) if !bytes.is_empty() && *split => {
                Content::File(name.clone().unwrap_or_default().fill(item), bytes)
            }
            Content::Part(bytes, _) if !bytes.is_empty() && to.is_picture() => {
                if !destination.is_files() {
                    return output.product.push(bytes);
                }
                Content::File(name_after_source(item), bytes)
            }
            content => content,
        };
        output.save(item.source, content);
    }
}
