//! Changes a game's information as a user asks, and no other byte.

use super::{apply, main_moves};
use crate::decode::Encoding;
use crate::diagnostic::{Code, Edit, Span};
use crate::document::BadName;
use crate::game::Game;
use crate::read::{self, ReadOptions};
use crate::record::branches::names_game;
use crate::sgf::{Form, Header, PropId, Property, Scope, escape, text};

/// What is to become of a property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PropertyChange {
    /// It gets this text as its only value.
    Set(String),
    /// It is removed.
    Unset,
    /// Wherever one of its values holds the first text, that becomes the second.
    Replace(String, String),
    /// Each of its values that is the first text and no more becomes the second.
    ReplaceWhole(String, String),
}

/// The names of properties, each with a change. They are made in order.
pub type Changes<'n> = Vec<(&'n str, PropertyChange)>;

impl PropertyChange {
    /// Makes it to the raw `values` of one property. With none left, the property is gone.
    fn apply(&self, values: &mut Vec<String>, is_first: bool) {
        let escaped = |text: &str| {
            let mut raw = String::new();
            escape::escape_into(&mut raw, text, false);
            raw
        };
        match self {
            PropertyChange::Set(new)
                if is_first && matches!(&values[..], [only] if text::unescape(only) == *new) => {}
            PropertyChange::Set(new) if is_first => *values = vec![escaped(new)],
            PropertyChange::Set(_) | PropertyChange::Unset => values.clear(),
            PropertyChange::Replace(old, new) => {
                values.iter_mut().for_each(|raw| *raw = escape::replaced(raw, old, new))
            }
            PropertyChange::ReplaceWhole(old, new) => {
                let is_old = |raw: &&mut String| {
                    text::simple_text(raw) == old.trim() || text::unescape(raw) == *old
                };
                values.iter_mut().filter(is_old).for_each(|raw| *raw = escaped(new));
            }
        }
    }
}

/// A game's bytes after [`Game::revised`].
#[derive(Clone, Debug)]
pub struct Revision {
    /// The game, with whatever stood round it in its file.
    pub bytes: Vec<u8>,
    /// The same, decoded.
    pub text: String,
    /// How many games have a property changed. Only a shared tree has more than one.
    pub changed_games: usize,
    /// The whole game is now SGF in UTF-8: it was in another format or in UTF-16, or its encoding
    /// cannot hold the new text.
    pub is_converted: bool,
}

/// Why a game cannot be revised.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReviseError {
    /// The name is not in capitals.
    #[error(transparent)]
    BadName(#[from] BadName),
    /// The property is part of the play or of the format. Holds its name.
    #[error("{0} is no game information")]
    NotInformation(String),
    /// The change would reach other games of the same tree.
    #[error("the change would reach the other games of its tree")]
    Shared,
    /// Games that share a tree are known by their players and results, and would lose those.
    #[error("the games of its tree could no longer be told apart")]
    Unnamed,
    /// The input is no game, or is too damaged to be changed safely.
    #[error("the record is too damaged to be changed safely")]
    Damaged,
}

impl ReviseError {
    /// Whether [`Game::revised`] takes a property of this name.
    ///
    /// # Errors
    /// Says why it does not.
    pub fn check_name(name: &str) -> Result<(), ReviseError> {
        BadName::check(name)?;
        let id = PropId::from_name(name.as_bytes());
        let is_information = id.scope() == Scope::GameInfo
            || matches!(id.form(), Form::Unknown | Form::OldPoints)
            || matches!(id, PropId::C | PropId::AP | PropId::SKE);
        if is_information { Ok(()) } else { Err(ReviseError::NotInformation(name.to_owned())) }
    }
}

