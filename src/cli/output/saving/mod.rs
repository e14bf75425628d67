//! The one way in which games reach a file. It keeps four rules:
//!
//! - A draft is committed only at the end of its input. Dropping it, for any reason, discards it.
//! - A file is known by its identity. It is written once, and no output lands on another input.
//! - A game's own file never replaces another game, and no file under the input loses anything.
//! - Before the rename, the target is still the plain file that was read.

mod holding;
mod in_place;
mod names;
mod piece;
mod plan;
mod renaming;
mod set;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::Console;
use super::report::counted;
use crate::cli::input::Listing;
use crate::cli::paths::windows_safe;
use crate::cli::source::stamp::{FileId, Stamp};
use crate::cli::source::{Holds, Source, has_extension};

use super::draft::Draft;
use super::interrupt;
use in_place::Rewritten;
pub use names::Names;
pub use piece::{Content, Loss, Piece, UnsureText};
pub use plan::{Destination, Place, Plan};
pub use renaming::Renamer;
pub use set::FileSet;

/// One output file, while its parts arrive.
struct OpenFile {
    /// The source that the file is made from. `None` if the file takes the games of every source.
    source: Option<Source>,
    /// The file so far. `None` until there is something to write.
    draft: Option<Result<Draft>>,
    loss: Loss,
    is_changed: bool,
}

pub struct Saver<'s> {
    plan: &'s Plan,
    inputs: Option<&'s Listing>,
    console: &'s Console,
    /// Some of a file's games may be kept from arriving.
    is_filtered: bool,
    open: Option<OpenFile>,
    /// Inputs that are ready to be replaced.
    rewritten: Vec<Rewritten>,
    /// Each file written so far, with the input that it came from.
    written: HashMap<FileId, String>,
    names: Names,
    failures: u64,
}

