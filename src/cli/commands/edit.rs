//! `sgfkit edit`: changes game information and no other byte, or renames files after their games.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use sgfkit::go::Color;
use sgfkit::repair::{Changes, PropertyChange, ReviseError};
use sgfkit::{Format, Game, ReadOptions};

use crate::cli::args::options::Shared;

use crate::cli::input::item::Item;
use crate::cli::output::naming::{Provenance, Template};
use crate::cli::output::report::{self, complaint, counted, printable};
use crate::cli::output::saving::{Destination, Place, Plan, Renamer};
use crate::cli::run::batch::{Batch, Command, EachGame, Outcome, Output, Trees};
use crate::cli::source::{Kind, Source};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit edit --diff --set 'EV=Spring League' league/
  sgfkit edit --in-place --replace PC Tokio Tokyo --unset CP games/
  sgfkit edit --in-place --aliases names.tsv games/
  sgfkit edit --rename '{date}-{black}-{white}' games/")]
pub struct Arguments {
    /// Give a property this text, such as EV=Cup
    #[arg(long, value_name = "ID=TEXT", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Remove a property
    #[arg(long, value_name = "ID", value_parser = property)]
    unset: Vec<String>,
    /// Wherever a property holds OLD, write NEW; =OLD asks for the whole value
    #[arg(long, num_args = 3, value_names = ["ID", "OLD", "NEW"], allow_hyphen_values = true)]
    replace: Vec<String>,
    /// Rename each file, such as '{date}-{black}-{white}', or lay a directory out anew, such as '{year}/{file}'; any property will do, as {RO}
    #[arg(long, value_name = "TEMPLATE", conflicts_with_all = ["set", "unset", "replace", "output", "force"])]
    rename: Option<Template>,
    /// Show what would change, and write nothing
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    shared: Shared,
}

fn property(name: &str) -> Result<String, ReviseError> {
    ReviseError::check_name(name).map(|()| name.to_owned())
}

fn assignment(text: &str) -> Result<(String, String)> {
    let Some((name, value)) = text.split_once('=') else {
        bail!("expected a property and its text, such as EV=Cup")
    };
    Ok((property(name)?, value.to_owned()))
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    if let Some(template) = &arguments.rename {
        return rename(arguments, template);
    }
    for replacement in arguments.replace.chunks(3) {
        property(&replacement[0])?;
        ensure!(!replacement[1].is_empty(), "--replace needs some text to look for");
    }
    let plan =
        if arguments.diff { Plan::STDOUT } else { arguments.destination.plan(&["sgf", "sgfs"]) };
    let (is_in_place, writes_files) = (plan.place == Place::Input, plan.writes_files());
    let mut batch =
        Batch::saving(&arguments.shared, Plan { keeps_other_games: is_in_place, ..plan })?;
    batch.trees = Trees::Whole;
    let is_bare =
        arguments.set.is_empty() && arguments.unset.is_empty() && arguments.replace.is_empty();
    // A configuration's aliases are written only when there is nothing else that could be meant.
    let renames_players = is_bare || batch.selector.aliases.is_asked_for;
    ensure!(
        !is_bare || !batch.selector.aliases.is_empty(),
        "nothing to change: give --set, --unset, --replace, --aliases or --rename"
    );
    let command = Editor { arguments, options: &batch.options, is_in_place, renames_players };
    let (mut saver, mut changes) = (batch.saver()?, HashMap::<String, u64>::new());
    let totals = batch.run_with(&mut saver, &command, |more, _| {
        more.into_iter().for_each(|(file, games)| *changes.entry(file).or_default() += games);
        Ok(())
    })?;
    let changed = if writes_files {
        saver.origins().filter_map(|file| changes.get(file)).sum()
    } else {
        changes.values().sum()
    };
    let totals = totals.with_saved(saver);
    let verb = if arguments.diff { "to change" } else { "changed" };
    batch.console.conclude(&format!(
        "{totals}{} {verb}\n{}",
        counted(changed, "game"),
        totals.written
    ));
    Ok(totals.outcome())
}

struct Editor<'e> {
    arguments: &'e Arguments,
    options: &'e ReadOptions,
    is_in_place: bool,
    renames_players: bool,
}

