//! A league's games as one list, which has each game once. The standings and every part of the page
//! are made from it, so they cannot disagree.

mod page;
mod standings;

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use sgfkit::Game;
use sgfkit::go::Color;
use sgfkit::record::{Date, GameResult, Info};
use sgfkit::score::Verdict;
use sgfkit::search::{Spellings, player_key};

use super::copies::{Copies, LeftOut};
use crate::cli::input::item::Item;
use crate::cli::output::report::GameName;

pub use page::{page, totals};
pub use standings::Standings;

/// Who gets the point for a game, or why nobody does. It follows the recorded result, never the count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Credit {
    Win(Color),
    Draw,
    Unnamed,
    SamePlayer,
    NoResult,
    Void,
    Contested,
}

impl Credit {
    fn of(info: &Info) -> Credit {
        let [black, white] = Color::BOTH.map(|side| {
            info.players[side].name.as_deref().filter(|&name| name != "?").map(player_key)
        });
        match info.result {
            None | Some(GameResult::Unknown) => Credit::NoResult,
            Some(GameResult::Void) => Credit::Void,
            Some(_) if black.is_none() || white.is_none() => Credit::Unnamed,
            Some(_) if black == white => Credit::SamePlayer,
            Some(GameResult::Win(side, _)) => Credit::Win(side),
            Some(GameResult::Draw) => Credit::Draw,
        }
    }

    /// Why the game is not in the standings, if it is not.
    fn objection(self) -> Option<&'static str> {
        match self {
            Credit::Win(_) | Credit::Draw => None,
            Credit::Unnamed => Some("the record does not name both players"),
            Credit::SamePlayer => Some("the record names one player for both sides"),
            Credit::NoResult => Some("no result is recorded"),
            Credit::Void => Some("the game is void"),
            Credit::Contested => Some("its copies name different winners"),
        }
    }
}

/// The check of one game's result against its board.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Audit {
    pub verdict: Option<Verdict>,
    /// Sentences on what the record says, what the board counts, and why they differ.
    pub account: String,
    /// The side that the count makes the winner, if the record does not.
    pub other_winner: Option<Color>,
    /// The diagram and the sums as HTML, if the page is to show them.
    pub board: Option<String>,
}

/// One record of a game.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    name: GameName,
    event: Option<String>,
    round: Option<u32>,
    date: Option<Date>,
    /// Black's name and White's.
    players: [Option<String>; 2],
    ranks: [Option<String>; 2],
    result: Option<String>,
    credit: Credit,
    moves: Option<u32>,
    audit: Option<Audit>,
}

impl Entry {
    fn player(&self, side: Color) -> Option<&str> {
        self.players[side as usize].as_deref()
    }

    fn names_another_player_than(&self, other: &Entry) -> bool {
        let is_in_other = |name: &String| {
            other.players.iter().flatten().any(|theirs| player_key(theirs) == player_key(name))
        };
        !self.players.iter().flatten().all(is_in_other)
    }

    fn verdict(&self) -> Option<Verdict> {
        self.audit.as_ref()?.verdict
    }
}

/// The number in `RO`. Tournament records often have it only in `GN`, as `Round 3 - Board 1`.
fn round(game: &Game) -> Option<u32> {
    let number = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
    };
    let in_title = || number(game.get("GN")?.strip_prefix("Round ")?);
    game.get("RO").and_then(|round| number(&round)).or_else(in_title)
}

/// The records as they are read, with their copies.
#[derive(Default)]
pub struct Entries {
    copies: Copies<Entry>,
    unreadable: u64,
}

impl Entries {
    pub fn add(&mut self, item: &Item, info: &Info, audit: Option<Audit>) {
        if !item.game.is_readable() {
            self.unreadable += 1;
            return;
        }
        let players = Color::BOTH.map(|side| &info.players[side]);
        let entry = Entry {
            name: GameName::of(item),
            event: info.event.clone().filter(|event| !event.is_empty()),
            round: round(item.game),
            date: info.date,
            players: players.map(|player| player.name.clone()),
            ranks: players.map(|player| player.rank.as_ref().map(ToString::to_string)),
            result: info.result.map(|result| result.to_string()),
            credit: Credit::of(info),
            moves: item.validation.moves,
            audit,
        };
        self.copies.add(item, info, entry);
    }

    pub fn merge(&mut self, other: Entries) -> Result<()> {
        self.unreadable += other.unreadable;
        self.copies.merge(other.copies)
    }

