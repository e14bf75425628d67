//! `sgfkit convert`: records in; clean SGF, JSON, input for engines, diagrams, pages or arrays out.

mod arguments;
mod array_files;
mod arrays;
mod page;
mod picture;
#[cfg(feature = "png")]
mod png;
mod reshaping;
mod target;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sgfkit::ReadOptions;
use sgfkit::document::Reshape;
use sgfkit::engine::{MainLine, MainLineError};

use crate::cli::columns::game_id;
use crate::cli::input::item::Item;
use crate::cli::output::html;
use crate::cli::output::naming::{Provenance, Template};
use crate::cli::output::report::{self, printable};
use crate::cli::output::saving::{Content, Loss, Place, Saver};
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Trees};
use crate::cli::source::{Kind, Source};
use page::problems::{self, Problem};
use target::Target;

pub use arguments::Arguments;

/// The moves in each figure of a page, unless `--figures` says.
const FIGURE_MOVES: u32 = 50;

pub fn run(mut arguments: Arguments) -> Result<Outcome> {
    let mut reshape = arguments.reshaping.to_reshape();
    if reshape.main_line {
        reshape.variation = std::mem::take(&mut arguments.picture.framing.variation);
    }
    let arguments = &arguments;
    let (to, plan) = arguments.resolve()?;
    let is_one_file = matches!(plan.place, Place::Stdout | Place::File(_));
    let (is_split, is_in_place) =
        (matches!(plan.place, Place::Directory(_)), plan.place == Place::Input);
    let arrays = match plan.directory() {
        Some(directory) if to == Target::Npz => {
            Some(array_files::Files::new(directory, &arguments.shared, plan.force)?)
        }
        _ => None,
    };
    let mut batch = Batch::saving(&arguments.shared, plan)?;
    if arguments.picture.names_variation() || reshape.variation > 0 {
        batch.trees = Trees::Whole;
    } else if to.keeps_everything()
        && reshape.only_strips()
        && !is_split
        && arguments.shared.aliases.is_none()
    {
        batch.trees = Trees::WholeIfAllPass;
    }
    ensure!(!(arguments.check && batch.is_filtered()), "--check takes whole files, and no filters");
    let command = Convert {
        arguments,
        to,
        is_one_file,
        is_split,
        is_in_place,
        reshape,
        options: &batch.options,
    };
    let mut saver = batch.saver()?;
    let mut gathering = Gathering {
        games: 0,
        with_outdated_comments: 0,
        changed_files: 0,
        last_changed: String::new(),
        end: String::new(),
        answers: String::new(),
        arrays,
    };
    let totals = batch.run_with(&mut saver, &command, |parts, saver| {
        parts.into_iter().try_for_each(|part| gathering.add(part, saver))
    })?;
    if gathering.with_outdated_comments > 0 {
        batch.console.complain(format!(
            "the comments of {} still name points or colours as they were; --strip-comments \
             drops them",
            report::counted(gathering.with_outdated_comments, "game")
        ));
    }
    if is_in_place && arguments.reshaping.anonymize {
        batch.console.complain(
            "in place the files keep their names; `sgfkit edit --rename '{id}'` changes those",
        );
    }
    let changed_files = gathering.changed_files;
    gathering.finish(totals.failures == 0, &mut saver)?;
    if arguments.check {
        batch.console.conclude(&format!(
            "{totals}{} would change\n",
            report::counted(changed_files, "file")
        ));
        // Faults in the play are for `validate` to hold against a file.
        return Ok(Outcome::of(totals.failures > 0, changed_files > 0));
    }
    if to.keeps_everything() || to.is_drawn() {
        batch.console.tell(&totals.unsure_text());
    }
    let totals = totals.with_saved(saver);
    batch.console.conclude(&format!("{totals}{}", totals.written));
    Ok(totals.outcome())
}

/// A game's share of a file that is not made from one source.
enum Part {
    Picture(Vec<u8>),
    Article {
        title: String,
        html: String,
    },
    Problem(Problem),
    Rows(Box<arrays::Rows>),
    /// The game's comments speak of points or colours that reshaping has changed.
    OutdatedComments,
    /// Under `--check`, the name of a file that does not hold its game as it would be written.
    Changed(String),
}

struct Gathering {
    games: usize,
    with_outdated_comments: u64,
    changed_files: u64,
    last_changed: String,
    /// The HTML that closes a page of games.
    end: String,
    answers: String,
    arrays: Option<array_files::Files>,
}

