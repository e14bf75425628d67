//! `diff --lost`: all that one set of records says and another does not.
//!
//! A keeper deletes the old files on this proof, so it fails closed. Each old file is compared, or
//! fails the run, or is named as passed over.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use sgfkit::diagnostic::{Code, Diagnostic, Severity};
use sgfkit::merge::{Contradiction, Rule};

use super::holders::{Holders, real_file};
use super::lost_row::{COLUMNS, Row};
use crate::cli::args::options::Shared;
use crate::cli::input::Thoroughness;
use crate::cli::input::item::Item;
use crate::cli::output::printing::Printing;
use crate::cli::output::report::{
    Format, GameName, GapCounts, complaint, counted, number, printable,
};
use crate::cli::run::batch::{Batch, Command, Outcome, Output, Totals};
use crate::cli::source::picks;

pub fn run(shared: &Shared, format: Format, printing: &Printing) -> Result<Outcome> {
    let [old, new] = &shared.paths[..] else {
        bail!("diff --lost takes two paths: the old records, and the new")
    };
    ensure!(shared.files_from.is_none(), "diff --lost takes two paths, and no --files-from");
    ensure!(
        !overlap(old, new),
        "the old records and the new are the same, and prove nothing about themselves"
    );
    let mut batch = Batch::new(shared)?.for_each_path().remove(0);
    batch.inputs.avoid(new);
    // An exclude that is kept in a file may have been forgotten, and must not hide an old record.
    batch.inputs.selection.ignore_configuration();
    batch.inputs.selection.thoroughness = Thoroughness::Accounting;
    printing.begin(format, true, &mut batch.console)?;
    batch.console.print(format.heading(&COLUMNS))?;

    let (holders, mut found) = (Holders::read(shared, old, new)?, Findings::default());
    let totals = batch.run(&Prove { holders: &holders, format }, |more| {
        found.merge(more);
        Ok(())
    })?;
    batch.console.close()?;
    batch.console.tell(&found.not_compared(&totals));
    batch.console.conclude(&format!(
        "{totals}{}compared with {} in {}; lost: {}\n",
        found.rules_used(),
        counted(holders.len() as u64, "game"),
        printable(&new.to_string_lossy()),
        found.lost
    ));
    Ok(Outcome::of(holders.failures + totals.failures > 0, !found.lost.is_empty()))
}

/// Whether the new path is the old one, or has the same part of the same file.
fn overlap(old: &Path, new: &Path) -> bool {
    let part = |path: &Path| picks::gather(vec![path.to_owned()]).pop()?.1?.missing().next();
    real_file(old).is_some()
        && real_file(old) == real_file(new)
        && part(old).zip(part(new)).is_none_or(|(old, new)| old == new)
}

#[derive(Default)]
struct Findings {
    lost: GapCounts,
    /// For each rule, the games that have needed it.
    rules: BTreeMap<Rule, u64>,
    /// The games that have bytes that cannot be decoded.
    damaged: u64,
    /// The games in a server's own format, which says more than SGF carries over.
    foreign: u64,
}

impl Findings {
    fn merge(&mut self, other: Findings) {
        self.lost.merge(&other.lost);
        other
            .rules
            .into_iter()
            .for_each(|(rule, games)| *self.rules.entry(rule).or_default() += games);
        self.damaged += other.damaged;
        self.foreign += other.foreign;
    }

    fn rules_used(&self) -> String {
        let used =
            self.rules.iter().map(|(rule, &games)| format!("{} {}", rule.name(), number(games)));
        match used.collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => list,
            list => format!("games that needed a rule: {list}\n"),
        }
    }

    /// Lines on whatever is too common to be named one by one. They are told even with `-q`.
    fn not_compared(&self, totals: &Totals) -> String {
        let parts = [
            (totals.turned_away.values().sum(), "that the filters turn away"),
            (self.damaged, "in part: some bytes cannot be decoded"),
            (self.foreign, "in part: a server's own format says more than SGF does"),
        ];
        let line = |(games, what)| {
            complaint(format_args!("not compared: {} {what}", counted(games, "game")))
        };
        parts.into_iter().filter(|&(games, _)| games > 0).map(line).collect()
    }
}

struct Prove<'p> {
    holders: &'p Holders,
    format: Format,
}

impl Prove<'_> {
    /// Accounts for the parts of an old game's text that reading has left out.
    fn account_for_text(&self, item: &Item, output: &mut Output<Findings>) {
        let has = |code: Code| item.findings.iter().any(|found| found.code == code);
        let is_sgf = matches!(item.game.format(), sgfkit::Format::Sgf | sgfkit::Format::Json);
        output.product.foreign += u64::from(!is_sgf);
        output.product.damaged += u64::from(item.game.has_undecodable_bytes());
        if !has(Code::StrayText) && !has(Code::BadFormat) || self.holders.has_as_written(item.game)
        {
            return;
        }
        let text = |found: &Diagnostic| item.game.text().get(found.range()).unwrap_or_default();
        let strays = || item.findings.iter().filter(|found| found.code == Code::StrayText);
        let is_unread =
            |found: &Diagnostic| found.severity == Severity::Error || has_property(text(found));
        // Fox spells out its line breaks.
        let has_words = |found: &Diagnostic| {
            found.omitted > 0
                || text(found).replace(r"\r", "").replace(r"\n", "").contains(char::is_alphanumeric)
        };
        if has(Code::BadFormat) || strays().any(is_unread) {
            output.tell_errors(item);
            output.refuse(item, "a part of it cannot be read, so that part cannot be compared");
        } else if strays().any(has_words) {
            output.remark(item, "its text outside the game is not compared");
        }
    }
}

fn is_empty_file(item: &Item) -> bool {
    item.game.format() == sgfkit::Format::Sgf
        && item.game.text().trim().is_empty()
        && item.findings.iter().any(|found| found.code == Code::NoGame)
}

/// Whether a text looks as if a property of SGF stood in it, as after a `)` that came too early.
fn has_property(text: &str) -> bool {
    text.as_bytes().array_windows().any(|pair| matches!(pair, [b'A'..=b'Z', b'[']))
}

impl Command for Prove<'_> {
    type Product = Findings;
    const FILES_PER_JOB: usize = 32;

    fn handle(&self, item: &Item, output: &mut Output<Findings>) {
        if is_empty_file(item) {
            return output.remark(item, "the file is empty, so it has nothing to lose");
        }
        if !item.game.is_readable() {
            output.tell_errors(item);
            return output.refuse(item, "it cannot be read, so it cannot be compared");
        }
        self.account_for_text(item, output);
        let (proof, holder) = match self.holders.prove(item.game, item.aliases) {
            Ok(found) => found,
            Err(error) => return output.refuse(item, error),
        };
        let name = &GameName::of(item);
        for gap in &proof.gaps {
            output.stdout += &Row { name, gap, compared_with: holder.as_ref() }.line(self.format);
        }
        for (Contradiction { property, old, new }, holder) in
            proof.contradictions.iter().zip(holder.iter().cycle())
        {
            let kept = format!("keeps {property}[{old}] only in {property}X");
            output.remark(item, format_args!("{holder} has {property}[{new}], and {kept}"));
        }
        output.product.lost.add(&proof.gaps);
        proof
            .rules
            .into_iter()
            .for_each(|rule| *output.product.rules.entry(rule).or_default() += 1);
    }
}
