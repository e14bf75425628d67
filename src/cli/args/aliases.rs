//! `--aliases FILE`: one player under several names.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sgfkit::go::Color;
use sgfkit::merge::{GapKind, Proof};
use sgfkit::record::{Info, Player};
use sgfkit::search::{Fingerprint, player_key};
use sgfkit::{Document, Game};

use super::text_file;

#[derive(Clone, Default)]
pub struct Aliases {
    /// The preferred name for the key of each name, as it is written in the file and as a plain name.
    preferred: HashMap<String, String>,
    /// The aliases come from the command line, and not from a configuration that the user may have forgotten.
    pub is_asked_for: bool,
}

impl Aliases {
    pub fn read(path: &Path) -> Result<Aliases> {
        let text = text_file::read_text(path).map_err(anyhow::Error::from);
        text.and_then(|text| Aliases::parse(&text))
            .with_context(|| format!("cannot use the aliases in {}", path.display()))
    }

    fn parse(text: &str) -> Result<Aliases> {
        let mut preferred: HashMap<String, String> = HashMap::new();
        let mut plain_names = Vec::new();
        // A name holds no line break, so an open quote cannot swallow the later lines.
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(b'\t')
                .has_headers(false)
                .buffer_capacity(256)
                .from_reader(line.as_bytes());
            let cells = reader.records().next().transpose()?.unwrap_or_default();
            let names: Vec<&str> =
                cells.iter().map(str::trim).filter(|name| !name.is_empty()).collect();
            let Some(&first) = names.first() else { continue };
            ensure!(
                cells.len() > 1,
                "line {number} has no tab; a line is a player's names, split by tabs"
            );
            ensure!(
                !cells[0].trim().is_empty(),
                "line {number} does not start with the preferred name"
            );
            for name in names {
                plain_names.push((player_key(&Player::plain_name(name)), first.to_owned()));
                if let Some(other) = preferred
                    .insert(player_key(name), first.to_owned())
                    .filter(|other| other != first)
                {
                    bail!(
                        "line {number} gives the name {name:?} to {first:?}, and an earlier line gives it to {other:?}"
                    );
                }
            }
        }
        for (name, first) in plain_names {
            preferred.entry(name).or_insert(first);
        }
        Ok(Aliases { preferred, is_asked_for: false })
    }

    pub fn sorted(&self) -> BTreeMap<&String, &String> {
        self.preferred.iter().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.preferred.is_empty()
    }

    pub fn preferred(&self, name: &str) -> Option<&str> {
        if self.is_empty() {
            None
        } else {
            self.preferred.get(&player_key(name.trim())).map(String::as_str)
        }
    }

    /// The preferred name of one player, if the aliases give one. A line that lists the name with
    /// its rank or rating wins over a line for the plain name.
    pub fn of_player(&self, game: &Game, color: Color) -> Option<&str> {
        if self.is_empty() {
            return None;
        }
        let written = game.get(if color == Color::Black { "PB" } else { "PW" });
        let plain = game.info().players[color].name.as_deref();
        written.and_then(|name| self.preferred(&name)).or_else(|| self.preferred(plain?))
    }

    /// The text for a player's `PB` or `PW` under the preferred name. `None` if the record has that
    /// name already.
    pub fn new_text(&self, game: &Game, color: Color) -> Option<String> {
        let text = game.get(if color == Color::Black { "PB" } else { "PW" })?;
        let preferred = self.of_player(game, color)?;
        // A preferred name that has a rank or a rating of its own takes the place of the whole.
        let is_plain = Player::plain_name(preferred) == preferred;
        let new = if is_plain { Player::renamed(&text, preferred) } else { preferred.to_owned() };
        (new != text).then_some(new)
    }

    /// The game as a document, with the players renamed if `--aliases` was given. `None` if there
    /// is no game.
    pub fn document<'g>(&self, game: &'g Game) -> Option<Document<'g>> {
        let mut document = game.document()?;
        for color in Color::BOTH.into_iter().filter(|_| self.is_asked_for) {
            if let Some(name) = self.new_text(game, color) {
                document.rename_player(color, &name);
            }
        }
        Some(document)
    }

    /// The game's fingerprint, with each player under the preferred name.
    pub fn fingerprint(&self, game: &Game) -> Option<Fingerprint> {
        Fingerprint::of(game.record()?, &self.applied(game))
    }

    /// How much of the `old` game the `new` one holds. Another game holds none of it, whatever moves
    /// the two share and whatever has been merged into it.
    pub fn proof(&self, old: &Game, new: &Game) -> Proof {
        let proof = old.proof_in(new);
        let has_moves = proof.gaps.iter().all(|gap| gap.kind > GapKind::Move);
        let both = self.fingerprint(old).zip(self.fingerprint(new));
        let is_same_game = both.is_none_or(|(old, new)| {
            if has_moves { old.may_be_held_by(&new) } else { !old.is_other_game(&new) }
        });
        if is_same_game { proof } else { Proof::of_lost_game() }
    }

    /// The game's information, with each player under the preferred name.
    pub fn applied<'g>(&self, game: &'g Game) -> Cow<'g, Info> {
        let mut info = Cow::Borrowed(game.info());
        for color in Color::BOTH {
            if let Some(preferred) = self.of_player(game, color) {
                info.to_mut().players[color].name = Some(preferred.to_owned());
            }
        }
        info
    }
}
