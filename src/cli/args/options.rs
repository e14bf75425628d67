//! The arguments that every command shares.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ColorChoice};
use sgfkit::go::{Ko, Points, Rules, Scoring, Suicide};
use sgfkit::{Encoding, Limits, ReadOptions};

use super::choice::one_of;
use super::config::{self, Config};
use super::filters::Filters;
use super::shard::Shard;

#[derive(Args, Clone)]
pub struct Shared {
    /// Files, directories or archives; `-` or nothing reads standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Also read the paths listed in FILE, split by newlines or NULs; `-` is standard input
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub files_from: Option<PathBuf>,

    /// In directories and archives, read only the files that match
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    pub include: Vec<String>,

    /// Leave out the files and directories that match
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    pub exclude: Vec<String>,

    /// Take only the Kth of N shares of the input, which are the same on every machine
    #[arg(long, value_name = "K/N", help_heading = "Input")]
    pub shard: Option<Shard>,

    /// Read every record in this encoding, unless it is sound UTF-8 and says so
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,

    /// Take several names as one player: a line for each, split by tabs, the preferred name first
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub aliases: Option<PathBuf>,
    /// Errors in records do not change the exit code
    #[arg(long, help_heading = "Running")]
    pub ignore_errors: bool,
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,

    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Running")]
    pub color: ColorChoice,

    /// Show no progress bar and no closing count
    #[arg(short, long, help_heading = "Running")]
    pub quiet: bool,

    #[command(flatten, next_help_heading = "Running")]
    pub config: config::Arguments,

    #[command(flatten, next_help_heading = "Filters")]
    pub filters: Filters,

    #[command(flatten, next_help_heading = "Rules")]
    rules: RuleArguments,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitArguments,

    #[command(flatten, next_help_heading = "Limits")]
    pub archive_limits: ArchiveLimits,
}

#[derive(Args, Clone)]
pub struct ArchiveLimits {
    /// Refuse an input that decompresses to more than this
    #[arg(long, value_name = "BYTES", value_parser = bytes::<u64>, default_value = "16G", hide_short_help = true)]
    pub max_expanded_size: u64,

    /// Refuse an input with more layers of archive and compression than this
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(..=100), hide_short_help = true)]
    pub max_nesting: u32,

    /// Refuse a larger zip or 7z in a pipe or in another archive, where it must be held in memory
    #[arg(long, value_name = "BYTES", value_parser = bytes::<u64>, default_value = "512M", hide_short_help = true)]
    pub max_held_size: u64,
}

/// A number of bytes, which `K`, `M`, `G` or `T` may follow.
fn bytes<T: TryFrom<u64>>(text: &str) -> Result<T, &'static str> {
    let with_unit = (1..).zip("KMGT".chars()).find_map(|(power, unit)| {
        Some((text.strip_suffix([unit, unit.to_ascii_lowercase()])?, 1_u64 << (10 * power)))
    });
    let (digits, unit) = with_unit.unwrap_or((text, 1));
    let bytes =
        digits.parse::<u64>().ok().and_then(|count| count.checked_mul(unit)?.try_into().ok());
    bytes.ok_or("expected a size such as 500000, 64M or 2G")
}

#[derive(Args, Clone)]
struct RuleArguments {
    /// Use these rules, whatever the record says
    ///
    /// One of japanese, korean, chinese, aga, bga, french, new-zealand, ing, tromp-taylor and
    /// stone-scoring, or a KataGo rule string.
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,

    /// Use these rules where the record names none that is known
    #[arg(long, value_name = "NAME")]
    default_rules: Option<Rules>,

    /// Replace the ko rule
    #[arg(long, value_name = "RULE", value_parser = one_of(KO_RULES))]
    ko: Option<Ko>,

    /// Replace the rule on suicide
    #[arg(long, value_name = "RULE", value_parser = one_of(SUICIDE_RULES))]
    suicide: Option<Suicide>,

    /// Replace the method of counting
    #[arg(long, value_name = "METHOD", value_parser = one_of(METHODS))]
    scoring: Option<Scoring>,

    /// Replace the komi
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Points>,
}

#[derive(Args, Clone)]
struct LimitArguments {
    /// Refuse a game whose text is longer than this
    #[arg(long, value_name = "BYTES", value_parser = bytes::<usize>, default_value_t = Limits::DEFAULT.game_bytes, hide_short_help = true)]
    max_game_size: usize,

    /// Refuse a game with more nodes than this
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.nodes, hide_short_help = true)]
    max_nodes: usize,

    /// Refuse a game that sets up more points than this
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.setup_stones, hide_short_help = true)]
    max_setup_stones: usize,

    /// Show at most this many findings of one code for a game
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.findings, hide_short_help = true)]
    max_findings: usize,
}

const KO_RULES: &[(&str, Ko)] = &[
    ("simple", Ko::Simple),
    ("positional", Ko::Positional),
    ("situational", Ko::Situational),
    ("natural", Ko::Natural),
];
const SUICIDE_RULES: &[(&str, Suicide)] =
    &[("forbid", Suicide::Forbidden), ("allow", Suicide::Allowed)];
const METHODS: &[(&str, Scoring)] = &[("territory", Scoring::Territory), ("area", Scoring::Area)];

impl Shared {
    /// The arguments for reading all of `path` beside the inputs. Neither the flags that choose
    /// among the inputs nor their encoding apply to it.
    pub fn for_all_of(&self, path: &Path) -> Shared {
        let (files_from, include, exclude, shard, filters) = Default::default();
        Shared {
            paths: vec![path.to_owned()],
            files_from,
            include,
            exclude,
            shard,
            filters,
            encoding: None,
            ..self.clone()
        }
    }

    pub fn threads(&self) -> usize {
        /// The most threads: more than any machine can use, and few enough that starting them
        /// cannot fail.
        const MOST: usize = 1024;
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |jobs| jobs.get().min(MOST))
    }

    pub fn read_options(&self, config: &Config) -> ReadOptions {
        let (rules, limits) = (&self.rules, &self.limits);
        let mut options = ReadOptions::default();
        options.encoding = self.encoding;
        options.overrides.rules = rules.rules;
        options.overrides.default_rules = rules.default_rules.or(config.default_rules);
        options.overrides.komi = rules.komi;
        options.overrides.ko = rules.ko;
        options.overrides.suicide = rules.suicide;
        options.overrides.scoring = rules.scoring;
        options.limits.game_bytes = limits.max_game_size;
        options.limits.nodes = limits.max_nodes;
        options.limits.setup_stones = limits.max_setup_stones;
        options.limits.findings = limits.max_findings;
        options
    }
}
