//! `sgfkit validate`: every fault of every game.

mod baseline;
mod file_list;
mod fix;
mod github;
mod junit;
mod known;
mod levels;
mod row;
mod sarif;
mod warning_limit;

use anyhow::Result;
use clap::Args;
use sgfkit::diagnostic::{Diagnostic, Severity};
use sgfkit::{Game, ValidateOptions, Validation};

use crate::cli::args::options::Shared;
use crate::cli::input::item::Item;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{self, Align, Format, Palette, Table};
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Totals, Trees};
use crate::cli::source::Source;
use baseline::Baseline;
use file_list::{FileList, Listed, Verdict};
use known::Known;
use levels::Levels;
use warning_limit::{Rendered, WarningLimit};

/// With this many faults or more, the report also counts them by code.
const MANY_FAULTS: u64 = 10;

#[derive(Args)]
#[command(after_help = "Examples:
  sgfkit validate games/
  sgfkit validate --errors-only --format concise games.zip
  sgfkit validate --diff games/
  sgfkit validate --baseline known.json --update-baseline games/
  sgfkit validate -l -0 games/ | xargs -0 ls -l")]
pub struct Arguments {
    /// How to print the findings; text shows each with its source [default: text]
    #[arg(long, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    printing: Printing,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Print only errors; warnings are still counted
    #[arg(long, conflicts_with = "strict")]
    errors_only: bool,

    /// In text, show every warning and repair; by default a directory shows 20 of each code that --fix cannot mend
    #[arg(long, conflicts_with = "errors_only")]
    all_warnings: bool,

    /// Print only the names of these files
    #[arg(long, value_name = "WHICH", conflicts_with = "format", group = "names")]
    list: Option<Listed>,

    /// The same as --list invalid
    #[arg(short = 'l', conflicts_with = "format", group = "names")]
    lists_invalid: bool,

    /// End each name with NUL, not a newline
    #[arg(short = '0', long, requires = "names")]
    null: bool,

    #[command(flatten, next_help_heading = "Checks")]
    levels: levels::Arguments,

    #[command(flatten, next_help_heading = "Checks")]
    baseline: baseline::Arguments,

    #[command(flatten, next_help_heading = "Repair")]
    fix: fix::Arguments,

    #[command(flatten, next_help_heading = None)]
    shared: Shared,
}

const FORMATS: &[Format] = &[Format::Concise, Format::Github, Format::Sarif, Format::Junit];

impl Arguments {
    fn listed(&self) -> Option<Listed> {
        self.list.or(self.lists_invalid.then_some(Listed::Invalid))
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let format = if arguments.listed().is_some() {
        Format::Text
    } else {
        arguments.printing.format(arguments.format, FORMATS)?
    };
    let mut batch = Batch::new(&arguments.shared)?;
    let repairs = fix::run(&arguments.fix, &batch, arguments.all_warnings)?;
    if repairs.is_all_there_is {
        batch.console.conclude(&repairs.closing);
        return Ok(repairs.outcome);
    }
    let baseline = Baseline::open(&arguments.baseline, &mut batch)?;
    batch.selector.passes_broken_records = true;
    // A fault in an opening that games share is one finding.
    batch.trees = Trees::WholeIfAllPass;
    batch.shards_by_file = arguments.listed().is_some();
    arguments.printing.begin(format, true, &mut batch.console)?;
    let console = &batch.console;
    console.print(format.heading(&row::COLUMNS))?;
    let levels = Levels::new(&arguments.levels, &batch.config);
    let mut options = ValidateOptions::default();
    (options.conditions, options.check_result) =
        (batch.config.league.clone(), levels.checks_result());
    let is_strict = arguments.strict || batch.config.strict;
    let warning_limit = WarningLimit::new(arguments.all_warnings);
    let command = Validate {
        arguments,
        format,
        options,
        levels,
        baseline,
        warning_limit: &warning_limit,
        is_strict,
        palette: console.palette,
    };

    let mut known = Known::default();
    let mut files = FileList::new(arguments.listed(), arguments.null);
    let (mut results, mut cases) = (sarif::Results::default(), Vec::new());
    let mut mendable = 0;
    let totals = batch.run(&command, |product| {
        known.merge(product.known);
        results.extend(product.results);
        cases.extend(product.cases);
        mendable += product.mendable;
        console.print(warning_limit.admit(product.findings))?;
        console.print(files.add(product.verdicts))
    })?;
    console.print(files.finish())?;
    match format {
        Format::Sarif => {
            console.print(sarif::log(&results, totals.failures == 0))?;
            console.tell(&results.omission().map(report::complaint).unwrap_or_default());
        }
        Format::Junit => console.print(junit::suite(cases, totals.failures == 0))?,
        _ => {}
    }

    console.close()?;

    let (baseline, outcome) = match command.baseline {
        Some(baseline) => baseline.close(known, &totals)?,
        None => (String::new(), None),
    };
    let by_code = faults_by_code(&totals);
    let mut unshown = warning_limit.closing(totals.faults_of(Severity::Warning) - mendable);
    if mendable > 0 {
        let warnings = report::counted(mendable, "warning");
        unshown += &format!(
            "not shown: {warnings} that `sgfkit validate --fix` mends; --all-warnings shows them\n"
        );
    }
    console.conclude(&format!("{by_code}{totals}{unshown}{baseline}{}", repairs.closing));
    let usual = totals.outcome().or_faults(is_strict && !totals.faults.is_empty());
    Ok(outcome.unwrap_or(usual).max(repairs.outcome))
}

fn faults_by_code(totals: &Totals) -> String {
    let mut table = Table::new([Align::Right, Align::Left, Align::Left]);
    if totals.faults.values().sum::<u64>() >= MANY_FAULTS {
        for ((severity, code), &count) in totals.commonest_faults() {
            table.row([report::number(count), severity.to_string(), code.to_string()]);
        }
    }
    table.render("  ")
}

struct Validate<'v> {
    arguments: &'v Arguments,
    format: Format,
    options: ValidateOptions,
    levels: Levels,
    baseline: Option<Baseline>,
    warning_limit: &'v WarningLimit,
    is_strict: bool,
    palette: Palette,
}

