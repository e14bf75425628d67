//! `sgfkit dedupe`: groups the copies of each game, and merges them into the best.

mod adding;
mod copy;
mod groups;
mod merger;
mod report;
mod store;
mod suggestions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args};

use crate::cli::args::options::Shared;
use crate::cli::input::Entry;
use crate::cli::output::naming::Template;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{Format, counted, listed_name};
use crate::cli::output::saving::{Place, Plan, Saver};
use crate::cli::paths::normalized;
use crate::cli::run::batch::{Batch, Outcome};
use crate::cli::run::spool::{Packed, Spool};
use adding::Adder;
use copy::GameCopy;
use merger::Merger;
use store::{Intake, Store, Text};
use suggestions::NameEvidence;

#[derive(Args)]
#[command(group = ArgGroup::new("directory"), after_help = "Examples:
  sgfkit dedupe games/ downloads.zip
  sgfkit dedupe --near --merge-info --prefer checked/ checked/ games/ -o archive/
  sgfkit dedupe downloads.zip --into archive/ --name '{year}/{date}-{black}-{white}'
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
    /// Replace the earlier forms of the same games under DIR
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
    /// Also group copies that differ in a few moves, or in their order
    #[arg(long)]
    near: bool,
    /// Make the information that only another copy has the record's own
    #[arg(long)]
    merge_info: bool,
    /// Of equally complete copies, take one from this file or directory; the first that is given wins
    #[arg(long, value_name = "PATH")]
    prefer: Vec<PathBuf>,
    /// Print only the names that copies give to one player, as a file for --aliases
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
    let place = match arguments.directory() {
        Some(directory) if !arguments.diff => Place::Directory(directory.to_owned()),
        _ => Place::Stdout,
    };
    let plan = Plan { place, force: arguments.force, extensions: &["sgf"], ..Plan::STDOUT };
    let mut batch = Batch::saving(&arguments.shared, plan)?;
    batch.inputs = batch.inputs.each_file_once(arguments.directory());
    arguments.into.iter().try_for_each(|archive| check_archive(archive, &batch))?;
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

    let preferred: Vec<PathBuf> = arguments.prefer.iter().map(|path| normalized(path)).collect();
    let (mut store, mut evidence) = (Store::default(), NameEvidence::default());
    let reader = Intake { arguments, preferred: &preferred, wanted: None };
    let mut totals = batch.run_with(&mut saver, &reader, |games, _| {
        games.iter().for_each(|game| evidence.count(&game.players));
        games.into_iter().try_for_each(|game| store.add(game))
    })?;
    let new_games = store.len();
    if let Some(archive) = arguments.into.as_ref().filter(|archive| archive.exists()) {
        let reader = Intake { wanted: Some(store.keys()), ..reader };
        let all_of_it = arguments.shared.for_all_of(archive);
        let mut archived = Batch::new(&all_of_it)?;
        archived.may_find_nothing = true;
        totals.failures += archived
            .run(&reader, |games| games.into_iter().try_for_each(|game| store.add(game)))?
            .failures;
    }
    let groups = store.groups(arguments.shared.threads())?;
    let merger = Merger {
        arguments,
        store: &store,
        options: batch.options_for_own_text(),
        aliases: &batch.selector.aliases,
    };
    let (failures, closing) = match &arguments.into {
        Some(archive) => {
            Adder::new(&batch, &merger, &mut saver, archive, new_games)?.run(&groups)?
        }
        None => (0, keep_each_once(&groups, &merger, format, evidence, &batch, &mut saver)?),
    };
    batch.console.close()?;
    totals.failures += failures;
    if arguments.directory().is_some() {
        batch.console.tell(&totals.unsure_text());
    }
    let totals = totals.with_saved(saver);
    batch.console.conclude(&format!("{totals}{closing}{}", totals.written));
    Ok(totals.outcome())
}

/// New games that lay in the archive would seem to be there already, and might then be deleted.
fn check_archive(archive: &Path, batch: &Batch) -> Result<()> {
    let Ok(real) = archive.canonicalize() else { return Ok(()) };
    ensure!(real.is_dir(), "--into takes a directory, and {} is none", archive.display());
    for entry in batch.inputs.entries() {
        if let Entry::Source(source) = entry
            && source.path.canonicalize().is_ok_and(|path| path.starts_with(&real))
        {
            bail!("{} lies inside the archive; keep new games outside it", source.name());
        }
    }
    Ok(())
}

/// Prints the groups, and lists or writes each game. Gives a line to close the run with.
fn keep_each_once(
    groups: &[Vec<usize>],
    merger: &Merger,
    format: Format,
    mut evidence: NameEvidence,
    batch: &Batch,
    saver: &mut Saver,
) -> Result<String> {
    let (Merger { arguments, store, .. }, console) = (merger, &batch.console);
    let mut is_spare = vec![false; store.len()];
    // The text of each best copy that has gained something, by its place.
    let (mut merged, mut merged_places) = (Spool::default(), HashMap::new());
    console.print(format.heading(&report::COLUMNS))?;
    for (number, places) in (1..).zip(groups) {
        places[1..].iter().for_each(|&place| is_spare[place] = true);
        let group = groups::read(&store.copies, places)?;
        let whole =
            arguments.merges().then(|| merger.merge(places[0], &places[1..], &[])).transpose()?;
        match format {
            _ if arguments.suggest_aliases => evidence.add(&group),
            _ if arguments.list => {}
            Format::Text => console.print(report::text(&group, whole.as_ref()))?,
            Format::Csv | Format::Tsv => console.print(report::sheet(number, &group, format))?,
            _ => console.print(report::json_line(&group, whole.as_ref()))?,
        }
        let (Some(whole), Some(_)) = (whole, arguments.directory()) else { continue };
        for &place in &whole.apart {
            is_spare[place] = false;
            let name = store.copies.get::<GameCopy>(place)?.name;
            console.tell(&merger::apart(&name));
        }
        merged_places.insert(places[0], merged.len());
        merged.push(&Packed::of(&whole.text))?;
    }
    let (aliases, reasons) = evidence.suggestions();
    console.print(aliases)?;
    console.conclude(&reasons);
    for place in (0..store.len()).filter(|&place| !is_spare[place]) {
        if arguments.list {
            let name = store.copies.get::<GameCopy>(place)?.exact_name;
            console.print(listed_name(name, arguments.null))?;
        }
        if arguments.directory().is_some() {
            let text: Text = merged_places
                .get(&place)
                .map_or_else(|| store.texts.get(place), |&at| merged.get(at))?;
            saver.save_as(&merger.file_name(&text), text.sgf.as_bytes(), &text.name.to_string());
        }
    }
    let spare = is_spare.iter().filter(|&&is_spare| is_spare).count() as u64;
    let (unique, groups) =
        (counted(store.len() as u64 - spare, "unique game"), counted(groups.len() as u64, "group"));
    Ok(format!("{unique}; {} in {groups}\n", counted(spare, "duplicate")))
}
