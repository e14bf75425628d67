//! `sgfkit.toml`: what a repository of games asks of every run.

use std::collections::BTreeMap;
use std::fmt::Display;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use serde::Deserialize;
use sgfkit::Conditions;
use sgfkit::diagnostic::Code;
use sgfkit::go::Rules;
use toml::Value;

use super::suggestion::unknown;
use super::text_file;
use crate::cli::paths::normalized;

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

/// What becomes of the findings of one code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

#[derive(Clone, Default)]
pub struct Config {
    /// Where the file is. Its paths start from here.
    pub directory: PathBuf,
    pub default_rules: Option<Rules>,
    pub exclude: Vec<String>,
    pub baseline: Option<PathBuf>,
    pub aliases: Option<PathBuf>,
    pub strict: bool,
    pub levels: BTreeMap<Code, Level>,
    pub league: Option<Conditions>,
}

/// A table of the file, from which each known key is taken in turn.
struct Table {
    /// Such as `league.`, for messages.
    prefix: String,
    entries: toml::Table,
    known: Vec<&'static str>,
}

impl Table {
    fn new(prefix: &str, entries: toml::Table) -> Table {
        Table { prefix: prefix.to_owned(), entries, known: Vec::new() }
    }

    fn take<T: for<'de> Deserialize<'de>>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.known.push(key);
        let value = self.entries.remove(key).map(T::deserialize).transpose();
        value.map_err(|error| anyhow!("{}{key}: {}", self.prefix, error.message()))
    }

    fn table(&mut self, key: &'static str) -> Result<Option<Table>> {
        self.known.push(key);
        match self.entries.remove(key) {
            Some(Value::Table(entries)) => Ok(Some(Table::new(&format!("{key}."), entries))),
            Some(_) => bail!("{key} must be a table, written as [{key}]"),
            None => Ok(None),
        }
    }

    /// One value or a list of them, each read as the same flag would be.
    fn list<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Vec<T>> {
        self.known.push(key);
        let values = match self.entries.remove(key) {
            Some(Value::Array(values)) => values,
            value => value.into_iter().collect(),
        };
        let parse = |value| {
            let text = match value {
                Value::String(text) => text,
                Value::Integer(number) => number.to_string(),
                Value::Float(number) => number.to_string(),
                Value::Datetime(date) => date.to_string(),
                other => bail!("{}{key} cannot be a {}", self.prefix, other.type_str()),
            };
            text.parse().map_err(|error| anyhow!("{}{key} = {text:?}: {error}", self.prefix))
        };
        values.into_iter().map(parse).collect()
    }

    fn one<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Option<T>> {
        let mut values = self.list(key)?;
        anyhow::ensure!(values.len() <= 1, "{}{key} takes one value", self.prefix);
        Ok(values.pop())
    }

    /// Fails if a key is left that nobody has taken.
    fn close(self) -> Result<()> {
        match self.entries.keys().next() {
            Some(key) => {
                bail!(unknown(&format!("{}key", self.prefix.replace('.', " ")), key, self.known))
            }
            None => Ok(()),
        }
    }
}

impl Config {
    pub fn load(arguments: &Arguments) -> Result<Config> {
        let nearest = || {
            let here = std::env::current_dir().ok().filter(|_| !arguments.no_config)?;
            here.ancestors().map(|directory| directory.join(FILE_NAME)).find(|path| path.is_file())
        };
        match arguments.config.clone().or_else(nearest) {
            Some(path) => Config::read(&path).with_context(|| path.display().to_string()),
            None => Ok(Config::default()),
        }
    }

    fn read(path: &Path) -> Result<Config> {
        let text = text_file::read_text(path)?;
        let entries = text.parse().map_err(|error: toml::de::Error| {
            let line = error.span().map_or(1, |span| {
                text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
            });
            anyhow!("line {line}: {}", error.message())
        })?;
        let directory = normalized(path).parent().map(Path::to_owned).unwrap_or_default();
        let mut top = Table::new("", entries);
        let config = Config {
            default_rules: top.one("default-rules")?,
            exclude: top.list("exclude")?,
            baseline: top.one::<PathBuf>("baseline")?.map(|baseline| directory.join(baseline)),
            aliases: top.one::<PathBuf>("aliases")?.map(|aliases| directory.join(aliases)),
            strict: top.take("strict")?.unwrap_or(false),
            levels: read_levels(top.take("checks")?.unwrap_or_default())?,
            league: top.table("league")?.map(read_league).transpose()?,
            directory,
        };
        top.close().map(|()| config)
    }
}

/// The code with this name, or an error that suggests one.
pub fn code_named(name: &str) -> Result<Code, String> {
    name.parse().map_err(|_| unknown("code", name, Code::ALL.iter().map(|code| code.name())))
}

fn read_levels(checks: BTreeMap<String, String>) -> Result<BTreeMap<Code, Level>> {
    const LEVELS: [(&str, Level); 3] =
        [("allow", Level::Allow), ("warn", Level::Warn), ("deny", Level::Deny)];
    let read = |(code, level): (String, String)| {
        let known = LEVELS.into_iter().find(|(name, _)| *name == level);
        let (_, level) =
            known.with_context(|| unknown("level", &level, LEVELS.map(|(name, _)| name)))?;
        Ok((code_named(&code).map_err(anyhow::Error::msg)?, level))
    };
    checks.into_iter().map(read).collect()
}

fn read_league(mut table: Table) -> Result<Conditions> {
    let mut league = Conditions::default();
    league.sizes = table.list("size")?;
    league.komi = table.list("komi")?;
    league.rules = table.list("rules")?;
    league.required =
        table.list::<String>("require")?.iter().map(|name| name.to_uppercase()).collect();
    league.from = table.one("from")?;
    league.until = table.one("until")?;
    table.close().map(|()| league)
}
