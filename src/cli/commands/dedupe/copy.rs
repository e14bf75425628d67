//! The facts about each game that are kept until all have been read.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use sgfkit::diagnostic::Severity;
use sgfkit::record::{Date, Info};
use sgfkit::search::{Fingerprint, player_key};

use crate::cli::commands::copies::Decision;
use crate::cli::input::item::Item;
use crate::cli::output::report::GameName;

/// The game information that copies are compared on, each with the property that gives it.
const COMPARED: [(&str, &str); 9] = [
    ("black", "PB"),
    ("white", "PW"),
    ("date", "DT"),
    ("black_rank", "BR"),
    ("white_rank", "WR"),
    ("event", "EV"),
    ("rules", "RU"),
    ("komi", "KM"),
    ("result", "RE"),
];

#[derive(Serialize, Deserialize)]
pub struct GameCopy {
    pub name: GameName,
    /// The copy's name as a PATH, if that is to be listed.
    pub exact_name: Vec<u8>,
    /// The value of each of the [`COMPARED`].
    fields: [Option<String>; COMPARED.len()],
    /// Every property of the game information, if copies are to be compared on all of it.
    information: Vec<(String, String)>,
    pub moves: Option<u32>,
    pub is_valid: bool,
    /// The number of stones on the main line, up to any error there.
    sound_stones: usize,
    pub has_sound_main_line: bool,
    date: Option<Date>,
    decision: Option<Decision>,
    /// The place of the copy's source among those that are preferred.
    pub preference: usize,
    warnings: usize,
    text_len: usize,
    /// The game's fingerprint. A game that has none is a copy of nothing.
    pub fingerprint: Option<Fingerprint>,
}

fn fields(info: Info) -> [Option<String>; COMPARED.len()] {
    let (black, white) = (info.players.black, info.players.white);
    [
        black.name,
        white.name,
        info.date.map(|date| date.to_string()),
        black.rank.map(|rank| rank.to_string()),
        white.rank.map(|rank| rank.to_string()),
        info.event,
        info.rules.and_then(|rules| rules.name).map(str::to_owned),
        info.komi.stated().map(|komi| komi.to_string()),
        info.result.map(|result| result.to_string()),
    ]
}

impl GameCopy {
    pub fn of(
        item: &Item,
        fingerprint: Option<Fingerprint>,
        preference: usize,
        keeps_information: bool,
    ) -> GameCopy {
        let mut information: Vec<(String, String)> = Vec::new();
        if keeps_information {
            // Another copy's handicap may be written in another way.
            let given = item
                .game
                .information()
                .into_iter()
                .filter(|(name, text)| name != "HA" && text != "?");
            information.extend(given.map(|(name, text)| (name.into_owned(), text.into_owned())));
        }
        let (validation, stones) =
            (item.validation, fingerprint.as_ref().map_or(0, Fingerprint::stone_count));
        let errors = validation
            .diagnostics
            .iter()
            .filter(|found| found.main_line && found.severity == Severity::Error);
        let first_bad_move = errors.filter_map(|found| found.move_number).min();
        GameCopy {
            name: GameName::of(item),
            exact_name: Vec::new(),
            fields: fields(item.info().into_owned()),
            information,
            moves: validation.moves,
            is_valid: validation.is_valid(),
            sound_stones: first_bad_move
                .map_or(stones, |number| stones.min(number.saturating_sub(1) as usize)),
            has_sound_main_line: validation.main_line_error.is_none(),
            date: item.game.info().date,
            decision: Decision::of(&item.info()),
            preference,
            warnings: validation.diagnostics.len(),
            text_len: item.game.text().len(),
            fingerprint,
        }
    }

    /// Black's name and White's.
    pub fn names(&self) -> [Option<&str>; 2] {
        [self.fields[0].as_deref(), self.fields[1].as_deref()]
    }

    /// The keys of Black's name and White's, which ignore letter case.
    pub fn player_keys(&self) -> [Option<String>; 2] {
        self.names().map(|name| name.map(player_key))
    }

    pub fn komi(&self) -> Option<&str> {
        self.fields[7].as_deref()
    }

    pub fn result(&self) -> Option<&str> {
        self.fields[8].as_deref()
    }

    /// Whether the two name different winners.
    pub fn contradicts(&self, other: &GameCopy) -> bool {
        self.decision.zip(other.decision).is_some_and(|(ours, theirs)| ours.contradicts(theirs))
    }

    pub fn is_decided(&self) -> bool {
        self.decision.is_some()
    }

    /// The key that copies are sorted by. The best copy has the lowest.
    pub fn rank(&self) -> impl Ord + use<> {
        let known = self.fields.iter().flatten().count();
        (
            Reverse(self.sound_stones),
            !self.has_sound_main_line,
            self.preference,
            !self.is_valid,
            !self.is_decided(),
            Reverse(known),
            self.warnings,
            Reverse(self.text_len),
        )
    }

    /// Whether this copy is nearly as long as `later`, and dated so much earlier that `later` must
    /// be a replay on a server, or carry the day of its upload.
    pub fn is_original_of(&self, later: &GameCopy) -> bool {
        let months = |date: Date, unknown| {
            u32::from(date.year()) * 12 + u32::from(date.month().unwrap_or(unknown))
        };
        // Programs write New Year's Day for no date at all.
        let own = self.date.filter(|date| (date.month(), date.day()) != (Some(1), Some(1)));
        own.zip(later.date).is_some_and(|(own, later)| months(own, 12) + 1 < months(later, 1))
            && self.has_sound_main_line
            && self.preference <= later.preference
            && self.sound_stones >= later.sound_stones - later.sound_stones / 20
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.information.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }
}

/// For each field that the copies give differently, the value in each copy.
pub fn disagreements(group: &[GameCopy]) -> BTreeMap<&str, Vec<Option<&str>>> {
    let mut all: BTreeMap<&str, Vec<Option<&str>>> = BTreeMap::new();
    for (place, (name, _)) in COMPARED.into_iter().enumerate() {
        all.insert(name, group.iter().map(|copy| copy.fields[place].as_deref()).collect());
    }
    let others = group
        .iter()
        .flat_map(|copy| &copy.information)
        .filter(|(name, _)| COMPARED.iter().all(|(_, known)| known != name));
    for (name, _) in others {
        all.entry(name).or_insert_with(|| group.iter().map(|copy| copy.property(name)).collect());
    }
    all.retain(|&name, values| {
        let key = |value: &&str| {
            if matches!(name, "black" | "white") { player_key(value) } else { value.to_string() }
        };
        values.iter().flatten().map(key).collect::<HashSet<_>>().len() > 1
    });
    all
}
