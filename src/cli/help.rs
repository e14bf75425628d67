//! Keeps the help of each command to its own flags. The shared ones are a topic to look up.

use clap::{Arg, Args, Command};

use super::args::options::Shared;

const TEMPLATE: &str = "{about-with-newline}
{usage-heading} {usage}{after-help}

{all-args}

For filters, rules, limits and the other options of every command: sgfkit help options";

/// Shared flags that are the very point of one command.
const FEATURED: [(&str, &str); 4] =
    [("find", "position"), ("find", "pattern"), ("find", "either_color"), ("edit", "aliases")];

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
            if FEATURED.contains(&(&name, flag.get_id().as_str())) {
                flag.help_heading(None)
            } else if is_shared(&flag) && !flag.is_positional() {
                flag.hide_short_help(true).hide_long_help(true)
            } else {
                flag
            }
        })
    })
}

fn topic(options: Command) -> Command {
    options.help_template("{about-with-newline}\n{all-args}").disable_help_flag(true)
}
