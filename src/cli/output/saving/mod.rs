//! Sends rewritten games to standard output, to a mirror of the input, or back over it.

mod atomic;
mod piece;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::console::Console;
use super::report::{complaint, counted};
use crate::cli::input::{Source, has_extension};
use crate::cli::run::batch::{Batch, Totals};
pub use atomic::AtomicFile;
use piece::Fidelity;
pub use piece::{Piece, name_after_source};

#[derive(Args, Default)]
pub struct Destination {
    /// Write one file for each input under DIR, mirroring each directory's contents
    #[arg(short, long, value_name = "DIR")]
    pub output: Option<PathBuf>,

    /// Rewrite each input file
    #[arg(long, conflicts_with = "output")]
    pub in_place: bool,

    /// Replace files that exist; with --in-place, rewrite even stray, damaged or guessed text
    #[arg(long)]
    pub force: bool,
}

impl Destination {
    pub fn is_files(&self) -> bool {
        self.in_place || self.output.is_some()
    }
}

/// One output file, while its pieces arrive.
struct Draft {
    /// `None` if it takes the games of every source.
    source: Option<Source>,
    /// `None` until there is something to write.
    file: Option<Result<AtomicFile>>,
    fidelity: Fidelity,
}

pub struct Saver<'s> {
    destination: &'s Destination,
    /// The format's extensions, the usual one first.
    extensions: &'static [&'static str],
    /// Filters may keep some of a file's games from arriving.
    may_miss_games: bool,
    is_input: Box<dyn Fn(&Path) -> bool>,
    draft: Option<Draft>,
    /// Each file written so far, with the input that it came from.
    written: HashMap<PathBuf, String>,
    /// How often each own name has been asked for, in lower case.
    names: HashMap<String, u64>,
    failures: u64,
}