impl Gathering {
    fn add(&mut self, part: Part, saver: &mut Saver) -> Result<()> {
        self.games += usize::from(!matches!(part, Part::OutdatedComments));
        let is_first = self.games == 1;
        match part {
            Part::Picture(bytes) => {
                ensure!(
                    is_first,
                    "one file, or standard output, holds one diagram; for more, use -o DIR"
                );
                saver.append(&bytes)
            }
            Part::Article { title, html } => {
                self.end = page::end();
                saver.append((if is_first { html::start(&title) + &html } else { html }).as_bytes())
            }
            Part::Problem(problem) => {
                self.end = problems::sheet_end("");
                self.answers += &problem.answer(self.games);
                let start = if is_first { problems::sheet_start() } else { String::new() };
                saver.append((start + &problem.question(self.games)).as_bytes())
            }
            Part::Rows(rows) => self.arrays.as_mut().map_or(Ok(()), |files| files.add(*rows)),
            Part::Changed(file) if file == self.last_changed => Ok(()),
            Part::Changed(file) => {
                self.changed_files += 1;
                self.last_changed = file;
                saver.append(format!("{}\n", printable(&self.last_changed)).as_bytes())
            }
            Part::OutdatedComments => {
                self.with_outdated_comments += 1;
                Ok(())
            }
        }
    }

    fn finish(self, has_every_input: bool, saver: &mut Saver) -> Result<()> {
        let end =
            if self.answers.is_empty() { self.end } else { problems::sheet_end(&self.answers) };
        saver.append(end.as_bytes())?;
        self.arrays.map_or(Ok(()), |files| files.finish(has_every_input, saver))
    }
}

struct Convert<'c> {
    arguments: &'c Arguments,
    to: Target,
    is_one_file: bool,
    /// Each game gets a file of its own.
    is_split: bool,
    is_in_place: bool,
    reshape: Reshape,
    options: &'c ReadOptions,
}

/// The converted form of a game.
enum Converted {
    /// Text that goes where the other games of its source go.
    Text(String),
    /// The bytes of several files, each of which stands by itself.
    Files(Vec<Vec<u8>>),
    Parts(Vec<Part>),
}

