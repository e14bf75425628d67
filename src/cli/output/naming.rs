//! The names of the files that `--split` writes and `--rename` gives.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

use sgfkit::record::Info;

use crate::cli::args::suggestion::unknown;

use crate::cli::input::item::Item;
use crate::cli::output::report::game_id;
use crate::cli::paths::confined;

use crate::cli::args::property::PropertyName;

type Value = fn(&Item, &Info) -> Option<String>;

#[derive(Clone)]
enum Field {
    /// Keeps its bytes, in whatever encoding.
    File,
    Value(Value),
    Property(PropertyName),
}

const VALUES: [(&str, Value); 9] = [
    ("game", |item, _| {
        let variation = item.later_variation().map(|variation| format!("-v{variation}"));
        Some(format!("{:04}{}", item.number, variation.unwrap_or_default()))
    }),
    ("black", |_, info| info.players.black.name.as_deref().map(one_part)),
    ("white", |_, info| info.players.white.name.as_deref().map(one_part)),
    ("date", |_, info| info.date.map(|date| date.to_string())),
    ("year", |_, info| info.date.map(|date| date.year().to_string())),
    ("event", |_, info| info.event.as_deref().map(one_part)),
    ("result", |_, info| info.result.map(|result| result.to_string())),
    ("size", |_, info| info.size.map(|size| size.to_string())),
    ("id", |item, _| game_id(item.game)),
];

impl Field {
    fn named(name: &str) -> Result<Field, String> {
        match VALUES.into_iter().find(|(known, _)| *known == name) {
            Some((_, value)) => Ok(Field::Value(value)),
            None if name == "file" => Ok(Field::File),
            None if name.starts_with(|c: char| c.is_ascii_uppercase()) => {
                name.parse().map(Field::Property)
            }
            None => Err(unknown(
                "field",
                name,
                VALUES.map(|(name, _)| name).into_iter().chain(["file"]),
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
    pub fn fill(&self, item: &Item) -> PathBuf {
        let info = item.info();
        let mut name = OsString::new();
        for (plain, field) in &self.0 {
            name.push(plain);
            match field {
                Some(Field::File) => name.push(item.source.relative_stem()),
                Some(Field::Value(value)) => {
                    name.push(value(item, &info).as_deref().unwrap_or("unknown"))
                }
                Some(Field::Property(property)) => name.push(
                    item.game
                        .get(property.as_str())
                        .map_or("unknown".to_owned(), |text| one_part(&text)),
                ),
                None => {}
            }
        }
        confined(&name)
    }
}
