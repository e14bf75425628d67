//! The findings that an archive is known to have, so that only new ones fail.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use sgfkit::Game;
use sgfkit::diagnostic::Diagnostic;

use super::known::{Faults, Identity, Index, Known, KnownGame, Orphans, text_at_fault};
use crate::cli::input::item::Item;
use crate::cli::output::draft::Draft;
use crate::cli::output::report::counted;
use crate::cli::paths::{normalized, portable, relative_to};
use crate::cli::run::batch::{Batch, Outcome, Totals};
use crate::cli::source::Source;
use crate::cli::source::stamp::Stamp;

#[derive(Args)]
#[group(id = "known")]
pub struct Arguments {
    /// Report only the findings that FILE does not hold
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Store the present findings in the baseline, and succeed
    #[arg(long, conflicts_with_all = ["names", "format", "output", "shard", "select"])]
    update_baseline: bool,

    /// Report every finding, although the configuration names a baseline
    #[arg(long, conflicts_with_all = ["baseline", "update_baseline"])]
    no_baseline: bool,
}

pub struct Baseline {
    path: PathBuf,
    directory: PathBuf,
    known: Known,
    index: Index,
    /// The faults of games whose files are gone. They are worked out when a game is first met that
    /// is not known under its own file's name.
    orphans: OnceLock<Orphans>,
    /// The baseline is being written, and so excuses nothing.
    pub is_renewed: bool,
    excused: AtomicU64,
}

/// Whether the file with this `name` in the baseline, or the archive round it, is still there. A name
/// that is not UTF-8 is not stored exactly, so it cannot be looked for.
fn exists(directory: &Path, name: &str) -> bool {
    let mut outer_names = name.match_indices('!').map(|(at, _)| &name[..at]).chain([name]);
    name.contains(char::REPLACEMENT_CHARACTER)
        || outer_names.any(|path| directory.join(path).is_file())
}

impl Baseline {
    pub fn open(arguments: &Arguments, batch: &mut Batch) -> Result<Option<Baseline>> {
        /// The most findings of one code that are kept for a game. The usual limit would hide a new
        /// fault behind the known ones of its kind.
        const FINDINGS: usize = 2000;
        let is_renewed = arguments.update_baseline;
        let named = arguments.baseline.as_ref().or(batch.config.baseline.as_ref());
        let Some(path) = named.filter(|_| !arguments.no_baseline).cloned() else {
            ensure!(
                !is_renewed,
                "--update-baseline needs --baseline FILE, or `baseline` in sgfkit.toml"
            );
            return Ok(None);
        };
        ensure!(
            !is_renewed || !batch.is_filtered(),
            "--update-baseline takes whole files, and no filters"
        );
        let known = match (path.exists(), is_renewed) {
            (true, _) => Known::read(&path)?,
            (false, true) => Known::default(),
            (false, false) => {
                bail!("there is no baseline at {}; --update-baseline writes one", path.display())
            }
        };
        batch.options.limits.findings = batch.options.limits.findings.max(FINDINGS);
        let directory = normalized(&path).parent().map(Path::to_owned).unwrap_or_default();
        Ok(Some(Baseline {
            path,
            directory,
            index: known.index(),
            orphans: OnceLock::new(),
            known,
            is_renewed,
            excused: AtomicU64::new(0),
        }))
    }

    fn name_of(&self, source: &Source) -> String {
        portable(&relative_to(&self.directory, &source.path)) + &source.member_path()
    }

    /// Drops from the findings of one game those that the baseline knows.
    pub fn excuse(
        &self,
        source: &Source,
        number: u64,
        game: &Game,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        if self.is_renewed || diagnostics.is_empty() {
            return;
        }
        let identity = Identity::of(number, game);
        let exists = |name: &str| exists(&self.directory, name);
        let renamed =
            || self.orphans.get_or_init(|| self.known.orphans(exists)).faults_of(&identity);
        let in_place = self.known.faults_of(&self.index, &self.name_of(source), &identity);
        let Some(known) = in_place.or_else(renamed) else { return };
        let (before, mut seen) = (diagnostics.len(), HashMap::new());
        diagnostics.retain(|found| {
            let text = text_at_fault(game, found);
            let allowed = known.get(found.code.name()).and_then(|texts| texts.get(&text)).copied();
            let times = seen.entry((found.code, text)).or_insert(0);
            *times += 1;
            *times > allowed.unwrap_or(0)
        });
        self.excused.fetch_add((before - diagnostics.len()) as u64, Ordering::Relaxed);
    }

    pub fn record(&self, item: &Item, known: &mut Known) {
        let mut faults = Faults::new();
        for found in &item.validation.diagnostics {
            *faults
                .entry(found.code.to_string())
                .or_default()
                .entry(text_at_fault(item.game, found))
                .or_default() += 1;
        }
        let games = known.games.entry(self.name_of(item.source)).or_default();
        if !faults.is_empty() {
            games.push(KnownGame { identity: Identity::of(item.number, item.game), faults });
        }
    }

    /// Writes the baseline if it is being renewed, and then also gives the outcome of the run.
    /// Either way, gives a line to close the run with.
    pub fn close(mut self, found: Known, totals: &Totals) -> Result<(String, Option<Outcome>)> {
        if !self.is_renewed {
            return Ok((
                format!(
                    "{} in the baseline\n",
                    counted(self.excused.into_inner(), "known finding")
                ),
                None,
            ));
        }
        // Another run may have updated it meanwhile, for other files.
        let old = Stamp::of(&self.path).ok();
        if old.is_some() {
            self.known = Known::read(&self.path)?;
        }
        // A file that this run has not read keeps its entry, for as long as it exists.
        let exists = |name: &str| exists(&self.directory, name);
        let Known { games, files } = &mut self.known;
        files.retain(|name, _| exists(name) && !found.games.contains_key(name));
        games.retain(|name, _| exists(name));
        games.extend(found.games);
        games.retain(|_, games| !games.is_empty());
        let files = (games.len() + files.len()) as u64;
        let text = self.known.to_json();
        Draft::new(&self.path, old)
            .and_then(|file| file.append(text.as_bytes())?.commit(&[]))
            .with_context(|| format!("cannot write the baseline {}", self.path.display()))?;
        let outcome = Outcome::of(totals.failures > 0, false);
        Ok((
            format!("the baseline now holds the findings of {}\n", counted(files, "file")),
            Some(outcome),
        ))
    }
}
