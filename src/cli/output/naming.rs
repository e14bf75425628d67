//! The name of a game's own file: after its source, or from a template.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sgfkit::Game;
use sgfkit::record::Info;

use crate::cli::args::aliases::Aliases;
use crate::cli::args::property::PropertyName;
use crate::cli::args::suggestion::unknown;
use crate::cli::input::item::Item;
use crate::cli::output::report::game_id;
use crate::cli::paths::confined;

/// Where a game stood in the input.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    /// The path of its file below what was named, with no extension.
    stem: OsString,
    number: u64,
    /// Its line of play, if it shares a tree with an earlier game.
    variation: Option<usize>,
}

impl Origin {
    pub fn of(item: &Item) -> Origin {
        let variation = item.game.variation().filter(|&variation| variation > 0);
        Origin { stem: item.source.relative_stem().into(), number: item.number, variation }
    }

    fn variation(&self) -> String {
        self.variation.map(|variation| format!("-v{variation}")).unwrap_or_default()
    }

    /// The name of its source, and its number unless it is the first.
    pub fn own_name(&self) -> PathBuf {
        let mut name = self.stem.clone();
        if self.number > 1 {
            name.push(format!("-{}", self.number));
        }
        name.push(self.variation());
        name.into()
    }
}

type Value = fn(&Game, &Info) -> Option<String>;

#[derive(Clone)]
enum Field {
    /// Keeps its bytes, in whatever encoding.
    File,
    Game,
    Value(Value),
    Property(PropertyName),
}

const VALUES: [(&str, Value); 8] = [
    ("black", |_, info| info.players.black.name.as_deref().map(one_part)),
    ("white", |_, info| info.players.white.name.as_deref().map(one_part)),
    ("date", |_, info| info.date.map(|date| date.to_string())),
    ("year", |_, info| info.date.map(|date| date.year().to_string())),
    ("event", |_, info| info.event.as_deref().map(one_part)),
    ("result", |_, info| info.result.map(|result| result.to_string())),
    ("size", |_, info| info.size.map(|size| size.to_string())),
    ("id", |game, _| game_id(game)),
];

impl Field {
    fn named(name: &str) -> Result<Field, String> {
        match VALUES.into_iter().find(|(known, _)| *known == name) {
            Some((_, value)) => Ok(Field::Value(value)),
            None if name == "file" => Ok(Field::File),
            None if name == "game" => Ok(Field::Game),
            None if name.starts_with(|c: char| c.is_ascii_uppercase()) => {
                name.parse().map(Field::Property)
            }
            None => Err(unknown(
                "field",
                name,
                VALUES.map(|(name, _)| name).into_iter().chain(["file", "game"]),
            )),
        }
    }
}

/// Text from a record makes no directory, and leaves room for the rest of the name.
fn one_part(text: &str) -> String {
    text[..text.floor_char_boundary(80)].replace(['/', '\\'], "_")
}

/// Stretches of plain text, each with the field that follows it.
#[derive(Clone)]
pub struct Template(Vec<(String, Option<Field>)>);

impl Default for Template {
    fn default() -> Template {
        "{file}-{game}".parse().expect("these are fields")
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Template, String> {
        let part = |part: &str| match part.split_once('{') {
            None => Ok((part.to_owned(), None)),
            Some((plain, field)) => {
                let name = field.strip_suffix('}').ok_or("a `{` is not closed")?;
                Ok((plain.to_owned(), Some(Field::named(name)?)))
            }
        };
        // The format supplies the extension.
        text.trim_end_matches(".sgf")
            .split_inclusive('}')
            .map(part)
            .collect::<Result<_, _>>()
            .map(Template)
    }
}

impl Template {
    pub fn fill(&self, origin: &Origin, game: &Game, aliases: &Aliases) -> PathBuf {
        let info = aliases.applied(game);
        let mut name = OsString::new();
        for (plain, field) in &self.0 {
            name.push(plain);
            match field {
                Some(Field::File) => name.push(&origin.stem),
                Some(Field::Game) => {
                    name.push(format!("{:04}{}", origin.number, origin.variation()))
                }
                Some(Field::Value(value)) => {
                    name.push(value(game, &info).as_deref().unwrap_or("unknown"))
                }
                Some(Field::Property(property)) => name.push(
                    game.get(property.as_str())
                        .map_or("unknown".to_owned(), |text| one_part(&text)),
                ),
                None => {}
            }
        }
        // A walk would pass over such a name, and the game would seem to be gone.
        let visible = |part: &OsStr| {
            let is_skipped = part == ".git" || part.as_encoded_bytes().starts_with(b"._");
            OsString::from_iter([OsStr::new(if is_skipped { "_" } else { "" }), part])
        };
        confined(&name).iter().map(visible).collect()
    }
}
