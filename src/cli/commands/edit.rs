//! `sgfkit edit`: changes game information and no other byte, or renames files after their games.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use sgfkit::go::Color;
use sgfkit::record::Player;
use sgfkit::repair::{Changes, ReviseError, Revision};
use sgfkit::{Format, Game, ReadOptions};

use crate::cli::args::options::Shared;

use crate::cli::input::item::Item;
use crate::cli::input::{Kind, Source};
use crate::cli::output::naming::Template;
use crate::cli::output::report::{self, complaint, counted, printable};
use crate::cli::output::saving::{Content, Destination, Loss, Place, Plan, Renamer};
use crate::cli::run::batch::{Batch, Command, Outcome, Output};

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit edit --diff --set 'EV=Spring League' league/
  sgfkit edit --in-place --replace PC Tokio Tokyo --unset US games/
  sgfkit edit --in-place --aliases names.tsv games/
  sgfkit edit --rename '{date}-{black}-{white}' games/")]
pub struct Arguments {
    /// Give a property this text, such as EV=Cup
    #[arg(long, value_name = "ID=TEXT", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Remove a property
    #[arg(long, value_name = "ID", value_parser = property)]
    unset: Vec<String>,
    /// Wherever a property holds OLD, write NEW
    #[arg(long, num_args = 3, value_names = ["ID", "OLD", "NEW"], allow_hyphen_values = true)]
    replace: Vec<String>,
    /// Rename each file where it is, such as '{date}-{black}-{white}'; any property will do, as {RO}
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
    let is_in_place = plan.place == Place::Input;
    let batch = Batch::saving(&arguments.shared, Plan { keeps_other_games: is_in_place, ..plan })?;
    let has_changes = !(arguments.set.is_empty()
        && arguments.unset.is_empty()
        && arguments.replace.is_empty()
        && batch.selector.aliases.is_empty());
    ensure!(
        has_changes,
        "nothing to change: give --set, --unset, --replace, --aliases or --rename"
    );
    let mut changed = 0;
    let totals = batch.run(&Edit { arguments, options: &batch.options, is_in_place }, |more| {
        changed += more;
        Ok(())
    })?;
    let verb = if arguments.diff { "to change" } else { "changed" };
    batch.console.conclude(&format!(
        "{totals}{} {verb}\n{}",
        counted(changed, "game"),
        totals.written
    ));
    Ok(totals.outcome())
}

struct Edit<'e> {
    arguments: &'e Arguments,
    options: &'e ReadOptions,
    is_in_place: bool,
}

impl Edit<'_> {
    /// Aliases come first, then replacements, and then what is set or removed outright.
    fn changes(&self, item: &Item) -> Changes<'_> {
        let Arguments { set, unset, replace, .. } = self.arguments;
        let mut changes = Changes::new();
        for (name, side) in ["PB", "PW"].into_iter().zip(Color::BOTH) {
            if let Some(text) = item.game.get(name)
                && let Some(preferred) = item.aliases.of_player(item.game, side)
                && text != preferred
            {
                // A preferred name that has a rank or a rating of its own takes the place of the whole.
                let is_plain = Player::plain_name(preferred) == preferred;
                let new =
                    if is_plain { Player::renamed(&text, preferred) } else { preferred.to_owned() };
                changes.push((name, Some(new)));
            }
        }
        for [name, old, new] in replace.as_chunks().0 {
            let earlier =
                changes.iter().rfind(|(known, _)| known == name).and_then(|(_, text)| text.clone());
            let in_root = || item.game.root()?.get(name).filter(|text| !text.trim().is_empty());
            let text =
                earlier.or_else(|| Some(in_root().or_else(|| item.game.get(name))?.into_owned()));
            changes.extend(
                text.filter(|text| text.contains(old))
                    .map(|text| (name.as_str(), Some(text.replace(old, new)))),
            );
        }
        changes.extend(unset.iter().map(|name| (name.as_str(), None)));
        changes.extend(set.iter().map(|(name, text)| (name.as_str(), Some(text.clone()))));
        changes
    }

    fn content(game: &Game, revision: Revision) -> Content {
        match (revision.is_converted, game.format()) {
            (false, _) if revision.changed_games == 0 => Content::Same(revision.bytes),
            (false, _) => Content::Part(revision.bytes, Loss::None),
            (true, Format::Sgf) => Content::Part(revision.bytes, Loss::Encoding),
            (true, _) => Content::Part(revision.bytes, Loss::Original),
        }
    }

    fn unchanged(&self, game: &Game) -> Content {
        game.revised(&[], self.options)
            .map_or(Content::missing(Loss::Game), |revision| Edit::content(game, revision))
    }
}

