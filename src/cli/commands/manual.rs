//! `sgfkit completions` and `sgfkit man`, both made from the definition of the arguments.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::output::console::Console;
use crate::cli::run::batch::Outcome;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit completions bash > ~/.local/share/bash-completion/completions/sgfkit
  sgfkit completions fish > ~/.config/fish/completions/sgfkit.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, mut definition: clap::Command) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "sgfkit", &mut script);
        Console::plain().print_exactly(&script).map(|()| Outcome::Clean)
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit man ~/.local/share/man/man1")]
pub struct Man {
    /// Where to write them, one for each command
    #[arg(value_name = "DIR")]
    directory: PathBuf,
}

impl Man {
    pub fn run(&self, definition: clap::Command) -> Result<Outcome> {
        std::fs::create_dir_all(&self.directory)
            .and_then(|()| clap_mangen::generate_to(definition, &self.directory))
            .with_context(|| format!("cannot write in {}", self.directory.display()))?;
        Ok(Outcome::Clean)
    }
}
