//! The flags that choose games by what their records say.

use std::fmt::Debug;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use sgfkit::go::{Color, Points, Rules, Size};
use sgfkit::record::{Date, GameResult, Rank};

use super::choice::one_of;
use crate::cli::columns::Field;

use super::range::Range;
use crate::cli::columns::Ending;

/// A game must pass every flag that is given, and any one value of a flag that is repeated.
#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct Filters {
    /// Its place in its file is in a range, such as 3 or 1..10
    #[arg(long, value_name = "RANGE")]
    pub game: Vec<Range<u64>>,

    /// A word of either player's name starts with this text, in any letter case; a leading = asks for the whole name
    #[arg(long, value_name = "TEXT")]
    pub player: Vec<String>,

    /// The same for Black's name
    #[arg(long, value_name = "TEXT")]
    pub black: Vec<String>,

    /// The same for White's name
    #[arg(long, value_name = "TEXT")]
    pub white: Vec<String>,

    /// Either whole name is this; results, next moves and the fields color, opponent and outcome are then that player's
    #[arg(id = "for", long = "for", value_name = "PLAYER")]
    pub for_player: Option<String>,

    /// That player won
    #[arg(long, requires = "for", conflicts_with = "lost")]
    pub won: bool,

    /// That player lost
    #[arg(long)]
    pub lost: bool,

    /// Both ranks are in a range, such as 5d.., 10k..1k or 9p
    #[arg(long, value_name = "RANGE")]
    pub rank: Vec<Range<Rank>>,

    /// All of its date is in a range, such as 2016, 1990..1999 or 2020-03-15..
    #[arg(long, value_name = "RANGE")]
    pub date: Vec<Range<Date>>,

    /// The event holds this text
    #[arg(long, value_name = "TEXT")]
    pub event: Vec<String>,

    /// The board has this size, such as 19 or 9x13
    #[arg(long, value_name = "SIZE")]
    pub size: Vec<Size>,

    /// The komi is in a range, such as 6.5 or 5.5..7.5
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub with_komi: Vec<Range<Points>>,

    /// The handicap is in a range; 0 is an even game
    #[arg(long, value_name = "RANGE")]
    pub handicap: Vec<Range<u32>>,

    /// The record names these rules
    #[arg(long, value_name = "NAME")]
    pub with_rules: Vec<Rules>,

    /// This side won
    #[arg(long, value_name = "SIDE", value_parser = one_of(&[("black", Color::Black), ("white", Color::White)]))]
    pub winner: Vec<Color>,

    /// The game ended in this way
    #[arg(long, value_name = "HOW", value_delimiter = ',')]
    pub ending: Vec<Ending>,

    /// The number of moves is in a range, such as 100..
    #[arg(long, value_name = "RANGE")]
    pub length: Vec<Range<u32>>,

    /// The record has no errors
    #[arg(long)]
    pub valid: bool,
    /// A field equals the text, as in RO=Final, or holds it in any letter case, as in C~ladder; != and !~ ask for the others
    #[arg(long = "where", value_name = "CONDITION")]
    pub conditions: Vec<Condition>,
    /// The game reaches this whole board, in any orientation: moves such as 'Q16 D4', a typed board, or the end of a record
    #[arg(long, value_name = "QUERY", group = "query")]
    pub position: Option<PathBuf>,
    /// It reaches a corner or side pattern, such as 'Q16 R14': the query's VW, or else its stones with a margin
    #[arg(long, value_name = "QUERY", group = "query")]
    pub pattern: Option<PathBuf>,
    /// Also take the position or pattern with the colours swapped
    #[arg(long, requires = "query")]
    pub either_color: bool,
    /// Only the first N games that pass
    #[arg(long, value_name = "N")]
    pub limit: Option<u64>,
    /// Only N of them, at random
    #[arg(long, value_name = "N", conflicts_with = "limit")]
    pub sample: Option<u64>,
    /// Picks the sample; the same seed and paths give the same games [default: 0]
    #[arg(long, value_name = "S", requires = "sample")]
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub name: Field,
    pub is_negated: bool,
    pub is_whole: bool,
    pub text: String,
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(condition: &str) -> Result<Condition, String> {
        let at = condition
            .find(['=', '~'])
            .ok_or("expected a condition such as RO=Final or C~ladder")?;
        let (name, test) = condition.split_at(at);
        let (field, text): (Field, _) = (name.trim_end_matches('!').parse()?, test[1..].trim());
        let is_whole = test.starts_with('=');
        if is_whole {
            field.check_value(text)?;
        }
        // The field has a result in its short form, whatever the record wrote.
        let text = match text.parse::<GameResult>() {
            Ok(result) if is_whole && field.name() == "result" => result.to_string(),
            _ => text.to_owned(),
        };
        Ok(Condition { name: field, is_negated: name.ends_with('!'), is_whole, text })
    }
}

impl Filters {
    pub fn is_empty(&self) -> bool {
        *self == Filters::default()
    }

    pub fn has_query(&self) -> bool {
        self.position.is_some() || self.pattern.is_some()
    }

    /// Whether only so many of the games that pass are taken.
    pub fn has_quota(&self) -> bool {
        self.limit.is_some() || self.sample.is_some()
    }

    /// A description that is equal for equal filters, to tell whether two shards had the same ones.
    pub fn description(&self) -> Vec<String> {
        fn flag<T: Debug>(name: &str, values: impl IntoIterator<Item = T>) -> Vec<String> {
            values.into_iter().map(|value| format!("--{name} {value:?}")).collect()
        }
        let queries = self.position.iter().chain(&self.pattern).filter_map(|path| path.file_name());
        let mut flags = [
            flag("game", &self.game),
            flag("player", &self.player),
            flag("black", &self.black),
            flag("white", &self.white),
            flag("won", self.won.then_some(true)),
            flag("lost", self.lost.then_some(true)),
            flag("rank", &self.rank),
            flag("date", &self.date),
            flag("event", &self.event),
            flag("size", &self.size),
            flag("with-komi", &self.with_komi),
            flag("handicap", &self.handicap),
            flag("with-rules", self.with_rules.iter().map(|rules| rules.name)),
            flag("winner", &self.winner),
            flag("ending", &self.ending),
            flag("length", &self.length),
            flag("valid", self.valid.then_some(true)),
            flag("where", &self.conditions),
            flag("position", queries),
            flag("either-color", self.either_color.then_some(true)),
            flag("limit", self.limit),
            flag("sample", self.sample),
            flag("seed", self.seed),
        ]
        .concat();
        tiny_sort::stable::sort(&mut flags);
        flags
    }
}