impl Editor<'_> {
    /// The changes to make to a game. Aliases come first, then replacements, and then what is set
    /// or removed outright.
    fn changes(&self, item: &Item) -> Changes<'_> {
        let Arguments { set, unset, replace, .. } = self.arguments;
        let mut changes = Changes::new();
        for (name, side) in
            ["PB", "PW"].into_iter().zip(Color::BOTH).filter(|_| self.renames_players)
        {
            let new = item.aliases.new_text(item.game, side);
            changes.extend(new.map(|new| (name, PropertyChange::Rename(new))));
        }
        for [name, old, new] in replace.as_chunks().0 {
            changes.push((
                name,
                match old.strip_prefix('=').filter(|whole| !whole.is_empty()) {
                    Some(whole) => PropertyChange::ReplaceWhole(whole.to_owned(), new.clone()),
                    None => PropertyChange::Replace(old.clone(), new.clone()),
                },
            ));
        }
        changes.extend(unset.iter().map(|name| (name.as_str(), PropertyChange::Unset)));
        changes.extend(
            set.iter().map(|(name, text)| (name.as_str(), PropertyChange::Set(text.clone()))),
        );
        changes
    }
}

impl Command for Editor<'_> {
    /// The name of each file with changed games, and how many those are.
    type Product = Vec<(String, u64)>;
    const FILES_PER_JOB: usize = 64;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        output.tell_errors(item);
        if item.game.is_shared() && self.arguments.shared.filters.has_quota() {
            return output.refuse(
                item,
                "--limit and --sample cannot part the games of a tree; name one as FILE#N.V",
            );
        }
        let changes_for = |game: &Game| {
            if game.is_readable() && item.has_chosen(game) {
                self.changes(&Item { game, ..*item })
            } else {
                Vec::new()
            }
        };
        let revision = item.game.revised_each(changes_for, self.options);
        let name = report::item_name(item);
        if let Ok(revision) = &revision {
            let is_changed = revision.changed_games > 0;
            if is_changed {
                output
                    .product
                    .push((item.source.name().into_owned(), revision.changed_games as u64));
            }
            if revision.is_converted && (is_changed || !self.is_in_place) {
                let (format, encoding) = (item.game.format(), item.game.encoding());
                let why = if format == Format::Sgf {
                    format!("it cannot be written back as {encoding}")
                } else {
                    "it is not SGF".to_owned()
                };
                output.stderr +=
                    &complaint(format_args!("{name} becomes SGF in UTF-8, because {why}"));
            }
            if self.arguments.diff && is_changed {
                output.stdout += &report::text_diff(&name, item.game.text(), &revision.text);
            }
        }
        let content = output.revised(item, revision, self.options);
        if !self.arguments.diff {
            output.save(item.source, content);
        }
    }
}

fn rename(arguments: &Arguments, template: &Template) -> Result<Outcome> {
    // Every file is listed before any is touched.
    let mut batch = Batch::new(&arguments.shared)?;
    batch.inputs = batch.inputs.listed(None, true);
    (batch.trees, batch.shards_by_file) = (Trees::Whole, true);
    let (console, mut renamer) = (&batch.console, Renamer::default());
    let (mut renamed, mut failures) = (0, 0);
    let name_files = EachGame(&|item, output| new_name(template, item, output));
    let mut totals = batch.run(&name_files, |files| {
        for (source, name) in files {
            let listed = batch.inputs.listing.as_deref().zip(source.stamp);
            let other_names = listed.map_or(&[][..], |(listing, stamp)| listing.names_of(stamp.id));
            let done =
                renamer.choose(&source, &name, other_names).and_then(|target| match &target {
                    Some(path) if !arguments.diff => {
                        Renamer::rename(&source, path).map(|()| target)
                    }
                    _ => Ok(target),
                });
            match done {
                Ok(None) => {}
                Ok(Some(target)) => {
                    renamed += 1;
                    console.print(format!(
                        "{} -> {}\n",
                        printable(&source.name()),
                        printable(&target.to_string_lossy())
                    ))?;
                }
                Err(error) => {
                    failures += 1;
                    console.complain(format!("{} is not renamed: {error:#}", source.name()));
                }
            }
        }
        Ok(())
    })?;
    totals.failures += failures;
    let verb = if arguments.diff { "to rename" } else { "renamed" };
    console.conclude(&format!("{totals}{} {verb}\n", counted(renamed, "file")));
    Ok(totals.outcome())
}

fn new_name(template: &Template, item: &Item, output: &mut Output<Vec<(Source, PathBuf)>>) {
    if item.source.is_plain_file() && item.is_alone && !item.game.is_shared() {
        // The template chooses any folders, so `{file}` is the file's own name alone.
        let source = &Source { kind: Kind::Named, ..item.source.clone() };
        let name =
            template.fill(&Provenance::of(&Item { source, ..*item }), item.game, item.aliases);
        output.product.extend(item.game.is_readable().then(|| (item.source.clone(), name)));
    } else if item.number == 1 {
        output.refuse(
            item,
            "only a plain file of one game is renamed; `convert --split` makes such files",
        );
    }
}
