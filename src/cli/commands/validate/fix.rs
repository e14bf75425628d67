//! `--fix` and `--diff`: a pass over the files that mends them, before they are checked.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use clap::Args;
use sgfkit::ReadOptions;
use sgfkit::diagnostic::{Code, Safety};

use crate::cli::args::options::Shared;
use crate::cli::input::unpack::read_unless_packed;
use crate::cli::output::report::{
    Align, Table, complaint, counted, number, printable, record_diff,
};
use crate::cli::output::saving::{Content, Loss, Place, Plan};
use crate::cli::run::batch::{Batch, Outcome, Output};
use crate::cli::source::{Kind, Source};

#[derive(Args)]
#[group(id = "repair")]
pub struct Arguments {
    /// Mend what has one right answer, in place; from standard input, print the mended record
    #[arg(long, group = "mending", conflicts_with = "select")]
    fix: bool,
    /// Show what --fix would change, write nothing, and fail if there is anything
    #[arg(long, group = "mending", conflicts_with = "select")]
    diff: bool,
    /// Also make the repairs that rest on a guess or drop some text
    #[arg(long, requires = "mending")]
    unsafe_fixes: bool,
}

pub struct Repairs {
    /// Standard output has been used, so the findings are not to follow.
    pub is_all_there_is: bool,
    pub outcome: Outcome,
    pub closing: String,
}

#[derive(Default)]
struct RepairCounts {
    files: u64,
    /// The number of repairs for each kind of fault; `None` for a spelling that is no fault.
    changes: BTreeMap<Option<Code>, u64>,
    withheld: u64,
    /// Some files in directories have had their changes counted, but not listed.
    has_unlisted: bool,
}

impl RepairCounts {
    fn merge(&mut self, other: RepairCounts) {
        self.files += other.files;
        self.withheld += other.withheld;
        self.has_unlisted |= other.has_unlisted;
        for (kind, count) in other.changes {
            *self.changes.entry(kind).or_default() += count;
        }
    }

    fn closing(&self, verb: &str) -> String {
        let mut kinds: Vec<_> = self.changes.iter().filter(|_| self.has_unlisted).collect();
        tiny_sort::stable::sort_by_key(&mut kinds, |&(_, &count)| Reverse(count));
        let mut table = Table::new([Align::Right, Align::Left, Align::Left]);
        for (kind, &count) in kinds {
            table.row([number(count).as_str(), "mended", kind.map_or("spelling", Code::name)]);
        }
        let repairs = counted(self.changes.values().sum(), "repair");
        let mut closing =
            format!("{}{repairs} {verb} in {}", table.render("  "), counted(self.files, "file"));
        if self.withheld > 0 {
            closing += &format!("; --unsafe-fixes would try {} more", number(self.withheld));
        }
        closing + "\n"
    }
}

/// Mends the files. `lists_all` asks for a line on each change, in directories too.
pub fn run(arguments: &Arguments, check: &Batch, lists_all: bool) -> Result<Repairs> {
    if !arguments.fix && !arguments.diff {
        return Ok(Repairs {
            is_all_there_is: false,
            outcome: Outcome::Clean,
            closing: String::new(),
        });
    }
    ensure!(!check.is_filtered(), "--fix and --diff take whole files, and no filters");
    let is_piped = check.inputs.reads_stdin();
    ensure!(!is_piped || check.shared.paths.len() <= 1, "standard input must be mended by itself");
    let is_all_there_is = arguments.diff || is_piped;
    let place = if is_all_there_is { Place::Stdout } else { Place::Input };
    let batch = check.with_plan(Plan { place, ..Plan::STDOUT });
    let mut counts = RepairCounts::default();
    let command = Mend { arguments, options: &batch.options, shared: batch.shared, lists_all };
    let totals = batch
        .run_on_files(|source, output| command.handle(source, output), |more| counts.merge(more))?;
    let outcome = totals.outcome().or_faults(arguments.diff && !counts.changes.is_empty());
    let closing = counts.closing(if arguments.diff { "to make" } else { "made" });
    Ok(Repairs { is_all_there_is, outcome, closing })
}

struct Mend<'m> {
    arguments: &'m Arguments,
    options: &'m ReadOptions,
    shared: &'m Shared,
    lists_all: bool,
}

impl Mend<'_> {
    fn handle(&self, source: &Source, output: &mut Output<RepairCounts>) {
        // A pipe can be read only once, and the check that follows needs it.
        if source.kind == Kind::Special {
            return;
        }
        let name = source.name();
        match read_unless_packed(source) {
            Ok(Some(old)) => self.mend(source, &old, output),
            Ok(None) if source.kind == Kind::Stdin => {
                output.fail("- is not mended: it is compressed, or an archive")
            }
            Ok(None) if self.shared.quiet => {}
            Ok(None) => {
                output.stderr +=
                    &complaint(format_args!("{name} is packed, so it is left as it is"))
            }
            Err(error) => output.fail(format_args!("{name} is not mended: {error}")),
        }
    }

    fn mend(&self, source: &Source, old: &[u8], output: &mut Output<RepairCounts>) {
        let allowed = if self.arguments.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
        let repair = sgfkit::repair::repair(old, self.options, allowed);
        let (name, is_changed) = (source.name(), !repair.changes.is_empty());
        if self.arguments.diff && is_changed {
            output.stdout += &record_diff(&name, old, &repair.bytes, self.options);
        } else if self.arguments.fix && (is_changed || source.kind == Kind::Stdin) {
            output.save(source, Content::Part(repair.bytes, Loss::None));
            output.save(source, Content::End);
        }
        let is_listed = self.lists_all || self.arguments.diff || !source.is_one_of_many();
        let counts = &mut output.product;
        counts.files += u64::from(is_changed);
        counts.withheld += repair.withheld as u64;
        counts.has_unlisted |= is_changed && !is_listed;
        for change in &repair.changes {
            *counts.changes.entry(change.code).or_default() += 1;
            if is_listed && !self.shared.quiet {
                let line = format!("{name}:{}: {}", change.line, change.message);
                output.stderr += &format!("{}\n", printable(&line));
            }
        }
    }
}
