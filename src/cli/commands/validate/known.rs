//! The findings that a baseline holds, and its file.
//!
//! A finding is known by its file, its game, its code and the text at fault, and by no line or move
//! number, so it survives edits elsewhere.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sgfkit::Game;
use sgfkit::diagnostic::{Code, Diagnostic};
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::args::text_file;
use crate::cli::columns::game_id;
use crate::cli::output::report;

const FORMAT: &str = "sgfkit-baseline";
const VERSION: u32 = 2;

/// For each code and text at fault, how often it occurs.
pub type Faults = BTreeMap<String, BTreeMap<String, u32>>;

/// The three marks by which a baseline knows a game: its place in the file, its id and its
/// information. A game stays the same game while two of them do, so it may be moved, played on, or
/// relabelled.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    game: u64,
    id: Option<String>,
    /// A hash of the game information.
    information: String,
}

impl Identity {
    pub fn of(number: u64, game: &Game) -> Identity {
        let mut information: Vec<String> = game
            .information()
            .iter()
            .map(|(name, text)| format!("{name}[{}]", without_space(text)))
            .collect();
        tiny_sort::stable::sort(&mut information);
        Identity {
            game: number,
            id: game_id(game),
            information: format!("{:016x}", xxh3_64(information.concat().as_bytes())),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct KnownGame {
    #[serde(flatten)]
    pub identity: Identity,
    pub faults: Faults,
}

/// The known findings of an archive. Each file is named by its path from the baseline's directory.
#[derive(Default, Serialize, Deserialize)]
pub struct Known {
    /// The games that have faults, in the order of their file.
    #[serde(default)]
    pub games: BTreeMap<String, Vec<KnownGame>>,
    /// The faults by file, as version 1 stored them: the most that any one game of the file has.
    /// An entry is kept until its file is read for an update.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Faults>,
}

#[derive(Serialize, Deserialize)]
struct BaselineFile<Content> {
    format: String,
    version: u32,
    #[serde(flatten)]
    content: Content,
}

impl Known {
    pub fn merge(&mut self, other: Known) {
        other
            .games
            .into_iter()
            .for_each(|(path, games)| self.games.entry(path).or_default().extend(games));
    }

    pub fn read(path: &Path) -> Result<Known> {
        Known::parse(path).with_context(|| format!("cannot read the baseline {}", path.display()))
    }

    fn parse(path: &Path) -> Result<Known> {
        let BaselineFile { format, version, content } =
            serde_json::from_str(&text_file::read_text(path)?)?;
        ensure!(
            format == FORMAT && (1..=VERSION).contains(&version),
            "it is {format:?} version {version}, and this sgfkit reads {FORMAT:?} up to version {VERSION}"
        );
        Ok(serde_json::from_value(content)?)
    }

    pub fn to_json(&self) -> String {
        report::pretty_json(&BaselineFile {
            format: FORMAT.to_owned(),
            version: VERSION,
            content: self,
        })
    }

    /// For each file, the places of its games by their moves and information.
    pub fn index(&self) -> Index {
        let games = self.games.iter().flat_map(|(path, games)| {
            games.iter().enumerate().map(move |(place, game)| (key(path, &game.identity), place))
        });
        games.collect()
    }

    /// The faults of the games whose files are gone, by their moves and information. Such a file may
    /// have been renamed.
    pub fn orphans(&self, exists: impl Fn(&str) -> bool) -> Orphans {
        let games =
            self.games.iter().filter(|(path, _)| !exists(path)).flat_map(|(_, games)| games);
        // Files that hold no game at all cannot be told from each other.
        let is_recognisable = |game: &&KnownGame| {
            game.identity.id.is_some()
                || game.identity.information != format!("{:016x}", xxh3_64(b""))
        };
        Orphans(
            games
                .filter(is_recognisable)
                .map(|game| (key("", &game.identity), game.faults.clone()))
                .collect(),
        )
    }

    pub fn faults_of(&self, index: &Index, path: &str, own: &Identity) -> Option<&Faults> {
        let Some(games) = self.games.get(path) else { return self.files.get(path) };
        let in_place = games.binary_search_by_key(&own.game, |known| known.identity.game).ok();
        let is_unchanged = |&place: &usize| key(path, &games[place].identity) == key(path, own);
        let is_alike = |&place: &usize| {
            games[place].identity.id == own.id
                || games[place].identity.information == own.information
        };
        let place = in_place
            .filter(is_unchanged)
            .or(index.get(&key(path, own)).copied())
            .or(in_place.filter(is_alike))?;
        Some(&games.get(place)?.faults)
    }
}

pub struct Orphans(HashMap<u64, Faults>);

impl Orphans {
    pub fn faults_of(&self, own: &Identity) -> Option<&Faults> {
        self.0.get(&key("", own))
    }
}

pub type Index = HashMap<u64, usize>;

fn key(path: &str, Identity { id, information, .. }: &Identity) -> u64 {
    xxh3_64(format!("{path} {id:?} {information}").as_bytes())
}

fn without_space(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The text that a finding points at, without white space, so that line ends and wrapping do not
/// matter.
pub fn text_at_fault(game: &Game, found: &Diagnostic) -> String {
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