impl<'s> Saver<'s> {
    pub fn new(
        plan: &'s Plan,
        inputs: Option<&'s Listing>,
        console: &'s Console,
        is_filtered: bool,
    ) -> Result<Saver<'s>> {
        // Every run has a saver, and even one that saves no games may write a report or a spool.
        interrupt::survive_size_limit();
        let (open, rewritten, written, names) = Default::default();
        let mut saver = Saver {
            plan,
            inputs,
            console,
            is_filtered,
            open,
            rewritten,
            written,
            names,
            failures: 0,
        };
        match &plan.place {
            Place::Stdout => {}
            Place::Input => ensure!(
                !is_filtered,
                "--in-place would drop the games that the filters turn away; use -o DIR"
            ),
            Place::Mirror(directory) | Place::Directory(directory) => {
                // The advice below would have the shell empty this file, which may be an input.
                ensure!(
                    !directory.is_file(),
                    "-o takes a directory, and {} is a file",
                    directory.display()
                );
                let is_file_name = !directory.is_dir() && has_extension(directory, plan.extensions);
                ensure!(
                    !is_file_name,
                    "-o takes a directory; to write one file, use > {}",
                    directory.display()
                );
                fs::create_dir_all(directory)
                    .with_context(|| format!("cannot create {}", directory.display()))?;
            }
            Place::File(target) => {
                let draft = Some(Ok(saver.start(target, None)?));
                saver.open =
                    Some(OpenFile { source: None, draft, loss: Loss::None, is_changed: false });
            }
        }
        Ok(saver)
    }

    pub fn save(&mut self, pieces: Vec<Piece>) -> Result<()> {
        let mut printed = Vec::new();
        let is_printed = !self.plan.writes_files();
        for Piece { source, content } in pieces {
            match content {
                Content::Part(bytes, _) | Content::Same(bytes, _) | Content::File(_, bytes)
                    if is_printed =>
                {
                    printed.extend(bytes)
                }
                Content::Part(bytes, loss) => {
                    self.add_part(source, &bytes, loss).is_changed |= !bytes.is_empty()
                }
                Content::Same(bytes, loss) => _ = self.add_part(source, &bytes, loss),
                Content::File(name, bytes) => self.save_as(&name, &bytes, &source.name()),
                Content::End => {
                    if let Some(open) =
                        self.open.take_if(|open| open.source.as_ref() == Some(&source))
                    {
                        self.close(open);
                    }
                }
            }
        }
        self.replace_inputs();
        self.console.print_exactly(&printed)
    }

    /// Writes a whole file for something from `origin`. A name that is taken gets a number.
    fn save_as(&mut self, name: &Path, bytes: &[u8], origin: &str) {
        let target = self.path_for(name, bytes);
        self.save_at(&target, bytes, origin);
    }

    /// The path for a file with this `name` and these `bytes`: a free one, or that of an earlier form
    /// of the same game.
    pub fn path_for(&mut self, name: &Path, bytes: &[u8]) -> PathBuf {
        let (stem, extension) = (self.below_output(&windows_safe(name)), self.plan.extensions[0]);
        if matches!(extension, "sgf" | "json") {
            self.names.for_game(&stem, extension, bytes)
        } else {
            self.names.next(&stem, extension.as_ref())
        }
    }

    /// Writes a whole file at a path that [`path_for`](Saver::path_for) has given.
    pub fn save_at(&mut self, target: &Path, bytes: &[u8], origin: &str) {
        let draft = self.start(target, None).and_then(|draft| draft.append(bytes));
        self.note(draft.and_then(|draft| self.commit(draft, Loss::None)), origin);
    }

    /// Reports that nothing is written for something from `origin`, and `why`.
    pub fn refuse(&mut self, why: anyhow::Error, origin: &str) {
        self.note(Err(why), origin);
    }

    /// Writes a file that the command has chosen, in place of the `old` one or of none. False if it
    /// has failed, and said so.
    pub fn put(&mut self, target: &Path, old: Option<Stamp>, bytes: &[u8], origin: &str) -> bool {
        self.note(
            Draft::new(target, old).and_then(|draft| draft.append(bytes)?.commit(&[])),
            origin,
        )
    }

    /// The names of the inputs from which a file has been written.
    pub fn origins(&self) -> impl Iterator<Item = &str> {
        self.written.values().map(String::as_str)
    }

    /// Adds to the one file that takes every game, or to standard output.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(open) = &mut self.open else { return self.console.print_exactly(bytes) };
        open.is_changed |= !bytes.is_empty();
        open.draft = open.draft.take().map(|draft| draft?.append(bytes));
        Ok(())
    }

    /// Closes the last file, once every input has been seen. Returns the number of files that could
    /// not be written, and a line to close the run with.
    pub fn finish(mut self, has_every_input: bool) -> (u64, String) {
        match self.open.take() {
            // Nothing has come for it, and the run has said why. An earlier file must not pass for new.
            Some(OpenFile { source: None, is_changed: false, draft, .. }) => {
                if let Some(Ok(draft)) = draft
                    && draft.replaces().is_some()
                {
                    let why = anyhow!("there is no game for it, so the old file is left as it was");
                    self.refuse(why, &draft.target().to_string_lossy());
                }
            }
            Some(merged @ OpenFile { source: None, .. }) => {
                self.close(OpenFile {
                    loss: if has_every_input { merged.loss } else { Loss::Rest },
                    ..merged
                });
            }
            Some(unended) => self.discard(unended),
            None => {}
        }
        self.replace_inputs();
        let line = format!("{} written\n", counted(self.written.len() as u64, "file"));
        (self.failures, if self.plan.writes_files() { line } else { String::new() })
    }

    fn add_part(&mut self, source: Source, bytes: &[u8], loss: Loss) -> &mut OpenFile {
        if let Some(unended) =
            self.open.take_if(|open| open.source.as_ref().is_some_and(|own| *own != source))
        {
            self.discard(unended);
        }
        let new =
            || OpenFile { source: Some(source.clone()), draft: None, loss, is_changed: false };
        let mut open = self.open.take().unwrap_or_else(new);
        open.loss = open.loss.max(loss);
        if !bytes.is_empty() {
            let draft = open.draft.unwrap_or_else(|| self.start_for(&source));
            open.draft = Some(draft.and_then(|draft| draft.append(bytes)));
        }
        self.open.insert(open)
    }

    fn discard(&mut self, unended: OpenFile) {
        self.close(OpenFile { loss: Loss::Rest, ..unended });
    }

    fn start_for(&self, source: &Source) -> Result<Draft> {
        if self.plan.place != Place::Input {
            let name = source.relative_stem();
            let name = if source.members.is_empty() { name } else { windows_safe(&name) };
            let target = self.below_output(&name).with_added_extension(self.plan.extensions[0]);
            return self.start(&target, Some(source));
        }
        let extensions = self.plan.extensions;
        ensure!(
            source.is_plain_file() && source.stamp.is_some(),
            "only a plain file can be rewritten in place; use -o DIR"
        );
        ensure!(
            extensions.is_empty() || has_extension(&source.path, extensions),
            "it is not named .{}; use -o DIR",
            extensions[0]
        );
        Draft::new(&source.path, source.stamp)
    }

    fn below_output(&self, name: &Path) -> PathBuf {
        self.plan.directory().unwrap_or(Path::new("")).join(name)
    }

    /// Starts a draft for `target`. If the target is an input, it may be replaced only by the new
    /// form of that same source, which is `whole_of`.
    fn start(&self, target: &Path, whole_of: Option<&Source>) -> Result<Draft> {
        let Ok(existing) = Stamp::of(target) else { return Draft::new(target, None) };
        let name = target.display();
        if let Some(earlier) = self.written.get(&existing.id) {
            bail!(
                "{name} has just been written from {earlier}; convert the two into different directories"
            );
        }
        let own = whole_of.filter(|source| source.is_plain_file()).and_then(|source| source.stamp);
        let own = own.filter(|own| own.id == existing.id);
        ensure!(
            own.is_some() || self.names_of(existing).is_empty(),
            "{name} is one of the inputs, so it is not replaced"
        );
        ensure!(self.plan.force || !existing.is_plain, "{name} exists; --force replaces it");
        Draft::new(target, own.or(Some(existing)))
    }

    fn names_of(&self, file: Stamp) -> &[PathBuf] {
        self.inputs.map_or(&[], |inputs| inputs.names_of(file.id))
    }

    fn close(&mut self, OpenFile { source, draft, loss, is_changed }: OpenFile) {
        let Some(draft) = draft.filter(|_| is_changed || self.plan.place != Place::Input) else {
            return;
        };
        let checked = draft.and_then(|draft| {
            let old = draft.replaces();
            // A new merged file is of use without an input that failed, and takes nothing's place.
            ensure!(
                loss < Loss::Rest || source.is_none() && old.is_none(),
                "some of its input could not be read"
            );
            if old.is_some_and(|old| !self.names_of(old).is_empty()) {
                self.may_replace_input(loss)?;
            }
            Ok(draft)
        });
        let origin = source.as_ref().map_or("the merged file".into(), Source::name);
        if self.plan.place == Place::Input {
            self.queue(Rewritten { draft: checked, origin: origin.into_owned() });
        } else {
            self.note(checked.and_then(|draft| self.commit(draft, loss)), &origin);
        }
    }

    /// Moves a draft into place. Even `--force` lets nothing be lost from a file that may be an
    /// original, or to a damaged input.
    fn commit(&self, draft: Draft, loss: Loss) -> Result<(PathBuf, Vec<String>)> {
        if let Some(old) = draft.replaces()
            && Holds::by_name(draft.target()) != Holds::Other
        {
            let is_under_input = !self.names_of(old).is_empty()
                || self.inputs.is_some_and(|inputs| inputs.holds_output);
            let why = if is_under_input { "it is under the input" } else { "its input is damaged" };
            ensure!(
                !is_under_input && loss < Loss::End
                    || draft.compares_with_old(holding::holds_all)?,
                "{} holds more than its new form would, and {why}; it is kept",
                draft.target().display()
            );
        }
        draft.commit(&[])
    }

    fn may_replace_input(&self, loss: Loss) -> Result<()> {
        let what = match loss {
            _ if self.is_filtered => "drop the games that the filters turn away",
            Loss::Game | Loss::Rest => "drop what cannot be read as a game",
            Loss::None => return Ok(()),
            _ if self.plan.force => return Ok(()),
            Loss::Encoding => "change its encoding to UTF-8; --force allows that",
            Loss::Original => {
                "drop what SGF does not carry over from a server's own format; --force allows that"
            }
            Loss::Text => {
                "drop stray or damaged text, or settle a guessed encoding; --force allows that"
            }
            Loss::End => "hide a cut-off end; --force allows that",
        };
        bail!("rewriting it would {what}")
    }

    fn note(&mut self, committed: Result<(PathBuf, Vec<String>)>, origin: &str) -> bool {
        let is_written = committed.is_ok();
        match committed {
            Ok((target, remarks)) => {
                interrupt::cleanup().written += 1;
                self.written
                    .extend(file_id::get_file_id(&target).ok().map(|id| (id, origin.to_owned())));
                for remark in remarks {
                    self.console
                        .complain(format!("{} is replaced, but {remark}", target.display()));
                }
            }
            Err(error) => {
                self.failures += 1;
                self.console.complain(format!("{origin} is not written: {error:#}"));
            }
        }
        is_written
    }
}
