//! The filters, made ready to try on games.

use std::path::Path;

use anyhow::{Result, ensure};
use sgfkit::Game;
use sgfkit::go::Color;
use sgfkit::record::{GameResult, Info, Player};
use sgfkit::search::{Occurrence, player_key};

use super::aliases::Aliases;
use super::config::Config;
use super::filters::{Condition, Filters};
use super::query::Query;
use super::range::Range;
use crate::cli::columns::{Ending, Field, Subject};
use crate::cli::source::Source;

#[derive(Clone)]
pub struct Selector<'s> {
    filters: &'s Filters,
    has_filters: bool,
    pub aliases: Aliases,
    pub query: Option<Query>,
    /// A record that is too broken to be judged by the filters passes them.
    pub passes_broken_records: bool,
}

/// The facts that the filters have learnt about a game that passes them.
#[derive(Clone, Copy, Default)]
pub struct Match {
    pub occurrence: Option<Occurrence>,
    /// The colour that the chosen player had.
    pub side: Option<Color>,
}

fn passes<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(test)
}

fn is_in<T: Ord + Copy>(ranges: &[Range<T>], value: Option<T>) -> bool {
    passes(ranges, |range| value.is_some_and(|value| range.contains(value)))
}

/// Whether `text` holds `wanted`, in any letter case. A leading `=` asks for the whole text.
fn holds(text: Option<&str>, wanted: &str) -> bool {
    let (Some(text), wanted) = (text.map(player_key), player_key(wanted)) else {
        return false;
    };
    wanted.strip_prefix('=').map_or_else(|| text.contains(&wanted), |whole| text == whole.trim())
}

/// As [`holds`], but from the start of a word, so that Iyama is not found in Akiyama.
fn holds_name(name: Option<&str>, wanted: &str) -> bool {
    let Some(name) = name.map(player_key) else { return false };
    if let Some(whole) = wanted.strip_prefix('=') {
        return name == player_key(whole.trim()) || name == player_key(&Player::plain_name(whole));
    }
    let wanted = player_key(&Player::plain_name(wanted));
    // Thai, Chinese, Japanese and Korean names are written without spaces.
    let is_in_word =
        |c: char| c.is_alphabetic() && !matches!(c, '\u{0E00}'..='\u{1DFF}' | '\u{2E80}'..);
    let starts_word =
        |at: usize| !(name[..at].ends_with(is_in_word) && wanted.starts_with(is_in_word));
    name.char_indices().any(|(at, _)| name[at..].starts_with(&wanted) && starts_word(at))
}

