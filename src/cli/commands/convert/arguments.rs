//! The flags of `convert`, and the format and the place that they come to.

use std::io::IsTerminal;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use super::target::Target;
use super::{arrays, picture, reshaping};
use crate::cli::args::options::Shared;
use crate::cli::columns::Field;
use crate::cli::output::naming::Template;
use crate::cli::output::saving::{Destination, Place, Plan};
use crate::cli::source::has_extension;

/// Extensions that show `-o` to name a file, although it is in no format that can be written.
const UNWRITTEN_FORMATS: &[&str] = &[
    "pdf", "gif", "jpg", "jpeg", "webp", "bmp", "tif", "tiff", "eps", "ps", "mp4", "doc", "docx",
    "odt", "tex", "md", "xml", "csv", "tsv", "xls", "xlsx", "zip", "gz", "tar", "7z", "gib", "ngf",
    "ugf", "ugi",
];

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit convert downloads.zip --normalize -o clean/
  sgfkit convert game.sgf --moves 1..100 -o kifu.png")]
pub struct Arguments {
    /// The format to write [default: sgf, or that of a file that -o names]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,
    #[command(flatten)]
    destination: Destination,
    /// Write each game to a file of its own under DIR
    #[arg(long, requires = "output", conflicts_with = "in_place")]
    pub split: bool,
    /// The name of each such file [default: {file}-{game}]
    ///
    /// With --anonymize, {file} is the game's id. The fields are file, game, black, white, date, year, event, result, id and more, and any SGF
    /// property, such as {RO}; {EV|GN} is the first that the game has. A `/` makes a directory. A name that is taken gets ~2, ~3 and so on.
    #[arg(long, value_name = "TEMPLATE", requires = "output")]
    pub name: Option<Template>,
    /// Write all the games into this one file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "in_place"])]
    merge: Option<PathBuf>,
    /// Only list each file that --in-place would change; exit 1 if any
    #[arg(long, conflicts_with_all = ["to", "output", "in_place", "force", "merge"])]
    pub check: bool,
    /// Start each line of moves with these, such as size,komi,result,id
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub fields: Vec<Field>,
    #[command(flatten, next_help_heading = "Reshaping")]
    pub(super) reshaping: reshaping::Arguments,
    #[command(flatten, next_help_heading = "Diagrams")]
    pub(super) picture: picture::Arguments,
    #[command(flatten, next_help_heading = None)]
    pub(super) arrays: arrays::Arguments,
    #[command(flatten, next_help_heading = None)]
    pub shared: Shared,
}

impl Arguments {
    /// The format to write, and where it goes.
    pub(super) fn resolve(&self) -> Result<(Target, Plan)> {
        if let Some(name) = self.output_name().filter(|name| has_extension(name, UNWRITTEN_FORMATS))
        {
            let formats = Target::value_variants().iter().filter_map(Target::to_possible_value);
            let formats: Vec<String> = formats.map(|format| format.get_name().to_owned()).collect();
            bail!(
                "{} asks for a format that sgfkit does not write. The formats are {}. For a PDF, print \
                 the html page from a browser. For a directory of this name, end it with `/`",
                name.display(),
                formats.join(", ")
            );
        }
        let to = self.to.or(self.output_name().and_then(Target::of_name)).unwrap_or(Target::Sgf);
        let mut plan = self.destination.plan(to.extensions());
        if let Some(place) = self.place(to) {
            plan.place = place;
        }
        self.refuse_contradictions(to, &plan)?;
        Ok((to, plan))
    }

    /// The path that `-o` or `--merge` gives, unless that must be a directory.
    fn output_name(&self) -> Option<&Path> {
        let path = self.destination.output.as_ref().or(self.merge.as_ref())?;
        let is_directory =
            self.split || path.is_dir() || path.to_string_lossy().ends_with(is_separator);
        if is_directory { None } else { Some(path) }
    }

    /// Where the output goes, unless it is standard output, the input itself or a mirror of it.
    fn place(&self, to: Target) -> Option<Place> {
        if let Some(file) = &self.merge {
            return (file.as_os_str() != "-").then(|| Place::File(file.clone()));
        }
        let output = self.destination.output.clone()?;
        let has_format =
            self.output_name().is_some_and(|path| has_extension(path, to.extensions()));
        let fits_one_file = to == Target::Html || self.has_one_input() && to != Target::Npz;
        if has_format && fits_one_file {
            Some(Place::File(output))
        } else if to == Target::Html && self.picture.problems {
            Some(Place::File(output.join("problems.html")))
        } else if self.split || self.reshaping.anonymize || to == Target::Npz {
            Some(Place::Directory(output))
        } else {
            None
        }
    }

    fn has_one_input(&self) -> bool {
        let paths = &self.shared.paths;
        paths.len() <= 1
            && !paths.iter().any(|path| path.is_dir())
            && self.shared.files_from.is_none()
    }

    fn refuse_contradictions(&self, to: Target, plan: &Plan) -> Result<()> {
        ensure!(
            to.keeps_everything() || !self.destination.in_place,
            "only sgf and json can be written in place"
        );
        ensure!(
            !self.picture.names_variation() || to.is_picture() && self.picture.figures.is_none(),
            "here --variation needs --main-line, which makes that line the game"
        );
        ensure!(
            to.is_drawn() || self.picture == picture::Arguments::default(),
            "the flags for diagrams need --to svg, png or html"
        );
        ensure!(
            to != Target::Html || !self.picture.is_framed(),
            "a page shows the whole game, and takes no --moves, --move, --variation, --crop or --score"
        );
        ensure!(
            to == Target::Npz || self.arrays == arrays::Arguments::default(),
            "--holdout and --ownership need --to npz"
        );
        ensure!(
            self.name.is_none() || matches!(plan.place, Place::Directory(_)) && to != Target::Npz,
            "--name needs --split"
        );
        self.fields
            .iter()
            .try_for_each(|field| field.check(self.shared.filters.for_player.is_some()))?;
        ensure!(to == Target::Moves || self.fields.is_empty(), "--fields needs --to moves");
        ensure!(
            to != Target::Npz || plan.directory().is_some() && !self.split,
            "arrays are written under a directory, many games to a file; use -o DIR"
        );
        ensure!(
            !to.is_picture() || self.merge.is_none(),
            "diagrams cannot be merged into one file; use -o DIR, or --to html"
        );
        ensure!(
            !to.is_picture() || self.picture.figures.is_none() || plan.directory().is_some(),
            "each figure is a file of its own; use -o DIR"
        );
        ensure!(
            !(to.is_picture() && plan.place == Place::Stdout && std::io::stdout().is_terminal()),
            "a picture is not written to a terminal; use -o kifu.{}, or `sgfkit show`",
            to.extensions()[0]
        );
        ensure!(
            !(self.shared.shard.is_some() && self.name.is_some() && plan.force),
            "with --name, two shards may choose the same name, so --force could lose games"
        );
        Ok(())
    }
}
