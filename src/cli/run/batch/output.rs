//! The text, files and counts that a command makes of its games, on their way to the main thread.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use sgfkit::ReadOptions;
use sgfkit::repair::{ReviseError, Revision};

use super::Totals;
use crate::cli::args::shard::Shard;
use crate::cli::columns::SortKey;
use crate::cli::input::Entry;
use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::output::saving::{Content, Piece};
use crate::cli::source::Source;

/// One game's output, with its lot: the key by which `--limit` or `--sample` chooses. The games
/// with the lowest lots are taken.
pub type Candidate = (SortKey, Box<dyn AnyOutput>);

/// All that a command has made of some consecutive games.
#[derive(Default)]
pub struct Output<Product: ?Sized> {
    pub stdout: String,
    pub stderr: String,
    /// Findings about the records, a line each, of which a run shows only the first few.
    pub findings: String,
    pub(super) pieces: Vec<Piece>,
    /// Under `--limit` or `--sample`, the output of each game by itself.
    pub(super) candidates: Vec<Candidate>,
    pub(super) totals: Totals,
    /// How many of the files that were named or walked this output completes.
    pub(super) inputs_done: u64,
    /// A file that comes next and is too large for one job, with the share of it to take.
    pub(super) large_input: Option<(Source, Shard)>,
    pub product: Product,
}

impl<Product: ?Sized> Output<Product> {
    pub fn print_json(&mut self, value: &impl serde::Serialize) {
        self.stdout += &report::json_line(value);
    }

    /// Reports a game's errors on standard error, for commands other than `validate`, whose
    /// standard output is for something else.
    pub fn tell_errors(&mut self, item: &Item) {
        report::write_concise(&mut self.findings, item, |diagnostic| {
            diagnostic.severity == sgfkit::diagnostic::Severity::Error
        });
    }

    /// Hands something that is made from `source` to the saver.
    pub fn save(&mut self, source: &Source, content: Content) {
        self.pieces.push(Piece { source: source.clone(), content });
    }

    /// The content for a game after a `revision`. If that has failed, says why, and gives the game as it was.
    pub fn revised(
        &mut self,
        item: &Item,
        revision: Result<Revision, ReviseError>,
        options: &ReadOptions,
    ) -> Content {
        revision.map(|revision| Content::revised(item.game, revision)).unwrap_or_else(|error| {
            if item.game.is_readable() {
                self.refuse(item, error);
            }
            Content::unchanged(item.game, options)
        })
    }

    /// Says what has gone wrong with a whole file, which makes the run incomplete.
    pub fn fail(&mut self, message: impl std::fmt::Display) {
        self.totals.failures += 1;
        self.stderr += &report::complaint(message);
    }

    /// Counts an entry that is not read. Every shard meets it, so only the first does.
    pub(super) fn pass_over(&mut self, entry: &Entry, shard: Shard) {
        match entry {
            _ if !shard.is_first() => {}
            Entry::Named(message, counted) => {
                self.stderr += &report::complaint(message);
                self.pass_over(counted, shard);
            }
            Entry::Skipped => self.totals.skipped += 1,
            Entry::Excluded => self.totals.excluded += 1,
            Entry::ExcludedFolder => self.totals.excluded_folders += 1,
            Entry::Repeated => self.totals.repeated += 1,
            Entry::Failed { path, cause } => {
                self.fail(format_args!("cannot read {}: {cause}", path.display()))
            }
            _ => {}
        }
    }

    /// Says something about a game that is no failure.
    pub fn remark(&mut self, item: &Item, what: impl std::fmt::Display) {
        self.stderr += &report::complaint(format_args!("{}: {what}", report::item_name(item)));
    }

    /// Says why the command cannot be carried out on this game, which makes the run incomplete.
    pub fn refuse(&mut self, item: &Item, why: impl std::fmt::Display) {
        self.totals.failures += 1;
        self.remark(item, why);
    }
}

/// An [`Output`] with any product. The runner handles these, and so is compiled once for all commands.
pub trait AnyOutput: Any + Send {
    fn common(&self) -> &Output<dyn Send>;
    fn common_mut(&mut self) -> &mut Output<dyn Send>;
}

impl<Product: Send + 'static> AnyOutput for Output<Product> {
    fn common(&self) -> &Output<dyn Send> {
        self
    }

    fn common_mut(&mut self) -> &mut Output<dyn Send> {
        self
    }
}

impl dyn AnyOutput {
    /// This output with its product's own type. `None` if the product is of another type.
    pub fn typed<Product: 'static>(&mut self) -> Option<&mut Output<Product>> {
        (self as &mut dyn Any).downcast_mut()
    }
}

impl Deref for dyn AnyOutput {
    type Target = Output<dyn Send>;

    fn deref(&self) -> &Output<dyn Send> {
        self.common()
    }
}

impl DerefMut for dyn AnyOutput {
    fn deref_mut(&mut self) -> &mut Output<dyn Send> {
        self.common_mut()
    }
}