impl<'s> Selector<'s> {
    pub fn new(
        filters: &'s Filters,
        aliases: Option<&Path>,
        config: &Config,
    ) -> Result<Selector<'s>> {
        ensure!(!filters.lost || filters.for_player.is_some(), "--lost needs --for PLAYER");
        filters
            .conditions
            .iter()
            .try_for_each(|condition| condition.name.check(filters.for_player.is_some()))?;
        let file = aliases.or(config.aliases.as_deref());
        let mut names = file.map(Aliases::read).transpose()?.unwrap_or_default();
        names.is_asked_for = aliases.is_some();
        Ok(Selector {
            filters,
            has_filters: !filters.is_empty(),
            aliases: names,
            query: Query::of(filters)?,
            passes_broken_records: false,
        })
    }

    pub fn takes_all(&self) -> bool {
        !self.has_filters
    }

    /// Tries a game on the filters. The error is the first flag that turns the game away. `--valid`
    /// is left to the caller, which knows what findings count.
    pub fn try_game(
        &self,
        source: &Source,
        number: u64,
        game: &Game,
    ) -> Result<Match, &'static str> {
        let is_broken = game.record().is_none() && is_in(&self.filters.game, Some(number));
        if self.takes_all() || self.passes_broken_records && is_broken {
            return Ok(Match::default());
        }
        let info = game.info();
        if let Some(flag) = self.refusal(number, game, info) {
            return Err(flag);
        }
        let mut found = Match::default();
        if let Some(player) = &self.filters.for_player {
            let whole = format!("={}", player.trim_start_matches('='));
            found.side = Some(
                Color::BOTH
                    .into_iter()
                    .find(|&side| self.is_named(game, side, &whole))
                    .ok_or("--for")?,
            );
        }
        let winner = info.result.and_then(GameResult::winner);
        if self.filters.won && winner != found.side {
            return Err("--won");
        }
        if self.filters.lost && winner != found.side.map(Color::opponent) {
            return Err("--lost");
        }
        if !self.filters.conditions.is_empty() {
            let info = &self.aliases.applied(game);
            let subject = Subject {
                source: Some(source),
                side: found.side,
                ..Subject::of(number, game, info)
            };
            if self
                .filters
                .conditions
                .iter()
                .any(|condition| meets(&subject, condition, &self.aliases) == condition.is_negated)
            {
                return Err("--where");
            }
        }
        if let Some(Query { pattern, .. }) = &self.query {
            let flag = if self.filters.position.is_some() { "--position" } else { "--pattern" };
            found.occurrence =
                Some(game.record().and_then(|record| pattern.find(record)).ok_or(flag)?);
        }
        Ok(found)
    }

    /// Whether the player of `side` is the `wanted` one, by the name in the record or by any alias.
    fn is_named(&self, game: &Game, side: Color, wanted: &str) -> bool {
        let preferred = self.aliases.of_player(game, side);
        holds_name(game.info().players[side].name.as_deref(), wanted)
            || holds_name(preferred, wanted)
            || preferred.is_some()
                && preferred == self.aliases.preferred(wanted.trim_start_matches('='))
    }

    fn refusal(&self, number: u64, game: &Game, info: &Info) -> Option<&'static str> {
        let filters = self.filters;
        let winner = info.result.and_then(GameResult::winner);
        let verdicts = [
            ("--game", is_in(&filters.game, Some(number))),
            (
                "--player",
                passes(&filters.player, |name| {
                    Color::BOTH.iter().any(|&side| self.is_named(game, side, name))
                }),
            ),
            ("--black", passes(&filters.black, |name| self.is_named(game, Color::Black, name))),
            ("--white", passes(&filters.white, |name| self.is_named(game, Color::White, name))),
            (
                "--rank",
                Color::BOTH.iter().all(|&side| is_in(&filters.rank, info.players[side].grade())),
            ),
            ("--date", passes(&filters.date, |range| info.is_within(range.first, range.last))),
            ("--event", passes(&filters.event, |event| holds(info.event.as_deref(), event))),
            ("--size", passes(&filters.size, |&size| info.size == Some(size))),
            ("--with-komi", is_in(&filters.with_komi, info.komi.likely())),
            ("--handicap", is_in(&filters.handicap, info.size.map(|_| info.handicap))),
            (
                "--with-rules",
                passes(&filters.with_rules, |rules| {
                    // All of KataGo's rule strings have one name.
                    let is_spelt_out = rules.name == Some("katago");
                    info.rules.is_some_and(|own| {
                        if is_spelt_out { own == *rules } else { own.name == rules.name }
                    })
                }),
            ),
            ("--winner", passes(&filters.winner, |&side| winner == Some(side))),
            ("--ending", passes(&filters.ending, |&ending| Ending::of(info.result) == ending)),
            (
                "--length",
                passes(&filters.length, |range| {
                    game.record()
                        .is_some_and(|record| range.contains(record.moves().count() as u32))
                }),
            ),
        ];
        verdicts.into_iter().find(|(_, passes)| !passes).map(|(flag, _)| flag)
    }
}

/// Whether the game meets a condition on a field. Game information counts once, and any other
/// property in any node.
fn meets(
    subject: &Subject,
    Condition { name: field, is_whole, text, .. }: &Condition,
    aliases: &Aliases,
) -> bool {
    let (game, name) = (subject.game, field.name());
    let fits = |value: &str| match (is_whole, field.is_player()) {
        (true, true) => {
            player_key(value.trim()) == player_key(aliases.preferred(text).unwrap_or(text))
        }
        (true, false) => value.trim() == text,
        (false, _) => player_key(value).contains(&player_key(text)),
    };
    if let Field::Own(_) = field {
        // As in a group, each corner's joseki stands by itself.
        let value = field.value(subject);
        let whole = value.to_string();
        return fits(&whole)
            || name == "joseki" && whole.split(", ").any(fits)
            || value == field.parsed(text.clone());
    }
    if let Some((_, value)) = game.information().iter().find(|(known, _)| known == name) {
        return fits(value);
    }
    let mut values = game.nodes().flat_map(|node| node.values(name)).peekable();
    // `EV=` asks for the games that have no event.
    if values.peek().is_none() {
        *is_whole && text.is_empty()
    } else {
        values.any(|value| fits(&value))
    }
}
