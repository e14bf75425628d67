//! `sgfkit dedupe`: groups the copies of each game, and merges them into the best.

mod adding;
mod archive;
mod copy;
mod groups;
mod merger;
mod report;
mod store;
mod suggestions;
mod writing;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args};

use crate::cli::args::options::Shared;
use crate::cli::output::naming::Template;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::Format;
use crate::cli::output::saving::{Place, Plan};
use crate::cli::paths::normalized;
use crate::cli::run::batch::{Batch, Outcome};
use adding::Adder;
use archive::Archive;
use merger::Merger;
use store::{Intake, Store};
use suggestions::NameEvidence;

#[derive(Args)]
#[command(group = ArgGroup::new("directory"), after_help = "Examples:
  sgfkit dedupe games/ downloads.zip
  sgfkit dedupe --near --merge-info --prefer checked/ checked/ games/ -o archive/
  sgfkit dedupe downloads.zip --into archive/ --name '{year}/{date}-{black}-{white}'
  sgfkit dedupe --check archive/
  sgfkit dedupe -l games/ | sgfkit convert --files-from - --to npz -o arrays/")]
pub struct Arguments {
    /// How to print the groups [default: text]
    #[arg(long, value_parser = Format::parser(&[]))]
    format: Option<Format>,
    /// Start CSV or TSV with the byte order mark that Excel needs
    #[arg(long)]
    bom: bool,
    /// Print only the name of each game's best copy, which every command takes as a PATH
    #[arg(short, long, conflicts_with_all = ["format", "suggest_aliases"])]
    list: bool,
    /// End each name with NUL, not a newline
    #[arg(short = '0', long, requires = "list")]
    null: bool,
    /// Also write each game once under DIR: its best copy, with all that the others add. A name such as groups.csv takes the groups instead
    #[arg(short, long, value_name = "DIR", group = "directory")]
    output: Option<PathBuf>,
    /// Replace the earlier forms of the same games under DIR, keeping all that they hold
    #[arg(long, requires = "output", conflicts_with = "into")]
    force: bool,
    /// Add the games that ARCHIVE lacks to it, and give those that it has what their new copies add
    #[arg(long, value_name = "ARCHIVE", group = "directory", conflicts_with_all = ["format", "list", "suggest_aliases"])]
    into: Option<PathBuf>,
    /// Only list what --into would do
    #[arg(long, requires = "into", conflicts_with = "output")]
    diff: bool,
    /// The name of each new file, such as '{year}/{date}-{black}-{white}' [default: its source's]
    #[arg(long, value_name = "TEMPLATE", requires = "directory")]
    name: Option<Template>,
    /// Write each game in normal form, as `convert --normalize` does
    #[arg(long, requires = "directory")]
    normalize: bool,
    /// Exit with 1 if there are copies
    #[arg(long, conflicts_with_all = ["into", "suggest_aliases"])]
    check: bool,
    /// Also group copies that differ in a few moves, or in their order
    #[arg(long)]
    near: bool,
    /// Make another copy's information the record's own, where the record has none or a vaguer value
    #[arg(long)]
    merge_info: bool,
    /// Of equally complete copies, take one from this file or directory; the first that is given wins
    #[arg(long, value_name = "PATH")]
    prefer: Vec<PathBuf>,
    /// Print only the names that seem to be one player's, as a file for --aliases
    #[arg(long, conflicts_with = "format")]
    suggest_aliases: bool,

    #[command(flatten)]
    shared: Shared,
}

impl Arguments {
    fn directory(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| Some(path) != self.table()).or(self.into.as_deref())
    }

    /// The file that takes the groups.
    fn table(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| Format::of_name(path).is_some() && !path.is_dir())
    }

    fn merges(&self) -> bool {
        self.merge_info || self.directory().is_some()
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    ensure!(arguments.shared.shard.is_none(), "dedupe must see every game, so it takes no --shard");
    if let Some(path) = arguments.prefer.iter().find(|path| !path.exists()) {
        bail!("--prefer {}: there is no such file or directory", path.display());
    }
    if let Some(path) = arguments.into.as_ref().filter(|path| path.exists() && !path.is_dir()) {
        bail!("--into takes a directory, and {} is none", path.display());
    }
    let place = match arguments.directory() {
        Some(directory) if !arguments.diff => Place::Directory(directory.to_owned()),
        _ => Place::Stdout,
    };
    let plan = Plan { place, force: arguments.force, extensions: &["sgf"], ..Plan::STDOUT };
    let mut batch = Batch::saving(&arguments.shared, plan)?;
    batch.inputs = batch.inputs.each_file_once(arguments.directory());
    let printing = Printing {
        output: arguments.table().map(Path::to_owned),
        force: arguments.force,
        bom: arguments.bom,
    };
    let format = if arguments.list || arguments.suggest_aliases {
        Format::Text
    } else {
        printing.format(arguments.format, &[])?
    };
    printing.begin(format, true, &mut batch.console)?;
    let mut saver = batch.saver()?;
    let archive = arguments
        .into
        .as_ref()
        .map(|path| Archive::open(path, &batch, arguments.diff))
        .transpose()?;

    let preferred: Vec<PathBuf> = arguments.prefer.iter().map(|path| normalized(path)).collect();
    let (mut store, mut evidence) = (Store::default(), NameEvidence::default());
    let reader = Intake { arguments, preferred: &preferred, wanted: None };
    let mut totals = batch.run_with(&mut saver, &reader, |games, _| {
        games.iter().for_each(|game| evidence.count(&game.players));
        games.into_iter().try_for_each(|game| store.add(game))
    })?;
    let new_games = store.len();
    if let Some(archive) = archive.as_ref().filter(|archive| archive.exists()) {
        let reader = Intake { wanted: Some(store.keys()), ..reader };
        let all_of_it = arguments.shared.for_all_of(archive.path);
        let archived = Batch::of_archive(&all_of_it)?;
        totals.failures += archived
            .run(&reader, |games| games.into_iter().try_for_each(|game| store.add(game)))?
            .failures;
    }
    let groups = store.groups(arguments.shared.threads())?;
    let mut options = batch.options_for_own_text();
    // The caller's komi is for judging the games, and must not be written into them.
    options.overrides.komi = None;
    let merger = Merger { arguments, store: &store, options, aliases: &batch.selector.aliases };
    let (failures, closing) = match &archive {
        Some(archive) => {
            Adder::new(&batch, &merger, &mut saver, archive, new_games)?.run(&groups)?
        }
        None => (
            0,
            writing::keep_each_once(
                &groups,
                &merger,
                format,
                evidence,
                &batch.console,
                &mut saver,
            )?,
        ),
    };
    batch.console.close()?;
    totals.failures += failures;
    if arguments.directory().is_some() {
        batch.console.tell(&totals.unsure_text());
    }
    let totals = totals.with_saved(saver);
    batch.console.conclude(&format!("{totals}{closing}{}", totals.written));
    Ok(totals.outcome().or_faults(arguments.check && !groups.is_empty()))
}
