//! The trait that each command implements, and the form in which the runner calls it.

use sgfkit::{Game, Validation};

use super::output::{AnyOutput, Output};
use crate::cli::input::item::Item;
use crate::cli::source::Source;

/// The work that a command does on each game. It runs on many threads at once.
pub trait Command: Sync {
    /// The values that the command gathers, besides the text that it prints.
    type Product: Default + Send + 'static;

    /// How many files make one job. A slow command takes fewer, so that the threads share the work
    /// evenly.
    const FILES_PER_JOB: usize = 128;

    fn handle(&self, item: &Item, output: &mut Output<Self::Product>);

    /// Checks a game, and returns the findings that count.
    fn judge(&self, _source: &Source, _number: u64, game: &Game) -> Validation {
        game.validate()
    }

    /// Reading `source` has failed, so the rest of it will not come.
    fn note_unread(&self, _source: &Source, _product: &mut Self::Product) {}
}

/// A command that is only a function of each game. The game's errors are reported first.
pub struct EachGame<'e, Product>(pub &'e (dyn Fn(&Item, &mut Output<Product>) + Sync));

impl<Product: Default + Send + 'static> Command for EachGame<'_, Product> {
    type Product = Product;

    fn handle(&self, item: &Item, output: &mut Output<Product>) {
        output.tell_errors(item);
        self.0(item, output);
    }
}

/// A [`Command`] with any product.
pub trait AnyCommand: Sync {
    fn files_per_job(&self) -> usize;
    fn new_output(&self) -> Box<dyn AnyOutput>;
    fn handle(&self, item: &Item, output: &mut dyn AnyOutput);
    fn judge(&self, source: &Source, number: u64, game: &Game) -> Validation;
    fn note_unread(&self, source: &Source, output: &mut dyn AnyOutput);
}

const OWN_OUTPUT: &str = "a command is given only the outputs that it has made";

impl<C: Command> AnyCommand for C {
    fn files_per_job(&self) -> usize {
        C::FILES_PER_JOB
    }

    fn new_output(&self) -> Box<dyn AnyOutput> {
        Box::new(Output::<C::Product>::default())
    }

    fn handle(&self, item: &Item, output: &mut dyn AnyOutput) {
        Command::handle(self, item, output.typed().expect(OWN_OUTPUT));
    }

    fn judge(&self, source: &Source, number: u64, game: &Game) -> Validation {
        Command::judge(self, source, number, game)
    }

    fn note_unread(&self, source: &Source, output: &mut dyn AnyOutput) {
        Command::note_unread(self, source, &mut output.typed().expect(OWN_OUTPUT).product);
    }
}
