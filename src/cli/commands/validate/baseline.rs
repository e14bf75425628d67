//! The findings that an archive is known to have, so that only new ones fail.
//!
//! A finding is known by its file, its code and the text at fault, and by no line or move number,
//! so it survives edits elsewhere.

use std::collections::BTreeMap;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};
use sgfkit::Game;
use sgfkit::diagnostic::{Code, Diagnostic};

use crate::cli::args::text_file;
use crate::cli::input::Source;
use crate::cli::input::item::Item;
use crate::cli::input::stamp::Stamp;
use crate::cli::output::report::{self, counted};
use crate::cli::output::saving::Draft;
use crate::cli::paths::{normalized, portable, relative_to};
use crate::cli::run::batch::{Batch, Outcome, Totals};

const FORMAT: &str = "sgfkit-baseline";
const VERSION: u32 = 1;

#[derive(Args)]
#[group(id = "known")]
pub struct Arguments {
    /// Report only the findings that FILE does not hold
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Store the present findings in the baseline, and succeed
    #[arg(long, conflicts_with_all = ["list", "format", "shard"])]
    update_baseline: bool,

    /// Report every finding, although the configuration names a baseline
    #[arg(long, conflicts_with_all = ["baseline", "update_baseline"])]
    no_baseline: bool,
}

/// For each code and text at fault, the most times that it occurs in any one game of a file.
type Faults = BTreeMap<String, BTreeMap<String, u32>>;

/// The faults of each file, by its path from the baseline's directory.
#[derive(Default, Serialize, Deserialize)]
pub struct Known(BTreeMap<String, Faults>);

impl Known {
    pub fn merge(&mut self, other: Known) {
        other.0.into_iter().for_each(|(path, faults)| self.add(path, faults));
    }

    fn add(&mut self, path: String, faults: Faults) {
        let file = self.0.entry(path).or_default();
        for (code, texts) in faults {
            let known = file.entry(code).or_default();
            for (text, count) in texts {
                let most = known.entry(text).or_default();
                *most = count.max(*most);
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<Files> {
    format: String,
    version: u32,
    files: Files,
}

pub struct Baseline {
    path: PathBuf,
    directory: PathBuf,
    known: Known,
    /// It is being written, and so excuses nothing.
    pub is_renewed: bool,
    excused: AtomicU64,
}

impl Baseline {
    pub fn open(arguments: &Arguments, batch: &mut Batch) -> Result<Option<Baseline>> {
        /// The usual limit would hide a new fault behind the known ones of its kind.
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
            !is_renewed || batch.shared.filters.is_empty(),
            "--update-baseline takes whole files, and no filters"
        );
        let known = match (path.exists(), is_renewed) {
            (true, _) => read(&path)?,
            (false, true) => Known::default(),
            (false, false) => {
                bail!("there is no baseline at {}; --update-baseline writes one", path.display())
            }
        };
        batch.options.limits.findings = batch.options.limits.findings.max(FINDINGS);
        let directory = normalized(&path).parent().map(Path::to_owned).unwrap_or_default();
        Ok(Some(Baseline { path, directory, known, is_renewed, excused: AtomicU64::new(0) }))
    }

    fn name_of(&self, source: &Source) -> String {
        portable(&relative_to(&self.directory, &source.path)) + &source.member_path()
    }

    /// Drops the known ones from the findings of one game.
    pub fn excuse(&self, source: &Source, game: &Game, diagnostics: &mut Vec<Diagnostic>) {
        if self.is_renewed || diagnostics.is_empty() {
            return;
        }
        let Some(known) = self.known.0.get(&self.name_of(source)) else { return };
        let (before, mut seen) = (diagnostics.len(), BTreeMap::new());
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
        known.add(self.name_of(item.source), faults);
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
            self.known = read(&self.path)?;
        }
        // A file that this run has not read keeps its entry, for as long as it exists. A name that is not
        // UTF-8 is not stored exactly, so it cannot be looked for.
        let exists = |name: &str| {
            let mut outer_names = name.match_indices('!').map(|(at, _)| &name[..at]).chain([name]);
            name.contains(char::REPLACEMENT_CHARACTER)
                || outer_names.any(|path| self.directory.join(path).is_file())
        };
        self.known.0.retain(|name, _| exists(name));
        self.known.0.extend(found.0);
        self.known.0.retain(|_, faults| !faults.is_empty());
        let files = self.known.0.len() as u64;
        let text = report::pretty_json(&Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            files: self.known,
        });
        Draft::new(&self.path, old)
            .and_then(|file| file.append(text.as_bytes())?.commit(&[]))
            .with_context(|| format!("cannot write the baseline {}", self.path.display()))?;
        let outcome = if totals.failures > 0 { Outcome::Incomplete } else { Outcome::Clean };
        Ok((
            format!("the baseline now holds the findings of {}\n", counted(files, "file")),
            Some(outcome),
        ))
    }
}

fn read(path: &Path) -> Result<Known> {
    parse(path).with_context(|| format!("cannot read the baseline {}", path.display()))
}

fn parse(path: &Path) -> Result<Known> {
    let text = text_file::read_text(path)?;
    let stored: Stored<serde_json::Value> = serde_json::from_str(&text)?;
    ensure!(
        stored.format == FORMAT && stored.version == VERSION,
        "it is {:?} version {}, and this sgfkit reads {FORMAT:?} version {VERSION}",
        stored.format,
        stored.version
    );
    Ok(serde_json::from_value(stored.files)?)
}

/// Without white space, so that line ends and wrapping do not matter.
fn text_at_fault(game: &Game, found: &Diagnostic) -> String {
    const LONGEST: usize = 60;
    let text = match found.code {
        // These point at the first odd character of the game, which any edit may change.
        Code::GuessedEncoding | Code::DamagedText => "",
        // A missing property has no text of its own.
        Code::LeagueCondition => return found.message.clone(),
        _ => game.text().get(found.range()).unwrap_or_default(),
    };
    text.chars().filter(|character| !character.is_whitespace()).take(LONGEST).collect()
}