    pub fn into_league(mut self) -> Result<League> {
        let (mut games, mut left_out) = (Vec::new(), LeftOut::default());
        let mut misnamed = Vec::new();
        self.copies.for_each_game(|mut copies| {
            // A copy that can be credited speaks for the game, and best of all one that the board confirms.
            tiny_sort::stable::sort_by_key(&mut copies, |(_, copy)| {
                (copy.credit.objection().is_some(), copy.verdict() != Some(Verdict::Confirmed))
            });
            let contested = || Entry { credit: Credit::Contested, ..copies[0].1.clone() };
            let game = left_out.choose(&copies).cloned().unwrap_or_else(contested);
            // A void copy that is shorter may be from an adjournment. One that is as long annuls the game.
            let annuls =
                |(_, copy): &&&(_, Entry)| copy.credit == Credit::Void && copy.moves >= game.moves;
            let game = copies.iter().find(annuls).map(|(_, void)| void.clone()).unwrap_or(game);
            let is_credited = game.credit.objection().is_none();
            let others = copies
                .iter()
                .filter(|(_, copy)| is_credited && copy.names_another_player_than(&game));
            misnamed.extend(others.map(|(_, copy)| (copy.clone(), game.clone())));
            games.push(game);
        })?;
        tiny_sort::stable::sort(&mut misnamed);
        let mut spellings = Spellings::default();
        for name in games.iter().flat_map(|game| &game.players).flatten() {
            spellings.count(name, 1);
        }
        for name in games.iter_mut().flat_map(|game| &mut game.players).flatten() {
            *name = spellings.commonest(name).to_owned();
        }
        let is_by_rounds = is_by_rounds(&games);
        games.sort_by_cached_key(|game| {
            let round = game.round.unwrap_or(u32::MAX);
            let date = (game.date.is_none(), game.date);
            (is_by_rounds.then_some(round), date, game.event.clone(), round, game.name.clone())
        });
        Ok(League { games, is_by_rounds, left_out, misnamed, unreadable: self.unreadable })
    }
}

/// Whether the games are put in order by their rounds. They are, unless someone plays twice in one
/// round, as over several seasons, or only the dates are complete.
fn is_by_rounds(games: &[Entry]) -> bool {
    let credited = || games.iter().filter(|game| game.credit.objection().is_none());
    let mut pairings = HashSet::new();
    let each_plays_once = credited()
        .filter(|game| game.round.is_some())
        .all(|game| game.players.iter().all(|player| pairings.insert((player, game.round))));
    each_plays_once
        && (credited().all(|game| game.round.is_some())
            || credited().any(|game| game.date.is_none()))
}

/// Each game once, in the order of play, with each player under one spelling.
pub struct League {
    games: Vec<Entry>,
    is_by_rounds: bool,
    pub left_out: LeftOut,
    /// Each copy that names another player than the copy that counts, and that copy.
    misnamed: Vec<(Entry, Entry)>,
    /// How many inputs held no game.
    unreadable: u64,
}

impl League {
    /// Each game that is not in the standings, with the reason.
    pub fn uncredited(&self) -> impl Iterator<Item = (&GameName, &'static str)> {
        self.games.iter().filter_map(|game| Some((&game.name, game.credit.objection()?)))
    }

    /// A sentence for each game whose copies name different players. Only the director can tell
    /// whether that is one player under two names, or a record that was filed for the wrong game.
    pub fn doubtful_pairings(&self) -> impl Iterator<Item = String> {
        self.misnamed.iter().map(|(Entry { name: copy, .. }, Entry { name: counted, .. })| {
            format!("{copy} has the moves of {counted} but names another player; only {counted} is in the standings")
        })
    }

    /// Whether the results have been held against their boards.
    fn is_audited(&self) -> bool {
        self.games.iter().any(|game| game.audit.is_some())
    }

    /// The event of most games. A few of them may spell it otherwise, or leave it out.
    fn event(&self) -> Option<&str> {
        let mut events: BTreeMap<&str, usize> = BTreeMap::new();
        for event in self.games.iter().filter_map(|game| game.event.as_deref()) {
            *events.entry(event).or_default() += 1;
        }
        let named: usize = events.values().sum();
        events.into_iter().find(|&(_, games)| 3 * games >= 2 * named).map(|(event, _)| event)
    }
}
