//! Keeps the help of each command to its own flags, and points a wrong guess to the right command.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Args, Command, Error};

use super::args::options::Shared;
use super::output::report::printable;

const TEMPLATE: &str = "{about-with-newline}
{usage-heading} {usage}{after-help}

{all-args}

For filters, rules, limits and the other options of every command: sgfkit help options";

/// Shared flags that are the very point of one command.
const FEATURED: [(&str, &[&str]); 4] = [
    ("find", &["position", "pattern", "either_color", "for", "won", "lost"]),
    ("summarize", &["for"]),
    ("edit", &["aliases"]),
    ("diff", &["lost"]),
];

const LOST: &str = "List every game, move, comment, variation and fact in A that B does not hold; each may be a whole archive";

pub fn shortened(program: Command) -> Command {
    let shared = Shared::augment_args(Command::new("shared"));
    let is_shared =
        |flag: &Arg| shared.get_arguments().any(|known| known.get_id() == flag.get_id());
    program.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        if name == "options" {
            return topic(command);
        }
        if !command.get_arguments().any(|flag| flag.get_id() == "paths") {
            return command;
        }
        command.help_template(TEMPLATE).mut_args(|flag| {
            let id = flag.get_id().to_string();
            if FEATURED.iter().any(|(own, flags)| *own == name && flags.contains(&&*id)) {
                if name == "diff" { flag.help(LOST) } else { flag }.help_heading(None)
            } else if is_shared(&flag) && !flag.is_positional() {
                flag.hide_short_help(true).hide_long_help(true)
            } else {
                flag
            }
        })
    })
}

fn topic(options: Command) -> Command {
    options.help_template("{about-with-newline}\n{all-args}")
}

/// Words that people try as commands, each with what to type instead.
const GUESSES: [(&[&str], &str); 12] = [
    (&["count", "result", "results", "judge", "estimate"], "score"),
    (&["stats", "statistics", "summary", "summarise", "report", "info"], "summarize"),
    (&["check", "lint", "verify"], "validate"),
    (&["fix", "repair"], "validate --fix"),
    (&["normalize", "normalise", "clean", "format", "fmt"], "convert --normalize"),
    (&["export", "render", "split", "extract"], "convert"),
    (&["list", "ls", "search", "grep", "filter"], "find"),
    (&["view", "print", "display", "board", "draw"], "show"),
    (&["merge", "dedup", "duplicates", "unique"], "dedupe"),
    (&["compare"], "diff"),
    (&["set", "rename"], "edit"),
    (&["standings", "league"], "summarize --standings"),
];

/// `error`, with a tip of our own if it is about a command that does not exist.
pub fn with_hint(mut error: Error) -> Error {
    let given = |kind| error.get(kind).map(ContextValue::to_string).unwrap_or_default();
    let word = given(ContextKind::InvalidSubcommand);
    let guessed = GUESSES.iter().find(|(words, _)| words.contains(&&*word.to_lowercase()));
    let tip = match (error.kind(), guessed) {
        (ErrorKind::InvalidSubcommand, Some((_, command))) => format!("try `sgfkit {command}`"),
        (ErrorKind::InvalidSubcommand, None) if Path::new(&word).exists() => {
            let path = printable(&word);
            format!("a command comes first, as in `sgfkit validate {path}` or `sgfkit show {path}`")
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedSubcommand);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