impl Convert<'_> {
    /// Converts one game. Also returns the name of the game's own file, if it is to have one.
    fn convert(&self, item: &Item, output: &mut Output<Vec<Part>>) -> Result<(Converted, PathBuf)> {
        if self.reshape == Reshape::default() {
            return Ok((self.write(item, output)?, self.own_name(item)));
        }
        if let (wanted @ 1.., Some(record)) = (self.reshape.variation, item.game.record()) {
            let last = record.variation_count() - 1;
            ensure!(wanted <= last, "it has no variation {wanted}; the last is {last}");
        }
        let game =
            &item.game.reshaped(&self.reshape, self.options).context(match item.game.record() {
                None => "its moves cannot be understood",
                Some(_) if item.game.is_shared() => {
                    "that would change the terms of some games of its tree; --split parts them"
                }
                Some(_) => "that would change its rules, komi, handicap, result or ranks",
            })?;
        if game.has_comments_outdated_by(&self.reshape) {
            output.product.push(Part::OutdatedComments);
        }
        if !self.reshape.anonymize {
            return Ok((self.write(&Item { game, ..*item }, output)?, self.own_name(item)));
        }
        // A path often names the players, so from here on the game comes from a file named by its id.
        let source =
            &Source::new(game_id(game).unwrap_or("unknown".to_owned()).into(), Kind::Named);
        let anonymous = Item { game, source, number: 1, is_alone: true, ..*item };
        Ok((self.write(&anonymous, output)?, self.own_name(&anonymous)))
    }

    fn write(&self, item: &Item, output: &mut Output<Vec<Part>>) -> Result<Converted> {
        let (game, pictures) = (item.game, &self.arguments.picture);
        let document = || item.document().context("it is past a limit");
        let as_pictures = |files: Vec<Vec<u8>>| {
            if self.is_one_file {
                Converted::Parts(files.into_iter().map(Part::Picture).collect())
            } else {
                Converted::Files(files)
            }
        };
        Ok(match self.to {
            Target::Sgf => Converted::Text(document()?.to_sgf()),
            Target::Json => Converted::Text(document()?.to_json()),
            Target::Gtp | Target::Katago => {
                let (line, is_for_katago) = (game.main_line()?, self.to == Target::Katago);
                let text = if is_for_katago {
                    line.to_katago_query(&printable(&report::item_name(item)))? + "\n"
                } else {
                    line.to_gtp_script()?
                };
                if let Some(assumption) = line.assumption(is_for_katago) {
                    output.remark(item, assumption);
                }
                Converted::Text(text)
            }
            Target::Moves => {
                let line = MainLine::of(game.record().ok_or(MainLineError::NoGame)?)?;
                Converted::Text(self.leading_fields(item) + &line.to_list() + "\n")
            }
            Target::Svg => {
                as_pictures(pictures.pictures(item)?.iter().map(|it| it.to_svg().into()).collect())
            }
            #[cfg(feature = "png")]
            Target::Png => as_pictures(
                pictures.pictures(item)?.iter().map(png::encoded).collect::<Result<_>>()?,
            ),
            Target::Html if pictures.problems => {
                let problem = Problem::of(game, &pictures.drawing())?;
                problem.warning.iter().for_each(|warning| output.remark(item, warning));
                Converted::Parts(vec![Part::Problem(problem)])
            }
            Target::Html => {
                let (title, html) = (
                    page::title(item),
                    page::article(
                        item,
                        pictures.figures.unwrap_or(FIGURE_MOVES),
                        &pictures.drawing(),
                    )?,
                );
                if self.is_one_file {
                    Converted::Parts(vec![Part::Article { title, html }])
                } else {
                    Converted::Files(vec![(html::start(&title) + &html + &page::end()).into()])
                }
            }
            // Illegal play would teach a model wrongly. The game's errors say why it is left out.
            Target::Npz if item.validation.main_line_error.is_some() => {
                Converted::Parts(Vec::new())
            }
            Target::Npz => Converted::Parts(
                self.arguments
                    .arrays
                    .rows(game)?
                    .map(|rows| Part::Rows(Box::new(rows)))
                    .into_iter()
                    .collect(),
            ),
        })
    }

    fn leading_fields(&self, item: &Item) -> String {
        if self.arguments.fields.is_empty() {
            return String::new();
        }
        item.values(&self.arguments.fields)
            .iter()
            .map(|value| report::text_cell(value) + "\t")
            .collect()
    }

    fn own_name(&self, item: &Item) -> PathBuf {
        let fill =
            |template: &Template| template.fill(&Provenance::of(item), item.game, item.aliases);
        match &self.arguments.name {
            Some(template) => fill(template),
            None if self.arguments.split && !self.reshape.anonymize => fill(&Template::default()),
            None if self.is_split || self.to.is_drawn() => Provenance::of(item).own_name(),
            None => PathBuf::new(),
        }
    }
}

impl Command for Convert<'_> {
    type Product = Vec<Part>;
    const FILES_PER_JOB: usize = 32;

    fn handle(&self, item: &Item, output: &mut Output<Vec<Part>>) {
        // If it cannot be read at all, its errors say why.
        let is_readable = item.game.is_readable()
            && (self.to.keeps_everything() || item.validation.moves.is_some());
        let converted = is_readable
            .then(|| self.convert(item, output).map_err(|error| output.refuse(item, error)).ok());
        let converted = converted.flatten();
        let is_same = match &converted {
            Some((Converted::Text(text), _)) => item.game.bytes() == Some(text.as_bytes()),
            _ => false,
        };
        if self.arguments.check {
            if !is_readable {
                output.tell_errors(item);
            }
            output
                .product
                .extend((!is_same).then(|| Part::Changed(item.source.name().into_owned())));
            return;
        }
        let mut loss = Loss::of_rewriting(item, &mut output.findings);
        // One line is taken from a tree of several games.
        if self.reshape.variation > 0 && item.game.is_shared() {
            loss = Loss::Game;
        }
        match converted {
            None => output.save(item.source, Content::missing(Loss::Game)),
            Some((Converted::Text(text), name)) if self.is_split => {
                output.save(item.source, Content::File(name, text.into()))
            }
            Some((Converted::Text(text), _)) if is_same && self.is_in_place => {
                output.save(item.source, Content::Same(text.into(), loss))
            }
            Some((Converted::Text(text), _)) => {
                output.save(item.source, Content::Part(text.into(), loss))
            }
            Some((Converted::Parts(parts), _)) => output.product.extend(parts),
            Some((Converted::Files(files), name)) => {
                let is_numbered = self.to.is_picture() && self.arguments.picture.figures.is_some();
                for (number, bytes) in (1..).zip(files) {
                    let mut name = name.clone();
                    if is_numbered {
                        name.as_mut_os_string().push(format!("-figure{number:02}"));
                    }
                    output.save(item.source, Content::File(name, bytes));
                }
            }
        }
    }
}
