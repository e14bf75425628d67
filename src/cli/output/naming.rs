//! The name of a game's own file: after its source, or from a template.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sgfkit::Game;

use crate::cli::args::aliases::Aliases;
use crate::cli::columns::{Field, Needs, Subject};
use crate::cli::input::item::Item;
use crate::cli::paths::confined;

/// Where a game stood in the input.
#[derive(Clone, Serialize, Deserialize)]
pub struct Provenance {
    /// The path of the game's file below the directory or archive that was named, with no
    /// extension.
    stem: OsString,
    number: u64,
    /// The game's line of play, if it shares a tree with an earlier game.
    variation: Option<usize>,
}

impl Provenance {
    pub fn of(item: &Item) -> Provenance {
        let variation = item.game.variation().filter(|&variation| variation > 0);
        Provenance { stem: item.source.relative_stem().into(), number: item.number, variation }
    }

    fn variation(&self) -> String {
        self.variation.map(|variation| format!("-v{variation}")).unwrap_or_default()
    }

    /// The name of the game's source, with the game's number unless it is the first.
    pub fn own_name(&self) -> PathBuf {
        let mut name = self.stem.clone();
        if self.number > 1 {
            name.push(format!("-{}", self.number));
        }
        name.push(self.variation());
        name.into()
    }
}

#[derive(Clone, Copy)]
enum Slot {
    /// The name of the source file, which keeps its bytes in whatever encoding.
    File,
    Game,
    Field(Field),
}

impl Slot {
    fn named(name: &str) -> Result<Slot, String> {
        match name.trim() {
            "file" => Ok(Slot::File),
            "game" => Ok(Slot::Game),
            name => match name.parse::<Field>()? {
                field if field.needs() == Needs::Nothing => Ok(Slot::Field(field)),
                _ => Err(format!("`{name}` cannot be part of a name")),
            },
        }
    }
}

/// Text from a record as part of a file's name. It makes no directory, shows no damage, and leaves
/// room for the rest of the name.
fn one_part(text: &str) -> String {
    text[..text.floor_char_boundary(80)].replace(['/', '\\', char::REPLACEMENT_CHARACTER], "_")
}

/// Stretches of plain text, each with the slots that follow it, of which the first that is filled counts.
#[derive(Clone)]
pub struct Template(Vec<(String, Vec<Slot>)>);

impl Default for Template {
    fn default() -> Template {
        "{file}-{game}".parse().expect("these are fields")
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Template, String> {
        let part = |part: &str| match part.split_once('{') {
            None => Ok((part.to_owned(), Vec::new())),
            Some((plain, field)) => {
                let name = field.strip_suffix('}').ok_or("a `{` is not closed")?;
                Ok((plain.to_owned(), name.split('|').map(Slot::named).collect::<Result<_, _>>()?))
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
    pub fn fill(&self, origin: &Provenance, game: &Game, aliases: &Aliases) -> PathBuf {
        let info = aliases.applied(game);
        let subject = Subject::of(origin.number, game, &info);
        let filled = |slot: &Slot| match slot {
            Slot::File => Some(origin.stem.clone()),
            Slot::Game => Some(format!("{:04}{}", origin.number, origin.variation()).into()),
            Slot::Field(field) => {
                field.value(&subject).given().map(|value| one_part(&value.to_string()).into())
            }
        };
        let mut name = OsString::new();
        for (plain, slots) in &self.0 {
            name.push(plain);
            if !slots.is_empty() {
                name.push(slots.iter().find_map(filled).unwrap_or("unknown".into()));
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
