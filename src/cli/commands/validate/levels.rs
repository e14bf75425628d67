//! `--select`, `--allow`, `--warn` and `--deny`, over the levels of the configuration.

use std::collections::HashMap;

use clap::Args;
use sgfkit::diagnostic::{Code, Diagnostic, Severity};

use crate::cli::args::config::{Config, Level, code_named};

#[derive(Args)]
#[group(id = "levels")]
pub struct Arguments {
    /// Report only these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = code_named)]
    select: Vec<Code>,

    /// Do not report these codes; `sgfkit explain` lists them
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = code_named)]
    allow: Vec<Code>,

    /// Report these codes as warnings
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = code_named)]
    warn: Vec<Code>,

    /// Report these codes as errors
    #[arg(long, value_name = "CODES", value_delimiter = ',', value_parser = code_named)]
    deny: Vec<Code>,
}

pub struct Levels {
    levels: HashMap<Code, Level>,
    selected: Vec<Code>,
}

impl Levels {
    /// Combines the flags with the configuration. A flag wins over the configuration, and the
    /// stricter of two flags wins.
    pub fn new(arguments: &Arguments, config: &Config) -> Levels {
        let mut levels = config.levels.clone();
        levels.retain(|code, level| *level != Level::Allow || !arguments.select.contains(code));
        let flags = [
            (&arguments.allow, Level::Allow),
            (&arguments.warn, Level::Warn),
            (&arguments.deny, Level::Deny),
        ];
        for (codes, level) in flags {
            levels.extend(codes.iter().map(|&code| (code, level)));
        }
        Levels { levels, selected: arguments.select.clone() }
    }

    pub fn has_selection(&self) -> bool {
        !self.selected.is_empty()
    }

    pub fn checks_result(&self) -> bool {
        if self.has_selection() {
            return self.selected.contains(&Code::ResultMismatch);
        }
        self.levels.get(&Code::ResultMismatch).is_some_and(|&level| level != Level::Allow)
    }

    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain_mut(|found| {
            match self.levels.get(&found.code) {
                _ if self.has_selection() && !self.selected.contains(&found.code) => return false,
                Some(Level::Allow) => return false,
                Some(Level::Warn) => found.severity = Severity::Warning,
                Some(Level::Deny) => found.severity = Severity::Error,
                None => {}
            }
            true
        });
    }
}