impl<'s> Saver<'s> {
    /// Also keeps the batch out of the output directory.
    pub fn new(
        destination: &'s Destination,
        extensions: &'static [&'static str],
        batch: &mut Batch,
    ) -> Result<Saver<'s>> {
        let may_miss_games = !batch.shared.filters.is_empty();
        ensure!(
            !(destination.in_place && may_miss_games),
            "--in-place would drop the games that the filters turn away; use -o DIR"
        );
        if let Some(directory) = &destination.output {
            let is_file_name = !directory.is_dir() && has_extension(directory, extensions);
            ensure!(
                !is_file_name,
                "-o takes a directory; to write one file, use > {}",
                directory.display()
            );
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot create {}", directory.display()))?;
            batch.inputs.avoid(directory);
        }
        batch.keeps_files_whole = destination.is_files();
        let (written, names) = Default::default();
        let is_input = Box::new(batch.inputs.coverage());
        Ok(Saver {
            destination,
            extensions,
            may_miss_games,
            is_input,
            draft: None,
            written,
            names,
            failures: 0,
        })
    }

    /// From now on, every game goes into the one file at `target`.
    pub fn merge_into(&mut self, target: &Path) -> Result<()> {
        let file = self.create(target, None)?;
        self.draft = Some(Draft { source: None, file: Some(Ok(file)), fidelity: Fidelity::Whole });
        Ok(())
    }

    fn writes_files(&self) -> bool {
        self.destination.is_files() || self.draft.is_some() || !self.written.is_empty()
    }

    pub fn save(&mut self, pieces: Vec<Piece>, console: &Console) -> Result<()> {
        if !self.writes_files() {
            return console
                .print(pieces.into_iter().map(|piece| piece.bytes).collect::<Vec<_>>().concat());
        }
        for piece in pieces {
            match &piece.own_name {
                Some(_) if piece.bytes.is_empty() => {}
                Some(name) => self.save_as(name, &piece.bytes, &piece.source.name(), console),
                None => self.add_to_draft(piece, console),
            }
        }
        Ok(())
    }

    /// Writes a file of its own for a game from `origin`. A name that is taken gets a number.
    pub fn save_as(&mut self, name: &Path, bytes: &[u8], origin: &str, console: &Console) {
        let mut unique = name.to_owned();
        while let uses @ 2.. = self.count_use(&unique) {
            unique.as_mut_os_string().push(format!("~{uses}"));
        }
        let committed =
            self.create_below_output(&unique, None).and_then(|file| file.append(bytes)?.commit());
        self.note(committed, origin, console);
    }

    fn count_use(&mut self, name: &Path) -> u64 {
        let uses = self.names.entry(name.to_string_lossy().to_lowercase()).or_default();
        *uses += 1;
        *uses
    }

    fn add_to_draft(&mut self, piece: Piece, console: &Console) {
        let drafted = self.draft.as_ref().and_then(|draft| draft.source.as_ref());
        if drafted.is_some_and(|source| piece.starts_file || source.name() != piece.source.name()) {
            self.close_draft(console);
        }
        let new =
            || Draft { source: Some(piece.source.clone()), file: None, fidelity: Fidelity::Whole };
        let mut draft = self.draft.take().unwrap_or_else(new);
        draft.fidelity = draft.fidelity.max(piece.fidelity);
        if !piece.bytes.is_empty() {
            let file = draft.file.unwrap_or_else(|| self.create_for(&piece.source));
            draft.file = Some(file.and_then(|file| file.append(&piece.bytes)));
        }
        self.draft = Some(draft);
    }

    /// Closes the last file, adds the failures to `totals`, and gives a line to close the run with.
    pub fn finish(mut self, console: &Console, totals: &mut Totals) -> String {
        let writes_files = self.writes_files();
        if let Some(merged) = self
            .draft
            .as_mut()
            .filter(|draft| draft.source.is_none() && (totals.failures > 0 || totals.games == 0))
        {
            merged.fidelity = Fidelity::Abandoned;
        }
        self.close_draft(console);
        totals.failures += self.failures;
        if writes_files {
            format!("{} written\n", counted(self.written.len() as u64, "file"))
        } else {
            String::new()
        }
    }

    fn create_for(&self, source: &Source) -> Result<AtomicFile> {
        if !self.destination.in_place {
            return self.create_below_output(&source.relative_stem(), Some(source));
        }
        ensure!(source.is_plain_file(), "only a plain file can be rewritten in place; use -o DIR");
        ensure!(
            has_extension(&source.path, self.extensions),
            "it is not named .{}; use -o DIR",
            self.extensions[0]
        );
        AtomicFile::replacing(&source.path)
    }

    fn create_below_output(&self, name: &Path, whole_of: Option<&Source>) -> Result<AtomicFile> {
        let directory = self.destination.output.as_ref().context("there is no output directory")?;
        let target = directory.join(name).with_added_extension(self.extensions[0]);
        if let Some(earlier) = self.written.get(&identity(&target)) {
            bail!(
                "{} has just been written from {earlier}; convert the two into different directories",
                target.display()
            );
        }
        self.create(&target, whole_of)
    }

    /// An input may be replaced only by the new form of the `whole_of` itself.
    fn create(&self, target: &Path, whole_of: Option<&Source>) -> Result<AtomicFile> {
        if let Ok(existing) = fs::canonicalize(target) {
            let is_its_own = whole_of
                .is_some_and(|source| source.is_plain_file() && identity(&source.path) == existing);
            ensure!(
                is_its_own || !(self.is_input)(&existing),
                "{} is one of the inputs, so it is not replaced",
                target.display()
            );
        }
        AtomicFile::at(target, self.destination.force)
    }

    fn close_draft(&mut self, console: &Console) {
        let Some(Draft { source, file: Some(file), fidelity }) = self.draft.take() else { return };
        if fidelity == Fidelity::Abandoned && source.is_some() {
            return;
        }
        let committed = file.and_then(|file| {
            let is_whole = fidelity < Fidelity::Abandoned;
            ensure!(
                is_whole || !file.replaces(),
                "some input is missing from it, so the old one is kept"
            );
            if source
                .as_ref()
                .is_some_and(|source| identity(file.target()) == identity(&source.path))
            {
                ensure!(
                    fidelity < Fidelity::Partial,
                    "rewriting it would drop what cannot be read as a game"
                );
                ensure!(
                    !self.may_miss_games,
                    "rewriting it would drop the games that the filters turn away"
                );
                ensure!(
                    fidelity != Fidelity::Lossy || self.destination.force,
                    "rewriting it would drop stray or damaged text, settle a guessed encoding or hide a cut-off end; --force allows that"
                );
            }
            file.commit()
        });
        self.note(
            committed,
            &source.as_ref().map_or("the merged file".into(), Source::name),
            console,
        );
    }

    fn note(&mut self, committed: Result<PathBuf>, origin: &str, console: &Console) {
        match committed {
            Ok(target) => drop(self.written.insert(identity(&target), origin.to_owned())),
            Err(error) => {
                self.failures += 1;
                console.tell(&complaint(format_args!("{origin} is not written: {error:#}")));
            }
        }
    }
}

/// The same for two names of one file, through links or on a file system that ignores case.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