impl Game<'_> {
    /// The game's own bytes, with each named property set to its text, or removed for `None`. They may
    /// be game information, private properties, or the root's comment. With no changes, this gives
    /// the bytes as they were read.
    ///
    /// # Errors
    /// If a name is not such a property, or the record is too damaged.
    pub fn revised(
        &self,
        changes: &[(&str, Option<&str>)],
        options: &ReadOptions,
    ) -> Result<Revision, ReviseError> {
        let change = |text: Option<&str>| {
            text.map_or(PropertyChange::Unset, |text| PropertyChange::Set(text.to_owned()))
        };
        self.revised_each(
            |_| changes.iter().map(|&(name, text)| (name, change(text))).collect(),
            options,
        )
    }

    /// As [`revised`](Game::revised), with the changes that `changes_for` gives. It is asked about each
    /// of the [`shared_games`](Game::shared_games), or else about this one.
    ///
    /// # Errors
    /// Also if games that share a property are not all given the same change to it.
    pub fn revised_each<'n>(
        &self,
        changes_for: impl Fn(&Game) -> Changes<'n>,
        options: &ReadOptions,
    ) -> Result<Revision, ReviseError> {
        let mut each_game = Vec::new();
        if !self.is_shared() {
            each_game.push(self.edits_for(&changes_for(self))?);
        }
        for game in self.shared_games(options) {
            each_game.push(game.edits_for(&changes_for(&game))?);
        }
        let changed_games = each_game.iter().filter(|edits| !edits.is_empty()).count();
        let mut edits = each_game.concat();
        if self.is_shared() {
            edits = agreed(edits)?;
        }
        if changed_games == 0
            && let Some(bytes) = self.bytes.as_ref()
        {
            return Ok(Revision {
                bytes: bytes.to_vec(),
                text: self.text().to_owned(),
                changed_games,
                is_converted: false,
            });
        }
        let text = apply(self.text(), &edits);
        let options = ReadOptions { encoding: None, ..options.clone() };
        let revised = read::decoded(text, &options).filter(|new| {
            new.is_readable()
                && new.tree().len() == self.tree().len()
                && main_moves(new) == main_moves(self)
        });
        let revised = revised.ok_or(ReviseError::Damaged)?;
        let games = |tree: &Game| tree.record().map(|record| record.branches.len());
        if games(&revised) != games(self) {
            return Err(ReviseError::Unnamed);
        }
        if self.is_shared() && !self.has_only_own_changes(&revised, changes_for, &options) {
            return Err(ReviseError::Shared);
        }
        if let Some(bytes) = self.in_own_encoding(revised.text(), &options) {
            return Ok(Revision {
                bytes,
                text: revised.text().to_owned(),
                changed_games,
                is_converted: false,
            });
        }
        let declared = apply(
            revised.text(),
            &super::encoding::declarations(revised.tree(), self.doubtful_encoding()),
        );
        let is_converted = self.bytes.as_deref() != Some(self.text().as_bytes());
        Ok(Revision {
            bytes: declared.clone().into_bytes(),
            text: declared,
            changed_games,
            is_converted,
        })
    }

    /// Whether each game of the tree says in `revised` what it was asked to, and else what it did.
    fn has_only_own_changes<'n>(
        &self,
        revised: &Game,
        changes_for: impl Fn(&Game) -> Changes<'n>,
        options: &ReadOptions,
    ) -> bool {
        let mut names: Vec<&str> = self
            .shared_games(options)
            .flat_map(|game| changes_for(&game))
            .map(|(name, _)| name)
            .collect();
        names.sort_unstable();
        names.dedup();
        let mut new_games = revised.shared_games(options);
        self.shared_games(options).all(|old| {
            let (Some(new), changes) = (new_games.next(), changes_for(&old)) else { return false };
            let is_asked = |name| changes.iter().any(|&(changed, _)| changed == name);
            names.iter().all(|&name| is_asked(name) || new.get(name) == old.get(name))
        })
    }

    fn edits_for(&self, changes: &Changes) -> Result<Vec<Edit>, ReviseError> {
        let mut edits = Vec::new();
        for (place, (name, _)) in changes.iter().enumerate() {
            ReviseError::check_name(name)?;
            if changes[place + 1..].iter().all(|(later, _)| later != name) {
                edits.extend(self.edit_for(name, changes)?);
            }
        }
        Ok(edits)
    }

    /// `text` in the encoding of this game, if it then reads back as it is and with no new guess.
    fn in_own_encoding(&self, text: &str, options: &ReadOptions) -> Option<Vec<u8>> {
        let old = self.bytes.as_deref()?;
        let mark = if self.text().starts_with('\u{FEFF}') {
            &[][..]
        } else {
            &old[..old.len() - read::without_mark(old).len()]
        };
        // Text in ASCII has not needed its `CA` until now.
        let declared = self.get("CA").and_then(|label| label.parse::<Encoding>().ok());
        let encoding = declared.filter(|_| old.is_ascii()).unwrap_or(self.encoding);
        let is_faithful = encoding.encode_like(self.text(), old) == old[mark.len()..];
        let bytes = [mark, &encoding.encode_like(text, old)].concat();
        let was_guessed = self.findings.has(Code::GuessedEncoding);
        let reads_back = |forced| {
            let games = read::read(&bytes, &ReadOptions { encoding: forced, ..options.clone() });
            matches!(&games[..], [game] if game.text() == text && (was_guessed || !game.findings.has(Code::GuessedEncoding)))
        };
        // A game that the user's own choice of encoding has decoded is read back in the same way.
        let was_forced = !old.is_ascii() && read::read(old, options)[0].encoding != encoding;
        (is_faithful && reads_back(was_forced.then_some(encoding))).then_some(bytes)
    }

    fn edit_for(&self, name: &str, changes: &Changes) -> Result<Option<Edit>, ReviseError> {
        let header = self.tree().header();
        let mut present: Vec<Option<Property>> = header.named(name).map(Some).collect();
        if present.is_empty() {
            present.push(None);
        }
        let mut parts = Vec::new();
        for (place, property) in present.into_iter().enumerate() {
            let old: Vec<String> = property
                .into_iter()
                .flat_map(Property::values)
                .map(|(raw, _)| raw.to_owned())
                .collect();
            let mut new = old.clone();
            changes
                .iter()
                .filter(|(changed, _)| *changed == name)
                .for_each(|(_, change)| change.apply(&mut new, place == 0));
            match property {
                _ if new == old => {}
                Some(property) if new.len() == old.len() && property.standard_name() == name => {
                    parts.extend(property.values().map(|(_, span)| span).zip(new))
                }
                Some(property) if new.is_empty() => parts.push((property.span(), String::new())),
                _ => {
                    let span =
                        property.map(Property::span).or_else(|| self.place_for(name, &header));
                    parts.push((
                        span.ok_or(ReviseError::Damaged)?,
                        format!("{name}[{}]", new.join("][")),
                    ));
                }
            }
        }
        Ok((!parts.is_empty()).then(|| Edit { parts, ..Edit::insert(0, "") }))
    }

    /// After the last property of the first node with game information, or else of the root.
    fn place_for(&self, name: &str, header: &Header) -> Option<Span> {
        let root = self.tree().root()?;
        let first = header.all().find(|(id, _)| id.scope() == Scope::GameInfo);
        let holds_first = |node: &crate::sgf::Node| {
            node.properties().any(|own| first.is_some_and(|(_, first)| own.span() == first.span()))
        };
        let usual =
            self.tree().nodes().find(holds_first).filter(|node| node.move_property().is_none());
        // In a shared tree, the root is every game's, and the end of a line is one game's alone.
        let named = || self.tree().nodes().find(|&node| names_game(node));
        let own = self.variation.and_then(|_| named().or(self.tree().leaves().next()));
        // Any other property is looked for only in the root.
        let is_information = PropId::from_name(name.as_bytes()).scope() == Scope::GameInfo;
        let node = own.or(usual).filter(|_| is_information).unwrap_or(root);
        let end = node.properties().last().map_or(node.span(), Property::span).end;
        Some(Span { start: end, end })
    }
}

/// Each edit once, where the games of a tree have made the same one to a node that they share.
fn agreed(edits: Vec<Edit>) -> Result<Vec<Edit>, ReviseError> {
    let mut parts: Vec<(Span, String)> = edits.into_iter().flat_map(|edit| edit.parts).collect();
    parts.sort_by(|(a, a_text), (b, b_text)| {
        (a.start, a.end, a_text).cmp(&(b.start, b.end, b_text))
    });
    parts.dedup();
    if parts.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
        return Err(ReviseError::Shared);
    }
    Ok(parts.into_iter().map(|(span, text)| Edit::replace(span, text, "")).collect())
}