#[derive(Default)]
struct Product {
    findings: Vec<Rendered>,
    /// The findings that a new baseline will hold.
    known: Known,
    verdicts: Vec<Verdict>,
    results: Vec<(Severity, String)>,
    /// The test cases, for JUnit.
    cases: Vec<String>,
    /// Warnings that are not shown, because `--fix` mends them.
    mendable: u64,
}

impl Validate<'_> {
    fn render(&self, item: &Item, is_shown: impl Fn(&Diagnostic) -> bool, product: &mut Product) {
        let (findings, source) = (&item.validation.diagnostics, item.source);
        let Arguments { all_warnings, errors_only, .. } = *self.arguments;
        // `--fix` leaves what is packed as it is.
        let hides = source.is_one_of_many()
            && source.is_plain_file()
            && !(all_warnings || errors_only || self.is_strict || self.levels.has_selection());
        let mendable =
            if hides && !findings.is_empty() { item.game.mendable(findings) } else { Vec::new() };
        let is_hidden = |index: usize| {
            findings[index].severity == Severity::Warning && mendable.get(index) == Some(&true)
        };
        for (index, (found, place)) in item.game.locate(findings).enumerate() {
            let code = WarningLimit::limited_code(found);
            if is_hidden(index) {
                product.mendable += 1;
            } else if is_shown(found) && !self.warning_limit.is_spent(code) {
                product.findings.push((code, report::in_full(item, found, place, self.palette)));
            }
        }
    }
}

impl Command for Validate<'_> {
    type Product = Product;

    fn judge(&self, source: &Source, number: u64, game: &Game) -> Validation {
        let mut validation = game.validate_with(&self.options);
        self.levels.apply(&mut validation.diagnostics);
        if let Some(baseline) = &self.baseline {
            baseline.excuse(source, number, game, &mut validation.diagnostics);
        }
        validation
    }

    fn handle(&self, item: &Item, output: &mut Output<Product>) {
        let Output { stdout, product, .. } = output;
        let is_shown =
            |found: &Diagnostic| !self.arguments.errors_only || found.severity == Severity::Error;
        let is_valid = if self.is_strict {
            item.validation.diagnostics.is_empty()
        } else {
            item.validation.is_valid()
        };
        if let Some(baseline) = self.baseline.as_ref().filter(|baseline| baseline.is_renewed) {
            return baseline.record(item, &mut product.known);
        }
        match self.format {
            _ if self.arguments.listed().is_some() => {
                product.verdicts.push((item.source.clone(), is_valid))
            }
            Format::Text | Format::Html => self.render(item, is_shown, product),
            Format::Csv | Format::Tsv => {
                *stdout += &row::Row::of(item, is_valid, is_shown).to_sheet(self.format)
            }
            Format::Concise => report::write_concise(stdout, item, is_shown),
            Format::Json | Format::Jsonl => {
                *stdout += &report::json_line(&row::Row::of(item, is_valid, is_shown))
            }
            Format::Github => github::write(stdout, item, is_shown),
            Format::Sarif => product.results.extend(sarif::results(item, is_shown)),
            Format::Junit => product.cases.push(junit::case(item, is_valid, is_shown)),
        }
    }

    fn note_unread(&self, source: &Source, product: &mut Product) {
        product.verdicts.extend(self.arguments.listed().map(|_| (source.clone(), false)));
        product.cases.extend((self.format == Format::Junit).then(|| junit::unread(source)));
    }
}
