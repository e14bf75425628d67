//! Changes a game's information as a user asks, and no other byte.

use super::header::agreed;
use super::{apply, main_moves, terms};
use crate::decode::Encoding;
use crate::diagnostic::{Code, Edit, Span};
use crate::document::BadName;
use crate::game::Game;
use crate::read::{self, ReadOptions};
use crate::record::Record;
use crate::record::corrections::Wanted;
use crate::sgf::escape::{self, escaped};
use crate::sgf::{Form, PropId, Property, Scope, extra, text};

/// A change to one property of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PropertyChange {
    /// The property gets this text as its only value.
    Set(String),
    /// The property gets this text as its only value, and the old value is kept under its name plus
    /// `X`.
    Rename(String),
    /// The property is removed, and so is the one with its name plus `X`.
    Unset,
    /// Wherever a value of the property holds the first text, that part becomes the second text.
    Replace(String, String),
    /// Each value of the property that equals the first text becomes the second text.
    ReplaceWhole(String, String),
}

/// The names of properties, each with a change. They are made in order.
pub type Changes<'n> = Vec<(&'n str, PropertyChange)>;

impl PropertyChange {
    /// Applies the change to the raw `values` of one property. If none are left, the property is
    /// gone.
    fn apply(&self, values: &mut Vec<String>, is_first: bool) {
        match self {
            PropertyChange::Set(new) | PropertyChange::Rename(new)
                if is_first && matches!(&values[..], [only] if text::unescape(only) == *new) => {}
            PropertyChange::Set(new) | PropertyChange::Rename(new) if is_first => {
                *values = vec![escaped(new)]
            }
            PropertyChange::Rename(_) => {}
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
    /// The same game as decoded text.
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
    /// The rules, komi, handicap, result or ranks would change, and cannot be written so that they stay.
    #[error("the change would alter its rules, komi, handicap, result or ranks")]
    Terms,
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
    /// The game keeps each of its terms that is not named. If one hung on a property that is changed,
    /// such as the name of a server, it is spelled out.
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
        self.revised_with(changes_for, |_| None, options)
    }

    /// As [`revised_each`](Game::revised_each), with one more edit at the end of each game's moves.
    pub(super) fn revised_with<'n>(
        &self,
        changes_for: impl Fn(&Game) -> Changes<'n>,
        last_edit_for: impl Fn(&Game) -> Option<Edit>,
        options: &ReadOptions,
    ) -> Result<Revision, ReviseError> {
        let changes = self.map_games(options, |game| changes_for(game));
        let mut each_change = changes.iter();
        let edits = self.map_games(options, |game| {
            let mut edits = game.edits_for(each_change.next().map_or(&[], Vec::as_slice))?;
            edits.extend(last_edit_for(game));
            Ok(edits)
        });
        let edits = edits.into_iter().collect::<Result<Vec<Vec<Edit>>, ReviseError>>()?;
        let mut changed_games = edits.iter().filter(|edits| !edits.is_empty()).count();
        let options = ReadOptions { encoding: None, ..options.clone() };
        // A value that is set to the text that it has may still get another meaning.
        let sets_value =
            |(_, change): &(&str, PropertyChange)| matches!(change, PropertyChange::Set(_));
        let revised = if changed_games > 0 || changes.iter().flatten().any(sets_value) {
            Some(self.with_edits(edits.concat(), &changes, &options)?)
        } else {
            None
        };
        let revised = revised.as_ref().unwrap_or(self);
        changed_games = changed_games.max(usize::from(revised.text() != self.text()));
        let unchanged = if changed_games == 0 { self.bytes().map(<[u8]>::to_vec) } else { None };
        if let Some(bytes) = unchanged.or_else(|| self.in_own_encoding(revised.text(), &options)) {
            let text = revised.text().to_owned();
            return Ok(Revision { bytes, text, changed_games, is_converted: false });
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

    /// The game after `edits`, which make the `changes` to each game of its tree.
    fn with_edits(
        &self,
        edits: Vec<Edit>,
        changes: &[Changes],
        options: &ReadOptions,
    ) -> Result<Game<'static>, ReviseError> {
        let revised =
            read::decoded(apply(self.text(), &agreed(edits).ok_or(ReviseError::Shared)?), options)
                .filter(|new| {
                    new.is_readable()
                        && new.tree().len() >= self.tree().len()
                        && main_moves(new) == main_moves(self)
                });
        let revised = revised.ok_or(ReviseError::Damaged)?;
        let games = |tree: &Game| tree.record().map(|record| record.branches.len());
        if games(&revised) != games(self) {
            return Err(ReviseError::Unnamed);
        }
        if self.is_shared() && !self.has_only_own_changes(&revised, changes, options) {
            return Err(ReviseError::Shared);
        }
        let old = self.map_games(options, |game| game.record().map(Wanted::of));
        let mut each_game = old.into_iter().zip(changes);
        let wanted = revised.map_games(options, |new| {
            let (wanted, changes) = each_game.next()?;
            Some(with_changes(wanted?, changes, new.record()?))
        });
        let (kept, _) = terms::keep(revised, &wanted, options).ok_or(ReviseError::Terms)?;
        Ok(kept)
    }

    /// Whether each game of the tree has, in `revised`, the changes that were asked for it and no
    /// others.
    fn has_only_own_changes(
        &self,
        revised: &Game,
        changes: &[Changes],
        options: &ReadOptions,
    ) -> bool {
        let mut names: Vec<&str> = changes.iter().flatten().map(|&(name, _)| name).collect();
        tiny_sort::stable::sort(&mut names);
        names.dedup();
        let games = self.shared_games(options).zip(revised.shared_games(options));
        games.zip(changes).all(|((old, new), changes)| {
            let is_asked = |name| changes.iter().any(|&(changed, _)| changed == name);
            names.iter().all(|&name| is_asked(name) || new.get(name) == old.get(name))
        })
    }

    fn edits_for(&self, changes: &[(&str, PropertyChange)]) -> Result<Vec<Edit>, ReviseError> {
        let mut edits = Vec::new();
        for (place, (name, _)) in changes.iter().enumerate() {
            ReviseError::check_name(name)?;
            if changes[place + 1..].iter().all(|(later, _)| later != name) {
                let mut parts = self.parts_for(name, changes)?;
                parts.extend(self.parts_for_extra(name, changes, !parts.is_empty()));
                edits.extend((!parts.is_empty()).then(|| Edit::of_parts(parts, "")));
            }
        }
        Ok(edits)
    }

    /// The edits that the changes to the property `name` bring to its extra, unless the user has named that.
    fn parts_for_extra(
        &self,
        name: &str,
        changes: &[(&str, PropertyChange)],
        is_changed: bool,
    ) -> Vec<(Span, String)> {
        let own =
            || changes.iter().filter(|(changed, _)| *changed == name).map(|(_, change)| change);
        let is_named = || changes.iter().any(|(other, _)| *other == extra::name_for(name));
        if own().any(|change| *change == PropertyChange::Unset) && !is_named() {
            self.extras_of(name).map(|extra| (extra.span(), String::new())).collect()
        } else if is_changed
            && own().any(|change| matches!(change, PropertyChange::Rename(_)))
            && !is_named()
        {
            let old = self.tree().header().named(name).next();
            old.map(|old| self.keep_in_extra(name, old)).into_iter().collect()
        } else {
            Vec::new()
        }
    }

    /// `text` in the encoding of this game, if it then reads back as it is and with no new guess.
    fn in_own_encoding(&self, text: &str, options: &ReadOptions) -> Option<Vec<u8>> {
        let old = self.bytes.as_deref()?;
        // ASCII reads the same in every encoding, unless a NUL or an escape passes for a sign of one.
        let is_plain = |bytes: &[u8]| bytes.is_ascii() && memchr::memchr2(0, 0x1B, bytes).is_none();
        if is_plain(old) && is_plain(text.as_bytes()) {
            return Some(text.into());
        }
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
            let [game] = &games[..] else { return false };
            game.text() == text && (was_guessed || !game.findings.has(Code::GuessedEncoding))
        };
        // A game that the user's own choice of encoding has decoded is read back in the same way.
        let was_forced = !old.is_ascii() && read::read(old, options)[0].encoding != encoding;
        (is_faithful && reads_back(was_forced.then_some(encoding))).then_some(bytes)
    }

    /// Each stretch of text that the changes to the property `name` replace, with its new text.
    fn parts_for(
        &self,
        name: &str,
        changes: &[(&str, PropertyChange)],
    ) -> Result<Vec<(Span, String)>, ReviseError> {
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
                    let span = property.map(Property::span).or_else(|| self.place_for(name));
                    parts.push((
                        span.ok_or(ReviseError::Damaged)?,
                        format!("{name}[{}]", new.join("][")),
                    ));
                }
            }
        }
        Ok(parts)
    }
}

/// The terms that a game should have in its `new` record, after the `changes` that the user asked for.
fn with_changes(mut wanted: Wanted, changes: &Changes, new: &Record) -> Wanted {
    for (place, (name, change)) in changes.iter().enumerate() {
        let id = PropId::from_name(name.as_bytes()).meaning_in_root(|| name);
        match change {
            _ if changes[place + 1..].iter().any(|(later, _)| later == name) => {}
            PropertyChange::Unset => wanted.drop_property(id),
            _ => wanted.set_property(id, new, matches!(change, PropertyChange::Set(_))),
        }
    }
    wanted
}
