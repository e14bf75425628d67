//! `sgfkit explain`: the catalogue of checks.

use anyhow::Result;
use clap::Args;
use sgfkit::diagnostic::Code;

use crate::cli::args::config::code_named;
use crate::cli::output::console::Console;
use crate::cli::output::report::{Align, Table};
use crate::cli::run::batch::Outcome;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit explain
  sgfkit explain superko")]
pub struct Arguments {
    /// The check to describe [default: list them all]
    #[arg(value_parser = code_to_explain)]
    code: Option<Code>,

    /// Print every check in full, as the manual's page
    #[arg(long, conflicts_with = "code")]
    markdown: bool,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let text = match arguments.code {
        Some(code) => format!("{code} ({})\n\n{}", code.severity(), description(code)),
        None if arguments.markdown => page(),
        None => list(),
    };
    Console::plain().print(text).map(|()| Outcome::Clean)
}

fn code_to_explain(name: &str) -> Result<Code, String> {
    const IS_A_FILE: &str = "this describes a check, not a file. To explain a game's count, use \
                             `sgfkit score --explain`";
    let is_file = std::path::Path::new(name).is_file();
    code_named(name).map_err(|error| if is_file { IS_A_FILE.to_owned() } else { error.to_string() })
}

fn description(code: Code) -> String {
    let example = code.example().escape_ascii().to_string().replace("\\\"", "\"");
    format!("{}\n\n    {example}\n\nRemedy: {}\n", code.explanation(), code.remedy())
}

fn list() -> String {
    let mut table = Table::new([Align::Left; 3]);
    for code in Code::ALL {
        let first_sentence = code.explanation().split_inclusive(". ").next().unwrap_or_default();
        table.row([code.name(), &code.severity().to_string(), first_sentence]);
    }
    table.render("")
}

fn page() -> String {
    const START: &str = "# Checks\n\n\
        An **error** means that the moves cannot be trusted: illegal play, or data lost to broken syntax.\n\
        A **warning** means readable, but not standard or not plausible. [Levels](ci.md#levels) change either.\n\n\
        This page is the output of `sgfkit explain --markdown`.\n";
    let section =
        |&code: &Code| format!("\n## `{code}` ({})\n\n{}", code.severity(), description(code));
    START.to_owned() + &Code::ALL.iter().map(section).collect::<String>()
}
