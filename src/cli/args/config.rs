//! `sgfkit.toml`: the settings that a repository of games gives to every run.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use serde::Deserialize;
use sgfkit::Conditions;
use sgfkit::diagnostic::Code;
use sgfkit::go::{Points, Rules, Size};
use sgfkit::record::Date;
use toml::Value;

use super::text_file;
use crate::cli::paths::normalized;
use crate::cli::suggestion::unknown;

const FILE_NAME: &str = "sgfkit.toml";

#[derive(Args, Clone)]
#[group(id = "configuration")]
pub struct Arguments {
    /// Read this configuration [default: sgfkit.toml here or in a directory above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Read no configuration
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

/// The way in which the findings of one code are treated.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

#[derive(Clone, Default)]
pub struct Config {
    /// The directory of the file. The paths in the file start from here.
    pub directory: PathBuf,
    pub default_rules: Option<Rules>,
    pub exclude: Vec<String>,
    pub baseline: Option<PathBuf>,
    pub aliases: Option<PathBuf>,
    pub strict: bool,
    pub levels: HashMap<Code, Level>,
    pub league: Option<Conditions>,
}

/// The file as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    default_rules: Option<AsFlag<Rules>>,
    exclude: AsFlags<String>,
    baseline: Option<PathBuf>,
    aliases: Option<PathBuf>,
    strict: bool,
    checks: BTreeMap<String, Level>,
    league: Option<League>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct League {
    size: AsFlags<Size>,
    komi: AsFlags<Points>,
    rules: AsFlags<Rules>,
    require: AsFlags<String>,
    from: Option<AsFlag<Date>>,
    until: Option<AsFlag<Date>>,
}

/// A string, a number or a date, read as the same flag would be.
#[derive(Deserialize)]
#[serde(try_from = "Value", bound = "T: FromStr<Err: Display>")]
struct AsFlag<T>(T);

impl<T: FromStr<Err: Display>> TryFrom<Value> for AsFlag<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = match value {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::Datetime(date) => date.to_string(),
            other => return Err(format!("this cannot be a {}", other.type_str())),
        };
        text.parse().map(AsFlag).map_err(|error| format!("{text:?}: {error}"))
    }
}

/// One value or a list of values, each read as the same flag would be.
#[derive(Deserialize)]
#[serde(try_from = "Value", bound = "T: FromStr<Err: Display>")]
struct AsFlags<T>(Vec<T>);

impl<T> Default for AsFlags<T> {
    fn default() -> Self {
        AsFlags(Vec::new())
    }
}

impl<T: FromStr<Err: Display>> TryFrom<Value> for AsFlags<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let values = if let Value::Array(values) = value { values } else { vec![value] };
        values
            .into_iter()
            .map(|value| AsFlag::try_from(value).map(|flag| flag.0))
            .collect::<Result<_, _>>()
            .map(AsFlags)
    }
}

impl Config {
    pub fn load(arguments: &Arguments) -> Result<Config> {
        if arguments.no_config {
            return Ok(Config::default());
        }
        let nearest = || {
            let here = std::env::current_dir().ok()?;
            here.ancestors().map(|directory| directory.join(FILE_NAME)).find(|path| path.is_file())
        };
        match arguments.config.clone().or_else(nearest) {
            Some(path) => Config::read(&path).with_context(|| path.display().to_string()),
            None => Ok(Config::default()),
        }
    }

    fn read(path: &Path) -> Result<Config> {
        let text = text_file::read_text(path)?;
        let written: Written = toml::from_str(&text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        let directory = normalized(path).parent().map(Path::to_owned).unwrap_or_default();
        let level = |(code, level): (String, Level)| {
            code_named(&code).map(|code| (code, level)).map_err(anyhow::Error::msg)
        };
        Ok(Config {
            default_rules: written.default_rules.map(|rules| rules.0),
            exclude: written.exclude.0,
            baseline: written.baseline.map(|baseline| directory.join(baseline)),
            aliases: written.aliases.map(|aliases| directory.join(aliases)),
            strict: written.strict,
            levels: written.checks.into_iter().map(level).collect::<Result<_>>()?,
            league: written.league.map(conditions),
            directory,
        })
    }
}

/// The code with this name, or an error that suggests one.
pub fn code_named(name: &str) -> Result<Code, String> {
    name.parse().map_err(|_| unknown("code", name, Code::ALL.iter().map(|code| code.name())))
}

fn conditions(League { size, komi, rules, require, from, until }: League) -> Conditions {
    let mut league = Conditions::default();
    (league.sizes, league.komi, league.rules) = (size.0, komi.0, rules.0);
    league.required = require.0.iter().map(|name| name.to_uppercase()).collect();
    (league.from, league.until) = (from.map(|date| date.0), until.map(|date| date.0));
    league
}
