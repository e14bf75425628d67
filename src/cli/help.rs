//! Keeps the help of each command to its own flags. The shared ones are a topic to look up.

use clap::{Arg, Args, Command};

use super::args::options::Shared;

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
