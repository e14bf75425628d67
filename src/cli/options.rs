//! The arguments that every command shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};
use sgfkit::{Encoding, Ko, Limits, Points, ReadOptions, Rules, Scoring, Suicide};

#[derive(Args)]
pub struct Shared {
    /// Files or directories; `-` or nothing reads standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Also read the paths listed in FILE, split by newlines or NULs; `-` is standard input
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub files_from: Option<PathBuf>,

    /// Read every record in this encoding, whatever it declares
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,

    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,

    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Running")]
    pub color: ColorChoice,

    /// Show no progress bar and no closing count
    #[arg(short, long, help_heading = "Running")]
    pub quiet: bool,

    #[command(flatten, next_help_heading = "Rules")]
    rules: RuleArguments,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitArguments,
}

#[derive(Args)]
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
    #[arg(long, value_name = "RULE")]
    ko: Option<KoRule>,

    /// Replace the rule on suicide
    #[arg(long, value_name = "RULE")]
    suicide: Option<SuicideRule>,

    /// Replace the method of counting
    #[arg(long, value_name = "METHOD")]
    scoring: Option<Method>,

    /// Replace the komi
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Points>,
}

#[derive(Args)]
struct LimitArguments {
    /// Refuse a game whose text is longer than this
    #[arg(long, value_name = "BYTES", default_value_t = Limits::DEFAULT.game_bytes, hide_short_help = true)]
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

#[derive(Clone, Copy, ValueEnum)]
enum KoRule {
    Simple,
    Positional,
    Situational,
    Natural,
}

#[derive(Clone, Copy, ValueEnum)]
enum SuicideRule {
    Forbid,
    Allow,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    Territory,
    Area,
}

impl Shared {
    pub fn threads(&self) -> usize {
        /// More than any machine can use, and few enough that starting them cannot fail.
        const MOST: usize = 1024;
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |jobs| jobs.get().min(MOST))
    }

    pub fn read_options(&self) -> ReadOptions {
        let (rules, limits) = (&self.rules, &self.limits);
        let mut options = ReadOptions::default();
        options.encoding = self.encoding;
        options.overrides.rules = rules.rules;
        options.overrides.default_rules = rules.default_rules;
        options.overrides.komi = rules.komi;
        options.overrides.ko = rules.ko.map(|rule| match rule {
            KoRule::Simple => Ko::Simple,
            KoRule::Positional => Ko::Positional,
            KoRule::Situational => Ko::Situational,
            KoRule::Natural => Ko::Natural,
        });
        options.overrides.suicide = rules.suicide.map(|rule| match rule {
            SuicideRule::Forbid => Suicide::Forbidden,
            SuicideRule::Allow => Suicide::Allowed,
        });
        options.overrides.scoring = rules.scoring.map(|method| match method {
            Method::Territory => Scoring::Territory,
            Method::Area => Scoring::Area,
        });
        options.limits.game_bytes = limits.max_game_size;
        options.limits.nodes = limits.max_nodes;
        options.limits.setup_stones = limits.max_setup_stones;
        options.limits.findings = limits.max_findings;
        options
    }
}
