//! Sends rewritten games to standard output, to a mirror of the input, or back over it.

mod atomic;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sgfkit::{Code, Diagnostic, Severity};

use super::batch::{Item, Totals};
use super::console::Console;
use super::inputs::{Inputs, Kind, Source, has_extension};
use super::options::Shared;
use super::report::{self, counted, printable};
use atomic::AtomicFile;

#[derive(Args)]
pub struct Destination {
    /// Write one file for each input under DIR, mirroring each directory's contents
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Rewrite each input file
    #[arg(long, conflicts_with = "output")]
    in_place: bool,

    /// Replace files that exist under DIR; with --in-place, rewrite even if that drops stray or damaged text
    #[arg(long)]
    force: bool,
}

impl Destination {
    pub fn is_files(&self) -> bool {
        self.in_place || self.output.is_some()
    }
}

/// The new text of one game.
pub struct Piece {
    source: Source,
    starts_file: bool,
    text: String,
    fidelity: Fidelity,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fidelity {
    Whole,
    /// Stray or damaged bytes are left out.
    Lossy,
    /// A game is left out.
    Partial,
    /// Reading failed, and has been reported.
    Abandoned,
}

impl Piece {
    /// `text` is the new form of `item`. Tells `stderr` of whatever it loses or guesses.
    pub fn new(item: &Item, text: Option<String>, stderr: &mut String) -> Piece {
        let loses = |found: &Diagnostic| matches!(found.code, Code::StrayText | Code::DamagedText);
        let is_guess = |found: &Diagnostic| {
            found.code == Code::GuessedEncoding && item.game.encoding().name() != "UTF-8"
        };
        report::write_concise(stderr, item, |found| {
            found.severity == Severity::Error || loses(found) || is_guess(found)
        });
        let fidelity = match text {
            None => Fidelity::Partial,
            Some(_) if item.validation.diagnostics.iter().any(loses) => Fidelity::Lossy,
            Some(_) => Fidelity::Whole,
        };
        let source = item.source.clone();
        Piece { source, starts_file: item.number == 1, text: text.unwrap_or_default(), fidelity }
    }

    pub fn abandoned(source: &Source) -> Piece {
        Piece {
            source: source.clone(),
            starts_file: false,
            text: String::new(),
            fidelity: Fidelity::Abandoned,
        }
    }
}

/// The output of one source, while its pieces arrive.
struct Draft {
    source: Source,
    /// `None` until there is something to write.
    file: Option<Result<AtomicFile>>,
    fidelity: Fidelity,
}

pub struct Saver<'s> {
    destination: &'s Destination,
    /// The format's extensions, the usual one first.
    extensions: &'static [&'static str],
    draft: Option<Draft>,
    /// Each file written so far, with the input that it came from.
    written: HashMap<PathBuf, PathBuf>,
    failures: u64,
}

impl<'s> Saver<'s> {
    /// Also gives the inputs, which leave the output directory out.
    pub fn new(
        destination: &'s Destination,
        extensions: &'static [&'static str],
        shared: &Shared,
    ) -> Result<(Saver<'s>, Inputs)> {
        let mut inputs = Inputs::new(shared)?;
        if let Some(directory) = &destination.output {
            let is_file_name = !directory.is_dir() && has_extension(directory, extensions);
            ensure!(
                !is_file_name,
                "-o takes a directory; to write one file, use > {}",
                directory.display()
            );
            fs::create_dir_all(directory)
                .with_context(|| format!("cannot create {}", directory.display()))?;
            inputs.avoid(directory);
        }
        Ok((
            Saver { destination, extensions, draft: None, written: HashMap::new(), failures: 0 },
            inputs,
        ))
    }

    pub fn save(&mut self, pieces: Vec<Piece>, console: &mut Console) -> Result<()> {
        if !self.destination.is_files() {
            return console.print(&pieces.into_iter().map(|piece| piece.text).collect::<String>());
        }
        for piece in pieces {
            if piece.starts_file
                || self.draft.as_ref().is_some_and(|draft| draft.source != piece.source)
            {
                self.close_draft(console);
            }
            let mut draft = self.draft.take().unwrap_or(Draft {
                source: piece.source,
                file: None,
                fidelity: Fidelity::Whole,
            });
            draft.fidelity = draft.fidelity.max(piece.fidelity);
            if !piece.text.is_empty() {
                let file = draft.file.unwrap_or_else(|| self.create(&draft.source));
                draft.file = Some(file.and_then(|file| file.append(piece.text.as_bytes())));
            }
            self.draft = Some(draft);
        }
        Ok(())
    }

    /// Closes the last file, adds the failures to `totals`, and gives a line to close the run with.
    pub fn finish(mut self, console: &Console, totals: &mut Totals) -> String {
        self.close_draft(console);
        totals.failures += self.failures;
        if self.destination.is_files() {
            format!("{} written\n", counted(self.written.len() as u64, "file"))
        } else {
            String::new()
        }
    }

    fn create(&self, source: &Source) -> Result<AtomicFile> {
        let Some(directory) = &self.destination.output else {
            ensure!(
                matches!(source.kind, Kind::Named | Kind::Walked { .. }),
                "only a plain file can be rewritten in place"
            );
            ensure!(
                has_extension(&source.path, self.extensions),
                "it is not named .{}; use -o DIR",
                self.extensions[0]
            );
            return AtomicFile::replacing(&source.path);
        };
        let target = directory.join(source.relative_path()).with_extension(self.extensions[0]);
        if let Some(earlier) = self.written.get(&identity(&target)) {
            bail!("{} has just been written from {}", target.display(), earlier.display());
        }
        match (target.exists(), self.destination.force) {
            (false, _) => AtomicFile::new(&target),
            (true, true) => AtomicFile::replacing(&target),
            (true, false) => bail!("{} exists; --force replaces it", target.display()),
        }
    }

    fn close_draft(&mut self, console: &Console) {
        let Some(Draft { source, file: Some(file), fidelity }) = self.draft.take() else { return };
        if fidelity == Fidelity::Abandoned {
            return;
        }
        let committed = file.and_then(|file| {
            if self.destination.in_place || identity(file.target()) == identity(&source.path) {
                ensure!(
                    fidelity != Fidelity::Partial,
                    "rewriting it would drop a game that cannot be read"
                );
                ensure!(
                    fidelity != Fidelity::Lossy || self.destination.force,
                    "rewriting it would drop stray or damaged text; --force allows that"
                );
            }
            file.commit()
        });
        match committed {
            Ok(target) => drop(self.written.insert(identity(&target), source.path)),
            Err(error) => {
                self.failures += 1;
                console.tell(&format!(
                    "sgfkit: {}\n",
                    printable(&format!("{} is not written: {error:#}", source.name()))
                ));
            }
        }
    }
}

/// The same for two names of one file, through links or on a file system that ignores case.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