impl Command for Edit<'_> {
    /// The games that have changed.
    type Product = u64;
    const FILES_PER_JOB: usize = 64;

    fn takes_tree(&self, _is_all: bool) -> bool {
        true
    }

    fn handle(&self, item: &Item, output: &mut Output<u64>) {
        output.tell_errors(item);
        if item.game.is_shared() && self.arguments.shared.filters.has_quota() {
            return output.refuse(
                item,
                "--limit and --sample cannot part the games of a tree; name one as FILE#N.V",
            );
        }
        let changes_for = |game: &Game| {
            let is_chosen = game
                .variation()
                .is_none_or(|variation| item.chosen.binary_search(&variation).is_ok());
            if game.is_readable() && is_chosen {
                self.changes(&Item { game, ..*item })
            } else {
                Vec::new()
            }
        };
        let revision = item.game.revised_each(changes_for, self.options);
        let name = report::item_name(item);
        let content = match revision {
            Ok(revision) => {
                output.product += revision.changed_games as u64;
                if revision.is_converted {
                    let (format, encoding) = (item.game.format(), item.game.encoding());
                    let why = if format == Format::Sgf {
                        format!("it cannot be written back as {encoding}")
                    } else {
                        "it is not SGF".to_owned()
                    };
                    output.stderr +=
                        &complaint(format_args!("{name} becomes SGF in UTF-8, because {why}"));
                }
                if self.arguments.diff && revision.changed_games > 0 {
                    output.stdout += &report::text_diff(&name, item.game.text(), &revision.text);
                }
                Edit::content(item.game, revision)
            }
            Err(error) => {
                if item.game.is_readable() {
                    output.refuse(item, error);
                }
                self.unchanged(item.game)
            }
        };
        if !self.arguments.diff {
            output.save(item.source, content);
        }
    }

    fn pass_over(&self, source: &Source, game: &Game, output: &mut Output<u64>) {
        if self.is_in_place {
            output.save(source, self.unchanged(game));
        }
    }
}

fn rename(arguments: &Arguments, template: &Template) -> Result<Outcome> {
    // As for a rewrite in place, every file is listed before any is touched.
    let batch = Batch::saving(
        &arguments.shared,
        Plan { place: Place::Input, keeps_other_games: true, ..Plan::STDOUT },
    )?;
    let (console, mut renamer) = (&batch.console, Renamer::default());
    let (mut renamed, mut failures) = (0, 0);
    let mut totals = batch.run(&Rename(template), |files| {
        for (source, name) in files {
            let Some(target) = renamer.choose(&source.path, &name) else { continue };
            let done = if arguments.diff {
                Ok(())
            } else {
                Renamer::rename(&source.path, source.stamp, &target)
            };
            if let Err(error) = done {
                failures += 1;
                console
                    .tell(&complaint(format_args!("{} is not renamed: {error:#}", source.name())));
            } else {
                renamed += 1;
                console.print(format!(
                    "{} -> {}\n",
                    printable(&source.name()),
                    printable(&target.to_string_lossy())
                ))?;
            }
        }
        Ok(())
    })?;
    totals.failures += failures;
    let verb = if arguments.diff { "to rename" } else { "renamed" };
    console.conclude(&format!("{totals}{} {verb}\n", counted(renamed, "file")));
    Ok(totals.outcome())
}

struct Rename<'r>(&'r Template);

impl Command for Rename<'_> {
    type Product = Vec<(Source, PathBuf)>;

    fn takes_tree(&self, _is_all: bool) -> bool {
        true
    }

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>) {
        output.tell_errors(item);
        if item.source.is_plain_file() && item.is_alone && !item.game.is_shared() {
            // The file stays in its directory, so `{file}` is its own name alone.
            let source = &Source { kind: Kind::Named, ..item.source.clone() };
            let name = self.0.fill(&Item { source, ..*item });
            output.product.extend(item.game.is_readable().then(|| (item.source.clone(), name)));
        } else if item.number == 1 {
            output.refuse(
                item,
                "only a plain file of one game is renamed; `convert --split` makes such files",
            );
        }
    }
}
